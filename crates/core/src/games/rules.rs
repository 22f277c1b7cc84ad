//! What the rules of every game have in common.

use strum::IntoStaticStr;
use thiserror::Error;

use crate::protocol::{ErrorCode, Refusal};

/// The most moves that any game allows.
pub const MAX_MOVES: u32 = 50_000;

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

/// Why a move was refused, in any game.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Illegal {
    #[error("That game is over.")]
    GameOver,
    #[error("That belongs to another game.")]
    WrongGame,
    #[error("A game holds {MAX_MOVES} moves.")]
    TooManyMoves,
}

impl From<Illegal> for Refusal {
    fn from(illegal: Illegal) -> Self {
        let (code, advice) = match illegal {
            Illegal::GameOver => (ErrorCode::NoGame, "Type NEW for another."),
            Illegal::WrongGame => (ErrorCode::WrongGame, "Type HELP."),
            Illegal::TooManyMoves => (ErrorCode::LimitReached, "Type GIVEUP."),
        };
        code.because(format!("{illegal} {advice}"))
    }
}
