//! One round: a puzzle, a clock, and each entrant's game.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::clock::Clock;
use super::{SeatId, Settings, Time};
use crate::game::{Game, Illegal, Move, Puzzle, State};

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
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub number: u32,
    pub settings: Settings,
    pub puzzle: Puzzle,
    pub clock: Clock,
    entries: BTreeMap<SeatId, Entry>,
    /// The entrants who have neither finished nor left.
    working: BTreeSet<SeatId>,
    solvers: u32,
    over: bool,
}

impl Round {
    pub fn start(number: u32, settings: Settings, puzzle: Puzzle, now: Time) -> Self {
        Self {
            number,
            clock: Clock::start(settings.time_allowed(), now),
            settings,
            puzzle,
            entries: BTreeMap::new(),
            working: BTreeSet::new(),
            solvers: 0,
            over: false,
        }
    }

    pub fn deal(&mut self, seat: SeatId, puzzle: Puzzle) {
        self.entries.insert(seat, Entry { game: Game::new(puzzle), finish: None });
        self.working.insert(seat);
    }

    pub fn play(&mut self, seat: SeatId, made: Move, now: Time) -> Result<(), Illegal> {
        let entry = self.entries.get_mut(&seat).filter(|_| self.working.contains(&seat));
        let entry = entry.ok_or(Illegal::GameOver)?;
        entry.game.play(made)?;
        if entry.game.state() == State::Won {
            entry.finish = Some(Finish { order: self.solvers, time: self.clock.used(now) });
            self.solvers += 1;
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

    pub fn solvers(&self) -> u32 {
        self.solvers
    }

    pub fn is_over(&self) -> bool {
        self.over
    }
}
