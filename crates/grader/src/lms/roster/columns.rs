//! What a roster's headers mean. Each is given here without letter case, spaces or punctuation.

use super::rows::Row;
use super::worksheet;
use crate::lms::System;

pub const SIS_ID: &[&str] = &["sisuserid"];
pub const ID: &[&str] =
    &["id", "studentid", "idnumber", "studentnumber", "studentno", "userid", "sid", "orgdefinedid"];
pub const USERNAME: &[&str] = &["username", "login", "loginid", "sisloginid", "netid"];
pub const EMAIL: &[&str] = &["email", "emailaddress"];
/// Moodle's grading worksheet has `Participant 77` here, which holds for one assignment only.
pub const PARTICIPANT: &[&str] = &["identifier"];
/// The columns that can give a student's ID. An earlier group beats a later one, and two columns
/// from one group are a question for the user.
pub const IDENTIFIERS: [&[&str]; 6] = [SIS_ID, ID, &["student"], USERNAME, EMAIL, PARTICIPANT];
pub const FULL_NAME: &[&str] = &["name", "fullname", "studentname", "student"];
pub const FIRST_NAME: &[&str] = &["firstname", "givenname", "forename"];
pub const LAST_NAME: &[&str] = &["lastname", "surname", "familyname"];
/// GitHub Classroom names a repository by this, but no gradebook knows a student by it.
pub const GITHUB: &[&str] = &["githubusername"];
pub const GROUP: &[&str] = &["group"];
pub const HANDED_IN: &[&str] = &["lastmodifiedsubmission"];
pub const ROLE: &[&str] = &["role", "roles"];

/// The system that wrote this header, if it shows.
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

/// Moodle translates its headers and keeps their order. Returns the English for the header of its
/// grading worksheet or its gradebook. `rows` are the first rows under the header.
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
