//! What the homework is marked on, and the usual weights.

use strum::{Display, EnumString, IntoStaticStr};

use crate::Case;

/// In the order in which a fault that shows in several cases is charged to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Check {
    ChosenCode,
    RandomLength,
    RandomDistinct,
    RandomVaries,
    RandomPlay,
    BullsAndCows,
    Win,
    ShortGuesses,
    LeadingZero,
    Repeats,
    LongGuesses,
    RepeatsAfterPadding,
    LongWithRepeats,
    RefusedLengths,
    Samples,
    Format,
}

impl Check {
    /// Whether it is judged on the random codes of all the runs, and has no runs of its own.
    pub fn is_about_draws(self) -> bool {
        matches!(self, Self::RandomLength | Self::RandomDistinct | Self::RandomVaries)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Part {
    /// Stops at the printed code
    Hw3,
    #[default]
    Hw4,
}

/// Each case's check, its weight in part one and in part two, and what it shows.
const CASES: [(Check, u8, u8, &str); 16] = [
    (Check::RandomLength, 10, 5, "A random code has the length asked for"),
    (Check::Samples, 15, 10, "The course's sample runs show no other fault"),
    (Check::ChosenCode, 15, 5, "The code that the tester types is printed"),
    (Check::LeadingZero, 15, 5, "A short code gets a zero on the left"),
    (Check::RefusedLengths, 15, 5, "After a bad length, it asks again"),
    (Check::BullsAndCows, 0, 18, "The bulls and cows are counted correctly"),
    (Check::ShortGuesses, 0, 5, "A short guess gets zeros on the left"),
    (Check::LongGuesses, 0, 8, "A long guess is refused"),
    (Check::Repeats, 0, 7, "A repeated digit is refused"),
    (Check::RepeatsAfterPadding, 0, 5, "Zeros added on the left count as repeats"),
    (Check::LongWithRepeats, 0, 2, "A long guess with repeats is refused as too long"),
    (Check::Win, 0, 5, "The right guess ends the game, even the 50th"),
    (Check::Format, 10, 5, "The wording is the course's"),
    (Check::RandomPlay, 0, 5, "Guessing the printed random code wins"),
    (Check::RandomDistinct, 10, 5, "A random code repeats no digit"),
    (Check::RandomVaries, 10, 5, "Any digit can appear anywhere in a random code"),
];

pub fn cases(part: Part) -> Vec<Case> {
    let case =
        |(name, hw3, hw4, about)| Case::new(name, if part == Part::Hw3 { hw3 } else { hw4 }, about);
    CASES.into_iter().map(case).collect()
}
