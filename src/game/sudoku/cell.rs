//! The parts of a grid: digits, cells, the units that cells lie in, and sets of each.

use std::fmt;
use std::num::NonZeroU8;
use std::ops::{BitAnd, BitOr, Sub};
use std::str::FromStr;

use thiserror::Error;

/// Some text was not the digits from 1 to 9 that were wanted.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("rows, columns and digits each run from 1 to 9")]
pub struct BadDigits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    /// Row by row.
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

    /// The other cells in this cell's row, column and box.
    pub fn peers(self) -> Cells {
        Cells(PEERS[self.index()])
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
    /// Boxes first, since that is where people look first.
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

    pub fn cells(self) -> Cells {
        Cells(UNITS[self.index()])
    }
}

const fn units_of(cell: usize) -> [usize; 3] {
    [cell / 27 * 3 + cell % 9 / 3, 9 + cell / 9, 18 + cell % 9]
}

static UNITS: [u128; 27] = {
    let (mut units, mut n) = ([0; 27], 0);
    while n < 81 * 3 {
        units[units_of(n / 3)[n % 3]] |= 1 << (n / 3);
        n += 1;
    }
    units
};

static PEERS: [u128; 81] = {
    let (mut peers, mut cell) = ([0; 81], 0);
    while cell < 81 {
        let [a, b, c] = units_of(cell);
        peers[cell] = (UNITS[a] | UNITS[b] | UNITS[c]) & !(1 << cell);
        cell += 1;
    }
    peers
};

/// Declares a set with a bit for each member. The solver spends its time in these.
macro_rules! bit_set {
    ($set:ident($bits:ty) of $size:literal $member:ident) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $set($bits);

        impl $set {
            pub const ALL: Self = Self((1 << $size) - 1);

            pub fn of(member: $member) -> Self {
                Self(1 << member.index())
            }

            pub fn has(self, member: $member) -> bool {
                !(self & Self::of(member)).is_empty()
            }

            pub fn is_empty(self) -> bool {
                self.0 == 0
            }

            pub fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            pub fn first(self) -> Option<$member> {
                (self.0 != 0).then(|| $member::at(self.0.trailing_zeros() as usize))
            }

            /// The member, if there is exactly one.
            pub fn only(self) -> Option<$member> {
                if self.0 & self.0.wrapping_sub(1) == 0 { self.first() } else { None }
            }

            pub fn iter(mut self) -> impl Iterator<Item = $member> + Clone {
                std::iter::from_fn(move || self.first().inspect(|_| self.0 &= self.0 - 1))
            }
        }

        impl FromIterator<$member> for $set {
            fn from_iter<I: IntoIterator<Item = $member>>(members: I) -> Self {
                members.into_iter().fold(Self(0), |set, member| set | Self::of(member))
            }
        }

        impl BitAnd for $set {
            type Output = Self;

            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl BitOr for $set {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl Sub for $set {
            type Output = Self;

            fn sub(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }
    };
}

bit_set!(Cells(u128) of 81 Cell);
bit_set!(Digits(u16) of 9 Digit);

impl Digits {
    /// Every subset with `size` members.
    pub fn subsets(self, size: usize) -> impl Iterator<Item = Self> {
        let smaller = move |&bits: &u16| (bits > 0).then(|| (bits - 1) & self.0);
        std::iter::successors(Some(self.0), smaller).map(Self).filter(move |set| set.len() == size)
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

impl fmt::Display for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|digit| digit.fmt(f))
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
