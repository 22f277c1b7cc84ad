//! The rooms that are in memory, by code.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use tokio::sync::mpsc;

use super::link::{Link, Mailbox};
use super::{Hub, lock, room_task};
use crate::protocol::{Fault, Refusal, RoomCode};
use crate::race::{Room, Sheet};

/// The most rooms in use at once.
const MAX_ROOMS: usize = 10_000;

#[derive(Debug, Default)]
pub struct Directory(Mutex<HashMap<RoomCode, Mailbox>>);

impl Hub {
    /// Opens a new room, and links to it.
    pub(super) fn open_room(self: &Arc<Self>, sheet: Sheet) -> Result<Link, Refusal> {
        let mut rooms = lock(&self.rooms.0);
        if rooms.len() >= MAX_ROOMS {
            return Err(Fault::LimitReached.because("Every room is in use. Try again later."));
        }
        let mut code = RoomCode::random(&mut rand::rng());
        while rooms.contains_key(&code) {
            code = RoomCode::random(&mut rand::rng());
        }
        let (mailbox, requests) = mpsc::unbounded_channel();
        let link = Link::new(code, mailbox.clone());
        rooms.insert(code, mailbox);
        let listing = Listing { hub: self.clone(), code, listed: true };
        tokio::spawn(room_task::run(Room::new(code, sheet), requests, listing));
        Ok(link)
    }

    pub(super) fn link(&self, code: RoomCode) -> Result<Link, Refusal> {
        let link = lock(&self.rooms.0).get(&code).map(|mailbox| Link::new(code, mailbox.clone()));
        link.ok_or_else(|| RoomCode::missing(&code.to_string()))
    }
}

/// A room's place in the directory, which it loses however its task ends.
pub struct Listing {
    pub hub: Arc<Hub>,
    code: RoomCode,
    listed: bool,
}

impl Listing {
    /// Takes the room off the list if it is idle. No new link can be made while `is_idle` runs.
    pub fn withdraw_if(&mut self, is_idle: impl FnOnce() -> bool) -> bool {
        let mut rooms = lock(&self.hub.rooms.0);
        if self.listed && is_idle() {
            rooms.remove(&self.code);
            self.listed = false;
        }
        !self.listed
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.withdraw_if(|| true);
    }
}
