//! What the rules of every game have in common.

use strum::IntoStaticStr;
use thiserror::Error;

use crate::protocol::{Cause, ErrorCode, Refusal};

/// The most moves that any game allows.
pub const MAX_MOVES: u32 = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, serde::Serialize)]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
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
    #[error("That move is for a different game. Type RULES to see how to play.")]
    WrongGame,
    #[error("A game holds {MAX_MOVES} moves.")]
    TooManyMoves,
}

impl From<Illegal> for Refusal {
    fn from(illegal: Illegal) -> Self {
        match illegal {
            Illegal::GameOver => {
                ErrorCode::NoGame.because(format!("{illegal} Type NEW for another."))
            }
            Illegal::WrongGame => ErrorCode::WrongGame.because(format!("{illegal} Type HELP.")),
            Illegal::TooManyMoves => Cause::Moves.because(format!("{illegal} Type GIVEUP.")),
        }
    }
}
