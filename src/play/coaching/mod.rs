//! Hints and reviews. They can take a while, so they are questions that a worker answers.

mod bulls;
mod explain;
mod sudoku;

use crate::game::Game;
use crate::protocol::Message;

#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    Hint(Game),
    Review(Game),
}

impl Question {
    /// The answer, if it takes no time.
    pub fn answer_at_once(&self) -> Option<Message> {
        let Self::Hint(Game::Bulls(game)) = self else { return None };
        bulls::book_hint(game.length(), game.clues())
    }

    pub fn answer(&self) -> Message {
        match self {
            Self::Hint(Game::Bulls(game)) => bulls::hint(game.length(), game.clues()),
            Self::Hint(Game::Sudoku(game)) => sudoku::hint(game),
            Self::Review(game @ Game::Bulls(bulls)) => {
                bulls::review(opening(game), bulls.length(), bulls.clues())
            }
            Self::Review(game @ Game::Sudoku(sudoku)) => sudoku::review(opening(game), sudoku),
        }
    }
}

fn opening(game: &Game) -> Message {
    Message::ok("review")
        .with("game", <&str>::from(game.kind()))
        .with("tries", game.tries())
        .with("hints", game.hints())
}
