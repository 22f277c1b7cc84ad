//! A room's turn: answer the requests that are waiting, and save what changed in one write.

use rand::Rng;

use super::{Ask, Room};
use crate::game::{Puzzle, Recipe};
use crate::protocol::Refusal;
use crate::race::{GuestId, Time};

/// How often a running clock is saved, and a failed store is tried again.
const TICK: Time = Time::from_secs(1);

/// What a guest has done since the last turn.
#[derive(Clone, Debug)]
pub enum Deed {
    Asked(Ask),
    /// Their connection is gone.
    Dropped,
}

/// Why what a room has done is not on disk.
#[derive(Debug)]
pub enum NotSaved {
    Failed(Refusal),
    /// Somebody has deleted the room's record.
    Deleted,
}

/// What a turn needs from outside. The server has real ones, and the simulation makes them up.
pub trait Surroundings {
    fn now(&self) -> Time;

    fn rng(&mut self) -> impl Rng;

    fn deal(&mut self, recipe: &Recipe) -> impl Future<Output = Result<Puzzle, Refusal>>;

    /// Stores what is [`unsaved`](Room::unsaved).
    fn save(&mut self, room: &Room) -> impl Future<Output = Result<(), NotSaved>>;
}

impl Room {
    /// Afterwards, the [`deliveries`](Self::deliveries) tell only of what is on disk.
    pub async fn take_turn(&mut self, deeds: &[(GuestId, Deed)], outside: &mut impl Surroundings) {
        if self.is_halted() {
            // The store may be back, and then these requests need not be refused.
            self.save(outside).await;
        }
        self.answer(deeds, outside).await;
        let is_tick_due = self.next_tick().is_some_and(|tick| tick <= outside.now());
        if self.is_halted() || self.unsaved().is_empty() && !is_tick_due {
            return;
        }
        let stands = self.save(outside).await;
        if !stands {
            // Those answers were rolled back. This time every change is refused.
            self.answer(deeds, outside).await;
        }
    }

    /// When a turn is due even if nobody asks for anything.
    pub fn next_turn(&self) -> Option<Time> {
        self.next_deadline().into_iter().chain(self.next_tick()).min()
    }

    fn next_tick(&self) -> Option<Time> {
        (self.is_halted() || self.sheet.is_ticking()).then_some(self.last_save + TICK)
    }

    async fn answer(&mut self, deeds: &[(GuestId, Deed)], outside: &mut impl Surroundings) {
        self.advance(outside.now());
        for (guest, deed) in deeds {
            let Deed::Asked(ask) = deed else {
                self.disconnect(*guest);
                continue;
            };
            let pending = self.handle(*guest, ask, &mut outside.rng());
            if let Some(start) = pending {
                let puzzle = outside.deal(start.recipe()).await;
                self.advance(outside.now());
                self.complete(start, puzzle, &mut outside.rng());
            }
        }
        self.advance(self.now);
    }

    /// Returns whether what the room has done stands.
    async fn save(&mut self, outside: &mut impl Surroundings) -> bool {
        let outcome = outside.save(self).await;
        self.last_save = outside.now();
        let stands = outcome.is_ok();
        match outcome {
            Ok(()) => self.ledger.commit(),
            Err(NotSaved::Failed(cause)) => self.save_failed(cause),
            Err(NotSaved::Deleted) => self.deleted(),
        }
        stands
    }
}
