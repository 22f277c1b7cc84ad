//! One round: a puzzle, a clock, and each entrant's game.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;
use std::time::Duration;

use super::choices::{Choices, TIME_TO_CHOOSE};
use super::clock::Clock;
use super::pairs::Pairs;
use super::ranking::{Performance, Placing, SortKey, placings};
use super::seats::Seats;
use super::{Codes, Rank, Scoring, SeatId, Settings, Team, Time};
use crate::games::{Game, Illegal, Move, Puzzle, State};
use crate::message::Pause;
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
    /// The time on the round's clock when the game was dealt. `times` has the same for each move.
    dealt_at: Duration,
    pub times: Vec<Duration>,
    odds: CachedOdds,
}

/// Caches the odds, because counting them scans every code and the host's page asks often.
#[derive(Clone, Debug, Default)]
struct CachedOdds(OnceLock<Option<u32>>);

impl PartialEq for CachedOdds {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for CachedOdds {}

impl Entrant {
    /// For a win, how many answers still fitted the player's clues before the winning move.
    pub fn odds(&self) -> Option<u32> {
        self.finish.and_then(|_| *self.odds.0.get_or_init(|| self.game.odds()))
    }

    pub fn last_active(&self) -> Duration {
        self.times.last().copied().unwrap_or(self.dealt_at)
    }
}

/// The winner and the teams when a match ended. Later changes to the room do not alter them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchEnd {
    pub champion: Option<SeatId>,
    /// Each seat's team, indexed by seat. It is empty in a match without teams.
    pub teams: Vec<Option<Team>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub number: u32,
    pub match_number: u32,
    /// Counted from 1 in each match.
    pub number_in_match: u32,
    /// How many were dealt into the match's first round. It is `None` in that round itself, for as
    /// long as `entrants` can be counted.
    first_round_entrants: Option<usize>,
    pub settings: Settings,
    pub puzzle: Puzzle,
    pub scoring: Scoring,
    pub started: Time,
    pub clock: Clock,
    pub pairs: Pairs,
    pub choices: Choices,
    /// Set if this was the last round of its match.
    pub match_end: Option<MatchEnd>,
    entrants: BTreeMap<SeatId, Entrant>,
    /// The entrants who have neither finished nor left.
    unfinished: BTreeSet<SeatId>,
    /// The number of moves in all the round's games.
    moves: usize,
    finishes: u32,
    pause: Option<Pause>,
    /// The entrants, best first. It is set when the round ends.
    final_order: Option<Vec<Performance>>,
}

impl Round {
    /// Starts the round after `previous`. The round joins the same match if `continues` is true,
    /// and otherwise begins a new match.
    pub fn start(
        previous: Option<&Self>,
        continues: bool,
        (settings, puzzle, scoring): (Settings, Puzzle, Scoring),
        now: Time,
    ) -> Self {
        let same_match = previous.filter(|_| continues);
        Self {
            number: previous.map_or(1, |it| it.number + 1),
            match_number: previous.map_or(1, |it| it.match_number + u32::from(!continues)),
            number_in_match: same_match.map_or(1, |it| it.number_in_match + 1),
            first_round_entrants: same_match.map(Self::first_round_entrants),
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
            moves: 0,
            finishes: 0,
            pause: None,
            final_order: None,
        }
    }

    pub fn deal(&mut self, seat: SeatId, own: Option<&Puzzle>, now: Time) {
        let game = Game::new(own.unwrap_or(&self.puzzle).clone());
        let dealt_at = self.clock.used(now);
        self.entrants.insert(
            seat,
            Entrant {
                game,
                finish: None,
                dealt_at,
                times: Vec::new(),
                odds: CachedOdds::default(),
            },
        );
        self.unfinished.insert(seat);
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
                self.choices = Choices::open(targets, |seat| !seats.is_bot(seat));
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
        entrant.game.play(made)?;
        entrant.times.push(self.clock.used(now));
        self.moves += 1;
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

    pub fn end(&mut self, seats: &Seats, now: Time) {
        self.clock.stop(now);
        self.choices.close();
        self.unfinished.clear();
        let mut order = self.order(seats, true);
        order.shrink_to_fit();
        self.final_order = Some(order);
    }

    /// Drops a finished round's games to save memory, and keeps what the match's table needs.
    pub fn forget_games(&mut self) {
        self.first_round_entrants = Some(self.first_round_entrants());
        (self.entrants, self.choices, self.moves) = Default::default();
    }

    /// About how many bytes of memory the round takes.
    pub fn memory(&self) -> usize {
        let rows = self.final_order.as_ref().map_or(0, Vec::len) + 2 * self.pairs.all().len();
        1000 + 600 * self.entrants.len() + 32 * self.moves + 50 * rows
    }

    /// The entrants who have not been removed, best first.
    pub fn ranking(&self, seats: &Seats) -> Vec<Placing> {
        let rank = |order: &[_]| placings(order, seats, self.scoring, self.first_round_entrants());
        let mut ranking =
            self.final_order.as_deref().map_or_else(|| rank(&self.order(seats, false)), rank);
        for placing in &mut ranking {
            placing.points +=
                self.pairs.outcome(placing.seat).map_or(0, |outcome| outcome.points());
        }
        ranking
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
            Performance { key, seat, tries: summary.tries }
        };
        let counted = self.entrants().filter(|&(seat, _)| !seats.is_removed(seat));
        let mut order: Vec<_> = counted.map(performance).collect();
        order.sort_unstable();
        order
    }

    fn first_round_entrants(&self) -> usize {
        self.first_round_entrants.unwrap_or(self.entrants.len())
    }

    /// The puzzles that the server made for this round, as opposed to one that the host chose.
    pub fn generated_puzzles(&self) -> Vec<Puzzle> {
        match self.shared_puzzle() {
            Some(_) if self.settings.game != self.settings.game.without_puzzle() => Vec::new(),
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

    /// Those who have a bye and have not been removed. They are not entrants.
    pub fn byes(&self, seats: &Seats) -> impl Iterator<Item = SeatId> {
        let byes = self.pairs.all().iter().filter(|it| it.pair.second.is_none());
        byes.map(|it| it.pair.first).filter(|&seat| !seats.is_removed(seat))
    }

    pub fn is_over(&self) -> bool {
        self.final_order.is_some()
    }
}
