//! Sets of cells and of digits, and the sets that units and peers make.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use super::{Cell, Digit, Unit};

/// Declares a set with a bit for each member. The solver spends its time in these.
macro_rules! bit_set {
    ($set:ident($bits:ty) of $size:literal $member:ident) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $set(pub(super) $bits);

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

impl fmt::Display for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|digit| digit.fmt(f))
    }
}

impl Cell {
    /// The other cells in this cell's row, column and box.
    pub fn peers(self) -> Cells {
        Cells(PEERS[self.index()])
    }
}

impl Unit {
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
