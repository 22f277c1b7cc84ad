//! Blackboard: `HW5_zli_attempt_2027-01-15-22-10-03_main.cpp`, and a receipt for each attempt.

use std::collections::HashMap;
use std::sync::LazyLock;

use bullpen_core::protocol::pattern;
use itertools::Itertools;
use jiff::civil::DateTime;
use regex::Regex;

use super::{Labels, shared_start};
use crate::lms::author::Author;
use crate::lms::download::archive::Archive;
use crate::lms::download::label::{Attempt, Label, Time};

const RECEIPT_BYTES: u64 = 1024;

/// Matches an entry's name. It accepts any word for "attempt", because Blackboard translates that.
static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?s)^([^/]+?_[^/]+?)_\p{L}+_([0-9]{4}(?:-[0-9]{2}){5})(?:\.txt|_(.+))$")
});
/// Matches a receipt's first line, such as `Name: Zoë Li (zli)`.
static RECEIPT: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[^:\n]+: *(.*) \((\S+)\)\s"));

pub fn labels(archive: &Archive) -> Labels {
    let found: Vec<_> = archive.entries.iter().map(|it| ENTRY.captures(&it.path)).collect();
    let mut receipts = HashMap::new();
    for (entry, found) in archive.entries.iter().zip(&found) {
        if let Some(found) = found.as_ref().filter(|it| it.get(3).is_none())
            && let Ok(text) = archive.text(entry, RECEIPT_BYTES)
            && let Some((_, [name, id])) = RECEIPT.captures(&text).map(|it| it.extract())
            && found[1].ends_with(&format!("_{id}"))
        {
            receipts.insert(found[1].to_owned(), Author::new(id, name));
        }
    }
    let heads: Vec<_> = found.iter().flatten().map(|it| &it[1]).unique().collect();
    let title = match receipts.iter().min_by_key(|it| it.0) {
        Some((head, author)) => head.strip_suffix(&author.id).unwrap_or(""),
        // A title and a username may both contain `_`, so take the shared prefix as the title.
        None => shared_start(&heads, &['_']),
    };
    let label = |found: &regex::Captures| {
        let (head, when) = (&found[1], &found[2]);
        let unnamed = || {
            let in_title = title.match_indices('_').rev().skip(1).filter(|_| receipts.is_empty());
            let other_ids =
                in_title.filter_map(|(at, _)| head.get(at + 1..).map(String::from)).collect();
            Author { other_ids, ..Author::new(head.strip_prefix(title).unwrap_or(head), "") }
        };
        Label {
            author: receipts.get(head).cloned().unwrap_or_else(unnamed),
            attempt: Attempt::at(
                when,
                DateTime::strptime("%F-%H-%M-%S", when).ok().map(Time::Local),
            ),
            own_name: found.get(3).map_or("", |it| it.as_str()).into(),
            ..Label::default()
        }
    };
    found.iter().map(|it| it.iter().map(label).collect()).collect()
}
