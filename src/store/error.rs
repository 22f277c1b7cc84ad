//! What can go wrong with a read or a write, and how a player is told.

use std::sync::Arc;

use bullpen_core::protocol::{Cause, ErrorCode, Refusal};
use bullpen_core::records::Damaged;
use thiserror::Error;

/// It is `Clone` because one failed commit fails every job in that commit.
#[derive(Clone, Debug, Error)]
pub enum Error {
    #[error("{0}")]
    Sqlite(Arc<rusqlite::Error>),
    #[error("a stored record is damaged: {0}")]
    Damaged(String),
    #[error("it cannot store any more {0}")]
    Full(&'static str),
    #[error("its work was cut short")]
    Stopped,
}

pub type Result<T> = std::result::Result<T, Error>;

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::Error::{
            FromSqlConversionFailure, IntegralValueOutOfRange, InvalidColumnType, Utf8Error,
        };
        match error {
            FromSqlConversionFailure(..)
            | IntegralValueOutOfRange(..)
            | InvalidColumnType(..)
            | Utf8Error(..) => Self::Damaged("a column holds a bad value".into()),
            _ => Self::Sqlite(Arc::new(error)),
        }
    }
}

impl From<Damaged> for Error {
    fn from(Damaged(why): Damaged) -> Self {
        Self::Damaged(why)
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error {
            Error::Full(what) => Cause::StoreFull.because(format!(
                "This server cannot store any more {what}. Tell whoever runs it."
            )),
            Error::Damaged(why) => Cause::Damaged
                .because(format!("That cannot be opened, because its record is damaged: {why}.")),
            Error::Sqlite(_) | Error::Stopped => ErrorCode::StoreFailed.because(format!(
                "The server could not use its data file: {error}. Try again soon."
            )),
        }
    }
}
