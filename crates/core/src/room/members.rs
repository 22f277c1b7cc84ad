//! Who is connected to a room, and as what.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::faults::Refusals;
use super::{SeatId, Time};

/// A seat that has been offline for longer than this is absent.
const ABSENT_AFTER: Time = Time::from_secs(60);

/// One connection, for as long as it is in one room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MemberId(pub u64);

/// What a connection needs to know of its place in a room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Presence {
    #[default]
    Outside,
    /// In the room with no seat, and free to go elsewhere.
    Watching,
    /// Running a match that is not over, with no seat.
    Hosting,
    /// Seated in a match that is not over.
    Playing,
    /// Seated, with the match over.
    Finished,
    /// Another connection has resumed their place.
    Replaced,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Member {
    pub seat: Option<SeatId>,
    pub host: bool,
    pub watching: bool,
    /// Their `WAIT` has yet to be answered.
    pub waiting: bool,
    /// How many rounds had ended when they took or resumed their seat. From this, `WAIT` can tell
    /// whether they came after the end of the match.
    pub came_after: usize,
    /// In a closed room, the seat that they had. It only marks their own rows in the tables.
    pub former_seat: Option<SeatId>,
}

impl Member {
    /// The seat that the tables mark as this member's.
    pub fn own_seat(self) -> Option<SeatId> {
        self.seat.or(self.former_seat)
    }
}

#[derive(Debug, Default)]
pub struct Members {
    all: BTreeMap<MemberId, Member>,
    host: Option<MemberId>,
    seated: HashMap<SeatId, MemberId>,
    watchers: BTreeSet<MemberId>,
    dropped_at: HashMap<SeatId, Time>,
    host_dropped_at: Time,
    /// When each pupil dropped, for those who did so less than `ABSENT_AFTER` ago.
    just_dropped: HashMap<SeatId, Time>,
    refusals: HashMap<SeatId, Refusals>,
    /// Since when the room has been served without a break.
    served_since: Time,
    /// The old value of each member that this turn has changed, so that a failed save can undo it.
    undo: Vec<(MemberId, Member)>,
}

impl Members {
    /// A member's roles. A connection that is not in the room has none.
    pub fn get(&self, id: MemberId) -> Member {
        self.all.get(&id).copied().unwrap_or_default()
    }

    pub fn set(&mut self, id: MemberId, member: Member) {
        self.undo.push((id, self.get(id)));
        self.put(id, member);
    }

    pub fn commit(&mut self) {
        self.undo.clear();
    }

    /// Undoes every change since the last commit.
    pub fn roll_back(&mut self) {
        while let Some((id, member)) = self.undo.pop() {
            self.put(id, member);
        }
    }

    fn put(&mut self, id: MemberId, member: Member) {
        match member.watching {
            true => self.watchers.insert(id),
            false => self.watchers.remove(&id),
        };
        let before = match member == Member::default() {
            true => self.all.remove(&id),
            false => self.all.insert(id, member),
        };
        if let Some(seat) = before.and_then(|before| before.seat) {
            self.seated.remove(&seat);
        }
        if let Some(seat) = member.seat {
            self.seated.insert(seat, id);
        }
        self.host = member.host.then_some(id).or(self.host.filter(|&host| host != id));
    }

    /// Forgets a member whose connection is gone.
    pub fn drop(&mut self, id: MemberId, now: Time) {
        if let Some(seat) = self.get(id).seat {
            self.dropped_at.insert(seat, now);
        }
        if self.get(id).host {
            self.host_dropped_at = now;
        }
        self.set(id, Member::default());
    }

    /// Since when a seat has had no connection, or `None` while it has one.
    pub fn away_since(&self, seat: SeatId) -> Option<Time> {
        let since = || self.dropped_at.get(&seat).copied().unwrap_or_default();
        (!self.seated.contains_key(&seat)).then(since)
    }

    /// Counts every seat's time offline from now, because nobody could connect until now.
    pub fn note_restart(&mut self, now: Time) {
        self.served_since = now;
    }

    /// Counts one seat's time offline from now, because it could not connect until now.
    pub fn expect(&mut self, seat: SeatId, now: Time) {
        self.dropped_at.insert(seat, now);
    }

    /// Like [`away_since`](Self::away_since), but never earlier than the latest restart.
    pub fn awaited_since(&self, seat: SeatId) -> Option<Time> {
        Some(self.away_since(seat)?.max(self.served_since))
    }

    pub fn is_absent(&self, seat: SeatId, now: Time) -> bool {
        self.awaited_since(seat).is_some_and(|since| now > since + ABSENT_AFTER)
    }

    /// Whether a seat has dropped, or been expected, since the room was loaded.
    pub fn knows(&self, seat: SeatId) -> bool {
        self.seated.contains_key(&seat) || self.dropped_at.contains_key(&seat)
    }

    /// Whether a pupil is connected, or was until a moment ago. A restart does not bring a pupil
    /// back here, as it does for [`is_absent`](Self::is_absent), or it would reveal their name.
    pub fn is_pupil_here(&self, seat: SeatId) -> bool {
        self.seated.contains_key(&seat) || self.just_dropped.contains_key(&seat)
    }

    pub fn note_pupil_dropped(&mut self, seat: SeatId, now: Time) {
        self.just_dropped.insert(seat, now);
    }

    /// When the next of the pupils who have dropped stops being here.
    pub fn next_absence(&self) -> Option<Time> {
        self.just_dropped.values().min().map(|&since| since + ABSENT_AFTER)
    }

    pub fn note_absences(&mut self, now: Time) {
        self.just_dropped.retain(|_, since| now < *since + ABSENT_AFTER);
    }

    /// Makes every pupil who is not connected absent at once.
    pub fn forget_drops(&mut self) {
        (self.dropped_at, self.just_dropped) = Default::default();
    }

    /// Since when the room has had no host connected, or `None` while it has one.
    pub fn host_away_since(&self) -> Option<Time> {
        self.host.is_none().then_some(self.host_dropped_at)
    }

    pub fn refusals(&self, seat: SeatId) -> Option<&Refusals> {
        self.refusals.get(&seat)
    }

    pub fn set_refusals(&mut self, seat: SeatId, refusals: Refusals) {
        self.refusals.insert(seat, refusals);
    }

    pub fn forget_refusals(&mut self) {
        self.refusals.clear();
    }

    pub fn in_seat(&self, seat: SeatId) -> Option<MemberId> {
        self.seated.get(&seat).copied()
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn has_players(&self) -> bool {
        !self.seated.is_empty()
    }

    pub fn host(&self) -> Option<MemberId> {
        self.host
    }

    pub fn watchers(&self) -> &BTreeSet<MemberId> {
        &self.watchers
    }

    pub fn list(&self) -> Vec<(MemberId, Member)> {
        self.all.iter().map(|(&id, &member)| (id, member)).collect()
    }
}
