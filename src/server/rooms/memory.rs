//! Finds the memory for a room, and tells the room how far it may grow.
//!
//! Each connection brings a seat's allowance to the room, where it stays for as long as the seat is
//! held. That is enough to go on with a lesson, whatever else the server is doing. Bots, earlier
//! rounds and long games are paid for by a budget that the room shares with others.

use std::sync::Arc;

use bullpen_core::limits::LIMITS;
use bullpen_core::protocol::{Cause, Refusal};
use bullpen_core::room::{Allowance, MemberId, RoomRequest, RoomState};

use crate::server::limits::{Address, Lease};

/// About how many bytes a seat takes once it has been given up.
const FORMER_SEAT: usize = 200;
/// The most bytes that one move adds to a room.
const MOVE: usize = 40;

pub struct RoomMemory {
    address: Arc<Address>,
    /// Pays for `own_seats`, and for the `loaded` bytes that the room came from the disk with.
    own: Lease,
    own_seats: usize,
    loaded: usize,
    /// Pays for `extra_seats`, and for everything else that the room had at `paid_rounds` rounds.
    extra: Lease,
    extra_seats: usize,
    paid_rounds: usize,
    is_on_class_budget: bool,
    /// The most connections that the room has had at once.
    most_members: usize,
}

impl RoomMemory {
    /// Finds the memory for a room that has just been loaded.
    pub fn reserve(address: Arc<Address>, state: &RoomState) -> Result<Self, Refusal> {
        let seats = state.seats_in_memory().max(1);
        let mut memory = Self {
            own: address.budgets.seats.empty_lease(),
            own_seats: 0,
            loaded: state.extra_memory(),
            extra: address.budgets.solo.empty_lease(),
            extra_seats: 0,
            paid_rounds: state.rounds().len(),
            is_on_class_budget: false,
            most_members: seats,
            address,
        };
        if !memory.set_own_seats(state, seats) {
            memory.loaded = 0;
            memory.set_own_seats(state, seats);
        }
        match memory.own_seats > 0 && memory.pay_for_the_rest(state, 0, 0) {
            true => Ok(memory),
            false => Err(Cause::Rooms
                .because("The server cannot open another room just now. Try again later.")),
        }
    }

    /// Finds the memory for a turn in which these requests are answered. With no requests, this
    /// gives back what the room no longer needs.
    pub fn renew(
        &mut self,
        state: &RoomState,
        members: usize,
        requests: &[(MemberId, RoomRequest)],
    ) -> Allowance {
        let count =
            |is_such: fn(&RoomRequest) -> bool| requests.iter().filter(|it| is_such(&it.1)).count();
        let people = count(|it| matches!(it, RoomRequest::Join(..) | RoomRequest::Pair(_)));
        let unconnected: usize = requests.iter().map(|it| it.1.unconnected_seats()).sum();
        self.most_members = self.most_members.max(members);
        // A class needs seats for its newcomers even while many of its players have dropped.
        let most_seats = self.most_members * if self.is_class() { 2 } else { 1 };
        let kept = state.seats_in_memory().min(self.own_seats);
        let has_seats = self.set_own_seats(state, (kept + people).min(most_seats).max(members))
            || self.set_own_seats(state, self.own_seats);
        let has_long_games = self.pay_for_the_rest(state, people + unconnected, members);
        let spare_rounds = LIMITS.spare_rounds_per_seat * self.own_seats;
        Allowance {
            seats: if has_seats { self.own_seats + self.extra_seats } else { 0 },
            rounds: self.paid_rounds + spare_rounds.min(LIMITS.most_spare_rounds),
            has_long_games,
        }
    }

    pub fn is_class(&self) -> bool {
        self.most_members >= LIMITS.class_size
    }

    /// Whether other rooms may soon need this one's memory.
    pub fn is_in_demand(&self) -> bool {
        self.own.is_in_demand() || self.extra.is_in_demand()
    }

    fn set_own_seats(&mut self, state: &RoomState, seats: usize) -> bool {
        let former_seats = state.seats().next_id().0 as usize - state.seats().count();
        let bytes = self.loaded + seats * LIMITS.seat_memory + former_seats * FORMER_SEAT;
        let is_paid = self.own.resize(bytes);
        if is_paid {
            self.own_seats = seats;
        }
        is_paid
    }

    /// Returns whether the shared budget has paid for the room, with this many more seats and moves.
    fn pay_for_the_rest(&mut self, state: &RoomState, seats: usize, moves: usize) -> bool {
        if self.is_class()
            && !self.is_on_class_budget
            && let Some(lease) = self.address.budgets.class.lease(self.extra.amount())
        {
            (self.extra, self.is_on_class_budget) = (lease, true);
        }
        let seats = (state.seats_in_memory() + seats).saturating_sub(self.own_seats);
        let grown = state.extra_memory().saturating_sub(self.loaded);
        let is_paid = self.extra.resize(grown + seats * LIMITS.seat_memory + moves * MOVE);
        if is_paid {
            (self.extra_seats, self.paid_rounds) = (seats, state.rounds().len());
        }
        is_paid
    }
}
