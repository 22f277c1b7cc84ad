//! What a roster's headers mean. Each is given here without letter case, spaces or punctuation.

pub use bullpen_core::protocol::headers::{FIRST_NAME, FULL_NAME, ID, LAST_NAME, SIS_ID};

use super::rows::Row;
use super::worksheet;
use crate::lms::System;

pub const USERNAME: &[&str] = &["username", "login", "loginid", "sisloginid", "netid"];
pub const EMAIL: &[&str] = &["email", "emailaddress"];
/// Moodle's grading worksheet has `Participant 77` here. The number is valid for one assignment
/// only.
pub const PARTICIPANT: &[&str] = &["identifier"];
/// The headers that can hold a student's ID, in groups by order of preference. If two columns match
/// the best group, the user must choose between them.
pub const IDENTIFIERS: [&[&str]; 6] = [SIS_ID, ID, &["student"], USERNAME, EMAIL, PARTICIPANT];
/// GitHub Classroom names repositories by this column, but no gradebook uses it as an ID.
pub const GITHUB: &[&str] = &["githubusername"];
pub const GROUP: &[&str] = &["group"];
pub const HANDED_IN: &[&str] = &["lastmodifiedsubmission"];
pub const ROLE: &[&str] = &["role", "roles"];

/// The system that wrote this header, if that can be told.
pub fn system(header: &Row) -> Option<System> {
    let has = |name: &str| !header.columns(&[name]).is_empty();
    let has_canvas_names = has("student") || header.cells.iter().any(|it| it == "LastName");
    if has("id") && (has("sisuserid") || has("sisloginid") || has("section") && has_canvas_names) {
        Some(System::Canvas)
    } else if has("orgdefinedid") || has("endoflineindicator") {
        Some(System::Brightspace)
    } else if has("username")
        && (has("lastaccess") || header.cells.iter().any(|it| it.contains("] |")))
    {
        Some(System::Blackboard)
    } else if has("idnumber") && has("emailaddress") || has("identifier") && has("grade") {
        Some(System::Moodle)
    } else {
        (has("sid") && has("role")).then_some(System::Gradescope)
    }
}

/// The English for a translated header of Moodle's grading worksheet or gradebook. Moodle keeps the
/// columns in the same order in every language. `rows` are the first rows under the header.
pub fn untranslated(header: &Row, rows: &[Row]) -> Option<Row> {
    const GRADEBOOK: [&str; 6] =
        ["First name", "Last name", "ID number", "Institution", "Department", "Email address"];
    let (first, is_address) = (rows.first()?, |cell: &str| cell.contains('@'));
    let is_gradebook = header.cells.len() >= GRADEBOOK.len()
        && !header.cells.iter().any(|it| is_address(it))
        && !first.cell(0).ends_with(|c: char| c.is_ascii_digit())
        && (0..)
            .zip(GRADEBOOK)
            .all(|(at, it)| is_address(first.cell(at)) == (it == "Email address"));
    match is_gradebook {
        true => Some(Row { number: header.number, cells: GRADEBOOK.map(String::from).into() }),
        false => worksheet::english_header(header, rows),
    }
}
