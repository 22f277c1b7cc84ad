//! The simplest next entry, with just the eliminations that it rests on.

use super::{Elimination, Level, Pattern, eliminate};
use crate::games::sudoku::board::{Board, Constraint};
use crate::games::sudoku::{Cell, Cells, Digit, Digits, Entry, Grid, Unit};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deduction {
    pub entry: Entry,
    /// For a hidden single, the unit in which the digit fits nowhere else. `None` is a naked
    /// single, where no other digit fits the cell.
    pub unit: Option<Unit>,
    /// The eliminations that lead to the entry, in order.
    pub eliminations: Vec<Elimination>,
}

impl Deduction {
    /// Finds the next step in a grid that has no wrong entry. Returns `None` if the grid is full,
    /// or if no technique applies.
    pub fn find(grid: &Grid) -> Option<Self> {
        let (mut board, mut made) = (Board::new(grid), Vec::new());
        let (constraint, entry) = loop {
            match single(&board) {
                Some(found) => break found,
                None => made.push(eliminate(&mut board, Level::Expert)?),
            }
        };
        let (unit, mut premises) = match constraint {
            Constraint::Place(unit, digit) => (Some(unit), vec![(unit.cells(), Digits::of(digit))]),
            Constraint::Digit(cell) => (None, vec![(Cells::of(cell), Digits::ALL)]),
        };
        made.reverse();
        made.retain(|elimination| {
            let is_premise = |it: &Entry| {
                premises.iter().any(|(cells, digits)| cells.has(it.cell) && digits.has(it.digit))
            };
            let is_needed = elimination.ruled_out.iter().any(is_premise);
            premises.extend(elimination.pattern.premises().into_iter().filter(|_| is_needed));
            is_needed
        });
        made.reverse();
        Some(Self { entry, unit, eliminations: made })
    }

    /// The name of the hardest technique that this deduction uses.
    pub fn technique(&self) -> &'static str {
        let single = if self.unit.is_some() { "hidden-single" } else { "naked-single" };
        self.eliminations.iter().map(|it| it.technique).max().map_or(single, Into::into)
    }
}

/// Finds a constraint that has only one option. It looks in the order that people do, starting with
/// any unit that has one empty cell.
fn single(board: &Board) -> Option<(Constraint, Entry)> {
    let places = |unit| Digit::all().map(move |digit| Constraint::Place(unit, digit));
    let last_gaps = Unit::all().filter(|unit| (unit.cells() & board.open()).len() == 1);
    let mut constraints = last_gaps
        .chain(Unit::all())
        .flat_map(places)
        .chain(board.open().iter().map(Constraint::Digit));
    constraints.find_map(|constraint| {
        let mut options = board.options(constraint);
        options.next().filter(|_| options.next().is_none()).map(|entry| (constraint, entry))
    })
}

impl Pattern {
    /// The cells and digits whose candidates the pattern depends on. An earlier elimination is
    /// needed only if it removed one of these candidates.
    fn premises(&self) -> Vec<(Cells, Digits)> {
        let in_cell = |cell: Cell| (Cells::of(cell), Digits::ALL);
        match self {
            Self::Locked { digit, from, within } => {
                vec![(from.cells() - within.cells(), Digits::of(*digit))]
            }
            Self::Naked { cells, digits, .. } => vec![(*cells, Digits::ALL - *digits)],
            Self::Hidden { unit, cells, digits } => vec![(unit.cells() - *cells, *digits)],
            Self::Fish { digit, bases, .. } => {
                bases.iter().map(|it| (it.cells(), Digits::of(*digit))).collect()
            }
            Self::Wing { pivot, wings: [a, b], .. } => [*pivot, *a, *b].map(in_cell).into(),
            Self::Chain(chain) => {
                (chain.iter().skip(1).step_by(2).zip(chain.iter().step_by(2).skip(1)))
                    .flat_map(|(wrong, right)| {
                        let shared = Unit::all()
                            .filter(|it| it.cells().has(wrong.cell) && it.cells().has(right.cell));
                        match wrong.cell == right.cell {
                            true => vec![in_cell(wrong.cell)],
                            false => {
                                shared.map(|unit| (unit.cells(), Digits::of(wrong.digit))).collect()
                            }
                        }
                    })
                    .collect()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::games::sudoku::Puzzle;

    #[test]
    fn steps_solve_every_level_and_their_eliminations_are_enough() {
        for (&level, seed) in Level::VARIANTS.iter().cycle().zip(0..40) {
            let puzzle = Puzzle::seeded(level, seed);
            let mut grid = *puzzle.givens();
            while let Some(Deduction { entry, unit, eliminations }) = Deduction::find(&grid) {
                let mut board = Board::new(&grid);
                eliminations.iter().flat_map(|it| &it.ruled_out).for_each(|&it| board.rule_out(it));
                let constraint = unit.map_or(Constraint::Digit(entry.cell), |unit| {
                    Constraint::Place(unit, entry.digit)
                });
                assert_eq!(board.options(constraint).collect::<Vec<_>>(), [entry]);
                grid[entry.cell] = Some(entry.digit);
            }
            assert_eq!(grid, *puzzle.solution());
        }
    }
}
