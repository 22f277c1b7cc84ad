//! A submission that is kept after its download is deleted: its files as they were handed in, and
//! what the download said about them.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::archive::{Archive, ArchiveEntry, Kind, MAX_DEPTH};
use super::unpack::{MAX_BYTES, MAX_FILES};
use super::{Author, Download, Submission, Time, clutter};
use crate::files::name_from;
use crate::lms::System;

#[derive(Serialize, Deserialize)]
pub struct StoredSubmission {
    download: String,
    system: Option<System>,
    digest: String,
    author: Author,
    origin: String,
    assignment: Option<String>,
    attempts: usize,
    may_be_earlier: bool,
    feedback_prefix: Option<String>,
    time: Option<Time>,
    later_time: Option<Time>,
    replaced_time: Option<Time>,
    version: u64,
    is_marked_late: Option<bool>,
    /// Set if the submission was graded in place. It is the name of its only file, or empty for a
    /// folder.
    place: Option<String>,
    files: Vec<(String, Kind)>,
}

impl StoredSubmission {
    /// The folder inside `store` that holds the submission's files.
    pub fn folder(&self, store: &Path) -> PathBuf {
        store.join(if self.place.is_some() {
            format!("{}-named", self.digest)
        } else {
            self.digest.clone()
        })
    }

    /// The path of a stored file. A name from a zip may be too long or may escape the folder, so
    /// such a file is stored under its number.
    fn path_of(&self, folder: &Path, number: usize) -> PathBuf {
        folder
            .join(self.place.as_ref().map_or(number.to_string(), |_| self.files[number].0.clone()))
    }
}

impl Download {
    /// Copies a submission's files into `store`, unless they are there already.
    pub fn store(&self, submission: &Submission, store: &Path) -> io::Result<StoredSubmission> {
        let files = submission.files.iter().take(MAX_FILES + 1);
        let is_shallow = submission.files.keys().all(|it| it.split('/').count() <= MAX_DEPTH);
        let place = submission.place.as_ref().filter(|_| is_shallow);
        let lone_file =
            |place: &PathBuf| submission.files.keys().next().filter(|_| place.is_file());
        let stored = StoredSubmission {
            download: self.path.clone(),
            system: self.system,
            digest: submission.digest.clone(),
            author: submission.author.clone(),
            origin: submission.origin.clone(),
            assignment: submission.assignment.clone(),
            attempts: submission.attempts,
            may_be_earlier: submission.may_be_earlier,
            feedback_prefix: submission.feedback_prefix.clone(),
            time: submission.time,
            later_time: submission.later_time,
            replaced_time: submission.replaced_time,
            version: submission.version,
            is_marked_late: submission.is_marked_late,
            place: place.map(|it| lone_file(it).cloned().unwrap_or_default()),
            files: files.map(|(name, entry)| (name.clone(), entry.kind)).collect(),
        };
        if !stored.folder(store).exists() {
            fs::create_dir_all(store)?;
            let unfinished = tempfile::tempdir_in(store)?;
            read_files(&self.archive, submission, |number, _, bytes| {
                let path = stored.path_of(unfinished.path(), number);
                fs::create_dir_all(path.parent().unwrap_or(&path))?;
                bytes.map_or(Ok(()), |it| stored.files[number].1.create(&path)?.write_all(it))
            })?;
            fs::rename(unfinished.keep(), stored.folder(store))?;
        }
        Ok(stored)
    }

    /// Rebuilds the downloads that these submissions came from, with only these submissions in
    /// them.
    pub fn of_stored(submissions: Vec<StoredSubmission>, store: &Path) -> Vec<Self> {
        let groups =
            submissions.into_iter().into_group_map_by(|it| (it.download.clone(), it.system));
        let download = |((path, system), stored): (_, Vec<StoredSubmission>)| {
            let archive = Archive::of_files(stored.iter().flat_map(|it| {
                let (folder, files) = (it.folder(store), it.files.iter().cloned().enumerate());
                files.map(move |(number, (name, kind))| (name, kind, it.path_of(&folder, number)))
            }));
            let entries = &mut archive.entries.iter().cloned();
            let submissions = stored.into_iter().map(|it| restore(it, store, entries)).collect();
            Self { path, system, submissions, ignored: Vec::new(), archive }
        };
        groups.into_iter().map(download).sorted_by(|a, b| a.path.cmp(&b.path)).collect()
    }
}

/// Takes the submission's files from the start of `entries`.
fn restore(
    stored: StoredSubmission,
    store: &Path,
    entries: &mut impl Iterator<Item = ArchiveEntry>,
) -> Submission {
    let folder = stored.folder(store);
    Submission {
        files: entries.take(stored.files.len()).map(|it| (it.path.clone(), it)).collect(),
        place: stored.place.map(|it| folder.join(it).components().collect()),
        digest: stored.digest,
        author: stored.author,
        origin: stored.origin,
        assignment: stored.assignment,
        attempts: stored.attempts,
        may_be_earlier: stored.may_be_earlier,
        feedback_prefix: stored.feedback_prefix,
        time: stored.time,
        later_time: stored.later_time,
        replaced_time: stored.replaced_time,
        version: stored.version,
        earlier_documents: BTreeMap::new(),
        is_marked_late: stored.is_marked_late,
    }
}

/// A hash that is equal for two submissions whose files have the same names and contents.
pub fn digest(archive: &Archive, submission: &Submission) -> io::Result<String> {
    let mut digest = Sha256::new();
    read_files(archive, submission, |_, name, bytes| {
        digest.update(Sha256::digest(name));
        digest.update(bytes.map(Sha256::digest).unwrap_or_default());
        Ok(())
    })?;
    Ok(name_from(&digest.finalize()))
}

/// Gives `take` each file's number, name and bytes. A link or a damaged file has no bytes.
///
/// This reads one byte and one file more than unpacking allows. A submission that is too large is
/// therefore still too large after it has been stored.
fn read_files(
    archive: &Archive,
    submission: &Submission,
    mut take: impl FnMut(usize, &str, Option<&[u8]>) -> io::Result<()>,
) -> io::Result<()> {
    let (mut left, mut bytes) = ([MAX_BYTES + 1; 2], Vec::new());
    for (number, (name, entry)) in submission.files.iter().take(MAX_FILES + 1).enumerate() {
        let left = &mut left[usize::from(clutter::is_document(name))];
        bytes.clear();
        let is_read = entry.kind != Kind::Special && archive.copy(entry, *left, &mut bytes).is_ok();
        *left -= bytes.len() as u64;
        take(number, name, is_read.then_some(&bytes))?;
    }
    Ok(())
}
