//! What a terminal reports besides lines: its size, and single keys.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{ErrorCode, Refusal};

const COLUMNS: RangeInclusive<usize> = 40..=400;
const ROWS: RangeInclusive<usize> = 20..=120;

/// A size that the screen can be drawn at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    columns: usize,
    rows: usize,
}

impl Default for Size {
    fn default() -> Self {
        Self { columns: 80, rows: 24 }
    }
}

impl Size {
    /// The supported size that is nearest to the one that a terminal reports. Returns `None` for a
    /// zero, which means that the terminal does not know its size.
    pub fn nearest(columns: usize, rows: usize) -> Option<Self> {
        let fit =
            |length: usize, range: RangeInclusive<_>| length.clamp(*range.start(), *range.end());
        (columns > 0 && rows > 0)
            .then(|| Self { columns: fit(columns, COLUMNS), rows: fit(rows, ROWS) })
    }

    pub fn columns(self) -> usize {
        self.columns
    }

    pub fn rows(self) -> usize {
        self.rows
    }
}

/// Reads a size such as `160x50`.
impl FromStr for Size {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let read = || {
            let (columns, rows) = text.split_once(['x', 'X', '×'])?;
            let (columns, rows) = (columns.trim().parse().ok()?, rows.trim().parse().ok()?);
            (COLUMNS.contains(&columns) && ROWS.contains(&rows)).then_some(Self { columns, rows })
        };
        read().ok_or_else(|| {
            let [least, most] = [RangeInclusive::start, RangeInclusive::end]
                .map(|end| format!("{}x{}", end(&COLUMNS), end(&ROWS)));
            ErrorCode::BadOption.because(format!(
                "Give the width and height, from {least} to {most}, such as PLAY 160x50."
            ))
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Character(char),
    Enter,
    Backspace,
    Delete,
    EraseLine,
    /// Ctrl-W.
    EraseWord,
    /// Ctrl-K.
    EraseToEnd,
    Home,
    End,
    /// Ctrl-P, which recalls a line even where the Up arrow moves round a board.
    EarlierLine,
    /// Ctrl-N.
    LaterLine,
    Tab,
    Arrow(Direction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Right,
    Left,
}
