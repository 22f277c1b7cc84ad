//! A room's score sheet: everything about it that lasts, and the changes that make it.

use super::round::Round;
use super::seats::{Seats, Tenure};
use super::{SeatId, Settings, Time};
use crate::game::{Illegal, Move, Puzzle};
use crate::protocol::Name;

/// One thing that happened in a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Configured(Box<Settings>),
    Seated { name: Name, host: bool },
    Left(SeatId),
    Started(Box<Puzzle>),
    Dealt(SeatId),
    Moved(SeatId, Move),
    Ended,
    Closed,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sheet {
    settings: Settings,
    /// False for a race between strangers.
    hosted: bool,
    host_seat: Option<SeatId>,
    seats: Seats,
    rounds: Vec<Round>,
    /// How many rounds belong to earlier matches.
    earlier_rounds: usize,
    match_over: bool,
    closed: bool,
}

impl Sheet {
    pub fn new(settings: Settings, hosted: bool) -> Self {
        Self { settings, hosted, ..Self::default() }
    }

    /// Applies a change whole, or not at all.
    pub fn apply(&mut self, change: &Change, now: Time) -> Result<(), Illegal> {
        match change {
            Change::Configured(settings) => self.settings = Settings::clone(settings),
            Change::Seated { name, host } => {
                let seat = self.seats.add(name.clone());
                self.host_seat = host.then_some(seat).or(self.host_seat);
            }
            Change::Left(seat) => self.vacate(*seat, Tenure::Left),
            Change::Started(puzzle) => self.start(Puzzle::clone(puzzle), now),
            Change::Dealt(seat) => {
                let round = self.running_mut()?;
                round.deal(*seat, round.puzzle.clone());
            }
            Change::Moved(seat, made) => self.running_mut()?.play(*seat, *made, now)?,
            Change::Ended => {
                self.running_mut()?.end(now);
                self.match_over = self.rounds.len() >= self.last_round();
            }
            Change::Closed => self.closed = true,
        }
        Ok(())
    }

    fn start(&mut self, puzzle: Puzzle, now: Time) {
        if std::mem::take(&mut self.match_over) {
            self.earlier_rounds = self.rounds.len();
        }
        let number = self.rounds.len() as u32 + 1;
        self.rounds.push(Round::start(number, self.settings.clone(), puzzle, now));
        self.settings.recipe = self.settings.recipe.fresh();
    }

    fn vacate(&mut self, seat: SeatId, tenure: Tenure) {
        self.seats.vacate(seat, tenure);
        self.host_seat = self.host_seat.filter(|&held| held != seat);
        if let Ok(round) = self.running_mut() {
            round.withdraw(seat);
        }
    }

    fn running_mut(&mut self) -> Result<&mut Round, Illegal> {
        self.rounds.last_mut().filter(|round| !round.is_over()).ok_or(Illegal::GameOver)
    }

    /// The round that has started and not ended.
    pub fn running(&self) -> Option<&Round> {
        self.rounds.last().filter(|round| !round.is_over())
    }

    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// The number of the present match's last round. A rematch goes on counting.
    pub fn last_round(&self) -> usize {
        (self.earlier_rounds + self.settings.rounds as usize).max(self.rounds.len())
    }

    /// Whether the host chose the code of the running round or, if none runs, of the next.
    pub fn host_knows_secret(&self) -> bool {
        self.running().map_or(&self.settings, |round| &round.settings).recipe.tells_secret()
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn seats(&self) -> &Seats {
        &self.seats
    }

    pub fn host_seat(&self) -> Option<SeatId> {
        self.host_seat
    }

    pub fn is_hosted(&self) -> bool {
        self.hosted
    }

    pub fn is_match_over(&self) -> bool {
        self.match_over
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }
}
