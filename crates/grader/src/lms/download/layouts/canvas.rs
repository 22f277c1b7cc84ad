//! Canvas: `lizoë_LATE_9101_555001_main.cpp`, with the student's number and then the file's.
//!
//! A group's name may end in a number, and a file's own name may start with one. So
//! `team_1_101_5001_hw4.c` may be student 1's file 101, or student 101's file 5001.

use std::cell::LazyCell;
use std::sync::LazyLock;

use bullpen_core::protocol::pattern;
use itertools::Itertools;
use regex::Regex;

use super::Labels;
use crate::lms::System;
use crate::lms::author::Author;
use crate::lms::download::archive::Archive;
use crate::lms::download::clutter;
use crate::lms::download::label::Label;
use crate::lms::matching::Matcher;
use crate::lms::roster::Roster;

/// The student's ID comes after at most this many underscores.
const MAX_NAME_PARTS: usize = 20;
/// Groups are numbered from 1, so a number this short may be a group's.
const MAX_GROUP_DIGITS: usize = 2;

/// Matches the rest of a path after the student's name.
static NUMBERS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?s)^_(?<id>[0-9]+)_(?:(?<file>[0-9]+)_(?<own>.+)|(?<typed>text\.html|link\.html))$")
});
static ANONYMOUS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?sx)^(?:LATE_)? anon_(?<id>[[:alnum:]]+)_
          (?: (?<file>[0-9]+)_(?<own>.+) | (?<typed>text\.html|link\.html) )$",
    )
});

/// One way to take a path apart.
#[derive(Clone, Copy)]
struct Reading<'a> {
    name: &'a str,
    is_late: bool,
    id: &'a str,
    /// Canvas's number for the file. Text that was typed into Canvas has none.
    file: Option<u64>,
    own_name: &'a str,
}

pub fn labels(archive: &Archive, roster: Option<&Roster>) -> Labels {
    let matcher = LazyCell::new(|| roster.map(|it| Matcher::new(it, System::Canvas, &[])));
    let label = |path: &str| match readings(path)[..] {
        [] => None,
        [only] => Some(only.label(path)),
        ref several => choose(path, several, matcher.as_ref()),
    };
    let labels = archive.entries.iter().map(|it| label(&it.path)).collect_vec();
    // A file that a student named, such as `ann_2027_01_hw.py`, can have this form too. In a real
    // Canvas download, each ID goes with only one name.
    let authors = labels.iter().flatten().map(|it| (&it.author.id, &it.author.name));
    let is_canvas = authors.unique().map(|(id, _)| id).all_unique();
    labels.into_iter().map(|it| Vec::from_iter(it.filter(|_| is_canvas))).collect()
}

fn readings(path: &str) -> Vec<Reading<'_>> {
    if let Some(anonymous) = Reading::new(&ANONYMOUS, path, "", path.starts_with("LATE_")) {
        return vec![anonymous];
    }
    let top = path.split('/').next().unwrap_or(path);
    let reading = |(at, _)| {
        let (start, rest) = path.split_at(at);
        let name = start.strip_suffix("_LATE").or(start.strip_suffix("_late"));
        Reading::new(&NUMBERS, rest, name.unwrap_or(start), name.is_some())
    };
    top.match_indices('_').take(MAX_NAME_PARTS).filter_map(reading).collect()
}

fn choose(path: &str, readings: &[Reading], matcher: Option<&Matcher>) -> Option<Label> {
    let is_student = |it: &&Reading| matcher.is_some_and(|own| own.has_student(it.id, it.name));
    let is_enrolled = |it: &&Reading| matcher.is_some_and(|own| own.has_id(it.id));
    let is_marked = |it: &&Reading| it.is_late && !it.has_number_in_name_above_file();
    if let Some(sure) = readings.iter().find(is_student).or(readings.iter().find(is_marked)) {
        return Some(sure.label(path));
    }
    let possible = readings.iter().filter(|it| !it.has_number_in_name_above_file()).collect_vec();
    let enrolled = possible.iter().copied().filter(is_enrolled).collect_vec();
    // A site has far more files than students or groups, so the largest number is the file's.
    let likeliest = readings.iter().max_by_key(|it| it.file.unwrap_or(u64::MAX))?;
    let is_last = |it: &Reading| possible.last().is_some_and(|last| last.name == it.name);
    match enrolled[..] {
        [only] if only.id.len() > MAX_GROUP_DIGITS || is_last(only) => Some(only.label(path)),
        [] | [_] if !is_enrolled(&likeliest) => Some(likeliest.label(path)),
        _ => {
            // Make up an ID that matches nobody, so that the submission is flagged.
            let id = format!("{}_{}", likeliest.name, likeliest.id);
            let rivals = enrolled.iter().map(|it| it.id.to_owned()).filter(|_| enrolled.len() > 1);
            let author = Author { other_ids: rivals.collect(), ..Author::new(&id, "") };
            Some(Label { author, ..likeliest.label(path) })
        }
    }
}

impl<'a> Reading<'a> {
    fn new(form: &Regex, text: &'a str, name: &'a str, is_late: bool) -> Option<Self> {
        let found = form.captures(text)?;
        let part = |name| found.name(name).map(|it| it.as_str());
        let file = part("file").and_then(|it| it.parse().ok());
        Some(Self {
            name,
            is_late,
            id: part("id")?,
            file,
            own_name: part("own").or(part("typed"))?,
        })
    }

    /// Whether the name contains a number greater than the file's. If so, this reading is probably
    /// wrong: the real numbers are in its name, and its own come from the student's file name.
    fn has_number_in_name_above_file(&self) -> bool {
        let mut numbers = self.name.split('_').filter_map(|it| it.parse::<u64>().ok());
        self.file.is_some_and(|file| numbers.any(|it| it > file))
    }

    fn label(&self, path: &str) -> Label {
        // Canvas ignores feedback that has no file's number, and otherwise shows it under that
        // file's name. Use only a text file's number, since a text report named `report.pdf` would
        // not open.
        let takes_feedback = self.file.is_some() && clutter::is_text(self.own_name);
        let prefix = path.strip_suffix(self.own_name).filter(|_| takes_feedback);
        Label {
            author: Author::new(self.id, self.name),
            is_late: Some(self.is_late),
            own_name: self.own_name.into(),
            version: self.file.unwrap_or(0),
            feedback_prefix: prefix.map(String::from),
            ..Label::default()
        }
    }
}
