//! The store: one SQLite file, and all the SQL. [`bullpen_core::records`] defines the JSON in its
//! rows.
//!
//! A subcommand that runs and exits uses a [`Database`] directly. The server uses a [`Store`],
//! which queues work for a thread that owns the database.

mod assignments;
mod classes;
mod database;
mod error;
mod kept_games;
mod live_puzzles;
mod rooms;
mod stored_room;
mod thread;

pub use self::assignments::{AssignmentKey, Enrolment};
pub use self::database::{Database, OpenError, ServerLock};
pub use self::error::{Error, Result};
pub use self::rooms::{RoomSummary, RoomUpdate};
pub use self::stored_room::{JournalCursor, ReadFailure, ReadPages, StoredRoom};
pub use self::thread::Store;
