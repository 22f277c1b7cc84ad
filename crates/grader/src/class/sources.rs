//! `REPORTS/sources`, which has a folder with each student's unpacked files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use itertools::Itertools;
use walkdir::WalkDir;

use super::files::{OTHER_ITEMS, OWN_FOLDER, remove_folder};

pub const FOLDER: &str = "sources";
/// The folders in it for the course's own files. They are hidden, so `sources/*` is the students.
pub const CASES: &str = ".cases";
pub const HANDOUTS: &str = ".with";
/// Has a folder for each student's earlier documents.
pub const EARLIER: &str = ".earlier";

pub struct Sources {
    reports: PathBuf,
}

impl Sources {
    /// Every run replaces what the folder holds, so it must be the grader's own. Neither it nor
    /// another item's folder may hold any of `inputs`.
    pub fn check<'a>(
        reports: &Path,
        mut inputs: impl Iterator<Item = &'a PathBuf>,
    ) -> io::Result<()> {
        let folder = reports.join(FOLDER);
        let is_own = folder.join(OWN_FOLDER).exists();
        if !is_own && folder.read_dir().is_ok_and(|mut it| it.next().is_some()) {
            let why =
                format!("it has a folder {FOLDER} of your own. Choose another with --reports");
            return Err(io::Error::other(why));
        }
        let replaced = [folder, reports.join(OTHER_ITEMS)].map(|it| it.canonicalize());
        let is_replaced = |path: PathBuf| replaced.iter().flatten().any(|it| path.starts_with(it));
        if let Some(path) = inputs.find(|it| it.canonicalize().is_ok_and(is_replaced)) {
            let why = format!("each run replaces {}. Copy it to another place", path.display());
            return Err(io::Error::other(why));
        }
        Ok(())
    }

    /// Creates a folder that has passed [`Self::check`], and marks it as the grader's own.
    pub fn open(reports: &Path) -> io::Result<Self> {
        let folder = reports.join(FOLDER);
        fs::create_dir_all(&folder)?;
        fs::write(
            folder.join(OWN_FOLDER),
            "Each run of bullpen grade replaces the folders here.\n",
        )?;
        Ok(Self { reports: reports.into() })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.reports.join(FOLDER).join(name)
    }

    /// Makes an empty folder for a student.
    pub fn replace(&self, name: &str) -> io::Result<PathBuf> {
        let folder = self.path(name);
        remove_folder(&folder)?;
        fs::create_dir(&folder).map(|()| folder)
    }

    /// Removes the folder and the report of everybody who has none of these names.
    pub fn keep_only<'a>(&self, names: impl Iterator<Item = &'a str>) -> io::Result<()> {
        let names: HashSet<_> = names.collect();
        for entry in self.reports.join(FOLDER).read_dir()? {
            let (entry, name) =
                entry.map(|it| (it.path(), it.file_name().display().to_string()))?;
            if entry.is_dir() && name != EARLIER && !names.contains(&*name) {
                fs::remove_dir_all(entry)?;
                remove_folder(&self.path(EARLIER).join(&name))?;
                let report = self.reports.join(name + ".txt");
                report.exists().then(|| fs::remove_file(report)).transpose()?;
            }
        }
        Ok(())
    }
}

/// The paths of the files in a student's folder, with `/` between their parts.
pub fn files_in(folder: &Path) -> Vec<String> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let name =
        |path: &Path| Some(path.strip_prefix(folder).ok()?.iter().map(|it| it.display()).join("/"));
    entries.filter(|it| it.file_type().is_file()).filter_map(|it| name(it.path())).collect()
}
