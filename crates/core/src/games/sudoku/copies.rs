//! Recognises a grid that was copied from a puzzle, even with entries added or givens left out.
//!
//! The test looks only at the cells of the puzzle's givens, and never at its solution. Its result
//! therefore reveals nothing about the cells that a player has to fill.

use super::Grid;

pub fn is_copy(typed: &Grid, givens: &Grid) -> bool {
    // For each digit of the givens, how often each digit was typed in its place.
    let mut counts = [[0usize; 9]; 9];
    let mut is_given = [false; 9];
    for given in givens.entries() {
        is_given[given.digit.index()] = true;
        if let Some(digit) = typed[given.cell] {
            counts[given.digit.index()][digit.index()] += 1;
        }
    }
    let total = givens.filled().len();
    let same: usize = (0..9).map(|digit| counts[digit][digit]).sum();
    // The copy may have its digits renamed. A digit's first match then only tells us its new name,
    // so count the matches after the first.
    let repeated = |row: &[usize; 9]| row.iter().max().map_or(0, |most| most.saturating_sub(1));
    let renamed: usize = counts.iter().map(repeated).sum();
    let could_repeat = total - is_given.iter().filter(|&&it| it).count();
    2 * same >= total || 3 * renamed >= 2 * could_repeat
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::games::sudoku::{Digit, Entry, Level, Puzzle};
    use crate::random;

    fn puzzles(count: u64) -> Vec<Puzzle> {
        Level::VARIANTS
            .iter()
            .cycle()
            .zip(0..count)
            .map(|(&level, seed)| Puzzle::seeded(level, seed))
            .collect()
    }

    #[test]
    fn a_copy_is_known_whatever_is_added_left_out_or_renamed() {
        for puzzle in puzzles(8) {
            let (givens, solution) = (puzzle.givens(), puzzle.solution());
            let next = |it: Entry| Entry { digit: Digit::at(it.digit.index() + 1), ..it };
            let fewer = || givens.entries().skip(4);
            for typed in [
                *givens,
                *solution,
                solution.entries().map(next).chain(givens.entries()).collect(),
                fewer().collect(),
                fewer().map(next).collect(),
            ] {
                assert!(is_copy(&typed, givens), "{typed} from {givens}");
            }
        }
    }

    #[test]
    fn no_other_puzzle_is_taken_for_one() {
        let (typed, mut rng) = (puzzles(40), random::seeded(1));
        for dealt in typed.iter().cycle().take(2000).map(|puzzle| puzzle.shuffled(&mut rng)) {
            assert!(typed.iter().all(|typed| !is_copy(typed.givens(), dealt.givens())));
        }
    }
}
