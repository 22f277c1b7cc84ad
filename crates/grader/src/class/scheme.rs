//! What turns the cases' points into a mark, and is the same for the whole class.

use jiff::ZonedDateTime;

use super::students::Work;
use crate::Case;
use crate::lms::download::Time;
use crate::rubric::{LatePolicy, Penalty};

#[derive(Clone, Copy)]
pub struct Scheme<'a> {
    /// What the marks are out of.
    pub scale: f64,
    /// The items that a person marks.
    pub by_hand: &'a [Case],
    pub late: Option<LatePolicy>,
    pub due: Option<&'a ZonedDateTime>,
}

/// Why the grader cannot work out a student's late penalty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum UnknownPenalty {
    #[strum(to_string = "the LMS says that it was late, but not by how much. Fill in days_late")]
    Days,
    #[strum(
        to_string = "the download has no times, so their own due time cannot be used. Fill in days_late, with 0 if they kept to their extension"
    )]
    Extension,
    #[strum(
        to_string = "the LMS's time for it is missing, or cannot be read. Fill in days_late. In Moodle, first try a new grading worksheet"
    )]
    Time,
    /// The download may be older than the second worksheet, or the first worksheet than the download.
    #[strum(
        to_string = "two worksheets give different times for the same files. Download the submissions again. If their files are still the same, fill in days_late"
    )]
    TwoTimes,
    #[strum(
        to_string = "the files have changed, but the worksheet gives the time of the earlier ones. Download the worksheet again. If the time is still the same, fill in days_late"
    )]
    OldTime,
    #[strum(to_string = "the rubric has a late penalty, but there is no due time. Give --due")]
    Due,
}

impl Scheme<'_> {
    /// A student's `own_due` replaces the class's. The `days` that a person gave replace both.
    pub fn penalty(
        &self,
        work: Option<&Work>,
        own_due: Option<&ZonedDateTime>,
        days: Option<u64>,
    ) -> Result<Option<Penalty>, UnknownPenalty> {
        let Some((policy, work)) = self.late.zip(work) else { return Ok(None) };
        if let Some(days) = days {
            return Ok(policy.by_days(days));
        }
        match (work.submission.is_late(None), work.submission.time) {
            (Some(false), _) => Ok(None),
            _ if work.submission.has_old_time() => Err(UnknownPenalty::OldTime),
            (_, Some(time)) => {
                let due = own_due.or(self.due).ok_or(UnknownPenalty::Due)?;
                let at = |time: Time| {
                    let time = time.in_zone(due.time_zone()).ok_or(UnknownPenalty::Time)?;
                    Ok(policy.by_time(time, due))
                };
                let (first, last) = (at(time)?, at(work.submission.later_time.unwrap_or(time))?);
                let days = |penalty: &Option<Penalty>| penalty.as_ref().map(|it| it.days);
                if days(&first) == days(&last) { Ok(first) } else { Err(UnknownPenalty::TwoTimes) }
            }
            (Some(true), None) if own_due.is_some() => Err(UnknownPenalty::Extension),
            (Some(true), None) => Err(UnknownPenalty::Days),
            (None, None) if work.download.has_times() => Err(UnknownPenalty::Time),
            (None, None) => Ok(None),
        }
    }
}
