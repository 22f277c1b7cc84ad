//! Who meets whom in a knockout.
//!
//! The first round fixes the bracket. Each later round keeps the order of the one before, and pairs
//! the neighbours among those who have the same record. Each group is halved every round, so after
//! the last round no two players have the same record.

use std::cmp::Reverse;

use itertools::Itertools;
use rand::Rng;

use crate::message::PairOutcome;
use crate::random;
use crate::room::round::Round;
use crate::room::snapshot::Snapshot;
use crate::room::totals::{Merit, Totals};
use crate::room::{Pair, Scoring, SeatId};

/// What places a player after these rounds. An earlier win counts for more than all later ones,
/// and a player who never had a place in the bracket comes last.
pub fn merit(rounds: &[&Round], seat: SeatId) -> Merit {
    let has_won = |it: &&&Round| it.pairs.outcome(seat).is_some_and(|it| it != PairOutcome::Lost);
    let Some(last) = rounds.last() else { return Merit(0, 0) };
    if last.scoring == Scoring::Pairs {
        let is_title = |it: &&&Round| it.pairs.of(seat).is_some_and(|it| it.pair.is_title);
        let is_champion = last.match_end.as_ref().is_some_and(|end| end.champion == Some(seat));
        let wins = rounds.iter().filter(has_won);
        let unbeaten_for = wins.clone().filter(is_title).count() + usize::from(is_champion);
        return Merit(unbeaten_for as u64, wins.count() as u64);
    }
    let record = rounds.iter().fold(0, |record, round| record << 1 | u64::from(has_won(&round)));
    Merit(record, last.pairs.of(seat).is_some().into())
}

pub fn pairs(room: Snapshot, rng: &mut dyn Rng) -> Vec<Pair> {
    let drawn = match &room.state.rounds_before_next()[..] {
        [] => first_round(room, rng),
        rounds @ [.., last] => next_round(room, rounds, last),
    };
    let pair = |(first, second, is_title)| Pair {
        first,
        second,
        is_title,
        first_has_lot: random::below(2, rng) == 0,
    };
    drawn.into_iter().map(pair).collect()
}

/// A player, their opponent, and whether they play for the title.
type Drawn = (SeatId, Option<SeatId>, bool);

/// The best seed meets the worst, so the top seeds get the byes, and the best two can meet only in
/// the final.
fn first_round(room: Snapshot, rng: &mut dyn Rng) -> Vec<Drawn> {
    let mut seeds = room.present().collect_vec();
    random::shuffle(&mut seeds, rng);
    if let Some(number) = room.state.finished_match() {
        let previous = Totals::of_match(room.state, number);
        seeds.sort_by_key(|&seat| previous.of(seat).map_or(usize::MAX, |it| it.place));
    }
    let mut order = vec![0];
    while order.len() < seeds.len() {
        let last = 2 * order.len() - 1;
        order = order.into_iter().flat_map(|seed| [seed, last - seed]).collect();
    }
    let sides = order.into_iter().map(|seed| seeds.get(seed).copied());
    sides.tuples().filter_map(|(first, second)| Some((first?, second, true))).collect()
}

fn next_round(room: Snapshot, rounds: &[&Round], last: &Round) -> Vec<Drawn> {
    let (seats, record) = (room.state.seats(), |&seat: &SeatId| merit(rounds, seat));
    let mut players = last.pairs.seats().map(|seat| (record(&seat), seat)).collect_vec();

    // Latecomers take the empty places among those who have lost every round.
    let places = 1_usize << (room.state.match_length() - rounds.len()).min(u16::BITS as usize);
    let all_lost = Merit(0, (last.scoring == Scoring::Records).into());
    let empty = places.saturating_sub(players.iter().filter(|it| it.0 == all_lost).count());
    let latecomers = room.present().filter(|&seat| last.pairs.of(seat).is_none());
    players.extend(latecomers.take(empty).map(|seat| (all_lost, seat)));

    players.sort_by_key(|&(record, _)| Reverse(record));
    let mut drawn = Vec::new();
    for (index, group) in players.chunk_by(|a, b| a.0 == b.0).enumerate() {
        let (mut group, is_title) = (group.iter().map(|it| it.1).collect_vec(), index == 0);
        // The last of an odd group gets a bye. That should not be a latecomer, or one who has gone.
        let is_here = |&seat: &SeatId| seats.is_held(seat) && !room.is_absent(seat);
        if let Some(bye) =
            group.iter().position(is_here).filter(|_| group.len() % 2 == 1 && !is_title)
        {
            group[bye..].rotate_left(1);
        }
        let pairs =
            group.chunks(2).filter_map(|it| Some((*it.first()?, it.get(1).copied(), is_title)));
        drawn.extend(pairs);
    }
    drawn
}
