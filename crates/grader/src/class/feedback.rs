//! The zip of reports that the LMS hands back to the students.

use std::io;

use itertools::Itertools;

use super::{Class, Student};
use crate::lms::zip_of;
use crate::printable;

pub struct Feedback {
    pub zip: Vec<u8>,
    /// How many reports it holds.
    pub reports: usize,
    /// Each student who has a mark and no report in the zip, and why. Those who only await
    /// points by hand are not listed.
    pub held_back: Vec<String>,
}

impl Class<'_> {
    /// `is_overruled` tells whether the gradebook keeps another value than a student's mark.
    pub fn feedback(&self, is_overruled: impl Fn(&Student) -> bool) -> io::Result<Feedback> {
        let is_named_for_lms = self.students.iter().any(|it| prefix(it).is_some());
        let file_name = |student: &Student| match prefix(student) {
            Some(prefix) => format!("{prefix}feedback.txt"),
            None => format!("{}.txt", student.identity.file_name),
        };
        let texts = self.students.iter().filter_map(|it| Some((it, file_name(it), it.text()?)));
        let texts = texts.collect_vec();
        // The members of a Moodle team share one folder, and each can read all that is in it.
        let by_file = texts.iter().into_group_map_by(|it| &it.1);
        let (mut files, mut held_back) = (Vec::new(), Vec::new());
        for (student, name, text) in &texts {
            if student.only_awaits_points() {
                continue;
            }
            let why = if student.problem().is_some() {
                "the mark awaits review"
            } else if is_overruled(student) {
                "the gradebook keeps another value"
            } else if is_named_for_lms && prefix(student).is_none() {
                "the LMS could not show it, so hand it back yourself"
            } else if by_file[name].iter().any(|it| it.2 != *text || is_overruled(it.0)) {
                "their team's reports differ, so hand it back yourself"
            } else {
                files.push((name, text));
                continue;
            };
            let who = printable(&student.identity.label());
            held_back.push(format!("Not in the feedback, {why}: {who}"));
        }
        let files = files.into_iter().unique_by(|it| it.0).collect_vec();
        held_back.sort();
        Ok(Feedback { zip: zip_of(&files, 0o644)?, reports: files.len(), held_back })
    }
}

fn prefix<'a>(student: &Student<'a>) -> Option<&'a str> {
    student.identity.work.as_ref()?.submission.feedback_prefix.as_deref()
}
