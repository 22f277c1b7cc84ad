//! The stored state of a room, and how each change alters it.

use std::collections::BTreeSet;

use super::round::{MatchEnd, Round};
use super::seats::{SeatStatus, Seats};
use super::{Change, Format, JournalEntry, RoomKind, Scoring, SeatId, Settings, Team, Time};
use crate::games::{Illegal, Puzzle};
use crate::message::{Pause, Stage};
use crate::protocol::{ErrorCode, Refusal};

/// Once the journal has more bytes than this, only the last two rounds' games stay in memory.
const LARGE: usize = 1 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HostStatus {
    #[default]
    NeverCame,
    /// The host has not left on purpose, though they may have lost their connection.
    InCharge,
    Left,
}

/// The state that a replay of the room's journal gives. It does not include who is connected.
///
/// ```
/// use bullpen_core::games::{Move, Puzzle, bulls};
/// use bullpen_core::room::{Change, RoomState, Scoring, SeatId, Stage, Time};
///
/// let (ann, code) = (SeatId(0), "2894".parse().unwrap());
/// let puzzle = Puzzle::Bulls(bulls::Puzzle { code, limit: 20 });
/// let mut state = RoomState::default();
/// for change in [
///     Change::Seated { name: "Ann".parse().unwrap(), host: false },
///     Change::Started(Box::new(puzzle), Scoring::FirstRoundSize),
///     Change::Dealt(ann, None),
///     Change::Moved(ann, Move::Bulls(code)),
///     Change::Ended,
/// ] {
///     state.apply(&change, Time::ZERO).unwrap();
/// }
/// assert_eq!(state.stage(), Stage::Over);
/// assert_eq!(state.rounds()[0].ranking(state.seats())[0].seat, ann);
///
/// // A change that breaks the rules is refused.
/// assert!(state.apply(&Change::Moved(ann, Move::GiveUp), Time::ZERO).is_err());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoomState {
    kind: RoomKind,
    settings: Settings,
    host: HostStatus,
    host_seat: Option<SeatId>,
    seats: Seats,
    rounds: Vec<Round>,
    /// How many rounds belong to earlier matches.
    earlier_rounds: usize,
    match_over: bool,
    /// The pause, if any, that keeps `auto=` from starting the next round.
    hold: Option<Pause>,
    /// When the latest round ended, or when a pause after it ended. `auto=` counts from this time.
    idle_since: Time,
    /// Whether the host has moved a player since the last match began. If so, the teams are not
    /// evened out for the next match.
    are_teams_arranged: bool,
    /// The held seats that have asked for a rematch since the last round.
    rematch: BTreeSet<SeatId>,
    locked: bool,
    closed: bool,
    /// The sum of `Change::size` over the journal.
    size: usize,
}

impl RoomState {
    pub fn replay<'a>(
        journal: impl IntoIterator<Item = &'a JournalEntry>,
    ) -> Result<Self, Refusal> {
        let mut state = Self::default();
        journal.into_iter().try_for_each(|entry| state.apply(&entry.change, entry.at))?;
        Ok(state)
    }

    /// Replays a valid journal, and yields each round with all its games. A round is yielded as it
    /// stood when the next one began.
    pub fn each_round(
        mut journal: impl Iterator<Item = JournalEntry>,
    ) -> impl Iterator<Item = Round> {
        let mut replayed = Some(Self::default());
        std::iter::from_fn(move || {
            for JournalEntry { at, change } in journal.by_ref() {
                let state = replayed.as_mut()?;
                let ended =
                    state.rounds.last().filter(|_| matches!(change, Change::Started(..))).cloned();
                state.apply(&change, at).ok()?;
                if ended.is_some() {
                    return ended;
                }
            }
            replayed.take()?.rounds.pop()
        })
    }

    /// Applies a change whole, or not at all.
    pub fn apply(&mut self, change: &Change, now: Time) -> Result<(), Refusal> {
        let has_seat = match change {
            Change::Left(seat)
            | Change::Renamed(seat, _)
            | Change::Dealt(seat, _)
            | Change::Teamed(seat, _)
            | Change::AskedForRematch(seat) => self.seats.is_held(*seat),
            Change::Paired(pair) => pair.seats().all(|seat| self.seats.is_held(seat)),
            Change::Removed(seat) | Change::KnockoutEnded(Some(seat)) => {
                !self.seats.is_removed(*seat)
            }
            _ => true,
        };
        let no_seat = || ErrorCode::NoSeat.because("Nobody has that seat.");
        if !has_seat {
            return Err(no_seat());
        }
        match change {
            Change::Opened(kind) => self.kind = *kind,
            Change::Configured(settings) => {
                self.settings = Settings::clone(settings);
                self.seats.form_teams(settings.teams);
                self.hold = self.hold.filter(|_| settings.auto.is_some());
            }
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
            Change::Teamed(seat, team) => {
                self.seats.set_team(*seat, Some(*team));
                self.are_teams_arranged = true;
            }
            Change::Locked(locked) => self.locked = *locked,
            Change::Started(puzzle, scoring) => self.start(Puzzle::clone(puzzle), *scoring, now),
            Change::Dealt(seat, own) => self.running_mut()?.deal(*seat, own.as_deref(), now),
            Change::Paired(pair) => self.running_mut()?.pairs.add(*pair).ok_or_else(no_seat)?,
            Change::ChoicesOpened(targets) => {
                let round = self.rounds.last_mut().filter(|round| !round.is_over());
                round
                    .and_then(|it| it.open_choices(targets, &self.seats, now))
                    .ok_or_else(no_seat)?;
            }
            Change::Chose(seat, puzzle) => {
                self.running_mut()?.choose(*seat, puzzle).ok_or_else(no_seat)?
            }
            Change::PlayBegan => self.running_mut()?.begin_play(now),
            Change::Decided(verdict) => {
                self.running_mut()?.pairs.decide(*verdict).ok_or_else(no_seat)?
            }
            Change::Paused(pause) if self.runs_by_itself() => self.hold = Some(*pause),
            Change::Continued if self.hold.is_some() => (self.hold, self.idle_since) = (None, now),
            Change::Moved(seat, made) => {
                self.running_mut()?.play(*seat, *made, now)?;
                self.seats.note_move(*seat);
            }
            Change::Paused(pause) => self.running_mut()?.set_pause(Some(*pause), now),
            Change::Continued => self.running_mut()?.set_pause(None, now),
            Change::Extended(seconds) => self.running_mut()?.clock.extend(*seconds),
            Change::Ended => self.end(now)?,
            Change::KnockoutEnded(champion) => self.end_match(*champion),
            Change::AskedForRematch(seat) => self.rematch.extend([*seat]),
            Change::Closed => self.closed = true,
        }
        self.size += change.size();
        Ok(())
    }

    fn start(&mut self, puzzle: Puzzle, scoring: Scoring, now: Time) {
        let continues = !std::mem::take(&mut self.match_over);
        if !continues {
            self.earlier_rounds = self.rounds.len();
        }
        if self.match_rounds().is_empty() && !std::mem::take(&mut self.are_teams_arranged) {
            self.seats.even_teams();
        }
        self.rematch.clear();
        self.hold = None;
        let terms = (self.settings.clone(), puzzle, scoring);
        self.rounds.push(Round::start(self.rounds.last(), continues, terms, now));
        self.settings.game = self.settings.game.without_puzzle();
        if self.is_large() {
            self.rounds.iter_mut().rev().skip(2).for_each(Round::forget_games);
        }
    }

    fn end(&mut self, now: Time) -> Result<(), Refusal> {
        let running = self.rounds.last_mut().filter(|round| !round.is_over());
        running.ok_or(Illegal::GameOver)?.end(&self.seats, now);
        self.idle_since = now;
        // A round of pairs is followed by another until `KnockoutEnded`.
        let has_pairs = self.rounds.last().is_some_and(|round| !round.pairs.all().is_empty());
        if self.rounds.len() >= self.last_round() && !has_pairs {
            self.end_match(None);
        }
        Ok(())
    }

    fn end_match(&mut self, champion: Option<SeatId>) {
        if let Some(round) = self.rounds.last_mut() {
            let teams = round.settings.teams.map(|_| self.seats.teams()).unwrap_or_default();
            round.match_end = Some(MatchEnd { champion, teams });
            (self.match_over, self.hold) = (true, None);
        }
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

    /// Why the running round's clock is stopped, or the next round is held.
    pub fn pause(&self) -> Option<Pause> {
        self.running().map_or(self.hold, Round::pause)
    }

    /// Whether `auto=` is due to start the next round, because the match is between two rounds.
    pub fn runs_by_itself(&self) -> bool {
        self.settings.auto.is_some() && self.stage() == Stage::Between
    }

    pub fn idle_since(&self) -> Time {
        self.idle_since
    }

    /// A seat's team in the match of these rounds.
    pub fn team_in(&self, rounds: &[Round], seat: SeatId) -> Option<Team> {
        match rounds.last().and_then(|round| round.match_end.as_ref()) {
            Some(end) => end.teams.get(seat.0 as usize).copied().flatten(),
            None => self.seats[seat].team,
        }
    }

    /// The settings of the latest round. In the lobby, these are the settings for the first round.
    pub fn latest_settings(&self) -> &Settings {
        self.rounds.last().map_or(&self.settings, |round| &round.settings)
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

    /// Whether the match has a table of its own. Only a single race without teams has none.
    pub fn has_match_table(&self) -> bool {
        let settings = self.latest_settings();
        self.match_length() > 1 || settings.teams.is_some() || settings.format == Format::Knockout
    }

    /// The number of the present match's last round, counted from the room's first round.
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

    pub fn kind(&self) -> RoomKind {
        self.kind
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

    /// About how many bytes its journal has.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Whether the games of earlier rounds may have been dropped from memory. To get them, replay
    /// the journal with [`each_round`](Self::each_round).
    pub fn is_large(&self) -> bool {
        self.size > LARGE
    }

    /// About how many bytes of memory the room takes. This counts the state twice, because the room
    /// keeps a second copy to undo a failed save.
    pub fn memory(&self) -> usize {
        let rounds: usize = self.rounds.iter().map(Round::memory).sum();
        2 * (rounds + 300 * self.seats.next_id().0 as usize)
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }
}
