//! The techniques that people solve with, from the simplest to the hardest.

mod chain;
mod deduction;
mod patterns;

use strum::{Display, EnumString, IntoStaticStr, VariantArray, VariantNames};

pub use self::deduction::Deduction;
use super::board::Board;
use super::{Cell, Cells, Digit, Digits, Entry, Grid, Unit};

/// How hard a puzzle is: the level of the hardest technique that it needs.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
    VariantNames,
    serde::Serialize,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Singles are enough.
    #[default]
    Easy,
    Medium,
    Hard,
    Expert,
}

/// A way to rule candidates out, simplest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Technique {
    Pointing,
    Claiming,
    NakedPair,
    HiddenPair,
    NakedTriple,
    HiddenTriple,
    XWing,
    XyWing,
    XyzWing,
    Swordfish,
    NakedQuad,
    HiddenQuad,
    Chain,
}

/// The cells and digits that make a technique apply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// All of the digit's places in `from` lie in `within` too.
    Locked { digit: Digit, from: Unit, within: Unit },
    /// These cells can hold only these digits.
    Naked { unit: Unit, cells: Cells, digits: Digits },
    /// These digits fit only these cells.
    Hidden { unit: Unit, cells: Cells, digits: Digits },
    /// A fish. In the `bases`, the digit fits only where they cross the `covers`, and there are as
    /// many covers as bases.
    Fish { digit: Digit, bases: Vec<Unit>, covers: Vec<Unit> },
    /// Whatever the pivot holds, one of the three cells holds the digit.
    Wing { digit: Digit, pivot: Cell, wings: [Cell; 2] },
    /// If the first entry is right, the second is wrong, so the third is right, and so on, until
    /// the last one rules out the first.
    Chain(Vec<Entry>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Elimination {
    pub technique: Technique,
    pub pattern: Pattern,
    pub ruled_out: Vec<Entry>,
}

impl Technique {
    pub fn level(self) -> Level {
        match self {
            Self::Chain => Level::Expert,
            _ if self <= Self::HiddenPair => Level::Medium,
            _ => Level::Hard,
        }
    }

    pub fn title(self) -> String {
        let word = <&str>::from(self);
        match word.strip_suffix("-wing") {
            Some(letters) => format!("{}-wing", letters.to_uppercase()),
            None => word[..1].to_uppercase() + &word[1..].replace('-', " "),
        }
    }

    fn find(self, board: &Board) -> Option<Elimination> {
        let (pattern, ruled_out) = match self {
            Self::Pointing => patterns::locked(board, true),
            Self::Claiming => patterns::locked(board, false),
            Self::NakedPair => patterns::naked(board, 2),
            Self::NakedTriple => patterns::naked(board, 3),
            Self::NakedQuad => patterns::naked(board, 4),
            Self::HiddenPair => patterns::hidden(board, 2),
            Self::HiddenTriple => patterns::hidden(board, 3),
            Self::HiddenQuad => patterns::hidden(board, 4),
            Self::XWing => patterns::fish(board, 2),
            Self::Swordfish => patterns::fish(board, 3),
            Self::XyWing => patterns::wing(board, 2),
            Self::XyzWing => patterns::wing(board, 3),
            Self::Chain => chain::shortest(board),
        }?;
        Some(Elimination { technique: self, pattern, ruled_out })
    }
}

/// Makes the simplest elimination that there is, up to a level.
pub(super) fn eliminate(board: &mut Board, ceiling: Level) -> Option<Elimination> {
    let allowed = Technique::VARIANTS.iter().take_while(|technique| technique.level() <= ceiling);
    let found = allowed.into_iter().find_map(|technique| technique.find(board))?;
    found.ruled_out.iter().for_each(|&entry| board.rule_out(entry));
    Some(found)
}

/// The level of a grid with one solution, if the techniques up to `ceiling` solve it.
pub(super) fn level_within(givens: &Grid, ceiling: Level) -> Option<Level> {
    let (mut board, mut level) = (Board::new(givens), Level::Easy);
    loop {
        board.fill_singles().ok()?;
        if board.open().is_empty() {
            return Some(level);
        }
        level = level.max(eliminate(&mut board, ceiling)?.technique.level());
    }
}

/// The level of a grid with one solution. A grid that even chains cannot solve is expert too.
pub(super) fn level(givens: &Grid) -> Level {
    level_within(givens, Level::Hard).unwrap_or(Level::Expert)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::games::sudoku::Puzzle;
    use crate::random;

    #[test]
    fn no_technique_ever_rules_out_the_solution() {
        let (mut rng, mut seen) = (random::seeded(7), BTreeSet::new());
        for _ in 0..40 {
            let puzzle = Puzzle::generate(Level::Expert, &mut rng);
            let mut board = Board::new(puzzle.givens());
            while board.fill_singles().is_ok() && !board.open().is_empty() {
                for found in Technique::VARIANTS.iter().filter_map(|it| it.find(&board)) {
                    let is_wrong = |it: &Entry| puzzle.solution()[it.cell] != Some(it.digit);
                    assert!(found.ruled_out.iter().all(is_wrong), "{found:?}");
                    seen.insert(found.technique);
                }
                eliminate(&mut board, Level::Expert).unwrap();
            }
            assert_eq!(board.grid(), *puzzle.solution());
        }
        assert_eq!(Vec::from_iter(seen), Technique::VARIANTS);
    }
}
