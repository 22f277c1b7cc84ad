//! The rows under a roster's header that are no student's.

use itertools::Itertools;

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

/// A row about the grade columns, such as Canvas's posting policies or Google Classroom's dates.
pub fn describes_columns(row: &Row, about_students: &[usize], system: Option<System>) -> bool {
    let cells = about_students.iter().unique().map(|&column| plain(row.cell(column)));
    let mut filled = cells.filter(|cell| !cell.is_empty());
    match (filled.next(), filled.next()) {
        (None, _) => row.cell(0).is_empty() || system == Some(System::Canvas),
        (Some(label), None) => {
            ["date", "points", "pointspossible", "classaverage"].contains(&label.as_str())
        }
        _ => false,
    }
}

pub fn is_staff(role: &str) -> bool {
    STAFF.contains(&plain(role).as_str())
}

/// Canvas translates this student's name, lists it last, and gives it no SIS ID and a random login.
pub fn is_test_student(name: &str, sis_id: &str, login: &str, is_last_in_canvas: bool) -> bool {
    let name = plain(name);
    let is_random = login.chars().all(|c| c.is_ascii_hexdigit());
    let is_translated = is_last_in_canvas
        && is_random
        && (login.len() >= 32 || !login.is_empty() && TEST.iter().any(|it| name.contains(it)));
    sis_id.is_empty() && (["studenttest", "teststudent"].contains(&name.as_str()) || is_translated)
}
