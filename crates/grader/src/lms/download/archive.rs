//! A zip or a folder, as a list of the files in it.

use std::fs::{File, Metadata};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;
use zip::ZipArchive;
use zip::result::ZipError;

use super::clutter;

/// How many folders deep one student's files may lie.
pub const MAX_DEPTH: usize = 64;

pub struct Archive {
    store: Store,
    pub entries: Vec<ArchiveEntry>,
}

enum Store {
    Folder(Vec<PathBuf>),
    Zip(Mutex<ZipArchive<BufReader<File>>>),
}

#[derive(Clone, Debug)]
pub struct ArchiveEntry {
    /// The entry's path, with `/` between its parts. In a zip, any part may be `..`.
    pub path: String,
    pub kind: Kind,
    index: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    File {
        is_executable: bool,
    },
    Folder,
    /// A link, or anything else that cannot be copied as it is.
    Special,
}

impl Kind {
    /// Makes a new file of this kind.
    pub fn create(self, path: &Path) -> io::Result<File> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(
            &mut options,
            if self == (Self::File { is_executable: true }) { 0o755 } else { 0o644 },
        );
        options.write(true).create_new(true).open(path)
    }
}

impl Archive {
    /// An archive of separate files, each given by its name, its kind and its path on disk.
    pub fn of_files(files: impl IntoIterator<Item = (String, Kind, PathBuf)>) -> Self {
        let entry = |(index, (path, kind, place))| (ArchiveEntry { path, kind, index }, place);
        let (entries, places) = files.into_iter().enumerate().map(entry).unzip();
        Self { store: Store::Folder(places), entries }
    }

    /// An archive of the one file at `place`.
    pub fn of_file(name: String, place: &Path) -> Self {
        Self::of_files([(name, kind_from(place.metadata()), place.into())])
    }

    /// Lists a folder, except for the subfolder `skipped`. Links are followed only at the top
    /// level, where the teacher put them.
    pub fn of_folder(folder: &Path, skipped: Option<&Path>, limit: usize) -> io::Result<Self> {
        let (mut entries, mut paths) = (Vec::new(), Vec::new());
        let skipped = skipped.and_then(|it| it.canonicalize().ok());
        let is_wanted = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !clutter::is_clutter(&entry.file_name().to_string_lossy())
        };
        let tops: Vec<_> = folder.read_dir()?.map_ok(|it| it.path()).try_collect()?;
        let is_skipped = |top: &PathBuf| skipped.is_some() && top.canonicalize().ok() == skipped;
        for top in tops.into_iter().filter(|top| !is_skipped(top)).sorted() {
            if top.file_name().is_some_and(|it| clutter::is_clutter(&it.to_string_lossy())) {
                continue;
            }
            // Twice the limit allows for the folders that contain a student's own.
            let deepest = 2 * MAX_DEPTH;
            let walk = WalkDir::new(&top).max_depth(deepest).sort_by_file_name();
            for found in walk.into_iter().filter_entry(is_wanted) {
                let (path, kind) = match found {
                    // One special entry stands for everything deeper, so that the student is
                    // flagged.
                    Ok(it) if it.depth() == deepest => (it.into_path(), Kind::Special),
                    Ok(it) => (it.path().to_owned(), kind_of(&it)),
                    // List it as a file. Unpacking it will fail later, and affect only that
                    // student.
                    Err(error) => (
                        error.path().unwrap_or(&top).to_owned(),
                        Kind::File { is_executable: false },
                    ),
                };
                let parts = path.strip_prefix(folder).unwrap_or(&path).iter();
                let name = parts.map(|part| part.to_string_lossy()).join("/");
                entries.push(ArchiveEntry { path: name.nfc().collect(), kind, index: paths.len() });
                paths.push(path);
                require_at_most(limit, entries.len())?;
            }
        }
        Ok(Self { store: Store::Folder(paths), entries })
    }

    pub fn of_zip(file: File, limit: usize) -> io::Result<Self> {
        let zip = ZipArchive::new(BufReader::new(file)).map_err(|error| match error {
            ZipError::InvalidArchive(_) => io::Error::other("it is damaged, or is not a zip"),
            other => other.into(),
        })?;
        let mut entries = Vec::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index)?;
            // Windows PowerShell writes backslashes, and macOS decomposes accented letters.
            let name: String = entry.name()?.replace('\\', "/").nfc().collect();
            let kind = match entry.unix_mode() {
                _ if name.ends_with('/') => Kind::Folder,
                _ if entry.is_symlink() => Kind::Special,
                mode => Kind::File { is_executable: mode.is_some_and(|it| it & 0o100 != 0) },
            };
            let path = name.trim_start_matches("./").trim_end_matches('/');
            if !path.is_empty() && !path.split('/').any(clutter::is_clutter) {
                entries.push(ArchiveEntry { path: path.into(), kind, index });
                require_at_most(limit, entries.len())?;
            }
        }
        Ok(Self { store: Store::Zip(Mutex::new(zip)), entries })
    }

    /// An entry's path on disk, or `None` if it is in a zip.
    pub fn place(&self, entry: &ArchiveEntry) -> Option<&Path> {
        match &self.store {
            Store::Folder(paths) => paths.get(entry.index).map(PathBuf::as_path),
            Store::Zip(_) => None,
        }
    }

    /// Copies no more than `limit` bytes of a file, and returns how many that was.
    pub fn copy(
        &self,
        entry: &ArchiveEntry,
        limit: u64,
        to: &mut impl io::Write,
    ) -> io::Result<u64> {
        match &self.store {
            Store::Folder(paths) => io::copy(&mut File::open(&paths[entry.index])?.take(limit), to),
            Store::Zip(zip) => {
                let mut zip = zip.lock().map_err(|error| io::Error::other(error.to_string()))?;
                io::copy(&mut zip.by_index(entry.index)?.take(limit), to)
            }
        }
    }

    pub fn text(&self, entry: &ArchiveEntry, limit: u64) -> io::Result<String> {
        let mut bytes = Vec::new();
        self.copy(entry, limit, &mut bytes)?;
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }
}

fn kind_of(entry: &walkdir::DirEntry) -> Kind {
    let look_up = if entry.depth() == 0 { Path::metadata } else { Path::symlink_metadata };
    kind_from(look_up(entry.path()))
}

fn kind_from(metadata: io::Result<Metadata>) -> Kind {
    match metadata.ok() {
        Some(it) if it.is_dir() => Kind::Folder,
        #[cfg(unix)]
        Some(it) if it.is_file() => {
            Kind::File { is_executable: std::os::unix::fs::MetadataExt::mode(&it) & 0o100 != 0 }
        }
        #[cfg(not(unix))]
        Some(it) if it.is_file() => Kind::File { is_executable: false },
        _ => Kind::Special,
    }
}

pub fn require_shallow(depth: usize) -> io::Result<()> {
    match depth > MAX_DEPTH {
        true => Err(io::Error::other(format!("its folders are nested over {MAX_DEPTH} deep"))),
        false => Ok(()),
    }
}

pub fn require_at_most(limit: usize, count: usize) -> io::Result<()> {
    if count > limit {
        Err(io::Error::other(format!("it holds over {limit} files and folders")))
    } else {
        Ok(())
    }
}
