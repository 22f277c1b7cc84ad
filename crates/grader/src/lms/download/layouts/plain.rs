//! Any other download: a folder, a file or a zip for each student, under their ID or name.

use std::collections::HashSet;
use std::io;
use std::sync::LazyLock;

use bullpen_core::protocol::pattern;
use itertools::Itertools;
use regex::Regex;

use super::Labels;
use super::depth::Levels;
use super::item::Item;
use crate::lms::author::Author;
use crate::lms::download::archive::{Archive, ArchiveEntry, Kind};
use crate::lms::download::clutter;
use crate::lms::download::label::{Attempt, Label};
use crate::lms::matching::{Finder, is_common, is_number, may_be_a_name};
use crate::lms::roster::Roster;

/// Decides whether a file that lies among students' folders is a submission. It is given the file's
/// name, and whether such files outnumber the folders.
pub type IsSubmission<'a> = &'a dyn Fn(&str, bool) -> bool;

/// Teams' `HW5/Version 2/` or Schoology's `Revision 2 - Late/`, inside a student's folder. A
/// plain `v2/` counts only at the top, since libraries have such folders too.
static VERSION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?isx)^(?<folder>
            (?: v | (?:[^/]+/){0,2}? (?:versi[oó]ne?|versão|versie|r[eé]visi[oó]n|attempt) )
            [\ _-]? (?<number>[0-9]{1,9}) (?<remark>[\ _-][^/]*)? ) / (?<own>.*)$",
    )
});
/// Google Classroom's `main - Zoë Li`, which may end in `(1)` if two files had that name.
static SIGNED: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(.+) - (.+?)((?: ?\([0-9]+\))?)$"));

/// Returns the labels, and how many folders lie above each student's own folder or file.
pub fn labels(
    archive: &Archive,
    is_zip: bool,
    roster: Option<&Roster>,
    is_submission: IsSubmission,
) -> io::Result<(Labels, usize)> {
    let (levels, finder) = (Levels::of(archive), roster.map(|it| Finder::new(it, &[])));
    let finder = finder.as_ref();
    let depth =
        finder.and_then(|it| levels.by_roster(it)).unwrap_or_else(|| levels.by_shape(is_zip));
    let (folders, files): (Vec<&Item>, Vec<_>) = levels.at(depth).partition(|it| it.is_folder);
    let are_most = files.len() > folders.len();
    let folders: HashSet<_> = folders.iter().map(|it| it.name.to_lowercase()).collect();
    let mut seen = folders.clone();
    let mut label = |entry: &ArchiveEntry| {
        let Some((item, rest)) = Item::at(entry, depth) else { return Ok(None) };
        if item.is_folder {
            return Ok(Some(in_folder(item, rest, entry.kind)));
        }
        if let Some(label) = finder.and_then(|it| signed_file(item, it)) {
            return Ok(Some(label));
        }
        let (stem, is_zip) = (item.stem(), clutter::is_zip(item.name));
        // A zip beside a folder of the same name has been unzipped already.
        let is_copy = is_zip && folders.contains(&stem.to_lowercase());
        let is_wanted = folders.is_empty() || is_zip || is_submission(item.name, are_most);
        if is_copy || item.is_document() || !is_wanted {
            return Ok(None);
        }
        if !seen.insert(stem.to_lowercase()) {
            let why = format!("two submissions are called {stem:?}. Give each student a folder");
            return Err(io::Error::other(why));
        }
        // A stray `main.py` is not from the student whose login is `main`.
        let is_stray = is_common(stem) && stem.contains(char::is_alphabetic);
        let id = if is_stray && finder.is_some_and(|it| it.is_id(stem)) { item.name } else { stem };
        Ok(Some(Label::new(id, item.parent, item.name)))
    };
    let mut labels: Vec<_> = archive.entries.iter().map(&mut label).try_collect()?;
    let title = shared_title(&labels, levels.at(depth).next().map_or("", |it| it.parent));
    let rivals = finder.map(|it| rivals(&levels, depth, it)).unwrap_or_default();
    for Label { author, .. } in labels.iter_mut().flatten() {
        *author = Author { title: title.clone(), other_ids: rivals.clone(), ..author.clone() };
    }
    Ok((labels.into_iter().map(Vec::from_iter).collect(), depth))
}

/// `rest` is the entry's path inside the student's folder.
fn in_folder(folder: Item, rest: &str, kind: Kind) -> Label {
    let path = format!("{}{}/", folder.parent, folder.name);
    let slash = if kind == Kind::Folder { "/" } else { "" };
    let with_slash = format!("{rest}{slash}");
    let Some(found) = VERSION.captures(&with_slash) else {
        return Label::new(folder.name, &path, rest);
    };
    let number = found["number"].parse().ok();
    let remark = found.name("remark").map_or(String::new(), |it| it.as_str().to_lowercase());
    let says = |word: &str| remark.split(|c: char| !c.is_alphabetic()).contains(&word);
    Label {
        attempt: Attempt { number, name: path + &found["folder"], time: None },
        version: number.unwrap_or(0),
        is_late: (says("late") || says("on") && says("time")).then(|| says("late")),
        ..Label::new(folder.name, "", found["own"].trim_end_matches('/'))
    }
}

/// Labels a file that has a student's name added to its own. The label restores the original name,
/// so that the file can be built with the student's other files.
fn signed_file(file: Item, finder: &Finder) -> Option<Label> {
    let (_, [own, student, copy]) = SIGNED.captures(file.stem())?.extract();
    let extension = file.name.strip_prefix(file.stem())?;
    // `00123 - Zoë Li` is not a signed file. Both parts name a student, and must be checked
    // together.
    let says_who = (is_number(own) || may_be_a_name(own)) && !finder.named_by(own).is_empty();
    let is_signed = !says_who && !finder.is_id(student) && !finder.named_by(student).is_empty();
    is_signed.then(|| Label::new(student, file.parent, &format!("{own}{copy}{extension}")))
}

/// The prefix, up to a `-` or `_`, that every student's folder shares. A single folder is compared
/// with its `parent`, as `hw5-zoeli` is with `hw5-submissions`.
fn shared_title(labels: &[Option<Label>], parent: &str) -> String {
    let mut names = labels.iter().flatten().map(|it| &*it.author.id).unique().collect_vec();
    if names.len() == 1 {
        names.push(parent.trim_end_matches('/').rsplit('/').next().unwrap_or(""));
    }
    super::shared_start(&names, &['-', '_']).into()
}

/// If there is only one student's folder, the other folders on its path that name a student.
/// `101/Zoë Li/` may be student 101's, or Zoë's for course 101.
fn rivals(levels: &Levels, depth: usize, finder: &Finder) -> Vec<String> {
    let lone_folder = |depth| levels.at(depth).exactly_one().ok().filter(|it| it.is_folder);
    let inside = (depth..).map_while(lone_folder).skip(1);
    inside.map(|it| it.name).filter(|it| !finder.named_by(it).is_empty()).map_into().collect()
}
