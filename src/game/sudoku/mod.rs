//! Number Puzzle: a 9 by 9 Sudoku with the course's scoring.

mod board;
mod cell;
mod game;
mod generator;
mod grid;
mod logic;
mod moves;
mod puzzle;
mod sets;
mod solver;

use serde::{Deserialize, Serialize};

pub use self::cell::{BadDigits, Cell, Digit, Entry, Unit, read_digits};
pub use self::game::Game;
pub use self::grid::{BadGrid, Grid};
pub use self::logic::{Elimination, Level, Pattern, Step};
pub use self::moves::Move;
pub use self::puzzle::{Flaw, Puzzle};
pub use self::sets::{Cells, Digits};

/// The puzzle that AQA set for AS Computer Science in 2022.
pub const PUZZLE1: &str =
    "8.5.....79..5.4...41..6.......7..16.1..4.6..3.58..1.......1..49...2.7..12.....5.6";

/// Where a game's puzzle comes from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    #[default]
    Random,
    Seeded(u64),
    Named(String),
    Given(Box<Grid>),
}

/// The game that somebody asked for. What they left open is `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipe {
    pub level: Option<Level>,
    pub source: Source,
}

impl Recipe {
    /// Fills what this recipe leaves open from an earlier one.
    pub fn or(self, earlier: &Self) -> Self {
        let keeps_source = self.source == Source::Random && self.level.is_none();
        Self {
            level: self.level.or(earlier.level),
            source: if keeps_source { earlier.source.clone() } else { self.source },
        }
    }
}
