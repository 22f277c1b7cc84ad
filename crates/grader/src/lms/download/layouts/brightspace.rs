//! Brightspace: `152700-351700 - Zoë Li - May 18, 2027 1224 PM/Main.java`, for each attempt.

use std::sync::LazyLock;

use bullpen_core::protocol::pattern;
use regex::Regex;

use crate::lms::author::Author;
use crate::lms::download::label::{Attempt, Label, Time};
use crate::lms::written_time;

static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?s)^(([0-9]+)-([0-9]+) - ([^/]+?) - ([^/]*?[0-9]{4}[^/]*?)(?:/| - |$))(.*)$")
});

pub fn label(path: &str) -> Option<Label> {
    let (_, [prefix, id, assignment, name, when, own_name]) = ENTRY.captures(path)?.extract();
    Some(Label {
        assignment: Some(assignment.into()),
        attempt: Attempt::at(when, written_time::read(when).map(Time::Local)),
        ..Label::after_prefix(Author::new(id, name), prefix, own_name)
    })
}
