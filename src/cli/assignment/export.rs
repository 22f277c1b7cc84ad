//! `assignment export`: the grade sheet, and the upload for the roster's LMS.

use std::process::ExitCode;

use anyhow::Result;
use bullpen_core::assignment::{Mark, Status, Student, grade_sheet};
use bullpen_grader::files::Output;
use bullpen_grader::gradebook::Gradebook;
use bullpen_grader::lms::matching::match_students;
use bullpen_grader::lms::roster::Roster;
use itertools::Itertools;
use jiff::Timestamp;

use crate::store::{AssignmentKey, Database};

/// A score, or the reason that there is none.
type ScoreOrReason = Result<f64, &'static str>;

/// Writes the grade sheet, and any upload. A student whose games cannot be read is reported and
/// left out, and the rest are still marked.
pub fn run(
    database: &Database,
    assignment: AssignmentKey,
    name: &str,
    gradebook: &Gradebook,
    output: &Output,
) -> Result<ExitCode> {
    let roster = gradebook.read_roster()?;
    let item = gradebook.item(roster.as_ref(), name)?;
    item.upload.iter().try_for_each(|it| it.require_new_roster(None))?;
    let (mut status, mut scores) = (ExitCode::SUCCESS, Vec::new());
    let (now, mut playing) = (Timestamp::now(), Vec::new());
    let records = database.class(assignment)?.into_iter().filter_map(|enrolment| {
        let (student, record) = (enrolment.student.clone(), database.student(enrolment));
        if let Err(error) = &record {
            eprintln!("bullpen: the student {} is left out, because {error}", student.id);
            status = ExitCode::FAILURE;
        }
        if record.as_ref().is_ok_and(|it| it.status(now) == Status::InProgress) {
            playing.push(student.id.clone());
        }
        let mark = record.as_ref().or(Err("their games cannot be read"));
        scores
            .push((student, mark.and_then(|it| it.mark().map(Mark::score).ok_or("never started"))));
        record.ok()
    });
    output.write(&grade_sheet(records, now).csv_file())?;
    if let Some((roster, upload)) = roster.as_ref().zip(item.upload.as_ref()) {
        eprint!("{}", upload.write(&marks(roster, &scores, item.scale()), None)?.report);
    }
    if !playing.is_empty() {
        eprintln!("In the middle of an attempt, so their marks may rise: {}", playing.join(", "));
    }
    Ok(status)
}

/// The marks out of `scale`, in the roster's order. Prints a warning for each student who is not
/// found in the roster.
fn marks(
    roster: &Roster,
    scores: &[(Student, ScoreOrReason)],
    scale: f64,
) -> Vec<Result<f64, Option<&'static str>>> {
    let mut marks = vec![Err(Some("not in the assignment")); roster.entries.len()];
    let students = scores.iter().map(|(student, _)| student).collect_vec();
    for ((student, score), found) in scores.iter().zip(match_students(roster, &students)) {
        match found {
            Ok(place) => marks[place] = score.map(|it| it * scale / 100.0).map_err(Some),
            Err(why) => eprintln!("Not in the upload, {} {}: {why}", student.id, student.name),
        }
    }
    marks
}
