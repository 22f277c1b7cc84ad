//! What a player can do to a grid, and how `HISTORY` shows it.

use std::fmt;

use super::{BadDigits, Cell, Digits, Entry, read_digits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumCount)]
pub enum Move {
    Put(Entry),
    /// An entry in the classic menu, where only a check notices that the grid is solved.
    Write(Entry),
    Erase(Cell),
    Note(Cell, Digits),
    Undo(u16),
    Redo,
    Check,
    /// A hint points out a mistake first, so it costs what a check does.
    Hint,
}

impl Move {
    /// Reads a cell and the digits to note in it.
    pub fn note(text: &str) -> Result<Self, BadDigits> {
        let [row, column, ref digits @ ..] = read_digits(text)?[..] else { return Err(BadDigits) };
        Ok(Self::Note(Cell::new(row, column), digits.iter().copied().collect()))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Put(entry) => write!(f, "put {entry}"),
            Self::Write(entry) => write!(f, "write {entry}"),
            Self::Erase(cell) => write!(f, "erase {}", cell.label()),
            Self::Note(cell, digits) if digits.is_empty() => write!(f, "note {}", cell.label()),
            Self::Note(cell, digits) => write!(f, "note {} {digits}", cell.label()),
            Self::Undo(steps) => write!(f, "undo {steps}"),
            Self::Redo => f.write_str("redo"),
            Self::Check => f.write_str("check"),
            Self::Hint => f.write_str("hint"),
        }
    }
}

#[cfg(test)]
impl std::str::FromStr for Move {
    type Err = BadDigits;

    fn from_str(text: &str) -> Result<Self, BadDigits> {
        match text.split_once(' ').unwrap_or((text, "")) {
            ("put", entry) => entry.parse().map(Self::Put),
            ("write", entry) => entry.parse().map(Self::Write),
            ("erase", cell) => cell.parse().map(Self::Erase),
            ("note", rest) => Self::note(rest),
            ("undo", steps) => steps.parse().map(Self::Undo).or(Err(BadDigits)),
            ("redo", "") => Ok(Self::Redo),
            ("check", "") => Ok(Self::Check),
            ("hint", "") => Ok(Self::Hint),
            _ => Err(BadDigits),
        }
    }
}
