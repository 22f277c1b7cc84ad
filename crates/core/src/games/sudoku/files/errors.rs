//! What can be wrong with a puzzle file. No message quotes a file, which might be a solution.

use std::fmt;

use thiserror::Error;

use crate::games::MAX_MOVES;
use crate::games::sudoku::{BadGrid, Cell, Flaw};
use crate::protocol::{Cause, Refusal};

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Problem {
    #[error("{0}")]
    Unreadable(String),
    #[error("there is nothing in it")]
    Empty,
    #[error("expected {0}")]
    BadLine(&'static str),
    #[error(transparent)]
    BadGrid(#[from] BadGrid),
    #[error("a grid has nine rows, and this has {0}")]
    BadRows(usize),
    #[error("{0} is given two different digits")]
    GivenTwice(Cell),
    #[error("it disagrees with {file} at {cell}")]
    WrongSolution { file: String, cell: Cell },
    #[error("another puzzle has the same name")]
    SameName,
    #[error("it is a kept game of another puzzle")]
    OtherPuzzle,
    #[error("it should hold {said} entries, and holds {found}")]
    WrongCount { said: usize, found: usize },
    #[error("it holds more than {MAX_MOVES} entries")]
    TooManyEntries,
    #[error(transparent)]
    Flaw(#[from] Flaw),
}

impl Problem {
    pub fn cause(&self) -> Cause {
        match self {
            Self::Unreadable(_) => Cause::Unreadable,
            Self::Empty => Cause::Empty,
            Self::BadLine(_) => Cause::BadLine,
            Self::BadGrid(_) => Cause::BadGrid,
            Self::BadRows(_) => Cause::BadRows,
            Self::GivenTwice(_) => Cause::Clash,
            Self::WrongSolution { .. } => Cause::WrongSolution,
            Self::SameName => Cause::SameName,
            Self::OtherPuzzle => Cause::OtherPuzzle,
            Self::WrongCount { .. } => Cause::WrongCount,
            Self::TooManyEntries => Cause::TooManyEntries,
            Self::Flaw(flaw) => flaw.cause(),
        }
    }

    pub(super) fn at(self, line: usize) -> Located {
        Located { line: Some(line), problem: self }
    }
}

/// A problem, and its line if it has one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Located {
    pub line: Option<usize>,
    pub problem: Problem,
}

impl Located {
    pub fn within(self, file: &str) -> BadFile {
        BadFile { file: file.into(), line: self.line, problem: self.problem }
    }
}

impl From<Problem> for Located {
    fn from(problem: Problem) -> Self {
        Self { line: None, problem }
    }
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub struct BadFile {
    pub file: String,
    pub line: Option<usize>,
    pub problem: Problem,
}

impl fmt::Display for BadFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(", line {line}")).unwrap_or_default();
        write!(f, "{}{line}: {}.", self.file, self.problem)
    }
}

impl From<BadFile> for Refusal {
    fn from(bad: BadFile) -> Self {
        bad.problem.cause().because(bad.to_string())
    }
}
