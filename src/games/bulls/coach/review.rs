//! What each guess of a game was worth, beside the coach's.

use std::collections::HashMap;

use super::position::Position;
use crate::games::bulls::{Clue, Length};
use crate::protocol::{Message, Table, Value};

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
            [clue.guess, coach]
                .map(|it| *averages.entry(it).or_insert_with(|| position.average_left(it))),
        );
        let contradicted =
            informative.iter().find(|(_, earlier)| !earlier.allows(clue.guess)).map(|it| it.0);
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
            contradicted.into(),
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
    ];
    message.with_table(Table::new(columns, rows)).with_prose("HELP REVIEW has the key.")
}
