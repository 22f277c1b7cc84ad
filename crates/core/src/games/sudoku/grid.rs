//! A grid of 81 cells, each empty or holding a digit.

use std::fmt::{self, Write};
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use serde::{Serialize, Serializer};
use thiserror::Error;

use super::{Cell, Cells, Digit, Digits, Entry, Unit};

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct Grid([Option<Digit>; 81]);

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum BadGrid {
    #[error("a grid has 81 characters, and this has {0}")]
    Length(usize),
    #[error("{0} is neither a digit nor a dot")]
    Character(Cell),
}

impl Grid {
    pub const EMPTY: Self = Self([None; 81]);

    /// Reads one character of a grid. `Some(None)` is an empty cell, and `None` is a bad character.
    pub fn read_cell(c: char) -> Option<Option<Digit>> {
        if matches!(c, '.' | '0' | '_' | '*') { Some(None) } else { Digit::from_char(c).map(Some) }
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry> + Clone {
        Cell::all().filter_map(|cell| Some(Entry { cell, digit: self[cell]? }))
    }

    pub fn filled(&self) -> Cells {
        self.entries().map(|entry| entry.cell).collect()
    }

    pub fn empty(&self) -> Cells {
        Cells::ALL - self.filled()
    }

    /// The cells filled here that hold something else in `other`.
    pub fn differences(&self, other: &Self) -> Cells {
        self.filled().iter().filter(|&cell| self[cell] != other[cell]).collect()
    }

    /// Whether every unit holds every digit.
    pub fn is_solved(&self) -> bool {
        let digits = |unit: Unit| unit.cells().iter().filter_map(|cell| self[cell]).collect();
        Unit::all().all(|unit| Digits::ALL == digits(unit))
    }

    /// The first two equal digits that share a unit.
    pub fn clash(&self) -> Option<(Entry, Cell)> {
        self.entries().find_map(|entry| {
            let twin = entry.cell.peers().iter().find(|&peer| self[peer] == Some(entry.digit))?;
            Some((entry, twin))
        })
    }
}

impl FromIterator<Entry> for Grid {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        let mut grid = Self::EMPTY;
        entries.into_iter().for_each(|entry| grid[entry.cell] = Some(entry.digit));
        grid
    }
}

impl Index<Cell> for Grid {
    type Output = Option<Digit>;

    fn index(&self, cell: Cell) -> &Option<Digit> {
        &self.0[cell.index()]
    }
}

impl IndexMut<Cell> for Grid {
    fn index_mut(&mut self, cell: Cell) -> &mut Option<Digit> {
        &mut self.0[cell.index()]
    }
}

impl FromStr for Grid {
    type Err = BadGrid;

    fn from_str(text: &str) -> Result<Self, BadGrid> {
        let length = text.chars().count();
        if length != 81 {
            return Err(BadGrid::Length(length));
        }
        let mut grid = Self::EMPTY;
        for (cell, c) in Cell::all().zip(text.chars()) {
            grid[cell] = Self::read_cell(c).ok_or(BadGrid::Character(cell))?;
        }
        Ok(grid)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = |digit: &Option<Digit>| digit.map_or('.', |d| char::from(b'0' + d.get()));
        self.0.iter().try_for_each(|digit| f.write_char(written(digit)))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}
