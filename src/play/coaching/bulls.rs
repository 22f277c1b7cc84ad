//! Hints and reviews for Bulls & Cows, from the clues alone.

use std::collections::HashMap;

use crate::game::bulls::coach::{Advice, Page, Position, look_up};
use crate::game::bulls::{Clue, Length};
use crate::protocol::{Message, Table, Value};

pub fn book_hint(length: Length, clues: &[Clue]) -> Option<Message> {
    Page::is_ready(length).then(|| look_up(length, clues))?.map(|advice| explain(advice, clues))
}

pub fn hint(length: Length, clues: &[Clue]) -> Message {
    explain(Position::new(length, clues).advise(), clues)
}

fn explain(Advice { guess, remaining, tries, basis, is_exact }: Advice, clues: &[Clue]) -> Message {
    let merit = if is_exact {
        "No guess finds the code sooner"
    } else {
        "It is the quickest way that is known"
    };
    let average = format!("{merit}: {tries:.2} more tries on average.");
    let why = match remaining {
        1 => format!("Only {guess} fits your clues."),
        _ if clues.is_empty() => {
            format!("Every first guess is as good as {guess}. Expect {tries:.2} tries in all.")
        }
        _ if clues.iter().all(|clue| clue.allows(guess)) => {
            format!(
                "{guess} is one of the {remaining} codes that fit, and tells the rest apart well. {average}"
            )
        }
        _ => format!(
            "{guess} cannot be the code, but it best tells apart the {remaining} that fit. {average}"
        ),
    };
    Message::ok("hint")
        .with("guess", guess)
        .with("remaining", remaining)
        .with("exact", is_exact)
        .with("basis", <&str>::from(basis))
        .with("expected", Value::rounded(tries))
        .with_paragraphs([why])
}

pub fn review(message: Message, length: Length, clues: &[Clue]) -> Message {
    let mut position = Position::new(length, &[]);
    let mut telling = Vec::<(usize, Clue)>::new();
    // These two hold while the position does, so that repeating a guess costs the coach nothing.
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
            telling.iter().find(|(_, earlier)| !earlier.allows(clue.guess)).map(|it| it.0);
        if position.learn(clue) {
            telling.push((number, clue));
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
    message.with_table(Table::new(columns, rows)).saying("HELP REVIEW has the key.")
}
