//! A hint, and the reason for it in words.

use super::position::Advice;
use crate::games::bulls::Clue;
use crate::protocol::{Message, Value};

pub fn explain(
    Advice { guess, remaining, tries, basis, is_exact }: Advice,
    clues: &[Clue],
) -> Message {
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
