//! The file of marks that a roster's own LMS imports.
//!
//! An import overwrites every cell that it is given, and an empty cell erases a mark. So the file
//! has a row only for a student who has a mark, and one column of marks.

use std::fmt;

use bullpen_core::protocol::{Value, csv, two_places};
use itertools::{Itertools, chain};

use super::System;
use super::grade_column::{GradeColumn, number};
use super::roster::columns::{EMAIL, ID, PARTICIPANT, USERNAME};
use super::roster::{Roster, RosterEntry, plain};

pub struct Upload<'a> {
    roster: &'a Roster,
    /// The item's column, if the gradebook has one already.
    column: Option<GradeColumn<'a>>,
    header: Vec<String>,
    cells: Vec<Cell>,
    /// What the teacher should check before importing the file.
    pub remarks: Vec<String>,
}

/// What one column of the upload holds.
enum Cell {
    /// The student's own cell from this column of the roster.
    Copied(usize),
    Mark,
    Fixed(&'static str),
}

/// What the teacher is told about an upload that has been written, a line to each string.
pub struct UploadReport {
    /// The file, and how many marks it has.
    pub summary: String,
    /// Each student who has no row, and why.
    pub left_out: Vec<String>,
    /// Each value in the gradebook that it overwrites.
    pub replaced: Vec<String>,
    pub warnings: Vec<String>,
}

impl fmt::Display for UploadReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = chain!([&self.summary], &self.left_out, &self.replaced, &self.warnings);
        lines.try_for_each(|line| writeln!(f, "{line}"))
    }
}

impl<'a> Upload<'a> {
    /// `column` is the one that the roster has for `item`.
    pub fn new(roster: &'a Roster, item: &str, column: Option<GradeColumn<'a>>) -> Self {
        let mut remarks = Vec::new();
        let columns = match GradeColumn::of_worksheet(roster) {
            Some(grade) => worksheet_columns(roster, grade, &mut remarks),
            None => gradebook_columns(roster, item, column),
        };
        let titles = GradeColumn::all(roster).map(|it| it.title).join(", ");
        if column.is_none() && !titles.is_empty() {
            remarks.push(format!(
                "The gradebook has no column {item}, so the grader could not check for marks that \
                 are already entered. To fill an existing column, give --item with one of these: {titles}"
            ));
        }
        let (header, cells) = columns.into_iter().unzip();
        Self { roster, column, header, cells, remarks }
    }

    pub fn roster(&self) -> &'a Roster {
        self.roster
    }

    /// Whether the roster is a gradebook's export, and not just a list of students.
    pub fn is_for_gradebook(&self) -> bool {
        self.column.is_some() || self.roster.system.is_some()
    }

    /// What the gradebook has for a student.
    pub fn existing<'e>(&self, entry: &'e RosterEntry) -> Option<&'e str> {
        self.column?.mark_of(entry)
    }

    /// What importing this mark would overwrite, if that is something else.
    pub fn overwrites<'e>(&self, entry: &'e RosterEntry, mark: f64) -> Option<&'e str> {
        let is_other = |cell: &&str| number(cell).map(two_places) != Some(two_places(mark));
        self.existing(entry).filter(is_other)
    }

    pub fn csv(&self, marks: &[(&RosterEntry, f64)]) -> String {
        let row = |&(entry, mark): &(&RosterEntry, f64)| {
            let value = |cell: &Cell| match *cell {
                Cell::Copied(column) => entry.cell(column).to_owned().into(),
                Cell::Mark => Value::rounded(mark),
                Cell::Fixed(text) => text.into(),
            };
            self.cells.iter().map(value).collect_vec()
        };
        let header = self.header.iter().cloned().map(Value::from).collect();
        csv([header].into_iter().chain(marks.iter().map(row)))
    }
}

/// The columns of an upload for Moodle's worksheet, which must keep the worksheet's own form. The
/// columns after the grade's time are left out, because importing them would overwrite the
/// feedback.
fn worksheet_columns(
    roster: &Roster,
    grade: GradeColumn,
    remarks: &mut Vec<String>,
) -> Vec<(String, Cell)> {
    let modified = roster.columns(&["lastmodifiedgrade"]).first().copied();
    if modified.is_none() {
        remarks.push(
            "Moodle refuses a worksheet without its column \"Last modified (grade)\". Download \
             the worksheet again"
                .into(),
        );
    }
    let needed = roster.columns(PARTICIPANT).into_iter().chain(modified);
    let column = |place| {
        let cell = if place == grade.place { Cell::Mark } else { Cell::Copied(place) };
        (roster.own_header[place].clone(), cell)
    };
    (0..=needed.fold(grade.place, usize::max)).map(column).collect()
}

fn gradebook_columns(
    roster: &Roster,
    item: &str,
    column: Option<GradeColumn>,
) -> Vec<(String, Cell)> {
    let is_canvas = roster.system == Some(System::Canvas);
    let key = |column: usize| {
        let own = &*roster.own_header[column];
        let in_canvas = CANVAS_COLUMNS.into_iter().find(|it| is_canvas && plain(it) == plain(own));
        (in_canvas.unwrap_or(own).to_owned(), Cell::Copied(column))
    };
    let mut columns = key_columns(roster).into_iter().map(key).collect_vec();
    // Canvas expects the grades to start after `Section`, so add that column if it is missing.
    if is_canvas && roster.columns(&["section"]).is_empty() {
        columns.push(("Section".into(), Cell::Fixed("")));
    }
    let header = match (roster.system, column) {
        (Some(System::Brightspace), _) => {
            let title = column.map_or(item.trim_end_matches(" Points Grade"), |it| it.title);
            format!("{title} Points Grade")
        }
        (Some(System::Blackboard), Some(column)) => column.header.into(),
        (_, Some(column)) if column.header != item => column.title.into(),
        _ => item.into(),
    };
    columns.push((header, Cell::Mark));
    if roster.system == Some(System::Brightspace) {
        columns.push(("End-of-Line Indicator".into(), Cell::Fixed("#")));
    }
    columns
}

/// The columns that identify a student, in the order and spelling that Canvas's importer requires.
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
    // Prefer a column with no blanks, because one row with no key fails the whole of Moodle's
    // import.
    let is_full = |&column: &usize| roster.entries.iter().all(|it| !it.cell(column).is_empty());
    columns.iter().copied().find(is_full).map_or(columns, |it| vec![it])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lms::roster;

    /// The upload in which only the first student has a mark.
    fn upload(roster: &str, item: &str) -> String {
        let roster = roster::read(roster, None).unwrap();
        let upload = Upload::new(&roster, item, GradeColumn::find(&roster, item).unwrap());
        upload.csv(&[(&roster.entries[0], 8.75)]).replace("\r\n", "\n") + &upload.remarks.concat()
    }

    #[test]
    fn each_system_gets_the_columns_that_it_imports_and_no_empty_mark() {
        for (roster, expected) in [
            (
                "Section,HW5 (4321),SIS User ID,ID,Student\nA,,007,1,\"=Li, Zoë\"\nA,,,2,Bo",
                "Student,ID,SIS User ID,Section,HW5\n\"'=Li, Zoë\",1,007,A,8.75\n",
            ),
            (
                "ID,SIS User ID,Student\n1,7,Al\n2,8,Bo",
                "Student,ID,SIS User ID,Section,hw5\nAl,1,7,,8.75\n",
            ),
            (
                "First name,ID number,Email address\nAl,007,a@x\nBo,,b@x",
                "Email address,hw5\na@x,8.75\n",
            ),
            (
                "Identifier,Full name,Email address,Grade,Last modified (grade),Feedback comments\n\
                 Participant 7,Al,a@x,,-,Good\nParticipant 8,Bo,b@x,,-,",
                "Identifier,Full name,Email address,Grade,Last modified (grade)\n\
                 Participant 7,Al,a@x,8.75,-\n",
            ),
            (
                "OrgDefinedId,Email,HW5 Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n#007,a@x,,#\n#8,b@x,,#",
                "OrgDefinedId,HW5 Points Grade,End-of-Line Indicator\n007,8.75,#\n",
            ),
            (
                "Username,Student ID,HW5 [Total Pts: 10 Score] |66\nal,7,\nbo,8,",
                "Username,HW5 [Total Pts: 10 Score] |66\nal,8.75\n",
            ),
        ] {
            assert_eq!(upload(roster, "hw5"), expected);
        }
    }

    #[test]
    fn a_column_that_does_not_fit_is_pointed_out() {
        let roster = "Student,ID,Section,HW5 (1),Quiz (2),Quiz (3)\nAl,1,A\nBo,2,A";
        assert!(upload(roster, "HW4").ends_with("these: HW5, Quiz, Quiz"));
        assert!(upload(roster, "Quiz (3)").starts_with("Student,ID,Section,Quiz (3)\n"));
        assert!(upload("Identifier,Grade\nParticipant 7,", "HW4").ends_with("worksheet again"));
    }
}
