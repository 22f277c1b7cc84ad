//! What each guess of a game was worth, beside the coach's.

use std::collections::HashMap;

use super::position::Position;
use crate::games::bulls::{Clue, Length};
use crate::protocol::{Message, Table, Value, two_places};

/// A guess is good if it leaves at most this many times as many codes as the coach's, on average.
const GOOD: f64 = 1.25;

/// What a guess was worth, in a word. `left` and `by_coach` are averages.
fn verdict(wins: bool, can_be_code: bool, [left, by_coach]: [f64; 2]) -> &'static str {
    if wins {
        "won"
    } else if left <= by_coach {
        // The best guess sometimes cannot be the code, so that alone is no fault.
        "best"
    } else if !can_be_code {
        "mistake"
    } else if left <= GOOD * by_coach {
        "good"
    } else {
        "weak"
    }
}

pub fn review(message: Message, length: Length, clues: &[Clue]) -> Message {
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
        [
            number.into(),
            clue.guess.into(),
            clue.score.bulls.into(),
            clue.score.cows.into(),
            before.into(),
            position.remaining().into(),
            Value::rounded(left[0]),
            coach.into(),
            Value::rounded(left[1]),
            contradicted.filter(|_| left[0] > left[1]).into(),
            verdict.into(),
        ]
    });
    let columns = [
        "try",
        "guess",
        "bulls",
        "cows",
        "before",
        "after",
        "average",
        "coach",
        "its_average",
        "ignores",
        "verdict",
    ];
    message
        .with_table(Table::new(columns, rows).without_in_text(&["before"]))
        .with_prose("HELP REVIEW has the key.")
}
