//! Who plays whom in one round of a knockout, and who has won.

use std::collections::HashMap;

use super::SeatId;
use crate::message::{PairOutcome, Reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    pub first: SeatId,
    /// `None` is a bye.
    pub second: Option<SeatId>,
    /// Both are unbeaten.
    pub is_title: bool,
    /// The lot is drawn with the pair, and kept secret unless it is needed.
    pub first_has_lot: bool,
}

impl Pair {
    pub fn seats(self) -> impl Iterator<Item = SeatId> {
        [self.first].into_iter().chain(self.second)
    }

    pub fn opponent(self, seat: SeatId) -> Option<SeatId> {
        self.seats().find(|&other| other != seat)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub winner: SeatId,
    pub reason: Reason,
}

impl PairOutcome {
    pub fn points(self) -> u32 {
        (self != Self::Lost).into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    pub pair: Pair,
    pub verdict: Option<Verdict>,
}

impl Pairing {
    /// Who goes on, once that is known.
    pub fn winner(self) -> Option<SeatId> {
        self.verdict.map(|it| it.winner).or(self.pair.second.is_none().then_some(self.pair.first))
    }

    pub fn outcome(self, seat: SeatId) -> Option<PairOutcome> {
        Some(match (self.pair.second, self.winner()? == seat) {
            (None, _) => PairOutcome::Bye,
            (_, true) => PairOutcome::Won,
            (_, false) => PairOutcome::Lost,
        })
    }
}

/// A round of a race has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pairs {
    all: Vec<Pairing>,
    indexes: HashMap<SeatId, usize>,
}

impl Pairs {
    /// Returns `None` if either is paired already.
    pub fn add(&mut self, pair: Pair) -> Option<()> {
        let is_free =
            pair.second != Some(pair.first) && pair.seats().all(|it| self.of(it).is_none());
        is_free.then(|| {
            self.indexes.extend(pair.seats().map(|seat| (seat, self.all.len())));
            self.all.push(Pairing { pair, verdict: None });
        })
    }

    /// Returns `None` if the winner is in no pair.
    pub fn decide(&mut self, verdict: Verdict) -> Option<()> {
        self.all.get_mut(*self.indexes.get(&verdict.winner)?)?.verdict = Some(verdict);
        Some(())
    }

    pub fn all(&self) -> &[Pairing] {
        &self.all
    }

    pub fn of(&self, seat: SeatId) -> Option<Pairing> {
        self.all.get(*self.indexes.get(&seat)?).copied()
    }

    pub fn outcome(&self, seat: SeatId) -> Option<PairOutcome> {
        self.of(seat)?.outcome(seat)
    }

    /// Those who have not lost in this round or an earlier one, whether or not they are still here.
    pub fn unbeaten(&self) -> impl Iterator<Item = SeatId> {
        let seats = |it: Pairing| {
            it.pair.seats().filter(move |&seat| it.outcome(seat) != Some(PairOutcome::Lost))
        };
        self.all.iter().copied().filter(|it| it.pair.is_title).flat_map(seats)
    }

    /// The pair that is the last of the unbeaten, if one is.
    pub fn the_final(&self) -> Option<Pairing> {
        let mut titles = self.all.iter().filter(|it| it.pair.is_title);
        titles.next().filter(|_| titles.next().is_none()).copied()
    }
}
