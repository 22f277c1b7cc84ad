//! The stored state of a room, and the questions that can be asked of it.

mod changes;

use std::collections::BTreeSet;

use super::faults::Timeouts;
use super::round::Round;
use super::seats::Seats;
use super::{Change, JournalEntry, RoomKind, SeatId, Settings, Team, Time};
use crate::message::{Pause, Stage};
use crate::protocol::{Refusal, Title};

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
///     Change::Started(Box::new(puzzle), Scoring::PlayersPresent),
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
    title: Option<Title>,
    settings: Settings,
    host: HostStatus,
    host_seat: Option<SeatId>,
    seats: Seats,
    /// The seat that was the host's when it was removed.
    removed_host_seat: Option<SeatId>,
    /// Every round, including the void ones.
    rounds: Vec<Round>,
    /// How many of those rounds belong to lessons that have ended.
    earlier_lessons: usize,
    /// How many of the first rounds have had their games dropped.
    old_rounds: usize,
    /// The memory of those rounds, which is kept as a total so that no turn has to count them.
    old_memory: usize,
    /// The pause, if any, that keeps `auto=` from starting the next round.
    hold: Option<Pause>,
    /// When the latest round ended, or when a pause after it ended. `auto=` counts from this time.
    idle_since: Time,
    /// Whether the host has moved a player since the last match began. If so, the teams are not
    /// evened out for the next match.
    are_teams_arranged: bool,
    /// What that was when the latest match began, in case its start is taken back.
    were_teams_arranged: bool,
    /// The held seats that have asked for a rematch since the last round.
    rematch: BTreeSet<SeatId>,
    locked: bool,
    shows_top_only: bool,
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

    /// The round that has started and not ended, paused or not.
    pub fn running(&self) -> Option<&Round> {
        self.rounds.last().filter(|round| !round.is_over())
    }

    /// Why the running round's clock is stopped, or the next round is held.
    pub fn pause(&self) -> Option<Pause> {
        self.running().map_or(self.hold, Round::pause)
    }

    /// Whether `auto=` starts the next round. It does between two rounds, and after a void one.
    pub fn runs_by_itself(&self) -> bool {
        let is_due = self.stage() == Stage::Between || self.voided().is_some() && !self.closed;
        self.settings.auto.is_some() && is_due
    }

    /// The rounds since the last lesson ended. The tables show no earlier ones.
    pub fn lesson(&self) -> &[Round] {
        &self.rounds[self.earlier_lessons..]
    }

    /// The latest round of this lesson that is not void. The tables show this round.
    pub fn latest(&self) -> Option<&Round> {
        self.lesson().iter().rfind(|round| !round.is_void)
    }

    /// The latest round of any lesson that is not void.
    pub fn last_played(&self) -> Option<&Round> {
        self.rounds.iter().rfind(|round| !round.is_void)
    }

    /// The round that was taken back, until another starts.
    pub fn voided(&self) -> Option<&Round> {
        self.lesson().last().filter(|round| round.is_void)
    }

    /// The round that can be taken back, which is the latest. The host may notice a slip only after
    /// the match's next round has started. If that round is void, the one before it can be taken back
    /// too, unless the host both started it and let it end.
    pub fn voidable(&self) -> Option<&Round> {
        let is_passed_over = |it: &&Round| {
            it.is_void && it.number_in_match > 1 && (it.was_cut_short || it.settings.auto.is_some())
        };
        self.lesson().iter().rfind(|it| !is_passed_over(it)).filter(|round| !round.is_void)
    }

    /// The number of a round whose games were dropped and are needed again. The tables show the latest
    /// round, and they would show the one before it if the latest were taken back.
    pub fn round_to_recall(&self) -> Option<u32> {
        let needed = 1 + usize::from(self.voidable().is_some());
        let mut counted = self.rounds.iter().rev().filter(|it| !it.is_void).take(needed);
        counted.find(|it| it.has_forgotten_games()).map(|it| it.number)
    }

    /// A seat's timeouts in the match that the tables show, if it has had any.
    pub fn timeouts(&self, seat: SeatId) -> Option<&Timeouts> {
        self.latest()?.timeouts.get(&seat)
    }

    pub fn is_benched(&self, seat: SeatId) -> bool {
        self.timeouts(seat).is_some_and(|it| it.is_benched)
    }

    pub fn idle_since(&self) -> Time {
        self.idle_since
    }

    /// A seat's team in the match whose latest round is `last`.
    pub fn team_in(&self, last: Option<&Round>, seat: SeatId) -> Option<Team> {
        match last.and_then(|round| round.match_end.as_ref()) {
            Some(end) => end.teams.get(seat.0 as usize)?.0,
            None => self.seats[seat].team,
        }
    }

    /// The team that a seat plays for now. A move during a round takes effect after it.
    pub fn team_now(&self, seat: SeatId) -> Option<Team> {
        let entrant = self.running().and_then(|round| round.entrant(seat));
        entrant.map_or(self.seats[seat].team, |it| it.team)
    }

    /// Whether the match is over, and the host has changed the teams for the next one.
    pub fn has_new_teams(&self) -> bool {
        let Some(end) = self.latest().and_then(|it| it.match_end.as_ref()) else { return false };
        let has_changed = self.settings.teams != self.latest_settings().teams
            || self.seats.all().zip(&end.teams).any(|((_, seat), then)| seat.team != then.0);
        self.settings.teams.is_some() && has_changed && !self.closed
    }

    pub fn are_teams_arranged(&self) -> bool {
        self.are_teams_arranged
    }

    /// The settings of the latest round. In the lobby, these are the settings for the first round.
    pub fn latest_settings(&self) -> &Settings {
        self.latest().map_or(&self.settings, |round| &round.settings)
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
            None if self.latest().is_none() => Stage::Lobby,
            None if self.is_match_over() => Stage::Over,
            None => Stage::Between,
        }
    }

    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// How many rounds have ended, including the void ones.
    pub fn rounds_ended(&self) -> usize {
        self.rounds.len() - usize::from(self.running().is_some())
    }

    /// The number of the present match, counted from 1.
    pub fn match_number(&self) -> u32 {
        self.latest().map_or_else(|| self.matches() + 1, |round| round.match_number)
    }

    /// How many matches have begun.
    pub fn matches(&self) -> u32 {
        self.last_played().map_or(0, |round| round.match_number)
    }

    /// The match that was played last, unless it is still going on.
    pub fn finished_match(&self) -> Option<u32> {
        let last = self.last_played().filter(|round| round.match_end.is_some());
        last.map(|round| round.match_number)
    }

    /// The rounds of a match so far, without the void ones.
    pub fn rounds_of(&self, match_number: u32) -> Vec<&Round> {
        let start = self.rounds.partition_point(|it| it.match_number < match_number);
        let rounds = self.rounds[start..].iter().filter(|it| !it.is_void);
        rounds.take_while(|it| it.match_number == match_number).collect()
    }

    pub fn match_rounds(&self) -> Vec<&Round> {
        self.rounds_of(self.match_number())
    }

    /// The earlier rounds of the match that the next round belongs to.
    pub fn rounds_before_next(&self) -> Vec<&Round> {
        if self.is_match_over() { Vec::new() } else { self.match_rounds() }
    }

    /// How many rounds the present match has had so far.
    pub fn played(&self) -> usize {
        self.latest().map_or(0, |round| round.number_in_match as usize)
    }

    /// How many rounds the present match has in all.
    pub fn match_length(&self) -> usize {
        let planned = if self.is_match_over() { 0 } else { self.settings.rounds as usize };
        planned.max(self.played())
    }

    /// The number of the present match's last round, counted from the room's first round.
    pub fn last_round(&self) -> usize {
        self.rounds.len() + self.match_length() - self.played()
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

    pub fn title(&self) -> Option<&Title> {
        self.title.as_ref()
    }

    pub fn is_class(&self) -> bool {
        !self.seats.pupils().is_empty()
    }

    /// Whether the room stays until somebody deletes it, even if it never has a round.
    pub fn is_kept(&self) -> bool {
        self.title.is_some() || self.is_class()
    }

    /// How many seats need memory. A player who has gone needs it until their games are dropped.
    pub fn seats_in_memory(&self) -> usize {
        let games = self.rounds[self.old_rounds..].iter().map(|round| round.entrants().len());
        games.fold(self.seats.count(), usize::max)
    }

    /// About how many bytes the room takes beyond its seats' allowances. This counts the state
    /// twice, because the room keeps a second copy to undo a failed save.
    pub fn extra_memory(&self) -> usize {
        2 * (self.old_memory + memory_of(&self.rounds[self.old_rounds..]))
    }

    pub fn kind(&self) -> RoomKind {
        self.kind
    }

    pub fn is_match_over(&self) -> bool {
        self.latest().is_some_and(|round| round.match_end.is_some())
    }

    pub fn rematch(&self) -> &BTreeSet<SeatId> {
        &self.rematch
    }

    /// Whether the host keeps all but the top five off the wall.
    pub fn shows_top_only(&self) -> bool {
        self.shows_top_only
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

    pub fn is_closed(&self) -> bool {
        self.closed
    }
}

fn memory_of(rounds: &[Round]) -> usize {
    rounds.iter().map(Round::extra_memory).sum()
}
