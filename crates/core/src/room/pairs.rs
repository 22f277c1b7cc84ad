//! Who plays whom in one round of a knockout, and who has won.

use std::collections::HashMap;

use super::SeatId;
use crate::message::{PairOutcome, Reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    pub first: SeatId,
    /// `None` if `first` has a bye.
    pub second: Option<SeatId>,
    /// Whether the pair plays for the title, which means that its players are unbeaten.
    pub is_title: bool,
    /// Whether `first` wins a dead heat. This is drawn at random when the pair is made, and is kept
    /// secret unless it is needed.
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
    /// The pair's winner, once that is known. A player with a bye wins at once.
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

/// The pairs of one round. It is empty in a race.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pairs {
    all: Vec<Pairing>,
    indexes: HashMap<SeatId, usize>,
}

impl Pairs {
    /// Adds a pair. Returns `None` if either player is already in one.
    pub fn add(&mut self, pair: Pair) -> Option<()> {
        let is_free =
            pair.second != Some(pair.first) && pair.seats().all(|it| self.of(it).is_none());
        is_free.then(|| {
            self.indexes.extend(pair.seats().map(|seat| (seat, self.all.len())));
            self.all.push(Pairing { pair, verdict: None });
        })
    }

    /// Records a verdict. Returns `None` if the winner is in no pair.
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

    /// The players who have not lost in this round or an earlier one, including any who have left.
    pub fn unbeaten(&self) -> impl Iterator<Item = SeatId> {
        let seats = |it: Pairing| {
            it.pair.seats().filter(move |&seat| it.outcome(seat) != Some(PairOutcome::Lost))
        };
        self.all.iter().copied().filter(|it| it.pair.is_title).flat_map(seats)
    }

    /// The final: the round's title pair, if it has exactly one.
    pub fn the_final(&self) -> Option<Pairing> {
        let mut titles = self.all.iter().filter(|it| it.pair.is_title);
        titles.next().filter(|_| titles.next().is_none()).copied()
    }
}
