//! One round: a puzzle, a clock, and each entrant's game.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::choices::{Choices, TIME_TO_CHOOSE};
use super::clock::Clock;
use super::entrant::{Attendance, Entrant, Finish};
use super::faults::{DueMove, Timeouts};
use super::pairs::Pairs;
use super::ranking::{Performance, Placing, SortKey, placings};
use super::seats::Seats;
use super::{Codes, Rank, Scoring, SeatId, Settings, Team, Time, Verdict};
use crate::games::{Game, Illegal, Move, Puzzle, State};
use crate::limits::LIMITS;
use crate::message::{Ending, PairOutcome, Pause};
use crate::protocol::Refusal;

/// How things stood when a match ended. Later changes to the room do not alter this.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchEnd {
    /// The winner that a `Change::KnockoutEnded` named.
    pub champion: Option<SeatId>,
    /// Each seat's team and whether the seat was held, indexed by seat. It is empty in a match
    /// without teams.
    pub teams: Vec<(Option<Team>, bool)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub number: u32,
    pub match_number: u32,
    /// Counted from 1 in each match. A round that replays a void one has the same number here.
    pub number_in_match: u32,
    /// A void round has been taken back, and counts for nothing.
    pub is_void: bool,
    /// Whether it was taken back while it was running.
    pub was_cut_short: bool,
    pub settings: Settings,
    pub puzzle: Puzzle,
    pub scoring: Scoring,
    pub started: Time,
    pub clock: Clock,
    pub pairs: Pairs,
    pub choices: Choices,
    /// The players who make up the teams' sizes, each with their team in this round. It is empty
    /// in a match without teams, and in one that 0.2.0 began.
    pub lineup: BTreeMap<SeatId, Team>,
    /// The timeouts of the match up to this round, for each seat that has had any.
    pub timeouts: BTreeMap<SeatId, Timeouts>,
    /// Set if this was the last round of its match.
    pub match_end: Option<MatchEnd>,
    entrants: BTreeMap<SeatId, Entrant>,
    /// The entrants whom the round waits for: they are not absent, and have not finished or left.
    unfinished: BTreeSet<SeatId>,
    /// How many moves the round's games have beyond each seat's allowance.
    extra_moves: usize,
    finishes: u32,
    pause: Option<Pause>,
    /// The entrants, best first. It is set when the round ends.
    final_order: Option<Vec<Performance>>,
    /// The winner's points in a race. It is set when the round ends.
    worth: usize,
}

impl Round {
    /// Starts a round. `previous` is the latest round that is not void, and the new one continues
    /// its match unless that has ended.
    pub fn start(
        number: u32,
        previous: Option<&Self>,
        (settings, puzzle, scoring): (Settings, Puzzle, Scoring),
        seats: &Seats,
        now: Time,
    ) -> Self {
        let same_match = previous.filter(|it| it.match_end.is_none());
        let lineup = same_match.into_iter().flat_map(|it| it.lineup.keys());
        Self {
            number,
            match_number: previous
                .map_or(1, |it| it.match_number + u32::from(same_match.is_none())),
            number_in_match: same_match.map_or(1, |it| it.number_in_match + 1),
            is_void: false,
            was_cut_short: false,
            lineup: lineup.filter_map(|&seat| Some((seat, seats[seat].team?))).collect(),
            timeouts: same_match.map(|it| it.timeouts.clone()).unwrap_or_default(),
            started: now,
            clock: Clock::start(settings.time_allowed(), now),
            settings,
            puzzle,
            scoring,
            pairs: Pairs::default(),
            choices: Choices::default(),
            match_end: None,
            entrants: BTreeMap::new(),
            unfinished: BTreeSet::new(),
            extra_moves: 0,
            finishes: 0,
            pause: None,
            final_order: None,
            worth: 0,
        }
    }

    pub fn deal(&mut self, seat: SeatId, own: Option<&Puzzle>, team: Option<Team>, now: Time) {
        let game = Game::new(own.unwrap_or(&self.puzzle).clone());
        self.entrants.insert(seat, Entrant::new(game, team, self.clock.used(now)));
        self.unfinished.insert(seat);
    }

    /// Returns `None` if the seat is not an entrant.
    pub fn set_attendance(
        &mut self,
        seat: SeatId,
        attendance: Attendance,
        now: Time,
    ) -> Option<()> {
        let entrant = self.entrants.get_mut(&seat)?;
        (entrant.attendance, entrant.dealt_at) = (attendance, self.clock.used(now));
        self.update_wait(seat);
        Some(())
    }

    /// Waits for a held seat if it has a game to finish and is not absent.
    fn update_wait(&mut self, seat: SeatId) {
        match self
            .entrant(seat)
            .is_some_and(|it| it.is_playing() && it.attendance != Attendance::Absent)
        {
            true => self.unfinished.insert(seat),
            false => self.unfinished.remove(&seat),
        };
    }

    /// Begins the choosing of codes. Returns `None` if a seat in `targets` is not an entrant.
    pub fn open_choices(
        &mut self,
        targets: &[(SeatId, SeatId)],
        seats: &Seats,
        now: Time,
    ) -> Option<()> {
        targets
            .iter()
            .all(|(a, b)| self.entrants.contains_key(a) && self.entrants.contains_key(b))
            .then(|| {
                let is_awaited = |seat| !seats.is_bot(seat) && self.unfinished.contains(&seat);
                self.choices = Choices::open(targets, is_awaited);
                self.clock.reset(TIME_TO_CHOOSE, now);
            })
    }

    /// Gives the chooser's target this puzzle. Returns `None` if the chooser has no choice to make
    /// now.
    pub fn choose(&mut self, chooser: SeatId, puzzle: &Puzzle) -> Option<()> {
        self.entrants.get_mut(&self.choices.make(chooser)?)?.game = Game::new(puzzle.clone());
        Some(())
    }

    pub fn begin_play(&mut self, now: Time) {
        self.choices.close();
        self.clock.reset(self.settings.time_allowed(), now);
        self.entrants.values_mut().for_each(|entrant| entrant.dealt_at = Duration::ZERO);
    }

    pub fn is_choosing(&self) -> bool {
        self.choices.awaited().is_some()
    }

    pub fn play(&mut self, seat: SeatId, made: Move, now: Time) -> Result<(), Refusal> {
        let entrant = self.entrants.get_mut(&seat).filter(|_| self.unfinished.contains(&seat));
        let entrant = entrant.ok_or(Illegal::GameOver)?;
        entrant.play(made, Finish { order: self.finishes, time: self.clock.used(now) })?;
        self.extra_moves += usize::from(entrant.game.move_count() > LIMITS.seat_moves);
        self.finishes += u32::from(entrant.finish.is_some());
        if !entrant.is_playing() {
            self.unfinished.remove(&seat);
        }
        Ok(())
    }

    /// The move that the round is waiting for from a seat, if there is one.
    pub fn due_move(&self, seat: SeatId) -> Option<DueMove> {
        let entrant = self.entrant(seat).filter(|_| self.unfinished.contains(&seat))?;
        Some(DueMove { round: self.number, number: entrant.game.move_count() + 1 })
    }

    /// When a seat will lose the round under `move=`, unless it moves first.
    pub fn move_deadline(&self, seat: SeatId) -> Option<Time> {
        let allowed = Duration::from_secs(self.settings.move_seconds?.into());
        self.clock.moment_of(self.entrant(seat)?.last_active() + allowed)
    }

    /// Returns `None` if no move is due from the seat.
    pub fn time_out(&mut self, seat: SeatId, is_offline: bool) -> Option<()> {
        let timeouts = Timeouts::after(self.timeouts.get(&seat), self.due_move(seat)?, is_offline);
        self.entrants.get_mut(&seat)?.timed_out = true;
        self.timeouts.insert(seat, timeouts);
        self.unfinished.remove(&seat);
        Some(())
    }

    /// Records a verdict, with its figures as they are now. Returns `None` if the winner has no
    /// opponent.
    pub fn decide(&mut self, verdict: Verdict) -> Option<()> {
        let figure = |seat| self.entrant(seat)?.figure(verdict.reason, self.settings.rank);
        let figures = figure(verdict.winner).zip(figure(self.pairs.opponent(verdict.winner)?));
        self.pairs.decide(verdict, figures.map(Into::into))
    }

    /// Undoes a seat's removal: the round waits for it again, and it has not forfeited its pair.
    pub fn restore(&mut self, seat: SeatId, seats: &Seats) {
        if seats.is_held(seat) {
            self.update_wait(seat);
        }
        self.pairs.undo_forfeit(seat);
    }

    /// Stops waiting for a seat. What it has done still counts.
    pub fn withdraw(&mut self, seat: SeatId) {
        self.choices.withdraw(seat);
        self.unfinished.remove(&seat);
    }

    pub fn set_pause(&mut self, pause: Option<Pause>, now: Time) {
        self.pause = pause;
        match pause {
            Some(_) => self.clock.stop(now),
            None => self.clock.resume(now),
        }
    }

    /// `first` is the first round of the match, unless this is that round.
    pub fn end(&mut self, first: Option<&Self>, seats: &Seats, now: Time) {
        self.clock.stop(now);
        self.choices.close();
        self.unfinished.clear();
        let mut order = self.order(seats, true);
        order.shrink_to_fit();
        // A seat in a team's lineup always counts. Otherwise a team could lower the points of its
        // rivals' solvers by taking one of its own players offline.
        let counts = |it: &&Performance| {
            self.lineup.contains_key(&it.seat)
                || self.entrant(it.seat).map_or(it.took_part, Entrant::is_present)
        };
        let first_order = first.and_then(|it| it.final_order.as_ref()).unwrap_or(&order);
        self.worth = first_order.iter().filter(counts).count();
        self.final_order = Some(order);
    }

    /// Drops a finished round's games to save memory, and keeps what the match's table needs.
    pub fn forget_games(&mut self) {
        (self.entrants, self.choices, self.extra_moves) = Default::default();
    }

    /// A finished round's entrants, best first, and its winner's points.
    pub fn results(&self) -> Option<(Vec<Performance>, usize)> {
        Some((self.final_order.clone()?, self.worth))
    }

    /// Gives the results to a round that was replayed without its games.
    pub fn set_results(&mut self, (order, worth): (Vec<Performance>, usize)) {
        (self.final_order, self.worth) = (Some(order), worth);
    }

    /// Changes the team of an entrant who has yet to arrive.
    pub fn move_if_missing(&mut self, seat: SeatId, team: Team) {
        if let Some(entrant) = self.entrants.get_mut(&seat).filter(|it| !it.is_present()) {
            entrant.team = Some(team);
        }
    }

    pub fn has_forgotten_games(&self) -> bool {
        self.entrants.is_empty() && self.final_order.as_ref().is_some_and(|it| !it.is_empty())
    }

    /// Undoes [`forget_games`](Self::forget_games), given this round from a replay of the journal.
    pub fn recall_games(&mut self, replayed: &Self) {
        (self.entrants, self.choices) = (replayed.entrants.clone(), replayed.choices.clone());
        self.extra_moves = replayed.extra_moves;
    }

    /// About how many bytes of memory the round takes beyond its seats' allowances.
    pub fn extra_memory(&self) -> usize {
        let rows = self.final_order.as_ref().map_or(0, Vec::len)
            + 2 * self.pairs.all().len()
            + self.lineup.len()
            + 2 * self.timeouts.len();
        let teams = self.match_end.as_ref().map_or(0, |end| size_of_val(&end.teams[..]));
        800 + size_of::<Performance>() * rows + teams + 20 * self.extra_moves
    }

    /// The entrants who took part and have not been removed, best first.
    pub fn ranking(&self, seats: &Seats) -> Vec<Placing> {
        let rank = |order: &[_]| placings(order, seats, self.scoring, self.worth);
        self.final_order.as_deref().map_or_else(|| rank(&self.order(seats, false)), rank)
    }

    /// A seat's points for its placing and for its pair. `None` if it has neither.
    pub fn points(&self, seat: SeatId, placing: Option<&Placing>) -> Option<u32> {
        let for_pair = self.pairs.outcome(seat).map(PairOutcome::points);
        placing.map(|it| it.points + for_pair.unwrap_or(0)).or(for_pair)
    }

    fn order(&self, seats: &Seats, is_final: bool) -> Vec<Performance> {
        let performance = |(seat, entrant): (SeatId, &Entrant)| {
            let summary = entrant.game.summary();
            let key = match (entrant.finish, self.settings.rank) {
                (Some(finish), Rank::Tries) => {
                    SortKey::Solved { cost: summary.cost, order: finish.order }
                }
                (Some(finish), Rank::Time) => SortKey::Solved { cost: 0, order: finish.order },
                // During a round, an order by right cells would tell players which entries are
                // right.
                (None, _) => {
                    let progress = is_final.then(|| entrant.game.progress()).flatten();
                    SortKey::Unsolved { right: Reverse(progress.map(|it| it.right)) }
                }
            };
            Performance {
                key,
                seat,
                tries: summary.tries,
                team: entrant.team,
                took_part: self.takes_part(seat),
                was_removed: seats.is_removed(seat),
            }
        };
        let mut order: Vec<_> = self.entrants().map(performance).collect();
        order.sort_unstable();
        order
    }

    /// Whether a seat has been dealt in, and has been connected or is still waited for.
    pub fn takes_part(&self, seat: SeatId) -> bool {
        self.entrant(seat).is_some_and(Entrant::is_present) || self.unfinished.contains(&seat)
    }

    /// Whether the host chose the round's code or puzzle.
    pub fn is_chosen_by_host(&self) -> bool {
        self.settings.game != self.settings.game.without_puzzle()
    }

    /// The puzzles that the server made for this round, as opposed to one that the host chose.
    pub fn generated_puzzles(&self) -> Vec<Puzzle> {
        match self.shared_puzzle() {
            Some(_) if self.is_chosen_by_host() => Vec::new(),
            Some(puzzle) => vec![puzzle.clone()],
            None => self.entrants.values().map(|entrant| entrant.game.puzzle()).collect(),
        }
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
        (self.settings.codes == Codes::Same && self.pairs.all().is_empty()).then_some(&self.puzzle)
    }

    pub fn is_over(&self) -> bool {
        self.final_order.is_some()
    }

    /// Whether the round ended because its time was up.
    pub fn has_timed_out(&self) -> bool {
        self.is_over() && self.clock.seconds_left(self.started) == 0
    }

    /// How a seat's game ended, if it has.
    pub fn ending(&self, seat: SeatId) -> Option<Ending> {
        let entrant = self.entrant(seat)?;
        match entrant.game.state() {
            State::Won => Some(Ending::Solved),
            State::Lost if entrant.gave_up => Some(Ending::GaveUp),
            State::Lost => Some(Ending::OutOfTries),
            State::Playing if entrant.timed_out || self.has_timed_out() => Some(Ending::TimeUp),
            State::Playing => self.is_over().then_some(Ending::Stopped),
        }
    }
}
