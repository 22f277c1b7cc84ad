//! The course's first puzzle, in each form that tests need.

pub use bullpen_core::games::sudoku::PUZZLE1;

use super::Client;

pub const SOLUTION1: &str =
    "865192437932574618417863952324789165179456823658321794783615249596247381241938576";

/// A row, column and digit for each cell of `grid` that `wanted` accepts the index of.
fn entries(grid: &str, wanted: impl Fn(usize) -> bool) -> Vec<String> {
    let cells = grid.char_indices().filter(|&(index, digit)| digit != '.' && wanted(index));
    cells.map(|(index, digit)| format!("{}{}{digit}", index / 9 + 1, index % 9 + 1)).collect()
}

/// The entries that finish a grid.
pub fn answers(grid: &str) -> Vec<String> {
    let puzzle = bullpen_core::games::sudoku::Puzzle::new(grid.parse().unwrap()).unwrap();
    entries(&puzzle.solution().to_string(), |index| grid.as_bytes()[index] == b'.')
}

pub fn givens_file() -> String {
    entries(PUZZLE1, |_| true).join("\n") + "\n"
}

pub fn solution_file() -> String {
    (0..9).map(|row| format!("{}\n", &SOLUTION1[9 * row..][..9])).collect()
}

/// Makes right entries, of which only the last finishes the grid.
pub fn finish_grid(client: &mut Client, entries: &[String]) -> super::Received {
    let (last, others) = entries.split_last().unwrap();
    others.iter().for_each(|entry| drop(client.ask(entry, "OK placed")));
    client.ask(last, "OK won")
}
