//! A knockout: the unbeaten are paired at random until one is left, and the rest play on among
//! themselves.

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
/// How many pairings are tried before one more repeat is allowed.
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

/// The rounds that the next one follows in its match.
fn earlier_rounds(state: &RoomState) -> &[Round] {
    if state.is_match_over() { &[] } else { state.match_rounds() }
}

/// Those who are here and could still win. Somebody who came after the first round is out.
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
    /// In both orders.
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

    /// Orders a group so that each two are a pair, as near to the order given as the fewest repeats
    /// allow. An odd one out comes last, and is among those who have had the fewest byes.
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

    /// A search that leaves `order` as it was if it fails.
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
