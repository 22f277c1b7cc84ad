//! One round: a puzzle, a clock, and each entrant's game.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::clock::Clock;
use super::{SeatId, Settings, Time};
use crate::game::{Game, Illegal, Move, Puzzle, State};
use crate::protocol::Codes;

/// When a player solved the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    /// How many solved it earlier. This settles what the clock is too coarse to.
    pub order: u32,
    pub time: Duration,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub game: Game,
    pub finish: Option<Finish>,
    /// The round's clock when the game was dealt, and at each of its moves.
    dealt_at: Duration,
    pub times: Vec<Duration>,
}

impl Entry {
    pub fn last_active(&self) -> Duration {
        self.times.last().copied().unwrap_or(self.dealt_at)
    }
}

/// Why a round's clock is stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Pause {
    Host,
    Restart,
    Store,
}

impl Pause {
    pub fn explanation(self) -> &'static str {
        match self {
            Self::Host => "The host has paused the round.",
            Self::Restart => "The round is paused after a restart.",
            Self::Store => "Moves cannot be saved just now.",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub number: u32,
    pub match_number: u32,
    pub settings: Settings,
    pub puzzle: Puzzle,
    pub started: Time,
    pub clock: Clock,
    entries: BTreeMap<SeatId, Entry>,
    /// The entrants who have neither finished nor left.
    working: BTreeSet<SeatId>,
    finishes: u32,
    pause: Option<Pause>,
    over: bool,
}

impl Round {
    pub fn start(
        (number, match_number): (u32, u32),
        settings: Settings,
        puzzle: Puzzle,
        now: Time,
    ) -> Self {
        Self {
            number,
            match_number,
            started: now,
            clock: Clock::start(settings.time_allowed(), now),
            settings,
            puzzle,
            entries: BTreeMap::new(),
            working: BTreeSet::new(),
            finishes: 0,
            pause: None,
            over: false,
        }
    }

    pub fn deal(&mut self, seat: SeatId, own: Option<&Puzzle>, now: Time) {
        let game = Game::new(own.unwrap_or(&self.puzzle).clone());
        let dealt_at = self.clock.used(now);
        self.entries.insert(seat, Entry { game, finish: None, dealt_at, times: Vec::new() });
        self.working.insert(seat);
    }

    pub fn play(&mut self, seat: SeatId, made: Move, now: Time) -> Result<(), Illegal> {
        let entry = self.entries.get_mut(&seat).filter(|_| self.working.contains(&seat));
        let entry = entry.ok_or(Illegal::GameOver)?;
        entry.game.play(made)?;
        entry.times.push(self.clock.used(now));
        if entry.game.state() == State::Won {
            entry.finish = Some(Finish { order: self.finishes, time: self.clock.used(now) });
            self.finishes += 1;
        }
        if entry.game.state() != State::Playing {
            self.working.remove(&seat);
        }
        Ok(())
    }

    /// Stops waiting for a seat. What it has done still counts.
    pub fn withdraw(&mut self, seat: SeatId) {
        self.working.remove(&seat);
    }

    /// Takes a seat out of the round as though it had never played.
    pub fn strike_out(&mut self, seat: SeatId) {
        self.withdraw(seat);
        self.entries.remove(&seat);
    }

    pub fn set_pause(&mut self, pause: Option<Pause>, now: Time) {
        self.pause = pause;
        match pause {
            Some(_) => self.clock.stop(now),
            None => self.clock.resume(now),
        }
    }

    pub fn end(&mut self, now: Time) {
        self.clock.stop(now);
        self.working.clear();
        self.over = true;
    }

    pub fn entry(&self, seat: SeatId) -> Option<&Entry> {
        self.entries.get(&seat)
    }

    pub fn entries(&self) -> impl ExactSizeIterator<Item = (SeatId, &Entry)> {
        self.entries.iter().map(|(&seat, entry)| (seat, entry))
    }

    pub fn working(&self) -> &BTreeSet<SeatId> {
        &self.working
    }

    pub fn pause(&self) -> Option<Pause> {
        self.pause
    }

    /// The puzzle that everybody plays, unless each has their own.
    pub fn shared_puzzle(&self) -> Option<&Puzzle> {
        (self.settings.codes == Codes::Same).then_some(&self.puzzle)
    }

    pub fn is_over(&self) -> bool {
        self.over
    }
}
