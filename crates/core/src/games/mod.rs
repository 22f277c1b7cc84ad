//! The games. Each has a folder, and implements the traits in [`interface`].
//!
//! All other code uses [`GameOptions`], [`Puzzle`], [`Game`] and [`Move`]. These are enums with a
//! variant for each game, and they pass each call on to that game.

mod action;
mod bot;
pub mod classic;
mod dispatch;
pub mod interface;
mod messages;
mod options;
mod rules;
mod slides;

pub mod bulls;
pub mod sudoku;

// The first is the default.
dispatch::games! {
    Bulls(bulls::Game),
    Sudoku(sudoku::Game),
}

pub use self::action::{Action, Question, Response};
pub use self::bot::Strength;
pub use self::bulls::messages::Guessed;
pub use self::interface::{Progress, Summary, Visibility};
pub use self::options::refuse_leftover;
pub use self::rules::{Illegal, MAX_MOVES, State};
pub use self::slides::{Mistake, Slide, of_you};

impl Game {
    /// The latest guess, in a game whose answer another player can choose and so may watch.
    pub fn latest_guess(&self) -> Option<Guessed> {
        match self {
            Self::Bulls(game) => game.latest_guess(),
            Self::Sudoku(_) => None,
        }
    }
}
