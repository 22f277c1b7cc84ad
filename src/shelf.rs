//! Where puzzles come from: the built-in ones, or a folder that is read again when it changes.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use atomic_write_file::AtomicWriteFile;

use crate::game::sudoku::{self, Source};
use crate::game::{Puzzle, Recipe};
use crate::library::{EXTENSIONS, File, Library, Problem};
use crate::protocol::{Fault, Refusal};

const MAX_FILE_BYTES: u64 = 32 << 20;
const MAX_FOLDER_BYTES: u64 = 128 << 20;

/// A file as the folder lists it, which is enough to tell that it has changed.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Stamp {
    path: PathBuf,
    size: u64,
    modified: Option<SystemTime>,
}

#[derive(Default)]
pub struct Shelf {
    folder: Option<PathBuf>,
    latest: Mutex<Option<(Vec<Stamp>, Arc<Library>)>>,
}

impl Shelf {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, ..Self::default() }
    }

    pub fn library(&self) -> io::Result<Arc<Library>> {
        let stamps = self.folder.as_deref().map(list).transpose()?.unwrap_or_default();
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let library = match latest.take() {
            Some((seen, library)) if seen == stamps => library,
            _ if self.folder.is_some() => Arc::new(read(&stamps)),
            _ => Arc::new(Library::built_in()),
        };
        *latest = Some((stamps, library.clone()));
        Ok(library)
    }

    /// Like [`library`](Self::library), with the fault put for a player.
    pub fn open(&self) -> Result<Arc<Library>, Refusal> {
        let refuse = |error| format!("The puzzle folder cannot be read: {error}.");
        self.library().map_err(|error| Fault::NoPuzzle.because(refuse(error)))
    }

    /// Deals a recipe. For Sudoku this takes milliseconds and may read the folder.
    pub fn deal(&self, recipe: &Recipe) -> Result<Puzzle, Refusal> {
        let recipe = match recipe {
            Recipe::Bulls(recipe) => return Ok(Puzzle::Bulls(recipe.deal(&mut rand::rng()))),
            Recipe::Sudoku(recipe) => recipe,
        };
        let level = recipe.level.unwrap_or_default();
        Ok(Puzzle::Sudoku(Arc::new(match &recipe.source {
            Source::Random => sudoku::Puzzle::generate(level, &mut rand::rng()),
            Source::Seeded(seed) => sudoku::Puzzle::seeded(level, *seed),
            Source::Named(name) => self.open()?.find(name)?.puzzle()?,
            Source::Given(grid) => sudoku::Puzzle::new(**grid).map_err(|flaw| {
                let prose = format!("That grid is no puzzle: {flaw}.");
                Fault::BadPuzzle.because(prose).with("reason", Problem::from(flaw).reason())
            })?,
        })))
    }
}

/// Writes a file so that a crash leaves either all of the old text or all of the new.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(text.as_bytes())?;
    file.commit()
}

fn list(folder: &Path) -> io::Result<Vec<Stamp>> {
    let mut stamps = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let ending = path.extension().unwrap_or_default();
        let is_wanted = EXTENSIONS.iter().any(|wanted| ending.eq_ignore_ascii_case(wanted));
        if is_wanted && !name_of(&path).starts_with('.') && path.is_file() {
            let about = path.metadata()?;
            stamps.push(Stamp { path, size: about.len(), modified: about.modified().ok() });
        }
    }
    stamps.sort();
    Ok(stamps)
}

fn read(stamps: &[Stamp]) -> Library {
    let mut room = MAX_FOLDER_BYTES;
    let files = stamps.iter().map(|Stamp { path, size, .. }| {
        let content = if *size > MAX_FILE_BYTES {
            Err(format!("it is over {} MiB", MAX_FILE_BYTES >> 20))
        } else if *size > room {
            Err(format!("the folder's files come to over {} MiB", MAX_FOLDER_BYTES >> 20))
        } else {
            room -= size;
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
