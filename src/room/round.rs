//! One round: a puzzle, a clock, and each entrant's game.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use strum::IntoStaticStr;

use super::clock::Clock;
use super::{Codes, Scoring, SeatId, Settings, Time};
use crate::games::{Game, Illegal, Move, Puzzle, State};
use crate::protocol::Refusal;

/// When a player solved the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    /// How many solved it earlier. This orders finishes in the same millisecond.
    pub order: u32,
    pub time: Duration,
}

/// One seat's part in a round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entrant {
    pub game: Game,
    pub finish: Option<Finish>,
    /// The round's clock when the game was dealt, and at each of its moves.
    dealt_at: Duration,
    pub times: Vec<Duration>,
}

impl Entrant {
    pub fn last_active(&self) -> Duration {
        self.times.last().copied().unwrap_or(self.dealt_at)
    }
}

/// Why a round's clock is stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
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
    pub scoring: Scoring,
    pub started: Time,
    pub clock: Clock,
    entrants: BTreeMap<SeatId, Entrant>,
    /// The entrants who have neither finished nor left.
    unfinished: BTreeSet<SeatId>,
    finishes: u32,
    pause: Option<Pause>,
    over: bool,
}

impl Round {
    pub fn start(
        (number, match_number): (u32, u32),
        settings: Settings,
        puzzle: Puzzle,
        scoring: Scoring,
        now: Time,
    ) -> Self {
        Self {
            number,
            match_number,
            started: now,
            clock: Clock::start(settings.time_allowed(), now),
            settings,
            puzzle,
            scoring,
            entrants: BTreeMap::new(),
            unfinished: BTreeSet::new(),
            finishes: 0,
            pause: None,
            over: false,
        }
    }

    pub fn deal(&mut self, seat: SeatId, own: Option<&Puzzle>, now: Time) {
        let game = Game::new(own.unwrap_or(&self.puzzle).clone());
        let dealt_at = self.clock.used(now);
        self.entrants.insert(seat, Entrant { game, finish: None, dealt_at, times: Vec::new() });
        self.unfinished.insert(seat);
    }

    pub fn play(&mut self, seat: SeatId, made: Move, now: Time) -> Result<(), Refusal> {
        let entrant = self.entrants.get_mut(&seat).filter(|_| self.unfinished.contains(&seat));
        let entrant = entrant.ok_or(Illegal::GameOver)?;
        entrant.game.play(made)?;
        entrant.times.push(self.clock.used(now));
        if entrant.game.state() == State::Won {
            entrant.finish = Some(Finish { order: self.finishes, time: self.clock.used(now) });
            self.finishes += 1;
        }
        if entrant.game.state() != State::Playing {
            self.unfinished.remove(&seat);
        }
        Ok(())
    }

    /// Stops waiting for a seat. What it has done still counts.
    pub fn withdraw(&mut self, seat: SeatId) {
        self.unfinished.remove(&seat);
    }

    /// Takes a seat out of the round as though it had never played.
    pub fn remove(&mut self, seat: SeatId) {
        self.withdraw(seat);
        self.entrants.remove(&seat);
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
        self.unfinished.clear();
        self.over = true;
    }

    pub fn entrant(&self, seat: SeatId) -> Option<&Entrant> {
        self.entrants.get(&seat)
    }

    pub fn entrants(&self) -> impl ExactSizeIterator<Item = (SeatId, &Entrant)> {
        self.entrants.iter().map(|(&seat, entrant)| (seat, entrant))
    }

    pub fn unfinished(&self) -> &BTreeSet<SeatId> {
        &self.unfinished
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
