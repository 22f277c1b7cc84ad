//! Sudoku as an assignment.

use super::messages::Reply;
use super::{Game, Level, Move, Options, Source};
use crate::games::interface::{self, Game as _};

impl interface::Homework for Game {
    fn for_assignments() -> Options {
        Options { level: Some(Level::default()), source: Source::Random }
    }

    fn try_limit(_: &Options) -> Option<u32> {
        None
    }

    /// Nine checks, one for each digit, would solve any grid.
    fn is_help(made: Move) -> bool {
        made == Move::Check
    }

    fn is_unlucky(&self) -> bool {
        false
    }

    fn label(&self) -> Option<String> {
        Some(format!("grid {}", self.puzzle().givens()))
    }

    fn transcript(&self) -> Vec<String> {
        self.steps().iter().map(Move::to_string).collect()
    }

    fn add_mark(ending: &mut Reply, student_mark: f64) {
        if let Reply::Won { mark, .. } | Reply::Lost { mark, .. } = ending {
            *mark = Some(student_mark);
        }
    }
}
