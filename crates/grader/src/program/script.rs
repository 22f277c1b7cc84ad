//! Which runs a program gets. The seed changes their digits, and never what they cover.

use bullpen_core::games::bulls::{Code, Length};
use bullpen_core::random;
use rand::Rng;

use super::cases::Check;
use super::guesses::{Guesses, digits};
use crate::draws::{draw_code, rng_for};

/// Of each length. A fault in one code of 20 then escapes less than once in 1,000.
const DRAWS: usize = 45;
/// How many of those games also test the count of bulls and cows.
const COUNTED_DRAWS: usize = 5;
/// The course's sample run for each length: a code, and the guesses at it.
const SAMPLES: [(&str, &[&str]); 3] = [
    ("029", &["89", "29"]),
    ("2894", &["5555", "59", "12345", "4698", "9687", "2894"]),
    ("48502", &["49602", "48502"]),
];
const BAD_LENGTHS: [i32; 13] = [2, 6, 1, -1, 7, 8, 9, 10, -3, 34, 45, 100, 345];

/// How a game gets its code.
#[derive(Clone, Copy, Debug)]
pub enum Opening {
    Chosen(Code),
    Random(Length),
}

/// One run.
#[derive(Clone, Debug)]
pub struct Script {
    /// The case that its guesses are for.
    pub check: Check,
    /// Lengths that are typed first, and must be refused.
    pub bad_lengths: Vec<i32>,
    pub opening: Opening,
    pub guesses: Guesses,
    /// How many of the guesses are left out, because an earlier run has covered them.
    pub skipped: usize,
    /// The number of the run that this one is a control for.
    pub control_for: Option<usize>,
    /// For the guesses and the clock.
    pub seed: u64,
}

impl Opening {
    pub fn length(self) -> Length {
        match self {
            Self::Chosen(code) => code.length(),
            Self::Random(length) => length,
        }
    }

    pub fn is_random(self) -> bool {
        matches!(self, Self::Random(_))
    }
}

impl Script {
    pub fn new(check: Check, opening: Opening, guesses: Guesses, rng: &mut dyn Rng) -> Self {
        let (bad_lengths, seed) = (Vec::new(), rng.next_u64());
        Self { check, bad_lengths, opening, guesses, skipped: 0, control_for: None, seed }
    }

    /// As they are typed.
    pub fn guesses_against(&self, code: Code) -> Vec<String> {
        self.guesses.against(code, self.seed).into_iter().skip(self.skipped).collect()
    }
}

/// A code without a zero, since zeros are left to the cases that are about them.
pub fn plain_code(length: Length, rng: &mut dyn Rng) -> Code {
    draw_code(length, rng, |code| !code.digits().contains(&0) && code.to_string() != "345")
}

/// The runs for some cases. A case has the same runs whichever others are marked with it.
pub fn scripts(checks: &[Check], seed: u64) -> Vec<Script> {
    let has = |check| checks.contains(&check);
    let mut scripts = Vec::new();
    for length in Length::ALL {
        let rng = |name: &str| rng_for(&format!("{name} {length}"), seed);
        let mut own: Vec<_> = (checks.iter())
            .flat_map(|&check| for_case(check, length, &mut rng(check.into())))
            .collect();
        if [Check::ChosenCode, Check::LeadingZero, Check::BullsAndCows].into_iter().any(has) {
            own.extend(every_digit_in_every_place(
                length,
                has(Check::BullsAndCows),
                &mut rng("codes"),
            ));
        }
        if has(Check::RandomPlay) || checks.iter().any(|it| it.is_about_draws()) {
            let guesses = if has(Check::RandomPlay) { Guesses::Code } else { Guesses::None };
            let (mut rng, so_far) =
                (rng("draws"), own.iter().filter(|it| it.opening.is_random()).count());
            let draw = |_| {
                Script::new(Check::RandomPlay, Opening::Random(length), guesses.clone(), &mut rng)
            };
            own.extend((so_far..DRAWS).map(draw));
        }
        scripts.extend(own);
    }
    scripts
}

fn for_case(check: Check, length: Length, rng: &mut dyn Rng) -> Vec<Script> {
    let (chosen, random) = (Opening::Chosen(plain_code(length, rng)), Opening::Random(length));
    // Many submissions play a random code in a separate branch, which may have its own faults.
    let both = |guesses: Guesses| vec![(chosen, guesses.clone()), (random, guesses)];
    let runs = match check {
        Check::Samples => {
            let (code, guesses) = SAMPLES[length.get() - 3];
            let guesses = Guesses::Listed(guesses.iter().map(|&it| it.into()).collect());
            Vec::from_iter(code.parse().map(|code| (Opening::Chosen(code), guesses)))
        }
        Check::LeadingZero => {
            let code = format!("0{}", digits(length.get() - 1, rng)).parse();
            Vec::from_iter(code.map(|code| (Opening::Chosen(code), Guesses::Code)))
        }
        Check::BullsAndCows => {
            [both(Guesses::EveryScore), vec![(random, Guesses::EveryPlace); COUNTED_DRAWS]].concat()
        }
        Check::Win => {
            [vec![(chosen, Guesses::Code)], both(Guesses::NearMisses), both(Guesses::Fifty)]
                .concat()
        }
        Check::RefusedLengths => both(Guesses::Blank),
        Check::ShortGuesses => {
            // The added zero is a cow here. Without this run, ignoring it would pass for a miscount.
            let with_zero = draw_code(length, rng, |code| code.digits().ends_with(&[0]));
            [both(Guesses::Short), vec![(Opening::Chosen(with_zero), Guesses::Short)]].concat()
        }
        Check::LongGuesses => both(Guesses::Long),
        Check::Repeats => {
            let shares = length.get() - 2;
            (0..shares).flat_map(|share| both(Guesses::Repeats { share, shares })).collect()
        }
        Check::RepeatsAfterPadding => both(Guesses::RepeatsAfterPadding),
        Check::LongWithRepeats => both(Guesses::LongWithRepeats),
        Check::Format => both(Guesses::EveryAnswer),
        Check::ChosenCode
        | Check::RandomLength
        | Check::RandomDistinct
        | Check::RandomVaries
        | Check::RandomPlay => Vec::new(),
    };
    let bad_lengths = match check {
        Check::RefusedLengths => &BAD_LENGTHS[..],
        Check::Format if length == Length::Five => &BAD_LENGTHS[..1],
        _ => &[],
    };
    let script = |(opening, guesses)| Script {
        bad_lengths: bad_lengths.into(),
        ..Script::new(check, opening, guesses, rng)
    };
    runs.into_iter().map(script).collect()
}

/// Ten codes: the start of each rotation of the ten digits, shuffled.
fn every_digit_in_every_place(length: Length, plays: bool, rng: &mut dyn Rng) -> Vec<Script> {
    let mut ring: Vec<_> = ('0'..='9').collect();
    random::shuffle(&mut ring, rng);
    let guesses = if plays { Guesses::EveryPlace } else { Guesses::None };
    let cut =
        |start| String::from_iter(ring.iter().cycle().skip(start).take(length.get())).parse().ok();
    let codes = (0..ring.len()).filter_map(cut);
    codes
        .map(|code| Script::new(Check::BullsAndCows, Opening::Chosen(code), guesses.clone(), rng))
        .collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use itertools::Itertools;

    use super::super::cases::{Part, cases};
    use super::*;
    use crate::checks;

    #[test]
    fn every_digit_is_a_bull_a_cow_and_a_repeat_in_every_place_whatever_the_seed() {
        let all: Vec<_> = checks(&cases(Part::Hw4)).map(|it| it.1).collect();
        for seed in 0..5 {
            let (scripts, mut seen) = (scripts(&all, seed), HashSet::new());
            assert_eq!(scripts.iter().filter(|it| it.opening.is_random()).count(), 135);
            for script in scripts {
                let Opening::Chosen(code) = script.opening else { continue };
                let (size, secret) = (code.length().get(), code.to_string());
                let guesses = script.guesses_against(code);
                assert!(guesses.len() <= 50);
                for guess in guesses {
                    let guess = format!("{guess:0>size$}");
                    for (place, digit) in guess.char_indices().filter(|_| guess.len() == size) {
                        let role = match secret.find(digit) {
                            _ if guess.matches(digit).count() > 1 => "repeat",
                            _ if !guess.chars().all_unique() || guess == secret => continue,
                            Some(found) if found == place => "bull",
                            Some(_) => "cow",
                            None => continue,
                        };
                        seen.insert((size, place, digit, role));
                    }
                }
            }
            assert_eq!(seen.len(), (3 + 4 + 5) * 10 * 3);
        }
    }
}
