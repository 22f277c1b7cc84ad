//! Reads a class list as Canvas, Moodle or a spreadsheet saves it.

mod rows;
mod student;

use std::collections::HashMap;

use thiserror::Error;

use self::rows::{Row, plain, rows};
pub use self::student::{BadStudent, student};
use crate::assignment::Student;

pub const MAX_STUDENTS: usize = 100_000;
/// How many rows may stand above the header.
const MAX_TITLE_ROWS: usize = 50;

/// Headers of an ID column, without spaces or punctuation. An earlier group beats a later one, and
/// two columns from one group are a question for the user.
const ID_HEADERS: [&[&str]; 5] = [
    &["sisuserid"],
    &["id", "studentid", "idnumber", "studentnumber", "studentno", "userid", "sid", "orgdefinedid"],
    &["student"],
    &["username", "login", "loginid", "sisloginid", "netid"],
    &["email", "emailaddress"],
];
const FULL_NAME: [&str; 4] = ["name", "fullname", "studentname", "student"];
const FIRST_NAME: [&str; 3] = ["firstname", "givenname", "forename"];
const LAST_NAME: [&str; 3] = ["lastname", "surname", "familyname"];
/// Rows that Canvas adds.
const NOT_STUDENTS: [&str; 3] = ["pointspossible", "studenttest", "teststudent"];

#[derive(Debug, PartialEq, Eq)]
pub struct Roster {
    /// The header of the column that the IDs came from.
    pub id_column: String,
    pub students: Vec<Student>,
}

#[derive(Debug, Error, PartialEq, Eq)]
pub enum BadRoster {
    #[error(
        "no column is headed `student`, `ID` or the like. Add such a header, or name the column with --id-column"
    )]
    NoIdColumn,
    #[error("no column is headed {0:?}, which --id-column names")]
    NoSuchColumn(String),
    #[error("both {0:?} and {1:?} could be the ID. Choose one with --id-column")]
    UnclearIdColumn(String, String),
    #[error("it has no students")]
    Empty,
    #[error("it has more than {MAX_STUDENTS} students")]
    TooMany,
    #[error("row {0}: {1}")]
    Row(u64, BadStudent),
}

/// `id_column` is the user's choice of header, if they made one.
pub fn read(text: &str, id_column: Option<&str>) -> Result<Roster, BadRoster> {
    let chosen = id_column.map(plain);
    let chosen = chosen.as_deref().map(|header| [header]);
    let groups = chosen.as_ref().map_or(ID_HEADERS.to_vec(), |header| vec![&header[..]]);
    let (header, delimiter) =
        find_header(text, &groups.concat()).ok_or_else(|| match id_column {
            _ if text.trim().is_empty() => BadRoster::Empty,
            Some(name) => BadRoster::NoSuchColumn(name.into()),
            None => BadRoster::NoIdColumn,
        })?;
    let is_student = |row: &Row| {
        row.number > header.number
            && row.cells != header.cells
            && !row.cells.iter().take(3).any(|cell| NOT_STUDENTS.contains(&plain(cell).as_str()))
    };
    let body: Vec<_> = rows(text, delimiter).filter(is_student).take(MAX_STUDENTS + 1).collect();
    if body.len() > MAX_STUDENTS {
        return Err(BadRoster::TooMany);
    }
    let id = find_id_column(&header, &body, &groups)?;
    let names = find_name_columns(&header, id);
    let (mut students, mut seen) = (Vec::new(), HashMap::new());
    for row in &body {
        let name = names.iter().map(|&column| row.cell(column)).collect::<Vec<_>>().join(" ");
        let name = name.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        // Canvas puts a row of posting policies under the header.
        if row.cell(id).is_empty() && name.is_empty() && row.cell(0).is_empty() {
            continue;
        }
        let student =
            student(row.cell(id), &name).map_err(|bad| BadRoster::Row(row.number, bad))?;
        if let Some(earlier) = seen.insert(student.id.to_lowercase(), row.number) {
            return Err(BadRoster::Row(row.number, BadStudent::Duplicate(student.id, earlier)));
        }
        students.push(student);
    }
    Ok(Roster { id_column: header.cell(id).into(), students })
}

/// The row near the top with the most known headers, under whichever delimiter shows them.
fn find_header(text: &str, id_headers: &[&str]) -> Option<(Row, u8)> {
    let known = [id_headers, &FULL_NAME, &FIRST_NAME, &LAST_NAME].concat();
    let candidates = b",;\t".iter().flat_map(|&delimiter| {
        rows(text, delimiter).take(MAX_TITLE_ROWS).map(move |row| (row, delimiter))
    });
    let headers = candidates.filter(|(row, _)| !row.columns(id_headers).is_empty());
    headers.min_by_key(|(row, _)| {
        (std::cmp::Reverse((row.columns(&known).len(), row.cells.len())), row.number)
    })
}

fn find_id_column(header: &Row, body: &[Row], groups: &[&[&str]]) -> Result<usize, BadRoster> {
    for group in groups {
        let mut columns = header.columns(group);
        columns.retain(|&column| body.iter().any(|row| !row.cell(column).is_empty()));
        match columns[..] {
            [] => {}
            [column] => return Ok(column),
            [a, b, ..] => {
                return Err(BadRoster::UnclearIdColumn(
                    header.cell(a).into(),
                    header.cell(b).into(),
                ));
            }
        }
    }
    Err(body.first().map_or(BadRoster::Empty, |row| BadRoster::Row(row.number, BadStudent::NoId)))
}

fn find_name_columns(header: &Row, id: usize) -> Vec<usize> {
    let find = |headers: &[&str]| header.columns(headers).into_iter().find(|&column| column != id);
    match (find(&FULL_NAME), find(&FIRST_NAME), find(&LAST_NAME)) {
        (Some(full), None, last) => [Some(full), last].into_iter().flatten().collect(),
        (_, first, last) => [first, last].into_iter().flatten().collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn students(text: &str, id_column: Option<&str>) -> Result<String, String> {
        let roster = read(text, id_column).map_err(|bad| bad.to_string())?;
        Ok(roster
            .students
            .iter()
            .map(|it| format!("{}={}", it.id, it.name))
            .collect::<Vec<_>>()
            .join(" "))
    }

    #[test]
    fn every_way_of_saving_a_roster_reads_the_same() {
        for text in [
            "student,name\n007,Zoë Li\n042,Bo Ek",
            "CS 101, autumn\r\n\r\nNAME;Student ID\r\n;\r\nZoë Li;'007\r\n Bo Ek ;\"=\"\"042\"\"\"\r\n",
            "sep=\t\nFirst name\tSurname\tID number\tEmail address\nZoë\tLi\t007\tz@x\nBo\tEk\t042\tb@x\n",
            "Student,ID,SIS User ID,Section,HW1\n,,,,Manual Posting\n    Points Possible,,,,10\n\
             Zoë Li,91,007,A,\nBo Ek,92,042,A,\n\"Student, Test\",93,,A,\n",
            "First name,Last name,ID number,Username\nZoë,Li,,007\nBo,Ek,,042\n",
        ] {
            assert_eq!(students(text, None).as_deref(), Ok("007=Zoë Li 042=Bo Ek"), "{text}");
        }
    }

    #[test]
    fn what_is_unclear_names_the_row_or_the_option() {
        for (text, cause) in [
            ("id\r\n\r\nab\r\n7\r\n\r\nAB\r\n", "row 6: the ID \"AB\" is on row 3 too"),
            ("name,id\nAl,1\nBo,\n", "row 3: the ID is blank"),
            ("id\n1.23E+11\n", "row 2: the ID \"1.23E+11\" has been rounded"),
            ("id,name\n1,Zo\u{fffd}\n", "row 2: the text is not UTF-8"),
            ("id,name\n1,\"Al\n2,Bo\n", "row 2: a cell holds a line break"),
            ("ID,Student ID\n1,2\n", "Choose one with --id-column"),
            ("name,code\nAl,1\n", "--id-column"),
            ("id\n", "no students"),
        ] {
            assert!(
                students(text, None).is_err_and(|bad| bad.contains(cause)),
                "{:?}",
                students(text, None)
            );
        }
        assert_eq!(students("name,code\nAl,1\n", Some("CODE")).as_deref(), Ok("1=Al"));
    }
}
