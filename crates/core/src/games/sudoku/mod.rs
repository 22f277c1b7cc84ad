//! Number Puzzle: a 9 by 9 Sudoku with the course's scoring.

mod board;
mod cell;
pub mod classic;
mod coach;
mod commands;
mod copies;
mod drawing;
pub mod files;
mod game;
mod generator;
mod grid;
mod homework;
pub mod messages;
mod moves;
mod options;
mod puzzle;
mod replies;
mod sets;
mod solver;
mod techniques;

pub use self::cell::{BadDigits, Cell, Digit, Entry, Unit, read_digits};
pub use self::commands::ErrorCode;
pub use self::game::{Game, IllegalMove};
pub use self::grid::{BadGrid, Grid};
pub use self::moves::Move;
pub use self::options::{Options, Source};
pub use self::puzzle::{Flaw, Puzzle};
pub use self::sets::{Cells, Digits};
pub use self::techniques::{Deduction, Elimination, Level, Pattern};

/// The puzzle that AQA set for AS Computer Science in 2022.
pub const PUZZLE1: &str =
    "8.5.....79..5.4...41..6.......7..16.1..4.6..3.58..1.......1..49...2.7..12.....5.6";
