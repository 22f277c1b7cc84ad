//! Makes puzzles: fills a grid, then empties cells for as long as one solution remains.
//!
//! The result depends only on the random draws and on the levels' definitions. It never depends on
//! the solver's search order, so changing the solver cannot change a seed's puzzle.

use rand::Rng;

use super::board::Board;
use super::techniques::level_within;
use super::{Cell, Digit, Entry, Grid, Level, solver};
use crate::random;

/// An easy puzzle keeps this many givens, so that there is always a single in plain sight.
const EASY_GIVENS: usize = 36;

/// Givens with exactly one solution and of exactly this level, and that solution.
pub fn generate(level: Level, rng: &mut dyn Rng) -> (Grid, Grid) {
    loop {
        let Some(solution) = full_grid(rng) else { continue };
        // Cells are emptied in symmetric pairs, as in a printed puzzle.
        let mut pairs: Vec<_> = (0..=40).map(|n| [Cell::at(n), Cell::at(80 - n)]).collect();
        random::shuffle(&mut pairs, rng);
        let mut givens = solution;
        pairs.retain(|&pair| {
            let has_spare = level > Level::Easy || givens.filled().len() > EASY_GIVENS;
            has_spare && try_emptying(&mut givens, pair)
        });
        // A puzzle that came out too hard often reaches the right level with one pair put back.
        let eased = pairs.iter().map(|pair| {
            let mut eased = givens;
            pair.iter().for_each(|&cell| eased[cell] = solution[cell]);
            eased
        });
        let found = match level_within(&givens, level) {
            Some(reached) => (reached == level).then_some(givens),
            None => eased.into_iter().find(|eased| level_within(eased, level) == Some(level)),
        };
        if let Some(givens) = found {
            return (givens, solution);
        }
    }
}

/// A random full grid. Each cell gets its own random order of digits, and the result is the first
/// solution in that order.
fn full_grid(rng: &mut dyn Rng) -> Option<Grid> {
    fn fill(mut board: Board, digit_orders: &[[Digit; 9]; 81]) -> Option<Grid> {
        board.fill_singles().ok()?;
        let Some(cell) = board.open().first() else { return Some(board.grid()) };
        let mut digits =
            digit_orders[cell.index()].into_iter().filter(|&it| board.spots(it).has(cell));
        digits.find_map(|digit| fill(board.with(Entry { cell, digit }), digit_orders))
    }
    let digit_orders = std::array::from_fn(|_| shuffled_digits(rng));
    fill(Board::new(&Grid::EMPTY), &digit_orders)
}

pub fn shuffled_digits(rng: &mut dyn Rng) -> [Digit; 9] {
    let mut digits = std::array::from_fn(Digit::at);
    random::shuffle(&mut digits, rng);
    digits
}

/// The nine rows or columns in an order that keeps each box together.
pub fn shuffled_lines(rng: &mut dyn Rng) -> [Digit; 9] {
    let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    random::shuffle(&mut bands, rng);
    bands.iter_mut().for_each(|band| random::shuffle(band, rng));
    std::array::from_fn(|line| Digit::at(bands[line / 3][line % 3]))
}

/// Empties two cells, unless that would let in a second solution.
fn try_emptying(givens: &mut Grid, cells: [Cell; 2]) -> bool {
    let mut fewer = *givens;
    cells.iter().for_each(|&cell| fewer[cell] = None);
    let board = Board::new(&fewer);
    // A second solution would have to differ in one of the two cells.
    let is_forced = cells.into_iter().all(|cell| {
        let mut otherwise = board;
        givens[cell].into_iter().for_each(|digit| otherwise.rule_out(Entry { cell, digit }));
        solver::solutions(otherwise, 1).is_ok_and(|found| found.is_empty())
    });
    if is_forced {
        *givens = fewer;
    }
    is_forced
}
