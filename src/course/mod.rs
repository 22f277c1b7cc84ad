//! Take-home assignments: their rules, one student's way through them, and the marks.

mod marks;
mod progress;
pub mod roster;

use jiff::Timestamp;

pub use self::marks::{Attempt, Student, grade_sheet, transcript};
pub use self::progress::{Graded, Progress};
use crate::game::bulls::Length;

/// What an assignment asks of one student.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// In each attempt.
    pub games: u32,
    pub digits: Length,
    /// In each game.
    pub tries: u32,
    pub attempts: u32,
    pub due: Option<Timestamp>,
}

impl Rules {
    pub const USUAL: Self =
        Self { games: 20, digits: Length::Four, tries: 12, attempts: 3, due: None };
}
