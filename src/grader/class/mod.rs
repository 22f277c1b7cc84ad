//! A whole class's marks, and the files that are made of them.

mod cache;
mod page;
mod sheet;
mod students;

use std::io;

use itertools::Itertools;

pub use self::cache::Cache;
pub use self::students::{Identity, identify};
use super::{Case, Report};
use crate::lms::roster::{Roster, RosterEntry};
use crate::lms::zip_of;

pub struct Class<'a> {
    /// Such as `HW4`.
    pub title: &'a str,
    pub seed: u64,
    /// Full marks in the upload, unless that is 100.
    pub points: Option<f64>,
    pub cases: &'a [Case],
    pub roster: Option<&'a Roster>,
    /// Whether average tries are ranked.
    pub are_bots: bool,
    pub students: Vec<Graded>,
}

/// One student who handed something in.
pub struct Graded {
    pub identity: Identity,
    pub report: Report,
    /// The report as the student reads it.
    pub text: String,
    /// The same for two submissions with the same sources.
    pub contents: Option<Vec<u8>>,
}

impl Graded {
    /// Why a person should look before the mark goes out, if they should.
    pub fn problem(&self) -> Option<String> {
        let unmatched = self.identity.unmatched.as_ref().map(ToString::to_string);
        unmatched.map(|it| super::printable(&it)).or_else(|| self.report.problem())
    }
}

/// A student in the roster, with their score or the reason that they have none.
pub type Standing<'a> = (&'a RosterEntry, Result<f64, Blank>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Blank {
    #[strum(to_string = "nothing handed in")]
    Missing,
    #[strum(to_string = "the mark awaits review")]
    Review,
    #[strum(to_string = "a submission may be theirs, or a namesake's")]
    Unclear,
}

impl Class<'_> {
    /// In the roster's order.
    pub fn standings(&self) -> Vec<Standing<'_>> {
        let entries = self.roster.iter().flat_map(|it| &it.entries);
        let mut standings: Vec<_> = entries.map(|entry| (entry, Err(Blank::Missing))).collect();
        for unmatched in self.students.iter().flat_map(|it| &it.identity.unmatched) {
            unmatched
                .places()
                .iter()
                .for_each(|&(place, _)| standings[place].1 = Err(Blank::Unclear));
        }
        for student in &self.students {
            if let Some(place) = student.identity.place {
                standings[place].1 =
                    student.problem().map_or(Ok(student.report.score()), |_| Err(Blank::Review));
            }
        }
        standings
    }

    /// The zip of every student's report, for the LMS to hand back.
    pub fn feedback(&self) -> io::Result<Vec<u8>> {
        let reports = self.students.iter().map(|it| (&it.identity.feedback_name, &it.text));
        // The members of a Moodle team share one folder, and so one report.
        zip_of(&Vec::from_iter(reports.unique_by(|it| it.0)), 0o644)
    }

    /// A bot's place by average tries. Equal averages share one.
    fn rank(&self, student: &Graded) -> Option<usize> {
        let own = student.report.tries()?.mean;
        Some(
            1 + self
                .students
                .iter()
                .filter_map(|it| it.report.tries())
                .filter(|it| it.mean < own)
                .count(),
        )
    }
}
