//! A knockout. The unbeaten players are paired at random until one is left. Players who have lost
//! go on playing each other.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use rand::Rng;

use super::FormatRules;
use crate::message::PairOutcome;
use crate::protocol::{Cause, Refusal, RoomCode};
use crate::random;
use crate::room::round::Round;
use crate::room::{Pair, RoomState, Scoring, SeatId, Settings};

const MAX_PLAYERS: usize = 1024;
/// How many pairings the search tries before it allows one more pair that has met before.
const SEARCH_STEPS: usize = 20_000;

pub struct Knockout;

impl FormatRules for Knockout {
    fn entrants(
        &self,
        room: RoomCode,
        state: &RoomState,
        _: &Settings,
    ) -> Result<Vec<SeatId>, Refusal> {
        match unbeaten(state).len() {
            ..2 => Err(Cause::KnockoutTooSmall
                .because(format!("A knockout needs two. Players type JOIN {room} TheirName"))),
            2..=MAX_PLAYERS => Ok(state.seats().held().collect()),
            _ => Err(Cause::Knockout
                .because(format!("A knockout holds {MAX_PLAYERS} players. Give format=race."))),
        }
    }

    fn pairs(&self, state: &RoomState, entrants: &[SeatId], rng: &mut dyn Rng) -> Vec<Pair> {
        let (history, unbeaten) = (History::of(earlier_rounds(state)), unbeaten(state));
        let mut everybody = entrants.to_vec();
        random::shuffle(&mut everybody, rng);
        let (title, mut out): (Vec<_>, Vec<_>) =
            everybody.iter().partition(|seat| unbeaten.contains(seat));
        out.sort_by_key(|seat| Reverse(history.record(*seat).points));
        let mut pairs = Vec::new();
        for (group, is_title) in [(title, true), (out, false)] {
            for seats in history.arrange(group).chunks(2) {
                let (second, first_has_lot) = (seats.get(1).copied(), random::below(2, rng) == 0);
                pairs.extend(seats.first().map(|&first| Pair {
                    first,
                    second,
                    is_title,
                    first_has_lot,
                }));
            }
        }
        pairs
    }

    fn match_length(&self, state: &RoomState) -> Option<u32> {
        Some(earlier_rounds(state).len() as u32 + unbeaten(state).len().next_power_of_two().ilog2())
    }

    fn scoring(&self) -> Scoring {
        Scoring::Pairs
    }

    fn check_admission(&self) -> Result<(), Refusal> {
        Err(Cause::PairsSet.because("The pairs of this round are set. They play in the next."))
    }
}

/// The rounds of the match that the next round belongs to. It is empty if a new match is next.
fn earlier_rounds(state: &RoomState) -> &[Round] {
    if state.is_match_over() { &[] } else { state.match_rounds() }
}

/// The seated players who could still win. A player who joined after the first round cannot.
fn unbeaten(state: &RoomState) -> HashSet<SeatId> {
    match earlier_rounds(state).last() {
        Some(round) => round.pairs.unbeaten().filter(|&seat| state.seats().is_held(seat)).collect(),
        None => state.seats().held().collect(),
    }
}

#[derive(Clone, Copy, Default)]
struct Record {
    points: u32,
    byes: u32,
}

#[derive(Default)]
struct History {
    records: HashMap<SeatId, Record>,
    /// The pairs that have played each other. Each is stored in both orders.
    met: HashSet<(SeatId, SeatId)>,
}

impl History {
    fn of(rounds: &[Round]) -> Self {
        let mut history = Self::default();
        for pairing in rounds.iter().flat_map(|round| round.pairs.all()) {
            for seat in pairing.pair.seats() {
                let (record, outcome) =
                    (history.records.entry(seat).or_default(), pairing.outcome(seat));
                record.points += outcome.map_or(0, PairOutcome::points);
                record.byes += u32::from(outcome == Some(PairOutcome::Bye));
                history.met.extend(pairing.pair.opponent(seat).map(|other| (seat, other)));
            }
        }
        history
    }

    fn record(&self, seat: SeatId) -> Record {
        self.records.get(&seat).copied().unwrap_or_default()
    }

    /// Reorders a group so that players 1 and 2 are a pair, then 3 and 4, and so on. It repeats as
    /// few earlier pairs as it can, and otherwise stays close to the given order.
    ///
    /// In an odd group the last player gets a bye, and is one of those who have had the fewest
    /// byes.
    fn arrange(&self, group: Vec<SeatId>) -> Vec<SeatId> {
        let fewest = group.iter().map(|&seat| self.record(seat).byes).min();
        let due_a_bye =
            group.iter().rev().copied().filter(|&seat| Some(self.record(seat).byes) == fewest);
        let byes: Vec<_> =
            if group.len() % 2 == 1 { due_a_bye.map(Some).collect() } else { vec![None] };
        for repeats in 0..=group.len() / 2 {
            let mut steps = SEARCH_STEPS;
            for &bye in &byes {
                let mut order: Vec<_> =
                    group.iter().copied().filter(|&seat| Some(seat) != bye).collect();
                if self.pair_up(&mut order, repeats, &mut steps) {
                    order.extend(bye);
                    return order;
                }
            }
        }
        group
    }

    /// Searches for an order with at most `repeats` pairs that have met before, in at most `steps`
    /// steps. If it finds none, it returns `false` and leaves `order` unchanged.
    fn pair_up(&self, order: &mut [SeatId], repeats: usize, steps: &mut usize) -> bool {
        for partner in 1..order.len() {
            let Some(steps_left) = steps.checked_sub(1) else { return false };
            *steps = steps_left;
            let is_repeat = self.met.contains(&(order[0], order[partner]));
            let Some(repeats_left) = repeats.checked_sub(is_repeat.into()) else { continue };
            order[1..=partner].rotate_right(1);
            if self.pair_up(&mut order[2..], repeats_left, steps) {
                return true;
            }
            order[1..=partner].rotate_left(1);
        }
        order.is_empty()
    }
}
