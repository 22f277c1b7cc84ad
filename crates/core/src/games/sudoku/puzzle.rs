//! A puzzle: givens that are known to have exactly one solution.

use rand::Rng;

use thiserror::Error;

use super::board::Board;
use super::{Cell, Entry, Grid, Level, generator, solver, techniques};
use crate::protocol::Cause;
use crate::random;

/// A Sudoku's givens, with their only solution and their level.
///
/// ```
/// use bullpen_core::games::sudoku::{Cell, Flaw, Grid, PUZZLE1, Puzzle};
///
/// // A grid is written as 81 characters, row by row, with a dot for an empty cell.
/// let puzzle = Puzzle::new(PUZZLE1.parse()?)?;
/// let cell: Cell = "12".parse()?; // Row 1, column 2.
/// assert_eq!(puzzle.givens()[cell], None);
/// assert_eq!(puzzle.solution()[cell].map(|digit| digit.get()), Some(6));
///
/// assert!(matches!(Puzzle::new(Grid::EMPTY), Err(Flaw::SeveralSolutions(_))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    givens: Grid,
    solution: Grid,
    level: Level,
    name: Option<String>,
}

/// Why some givens make no puzzle.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Flaw {
    #[error("the {} at {} clashes with the one at {}", .0.digit, .0.cell, .1)]
    Clash(Entry, Cell),
    #[error("it has no solution")]
    NoSolution,
    #[error("it has several solutions, which differ at {0}")]
    SeveralSolutions(Cell),
    #[error("it has no empty cell")]
    Full,
    #[error("the search for its solutions took too long")]
    TooHard,
}

impl Flaw {
    pub fn cause(self) -> Cause {
        match self {
            Self::Clash(..) => Cause::Clash,
            Self::NoSolution => Cause::NoSolution,
            Self::SeveralSolutions(_) => Cause::SeveralSolutions,
            Self::Full => Cause::Full,
            Self::TooHard => Cause::TooHard,
        }
    }
}

impl Puzzle {
    pub fn new(givens: Grid) -> Result<Self, Flaw> {
        if let Some((entry, twin)) = givens.clash() {
            return Err(Flaw::Clash(entry, twin));
        }
        if givens.empty().is_empty() {
            return Err(Flaw::Full);
        }
        let found = solver::solutions(Board::new(&givens), 2).map_err(|_| Flaw::TooHard)?;
        let solution = *found.first().ok_or(Flaw::NoSolution)?;
        if let Some(cell) = found.last().and_then(|other| other.differences(&solution).first()) {
            return Err(Flaw::SeveralSolutions(cell));
        }
        Ok(Self { givens, solution, level: techniques::level(&givens), name: None })
    }

    /// A puzzle that was solved and graded earlier. `None` if `solution` does not solve `givens`.
    pub fn solved(givens: Grid, solution: Grid, level: Level) -> Option<Self> {
        let fits = solution.is_solved() && givens.differences(&solution).is_empty();
        (fits && givens != solution).then_some(Self { givens, solution, level, name: None })
    }

    pub fn generate(level: Level, rng: &mut dyn Rng) -> Self {
        let (givens, solution) = generator::generate(level, rng);
        Self { givens, solution, level, name: None }
    }

    /// The puzzle that a `seed=` stands for. Each level uses its own random stream. Otherwise a
    /// seed's easy puzzle would give away the solution of its expert puzzle.
    pub fn seeded(level: Level, seed: u64) -> Self {
        let mut rng = random::seeded(seed);
        rng.set_stream(level as u64);
        Self::generate(level, &mut rng)
    }

    /// The same puzzle with its digits, rows and columns shuffled, which changes none of its logic.
    pub fn shuffled(&self, rng: &mut dyn Rng) -> Self {
        let digits = generator::shuffled_digits(rng);
        let [rows, columns] = [(); 2].map(|()| generator::shuffled_lines(rng));
        let moved = |Entry { cell, digit }| Entry {
            cell: Cell::new(rows[cell.row().index()], columns[cell.column().index()]),
            digit: digits[digit.index()],
        };
        let [givens, solution] =
            [self.givens, self.solution].map(|it| it.entries().map(moved).collect());
        Self { givens, solution, level: self.level, name: None }
    }

    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    pub fn solution(&self) -> &Grid {
        &self.solution
    }

    pub fn level(&self) -> Level {
        self.level
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::games::sudoku::{Digit, PUZZLE1};

    fn verdict(grid: &str) -> Result<Puzzle, &'static str> {
        Puzzle::new(grid.parse().unwrap()).map_err(|flaw| flaw.cause().into())
    }

    #[test]
    fn each_kind_of_grid_gets_its_verdict() {
        let puzzle = verdict(PUZZLE1).unwrap();
        assert!(puzzle.solution().to_string().starts_with("865192437"));
        assert_eq!(verdict(&puzzle.solution().to_string()), Err("full"));
        assert_eq!(verdict(&PUZZLE1.replacen('.', "8", 1)), Err("clash"));
        assert_eq!(verdict(&PUZZLE1.replacen('.', "2", 1)), Err("no-solution"));
        assert_eq!(verdict(&".".repeat(81)), Err("several-solutions"));
        let sparse =
            ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
        assert_eq!(verdict(sparse), Err("no-solution"));
    }

    #[test]
    fn no_sparse_grid_exhausts_the_search() {
        let mut rng = random::seeded(3);
        for size in (0..3000).map(|n| 12 + n % 14) {
            let mut grid = Grid::EMPTY;
            for _ in 0..size {
                let (before, cell) = (grid, Cell::at(random::below(81, &mut rng)));
                grid[cell] = Some(Digit::at(random::below(9, &mut rng)));
                grid = if grid.clash().is_some() { before } else { grid };
            }
            assert_ne!(Puzzle::new(grid), Err(Flaw::TooHard), "{grid}");
        }
    }

    #[test]
    fn a_generated_puzzle_has_one_solution_and_its_level() {
        let mut rng = random::seeded(5);
        for &level in Level::VARIANTS.iter().cycle().take(60) {
            let puzzle = Puzzle::generate(level, &mut rng);
            for puzzle in [puzzle.shuffled(&mut rng), puzzle] {
                assert_eq!(Puzzle::new(*puzzle.givens()), Ok(puzzle));
            }
        }
    }

    #[test]
    fn a_seed_gives_the_same_puzzle_for_ever() {
        let deal = |&level| Puzzle::seeded(level, 42).givens().to_string();
        assert_eq!(
            Level::VARIANTS.iter().map(deal).collect::<Vec<_>>(),
            [
                "6...8.12.5....13.72137.....1....6.8...28576...3.9....4.....42959.56....3.41.9...6",
                "7.......8..5...2.6..82...49...5.4..7..67.14..1..9.8...54...79..3.2...5..9.......4",
                ".6.1.....173..4..62..7...91.1......23...2...54......8.63...5..48..4..567.....1.3.",
                "..41.9...5....8.6...623.....6..1.3...8.4.6.2...2.5..1.....971...4.5....7...3.49.."
            ]
        );
    }
}
