//! What connections share: the rooms, each in a task of its own.

mod directory;
mod link;
mod outbox;
mod room_task;
mod session;

use std::sync::{Mutex, MutexGuard, PoisonError};

use self::directory::Directory;
pub use self::outbox::Overflow;
pub use self::session::{Flow, Session};
use crate::protocol::RoomCode;

#[derive(Debug, Default)]
pub struct Hub {
    rooms: Directory,
    /// The room that the next `RACE` tries first. It is held across the try, to pair in turn.
    open_race: tokio::sync::Mutex<Option<RoomCode>>,
}

/// No update under these locks can be left half done, so a panic elsewhere spoils nothing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
