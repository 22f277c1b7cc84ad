//! What a grader marks, and what it finds.

use std::io;
use std::str::FromStr;

use thiserror::Error;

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
}

/// Each of a grader's own cases, with the check that it is named after.
pub fn checks<C: FromStr>(cases: &[Case]) -> impl Iterator<Item = (Case, C)> {
    cases.iter().filter_map(|&case| Some((case, case.name.parse().ok()?)))
}

/// The evidence for a lost mark.
#[derive(Clone, Debug, Default)]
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
    /// The program follows the real clock, so few of its random codes were seen.
    pub had_few_draws: bool,
}

/// Why there are no marks at all.
#[derive(Debug, Error)]
pub enum CannotGrade {
    #[error("cannot run {0}: {1}")]
    Run(String, io::Error),
    #[error("cannot copy the submission: {0}")]
    Copy(io::Error),
    #[error("stopped before the end")]
    Stopped,
    #[error("nothing answers at {0}. {1}")]
    Reach(String, String),
    #[error("the build {0}")]
    Build(String),
    #[error("{0}")]
    Other(#[from] io::Error),
}
