//! Bulls & Cows: find a code of distinct digits from the scores of your guesses.

pub mod classic;
pub mod coach;
mod code;
mod commands;
mod game;
mod homework;
pub mod messages;
mod options;
mod puzzle;

pub use self::code::{BadCode, Clue, Code, Length, Score, read_integer};
pub use self::commands::ErrorCode;
pub use self::game::Game;
pub use self::options::{Options, Source};
pub use self::puzzle::Puzzle;
