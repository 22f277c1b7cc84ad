//! The fields of Bulls & Cows in replies, events and exports.

use serde::Serialize;

use super::{Clue, Code};
use crate::protocol::{AnyTable, Maybe, Row, Table, Tabular};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BullsReply"))]
#[serde(tag = "word", rename_all = "lowercase")]
pub enum Reply {
    Scored(Guessed),
    Won {
        #[serde(flatten)]
        last: Guessed,
        /// The student's mark, if this game ends an attempt.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        score: Option<f64>,
    },
    Lost {
        /// There is none after `GIVEUP`.
        #[serde(flatten)]
        last: Maybe<Guess>,
        tries: usize,
        /// It is held back while others are working on the same code.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        code: Option<Code>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        hints: Option<usize>,
        /// The student's mark, if this game ends an attempt.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        score: Option<f64>,
    },
    Hint {
        guess: Code,
        /// How many codes fit the clues.
        remaining: usize,
        /// No guess does better on average.
        exact: bool,
        basis: Basis,
        /// The tries still to come, on average.
        expected: f64,
    },
    Review {
        #[cfg_attr(test, ts(type = r#""bulls""#))]
        game: &'static str,
        tries: usize,
        hints: usize,
        #[serde(skip_serializing)]
        rows: Table<ReviewRow>,
    },
}

impl Tabular for Reply {
    #[inline]
    fn table(&self) -> Option<&dyn AnyTable> {
        match self {
            Self::Review { rows, .. } => Some(rows),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BullsSetup"))]
pub struct Setup {
    pub digits: usize,
    pub limit: Option<u32>,
}

impl Setup {
    pub const GOAL: &str = "The fewest tries win.";

    pub fn difficulty(&self) -> Option<String> {
        Some(format!("{} digits", self.digits))
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BullsIntro"))]
pub struct Intro {
    pub digits: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub limit: Option<u32>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BullsAnswer"))]
pub struct Answer {
    pub code: Code,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BullsExport"))]
pub struct Export {
    pub code: Code,
    pub limit: u32,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BullsDescription"))]
pub struct Description {
    #[serde(flatten)]
    pub intro: Intro,
    pub tries: usize,
    #[serde(skip_serializing)]
    pub rows: Table<HistoryRow>,
}

impl Tabular for Description {
    fn table(&self) -> Option<&dyn AnyTable> {
        Some(&self.rows)
    }
}

/// A guess and what it scored.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Guess {
    pub guess: Code,
    pub bulls: u8,
    pub cows: u8,
}

impl From<Clue> for Guess {
    fn from(Clue { guess, score }: Clue) -> Self {
        Self { guess, bulls: score.bulls, cows: score.cows }
    }
}

impl From<&Guessed> for Guess {
    fn from(&Guessed { guess, bulls, cows, .. }: &Guessed) -> Self {
        Self { guess, bulls, cows }
    }
}

/// The latest guess of a game.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Guessed {
    // These repeat `Guess`, because serde writes a flattened field more slowly, and this is the
    // commonest reply.
    pub guess: Code,
    pub bulls: u8,
    pub cows: u8,
    pub tries: usize,
    /// How many hints were taken, once the game is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub hints: Option<usize>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BullsHistoryRow"))]
pub struct HistoryRow {
    #[serde(rename = "try")]
    pub number: usize,
    #[serde(flatten)]
    pub guess: Guess,
}

impl Row for HistoryRow {}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BullsReviewRow"))]
pub struct ReviewRow {
    #[serde(flatten)]
    pub played: HistoryRow,
    /// How many codes fitted the clues before the guess.
    pub before: usize,
    pub after: usize,
    /// How many codes such a guess leaves, on average.
    pub average: f64,
    pub coach: Code,
    pub its_average: f64,
    /// The first earlier try that had ruled the guess out.
    pub ignores: Option<usize>,
    pub verdict: Verdict,
}

impl Row for ReviewRow {
    const NOT_IN_TEXT: &[&str] = &["before"];
}

/// The latest guesses of a game that a class is going over.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BullsFigure"))]
pub struct Figure {
    #[serde(skip_serializing)]
    pub rows: Table<SlideRow>,
}

/// A guess on a slide. Until its clue is shown, only `try` and `guess` have values.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SlideRow {
    #[serde(rename = "try")]
    pub number: usize,
    pub guess: Code,
    pub bulls: Option<u8>,
    pub cows: Option<u8>,
    /// How many codes still fit.
    pub after: Option<usize>,
    pub coach: Option<Code>,
    pub verdict: Option<Verdict>,
}

impl Row for SlideRow {}

/// What a guess was worth, beside the coach's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    Won,
    Best,
    Good,
    Weak,
    Mistake,
}

/// How the coach found a hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    Book,
    Search,
    Estimate,
}
