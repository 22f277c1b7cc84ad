//! The gradebook's column for one item: what it is called, what it is out of, and what it holds.

use std::sync::LazyLock;

use bullpen_core::protocol::pattern;
use itertools::Itertools;
use regex::Regex;
use thiserror::Error;

use super::System;
use super::roster::{Roster, RosterEntry, plain};

/// Canvas's `HW5 (4321)`, Blackboard's `HW5 [Total Pts: 10] |664600`, and Brightspace's
/// `HW5 Points Grade <Numeric MaxPoints:10>`.
static NUMBERED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x)^(?<title>.+?) \s* (?: \([0-9]+\)
            | (?:\[ [^\]0-9]* (?<total>[0-9.,]*) [^\]]* \])? \s* \|[0-9]+
            | \sPoints\sGrade (?:\s* <[^>]*? (?:MaxPoints:(?<most>[0-9.,]+) [^>]*)? >)? )$",
    )
});
/// Moodle's `Assignment: HW5 (Real)`. The first and the last word are translated.
static MOODLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:[^:]+: )?(?<title>.+) \([^()]+\)$"));
/// What Moodle and Blackboard export where there is no mark yet.
const NO_MARK: [&str; 4] = ["", "needsgrading", "needsmarking", "inprogress"];

#[derive(Debug, Error, PartialEq, Eq)]
#[error("both {0:?} and {1:?} have that title. Give one of them in full with --item")]
pub struct UnclearItem(String, String);

#[derive(Clone, Copy)]
pub struct GradeColumn<'a> {
    pub header: &'a str,
    pub title: &'a str,
    /// What the column is out of, if the roster says.
    pub maximum: Option<f64>,
    pub(super) place: usize,
}

impl<'a> GradeColumn<'a> {
    /// Finds the column for `item`, which is a title or a whole header. A grading worksheet has
    /// only one grade column, so `item` is ignored there.
    pub fn find(roster: &'a Roster, item: &str) -> Result<Option<Self>, UnclearItem> {
        if let Some(column) = Self::of_worksheet(roster) {
            return Ok(Some(column));
        }
        let columns = (0..roster.own_header.len()).map(|it| Self::at(roster, it)).collect_vec();
        let tests: [&dyn Fn(&Self) -> bool; 3] =
            [&|it| it.header == item, &|it| it.title == item, &|it| {
                plain(it.title) == plain(item) && !plain(item).is_empty()
            }];
        let mut found = tests.iter().map(|fits| columns.iter().filter(|it| fits(it)).collect_vec());
        match found.find(|it| !it.is_empty()).as_deref() {
            // Moodle exports the points first, and then any percentage, letter or feedback.
            Some([a, b, ..]) if !(roster.system == Some(System::Moodle) && a.is_beside(b)) => {
                Err(UnclearItem(a.header.into(), b.header.into()))
            }
            found => Ok(found.and_then(|it| it.first()).map(|it| **it)),
        }
    }

    /// The columns whose headers show them to hold marks.
    pub fn all(roster: &'a Roster) -> impl Iterator<Item = Self> {
        let columns = (0..roster.own_header.len()).map(|it| Self::at(roster, it));
        columns.filter(|it| it.title != it.header).dedup_by(Self::is_beside)
    }

    pub(super) fn of_worksheet(roster: &'a Roster) -> Option<Self> {
        let first = |header| roster.columns(&[header]).first().copied();
        let place = first("identifier").and(first("grade"))?;
        let maximum = first("maximumgrade")
            .and_then(|column| roster.entries.iter().find_map(|it| maximum(it.cell(column))));
        Some(Self { maximum, ..Self::at(roster, place) })
    }

    fn at(roster: &'a Roster, place: usize) -> Self {
        let header = &*roster.own_header[place];
        let pattern = if roster.system == Some(System::Moodle) { &MOODLE } else { &NUMBERED };
        let found = pattern.captures(header);
        let part = |name| Some(found.as_ref()?.name(name)?.as_str());
        let title = part("title").unwrap_or(header);
        // Gradescope gives the maximum in a column of its own.
        let beside = || {
            let column = *roster.columns(&[&plain(&format!("{title} Max Points"))]).first()?;
            Some(roster.entries.first()?.cell(column))
        };
        let in_row = roster.points.get(place).map(String::as_str);
        let stated = part("total").or(part("most")).or(in_row).or_else(beside);
        Self { header, title, maximum: stated.and_then(maximum), place }
    }

    /// Whether the other column shows this one's marks in another form.
    fn is_beside(&self, other: &Self) -> bool {
        let kind = |it: &Self| it.header.rsplit_once('(').map(|it| it.1.to_owned());
        let is_word = |it: &Self| kind(it).is_some_and(|it| it.starts_with(char::is_alphabetic));
        self.title == other.title && is_word(other) && kind(self) != kind(other)
    }

    /// What the gradebook has for a student, such as `8.5` or `EX`.
    pub fn mark_of<'e>(&self, entry: &'e RosterEntry) -> Option<&'e str> {
        Some(entry.cell(self.place)).filter(|it| !NO_MARK.contains(&&*plain(it)))
    }
}

/// Reads a number with a decimal point or a decimal comma, and with any thousands separators.
pub fn number(text: &str) -> Option<f64> {
    let text = text.replace(char::is_whitespace, "");
    let (whole, fraction) = text.rsplit_once(['.', ',']).unwrap_or((&text, ""));
    let other_mark = if text[whole.len()..].starts_with('.') { ',' } else { '.' };
    let number = format!("{}.{fraction}", whole.replace(other_mark, "")).parse();
    number.ok().filter(|it: &f64| it.is_finite())
}

/// Reads a maximum, and ignores 0, which Canvas gives for an item whose points have not been set.
fn maximum(text: &str) -> Option<f64> {
    number(text).filter(|&it| it > 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lms::roster;

    #[test]
    fn each_system_shows_its_maximum_and_the_marks_that_it_has() {
        for (text, maximum) in [
            ("Student,ID,Section,HW5 (1)\nPoints Possible,,,10.00\nAl,1,,8.5\nBo,2,,", Some(10.0)),
            ("Student,ID,Section,HW5 (1)\nPoints Possible,,,0.00\nAl,1,,8.5\nBo,2,,", None),
            (
                "First name,ID number,Email address,Assignment: HW5 (Real),Assignment: HW5 (Letter)\n\
                 Al,1,a@x,8.5,B\nBo,2,b@x,-,-",
                None,
            ),
            (
                "Identifier,Grade,Maximum grade\nParticipant 1,8.5,\"24,00\"\nParticipant 2,,\"24,00\"",
                Some(24.0),
            ),
            (
                "OrgDefinedId,HW5 Points Grade <Numeric MaxPoints:10 Weight:5>\n#1,8.5\n#2,",
                Some(10.0),
            ),
            (
                "Username,\"HW5 [Total Pts: 1,000.00 Score] |6\"\nal,8.5\nbo,Needs Grading",
                Some(1000.0),
            ),
            ("SID,Role,HW5,HW5 - Max Points\n1,Student,8.5,10.0\n2,Student,,10.0", Some(10.0)),
            ("Last Name,Email Address,HW5\nPoints,,10\nAl,a@x,8.5\nBo,b@x,", Some(10.0)),
        ] {
            let roster = roster::read(text, None).unwrap();
            let column = GradeColumn::find(&roster, "hw5").unwrap().expect(text);
            assert_eq!(column.maximum, maximum, "{text}");
            let marks = roster.entries.iter().map(|it| column.mark_of(it)).collect_vec();
            assert_eq!(marks, [Some("8.5"), None], "{text}");
        }
    }

    #[test]
    fn two_columns_with_one_title_need_the_whole_header() {
        let roster = roster::read("Student,ID,Section,Quiz (2),Quiz (3)\nAl,1,A", None).unwrap();
        assert!(GradeColumn::find(&roster, "Quiz").is_err());
        assert_eq!(GradeColumn::find(&roster, "Quiz (3)").unwrap().unwrap().place, 4);
    }

    #[test]
    fn a_number_is_read_in_either_style() {
        let read = ["8,5", "-1", ".5", "1.000,50", "1,000.5", "EX", "", "1.2.3", "inf"].map(number);
        let numbers = [8.5, -1.0, 0.5, 1000.5, 1000.5].map(Some);
        assert_eq!(read[..], [&numbers[..], &[None; 4]].concat());
    }
}
