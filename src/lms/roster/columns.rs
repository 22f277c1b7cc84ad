//! What a roster's headers mean. Each is given here without letter case, spaces or punctuation.

use super::rows::Row;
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

/// Moodle translates its headers and keeps their order. Returns the English for a header that
/// stands above a row with an address where Moodle puts it.
pub fn untranslated(header: &Row, next: &Row) -> Option<Row> {
    const LAYOUTS: [&[&str]; 2] = [
        &["First name", "Last name", "ID number", "Institution", "Department", "Email address"],
        &["Identifier", "Full name", "Email address", "Status", "Grade"],
    ];
    let is_address = |cell: &str| cell.contains('@');
    let fits = |layout: &&[&str]| {
        let is_worksheet = layout[0] == "Identifier";
        let is_numbered = next.cell(0).contains(char::is_alphabetic)
            && next.cell(0).ends_with(|c: char| c.is_ascii_digit());
        header.cells.len() >= layout.len()
            && !header.cells.iter().any(|it| is_address(it))
            && is_worksheet == is_numbered
            && (0..layout.len())
                .all(|at| is_address(next.cell(at)) == (layout[at] == "Email address"))
    };
    let cells = LAYOUTS.into_iter().find(fits)?.iter().map(|&it| it.into()).collect();
    Some(Row { number: header.number, cells })
}
