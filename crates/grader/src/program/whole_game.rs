//! Whether a program plays the game at all. One that does not has more than one narrow fault.

use itertools::{Itertools, iproduct};

use super::answer::{Expected, Wrong, is_win};
use super::cases::Check;
use super::conversation::{Role, Transcript, Turn};
use super::fault::Observations;
use super::guesses::Guesses;
use super::reader::Reader;
use super::scores::Counts;

/// An answer to a guess, what it should have been, and how it was wrong.
type Answer<'a> = (&'a Turn, Expected, Option<Wrong>);

/// The right score, and the one that was printed.
type Scored = (Counts, Counts);

/// The bulls of a score, and its cows.
const HALVES: [fn(Counts) -> u32; 2] = [|it| it.0, |it| it.1];

/// Returns why a person should look at the program, if it plays no whole game.
pub fn judge(
    transcripts: &[&Transcript],
    reader: &Reader,
    checks: &[Check],
    seen: &mut Observations,
) -> Option<String> {
    let games = transcripts.iter().map(|&it| (it, answers(it, reader))).collect_vec();
    let all = || games.iter().flat_map(|it| &it.1);
    // A program that lets any guess win shows nothing by letting the printed code win.
    if all().any(|it| it.2 == Some(Wrong::EarlyWin)) && !all().any(is_scored) {
        seen.doubt(Check::RandomPlay);
    }
    // Scores that are made up can agree with their control, and show nothing about padding.
    if makes_up_scores(transcripts.iter().copied(), reader) {
        seen.doubt(Check::ShortGuesses);
    }
    let by_opening = every_score(transcripts.iter().copied(), reader);
    let counts = by_opening.iter().any(|it| hold_a_true_count(it) && follow_both_counts(it));
    let finishes = games.iter().any(|it| is_played_through(&it.1));
    if !(counts && finishes) {
        seen.doubt(Check::Samples);
    }
    let lack = if !finishes && (checks.contains(&Check::Win) || checks.contains(&Check::Samples)) {
        "no game was won after a wrong guess"
    } else if !counts && checks.contains(&Check::BullsAndCows) {
        "its bulls and cows do not both depend on the guess"
    } else {
        return None;
    };
    Some(format!("it does not play a whole game, since {lack}"))
}

/// Whether most of its scores have nothing to do with the guesses.
pub fn makes_up_scores<'a>(
    runs: impl Iterator<Item = &'a Transcript> + Clone,
    reader: &Reader,
) -> bool {
    !every_score(runs, reader).iter().any(|it| hold_a_true_count(it))
}

/// The answers in the games that try every score, at chosen codes and at random ones, by length.
fn every_score<'a>(
    runs: impl Iterator<Item = &'a Transcript> + Clone,
    reader: &Reader,
) -> [Vec<Vec<Scored>>; 2] {
    [false, true].map(|is_random| {
        let is_wanted = |run: &&Transcript| {
            run.script.guesses == Guesses::EveryScore && run.script.opening.is_random() == is_random
        };
        let by_length = runs.clone().filter(is_wanted).flat_map(|run| {
            let scores = scores(&answers(run, reader), reader);
            scores.into_iter().map(|it| (run.script.opening.length().get(), it))
        });
        by_length.into_group_map().into_values().collect()
    })
}

fn answers<'a>(run: &'a Transcript, reader: &Reader) -> Vec<Answer<'a>> {
    let Some(code) = run.code(&reader.codes) else { return Vec::new() };
    let answer = |turn: &'a Turn| {
        let expected = Expected::of(&turn.typed, code);
        (turn, expected, expected.judge(turn, code, reader))
    };
    run.turns.iter().filter(|it| it.role == Role::Guess).map(answer).collect()
}

fn scores(answers: &[Answer], reader: &Reader) -> Vec<Scored> {
    let pair = |&(turn, expected, _): &Answer| match expected {
        Expected::Score(right) => Some((right, reader.score(turn)?)),
        _ => None,
    };
    answers.iter().filter_map(pair).collect()
}

fn is_scored(answer: &Answer) -> bool {
    matches!(answer, (_, Expected::Score(_), None | Some(Wrong::Counts)))
}

fn is_played_through(answers: &[Answer]) -> bool {
    let is_won =
        |&(turn, expected, wrong): &Answer| expected == Expected::Win && is_win(turn, wrong);
    answers.iter().any(is_scored) && answers.last().is_some_and(is_won)
}

/// Whether most answers have the bulls or the cows right, even if under the other's name.
fn hold_a_true_count(by_length: &[Vec<Scored>]) -> bool {
    let all = by_length.concat();
    iproduct!(HALVES, HALVES).any(|(right, printed)| {
        2 * all.iter().filter(|it| right(it.0) == printed(it.1)).count() > all.len()
    })
}

/// Whether a change in the bulls alone can change the answer, and so can one in the cows alone.
fn follow_both_counts(by_length: &[Vec<Scored>]) -> bool {
    HALVES.into_iter().all(|fixed| {
        let mut pairs = by_length.iter().flat_map(|it| it.iter().array_combinations());
        pairs.any(|[a, b]| fixed(a.0) == fixed(b.0) && a.1 != b.1)
    })
}
