//! The courses' console programs, as state machines that a console or a socket can drive.

pub mod bulls;
pub mod sudoku;

use rand::Rng;

use crate::game::Kind;
use crate::protocol::Line;

/// What a dialogue does with a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Turn {
    /// Prints this, which ends in a prompt, and reads another line.
    Ask(String),
    /// Prints this, and the program ends.
    End(String),
    /// Waits for something from outside.
    Need(sudoku::Need),
}

#[derive(Clone, Debug)]
pub enum Dialogue {
    Bulls(bulls::Dialogue),
    Sudoku(Box<sudoku::Dialogue>),
}

impl Dialogue {
    /// A new dialogue, and its first prompt.
    pub fn open(kind: Kind, keeping: sudoku::Keeping) -> (Self, String) {
        match kind {
            Kind::Bulls => {
                let (dialogue, prompt) = bulls::Dialogue::open();
                (Self::Bulls(dialogue), prompt.into())
            }
            Kind::Sudoku => {
                let (dialogue, prompt) = sudoku::Dialogue::open(keeping);
                (Self::Sudoku(Box::new(dialogue)), prompt)
            }
        }
    }

    /// Goes back to a Sudoku that was broken off, at its menu. Bulls & Cows starts afresh.
    pub fn reopen(self, kind: Kind) -> Option<(Self, String)> {
        let (Self::Sudoku(mut dialogue), Kind::Sudoku) = (self, kind) else { return None };
        let prompt = dialogue.menu("");
        Some((Self::Sudoku(dialogue), prompt))
    }

    pub fn answer(&mut self, line: &Line, rng: &mut dyn Rng) -> Turn {
        match self {
            Self::Bulls(dialogue) => dialogue.answer(line, rng),
            Self::Sudoku(dialogue) => dialogue.answer(line, rng),
        }
    }

    /// Takes what came of a [`Turn::Need`], and returns what to print.
    pub fn supply(&mut self, outcome: Result<sudoku::Supplied, String>) -> String {
        match self {
            Self::Bulls(_) => String::new(),
            Self::Sudoku(dialogue) => dialogue.supply(outcome),
        }
    }
}
