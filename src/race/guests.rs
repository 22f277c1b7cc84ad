//! Who is connected to a room, and as what.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{SeatId, Time};

/// One connection's visit to a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GuestId(pub u64);

/// What a connection needs to know of its place in a room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Presence {
    #[default]
    Outside,
    /// In the room with no seat, and free to go elsewhere.
    Attending,
    /// Running a match that is not over, with no seat.
    Hosting,
    /// Seated in a match that is not over.
    Racing,
    /// Seated, with the match over.
    Resting,
    /// Another connection has resumed their place.
    Replaced,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Guest {
    pub seat: Option<SeatId>,
    pub host: bool,
    pub watching: bool,
    /// Their `WAIT` has yet to be answered.
    pub waiting: bool,
}

#[derive(Debug, Default)]
pub struct Guests {
    all: BTreeMap<GuestId, Guest>,
    host: Option<GuestId>,
    seated: HashMap<SeatId, GuestId>,
    watchers: BTreeSet<GuestId>,
    dropped_at: HashMap<SeatId, Time>,
    /// What each guest was before each change that nobody has been told of yet.
    undo: Vec<(GuestId, Guest)>,
}

impl Guests {
    /// A stranger is a guest with no role.
    pub fn get(&self, id: GuestId) -> Guest {
        self.all.get(&id).copied().unwrap_or_default()
    }

    pub fn set(&mut self, id: GuestId, guest: Guest) {
        self.undo.push((id, self.get(id)));
        self.put(id, guest);
    }

    pub fn commit(&mut self) {
        self.undo.clear();
    }

    /// Undoes every change since the last commit.
    pub fn roll_back(&mut self) {
        while let Some((id, guest)) = self.undo.pop() {
            self.put(id, guest);
        }
    }

    fn put(&mut self, id: GuestId, guest: Guest) {
        match guest.watching {
            true => self.watchers.insert(id),
            false => self.watchers.remove(&id),
        };
        let before = match guest == Guest::default() {
            true => self.all.remove(&id),
            false => self.all.insert(id, guest),
        };
        if let Some(seat) = before.and_then(|before| before.seat) {
            self.seated.remove(&seat);
        }
        if let Some(seat) = guest.seat {
            self.seated.insert(seat, id);
        }
        self.host = guest.host.then_some(id).or(self.host.filter(|&host| host != id));
    }

    /// Forgets a guest whose connection is gone.
    pub fn drop(&mut self, id: GuestId, now: Time) {
        if let Some(seat) = self.get(id).seat {
            self.dropped_at.insert(seat, now);
        }
        self.set(id, Guest::default());
    }

    /// Since when a seat has had no connection, or `None` while it has one.
    pub fn away_since(&self, seat: SeatId) -> Option<Time> {
        let since = || self.dropped_at.get(&seat).copied().unwrap_or_default();
        (!self.seated.contains_key(&seat)).then(since)
    }

    pub fn in_seat(&self, seat: SeatId) -> Option<GuestId> {
        self.seated.get(&seat).copied()
    }

    pub fn host(&self) -> Option<GuestId> {
        self.host
    }

    pub fn watchers(&self) -> &BTreeSet<GuestId> {
        &self.watchers
    }

    pub fn list(&self) -> Vec<(GuestId, Guest)> {
        self.all.iter().map(|(&id, &guest)| (id, guest)).collect()
    }
}
