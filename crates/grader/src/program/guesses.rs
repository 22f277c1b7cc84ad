//! The guesses that are typed in a game, once its code is known.

use std::iter;

use bullpen_core::games::bulls::Code;
use bullpen_core::random;
use itertools::{Itertools, iproduct};
use rand::Rng;

use crate::draws::is_padded;

const LONG_GAME: usize = 50;
/// So many refused guesses in a row are followed by one that is scored.
const REFUSALS_IN_A_ROW: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Guesses {
    None,
    /// The code itself.
    Code,
    /// One that scores nothing.
    Blank,
    Listed(Vec<String>),
    /// One for each score that is possible, but the win.
    EveryScore,
    /// Each digit of the code as a bull and as a cow in every place, and each other digit as neither.
    EveryPlace,
    /// Those that come closest, and then the code.
    NearMisses,
    /// The code comes fiftieth.
    Fifty,
    Short,
    Long,
    /// One share of the ways to repeat a digit, which are too many for a game of fifty.
    Repeats {
        share: usize,
        shares: usize,
    },
    RepeatsAfterPadding,
    LongWithRepeats,
    /// One for each line that the program can print.
    EveryAnswer,
    OneLong,
    OneRepeat,
}

impl Guesses {
    /// As they are typed.
    pub fn against(&self, code: Code, seed: u64) -> Vec<String> {
        let (rng, size) = (&mut random::seeded(seed), code.length().get());
        let (own, power) = (as_integer(code), 10u32.pow(size as u32));
        let lists = match *self {
            Self::None => vec![],
            Self::Code => vec![vec![own]],
            Self::Blank => vec![vec![blank(code, rng)]],
            Self::Listed(ref guesses) => vec![guesses.clone()],
            Self::EveryScore => vec![every_score(code, rng)],
            Self::EveryPlace => vec![every_place(code, rng)],
            Self::NearMisses => vec![near_misses(code, rng), vec![own]],
            Self::Fifty => {
                let wrong = iter::repeat_with(|| digits(size, rng)).filter(|it| *it != own);
                vec![wrong.take(LONG_GAME - 1).collect(), vec![own]]
            }
            Self::Short => vec![short(code, rng)],
            Self::Long => vec![long(code, rng), vec![own]],
            Self::Repeats { share, shares } => {
                let places = iproduct!((0..size).array_combinations(), ('0'..='9').rev());
                let refused = places.map(|([a, b], digit)| repeating(size, (a, b), digit, rng));
                let refused = refused
                    .filter(|it| !it.starts_with('0'))
                    .skip(share)
                    .step_by(shares)
                    .collect_vec();
                let alike = ["1".repeat(size), (power / 10).to_string()];
                let last = [repeating(size, (0, 1), '5', rng), digits(size - 1, rng)];
                let mut guesses = with_scored_between(code, [refused, alike.into()].concat(), rng);
                guesses.extend(last.into_iter().filter(|it| *it != own));
                vec![guesses, vec!["2".repeat(size), own]]
            }
            Self::RepeatsAfterPadding => {
                let zeros = (1..size).map(|place| repeating(size, (0, place), '0', rng));
                let refused = zeros.map(|it| it.trim_start_matches('0').to_owned()).collect_vec();
                vec![with_scored_between(
                    code,
                    [refused, vec!["1".into(), "0".into()]].concat(),
                    rng,
                )]
            }
            Self::LongWithRepeats => {
                let refused =
                    [(size - 1, size), (0, 1)].map(|it| repeating(size + 1, it, '7', rng));
                let edges = [power.to_string(), "1".repeat(size + 2)];
                vec![with_scored_between(code, [refused, edges].concat(), rng)]
            }
            Self::EveryAnswer => {
                let refused = vec![digits(size + 1, rng), repeating(size, (0, 1), '3', rng)];
                vec![refused, every_score(code, rng), vec![own]]
            }
            Self::OneLong => vec![vec![digits(size + 1, rng)]],
            Self::OneRepeat => vec![vec![repeating(size, (0, 1), '4', rng)]],
        };
        lists.concat()
    }
}

/// A code as the course types it, without its leading zero.
pub fn as_integer(code: Code) -> String {
    code.to_string().trim_start_matches('0').into()
}

/// Distinct digits, none of them zero.
pub fn digits(count: usize, rng: &mut dyn Rng) -> String {
    let mut all: Vec<_> = ('1'..='9').collect();
    random::shuffle(&mut all, rng);
    all.into_iter().take(count).collect()
}

/// A digit in two places, and other digits in the rest.
fn repeating(
    count: usize,
    (first, second): (usize, usize),
    digit: char,
    rng: &mut dyn Rng,
) -> String {
    let others = digits(9, rng).replace(digit, "");
    let placed =
        others.char_indices().map(|(at, it)| if at == first || at == second { digit } else { it });
    placed.take(count).collect()
}

fn blank(code: Code, rng: &mut dyn Rng) -> String {
    with_score(code, 0, 0, rng)
}

fn every_score(code: Code, rng: &mut dyn Rng) -> Vec<String> {
    let size = code.length().get();
    let is_possible =
        |&(bulls, cows): &(usize, usize)| bulls + cows <= size && (bulls, cows) != (size - 1, 1);
    let scores = iproduct!(0..size, 0..=size).filter(is_possible);
    scores.map(|(bulls, cows)| with_score(code, bulls, cows, rng)).collect()
}

/// Keeps some digits in place, moves some, and fills the rest from outside the code.
fn with_score(code: Code, bulls: usize, cows: usize, rng: &mut dyn Rng) -> String {
    let secret: Vec<_> = code.to_string().chars().collect();
    let mut places: Vec<_> = (0..secret.len()).collect();
    random::shuffle(&mut places, rng);
    let mut guess: Vec<_> = outside(code, rng).into_iter().take(secret.len()).collect();
    let (kept, moved) = places.split_at(bulls);
    kept.iter().for_each(|&place| guess[place] = secret[place]);
    moved
        .iter()
        .circular_tuple_windows()
        .take(cows)
        .for_each(|(&from, &to)| guess[to] = secret[from]);
    String::from_iter(guess).trim_start_matches('0').into()
}

/// The digits that the code does not have, with any zero last.
fn outside(code: Code, rng: &mut dyn Rng) -> Vec<char> {
    let secret = code.to_string();
    digits(9, rng).chars().chain(['0']).filter(|&it| !secret.contains(it)).collect()
}

fn every_place(code: Code, rng: &mut dyn Rng) -> Vec<String> {
    let (secret, size, others) = (code.to_string(), code.length().get(), outside(code, rng));
    let rotations = (1..size).map(|shift| format!("{}{}", &secret[shift..], &secret[..shift]));
    let blanks = (0..others.len()).step_by(size).map(|start| {
        String::from_iter(others.iter().cycle().skip(start.min(others.len() - size)).take(size))
    });
    let all = rotations.chain(all_but_one(code, &others)).chain(blanks);
    all.map(|it| it.trim_start_matches('0').into()).collect()
}

/// The code with one of `others` in its first place, and with one in its last. Between them they
/// have every digit as a bull.
fn all_but_one(code: Code, others: &[char]) -> [String; 2] {
    let (secret, last) = (code.to_string(), code.length().get() - 1);
    [format!("{}{}", others[0], &secret[1..]), format!("{}{}", &secret[..last], others[1])]
}

fn near_misses(code: Code, rng: &mut dyn Rng) -> Vec<String> {
    let size = code.length().get();
    [(size - 1, 0), (size - 2, 2), (0, size)]
        .map(|(bulls, cows)| with_score(code, bulls, cows, rng))
        .into()
}

/// Padding on the wrong side, or none, gives each of the first two another score.
fn short(code: Code, rng: &mut dyn Rng) -> Vec<String> {
    let (secret, size) = (code.to_string(), code.length().get());
    let typed_with_zero = format!("0{}", digits(size - 1, rng));
    let guesses = [
        &secret[1..],
        &secret[..size - 1],
        &"1234"[..size - 1],
        &"9876"[..size - 1],
        &typed_with_zero,
    ];
    let is_valid =
        |guess: &&str| Code::read(guess, code.length()).is_ok_and(|it| it != code && is_padded(it));
    guesses.into_iter().filter(is_valid).map(String::from).collect()
}

fn long(code: Code, rng: &mut dyn Rng) -> Vec<String> {
    let (size, extra) = (code.length().get(), outside(code, rng)[0]);
    let (largest, largest_valid) = ("9".repeat(size), "98765"[..size].to_owned());
    let mut guesses =
        vec![digits(size + 1, rng), blank(code, rng), digits(size + 2, rng), digits(9, rng)];
    // Cutting either end off these would leave the code.
    guesses.extend([format!("{extra}{code}"), format!("{code}{extra}"), "102345"[..=size].into()]);
    guesses.retain(|guess| !guess.starts_with('0'));
    // A long guess follows a scored one, two kinds of repeat, and the largest guess that is valid.
    guesses.extend([
        blank(code, rng),
        digits(size + 1, rng),
        largest,
        digits(size + 1, rng),
        repeating(size, (0, 1), '2', rng),
        digits(size + 1, rng),
        largest_valid,
    ]);
    guesses.extend([digits(size + 1, rng), digits(size - 1, rng), digits(size + 1, rng)]);
    // These show whether a refusal has changed the code.
    guesses.extend(all_but_one(code, &outside(code, rng)));
    guesses.retain(|guess| *guess != as_integer(code));
    guesses
}

/// A scored guess shows that the game goes on, after the first refused guess and every so often.
fn with_scored_between(code: Code, refused: Vec<String>, rng: &mut dyn Rng) -> Vec<String> {
    let (first, rest) = refused.split_at(1);
    let groups = iter::once(first).chain(rest.chunks(REFUSALS_IN_A_ROW));
    groups.flat_map(|group| group.iter().cloned().chain([with_score(code, 1, 1, rng)])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use bullpen_core::games::bulls::Length;

    #[test]
    fn every_score_has_each_possible_score_once() {
        for (code, seed) in Length::ALL.into_iter().flat_map(Code::all).step_by(997).zip(0..) {
            let score = |guess: &String| code.score(Code::read(guess, code.length()).unwrap());
            let found = Guesses::EveryScore.against(code, seed).iter().map(score).sorted();
            let others = Code::all(code.length()).filter(|&it| it != code);
            assert!(found.eq(others.map(|it| code.score(it)).sorted().dedup()), "{code}");
        }
    }
}
