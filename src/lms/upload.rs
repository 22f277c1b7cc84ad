//! The file of marks that a roster's own LMS imports.

use std::fmt;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use thiserror::Error;

use super::System;
use super::roster::columns::{EMAIL, ID, PARTICIPANT, USERNAME};
use super::roster::{Roster, RosterEntry, plain};
use crate::protocol::{Value, csv, pattern};

/// Canvas's `HW5 (4321)`, Blackboard's `HW5 [Total Pts: 10] |664600`, and Brightspace's
/// `HW5 Points Grade <Numeric MaxPoints:10>`.
static GRADE_COLUMN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x)^(?<title>.+?) \s* (?: \([0-9]+\)
            | (?:\[ [^\]0-9]* (?<total>[0-9.,]*) [^\]]* \])? \s* \|[0-9]+
            | \sPoints\sGrade (?:\s* <[^>]*? (?:MaxPoints:(?<most>[0-9.,]+) [^>]*)? >)? )$",
    )
});

#[derive(Debug, Error, PartialEq, Eq)]
#[error("both {0:?} and {1:?} have that title. Give one of them in full with --item")]
pub struct UnclearItem(String, String);

pub struct Upload<'a> {
    roster: &'a Roster,
    /// The columns that tell the LMS who each student is.
    keys: Vec<usize>,
    /// The header of the grade column.
    item: String,
    points: f64,
    /// What to check before importing it.
    pub remarks: Vec<String>,
}

/// What the teacher is told about an upload that has been written, a line to each string.
pub struct UploadReport {
    /// The file, and how many marks it has.
    pub summary: String,
    /// Each student who has no mark, and why.
    pub blanks: Vec<String>,
    pub warnings: Vec<String>,
}

impl fmt::Display for UploadReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = [&self.summary].into_iter().chain(&self.blanks).chain(&self.warnings);
        lines.try_for_each(|line| writeln!(f, "{line}"))
    }
}

/// A column for marks that the gradebook has already.
struct GradeColumn<'a> {
    header: &'a str,
    title: &'a str,
    points: Option<f64>,
}

impl<'a> Upload<'a> {
    /// `item` is the title or the header of the grade column, and full marks are `points`, or 100.
    pub fn new(roster: &'a Roster, item: &str, points: Option<f64>) -> Result<Self, UnclearItem> {
        let columns = grade_columns(roster);
        let exact = columns.iter().filter(|it| it.header == item || it.title == item).collect_vec();
        let alike = columns.iter().filter(|it| plain(it.title) == plain(item)).collect_vec();
        let column = match if exact.is_empty() { &alike[..] } else { &exact[..] } {
            [a, b, ..] => return Err(UnclearItem(a.header.into(), b.header.into())),
            one_or_none => one_or_none.first(),
        };
        let header = match (roster.system, column) {
            (Some(System::Brightspace), _) => {
                let title = column.map_or(item.trim_end_matches(" Points Grade"), |it| it.title);
                format!("{title} Points Grade")
            }
            (Some(System::Blackboard), Some(column)) => column.header.into(),
            (_, Some(column)) if column.header != item => column.title.into(),
            _ => item.into(),
        };
        let mut remarks = Vec::new();
        if column.is_none() && !columns.is_empty() {
            let titles = columns.iter().map(|it| it.title).join(", ");
            remarks.push(format!("The gradebook has no column {item}, so importing adds one. To fill one of its own, give --item: {titles}"));
        }
        let in_worksheet = || {
            let column = *roster.columns(&["maximumgrade"]).first()?;
            roster.entries.first()?.cell(column).replace(',', ".").parse().ok()
        };
        let out_of = column.and_then(|it| it.points).or_else(in_worksheet);
        match (points, out_of) {
            (None, Some(own)) if own != 100.0 => remarks.push(format!(
                "DO NOT IMPORT YET: the marks are out of 100, and {item} is out of {own}. Run this again with --points {own}"
            )),
            (Some(given), Some(own)) if own != given => remarks.push(format!(
                "Check --points: the marks are out of {given}, and {item} is out of {own}"
            )),
            _ => {}
        }
        let keys = key_columns(roster);
        let is_worksheet =
            roster.system == Some(System::Moodle) && keys == roster.columns(PARTICIPANT);
        let grade = roster.columns(&["grade"]).first().filter(|_| is_worksheet).copied();
        let item = grade.map_or(header, |it| roster.own_header[it].clone());
        Ok(Self { roster, keys, item, points: points.unwrap_or(100.0), remarks })
    }

    /// `scores` has a score from 0 to 100, or none, for each of the roster's entries.
    pub fn csv(&self, scores: &[Option<f64>]) -> String {
        let system = self.roster.system;
        let (is_canvas, is_brightspace) =
            (system == Some(System::Canvas), system == Some(System::Brightspace));
        // Canvas takes the column after `Section` for the first grade, so it must have that one.
        let lacks_section = is_canvas && self.roster.columns(&["section"]).is_empty();
        let row = |keys: Vec<&str>, section: &str, mark: Value, end: &str| {
            let text = |it: &str| Value::from(it.to_owned());
            (keys.into_iter().chain(lacks_section.then_some(section)).map(text))
                .chain([mark])
                .chain(is_brightspace.then(|| text(end)))
                .collect_vec()
        };
        let header = |&column: &usize| {
            let own = &*self.roster.own_header[column];
            CANVAS_COLUMNS
                .into_iter()
                .find(|it| is_canvas && plain(it) == plain(own))
                .unwrap_or(own)
        };
        let keys = self.keys.iter().map(header).collect();
        let header = row(keys, "Section", self.item.clone().into(), "End-of-Line Indicator");
        let student = |(entry, score): (&RosterEntry, &Option<f64>)| {
            let mark = score.map(|it| Value::rounded(it * self.points / 100.0));
            row(self.keys.iter().map(|&it| entry.cell(it)).collect(), "", mark.into(), "#")
        };
        csv([header].into_iter().chain(self.roster.entries.iter().zip(scores).map(student)))
    }
}

/// In the order and the spelling that Canvas's importer asks for.
const CANVAS_COLUMNS: [&str; 7] =
    ["Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Section"];

fn key_columns(roster: &Roster) -> Vec<usize> {
    let first = |header: &str| roster.columns(&[&plain(header)]).first().copied();
    let choices: &[&[&str]] = match roster.system {
        Some(System::Canvas) => {
            let has_whole_name = first("Student").is_some();
            let wanted =
                CANVAS_COLUMNS.into_iter().filter(|it| !(has_whole_name && it.ends_with("Name")));
            return wanted.filter_map(first).collect();
        }
        Some(System::Blackboard) => &[USERNAME],
        Some(System::Brightspace) => &[&["orgdefinedid"], USERNAME],
        Some(System::Moodle) => &[ID, EMAIL, USERNAME, PARTICIPANT],
        Some(System::Gradescope) | None => &[EMAIL, USERNAME],
    };
    let own = Some(roster.id).filter(|_| matches!(roster.system, None | Some(System::Gradescope)));
    let columns = own
        .into_iter()
        .chain(choices.iter().flat_map(|it| roster.columns(it)))
        .unique()
        .collect_vec();
    // One row with no key fails the whole of Moodle's import.
    let is_full = |&column: &usize| roster.entries.iter().all(|it| !it.cell(column).is_empty());
    columns.iter().copied().find(is_full).map_or(columns, |it| vec![it])
}

fn grade_columns(roster: &Roster) -> Vec<GradeColumn<'_>> {
    let headers = roster.own_header.iter().enumerate();
    let columns = headers.filter_map(|(place, header)| {
        let found = GRADE_COLUMN.captures(header)?;
        let own = found.name("total").or(found.name("most")).map(|it| it.as_str());
        let points = own.or(roster.points.get(place).map(String::as_str));
        let points = points.and_then(|it| it.replace(',', ".").parse().ok());
        Some(GradeColumn { header, title: found.name("title")?.as_str(), points })
    });
    columns.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lms::roster;

    fn upload(roster: &str, item: &str, points: Option<f64>) -> String {
        let roster = roster::read(roster, None).unwrap();
        let upload = Upload::new(&roster, item, points).unwrap();
        upload.csv(&[Some(87.5), None]).replace("\r\n", "\n") + &upload.remarks.concat()
    }

    #[test]
    fn each_system_gets_the_columns_that_it_imports() {
        for (roster, expected) in [
            (
                "Section,HW5 (4321),SIS User ID,ID,Student\nA,,007,1,\"Li, Zoë\"\nA,,,2,=Bo",
                "Student,ID,SIS User ID,Section,HW5\n\"Li, Zoë\",1,007,A,8.75\n'=Bo,2,,A,\n",
            ),
            (
                "ID,SIS User ID,Student\n1,7,Al\n2,8,Bo",
                "Student,ID,SIS User ID,Section,hw5\nAl,1,7,,8.75\nBo,2,8,,\n",
            ),
            (
                "First name,ID number,Email address\nAl,007,a@x\nBo,,b@x",
                "Email address,hw5\na@x,8.75\nb@x,\n",
            ),
            (
                "Identifier,Grade\nParticipant 7,\nParticipant 8,",
                "Identifier,Grade\nParticipant 7,8.75\nParticipant 8,\n",
            ),
            (
                "OrgDefinedId,Email,HW5 Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n#007,a@x,,#\n#8,b@x,,#",
                "OrgDefinedId,HW5 Points Grade,End-of-Line Indicator\n007,8.75,#\n8,,#\n",
            ),
            (
                "Username,Student ID,HW5 [Total Pts: 10 Score] |66\nal,7,\nbo,8,",
                "Username,HW5 [Total Pts: 10 Score] |66\nal,8.75\nbo,\n",
            ),
        ] {
            assert_eq!(upload(roster, "hw5", Some(10.0)), expected);
        }
    }

    #[test]
    fn a_column_that_does_not_fit_is_pointed_out() {
        let roster = "Student,ID,Section,HW5 (1),Quiz (2),Quiz (3)\nPoints Possible,,,10.00,,\nAl,1,A\nBo,2,A";
        assert!(upload(roster, "HW5", None).ends_with("--points 10"));
        assert!(upload(roster, "HW5", Some(20.0)).ends_with("out of 20, and HW5 is out of 10"));
        let translated = roster.replace("Points Possible", "Puntos posibles");
        assert!(upload(&translated, "HW5", None).ends_with("--points 10"));
        assert!(upload(roster, "HW4", None).ends_with("--item: HW5, Quiz, Quiz"));
        assert!(upload(roster, "Quiz (3)", None).starts_with("Student,ID,Section,Quiz (3)\n"));
        assert!(Upload::new(&roster::read(roster, None).unwrap(), "Quiz", None).is_err());
    }
}
