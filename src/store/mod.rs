//! Everything that is kept: one SQLite file, all the SQL, and the records that it holds.
//!
//! A command that runs and exits uses a [`Database`] directly. The server reaches its own through
//! a [`Store`], which is a thread and a queue.

mod assignments;
mod database;
mod error;
mod kept_games;
mod live_puzzles;
mod records;
mod rooms;
mod stored_room;
mod thread;

pub use self::assignments::{AssignmentKey, Enrolment};
pub use self::database::{Database, OpenError, ServerLock};
pub use self::error::{Error, Result};
#[cfg(test)]
pub use self::records::{decode_journal, encode_page};
pub use self::rooms::{RoomSummary, RoomUpdate};
pub use self::stored_room::{JournalCursor, ReadFailure, ReadPages, StoredRoom};
pub use self::thread::Store;
