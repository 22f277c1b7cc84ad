//! How each system lays out a download. Each gives the labels of every entry: none for one that is
//! no student's, and several for the work of a group.

mod blackboard;
mod brightspace;
mod canvas;
mod gradescope;
mod moodle;
mod plain;

use std::io;

use itertools::Itertools;

pub use self::plain::{IsSubmission, labels as plain};
use super::archive::Archive;
use super::label::Label;
use crate::lms::System;

pub type Labels = Vec<Vec<Label>>;

/// The system that made a download, if one did, with the labels.
pub fn recognise(archive: &Archive) -> io::Result<Option<(System, Labels)>> {
    if let Some(labels) = gradescope::labels(archive)? {
        return Ok(Some((System::Gradescope, labels)));
    }
    let each = |label: fn(&str) -> Option<Label>| {
        archive.entries.iter().map(|it| Vec::from_iter(label(&it.path))).collect()
    };
    let layouts: [(System, &dyn Fn() -> Labels); 4] = [
        (System::Moodle, &|| each(moodle::label)),
        (System::Brightspace, &|| each(brightspace::label)),
        (System::Blackboard, &|| blackboard::labels(archive)),
        (System::Canvas, &|| canvas::labels(archive)),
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
