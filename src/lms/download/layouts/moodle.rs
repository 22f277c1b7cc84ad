//! Moodle: `Zoë Li_77_assignsubmission_file/main.cpp`, with a number for this assignment alone.

use std::sync::LazyLock;

use regex::Regex;

use crate::lms::download::label::{Author, Label};
use crate::protocol::pattern;

static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?s)^(([^/]*?)_([0-9]+)_assignsubmission_([a-z]+)(?:_?/|_|$))(.*)$")
});

pub fn label(path: &str) -> Option<Label> {
    let (_, [prefix, name, id, kind, own_name]) = ENTRY.captures(path)?.extract();
    Some(Label {
        // The highest version gives the feedback's folder, so an uploaded file beats online text.
        version: u64::from(kind == "file") + u64::from(!own_name.is_empty()),
        ..Label::after_prefix(Author::new(id, name), prefix, own_name)
    })
}
