//! Moodle: `Zoë Li_77_assignsubmission_file/main.cpp`, with a number for this assignment alone.
//!
//! A team's folder has the same form, with the group's name and number. The students who are in no
//! group share a folder that has no number.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use bullpen_core::protocol::pattern;
use itertools::Itertools;
use regex::Regex;

use super::Labels;
use crate::lms::System;
use crate::lms::author::Author;
use crate::lms::download::archive::Archive;
use crate::lms::download::label::{Attempt, Label};
use crate::lms::matching::{Matcher, is_number};
use crate::lms::roster::{Roster, RosterEntry};

static ENTRY: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?s)^(([^/]*?)_assignsubmission_([a-z]+)(?:_?/|_|$))(.*)$"));

pub fn labels(archive: &Archive, roster: Option<&Roster>) -> Labels {
    let labels = archive.entries.iter().map(|it| label(&it.path)).collect_vec();
    let teams = roster.map(|it| teams(it, labels.iter().flatten())).unwrap_or_default();
    let members: HashSet<_> = teams.values().flatten().map(|it| &it.id).collect();
    let for_each_author = |mut label: Label| match teams.get(&label.attempt.name) {
        Some(team) => team.iter().map(|it| Label { author: it.clone(), ..label.clone() }).collect(),
        None => {
            // This team is not in the roster, and its number happens to be a student's. Change the
            // ID, so that its files are not mixed with that student's.
            if members.contains(&label.author.id) {
                label.author.id.clone_from(&label.attempt.name);
            }
            vec![label]
        }
    };
    labels.into_iter().map(|it| it.map(for_each_author).unwrap_or_default()).collect()
}

fn label(path: &str) -> Option<Label> {
    let (_, [prefix, owner, kind, own_name]) = ENTRY.captures(path)?.extract();
    let (name, id) = owner.rsplit_once('_').filter(|it| is_number(it.1)).unwrap_or((owner, owner));
    Some(Label {
        attempt: Attempt { name: owner.into(), ..Attempt::default() },
        is_typed: kind != "file",
        ..Label::after_prefix(Author::new(id, name), prefix, own_name)
    })
}

/// The members of each team in the download, by the name of the team's attempt.
fn teams<'a>(
    roster: &Roster,
    labels: impl Iterator<Item = &'a Label>,
) -> HashMap<String, Vec<Author>> {
    let matcher = LazyCell::new(|| Matcher::new(roster, System::Moodle, &[]));
    let member = |entry: &RosterEntry| {
        let (hidden_name, id) = roster.participant(entry).unwrap_or(("", &entry.student.id));
        let name = if entry.student.name.is_empty() { hidden_name } else { &entry.student.name };
        Author { email: entry.email.clone(), ..Author::new(id, name) }
    };
    let team = |label: &Label| {
        let members = matcher.members(&label.author.name);
        // The folder of the students in no group is not a team. They did not choose to work
        // together, and any one of them may have handed it in.
        let is_team = members.len() == 1 || members.len() > 1 && is_number(&label.author.id);
        is_team.then(|| (label.attempt.name.clone(), members.into_iter().map(member).collect()))
    };
    labels.unique_by(|it| &it.attempt.name).filter_map(team).collect()
}
