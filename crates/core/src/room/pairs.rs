//! Who plays whom in one round, and who has won.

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

/// What one player of a pair did, in the measure that decided the pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    Tries(u32),
    Score(i32),
    Milliseconds(u32),
    /// How many answers still fitted the player's clues.
    Answers(u32),
    Entries {
        right: u16,
        wrong: u16,
    },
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
    /// The winner's figure and the loser's, if the verdict's reason has figures.
    pub figures: Option<[Figure; 2]>,
    /// The verdict and figures from before the host removed the pair's winner.
    overruled: Option<(Verdict, Option<[Figure; 2]>)>,
}

impl Pairing {
    /// The pair's winner, once that is known. A player with a bye wins at once.
    pub fn winner(self) -> Option<SeatId> {
        self.verdict.map(|it| it.winner).or(self.pair.second.is_none().then_some(self.pair.first))
    }

    pub fn is_walkover(self) -> bool {
        self.verdict.is_some_and(|it| it.reason == Reason::Forfeit)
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
    undecided: usize,
}

impl Pairs {
    /// Adds a pair. Returns `None` if either player is already in one.
    pub fn add(&mut self, pair: Pair) -> Option<()> {
        let is_free =
            pair.second != Some(pair.first) && pair.seats().all(|it| self.of(it).is_none());
        is_free.then(|| {
            self.indexes.extend(pair.seats().map(|seat| (seat, self.all.len())));
            self.all.push(Pairing { pair, verdict: None, figures: None, overruled: None });
            self.undecided += usize::from(pair.second.is_some());
        })
    }

    /// Records a verdict. Returns `None` if the winner has no opponent.
    pub fn decide(&mut self, verdict: Verdict, figures: Option<[Figure; 2]>) -> Option<()> {
        let pairing = self.all.get_mut(*self.indexes.get(&verdict.winner)?)?;
        pairing.pair.second?;
        pairing.overruled = pairing.verdict.map(|earlier| (earlier, pairing.figures));
        self.undecided -= usize::from(pairing.verdict.is_none());
        (pairing.verdict, pairing.figures) = (Some(verdict), figures);
        Some(())
    }

    /// If a seat has forfeited its pair, puts the pair back as it was before that.
    pub fn undo_forfeit(&mut self, seat: SeatId) {
        let pairing = self.indexes.get(&seat).and_then(|&index| self.all.get_mut(index));
        if let Some(pairing) = pairing.filter(|it| it.is_walkover() && it.winner() != Some(seat)) {
            let (verdict, figures) = pairing.overruled.take().unzip();
            (pairing.verdict, pairing.figures) = (verdict, figures.flatten());
            self.undecided += usize::from(verdict.is_none());
        }
    }

    /// How many pairs have no winner yet. `None` if the round has no pairs.
    pub fn undecided(&self) -> Option<usize> {
        (!self.all.is_empty()).then_some(self.undecided)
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

    pub fn opponent(&self, seat: SeatId) -> Option<SeatId> {
        self.of(seat)?.pair.opponent(seat)
    }

    /// Everybody who is in a pair or has a bye, in the order of the pairs.
    pub fn seats(&self) -> impl Iterator<Item = SeatId> {
        self.all.iter().flat_map(|it| it.pair.seats())
    }

    pub fn for_title(&self) -> impl DoubleEndedIterator<Item = Pairing> {
        self.all.iter().copied().filter(|it| it.pair.is_title)
    }
}
