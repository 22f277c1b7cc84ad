//! A submission's marks with their evidence, for a person to read.

mod files;

use std::fmt;
use std::sync::Arc;

use bullpen_core::protocol::two_places;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::workspace::OWN_FILE;
use super::{AverageTries, CannotGrade, Case, Failure, Findings, Remarks, quoted};

/// How much of a program's output a report shows.
const EXCERPT_LINES: usize = 40;
const EXCERPT_WIDTH: usize = 240;
/// So low a mark is more often a misunderstanding than a bad program.
const REVIEW_BELOW: f64 = 40.0;

pub struct Report {
    /// Such as `grade program`.
    pub title: &'static str,
    pub seed: u64,
    /// Students who handed in the same files share one.
    pub outcome: Arc<Result<Findings, CannotGrade>>,
    /// The cases that were asked for, apart from any that are only for other languages.
    pub cases: Vec<Case>,
    /// The points of all the cases that were asked for, in any language.
    pub full_points: f64,
    /// Whether somebody is trying a few cases on one submission, so that a low score means little.
    pub is_partial: bool,
    /// The command that repeats a case: what goes before the case's name, and what after.
    pub repeat: (String, String),
    pub remarks: Remarks,
    /// The name of a submission that is one file.
    pub own_file: Option<String>,
    /// A person has given the mark, so the report no longer asks for one to look.
    pub is_reviewed: bool,
    /// For a submission that is graded on its own, how the score differs from the whole mark.
    pub caveats: Vec<String>,
    /// The points that lateness costs on Gradescope.
    pub penalty: f64,
}

/// What the cases earned, and what they could have earned.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CasePoints {
    earned: f64,
    possible: f64,
}

impl CasePoints {
    pub fn percent(self) -> f64 {
        two_places(100.0 * self.earned / self.possible.max(f64::MIN_POSITIVE))
    }
}

impl fmt::Display for CasePoints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} points", self.earned, self.possible)
    }
}

impl Report {
    /// Each case with its points, and the failure that cost any.
    fn marks(&self) -> impl Iterator<Item = (&Case, f64, Option<&Failure>)> {
        self.outcome.iter().flat_map(|findings| &findings.verdicts).map(|(case, verdict)| {
            let failure = verdict.as_ref().err().map(Box::as_ref);
            (case, two_places(case.weight * failure.map_or(1.0, |failure| failure.credit)), failure)
        })
    }

    pub fn points(&self) -> f64 {
        two_places(self.marks().fold(0.0, |sum, (_, points, _)| sum + points))
    }

    pub fn possible(&self) -> f64 {
        two_places(self.cases.iter().map(|case| case.weight).sum())
    }

    /// From 0 to 100.
    pub fn score(&self) -> f64 {
        two_places(100.0 * self.points() / self.possible().max(f64::MIN_POSITIVE))
    }

    pub fn case_points(&self) -> CasePoints {
        CasePoints { earned: self.points(), possible: self.possible() }
    }

    /// The points for one case, if it was judged.
    pub fn points_for(&self, case: &Case) -> Option<f64> {
        self.marks().find(|it| it.0.name == case.name).map(|it| it.1)
    }

    /// The cases that cost points.
    pub fn lost_cases(&self) -> impl Iterator<Item = &Case> {
        self.marks().filter_map(|(case, _, failure)| failure.map(|_| case))
    }

    pub fn tries(&self) -> Option<AverageTries> {
        (*self.outcome).as_ref().ok()?.tries
    }

    /// Whether the report has a score. It has none if the toolchain could not run.
    pub fn has_score(&self) -> bool {
        !(*self.outcome).as_ref().is_err_and(CannotGrade::is_toolchains_fault)
    }

    pub fn has_passed(&self) -> bool {
        self.outcome.is_ok() && self.marks().all(|(_, _, failure)| failure.is_none())
    }

    fn doubts(&self) -> impl Iterator<Item = &String> {
        let if_faulty = self.remarks.doubt_if_faulty.iter().filter(|_| !self.has_passed());
        self.remarks.doubts.iter().chain(if_faulty).filter(|_| !self.is_reviewed)
    }

    /// What the runs showed that a person should look at.
    fn found_doubt(&self) -> Option<&String> {
        (*self.outcome).as_ref().ok()?.doubt.as_ref().filter(|_| !self.is_reviewed)
    }

    /// Why a person should read the report, in one line, if they should.
    pub fn problem(&self) -> Option<String> {
        let unread = self.marks().find_map(|(case, _, failure)| {
            failure.filter(|it| it.needs_review).map(|it| format!("{}: {}", case.name, it.why))
        });
        let low = self.marks().find_map(|(case, _, failure)| {
            let failure = failure.filter(|_| !self.is_partial && self.score() < REVIEW_BELOW)?;
            Some(format!("the cases earned under {REVIEW_BELOW}%. {}: {}", case.name, failure.why))
        });
        let failed = (*self.outcome).as_ref().err().map(ToString::to_string);
        let why = self.doubts().next().cloned().or(failed).or(unread).or(low);
        let why = why.or(self.found_doubt().cloned()).filter(|_| !self.is_reviewed)?;
        Some(self.shown(why.lines().next().unwrap_or_default()))
    }

    /// Why no case could be run, in one line.
    pub fn why_not_run(&self) -> Option<String> {
        Some(self.shown((*self.outcome).as_ref().err()?.to_string().lines().next()?))
    }

    /// The seed, and any remarks or the reason for no marks.
    fn summary(&self) -> String {
        let remarks = match &*self.outcome {
            Ok(findings) => findings.notes.clone(),
            Err(why @ (CannotGrade::Unpack(_) | CannotGrade::NoProgram(_))) => {
                vec![format!("Could not grade: {why}")]
            }
            Err(why) => vec![
                format!("Could not grade: {why}"),
                format!("To repeat it:\n    {} {}", self.repeat.0, self.repeat.1),
            ],
        };
        let title = vec![format!("bullpen {}, seed {}", self.title, self.seed)];
        let doubts = self.doubts().chain(self.found_doubt());
        let doubts = doubts.map(|it| format!("To review: {it}.")).collect();
        self.shown(&[title, doubts, self.remarks.notes.clone(), remarks].concat().join("\n"))
    }

    fn evidence(&self, case: &Case, failure: &Failure) -> String {
        let mut text = format!("{}\n", failure.why);
        if failure.needs_review && !self.is_reviewed {
            text += "The grader could not interpret this. A person should read it.\n";
        }
        let repeat = format!("{} --case {} {}", self.repeat.0, quoted([case.name]), self.repeat.1);
        for (title, part) in [
            ("Input", excerpt(&failure.input)),
            ("Expected", excerpt(&failure.expected)),
            ("What happened", failure.happened.clone()),
            ("To repeat it", repeat.trim_end().into()),
        ] {
            if title == "Expected" && part.is_empty() {
                continue;
            }
            let part = if part.trim().is_empty() { "(nothing)" } else { &part };
            text += &format!(
                "{title}:\n{}",
                part.lines().map(|it| format!("    {it}\n")).collect::<String>()
            );
        }
        self.shown(&text)
    }

    /// A part of the findings, as this student reads it.
    fn shown(&self, text: &str) -> String {
        printable(&text.replace(OWN_FILE, self.own_file.as_deref().unwrap_or(OWN_FILE)))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.has_score() {
            true => writeln!(f, "{}", headline(self.score(), self.points(), self.possible()))?,
            false => writeln!(f, "{NO_SCORE}")?,
        }
        self.caveats.iter().try_for_each(|it| writeln!(f, "{it}"))?;
        self.write_details(f)
    }
}

/// The first line of a report that has no score.
pub const NO_SCORE: &str = "No score: the grading machine could not run this language.";

/// A report's first line, which scripts read.
pub fn headline(score: f64, points: f64, possible: f64) -> String {
    format!("Score: {score}% ({points} of {possible} points)")
}

impl Report {
    /// All of the report but its first line.
    pub fn details(&self) -> String {
        fmt::from_fn(|f| self.write_details(f)).to_string()
    }

    fn write_details(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lost: Vec<_> =
            self.marks().filter_map(|(case, points, it)| Some((case, points, it?))).collect();
        let why = |failure: &Failure| self.shown(failure.why.lines().next().unwrap_or_default());
        let is_all_lost = lost.len() > 1 && lost.len() == self.marks().count();
        match lost.iter().map(|it| why(it.2)).all_equal_value() {
            Ok(why) if is_all_lost => {
                let points = two_places(self.possible() - self.points());
                writeln!(f, "Lost {points} for every case: {why}")?;
            }
            _ => {
                for (case, points, failure) in &lost {
                    let points = two_places(case.weight - points);
                    writeln!(f, "Lost {points} for {}: {}", case.name, why(failure))?;
                }
            }
        }
        if self.outcome.is_ok() && self.problem().is_some() {
            writeln!(f, "A person should review this mark.")?;
        }
        writeln!(f, "\n{}\n", self.summary())?;
        for (place, (case, _, failure)) in lost.iter().enumerate() {
            let is_same =
                |it: &Failure| it.happened == failure.happened && it.input == failure.input;
            match lost[..place].iter().find(|earlier| is_same(earlier.2)) {
                Some(earlier) => writeln!(f, "--- {}: see {}\n", case.name, earlier.0.name)?,
                None => writeln!(f, "--- {}: {}", case.name, self.evidence(case, failure))?,
            }
        }
        if self.outcome.is_ok() {
            writeln!(f, "Each case, with its points and what it checks for:")?;
        }
        for (case, points, failure) in self.marks() {
            let verdict =
                failure.map_or("pass", |it| if it.needs_review { "READ" } else { "FAIL" });
            let points = format!("{points}/{}", case.weight);
            writeln!(f, "{verdict} {points:>7}  {:21} {}", case.name, case.about)?;
        }
        Ok(())
    }
}

/// The start of a long text, with its lines cut to a readable length.
pub fn excerpt(text: &str) -> String {
    let cut = |line: &str| match line.char_indices().nth(EXCERPT_WIDTH) {
        Some((end, _)) => format!("{} [...]", &line[..end]),
        None => line.into(),
    };
    let mut lines: Vec<_> = text.split_terminator('\n').take(EXCERPT_LINES).map(cut).collect();
    let more = text.split_terminator('\n').count() - lines.len();
    lines.extend((more > 0).then(|| format!("[{more} more lines]")));
    lines.join("\n")
}

/// Text that is safe in a terminal and legal in XML. Anything else is shown as its escape.
pub fn printable(text: &str) -> String {
    let is_plain = |c: char| c == '\n' || c.is_ascii_graphic() || c.escape_debug().len() == 1;
    text.chars()
        .map(|c| if is_plain(c) { c.to_string() } else { c.escape_debug().to_string() })
        .collect()
}

/// A list for a message, or nothing if it is empty.
pub fn in_words(items: impl IntoIterator<Item: fmt::Display>) -> Option<String> {
    Some(printable(&items.into_iter().join(", "))).filter(|it| !it.is_empty())
}
