//! The games' rules, behind one small interface: a [`Recipe`] is dealt as a [`Puzzle`], and a
//! [`Game`] is that puzzle plus the [`Move`]s made on it.

pub mod bot;
pub mod bulls;
pub mod dice;
mod recipe;
mod record;
pub mod sudoku;

use std::sync::Arc;

use itertools::Itertools;
use rand::Rng;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;
use thiserror::Error;

pub use self::recipe::{Kind, Recipe};

/// The most moves that any game allows.
pub const MAX_MOVES: u32 = 50_000;

/// What a player is dealt, secret included.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "game", rename_all = "lowercase")]
pub enum Puzzle {
    Bulls(bulls::Puzzle),
    Sudoku(Arc<sudoku::Puzzle>),
}

impl Puzzle {
    /// Another puzzle just as hard, whose answer this one's tells nothing about.
    pub fn variant(&self, rng: &mut dyn Rng) -> Self {
        match self {
            Self::Bulls(puzzle) => Self::Bulls(bulls::Puzzle {
                code: bulls::Code::random(puzzle.code.length(), rng),
                ..*puzzle
            }),
            Self::Sudoku(puzzle) => Self::Sudoku(Arc::new(puzzle.shuffled(rng))),
        }
    }
}

/// Something a player does that changes their game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Guess(bulls::Code),
    Sudoku(sudoku::Move),
    /// Asks the coach, which results count.
    Hint,
    GiveUp,
}

/// Why a move was refused. The game is as it was.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Illegal {
    #[error("That game is over.")]
    GameOver,
    #[error("That belongs to the other game.")]
    WrongGame,
    #[error("A game holds {MAX_MOVES} moves.")]
    TooManyMoves,
    #[error("The digit at {0} is a given.")]
    GivenCell(sudoku::Cell),
    #[error("There is nothing to undo.")]
    CannotUndo,
    #[error("There is nothing to redo.")]
    CannotRedo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum State {
    Playing,
    Won,
    Lost,
}

impl State {
    pub fn require_playing(self) -> Result<(), Illegal> {
        if self == Self::Playing { Ok(()) } else { Err(Illegal::GameOver) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "record::Record", try_from = "record::Record")]
pub enum Game {
    Bulls(bulls::Game),
    Sudoku(Box<sudoku::Game>),
}

impl Game {
    pub fn new(puzzle: Puzzle) -> Self {
        match puzzle {
            Puzzle::Bulls(puzzle) => Self::Bulls(bulls::Game::new(puzzle)),
            Puzzle::Sudoku(puzzle) => Self::Sudoku(Box::new(sudoku::Game::new(puzzle))),
        }
    }

    pub fn play(&mut self, made: Move) -> Result<(), Illegal> {
        match (self, made) {
            (Self::Bulls(game), Move::Guess(guess)) => game.guess(guess),
            (Self::Bulls(game), Move::Hint) => game.take_hint(),
            (Self::Sudoku(game), Move::Hint) => game.play(sudoku::Move::Hint),
            (Self::Bulls(game), Move::GiveUp) => game.give_up(),
            (Self::Sudoku(game), Move::Sudoku(made)) => game.play(made),
            (Self::Sudoku(game), Move::GiveUp) => game.give_up(),
            (Self::Bulls(_), Move::Sudoku(_)) | (Self::Sudoku(_), Move::Guess(_)) => {
                Err(Illegal::WrongGame)
            }
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Bulls(_) => Kind::Bulls,
            Self::Sudoku(_) => Kind::Sudoku,
        }
    }

    pub fn puzzle(&self) -> Puzzle {
        match self {
            Self::Bulls(game) => Puzzle::Bulls(game.puzzle()),
            Self::Sudoku(game) => Puzzle::Sudoku(game.puzzle().clone()),
        }
    }

    /// The moves that make this game again, when played on its puzzle.
    pub fn moves(&self) -> Vec<Move> {
        let (mut moves, out_of_tries): (Vec<_>, _) = match self {
            Self::Bulls(game) => {
                let guesses = game.clues().iter().map(|clue| Move::Guess(clue.guess)).enumerate();
                let hints = game.hints().iter().map(|&tries| (tries, Move::Hint));
                let moves = hints.merge_by(guesses, |hint, guess| hint.0 <= guess.0);
                (moves.map(|(_, made)| made).collect(), game.is_out_of_tries())
            }
            Self::Sudoku(game) => (game.moves().iter().copied().map(Move::Sudoku).collect(), false),
        };
        moves.extend((self.state() == State::Lost && !out_of_tries).then_some(Move::GiveUp));
        moves
    }

    pub fn state(&self) -> State {
        match self {
            Self::Bulls(game) => game.state(),
            Self::Sudoku(game) => game.state(),
        }
    }

    /// The guesses or entries made so far.
    pub fn tries(&self) -> usize {
        match self {
            Self::Bulls(game) => game.clues().len(),
            Self::Sudoku(game) => game.tries(),
        }
    }

    pub fn hints(&self) -> usize {
        match self {
            Self::Bulls(game) => game.hints().len(),
            Self::Sudoku(game) => game.hints(),
        }
    }

    /// What a solver is ranked by before time. Less is better.
    pub fn cost(&self) -> usize {
        match self {
            Self::Bulls(game) => game.clues().len(),
            Self::Sudoku(game) => game.penalty() as usize,
        }
    }

    /// What the rest are ranked by. More is better, and it is a secret until the round ends.
    pub fn right_cells(&self) -> Option<usize> {
        self.as_sudoku().map(|game| (game.filled() - game.wrong()).len())
    }

    pub fn as_sudoku(&self) -> Option<&sudoku::Game> {
        match self {
            Self::Sudoku(game) => Some(game),
            Self::Bulls(_) => None,
        }
    }
}
