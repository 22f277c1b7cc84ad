//! How each change alters a room's stored state.

use super::{HostStatus, RoomState, memory_of};
use crate::games::{Illegal, Puzzle};
use crate::protocol::{ErrorCode, Refusal};
use crate::room::entrant::Attendance;
use crate::room::round::{MatchEnd, Round};
use crate::room::seats::SeatStatus;
use crate::room::{Abridgement, Change, JournalEntry, Pause, Scoring, SeatId, Settings, Time};

fn no_seat() -> Refusal {
    ErrorCode::NoSeat.because("Nobody has that seat.")
}

fn running(rounds: &mut [Round]) -> Result<&mut Round, Illegal> {
    rounds.last_mut().filter(|round| !round.is_over()).ok_or(Illegal::GameOver)
}

impl RoomState {
    /// Applies a change whole, or not at all.
    pub fn apply(&mut self, change: &Change, now: Time) -> Result<(), Refusal> {
        if !self.has_seats_for(change) {
            return Err(no_seat());
        }
        match change {
            Change::Opened(kind) => self.kind = *kind,
            Change::Configured(settings) => self.configure(Settings::clone(settings), now),
            Change::HostArrived => self.host = HostStatus::InCharge,
            Change::HostLeft => self.host = HostStatus::Left,
            Change::Seated { name, host } => {
                let seat = self.seats.add(name.clone(), None);
                self.host_seat = host.then_some(seat).or(self.host_seat);
            }
            Change::BotSeated(name, strength) => _ = self.seats.add(name.clone(), Some(*strength)),
            Change::Titled(title) => self.title = Some(title.clone()),
            Change::Added => self.seats.add_pupil(),
            Change::Identified(seat, pupil) => {
                self.seats.identify(*seat, pupil.as_deref().cloned()).ok_or_else(no_seat)?
            }
            Change::LessonEnded => self.end_lesson()?,
            Change::Abridged(abridgement) => self.fill_in(abridgement).ok_or_else(no_seat)?,
            Change::Left(seat) => self.vacate(*seat, SeatStatus::Left),
            Change::Removed(seat) => {
                let had_left = !self.seats.is_held(*seat);
                self.removed_host_seat =
                    self.host_seat.filter(|it| it == seat).or(self.removed_host_seat);
                self.vacate(*seat, SeatStatus::Removed { had_left });
            }
            Change::Restored(seat) => self.restore(*seat).ok_or_else(no_seat)?,
            Change::Renamed(seat, name) => self.seats.rename(*seat, name.clone()),
            Change::Teamed(seat, team) => {
                self.seats.set_team(*seat, Some(*team));
                self.are_teams_arranged = true;
            }
            Change::JoinedTeam(seat, team) => {
                self.seats.set_team(*seat, Some(*team));
                running(&mut self.rounds)
                    .into_iter()
                    .for_each(|it| it.move_if_missing(*seat, *team));
            }
            Change::TopOnly(is_on) => self.shows_top_only = *is_on,
            Change::Locked(locked) => self.locked = *locked,
            Change::Started(puzzle, scoring) => self.start(Puzzle::clone(puzzle), *scoring, now),
            Change::LinedUp(players) => {
                running(&mut self.rounds)?.lineup = players.iter().copied().collect();
                players.iter().for_each(|&(seat, team)| self.seats.set_team(seat, Some(team)));
            }
            Change::Dealt(seat, own) => {
                running(&mut self.rounds)?.deal(*seat, own.as_deref(), self.seats[*seat].team, now)
            }
            Change::Offline(seat) => self.set_attendance(*seat, Attendance::Offline, now)?,
            Change::Absent(seat) => self.set_attendance(*seat, Attendance::Absent, now)?,
            Change::Returned(seat) => self.set_attendance(*seat, Attendance::Present, now)?,
            Change::Paired(pair) => {
                running(&mut self.rounds)?.pairs.add(*pair).ok_or_else(no_seat)?
            }
            Change::ChoicesOpened(targets) => {
                let round = running(&mut self.rounds)?;
                round.open_choices(targets, &self.seats, now).ok_or_else(no_seat)?
            }
            Change::Chose(seat, puzzle) => {
                running(&mut self.rounds)?.choose(*seat, puzzle).ok_or_else(no_seat)?
            }
            Change::PlayBegan => running(&mut self.rounds)?.begin_play(now),
            Change::TimedOut { seat, is_offline } => {
                running(&mut self.rounds)?.time_out(*seat, *is_offline).ok_or_else(no_seat)?
            }
            Change::Unbenched(seat) => self.unbench(*seat),
            Change::Decided(verdict) => {
                running(&mut self.rounds)?.decide(*verdict).ok_or_else(no_seat)?
            }
            Change::Paused(pause) if self.runs_by_itself() => self.hold = Some(*pause),
            Change::Continued if self.hold.is_some() => (self.hold, self.idle_since) = (None, now),
            Change::Moved(seat, made) => {
                running(&mut self.rounds)?.play(*seat, *made, now)?;
                self.seats.note_move(*seat);
            }
            Change::Paused(pause) => running(&mut self.rounds)?.set_pause(Some(*pause), now),
            Change::Continued => running(&mut self.rounds)?.set_pause(None, now),
            Change::Extended(seconds) => running(&mut self.rounds)?.clock.extend(*seconds),
            Change::Ended => {
                self.end_round(now)?;
                if self.played() >= self.match_length() {
                    self.end_match(None);
                }
            }
            Change::Voided(number) => self.void(*number, now)?,
            Change::KnockoutEnded(champion) => self.end_match(*champion),
            Change::AskedForRematch(seat) => self.rematch.extend([*seat]),
            Change::Closed => self.closed = true,
        }
        self.size += change.size();
        Ok(())
    }

    /// Whether the seats that a change names can undergo it.
    fn has_seats_for(&self, change: &Change) -> bool {
        match change {
            Change::Left(seat)
            | Change::Renamed(seat, _)
            | Change::Dealt(seat, _)
            | Change::Offline(seat)
            | Change::Absent(seat)
            | Change::Returned(seat)
            | Change::Teamed(seat, _)
            | Change::JoinedTeam(seat, _)
            | Change::AskedForRematch(seat) => self.seats.is_held(*seat),
            Change::LinedUp(players) => players.iter().all(|&(seat, _)| self.seats.is_held(seat)),
            // A player who has gone keeps their place in a bracket.
            Change::Paired(pair) => pair.seats().all(|seat| seat < self.seats.next_id()),
            Change::Removed(seat) | Change::KnockoutEnded(Some(seat)) => {
                !self.seats.is_removed(*seat)
            }
            _ => true,
        }
    }

    fn configure(&mut self, settings: Settings, now: Time) {
        let has_new_wait = settings.auto != self.settings.auto;
        self.seats.form_teams(settings.teams);
        self.hold = self.hold.filter(|_| settings.auto.is_some());
        self.settings = settings;
        if has_new_wait {
            self.idle_since = now;
            self.hold_after_void();
        }
    }

    /// Keeps `auto=` from replaying a void round before the host is ready.
    fn hold_after_void(&mut self) {
        if self.voided().is_some() && self.runs_by_itself() {
            self.hold = Some(Pause::Host);
        }
    }

    fn start(&mut self, puzzle: Puzzle, scoring: Scoring, now: Time) {
        if self.latest().is_none() || self.is_match_over() {
            self.were_teams_arranged = std::mem::take(&mut self.are_teams_arranged);
            // The journals of 0.2.0 have no `LinedUp`, so a replay must even out their teams.
            if scoring == Scoring::FirstRoundSize && !self.were_teams_arranged {
                for (seat, team) in self.seats.even_teams(self.seats.held()) {
                    self.seats.set_team(seat, Some(team));
                }
            }
        }
        self.rematch.clear();
        self.hold = None;
        let (number, terms) =
            (self.rounds.len() as u32 + 1, (self.settings.clone(), puzzle, scoring));
        self.rounds.push(Round::start(number, self.last_played(), terms, &self.seats, now));
        self.settings.game = self.settings.game.without_puzzle();
        if self.is_large() {
            self.forget_old_games();
        }
    }

    /// Drops the games of all rounds but the latest, and the one that voiding it would bring back.
    pub(in crate::room) fn forget_old_games(&mut self) {
        let counted = self.rounds.iter().rev().filter(|it| !it.is_void);
        let oldest_kept = counted.take(2).last().map_or(0, |it| it.number);
        let recent = &mut self.rounds[self.old_rounds..];
        let unneeded = recent.iter_mut().filter(|it| it.is_void || it.number < oldest_kept);
        unneeded.for_each(Round::forget_games);
        let newly_old = recent.partition_point(|it| it.number < oldest_kept);
        self.old_memory += memory_of(&recent[..newly_old]);
        self.old_rounds += newly_old;
    }

    /// Takes the rounds from this index on out of `old_memory`. Call it before changing one.
    fn count_as_recent(&mut self, index: usize) {
        let index = index.min(self.old_rounds);
        self.old_memory -= memory_of(&self.rounds[index..self.old_rounds]);
        self.old_rounds = index;
    }

    /// The entry that ends an abridged part of the journal. `kept` is that part without its
    /// [game changes](Change::is_in_game), and the room must be at the end of it.
    pub fn abridgement(&self, kept: &[JournalEntry]) -> Option<JournalEntry> {
        let count = kept.iter().filter(|it| matches!(it.change, Change::Started(..))).count();
        let rounds = self.rounds.get(self.rounds.len().checked_sub(count)?..)?;
        let abridgement = Abridgement {
            rounds: rounds.iter().map(Round::results).collect::<Option<_>>()?,
            movers: self.seats.all().filter(|it| it.1.has_moved).map(|it| it.0).collect(),
            size: self.size,
        };
        Some(JournalEntry { at: kept.last()?.at, change: Change::Abridged(Box::new(abridgement)) })
    }

    /// Returns `None` if the abridgement does not fit the room.
    fn fill_in(&mut self, Abridgement { rounds, movers, size }: &Abridgement) -> Option<()> {
        let first =
            self.rounds.len().checked_sub(rounds.len()).filter(|_| self.running().is_none())?;
        self.count_as_recent(first);
        for (round, results) in self.rounds[first..].iter_mut().zip(rounds) {
            round.set_results(results.clone());
        }
        movers.iter().for_each(|&seat| self.seats.note_move(seat));
        self.size = *size;
        Some(())
    }

    fn end_lesson(&mut self) -> Result<(), Illegal> {
        if self.running().is_some() {
            return Err(Illegal::GameOver);
        }
        if self.finished_match().is_none() {
            self.end_match(None);
        }
        self.rematch.clear();
        (self.earlier_lessons, self.hold) = (self.rounds.len(), None);
        Ok(())
    }

    pub(in crate::room) fn recall_games(&mut self, replayed: &Round) {
        self.count_as_recent(replayed.number as usize - 1);
        let round = self.rounds.iter_mut().rfind(|it| it.number == replayed.number);
        round.into_iter().for_each(|it| it.recall_games(replayed));
    }

    fn set_attendance(
        &mut self,
        seat: SeatId,
        attendance: Attendance,
        now: Time,
    ) -> Result<(), Refusal> {
        running(&mut self.rounds)?.set_attendance(seat, attendance, now).ok_or_else(no_seat)
    }

    /// Every round of the match is changed, so that taking one back cannot bench the seat again.
    fn unbench(&mut self, seat: SeatId) {
        let match_number = self.match_number();
        let rounds = self.rounds.iter_mut().rev().take_while(|it| it.match_number >= match_number);
        rounds.filter_map(|it| it.timeouts.get_mut(&seat)).for_each(|it| it.is_benched = false);
    }

    fn end_round(&mut self, now: Time) -> Result<(), Illegal> {
        let (round, earlier) = self.rounds.split_last_mut().ok_or(Illegal::GameOver)?;
        if round.is_over() {
            return Err(Illegal::GameOver);
        }
        let counted = earlier.iter().rev().filter(|it| !it.is_void);
        let first = counted.take_while(|it| it.match_number == round.match_number).last();
        round.end(first, &self.seats, now);
        self.idle_since = now;
        Ok(())
    }

    fn end_match(&mut self, champion: Option<SeatId>) {
        if let Some(round) = self.rounds.iter_mut().rfind(|it| !it.is_void) {
            let seats = round.settings.teams.iter().flat_map(|_| self.seats.all());
            let teams = seats.map(|(id, seat)| (seat.team, self.seats.is_held(id))).collect();
            round.match_end = Some(MatchEnd { champion, teams });
            self.hold = None;
        }
    }

    fn void(&mut self, number: u32, now: Time) -> Result<(), Illegal> {
        self.voidable().filter(|round| round.number == number).ok_or(Illegal::GameOver)?;
        self.count_as_recent(number as usize - 1);
        let is_running = self.running().is_some();
        if is_running {
            self.end_round(now)?;
        }
        let round = self.rounds.get_mut(number as usize - 1).ok_or(Illegal::GameOver)?;
        (round.is_void, round.was_cut_short) = (true, is_running);
        let (end, settings) = (round.match_end.take(), round.settings.clone());
        match end {
            _ if round.number_in_match == 1 => self.are_teams_arranged |= self.were_teams_arranged,
            Some(end) => self.reopen_match(settings, end),
            None => {}
        }
        self.rematch.clear();
        self.hold_after_void();
        Ok(())
    }

    /// Goes back into a match that had ended. The host may already have set up another kind of
    /// match, so this brings back the settings and the teams of the last round.
    fn reopen_match(&mut self, settings: Settings, end: MatchEnd) {
        let shape = |it: &Settings| (it.format, it.teams, it.rounds);
        if shape(&settings) != shape(&self.settings) {
            self.seats.form_teams(settings.teams);
            self.settings = Settings { game: settings.game.without_puzzle(), ..settings };
        }
        for (seat, (team, _)) in (0..).map(SeatId).zip(end.teams) {
            self.seats.set_team(seat, team);
        }
    }

    fn vacate(&mut self, seat: SeatId, status: SeatStatus) {
        self.seats.vacate(seat, status);
        self.rematch.remove(&seat);
        self.host_seat = self.host_seat.filter(|&held| held != seat);
        if let Ok(round) = running(&mut self.rounds) {
            round.withdraw(seat);
        }
    }

    fn restore(&mut self, seat: SeatId) -> Option<()> {
        self.seats.restore(seat)?;
        self.host_seat = self.host_seat.or(self.removed_host_seat.take_if(|it| *it == seat));
        if let Ok(round) = running(&mut self.rounds) {
            round.restore(seat, &self.seats);
        }
        Some(())
    }
}
