//! The review of a game, as slides. Each guess has one slide before its clue and one with it.

use super::review::review;
use crate::games::Slide;
use crate::games::bulls::messages::{Figure, ReviewRow, SlideRow, Verdict};
use crate::games::bulls::{Clue, Game};
use crate::protocol::count;

/// Only a faulty program makes more guesses than this, and a room keeps every slide in memory.
const MOST_GUESSES: usize = 100;
/// More rows than this could not be read from the back of a room.
const ROWS_SHOWN: usize = 8;

/// The clues that are gone over.
pub fn first_clues(game: &Game) -> &[Clue] {
    &game.clues()[..game.clues().len().min(MOST_GUESSES)]
}

/// The index of the slide that has the guess of this index, but not its clue.
pub fn slide_before_clue(guess: usize) -> usize {
    2 * guess
}

pub fn slides(game: &Game) -> Vec<Slide<Figure>> {
    let (clues, mut slides) = (first_clues(game), Vec::new());
    let mut rows: Vec<SlideRow> = Vec::new();
    for (index, rated) in review(game.length(), clues).iter().enumerate() {
        let mut add = |row: SlideRow, sentences| {
            let earlier = &rows[rows.len().saturating_sub(ROWS_SHOWN - 1)..];
            let rows = earlier.iter().cloned().chain([row]).collect();
            slides.push(Slide { sentences, figure: Some(Figure { rows }) });
        };
        add(without_clue(rated), question(rated));
        let mut sentences = comment(rated, clues);
        if index + 1 == clues.len() && rated.verdict != Verdict::Won {
            sentences.push(ending(game));
        }
        add(with_clue(rated), sentences);
        rows.push(with_clue(rated));
    }
    slides
}

fn without_clue(rated: &ReviewRow) -> SlideRow {
    SlideRow {
        number: rated.played.number,
        guess: rated.played.guess.guess,
        bulls: None,
        cows: None,
        after: None,
        coach: None,
        verdict: None,
    }
}

fn with_clue(rated: &ReviewRow) -> SlideRow {
    SlideRow {
        bulls: Some(rated.played.guess.bulls),
        cows: Some(rated.played.guess.cows),
        after: Some(rated.after),
        coach: Some(rated.coach),
        verdict: Some(rated.verdict),
        ..without_clue(rated)
    }
}

fn question(rated: &ReviewRow) -> Vec<String> {
    let guess = rated.played.guess.guess;
    match rated.played.number {
        1 => vec![
            format!("There are {} possible codes.", rated.before),
            format!("What could {guess} tell us?"),
        ],
        _ => vec![
            format!("{} the clues so far.", count(rated.before, "code fits", "codes fit")),
            format!("Could {guess} be the code? What would you play?"),
        ],
    }
}

fn comment(rated: &ReviewRow, clues: &[Clue]) -> Vec<String> {
    let (guess, coach) = (rated.played.guess.guess, rated.coach);
    if rated.verdict == Verdict::Won {
        let odds = match rated.before {
            1 => "It was the only code that fitted.".into(),
            before => format!("It was one of {before} codes that fitted."),
        };
        return vec![format!("{guess} is the code."), odds];
    }
    let left = format!("{}.", count(rated.after, "code still fits", "codes still fit"));
    let ruled_out = rated.ignores.map(|number| {
        let earlier = clues[number - 1];
        format!(
            "Try {number} had ruled it out. If {guess} were the code, {} would have had {}. It had {}.",
            earlier.guess,
            score_text(Clue { score: guess.score(earlier.guess), ..earlier }),
            score_text(earlier),
        )
    });
    let advice = match rated.verdict {
        _ if rated.played.number == 1 => "Every first guess is as good as any other.".into(),
        _ if guess == coach => "The coach would have played the same.".into(),
        Verdict::Best => {
            format!("The coach would have played {coach}, which leaves no fewer codes.")
        }
        _ => format!("The coach would have played {coach}."),
    };
    [left].into_iter().chain(ruled_out).chain([advice]).collect()
}

fn score_text(Clue { score, .. }: Clue) -> String {
    let (bulls, cows) = (score.bulls.into(), score.cows.into());
    format!("{} and {}", count(bulls, "bull", "bulls"), count(cows, "cow", "cows"))
}

fn ending(game: &Game) -> String {
    match game.clues().len() - first_clues(game).len() {
        0 => format!("The game ended here. The code was {}.", game.code()),
        more => format!("The game had {}.", count(more, "more guess", "more guesses")),
    }
}
