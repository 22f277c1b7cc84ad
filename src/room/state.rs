//! Everything about a room that lasts, and how each change alters it.

use std::collections::BTreeSet;

use super::round::{Pause, Round};
use super::seats::{SeatStatus, Seats};
use super::{Change, Format, JournalEntry, Scoring, SeatId, Settings, Time};
use crate::games::{Illegal, Puzzle};
use crate::protocol::{ErrorCode, Refusal};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HostStatus {
    #[default]
    NeverCame,
    /// They have not left on purpose, though they may have lost their connection.
    InCharge,
    Left,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Stage {
    Lobby,
    Running,
    Paused,
    Between,
    Over,
    Closed,
}

/// What a replay of the room's journal gives. It knows nothing of who is connected.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoomState {
    format: Format,
    settings: Settings,
    host: HostStatus,
    host_seat: Option<SeatId>,
    seats: Seats,
    rounds: Vec<Round>,
    /// How many rounds belong to earlier matches.
    earlier_rounds: usize,
    match_over: bool,
    /// The held seats that have asked for a rematch since the last round.
    rematch: BTreeSet<SeatId>,
    locked: bool,
    closed: bool,
}

impl RoomState {
    pub fn replay<'a>(
        journal: impl IntoIterator<Item = &'a JournalEntry>,
    ) -> Result<Self, Refusal> {
        let mut state = Self::default();
        journal.into_iter().try_for_each(|entry| state.apply(&entry.change, entry.at))?;
        Ok(state)
    }

    /// Applies a change whole, or not at all.
    pub fn apply(&mut self, change: &Change, now: Time) -> Result<(), Refusal> {
        let has_seat = match change {
            Change::Left(seat)
            | Change::Renamed(seat, _)
            | Change::Dealt(seat, _)
            | Change::AskedForRematch(seat) => self.seats.is_held(*seat),
            Change::Removed(seat) => !self.seats.is_removed(*seat),
            _ => true,
        };
        if !has_seat {
            return Err(ErrorCode::NoSeat.because("Nobody has that seat."));
        }
        match change {
            Change::Opened(format) => self.format = *format,
            Change::Configured(settings) => self.settings = Settings::clone(settings),
            Change::HostArrived => self.host = HostStatus::InCharge,
            Change::HostLeft => self.host = HostStatus::Left,
            Change::Seated { name, host } => {
                let seat = self.seats.add(name.clone(), None);
                self.host_seat = host.then_some(seat).or(self.host_seat);
            }
            Change::BotSeated(name, strength) => {
                self.seats.add(name.clone(), Some(*strength));
            }
            Change::Left(seat) => self.vacate(*seat, SeatStatus::Left),
            Change::Removed(seat) => self.vacate(*seat, SeatStatus::Removed),
            Change::Renamed(seat, name) => self.seats.rename(*seat, name.clone()),
            Change::Locked(locked) => self.locked = *locked,
            Change::Started(puzzle, scoring) => self.start(Puzzle::clone(puzzle), *scoring, now),
            Change::Dealt(seat, own) => self.running_mut()?.deal(*seat, own.as_deref(), now),
            Change::Moved(seat, made) => self.running_mut()?.play(*seat, *made, now)?,
            Change::Paused(pause) => self.running_mut()?.set_pause(Some(*pause), now),
            Change::Continued => self.running_mut()?.set_pause(None, now),
            Change::Extended(seconds) => self.running_mut()?.clock.extend(*seconds),
            Change::Ended => self.end(now)?,
            Change::AskedForRematch(seat) => self.rematch.extend([*seat]),
            Change::Closed => self.closed = true,
        }
        Ok(())
    }

    fn start(&mut self, puzzle: Puzzle, scoring: Scoring, now: Time) {
        let continues = !std::mem::take(&mut self.match_over);
        if !continues {
            self.earlier_rounds = self.rounds.len();
        }
        self.rematch.clear();
        let terms = (self.settings.clone(), puzzle, scoring);
        self.rounds.push(Round::start(self.rounds.last(), continues, terms, now));
        self.settings.game = self.settings.game.without_puzzle();
    }

    fn end(&mut self, now: Time) -> Result<(), Refusal> {
        let running = self.rounds.last_mut().filter(|round| !round.is_over());
        running.ok_or(Illegal::GameOver)?.end(&self.seats, now);
        self.match_over = self.rounds.len() >= self.last_round();
        Ok(())
    }

    fn vacate(&mut self, seat: SeatId, status: SeatStatus) {
        self.seats.vacate(seat, status);
        self.rematch.remove(&seat);
        self.host_seat = self.host_seat.filter(|&held| held != seat);
        if let Ok(round) = self.running_mut() {
            round.withdraw(seat);
        }
    }

    fn running_mut(&mut self) -> Result<&mut Round, Illegal> {
        self.rounds.last_mut().filter(|round| !round.is_over()).ok_or(Illegal::GameOver)
    }

    /// The round that has started and not ended, paused or not.
    pub fn running(&self) -> Option<&Round> {
        self.rounds.last().filter(|round| !round.is_over())
    }

    pub fn pause(&self) -> Option<Pause> {
        self.running()?.pause()
    }

    /// Whether a round's clock is running.
    pub fn is_ticking(&self) -> bool {
        self.running().is_some() && self.pause().is_none()
    }

    pub fn stage(&self) -> Stage {
        match self.running() {
            _ if self.closed => Stage::Closed,
            Some(round) if round.pause().is_some() => Stage::Paused,
            Some(_) => Stage::Running,
            None if self.rounds.is_empty() => Stage::Lobby,
            None if self.match_over => Stage::Over,
            None => Stage::Between,
        }
    }

    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// The rounds that the present match has had so far.
    pub fn match_rounds(&self) -> &[Round] {
        &self.rounds[self.earlier_rounds..]
    }

    /// How many rounds the present match has in all.
    pub fn match_length(&self) -> usize {
        self.last_round() - self.earlier_rounds
    }

    /// The number of the present match's last round. A rematch goes on counting.
    pub fn last_round(&self) -> usize {
        let planned = self.earlier_rounds + self.settings.rounds as usize;
        if self.match_over { self.rounds.len() } else { planned.max(self.rounds.len()) }
    }

    /// Whether the host chose the code of the running round or, if none runs, of the next.
    pub fn host_knows_secret(&self) -> bool {
        self.running().map_or(&self.settings, |round| &round.settings).game.reveals_answer()
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn seats(&self) -> &Seats {
        &self.seats
    }

    pub fn host(&self) -> HostStatus {
        self.host
    }

    pub fn host_seat(&self) -> Option<SeatId> {
        self.host_seat
    }

    pub fn format(&self) -> Format {
        self.format
    }

    pub fn is_match_over(&self) -> bool {
        self.match_over
    }

    pub fn rematch(&self) -> &BTreeSet<SeatId> {
        &self.rematch
    }

    pub fn is_locked(&self) -> bool {
        self.locked
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }
}
