//! One student's final mark, from the grader's report and a person's decision.

use bullpen_core::protocol::two_places;
use jiff::ZonedDateTime;

use super::Identity;
use super::marks::Decision;
use crate::report::{Report, headline, printable};

pub struct Student<'a> {
    pub identity: Identity<'a>,
    pub decision: Decision,
    /// None if they handed nothing in.
    pub graded: Option<Graded>,
    /// What the marks are out of.
    pub scale: f64,
}

/// What the grader made of a submission.
pub struct Graded {
    pub report: Report,
    /// The same for two submissions with the same sources.
    pub contents: Option<Vec<u8>>,
    /// What their folder of sources holds.
    pub files: Vec<String>,
}

/// Why a student has no mark to hand out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum NoMark {
    #[strum(to_string = "nothing handed in")]
    Missing,
    #[strum(to_string = "the mark awaits review")]
    Review,
    #[strum(to_string = "a submission may be theirs, or a namesake's")]
    Unclear,
}

impl Student<'_> {
    pub fn report(&self) -> Option<&Report> {
        self.graded.as_ref().map(|it| &it.report)
    }

    /// Out of [`scale`](Self::scale). It is provisional while there is a problem.
    pub fn mark(&self) -> Option<f64> {
        self.decision.apply(self.report().map(Report::score), self.scale)
    }

    /// The mark out of 100.
    pub fn score(&self) -> Option<f64> {
        match self.decision.mark.or(self.decision.adjust) {
            Some(_) => self.mark().map(|it| two_places(100.0 * it / self.scale)),
            None => self.report().map(Report::score),
        }
    }

    /// Why a person should look before the mark goes out, if they should.
    pub fn problem(&self) -> Option<String> {
        if self.decision.problem.is_some() || self.decision.mark.is_some() {
            return self.decision.problem.as_deref().map(printable);
        }
        let work = self.identity.work.as_ref()?;
        match &work.unmatched {
            Some(unmatched) => Some(printable(&unmatched.to_string())),
            None if work.is_for_other_assignment => Some(
                "the LMS has it under another assignment than this item's first download".into(),
            ),
            None if self.identity.is_unclear() => {
                Some("another download has a submission that may be theirs".into())
            }
            None => self.report()?.problem(),
        }
    }

    pub fn final_mark(&self) -> Result<f64, NoMark> {
        match (self.problem(), self.mark()) {
            (Some(_), _) => Err(NoMark::Review),
            (None, Some(mark)) => Ok(mark),
            (None, None) if self.identity.is_unclear() => Err(NoMark::Unclear),
            (None, None) => Err(NoMark::Missing),
        }
    }

    /// `due` is the class's due time, which the student's own replaces.
    pub fn is_late(&self, due: Option<&ZonedDateTime>) -> Option<bool> {
        self.identity.work.as_ref()?.submission.is_late(self.decision.due.as_ref().or(due))
    }

    /// The report as the student reads it, if they have a mark.
    pub fn text(&self) -> Option<String> {
        let (Decision { mark, adjust, comment, .. }, scale) = (&self.decision, self.scale);
        let mut text = headline(self.score()?, self.mark()?, scale) + "\n";
        match (mark, self.report()) {
            (Some(_), None) => text += "A person gave this mark.\n",
            (Some(_), Some(_)) => {
                text += "A person gave this mark, after reading the report below.\n"
            }
            (None, Some(report)) if adjust.is_some() || report.possible() != scale => {
                let (points, possible) = (report.points(), report.possible());
                let share = two_places(report.score() * scale / 100.0);
                text += &format!("The cases below earned {points} of their {possible} points");
                text += &if possible == scale {
                    ".\n".into()
                } else {
                    format!(", which is {share} of {scale}.\n")
                };
                text.extend(adjust.map(|it| format!("A person adjusted that by {it:+}.\n")));
            }
            (None, _) => {}
        }
        if !comment.is_empty() {
            text += &format!("Comment: {}\n", printable(&comment.replace("\r\n", "\n")));
        }
        if let Some(problem) =
            self.problem().filter(|it| self.report().and_then(Report::problem).as_ref() != Some(it))
        {
            text += &format!("This mark awaits review, because {problem}.\n");
        }
        text.extend(self.report().map(Report::details));
        Some(text)
    }
}
