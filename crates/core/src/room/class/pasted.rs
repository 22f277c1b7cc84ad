//! Reads a list of names as a teacher pastes it from a spreadsheet, a document or a message.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::Listed;
use crate::message::Surname;
use crate::protocol::headers::{FIRST_NAME, FULL_NAME, ID, LAST_NAME, SIS_ID, plain};
use crate::protocol::{Cause, Refusal, pattern, quote, tidy};

const MAX_CHARACTERS: usize = 200;
/// The header is looked for in this many rows. Those above it are a title.
const TITLE_ROWS: usize = 5;

/// Matches a bullet or an item's number.
static MARK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:[-–—*•·◦▪‣●○■□☐>\p{Co}]+\s*|\(?\d{1,3}(?:[.):]|\s)[\s-]*)+"));
/// Matches a line that names the class and not a pupil.
static TITLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)^(?:class|year|form|grade|period|group|register|roster)\b|^\d+\p{L}{0,2}\b|:$")
});
/// Matches a student's ID in a list that has no header.
static LIKE_ID: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\p{L}{0,3}\d{4,}\p{L}?$"));
/// Matches an email address, with the brackets that it has in a message's list of recipients.
static EMAIL: LazyLock<Regex> = LazyLock::new(|| pattern(r"[<(]?[^\s<(]+@\S+"));
/// Matches a cell that gives a pupil's gender. A single letter may be an initial.
static GENDER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^(?:male|female|boy|girl)$"));

/// Headers that teachers' own lists have, besides those of an LMS.
const OTHER_FIRST: &[&str] = &["first", "legalforename", "prénom", "prenom", "vorname", "nombre"];
const OTHER_LAST: &[&str] = &["last", "legalsurname", "nom", "nachname", "apellido"];
const OTHER_FULL: &[&str] =
    &["pupil", "pupilname", "lastnamefirstname", "surnameforename", "surnamefirstname", "nom"];
/// The rows that Canvas adds to a class's gradebook.
const NOT_PUPILS: &[&str] = &["pointspossible", "teststudent"];

type Row = Vec<String>;

/// `surname` settles the order of the names, in a list whose header does not.
pub fn read_pasted(lines: &[String], surname: Option<Surname>) -> Result<Vec<Listed>, Refusal> {
    let delimiter = delimiter(lines);
    let mut rows = lines.iter().map(|line| cells(line, delimiter)).collect_vec();
    rows.retain(|row| row.iter().any(|cell| has_letters(cell)));
    let header = rows.iter().take(TITLE_ROWS).position(|row| Columns::of(row).is_some());
    let columns = header.filter(|&at| rows[at].len() > 1).and_then(|at| Columns::of(&rows[at]));
    let is_title = |row: &&Row| {
        row.iter().filter(|it| !it.is_empty()).exactly_one().is_ok_and(|it| TITLE.is_match(it))
    };
    rows.drain(..header.unwrap_or_else(|| rows.iter().take_while(is_title).count()));
    rows.retain(|row| Columns::of(row).is_none());
    let mut people = match (columns, &rows[..]) {
        (Some(columns), _) => rows.iter().map(|row| columns.read(row, surname)).collect(),
        (None, [names]) if delimiter == b';' || delimiter == b',' && names.len() > 2 => {
            names.iter().map(|name| whole_name(name, surname)).collect()
        }
        _ => without_header(&rows, delimiter, surname),
    };
    people.retain(|it| has_letters(&it.full_name) && !NOT_PUPILS.contains(&&*plain(&it.full_name)));
    check(people)
}

fn check(mut people: Vec<Listed>) -> Result<Vec<Listed>, Refusal> {
    let is_long = |text: &&String| text.chars().count() > MAX_CHARACTERS;
    let long = people.iter().flat_map(|it| it.student.iter().chain([&it.full_name])).find(is_long);
    if let Some(long) = long {
        let prose =
            format!("{} is too long for a name. Put each pupil on a separate line.", quote(long));
        return Err(Cause::List.because(prose));
    }
    // A number that two people share, such as a year, is not their ID.
    let with_ids = people.iter().filter_map(|it| Some((it.student.as_ref()?, &it.full_name)));
    if !with_ids.unique().map(|it| it.0).all_unique() {
        people.iter_mut().for_each(|it| it.student = None);
    }
    let mut ids = std::collections::HashSet::new();
    people.retain(|it| it.student.clone().is_none_or(|id| ids.insert(id)));
    match people.is_empty() {
        true => {
            Err(Cause::List.because("The list has no names. Put each pupil on a separate line."))
        }
        false => Ok(people),
    }
}

/// A comma may be part of a name, so a tab or a semicolon is preferred, unless it is a stray one.
fn delimiter(lines: &[String]) -> u8 {
    let count = |byte: u8| lines.iter().filter(|it| it.as_bytes().contains(&byte)).count();
    let is_used = |byte: &u8| lines.iter().any(|it| it.trim().as_bytes().contains(byte));
    b"\t;".iter().copied().filter(is_used).find(|&it| 2 * count(it) > count(b',')).unwrap_or(b',')
}

fn cells(line: &str, delimiter: u8) -> Row {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.delimiter(delimiter).has_headers(false).from_reader(line.as_bytes());
    let record = reader.into_records().flatten().next().unwrap_or_default();
    let clean = |cell| MARK.replace(&tidy(&EMAIL.replace_all(cell, "")), "").into_owned();
    record.iter().map(clean).collect()
}

fn has_letters(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

/// Where a header says that the names and the IDs are.
struct Columns {
    /// The first name, or else the whole name.
    first: usize,
    last: Option<usize>,
    id: Option<usize>,
}

impl Columns {
    fn of(row: &Row) -> Option<Self> {
        let find = |known: &[&str], informal: &[&str]| {
            let is_such = |cell: &str| known.contains(&cell) || informal.contains(&cell);
            row.iter().position(|cell| is_such(plain(cell).trim_end_matches('s')))
        };
        let first = find(FIRST_NAME, OTHER_FIRST);
        let parts = first.map(|first| (first, find(LAST_NAME, OTHER_LAST)));
        let whole = || find(FULL_NAME, OTHER_FULL).map(|at| (at, find(LAST_NAME, &[])));
        let (first, last) = parts.or_else(whole)?;
        Some(Self { first, last, id: find(SIS_ID, &[]).or_else(|| find(ID, &["pupilid"])) })
    }

    fn read(&self, row: &Row, surname: Option<Surname>) -> Listed {
        let cell = |column: usize| row.get(column).map_or("", String::as_str);
        let listed = match self.last {
            Some(last) => Listed::new(cell(self.first), cell(last)),
            None => whole_name(cell(self.first), surname),
        };
        Listed { student: self.id.map(cell).filter(|id| !id.is_empty()).map(Into::into), ..listed }
    }
}

fn without_header(rows: &[Row], delimiter: u8, surname: Option<Surname>) -> Vec<Listed> {
    // Most cells with a digit are classes or IDs, but a pupil may be listed as `Player 1`.
    fn names(row: &Row) -> Vec<&String> {
        let texts = row.iter().filter(|it| has_letters(it) && !GENDER.is_match(it));
        let names = texts.clone().filter(|it| !it.contains(char::is_numeric)).collect_vec();
        if names.is_empty() { texts.take(1).collect() } else { names }
    }
    let is_whole = |row: &&Row| names(row).first().is_some_and(|it| it.contains([' ', ',']));
    let are_whole = delimiter != b',' && 2 * rows.iter().filter(is_whole).count() > rows.len();
    let is_surname_first = surname.map_or(delimiter == b',', |it| it == Surname::First);
    let read = |row: &Row| {
        let listed = match names(row)[..] {
            [left, right, ..] if !are_whole && is_surname_first => Listed::new(right, left),
            [left, right, ..] if !are_whole => Listed::new(left, right),
            [whole, ..] => whole_name(whole, surname),
            [] => return None,
        };
        let id = row.iter().find(|it| LIKE_ID.is_match(it) && **it != listed.full_name);
        Some(Listed { student: id.cloned(), ..listed })
    };
    rows.iter().filter_map(read).collect()
}

fn whole_name(name: &str, surname: Option<Surname>) -> Listed {
    let at_space = || name.split_once(' ').filter(|_| surname == Some(Surname::First));
    match name.split_once(',').or_else(at_space) {
        Some((last, first)) => Listed::new(first, last),
        None => Listed::new(name, ""),
    }
}
