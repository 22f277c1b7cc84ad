//! The files that a person reads to mark an item by hand.
//!
//! A student who hands in again often sends only the code, so their earlier documents are kept.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::Work;
use super::files::{remove_folder, safe_name};
use super::sources::{EARLIER, Sources, files_in};
use crate::is_source;
use crate::lms::download::is_document;

const BUILD_FILES: [&str; 2] = ["cmakelists.txt", "requirements.txt"];

/// A text file counts too, since only a person can tell a design from a program's data.
pub fn may_be_document(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    let is_text = [".md", ".markdown", ".txt", ".rst", ".tex"].iter().any(|it| name.ends_with(it));
    is_document(&name) || is_text && !is_source(&name) && !BUILD_FILES.contains(&&*name)
}

/// One student's folder of earlier documents.
pub struct EarlierDocuments(PathBuf);

impl EarlierDocuments {
    pub fn of(sources: &Sources, name: &str) -> Self {
        Self(sources.path(EARLIER).join(name))
    }

    /// Moves the documents out of a folder that is about to be removed.
    pub fn take_from(&self, folder: &Path) -> io::Result<()> {
        for file in files_in(folder).iter().filter(|it| may_be_document(it)) {
            fs::create_dir_all(&self.0)?;
            fs::rename(folder.join(file), self.0.join(safe_name(file)))?;
        }
        Ok(())
    }

    pub fn forget(&self) -> io::Result<()> {
        remove_folder(&self.0)
    }

    /// Keeps only the documents that the latest `work`, in `folder`, does not replace, and names them.
    pub fn not_replaced(&self, work: &Work, folder: &Path) -> io::Result<Vec<String>> {
        let files = files_in(folder);
        if files.iter().any(|it| is_document(it)) {
            return self.forget().map(|()| Vec::new());
        }
        if work.submission.attempts > 1 {
            fs::create_dir_all(&self.0)?;
            let unpacked = tempfile::tempdir_in(&self.0)?;
            // A damaged file in an earlier attempt must not stop the grading of the latest.
            drop(work.download.unpack_earlier_documents(work.submission, unpacked.path()));
            self.take_from(unpacked.path())?;
        }
        let replaced = files.iter().map(|it| self.0.join(safe_name(it)));
        replaced.filter(|it| it.is_file()).try_for_each(fs::remove_file)?;
        Ok(files_in(&self.0))
    }
}
