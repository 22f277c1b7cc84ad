//! What an entry's place in a download says about it.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

#[derive(Clone, Debug, Default)]
pub struct Label {
    pub author: Author,
    /// What the entries of one attempt share.
    pub attempt: String,
    pub time: Option<Time>,
    /// Only Canvas says.
    pub is_late: Option<bool>,
    /// The name that the student gave it. It is empty for what the LMS added.
    pub own_name: String,
    /// Of two files with one name, the greater is the newer.
    pub version: u64,
    /// What a file's name must start with, for the LMS to give it back to this student.
    pub feedback_prefix: Option<String>,
}

/// A student as a download gives them. The name and the address may be empty.
#[derive(Clone, Debug, Default)]
pub struct Author {
    pub id: String,
    pub name: String,
    pub email: String,
    /// What else the ID may be, if a file's name does not show where it starts.
    pub other_ids: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Time {
    /// In a zone that the download does not name.
    Local(DateTime),
    Exact(Timestamp),
}

impl Label {
    /// For a layout in which a path is the LMS's `prefix` and then the student's `own_name`. With
    /// no such name the path is a folder, and feedback goes inside it.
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

impl Author {
    pub fn new(id: &str, name: &str) -> Self {
        Self { id: id.into(), name: name.into(), ..Self::default() }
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
