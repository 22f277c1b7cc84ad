//! Finds solutions by search, within a budget of steps.

use super::board::{Board, Constraint};
use super::{Digit, Grid, Unit};

/// The most steps in a search, which is well under a second of work. The slowest grid that is known
/// needs less than a tenth of this.
const BUDGET: u32 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfSteps;

/// Up to `most` solutions of a board.
pub fn solutions(board: Board, most: usize) -> Result<Vec<Grid>, OutOfSteps> {
    let mut search = Search { found: Vec::new(), most, steps: 0, failures: [1; Constraint::COUNT] };
    search.explore(board).map(|()| search.found)
}

struct Search {
    found: Vec<Grid>,
    most: usize,
    steps: u32,
    /// How often each constraint has proved impossible. The search branches on those that fail
    /// most. Otherwise, in a sparse grid, it would try every filling of the easy cells before
    /// reaching the contradiction.
    failures: [u32; Constraint::COUNT],
}

impl Search {
    fn explore(&mut self, mut board: Board) -> Result<(), OutOfSteps> {
        while self.found.len() < self.most {
            self.steps += 1;
            if self.steps > BUDGET {
                return Err(OutOfSteps);
            }
            if let Err(constraint) = board.fill_singles() {
                self.failures[constraint.index()] += 1;
                break;
            }
            let Some(entry) =
                self.tightest(&board).and_then(|constraint| board.options(constraint).next())
            else {
                self.found.push(board.grid());
                break;
            };
            self.explore(board.with(entry))?;
            board.rule_out(entry);
        }
        Ok(())
    }

    /// The unmet constraint with the lowest ratio of options to failures.
    fn tightest(&self, board: &Board) -> Option<Constraint> {
        let digits =
            board.open().iter().map(|cell| (Constraint::Digit(cell), board.candidates(cell).len()));
        let places = Digit::all().flat_map(|digit| {
            let spots = board.spots(digit);
            Unit::all()
                .map(move |unit| (Constraint::Place(unit, digit), (spots & unit.cells()).len()))
        });
        let unmet = digits.chain(places).filter(|&(_, options)| options > 0);
        let ease = |&(constraint, options): &(Constraint, usize)| {
            ((options as u32) << 20) / self.failures[constraint.index()]
        };
        unmet.min_by_key(ease).map(|(constraint, _)| constraint)
    }
}
