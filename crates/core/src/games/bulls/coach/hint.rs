//! A hint, and the reason for it in words.

use super::position::Advice;
use crate::games::bulls::Clue;
use crate::games::bulls::messages::Reply;
use crate::protocol::{Envelope, two_places};

pub fn explain(
    Advice { guess, remaining, tries, basis, is_exact }: Advice,
    clues: &[Clue],
) -> Envelope<Reply> {
    let merit = if is_exact {
        "No guess finds the code sooner"
    } else {
        "No guess is known to find the code sooner"
    };
    let average = format!("{merit}. Expect {tries:.2} more tries on average.");
    let why = match remaining {
        1 => format!("Only {guess} fits your clues."),
        _ if clues.is_empty() => {
            format!("Every first guess is as good as {guess}. Expect {tries:.2} tries in all.")
        }
        _ if clues.iter().all(|clue| clue.allows(guess)) => {
            format!(
                "{guess} is one of the {remaining} codes that fit, and its clue will rule out many others. {average}"
            )
        }
        _ => format!(
            "{guess} cannot be the code, but it best tells apart the {remaining} that fit. {average}"
        ),
    };
    Envelope::new(Reply::Hint {
        guess,
        remaining,
        exact: is_exact,
        basis,
        expected: two_places(tries),
    })
    .with_paragraphs([why])
}
