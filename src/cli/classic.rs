//! `bullpen classic`: a dialogue on standard input and output.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use atomic_write_file::AtomicWriteFile;
use bullpen_core::games::classic::{Dialogue, Loaded, Program, SaveTarget, StorageRequest, Turn};
use bullpen_core::games::interface::Game as _;
use bullpen_core::games::sudoku::Game;
use bullpen_core::games::sudoku::files::{Library, kept_game};
use bullpen_core::protocol::{ErrorCode, Refusal, count};
use bullpen_core::random;
use bullpen_grader::files::{print_line, unless_reader_left};
use clap::Subcommand;
use itertools::Itertools;
use rand::Rng;

use super::puzzles;
use crate::server::PuzzleSource;
use crate::server::lines::LineReader;

#[derive(Debug, Subcommand)]
pub enum Args {
    /// Play the Bulls & Cows homework
    Bulls {
        /// Use the same secret code every time: the one that `NEW seed=N` gives on the server
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
    /// Play Number Puzzle, the Sudoku homework
    Sudoku {
        /// The folder with the puzzles and kept games
        #[arg(long, env = "BULLPEN_PUZZLES", value_name = "DIR", default_value = ".")]
        puzzles: PathBuf,
    },
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (program, seed, dir) = match args {
        Args::Bulls { seed } => (Program::Bulls, seed, PathBuf::new()),
        Args::Sudoku { puzzles } => (Program::Sudoku, None, puzzles),
    };
    let source = PuzzleSource::new(Some(dir.clone()));
    if program == Program::Sudoku && puzzles::read(&source, &dir)?.items().is_empty() {
        let names = Library::built_in_files().into_iter().map(|file| file.name).join(", ");
        print_line("This folder has no puzzles. Type L, and one of the built-in ones:")?;
        print_line(names)?;
    }
    let source = PuzzleSource::new(Some(dir.clone())).or_built_in();
    let mut rng = seed.map_or_else(rand::make_rng, random::seeded);
    let dialogue = run_dialogue(program, &mut rng, |request| use_files(request, &source, &dir));
    unless_reader_left(tokio::runtime::Builder::new_current_thread().build()?.block_on(dialogue))?;
    Ok(ExitCode::SUCCESS)
}

/// Loads or saves what the Sudoku menu has asked for, as text files in the course's format.
fn use_files(
    request: StorageRequest,
    source: &PuzzleSource,
    dir: &Path,
) -> Result<Loaded, Refusal> {
    let library = source.open()?;
    match request {
        StorageRequest::Puzzle(name) => {
            Ok(Loaded::new(Game::new(library.find(&name)?.puzzle()?.into()), None))
        }
        StorageRequest::Kept(name) => {
            let item = library.find(&name)?;
            let puzzle = item.puzzle()?;
            let missing = format!("There is no kept game: {}P.txt is missing.", item.course_name());
            let file = library.kept(&name).ok_or(ErrorCode::NoPuzzle.because(missing))?;
            let (game, skipped) = kept_game::read(file, puzzle.into())?;
            let mut loaded = Loaded::new(game, None);
            if skipped > 0 {
                let entries = count(skipped, "entry", "entries");
                loaded.notice += &format!(" Skipped {entries} on givens or off the grid.");
            }
            Ok(loaded)
        }
        StorageRequest::Keep(game, _) => {
            let name = library.find(game.puzzle().name().unwrap_or_default())?.course_name();
            let file = library.kept(name).map_or(format!("{name}P.txt"), |it| it.name.clone());
            let refuse =
                |why| ErrorCode::StoreFailed.because(format!("Cannot write {file}: {why}."));
            if library.find(&file).is_ok() {
                return Err(refuse("that is a puzzle".into()));
            }
            let (text, dropped) = kept_game::write(name, &game);
            replace(&dir.join(&file), &text).map_err(|error| refuse(error.to_string()))?;
            let mut notice = format!("Kept in {file}.");
            if dropped > 0 {
                notice += &format!(
                    " Left out {dropped} replaced, so that the course's program can load it."
                );
            }
            Ok(Loaded { game: *game, token: None, notice })
        }
    }
}

/// Writes a file so that a crash leaves either all of the old text or all of the new.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(text.as_bytes())?;
    file.commit()
}

/// Runs a dialogue until it or the input ends. Lines are read just as a socket's are.
async fn run_dialogue(
    program: Program,
    rng: &mut dyn Rng,
    storage: impl Fn(StorageRequest) -> Result<Loaded, Refusal>,
) -> io::Result<()> {
    let (mut dialogue, prompt) = Dialogue::open(program, SaveTarget::Files);
    let (mut reader, mut stdin, mut stdout) =
        (LineReader::default(), tokio::io::stdin(), io::stdout());
    let mut say = |text: &str| stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    say(&prompt)?;
    while let Some(line) = reader.read_line(&mut stdin).await? {
        match dialogue.answer(&line, rng) {
            Turn::Storage(request) => {
                say(&dialogue.finish_request(storage(request).map_err(Refusal::into_prose)))?
            }
            Turn::Ask(text) => say(&text)?,
            Turn::End(text) => return say(&text),
        }
    }
    Ok(())
}
