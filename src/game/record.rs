//! A game as it is stored: its puzzle, and its moves as words. Stored games depend on this form.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Game, Illegal, Move, Puzzle};

#[derive(Serialize, Deserialize)]
pub struct Record {
    puzzle: Puzzle,
    moves: Vec<Move>,
}

impl From<Game> for Record {
    fn from(game: Game) -> Self {
        Self { puzzle: game.puzzle(), moves: game.moves() }
    }
}

impl TryFrom<Record> for Game {
    type Error = Illegal;

    fn try_from(record: Record) -> Result<Self, Illegal> {
        let mut game = Self::new(record.puzzle);
        record.moves.into_iter().try_for_each(|made| game.play(made))?;
        Ok(game)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Guess(code) => code.fmt(f),
            Self::Sudoku(made) => made.fmt(f),
            Self::Hint => f.write_str("hint"),
            Self::GiveUp => f.write_str("giveup"),
        }
    }
}

impl FromStr for Move {
    type Err = Illegal;

    fn from_str(text: &str) -> Result<Self, Illegal> {
        match text {
            "hint" => Ok(Self::Hint),
            "giveup" => Ok(Self::GiveUp),
            _ => (text.parse().map(Self::Guess))
                .or_else(|_| text.parse().map(Self::Sudoku))
                .or(Err(Illegal::WrongGame)),
        }
    }
}

serde_plain::derive_serialize_from_display!(Move);
serde_plain::derive_deserialize_from_fromstr!(Move, "a move");
