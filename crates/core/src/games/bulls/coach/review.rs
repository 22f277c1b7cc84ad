//! Rates each guess of a game against the guess that the coach would have made.

use std::collections::HashMap;

use super::position::Position;
use crate::games::bulls::messages::{HistoryRow, ReviewRow, Verdict};
use crate::games::bulls::{Clue, Code, Length};
use crate::protocol::{Table, two_places};

/// A guess is good if it leaves at most this many times as many codes as the coach's, on average.
const GOOD: f64 = 1.25;

/// Rates a guess in one word. `left` and `by_coach` are the average numbers of codes left after the
/// player's guess and after the coach's.
fn verdict(wins: bool, can_be_code: bool, [left, by_coach]: [f64; 2]) -> Verdict {
    if wins {
        Verdict::Won
    } else if left <= by_coach {
        // The best guess is sometimes one that cannot be the code, so test for this first.
        Verdict::Best
    } else if !can_be_code {
        Verdict::Mistake
    } else if left <= GOOD * by_coach {
        Verdict::Good
    } else {
        Verdict::Weak
    }
}

/// Whether a guess after these clues leaves more codes on average than the coach's would.
pub fn is_worse_than_coach(length: Length, clues: &[Clue], guess: Code) -> bool {
    let position = Position::new(length, clues);
    let left = |guess| two_places(position.average_left(guess));
    left(guess) > left(position.advise().guess)
}

pub fn review(length: Length, clues: &[Clue]) -> Table<ReviewRow> {
    let mut position = Position::new(length, &[]);
    let mut informative = Vec::<(usize, Clue)>::new();
    // Cached until a clue rules something out, so that a repeated guess needs no new search.
    let (mut advised, mut averages) = (None, HashMap::new());
    let rows = clues.iter().zip(1usize..).map(|(&clue, number)| {
        // All first guesses are equal, so the coach agrees with the player's.
        let coach = if number == 1 {
            clue.guess
        } else {
            *advised.get_or_insert_with(|| position.advise().guess)
        };
        let (before, left) = (
            position.remaining(),
            [clue.guess, coach].map(|it| {
                *averages.entry(it).or_insert_with(|| two_places(position.average_left(it)))
            }),
        );
        let contradicted =
            informative.iter().find(|(_, earlier)| !earlier.allows(clue.guess)).map(|it| it.0);
        let wins = usize::from(clue.score.bulls) == length.get();
        let verdict = verdict(wins, contradicted.is_none(), left);
        if position.learn(clue) {
            informative.push((number, clue));
            advised = None;
            averages.clear();
        }
        ReviewRow {
            played: HistoryRow { number, guess: clue.into() },
            before,
            after: position.remaining(),
            average: left[0],
            coach,
            its_average: left[1],
            ignores: contradicted.filter(|_| left[0] > left[1]),
            verdict,
        }
    });
    rows.collect()
}
