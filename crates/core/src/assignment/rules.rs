//! What an assignment asks of a student.

use jiff::Timestamp;

use crate::games::bulls::Length;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// How many games each attempt has.
    pub games: u32,
    pub digits: Length,
    /// How many guesses each game allows.
    pub tries: u32,
    pub attempts: u32,
    pub due: Option<Timestamp>,
}

impl Rules {
    pub const DEFAULT: Self =
        Self { games: 20, digits: Length::Four, tries: 12, attempts: 3, due: None };
}
