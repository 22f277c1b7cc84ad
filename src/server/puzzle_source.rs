//! Where puzzles come from: the built-in ones, or a folder that is read again when it changes.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use super::lock;
use crate::games::sudoku::files::{EXTENSIONS, File, Library};
use crate::games::{GameOptions, Puzzle};
use crate::protocol::{ErrorCode, Refusal};

const MAX_FILE_BYTES: u64 = 32 << 20;
const MAX_FOLDER_BYTES: u64 = 128 << 20;

/// A file as the folder lists it, which is enough to tell that it has changed.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct FileStamp {
    path: PathBuf,
    size: u64,
    modified: Option<SystemTime>,
}

#[derive(Default)]
pub struct PuzzleSource {
    folder: Option<PathBuf>,
    latest: Mutex<Option<(Vec<FileStamp>, Arc<Library>)>>,
}

impl PuzzleSource {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, ..Self::default() }
    }

    pub fn library(&self) -> io::Result<Arc<Library>> {
        let stamps = self.folder.as_deref().map(list).transpose()?.unwrap_or_default();
        let mut latest = lock(&self.latest);
        let library = match latest.take() {
            Some((seen, library)) if seen == stamps => library,
            _ if self.folder.is_some() => Arc::new(read(&stamps)),
            _ => Arc::new(Library::built_in()),
        };
        *latest = Some((stamps, library.clone()));
        Ok(library)
    }

    /// Like [`library`](Self::library), with any error worded for a player.
    pub fn open(&self) -> Result<Arc<Library>, Refusal> {
        let refuse = |error| format!("The puzzle folder cannot be read: {error}.");
        self.library().map_err(|error| ErrorCode::NoPuzzle.because(refuse(error)))
    }

    /// This may take milliseconds, and read the folder.
    pub fn deal(&self, options: &GameOptions) -> Result<Puzzle, Refusal> {
        let find = |name: &str| Ok(Puzzle::Sudoku(self.open()?.find(name)?.puzzle()?.into()));
        options.deal(&mut rand::rng(), &find)
    }
}

fn list(folder: &Path) -> io::Result<Vec<FileStamp>> {
    let mut stamps = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let ending = path.extension().unwrap_or_default();
        let is_wanted = EXTENSIONS.iter().any(|wanted| ending.eq_ignore_ascii_case(wanted));
        if is_wanted && !name_of(&path).starts_with('.') && path.is_file() {
            let about = path.metadata()?;
            stamps.push(FileStamp { path, size: about.len(), modified: about.modified().ok() });
        }
    }
    stamps.sort();
    Ok(stamps)
}

fn read(stamps: &[FileStamp]) -> Library {
    let mut allowance = MAX_FOLDER_BYTES;
    let files = stamps.iter().map(|FileStamp { path, size, .. }| {
        let content = if *size > MAX_FILE_BYTES {
            Err(format!("it is over {} MiB", MAX_FILE_BYTES >> 20))
        } else if *size > allowance {
            Err(format!("the folder's files come to over {} MiB", MAX_FOLDER_BYTES >> 20))
        } else {
            allowance -= size;
            let bytes = fs::read(path).map_err(|error| error.to_string());
            bytes.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned())
        };
        File { name: name_of(path), content }
    });
    Library::new(files.collect())
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().replace(char::is_control, "_")
}
