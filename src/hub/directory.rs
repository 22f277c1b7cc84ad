//! The rooms that are in memory, by code. Any other is loaded when somebody asks for it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use jiff::Timestamp;
use tokio::sync::mpsc;

use super::link::{Link, Mailbox};
use super::{Hub, lock, room_task};
use crate::protocol::{Fault, Refusal, RoomCode};
use crate::race::{Change, Dated, Settings};

/// The most rooms in use at once.
const MAX_ROOMS: usize = 10_000;

#[derive(Debug, Default)]
pub struct Directory(Mutex<HashMap<RoomCode, Mailbox>>);

impl Hub {
    /// Opens a new room, and links to it.
    pub(super) async fn open_room(self: &Arc<Self>, settings: Settings) -> Result<Link, Refusal> {
        let opening = [Dated(0, Change::Configured(Box::new(settings)))];
        self.link(self.store.write(move |it| it.open_room(&opening, Timestamp::now())).await?)
    }

    /// If there is no such room, that is the reply to the link's first request.
    pub(super) fn link(self: &Arc<Self>, code: RoomCode) -> Result<Link, Refusal> {
        let mut rooms = lock(&self.rooms.0);
        if !rooms.contains_key(&code) && rooms.len() >= MAX_ROOMS {
            return Err(Fault::LimitReached.because("Every room is in use. Try again later."));
        }
        let mut requests = None;
        let mailbox = rooms.entry(code).or_insert_with(|| {
            let (mailbox, receiver) = mpsc::unbounded_channel();
            requests = Some(receiver);
            mailbox
        });
        let link = Link::new(code, mailbox.clone());
        // A task that cannot start drops its listing, which takes the lock.
        drop(rooms);
        if let Some(requests) = requests {
            tokio::spawn(room_task::run(
                Listing { hub: self.clone(), code, listed: true },
                requests,
            ));
        }
        Ok(link)
    }

    /// How many rooms are in memory.
    pub fn rooms_in_use(&self) -> usize {
        lock(&self.rooms.0).len()
    }
}

/// A room's place in the directory, which it loses however its task ends.
pub struct Listing {
    pub hub: Arc<Hub>,
    pub code: RoomCode,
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
