//! Undoes [`Puzzle::shuffled`]. A room stores each player's puzzle but not how it was shuffled, so
//! the shuffle is found again from the two puzzles.

use std::array::from_fn;
use std::sync::LazyLock;

use itertools::{Itertools, iproduct};

use crate::games::sudoku::{Cell, Digit, Entry, Grid, Puzzle};

/// For each of nine rows, columns or digits of a copy, its index in the original.
type Order = [usize; 9];

/// The 1,296 orders of the columns that keep each box together.
static COLUMN_ORDERS: LazyLock<Vec<Order>> = LazyLock::new(|| {
    let threes = (0..3).permutations(3).collect_vec();
    iproduct!(&threes, &threes, &threes, &threes)
        .map(|(stacks, a, b, c)| from_fn(|at| 3 * stacks[at / 3] + [a, b, c][at / 3][at % 3]))
        .collect()
});

pub struct Unshuffle {
    rows: Order,
    columns: Order,
    digits: Order,
}

impl Unshuffle {
    /// Returns `None` if `copy` is not a shuffled copy of `original`.
    pub fn find(copy: &Puzzle, original: &Puzzle) -> Option<Self> {
        let (from, to) = (indexes(copy.solution()), indexes(original.solution()));
        // The order of the columns and the place of one row settle the digits, and so the other rows.
        let attempt = |(&columns, first_row): (&Order, usize)| {
            let (mut digits, mut rows) = ([0; 9], [first_row; 9]);
            (0..9).for_each(|column| digits[from[0][column]] = to[first_row][columns[column]]);
            for row in 1..9 {
                let fits =
                    |other: &Order| (0..9).all(|it| other[columns[it]] == digits[from[row][it]]);
                rows[row] = to.iter().position(fits)?;
            }
            let back = Self { rows, columns, digits };
            let givens: Grid = copy.givens().entries().map(|it| back.entry(it)).collect();
            (givens == *original.givens()).then_some(back)
        };
        iproduct!(COLUMN_ORDERS.iter(), 0..9).find_map(attempt)
    }

    /// The entry in the original that an entry in the copy stands for.
    pub fn entry(&self, Entry { cell, digit }: Entry) -> Entry {
        let moved = |order: &Order, it: Digit| Digit::at(order[it.index()]);
        Entry {
            cell: Cell::new(moved(&self.rows, cell.row()), moved(&self.columns, cell.column())),
            digit: moved(&self.digits, digit),
        }
    }
}

/// The index of each digit of a solution, by row and column.
fn indexes(solution: &Grid) -> [Order; 9] {
    from_fn(|row| from_fn(|column| solution[Cell::at(9 * row + column)].map_or(0, Digit::index)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::sudoku::Level;
    use crate::random;

    #[test]
    fn a_shuffled_puzzle_is_mapped_back_and_another_puzzle_is_not() {
        let mut rng = random::seeded(1);
        for seed in 0..20 {
            let original = Puzzle::seeded(Level::Easy, seed);
            let copy = original.shuffled(&mut rng);
            let back = Unshuffle::find(&copy, &original).unwrap();
            let solution: Grid = copy.solution().entries().map(|it| back.entry(it)).collect();
            assert_eq!(solution, *original.solution());
            assert!(Unshuffle::find(&copy, &Puzzle::seeded(Level::Easy, seed + 1)).is_none());
        }
    }
}
