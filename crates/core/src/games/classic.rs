//! The courses' console programs, as state machines that a console or a socket can drive.

use std::ops::ControlFlow;

use rand::Rng;

pub use super::sudoku::classic::{Loaded, SaveTarget, StorageRequest, Turn};
use super::{Game, Move, bulls, sudoku};
use crate::protocol::{Line, Token, choices};

choices! {
    /// A course's program. A game need not have one.
    Program {
        Bulls,
        Sudoku,
    }
}

#[derive(Clone, Debug)]
pub enum Dialogue {
    Bulls(bulls::classic::Dialogue),
    Sudoku(Box<sudoku::classic::Dialogue>),
}

impl Dialogue {
    /// A new dialogue, and its first prompt.
    pub fn open(program: Program, save_target: SaveTarget) -> (Self, String) {
        match program {
            Program::Bulls => {
                let (dialogue, prompt) = bulls::classic::Dialogue::open();
                (Self::Bulls(dialogue), prompt.into())
            }
            Program::Sudoku => {
                let (dialogue, prompt) = sudoku::classic::Dialogue::open(save_target);
                (Self::Sudoku(Box::new(dialogue)), prompt)
            }
        }
    }

    /// Returns to the menu of an interrupted Sudoku dialogue. Returns `None` for Bulls & Cows,
    /// which always starts afresh.
    pub fn reopen(self, program: Program) -> Option<(Self, String)> {
        let (Self::Sudoku(mut dialogue), Program::Sudoku) = (self, program) else { return None };
        let prompt = dialogue.menu("");
        Some((Self::Sudoku(dialogue), prompt))
    }

    pub fn answer(&mut self, line: &Line, rng: &mut dyn Rng) -> Turn {
        match self {
            Self::Bulls(dialogue) => match dialogue.answer(line, rng) {
                ControlFlow::Continue(text) => Turn::Ask(text),
                ControlFlow::Break(text) => Turn::End(text),
            },
            Self::Sudoku(dialogue) => dialogue.answer(line, rng),
        }
    }

    /// The resume code of the current game, if it has been kept.
    pub fn resume_code(&self) -> Option<Token> {
        self.kept_game().map(|(_, code)| code)
    }

    /// The kept game, and the move that was made in it since the dialogue was in the state
    /// `earlier`.
    pub fn move_since(&self, earlier: &Self) -> Option<(Game, Move)> {
        let ((game, _), (before, _)) = self.kept_game().zip(earlier.kept_game())?;
        let made = *game.steps().get(before.steps().len())?;
        Some((Game::Sudoku(Box::new(game.clone())), Move::Sudoku(made)))
    }

    /// How many moves the current game holds.
    pub fn move_count(&self) -> usize {
        match self {
            Self::Bulls(_) => 0,
            Self::Sudoku(dialogue) => dialogue.move_count(),
        }
    }

    /// Forgets the current game.
    pub fn unload(&mut self) {
        if let Self::Sudoku(dialogue) = self {
            dialogue.unload();
        }
    }

    fn kept_game(&self) -> Option<(&sudoku::Game, Token)> {
        match self {
            Self::Bulls(_) => None,
            Self::Sudoku(dialogue) => dialogue.kept_game(),
        }
    }

    /// Takes the outcome of a [`Turn::Storage`], and returns what to print.
    pub fn finish_request(&mut self, outcome: Result<Loaded, String>) -> String {
        match self {
            Self::Bulls(_) => String::new(),
            Self::Sudoku(dialogue) => dialogue.finish_request(outcome),
        }
    }
}
