//! What an entry's path in a download says about it.

use std::path::Path;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use crate::lms::author::Author;

#[derive(Clone, Debug, Default)]
pub struct Label {
    pub author: Author,
    pub attempt: Attempt,
    /// The LMS's number for the assignment. Only Brightspace gives one.
    pub assignment: Option<String>,
    /// Only Canvas and Schoology say.
    pub is_late: Option<bool>,
    /// Whether the entry is text that was typed into the LMS, and not an uploaded file.
    pub is_typed: bool,
    /// The name that the student gave the file. It is empty for an entry that the LMS added.
    pub own_name: String,
    /// Canvas's number for the file, or the number in a folder such as `Version 2`. Greater is
    /// newer.
    pub version: u64,
    /// What a file's name must start with, for the LMS to give it back to this student.
    pub feedback_prefix: Option<String>,
}

/// Identifies one of a student's attempts. Later attempts compare greater, as far as that is known.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Attempt {
    pub time: Option<Time>,
    /// The number in a folder's name such as `Version 2`.
    pub number: Option<u64>,
    /// Text that distinguishes this attempt from the student's others. If `number` is set, this is
    /// the path of the attempt's folder.
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Time {
    /// A time in a zone that the download does not name.
    Local(DateTime),
    Exact(Timestamp),
}

impl Label {
    /// For a layout that gives only one name for the student, and no time.
    pub fn new(id: &str, attempt: &str, own_name: &str) -> Self {
        let (author, attempt) = (Author::new(id, ""), Attempt::at(attempt, None));
        Self { author, attempt, own_name: own_name.into(), ..Self::default() }
    }

    /// For a layout in which a path is the LMS's `prefix` followed by the student's `own_name`. If
    /// `own_name` is empty, the path is a folder, and feedback goes inside it.
    pub fn after_prefix(author: Author, prefix: &str, own_name: &str) -> Self {
        let slash = if own_name.is_empty() { "/" } else { "" };
        Self {
            author,
            own_name: own_name.into(),
            feedback_prefix: Some(format!("{prefix}{slash}")),
            ..Self::default()
        }
    }
}

impl Attempt {
    pub fn at(name: &str, time: Option<Time>) -> Self {
        Self { time, number: None, name: name.into() }
    }

    /// Whether this attempt is known to be earlier than another. Version numbers are compared only
    /// within one folder, since each homework counts its versions from 1.
    pub fn is_surely_before(&self, other: &Self) -> bool {
        let [own_folder, other_folder] = [self, other].map(|it| Path::new(&it.name).parent());
        self.time.is_some() && self.time < other.time
            || self.number.is_some() && self.number < other.number && own_folder == other_folder
    }
}

impl Time {
    pub fn in_zone(self, zone: &TimeZone) -> Option<Timestamp> {
        match self {
            Self::Local(time) => zone.to_timestamp(time).ok(),
            Self::Exact(time) => Some(time),
        }
    }
}
