//! `bullpen classic`: a dialogue on standard input and output.

use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use bytes::BytesMut;
use clap::Subcommand;
use rand::Rng;

use super::puzzles;
use crate::classic::sudoku::{Keeping, Need, Supplied};
use crate::classic::{Dialogue, Turn};
use crate::game::sudoku::Game;
use crate::game::{Kind, dice};
use crate::library::kept;
use crate::net::{Frame, LineCodec};
use crate::protocol::{Fault, Refusal, count};
use crate::shelf::{self, Shelf};

#[derive(Debug, Subcommand)]
pub enum Args {
    /// The Bulls & Cows homework
    Bulls {
        /// Draw the same code as `NEW seed=N`
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
    /// The Number Puzzle menu
    Sudoku {
        /// The folder with the puzzles and kept games
        #[arg(long, env = "BULLPEN_PUZZLES", value_name = "DIR", default_value = ".")]
        puzzles: PathBuf,
    },
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (kind, seed, dir) = match args {
        Args::Bulls { seed } => (Kind::Bulls, seed, PathBuf::new()),
        Args::Sudoku { puzzles } => (Kind::Sudoku, None, puzzles),
    };
    let shelf = Shelf::new(Some(dir.clone()));
    if kind == Kind::Sudoku {
        puzzles::read(&shelf, &dir)?;
    }
    let mut rng = seed.map_or_else(rand::make_rng, dice::seeded);
    converse(kind, &mut rng, |need| supply(need, &shelf, &dir))?;
    Ok(ExitCode::SUCCESS)
}

/// Meets a need of the menu from the course's files.
fn supply(need: Need, shelf: &Shelf, dir: &Path) -> Result<Supplied, Refusal> {
    let library = shelf.open()?;
    match need {
        Need::Puzzle(name) => {
            Ok(Supplied::loaded(Game::new(library.find(&name)?.puzzle()?.into()), None))
        }
        Need::Kept(name) => {
            let item = library.find(&name)?;
            let puzzle = item.puzzle()?;
            let missing = format!("There is no kept game: {}P.txt is missing.", item.course_name());
            let file = library.kept(&name).ok_or(Fault::NoPuzzle.because(missing))?;
            let (game, skipped) = kept::read(file, puzzle.into())?;
            let mut loaded = Supplied::loaded(game, None);
            if skipped > 0 {
                let entries = count(skipped, "entry", "entries");
                loaded.news += &format!(" Skipped {entries} on givens or off the grid.");
            }
            Ok(loaded)
        }
        Need::Keep(game, _) => {
            let name = library.find(game.puzzle().name().unwrap_or_default())?.course_name();
            let file = library.kept(name).map_or(format!("{name}P.txt"), |it| it.name.clone());
            let refuse = |why| Fault::StoreFailed.because(format!("Cannot write {file}: {why}."));
            if library.find(&file).is_ok() {
                return Err(refuse("that is a puzzle".into()));
            }
            let (text, dropped) = kept::write(name, &game);
            shelf::replace(&dir.join(&file), &text).map_err(|error| refuse(error.to_string()))?;
            let mut news = format!("Kept in {file}.");
            if dropped > 0 {
                news += &format!(
                    " Left out {dropped} replaced, so that the course's program can load it."
                );
            }
            Ok(Supplied { game: *game, pass: None, news })
        }
    }
}

/// Runs a dialogue until it or the input ends. Lines are read just as a socket's are.
fn converse(
    kind: Kind,
    rng: &mut dyn Rng,
    supply: impl Fn(Need) -> Result<Supplied, Refusal>,
) -> io::Result<()> {
    let (mut dialogue, prompt) = Dialogue::open(kind, Keeping::Files);
    let (mut stdin, mut stdout) = (io::stdin().lock(), io::stdout().lock());
    let mut say = |text: &str| stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    let (mut codec, mut input, mut ended) = (LineCodec::default(), BytesMut::new(), false);
    say(&prompt)?;
    loop {
        match if ended { codec.last(&mut input) } else { codec.next(&mut input) } {
            Some(Frame::Line(line)) => match dialogue.answer(&line, rng) {
                Turn::Need(need) => {
                    say(&dialogue.supply(supply(need).map_err(Refusal::into_prose)))?
                }
                Turn::Ask(text) => say(&text)?,
                Turn::End(text) => return say(&text),
            },
            Some(Frame::EndOfInput) => return Ok(()),
            Some(_) => {}
            None if ended => return Ok(()),
            None => {
                input.extend_from_slice(stdin.fill_buf()?);
                stdin.consume(input.len());
                ended = input.is_empty();
            }
        }
    }
}
