//! Joins the games to the protocol: reads an action as a move, and says how a game stands.
//!
//! Solo play and rounds both come through here, so they differ only in their [`Secrecy`].

mod bulls;
mod coaching;
mod sudoku;

pub use self::coaching::Question;
use crate::game::{Game, Illegal, Move, Puzzle, State};
use crate::protocol::{Action, Fault, Message, Refusal};

/// Whether a reply may show the answer to a game that is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Secrecy {
    Open,
    /// Others are still working on the same answer.
    Sealed,
}

/// What an action amounts to.
pub enum Intent {
    Move(Move),
    /// The action only looks at the game, and this is what it sees.
    Look(Reply),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Now(Message),
    /// The coach's answer to this.
    Later(Box<Question>),
}

impl Intent {
    fn look(message: Message) -> Self {
        Self::Look(Reply::Now(message))
    }
}

pub fn read(game: &Game, action: &Action) -> Result<Intent, Refusal> {
    match (game, action) {
        (_, Action::Hint) => Ok(Intent::Move(Move::Hint)),
        (_, Action::GiveUp) => Ok(Intent::Move(Move::GiveUp)),
        (_, Action::Review) if game.state() == State::Playing => {
            Err(Fault::NotAllowed.because("A review comes after the game. Finish it, or GIVEUP."))
        }
        (_, Action::Review) => {
            Ok(Intent::Look(Reply::Later(Box::new(Question::Review(game.clone())))))
        }
        (Game::Bulls(game), _) => bulls::read(game, action),
        (Game::Sudoku(game), _) => sudoku::read(game, action),
    }
}

/// The reply to a move that has just been made.
pub fn report(game: &Game, made: Move, secrecy: Secrecy) -> Reply {
    let message = match game {
        _ if made == Move::Hint => return Reply::Later(Box::new(Question::Hint(game.clone()))),
        Game::Bulls(game) => bulls::report(game, made, secrecy),
        Game::Sudoku(game) => sudoku::report(game, made, secrecy),
    };
    let is_told = game.state() != State::Playing && game.hints() > 0;
    Reply::Now(if is_told { message.with("hints", game.hints()) } else { message })
}

/// Carries out an action on a game that nobody else has a stake in.
pub fn solo(game: &mut Game, action: &Action) -> Result<Reply, Refusal> {
    match read(game, action)? {
        Intent::Look(reply) => Ok(reply),
        Intent::Move(made) => {
            game.play(made)?;
            Ok(report(game, made, Secrecy::Open))
        }
    }
}

/// Adds what a player may know of a puzzle at its start.
pub fn introduce(message: Message, puzzle: &Puzzle) -> Message {
    match puzzle {
        Puzzle::Bulls(puzzle) => bulls::introduce(message, *puzzle),
        Puzzle::Sudoku(puzzle) => sudoku::introduce(message, puzzle),
    }
}

/// Adds what a player needs to go on with a game that they had left.
pub fn describe(message: Message, game: &Game) -> Message {
    match game {
        Game::Bulls(game) => bulls::history(bulls::introduce(message, game.puzzle()), game),
        Game::Sudoku(game) => sudoku::describe(message, game),
    }
}

/// Adds a puzzle's answer.
pub fn reveal(message: Message, puzzle: &Puzzle) -> Message {
    match puzzle {
        Puzzle::Bulls(puzzle) => message.with("code", puzzle.code),
        Puzzle::Sudoku(puzzle) => message.with("solution", puzzle.solution()),
    }
}

/// The rules in brief, for somebody's first game.
pub fn primer(puzzle: &Puzzle) -> Vec<String> {
    match puzzle {
        Puzzle::Bulls(puzzle) => bulls::primer(*puzzle),
        Puzzle::Sudoku(_) => sudoku::primer(),
    }
}

/// A list as one value. An empty list is no value.
pub fn joined(parts: impl IntoIterator<Item = String>) -> Option<String> {
    Some(parts.into_iter().collect::<Vec<_>>().join(",")).filter(|text| !text.is_empty())
}

impl From<Illegal> for Refusal {
    fn from(illegal: Illegal) -> Self {
        match illegal {
            Illegal::GameOver => Fault::NoGame.because("That game is over. Type NEW for another."),
            Illegal::WrongGame => Fault::WrongGame.because(format!("{illegal} Type HELP.")),
            Illegal::TooManyMoves => Fault::LimitReached.because(format!("{illegal} Type GIVEUP.")),
            Illegal::GivenCell(_) => {
                Fault::GivenCell.because(format!("{illegal} Choose another cell."))
            }
            Illegal::CannotUndo => Fault::NothingToUndo.because(illegal.to_string()),
            Illegal::CannotRedo => Fault::NothingToRedo.because(illegal.to_string()),
        }
    }
}
