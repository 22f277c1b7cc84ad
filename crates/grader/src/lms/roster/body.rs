//! Separates the students from the other rows under a roster's header.

use itertools::Itertools;

use super::columns::{ID, ROLE, SIS_ID, USERNAME};
use super::names::NameColumns;
use super::rows::{Row, plain};
use crate::lms::System;

const STAFF: [&str; 12] = [
    "instructor",
    "teacher",
    "noneditingteacher",
    "professor",
    "ta",
    "teachingassistant",
    "tutor",
    "reader",
    "grader",
    "staff",
    "designer",
    "observer",
];
/// "Test" in the languages that Canvas is most used in.
const TEST: [&str; 9] =
    ["test", "prueba", "prova", "proef", "essai", "тест", "测试", "測試", "テスト"];
/// Canvas has a test student for each course that was merged into this one, and lists them last.
const MAX_TEST_STUDENTS: usize = 5;

#[derive(Default)]
pub struct Body {
    pub students: Vec<Row>,
    /// What each grade column is out of, if a row says so.
    pub points: Vec<String>,
    /// A note for each row that has a name but was left out, with the reason.
    pub remarks: Vec<String>,
}

impl Body {
    /// `about_students` is the columns of names and IDs.
    pub fn of(
        rows: Vec<Row>,
        header: &Row,
        about_students: &[usize],
        system: Option<System>,
    ) -> Self {
        let (names, is_canvas) = (NameColumns::find(header, None), system == Some(System::Canvas));
        let columns = [ROLE, SIS_ID, USERNAME].map(|it| header.columns(it).first().copied());
        let ids = header.columns(&[SIS_ID, ID, USERNAME].concat());
        let first_test_student = rows.len().saturating_sub(MAX_TEST_STUDENTS);
        let (mut body, mut points, mut translated_points) = (Self::default(), None, None);
        for (place, row) in rows.into_iter().enumerate() {
            if describes_columns(&row, about_students, is_canvas) {
                let is_points = row.cells.iter().any(|it| plain(it).starts_with("points"));
                points = points.or(is_points.then_some(row.cells));
                continue;
            }
            let name = names.full(&row);
            let [role, sis_id, login] = columns.map(|it| it.map_or("", |it| row.cell(it)));
            let is_last_in_canvas = is_canvas && place >= first_test_student;
            let who = if STAFF.contains(&plain(role).as_str()) {
                "a member of staff"
            } else if is_test_student(&name, sis_id, login, is_last_in_canvas) {
                "the test student"
            } else if is_canvas && ids.iter().all(|&it| row.cell(it).is_empty()) {
                // Canvas gives every student an ID. A row without one, above all the students, is a
                // translation of "Points Possible".
                if body.students.is_empty() {
                    translated_points.get_or_insert(row.cells);
                }
                "not a student"
            } else {
                body.students.push(row);
                continue;
            };
            body.remarks
                .push(format!("Row {} is left out, because it is {who}: {name}", row.number));
        }
        Self { points: points.or(translated_points).unwrap_or_default(), ..body }
    }
}

/// A row about the grade columns, such as Canvas's posting policies or Google Classroom's dates.
fn describes_columns(row: &Row, about_students: &[usize], is_canvas: bool) -> bool {
    let cells = about_students.iter().unique().map(|&column| plain(row.cell(column)));
    let mut filled = cells.filter(|cell| !cell.is_empty());
    match (filled.next(), filled.next()) {
        (None, _) => row.cell(0).is_empty() || is_canvas,
        (Some(label), None) => {
            ["date", "points", "pointspossible", "classaverage"].contains(&label.as_str())
        }
        _ => false,
    }
}

/// Whether a row is Canvas's test student. Canvas translates that student's name, lists them last,
/// and gives them no SIS ID and a random login.
fn is_test_student(name: &str, sis_id: &str, login: &str, is_last_in_canvas: bool) -> bool {
    let name = plain(name);
    let is_random = login.chars().all(|c| c.is_ascii_hexdigit());
    let is_translated = is_last_in_canvas
        && is_random
        && (login.len() >= 32 || !login.is_empty() && TEST.iter().any(|it| name.contains(it)));
    sis_id.is_empty() && (["studenttest", "teststudent"].contains(&name.as_str()) || is_translated)
}
