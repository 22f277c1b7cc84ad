//! One student's final mark, from the grader's report and a person's decision.

use bullpen_core::protocol::two_places;

use super::Identity;
use super::documents::may_be_document;
use super::marks::Decision;
use super::scheme::{Scheme, UnknownPenalty};
use crate::prepare::listed;
use crate::report::{NO_SCORE, Report, headline, printable};
use crate::rubric::{Penalty, TIME_FORMAT};
use crate::{Case, in_words};

pub struct Student<'a> {
    pub identity: Identity<'a>,
    pub decision: Decision,
    /// None if they handed nothing in.
    pub graded: Option<Graded>,
    pub scheme: Scheme<'a>,
}

/// What the grader made of a submission.
pub struct Graded {
    pub report: Report,
    /// The same for two submissions with the same sources.
    pub contents: Option<Vec<u8>>,
    /// What their folder of sources holds.
    pub files: Vec<String>,
    /// The documents that an earlier submission had, and this one lacks.
    pub earlier_documents: Vec<String>,
}

impl Graded {
    /// Those of the files that are for a person to look at.
    pub fn documents(&self) -> impl Iterator<Item = &String> {
        self.files.iter().filter(|it| may_be_document(it))
    }

    pub fn about_earlier_documents(&self) -> Option<String> {
        let names = printable(&listed(&self.earlier_documents));
        (!self.earlier_documents.is_empty())
            .then(|| format!("An earlier submission had {names}, which this one lacks."))
    }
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

    /// Each item that a person marks, with the points that they have given.
    pub fn by_hand(&self) -> impl Iterator<Item = (&Case, Option<f64>)> {
        self.scheme.by_hand.iter().map(|it| (it, self.decision.by_hand.get(it.name).copied()))
    }

    /// The items that a person has yet to mark.
    pub fn unmarked(&self) -> Vec<&'static str> {
        let is_needed = self.graded.is_some()
            && self.decision.mark.is_none()
            && self.decision.problem.is_none();
        self.by_hand().filter(|it| is_needed && it.1.is_none()).map(|it| it.0.name).collect()
    }

    /// Whether nothing but the points by hand keeps the mark from going out.
    pub fn only_awaits_points(&self) -> bool {
        self.doubt().is_none() && !self.unmarked().is_empty()
    }

    /// Whether the doubt is about the program, so that only a typed mark settles it.
    pub fn needs_mark(&self) -> bool {
        self.doubt().is_some_and(|it| self.report().and_then(Report::problem) == Some(it))
    }

    pub fn penalty(&self) -> Result<Option<Penalty>, UnknownPenalty> {
        let Decision { due, days_late, .. } = &self.decision;
        self.scheme.penalty(self.identity.work.as_ref(), due.as_ref(), *days_late)
    }

    /// The points from the cases and by hand, and how many were possible.
    fn points(&self) -> Option<(f64, f64)> {
        let report = self.report()?;
        let points = report.points() + self.by_hand().filter_map(|it| it.1).sum::<f64>();
        let possible = report.possible() + self.by_hand().map(|it| it.0.weight).sum::<f64>();
        Some((two_places(points), two_places(possible)))
    }

    /// The points as a percentage.
    fn earned(&self) -> Option<f64> {
        let (points, possible) = self.points()?;
        Some(two_places(100.0 * points / possible.max(f64::MIN_POSITIVE)))
    }

    /// The percentage less any late penalty, which may take it below 0.
    fn after_penalty(&self) -> Option<f64> {
        let lost = self.penalty().ok().flatten().map_or(0.0, |it| it.points(100.0));
        Some(two_places(self.earned()? - lost))
    }

    /// Out of the scheme's scale. It is provisional while there is a problem.
    pub fn mark(&self) -> Option<f64> {
        self.decision.apply(self.after_penalty(), self.scheme.scale)
    }

    /// Whether the toolchain could not run their work, and no person has given a mark instead.
    pub fn lacks_toolchain(&self) -> bool {
        self.decision.mark.is_none() && self.report().is_some_and(|it| !it.has_score())
    }

    /// The mark out of 100.
    pub fn score(&self) -> Option<f64> {
        match self.decision.mark.or(self.decision.adjust) {
            Some(_) => self.mark().map(|it| two_places(100.0 * it / self.scheme.scale)),
            None => self.after_penalty().map(|it| it.max(0.0)),
        }
    }

    /// Why the mark cannot go out yet, if it cannot.
    pub fn problem(&self) -> Option<String> {
        self.doubt()
            .or_else(|| Some(format!("a person has yet to mark {}", in_words(self.unmarked())?)))
    }

    /// Why a person should look, apart from the items that they mark for everybody.
    pub fn doubt(&self) -> Option<String> {
        if self.decision.problem.is_some() || self.decision.mark.is_some() {
            return self.decision.problem.as_deref().map(printable);
        }
        let Some(work) = &self.identity.work else {
            let why = "they have points by hand, but handed nothing in. Give them a mark";
            return self.by_hand().any(|it| it.1 > Some(0.0)).then(|| why.into());
        };
        match &work.unmatched {
            Some(unmatched) => Some(printable(&unmatched.to_string())),
            None if work.is_for_other_assignment => Some(
                "the LMS has it under another assignment than this item's first download".into(),
            ),
            None if self.identity.is_unclear() => {
                Some("another download has a submission that may be theirs".into())
            }
            None => self.report()?.problem().or_else(|| Some(self.penalty().err()?.to_string())),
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

    /// Whether the work counts as late, after any grace, extension or `days_late`.
    pub fn is_late(&self) -> Option<bool> {
        let due = self.decision.due.as_ref().or(self.scheme.due);
        let by_download = self.identity.work.as_ref()?.submission.is_late(due);
        let is_excused = self.scheme.late.is_some() && matches!(self.penalty(), Ok(None));
        self.decision.days_late.map(|it| it > 0).or(by_download.map(|it| it && !is_excused))
    }

    /// States an extension. If there is a penalty, that says when the work was handed in.
    fn about_extension(&self) -> Option<String> {
        let (due, time) =
            (self.decision.due.as_ref()?, self.identity.work.as_ref()?.submission.time?);
        let mut text = format!("Your own due time is {}.", due.strftime(TIME_FORMAT));
        if self.decision.days_late.is_none() && matches!(self.penalty(), Ok(None)) {
            let time = time.in_zone(due.time_zone())?.to_zoned_datetime(due.time_zone().clone());
            text += &format!(
                " The work was handed in at {}, and has no late penalty.",
                time.strftime(TIME_FORMAT)
            );
        }
        Some(text)
    }

    /// How the mark follows from the cases' points, a step on each line. There is none if the
    /// mark is simply those points.
    fn working(&self) -> Option<String> {
        let (report, scale, (points, possible)) =
            (self.report()?, self.scheme.scale, self.points()?);
        let mut steps = vec![match report.outcome.is_ok() {
            true => format!(
                "The cases below earned {} of their {} points",
                report.points(),
                report.possible()
            ),
            false => format!(
                "No case could be run, so the cases earned 0 of their {} points",
                report.possible()
            ),
        }];
        steps.extend(self.by_hand().map(|(Case { name, weight, .. }, given)| match given {
            Some(given) => format!("A person gave {given} of {weight} points for {name}"),
            None => format!("The {weight} points for {name} are not counted yet"),
        }));
        if steps.len() > 1 {
            steps.push(format!("That makes {points} of {possible} points"));
        }
        let mut text = steps.join(".\n");
        if possible != scale {
            text +=
                &format!(", which is {} of {scale}", two_places(self.earned()? * scale / 100.0));
        }
        text += ".\n";
        text.extend(self.about_extension().map(|it| it + "\n"));
        text.extend(self.penalty().ok().flatten().map(|it| it.explain(scale) + "\n"));
        text.extend(self.decision.adjust.map(|it| format!("A person adjusted that by {it:+}.\n")));
        let unclamped = self.after_penalty()? * scale / 100.0 + self.decision.adjust.unwrap_or(0.0);
        if !(0.0..=scale).contains(&two_places(unclamped)) {
            text += &format!("A mark cannot go below 0 or above {scale}.\n");
        }
        (possible != scale || text.lines().count() > 1).then_some(text)
    }

    /// The report as the student reads it, if they have a mark.
    pub fn text(&self) -> Option<String> {
        let (Decision { mark, comment, .. }, scale) = (&self.decision, self.scheme.scale);
        let mut text = match self.lacks_toolchain() {
            true => format!("{NO_SCORE}\n"),
            false => headline(self.score()?, self.mark()?, scale) + "\n",
        };
        match (mark, self.report()) {
            (Some(_), None) => text += "A person gave this mark.\n",
            (Some(_), report) if let Some((then, _)) = self.decision.regraded_since(report) => {
                text += &format!(
                    "A person gave this mark when the cases had earned {then}. The report below \
                     is from a later grading, which did not change the mark.\n"
                )
            }
            (Some(_), Some(_)) => {
                text += "A person gave this mark, after reading the report below.\n"
            }
            (None, _) => text.extend(self.working()),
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
