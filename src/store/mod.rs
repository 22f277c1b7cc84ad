//! Everything that is kept: one SQLite file, and all the SQL.
//!
//! A command that runs and exits uses a [`Database`] directly. The server reaches its own through
//! a [`Store`], which is a thread and a queue.

mod assignments;
mod database;
mod games;
mod rooms;
mod thread;

use std::sync::Arc;

use thiserror::Error;

pub use self::assignments::{AssignmentKey, Enrolment};
pub use self::database::{Claim, Database, OpenError};
pub use self::rooms::{Bookmark, RoomSummary, RoomUpdate};
pub use self::thread::Store;
use crate::game::Illegal;
use crate::protocol::{Fault, Refusal};

/// One failed commit fails everybody in it, so this can be shared.
#[derive(Clone, Debug, Error)]
pub enum Error {
    #[error("{0}")]
    Sqlite(Arc<rusqlite::Error>),
    #[error("a stored record is damaged: {0}")]
    Damaged(String),
    #[error("it holds as many {0} as it may")]
    Full(&'static str),
    #[error("its work was cut short")]
    Stopped,
}

pub type Result<T> = std::result::Result<T, Error>;

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sqlite(Arc::new(error))
    }
}

impl From<serde_json::Error> for Error {
    /// Gives only the place, since the parser's message could quote a secret.
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(format!("bad JSON at column {}", error.column()))
    }
}

impl From<Illegal> for Error {
    fn from(_: Illegal) -> Self {
        Self::Damaged("it holds an illegal move".into())
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Fault::StoreFailed.because(match error {
            Error::Full(what) => {
                format!("This server holds as many {what} as it may. Ask whoever runs it.")
            }
            _ => format!("The store failed: {error}. Try again soon."),
        })
    }
}
