//! How each LMS lays out a download. A layout gives each entry a list of labels. The list is empty
//! for an entry that is not a student's, and has several labels for a group's work.

mod blackboard;
mod brightspace;
mod canvas;
mod depth;
mod gradescope;
mod item;
mod moodle;
mod plain;

use std::io;

use itertools::Itertools;

pub use self::plain::{IsSubmission, labels as plain};
use super::archive::Archive;
use super::label::Label;
use crate::lms::System;
use crate::lms::roster::Roster;

pub type Labels = Vec<Vec<Label>>;

/// Recognises the LMS that made a download, if one did, and labels the entries.
pub fn recognise(
    archive: &Archive,
    roster: Option<&Roster>,
) -> io::Result<Option<(System, Labels)>> {
    if let Some(labels) = gradescope::labels(archive)? {
        return Ok(Some((System::Gradescope, labels)));
    }
    let brightspace =
        || archive.entries.iter().map(|it| Vec::from_iter(brightspace::label(&it.path))).collect();
    let layouts: [(System, &dyn Fn() -> Labels); 4] = [
        (System::Moodle, &|| moodle::labels(archive, roster)),
        (System::Brightspace, &brightspace),
        (System::Blackboard, &|| blackboard::labels(archive)),
        (System::Canvas, &|| canvas::labels(archive, roster)),
    ];
    let tops = |labels: Option<&Labels>| {
        let entries = archive.entries.iter().enumerate();
        let labelled = entries.filter(|(index, _)| labels.is_none_or(|it| !it[*index].is_empty()));
        labelled.map(|(_, entry)| entry.path.split('/').next()).unique().count()
    };
    let all = tops(None).max(1);
    let mut read = layouts.into_iter().map(|(system, labels)| (system, labels()));
    Ok(read.find(|(_, labels)| 2 * tops(Some(labels)) >= all))
}

/// The longest prefix that all the names share and that ends in one of the `separators`.
fn shared_start<'a>(names: &[&'a str], separators: &[char]) -> &'a str {
    let first = names.first().copied().unwrap_or("");
    let in_common =
        |name: &&str| first.bytes().zip(name.bytes()).take_while(|(a, b)| a == b).count();
    let shared =
        &first[..first.floor_char_boundary(names.iter().map(in_common).min().unwrap_or(0))];
    shared.trim_end_matches(|c| !separators.contains(&c))
}
