//! Which rooms have a task, and the queue of each.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use bullpen_core::limits::LIMITS;
use bullpen_core::protocol::RoomCode;
use tokio::sync::mpsc;

use super::handle::{RequestReceiver, RequestSender, RoomHandle};
use crate::server::lock;

/// What a room's task starts with.
pub type NewTask = (Registration, RequestReceiver);

#[derive(Debug, Default)]
pub struct Registry {
    rooms: Mutex<HashMap<RoomCode, RequestSender>>,
}

impl Registry {
    /// Calls `make` with the sender of a room's queue. The registry stays locked, so the room
    /// cannot unload in the meantime.
    ///
    /// If the room has no task yet, this also returns a `NewTask`, which the caller must start.
    pub fn connect(
        self: &Arc<Self>,
        code: RoomCode,
        make: impl FnOnce(RequestSender) -> RoomHandle,
    ) -> (RoomHandle, Option<NewTask>) {
        let mut rooms = lock(&self.rooms);
        if let Some(sender) = rooms.get(&code) {
            return (make(sender.clone()), None);
        }
        let (sender, receiver) = mpsc::unbounded_channel();
        rooms.insert(code, sender.clone());
        let registration = Registration { registry: self.clone(), code, is_active: true };
        (make(sender), Some((registration, receiver)))
    }

    pub fn has(&self, code: RoomCode) -> bool {
        lock(&self.rooms).contains_key(&code)
    }

    pub fn count(&self) -> usize {
        lock(&self.rooms).len()
    }
}

/// A room's entry in the registry. Dropping it removes the entry, even if the room's task panics.
pub struct Registration {
    registry: Arc<Registry>,
    pub code: RoomCode,
    is_active: bool,
}

impl Registration {
    pub fn is_crowded(&self) -> bool {
        self.registry.count() > LIMITS.many_rooms
    }

    /// Removes the room from the registry if `is_idle` agrees, and returns whether the room is
    /// gone. No new handle can be made while `is_idle` runs.
    pub fn remove_if(&mut self, is_idle: impl FnOnce() -> bool) -> bool {
        let mut rooms = lock(&self.registry.rooms);
        if self.is_active && is_idle() {
            rooms.remove(&self.code);
            self.is_active = false;
        }
        !self.is_active
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        self.remove_if(|| true);
    }
}
