//! Everything that is kept: one SQLite file, and all the SQL. [`bullpen_core::records`] defines
//! what its rows hold.
//!
//! A command that runs and exits uses a [`Database`] directly. The server reaches its own through
//! a [`Store`], which is a thread and a queue.

mod assignments;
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
