//! What a grader marks, and what it finds.

use std::io;
use std::str::FromStr;

use bullpen_core::protocol::{margin, two_places};
use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::language::{Language, Toolchain};

/// One thing that is marked.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub name: &'static str,
    /// What passing it shows.
    pub about: &'static str,
    pub weight: f64,
}

impl Case {
    pub(super) fn new(check: impl Into<&'static str>, weight: u8, about: &'static str) -> Self {
        Self { name: check.into(), about, weight: weight.into() }
    }

    /// A case that a teacher's file names. These are read once and are needed until the command
    /// ends, so their text is never freed.
    pub(super) fn named(name: &str, weight: f64, about: &str) -> Self {
        Self { name: String::from(name).leak(), about: String::from(about).leak(), weight }
    }
}

/// Each of a grader's own cases, with the check that it is named after.
pub fn checks<C: FromStr>(cases: &[Case]) -> impl Iterator<Item = (Case, C)> {
    cases.iter().filter_map(|&case| Some((case, case.name.parse().ok()?)))
}

/// The evidence for a lost mark.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Failure {
    pub why: String,
    pub input: String,
    /// Empty if `why` says it all.
    pub expected: String,
    pub happened: String,
    /// The share of the case's weight that was earned even so.
    pub credit: f64,
    /// The grader could not interpret what it saw, so a person should.
    pub needs_review: bool,
}

pub type Verdict = Result<(), Box<Failure>>;

/// What a grader found: a verdict for each case that it was given, and any remarks.
#[derive(Debug, Default)]
pub struct Findings {
    pub verdicts: Vec<(Case, Verdict)>,
    pub notes: Vec<String>,
    /// Why a person should look at the submission, whatever its mark.
    pub doubt: Option<String>,
    /// The program follows the real clock, so few of its random codes were seen.
    pub had_few_draws: bool,
    /// For a bot that won any game.
    pub tries: Option<AverageTries>,
}

/// Over every game, with one that was not won counting as one try over the limit.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct AverageTries {
    pub mean: f64,
    /// Two standard errors, which one game does not have.
    pub margin: Option<f64>,
}

impl AverageTries {
    pub(super) fn of(tries: &[f64]) -> Self {
        let (count, sum) = (tries.len() as f64, tries.iter().sum::<f64>());
        let squares = tries.iter().map(|it| it * it).sum();
        Self { mean: two_places(sum / count), margin: margin(count, sum, squares) }
    }
}

/// Why there are no marks at all.
#[derive(Debug, Error)]
pub enum CannotGrade {
    #[error("cannot run {0}: {1}")]
    Run(String, io::Error),
    #[error("cannot run {0}: there is no such program")]
    NoSuchCommand(String),
    #[error(
        "{0} does not work on the grading machine, which is no fault of the submission. It {1}"
    )]
    Toolchain(String, String),
    #[error("cannot copy the submission: {0}")]
    Copy(io::Error),
    #[error("cannot unpack the submission: {0}")]
    Unpack(io::Error),
    #[error("there is no program in {names} among: {0}", names = Language::names())]
    NoProgram(String),
    #[error("stopped before the end")]
    Stopped,
    #[error("nothing answers at {0}. {1}")]
    Reach(String, String),
    #[error("the build {0}")]
    Build(String),
    #[error("{0}")]
    Other(#[from] io::Error),
}

impl CannotGrade {
    /// Whether a compiler or a runtime is missing or broken, so that no score would be fair.
    pub fn is_toolchains_fault(&self) -> bool {
        match self {
            Self::NoSuchCommand(name) => Toolchain::of(name).is_some(),
            other => matches!(other, Self::Toolchain(..)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_is_two_standard_errors() {
        let AverageTries { mean, margin } = AverageTries::of(&[4.0, 5.0, 6.0, 13.0]);
        assert_eq!((mean, margin), (7.0, Some(4.08)));
        assert_eq!(AverageTries::of(&[5.0]).margin, None);
    }
}
