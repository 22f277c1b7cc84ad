//! The parts of a grid: digits, cells, and the units that cells lie in.

use std::fmt;
use std::num::NonZeroU8;
use std::str::FromStr;

use thiserror::Error;

/// Some text was not the digits from 1 to 9 that were wanted.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("rows, columns and digits each run from 1 to 9")]
pub struct BadDigits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "number"))]
pub struct Digit(NonZeroU8);

impl Digit {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..9).map(Self::at)
    }

    pub fn from_char(c: char) -> Option<Self> {
        NonZeroU8::new(c.to_digit(10)? as u8).map(Self)
    }

    pub(super) fn at(index: usize) -> Self {
        Self(NonZeroU8::MIN.saturating_add((index % 9) as u8))
    }

    pub fn get(self) -> u8 {
        self.0.get()
    }

    pub fn index(self) -> usize {
        usize::from(self.get() - 1)
    }
}

/// Reads digits from 1 to 9, which may have spaces or commas between them.
pub fn read_digits(text: &str) -> Result<Vec<Digit>, BadDigits> {
    let written = text.chars().filter(|&c| !c.is_whitespace() && c != ',');
    written.map(|c| Digit::from_char(c).ok_or(BadDigits)).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(u8);

impl Cell {
    /// Every cell, row by row.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..81).map(Self)
    }

    pub fn new(row: Digit, column: Digit) -> Self {
        Self::at(row.index() * 9 + column.index())
    }

    pub(super) fn at(index: usize) -> Self {
        Self((index % 81) as u8)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn row(self) -> Digit {
        Digit::at(self.index() / 9)
    }

    pub fn column(self) -> Digit {
        Digit::at(self.index())
    }

    /// This cell as a player types it: row, then column.
    pub fn label(self) -> String {
        format!("{}{}", self.row(), self.column())
    }
}

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub cell: Cell,
    pub digit: Digit,
}

/// A box, a row or a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit(u8);

impl Unit {
    /// Every unit. The boxes come first, since that is where people look first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..27).map(Self)
    }

    pub fn row(number: Digit) -> Self {
        Self(8 + number.get())
    }

    pub fn column(number: Digit) -> Self {
        Self(17 + number.get())
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn is_box(self) -> bool {
        self.0 < 9
    }
}

impl FromStr for Cell {
    type Err = BadDigits;

    fn from_str(text: &str) -> Result<Self, BadDigits> {
        let [row, column] = read_digits(text)?[..] else { return Err(BadDigits) };
        Ok(Self::new(row, column))
    }
}

impl FromStr for Entry {
    type Err = BadDigits;

    fn from_str(text: &str) -> Result<Self, BadDigits> {
        let [row, column, digit] = read_digits(text)?[..] else { return Err(BadDigits) };
        Ok(Self { cell: Cell::new(row, column), digit })
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row(), self.column())
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.cell.label(), self.digit)
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", ["box", "row", "column"][self.index() / 9], self.0 % 9 + 1)
    }
}
