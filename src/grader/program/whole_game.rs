//! Whether a program plays the game at all. One that does not has more than one narrow fault.

use itertools::{Itertools, iproduct};

use super::answer::{Expected, Wrong};
use super::cases::Check;
use super::conversation::{Role, Transcript, Turn};
use super::fault::Observations;
use super::guesses::Guesses;
use super::judge::ends_game;
use super::reader::Reader;
use super::scores::Counts;

/// An answer to a guess, what it should have been, and how it was wrong.
type Answer<'a> = (&'a Turn, Expected, Option<Wrong>);

/// Returns why a person should look at the program, if it plays no whole game.
pub fn judge(
    transcripts: &[&Transcript],
    reader: &Reader,
    checks: &[Check],
    seen: &mut Observations,
) -> Option<String> {
    let games = transcripts.iter().map(|&it| (it, answers(it, reader))).collect_vec();
    let mut wrong_guesses = games.iter().flat_map(|it| &it.1).filter(|it| it.1 != Expected::Win);
    let mut scored = wrong_guesses.clone().filter(|it| reader.score(it.0).is_some());
    if wrong_guesses.any(|it| it.2 == Some(Wrong::EarlyWin)) && scored.next().is_none() {
        seen.doubt(Check::RandomPlay);
    }
    let counts = [false, true].into_iter().any(|is_random| {
        let is_wanted = |run: &Transcript| {
            run.script.guesses == Guesses::EveryScore && run.script.opening.is_random() == is_random
        };
        let games = games.iter().filter(|it| is_wanted(it.0));
        let by_length = games.flat_map(|(run, answers)| {
            scores(answers, reader).into_iter().map(|it| (run.script.opening.length().get(), it))
        });
        follow_the_guess(&by_length.into_group_map().into_values().collect_vec())
    });
    let finishes = games.iter().any(|it| is_played_through(&it.1));
    if !(counts && finishes) {
        seen.doubt(Check::Samples);
    }
    let lack = if !finishes && (checks.contains(&Check::Win) || checks.contains(&Check::Samples)) {
        "no run went from a wrong guess on to the win"
    } else if !counts && checks.contains(&Check::BullsAndCows) {
        "its bulls and cows do not follow the guesses"
    } else {
        return None;
    };
    Some(format!("it does not play a whole game, since {lack}"))
}

fn answers<'a>(run: &'a Transcript, reader: &Reader) -> Vec<Answer<'a>> {
    let Some(code) = run.code(&reader.codes) else { return Vec::new() };
    let answer = |turn: &'a Turn| {
        let expected = Expected::of(&turn.typed, code);
        (turn, expected, expected.judge(turn, code, reader))
    };
    run.turns.iter().filter(|it| it.role == Role::Guess).map(answer).collect()
}

/// Each right score with the one that was printed.
fn scores(answers: &[Answer], reader: &Reader) -> Vec<(Counts, Counts)> {
    let pair = |&(turn, expected, _): &Answer| match expected {
        Expected::Score(right) => Some((right, reader.score(turn)?)),
        _ => None,
    };
    answers.iter().filter_map(pair).collect()
}

fn is_played_through(answers: &[Answer]) -> bool {
    let is_scored = |it: &Answer| matches!(it, (_, Expected::Score(_), None | Some(Wrong::Counts)));
    let is_won =
        |&(turn, expected, wrong): &Answer| expected == Expected::Win && ends_game(turn, wrong);
    answers.iter().any(is_scored) && answers.last().is_some_and(is_won)
}

/// Whether a program counts both bulls and cows, even if it swaps them or is out by one. Each of
/// the two must change its answers, and most answers must hold a true count.
fn follow_the_guess(by_length: &[Vec<(Counts, Counts)>]) -> bool {
    let halves: [fn(Counts) -> u32; 2] = [|it| it.0, |it| it.1];
    let varies_with_other = |fixed: fn(Counts) -> u32| {
        let mut pairs = by_length.iter().flat_map(|it| it.iter().array_combinations());
        pairs.any(|[a, b]| fixed(a.0) == fixed(b.0) && a.1 != b.1)
    };
    let all = by_length.concat();
    let is_mostly_true = iproduct!(halves, halves).any(|(right, printed)| {
        2 * all.iter().filter(|it| right(it.0) == printed(it.1)).count() > all.len()
    });
    is_mostly_true && halves.into_iter().all(varies_with_other)
}
