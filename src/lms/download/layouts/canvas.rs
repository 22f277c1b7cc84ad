//! Canvas: `lizoë_LATE_9101_555001_main.cpp`, with the student's number and then the file's.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::Labels;
use crate::lms::download::archive::Archive;
use crate::lms::download::label::{Author, Label};
use crate::protocol::pattern;

static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?sx)^(?<prefix>
            (?: (?<anonymous_late>LATE_)? anon_(?<anonymous>[[:alnum:]]+)
              | (?<name>[^/]*?)_ (?<late>LATE_|late_)? (?<id>[0-9]+) )
            _ (?:(?<file>[0-9]+)_)? )
          (?<own>.+)$",
    )
});

pub fn labels(archive: &Archive) -> Labels {
    let labels: Vec<_> = archive.entries.iter().map(|it| label(&it.path)).collect();
    // Students' own names for files, such as `ann_2027_01_hw.py`, can have this form too.
    let authors = labels.iter().flatten().map(|it| (&it.author.id, &it.author.name));
    let is_canvas = authors.unique().map(|(id, _)| id).all_unique();
    labels.iter().map(|it| Vec::from_iter(it.clone().filter(|_| is_canvas))).collect()
}

fn label(path: &str) -> Option<Label> {
    let found = ENTRY.captures(path)?;
    let part = |name| found.name(name).map(|it| it.as_str());
    if part("file").is_none() && !["text.html", "link.html"].contains(&&found["own"]) {
        return None;
    }
    Some(Label {
        author: Author::new(part("id").or(part("anonymous"))?, part("name").unwrap_or("")),
        is_late: Some(part("late").or(part("anonymous_late")).is_some()),
        own_name: found["own"].into(),
        version: part("file").and_then(|it| it.parse().ok()).unwrap_or(0),
        feedback_prefix: Some(found["prefix"].into()),
        ..Label::default()
    })
}
