//! Reads a class list as an LMS or a spreadsheet saves it.

mod body;
pub(super) mod columns;
mod names;
mod rows;
mod size;
mod student;
#[cfg(test)]
mod tests;
pub mod workbook;
mod worksheet;

use std::cmp::Reverse;
use std::collections::HashMap;

use bullpen_core::assignment::Student;
use itertools::Itertools;
use jiff::civil::DateTime;
use thiserror::Error;

use self::body::Body;
use self::columns::{FIRST_NAME, FULL_NAME, GROUP, HANDED_IN, IDENTIFIERS, LAST_NAME, PARTICIPANT};
use self::names::NameColumns;
pub use self::rows::plain;
use self::rows::{Row, rows};
use self::student::without_decimals;
pub use self::student::{BadStudent, bare, student};
use super::{System, written_time};

pub const MAX_STUDENTS: usize = 100_000;
/// How many rows may stand above the header.
const MAX_TITLE_ROWS: usize = 50;
/// How many rows may stand below the header, including those that are not students.
const MAX_ROWS: usize = 2 * MAX_STUDENTS;

#[derive(Debug)]
pub struct Roster {
    pub system: Option<System>,
    pub entries: Vec<RosterEntry>,
    /// Each row that was left out or read in another way than the rest, and why.
    pub remarks: Vec<String>,
    /// The column that the IDs came from.
    pub(super) id: usize,
    /// The column of `Participant 77` in Moodle's grading worksheet.
    participant: Option<usize>,
    group: Option<usize>,
    handed_in: Option<usize>,
    /// The header, in English.
    header: Row,
    /// The header, as the file has it.
    pub(super) own_header: Vec<String>,
    /// What each grade column is out of, if a row says so.
    pub(super) points: Vec<String>,
}

/// A student, with all that the roster says of them.
#[derive(Debug)]
pub struct RosterEntry {
    pub student: Student,
    pub first_name: String,
    pub last_name: String,
    pub email: String,
    row: Row,
}

#[derive(Debug, Error, PartialEq, Eq)]
pub enum BadRoster {
    #[error(
        "no column is headed `student`, `ID` or the like. Add such a header, or name the column with --id-column"
    )]
    NoIdColumn,
    #[error("--id-column names {0:?}, but no column has that header")]
    NoSuchColumn(String),
    #[error("both {0:?} and {1:?} could be the ID. Choose one with --id-column")]
    UnclearIdColumn(String, String),
    #[error("it has no students")]
    Empty,
    #[error("it has more than {MAX_STUDENTS} students")]
    TooMany,
    #[error(transparent)]
    TooLarge(#[from] size::TooLarge),
    #[error("row {0}: {1}")]
    Row(u64, BadStudent),
}

impl Roster {
    /// The header of the column that the IDs came from.
    pub fn id_column(&self) -> &str {
        &self.own_header[self.id]
    }

    pub(super) fn columns(&self, headers: &[&str]) -> Vec<usize> {
        self.header.columns(headers)
    }

    /// Whether it is Moodle's grading worksheet.
    pub fn is_worksheet(&self) -> bool {
        self.participant.is_some()
    }

    /// The word and the number of `Participant 77`, if the roster is Moodle's grading worksheet.
    pub(super) fn participant<'a>(&self, entry: &'a RosterEntry) -> Option<(&'a str, &'a str)> {
        let cell = entry.cell(self.participant?);
        let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
        Some((word.trim_end(), cell.strip_prefix(word)?))
    }

    /// A student's logins and email address.
    pub fn logins(&self, entry: &RosterEntry) -> Vec<String> {
        let columns = self.columns(&[columns::USERNAME, columns::EMAIL].concat());
        let logins = columns.into_iter().map(|it| entry.cell(it)).filter(|it| !it.is_empty());
        logins.unique().map(String::from).collect()
    }

    pub(super) fn group<'a>(&self, entry: &'a RosterEntry) -> Option<&'a str> {
        self.group.map(|it| entry.cell(it))
    }

    /// When a student handed in their work. Only Moodle's grading worksheet has this.
    pub(super) fn handed_in(&self, entry: &RosterEntry) -> Option<DateTime> {
        written_time::read(entry.cell(self.handed_in?))
    }
}

impl RosterEntry {
    pub(super) fn cell(&self, column: usize) -> &str {
        bare(self.row.cell(column))
    }
}

/// Reads a roster from CSV. `id_column` is the header of the ID column, if the user chose one.
pub fn read(text: &str, id_column: Option<&str>) -> Result<Roster, BadRoster> {
    size::check(text)?;
    let chosen = id_column.map(plain);
    let chosen = chosen.as_deref().map(|header| [header]);
    let groups = chosen.as_ref().map_or(IDENTIFIERS.to_vec(), |header| vec![&header[..]]);
    let (own_header, header, delimiter) =
        find_header(text, &groups.concat()).ok_or_else(|| match id_column {
            _ if text.trim().is_empty() => BadRoster::Empty,
            Some(name) => BadRoster::NoSuchColumn(name.into()),
            None => BadRoster::NoIdColumn,
        })?;
    let is_below = |row: &Row| row.number > header.number && row.cells != own_header.cells;
    let about_students =
        [&groups.concat()[..], &IDENTIFIERS.concat(), FULL_NAME, FIRST_NAME, LAST_NAME].concat();
    let about_students =
        [header.columns(&about_students), own_header.columns(&about_students)].concat();
    let system = columns::system(&header);
    let below = rows(text, delimiter).filter(is_below).take(MAX_ROWS + 1).collect_vec();
    if below.len() > MAX_ROWS {
        return Err(BadRoster::TooMany);
    }
    let Body { students: body, points, mut remarks } =
        Body::of(below, &header, &about_students, system);
    if body.len() > MAX_STUDENTS {
        return Err(BadRoster::TooMany);
    }
    // In a German worksheet, `ID` heads the participant's number. So an untranslated header is
    // searched only if the user chose the column.
    let headers: &[_] = if chosen.is_some() { &[&header, &own_header] } else { &[&header] };
    let ids = find_id_columns(&own_header, headers, &body, &groups)?;
    let every_id = [header.columns(&IDENTIFIERS.concat()), ids.clone()].concat();
    let names = NameColumns::find(&header, ids.first().copied());
    let (mut entries, mut seen) = (Vec::new(), HashMap::new());
    for mut row in body {
        for &column in &every_id {
            if let Some(cell) = row.cells.get_mut(column) {
                cell.truncate(without_decimals(cell).len());
            }
        }
        let bad = |bad| BadRoster::Row(row.number, bad);
        let id = ids.iter().copied().find(|&it| !bare(row.cell(it)).is_empty());
        let id = id.ok_or_else(|| bad(BadStudent::NoId))?;
        let student = student(row.cell(id), &names.full(&row)).map_err(bad)?;
        if let Some(earlier) = seen.insert(student.id.to_lowercase(), row.number) {
            return Err(bad(BadStudent::Duplicate(student.id, earlier)));
        }
        if id != ids[0] {
            let (usual, used) = (own_header.cell(ids[0]), own_header.cell(id));
            remarks.push(format!(
                "Row {} has no {usual}, so its {used} is used as the ID: {}",
                row.number, student.id
            ));
        }
        let (first_name, last_name) = names.split(&row);
        let email = names.email.map_or("", |it| row.cell(it)).into();
        entries.push(RosterEntry { student, first_name, last_name, email, row });
    }
    let first = |headers| header.columns(headers).first().copied();
    Ok(Roster {
        system,
        entries,
        remarks,
        id: ids[0],
        participant: first(PARTICIPANT).filter(|_| system == Some(System::Moodle)),
        group: first(GROUP),
        handed_in: first(HANDED_IN),
        header,
        own_header: own_header.cells,
        points,
    })
}

/// Finds the header: the row near the top with the most known column names, under any delimiter.
/// Returns the row as written, the row in English, and the delimiter.
fn find_header(text: &str, id_headers: &[&str]) -> Option<(Row, Row, u8)> {
    let known = [id_headers, FULL_NAME, FIRST_NAME, LAST_NAME].concat();
    let top = |delimiter| rows(text, delimiter).take(MAX_TITLE_ROWS);
    let candidates = (*b",;\t").into_iter().flat_map(|it| top(it).map(move |row| (row, it)));
    let headers = candidates.filter(|(row, _)| !row.columns(id_headers).is_empty());
    let english = headers
        .min_by_key(|(row, _)| (Reverse((row.columns(&known).len(), row.cells.len())), row.number));
    let translated = || {
        (*b",;\t").into_iter().find_map(|delimiter| {
            let mut rows = top(delimiter);
            let header = rows.next()?;
            let english = columns::untranslated(&header, &rows.collect_vec())?;
            Some((header, english, delimiter))
        })
    };
    // Under anonymous marking, Moodle's worksheet has no names.
    let is_english = |row: &Row| {
        NameColumns::find(row, None).has_names() || columns::system(row) == Some(System::Moodle)
    };
    match english {
        Some((row, delimiter)) if is_english(&row) => Some((row.clone(), row, delimiter)),
        // A translated header may have one word, such as `Email`, in common with the English.
        other => translated()
            .filter(|(own, english, _)| {
                !own.columns(id_headers).is_empty() || !english.columns(id_headers).is_empty()
            })
            .or(other.map(|(row, delimiter)| (row.clone(), row, delimiter))),
    }
}

/// The column of the IDs, followed by the columns to fall back on where that one is blank. This
/// searches `headers`, and an error quotes `own_header`.
fn find_id_columns(
    own_header: &Row,
    headers: &[&Row],
    body: &[Row],
    groups: &[&[&str]],
) -> Result<Vec<usize>, BadRoster> {
    let mut found = Vec::new();
    for group in groups {
        let mut columns = headers.iter().flat_map(|it| it.columns(group)).unique().collect_vec();
        columns.retain(|&column| body.iter().any(|row| !bare(row.cell(column)).is_empty()));
        match columns[..] {
            [a, b, ..] if found.is_empty() => {
                let [a, b] = [a, b].map(|it| own_header.cell(it).into());
                return Err(BadRoster::UnclearIdColumn(a, b));
            }
            // If there is already a column of IDs, a `student` column holds names.
            _ if !found.is_empty() && group.contains(&"student") => {}
            _ => found.extend(columns),
        }
    }
    let blank = |row: &Row| BadRoster::Row(row.number, BadStudent::NoId);
    if found.is_empty() { Err(body.first().map_or(BadRoster::Empty, blank)) } else { Ok(found) }
}
