//! Where puzzles come from: the built-in ones, or a folder that is read again when it changes.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use bullpen_core::games::sudoku::files::{EXTENSIONS, File, Library, Skipped};
use bullpen_core::games::{GameOptions, Puzzle};
use bullpen_core::protocol::{ErrorCode, Refusal};
use itertools::{Either, Itertools};

use super::lock;

const MAX_FILE_BYTES: u64 = 32 << 20;
const MAX_FOLDER_BYTES: u64 = 128 << 20;
/// A folder with more files than this is slow to list, so its listing is reused for `TRUSTED_FOR`.
const MANY_FILES: usize = 2000;
const TRUSTED_FOR: Duration = Duration::from_secs(2);

/// A file's path and metadata, which are enough to tell whether it has changed.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct FileStamp {
    path: PathBuf,
    /// The file's size and modification time, or the reason why it is skipped.
    version: Result<(u64, Option<SystemTime>), String>,
}

#[derive(Default)]
pub struct PuzzleSource {
    folder: Option<PathBuf>,
    /// Whether to add the built-in puzzles when the folder has none of its own.
    falls_back: bool,
    latest: Mutex<Option<Listing>>,
}

struct Listing {
    stamps: Vec<FileStamp>,
    library: Arc<Library>,
    trusted_until: Instant,
}

impl PuzzleSource {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, ..Self::default() }
    }

    pub fn or_built_in(self) -> Self {
        Self { falls_back: true, ..self }
    }

    pub fn library(&self) -> io::Result<Arc<Library>> {
        let (mut latest, start) = (lock(&self.latest), Instant::now());
        if let Some(listing) = latest.as_ref().filter(|it| start < it.trusted_until) {
            return Ok(listing.library.clone());
        }
        let stamps = self.folder.as_deref().map(list).transpose()?.unwrap_or_default();
        let is_slow = stamps.len() > MANY_FILES;
        let library = match latest.take() {
            Some(listing) if listing.stamps == stamps => listing.library,
            _ if self.folder.is_some() => Arc::new(self.read(&stamps)),
            _ => Arc::new(Library::built_in()),
        };
        let trusted_until = if is_slow { Instant::now() + TRUSTED_FOR } else { start };
        *latest = Some(Listing { stamps, library: library.clone(), trusted_until });
        Ok(library)
    }

    fn read(&self, stamps: &[FileStamp]) -> Library {
        let (mut files, skipped) = read(stamps);
        if self.falls_back && !Library::new(files.clone(), Vec::new()).has_grids() {
            let mut built_in = Library::built_in_files();
            built_in.retain(|it| !files.iter().any(|file| file.is_named_like(it)));
            files.splice(..0, built_in);
        }
        Library::new(files, skipped)
    }

    /// Like [`library`](Self::library), with any error worded for a player.
    pub fn open(&self) -> Result<Arc<Library>, Refusal> {
        let refuse = |error| format!("The puzzle folder cannot be read: {error}.");
        self.library().map_err(|error| ErrorCode::NoPuzzle.because(refuse(error)))
    }

    /// Generates or loads a puzzle. This may take milliseconds and read the disk, so call it on a
    /// worker.
    pub fn deal(&self, options: &GameOptions) -> Result<Puzzle, Refusal> {
        let find = |name: &str| Ok(Puzzle::Sudoku(self.open()?.find(name)?.puzzle()?.into()));
        options.deal(&mut rand::rng(), &find)
    }
}

fn list(folder: &Path) -> io::Result<Vec<FileStamp>> {
    let stamp = |path: PathBuf| FileStamp { version: version_of(&path), path };
    let stamps = fs::read_dir(folder)?.map(|entry| Ok(stamp(entry?.path())));
    let mut stamps = stamps.collect::<io::Result<Vec<_>>>()?;
    stamps.sort();
    Ok(stamps)
}

fn version_of(path: &Path) -> Result<(u64, Option<SystemTime>), String> {
    let (about, ending) = (path.metadata(), path.extension().unwrap_or_default());
    match about.map_err(|error| error.to_string())? {
        _ if name_of(path).starts_with('.') => Err("it is hidden".into()),
        about if !about.is_file() => Err("it is not a file, and subfolders are not read".into()),
        about if EXTENSIONS.iter().any(|wanted| ending.eq_ignore_ascii_case(wanted)) => {
            Ok((about.len(), about.modified().ok()))
        }
        _ => Err("its name is not a puzzle file's. Save it as .txt or .csv".into()),
    }
}

fn read(stamps: &[FileStamp]) -> (Vec<File>, Vec<Skipped>) {
    let mut allowance = MAX_FOLDER_BYTES;
    stamps.iter().partition_map(|FileStamp { path, version }| {
        let content = match *version {
            Err(ref reason) => {
                return Either::Right(Skipped { file: name_of(path), reason: reason.clone() });
            }
            Ok((size, _)) if size > MAX_FILE_BYTES => {
                Err(format!("it is over {} MiB", MAX_FILE_BYTES >> 20))
            }
            Ok((size, _)) if size > allowance => {
                Err(format!("the folder's files come to over {} MiB", MAX_FOLDER_BYTES >> 20))
            }
            Ok((size, _)) => {
                allowance -= size;
                let bytes = fs::read(path).map_err(|error| error.to_string());
                bytes.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned())
            }
        };
        Either::Left(File { name: name_of(path), content })
    })
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().replace(char::is_control, "_")
}
