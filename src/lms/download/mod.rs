//! Reads a class's submissions as an LMS hands them out, zipped or not.

mod archive;
mod clutter;
mod label;
mod layouts;
#[cfg(test)]
mod tests;
mod unpack;

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use jiff::ZonedDateTime;

use self::archive::{Archive, ArchiveEntry, Kind};
pub use self::label::Author;
use self::label::{Label, Time};
use self::layouts::IsSubmission;
pub use self::unpack::LeftOut;
use self::unpack::Unpacker;
use super::System;

const MAX_ENTRIES: usize = 2_000_000;
/// How many folders may stand around a download, as unzipping and zipping again adds them.
const MAX_OUTER_FOLDERS: usize = 3;

pub struct Download {
    pub system: Option<System>,
    /// One for each student.
    pub submissions: Vec<Submission>,
    /// What lies at its top and is no student's.
    pub ignored: Vec<String>,
    archive: Archive,
}

/// A student's latest attempt.
#[derive(Debug, Default)]
pub struct Submission {
    pub author: Author,
    /// Its folder or file in the download, which only the members of a group share.
    pub origin: String,
    pub attempts: usize,
    /// The attempts' times do not tell which is the latest.
    pub may_be_earlier: bool,
    /// What a file's name must start with, for the LMS to give it back to this student.
    pub feedback_prefix: Option<String>,
    /// The student's own folder or file, if the teacher laid out the class.
    pub place: Option<PathBuf>,
    time: Option<Time>,
    is_marked_late: Option<bool>,
    /// Each under the name that the student gave it.
    files: BTreeMap<String, ArchiveEntry>,
}

impl Download {
    /// `skipped` is the folder of reports, which is left out if it lies in the download.
    pub fn open(path: &Path, skipped: &Path, is_submission: IsSubmission) -> io::Result<Self> {
        let mut archive = match path.is_dir() {
            true => Archive::of_folder(&std::path::absolute(path)?, Some(skipped), MAX_ENTRIES)?,
            false => Archive::of_zip(File::open(path)?, MAX_ENTRIES)?,
        };
        let as_given = archive.entries.clone();
        let mut found = layouts::recognise(&archive)?;
        for _ in 0..MAX_OUTER_FOLDERS {
            if found.is_none() && strip_outer_folder(&mut archive.entries) {
                found = layouts::recognise(&archive)?;
            }
        }
        let (system, labels) = match found {
            Some((system, labels)) => (Some(system), labels),
            None => {
                archive.entries = as_given;
                // In a zip, a lone top folder is the class. In a folder, it is the only student.
                if !path.is_dir() {
                    strip_outer_folder(&mut archive.entries);
                }
                (None, layouts::plain(&archive, is_submission)?)
            }
        };
        let labelled = || archive.entries.iter().zip(&labels);
        let ignored = labelled().filter(|(_, labels)| labels.is_empty()).map(|(it, _)| top(it));
        let is_lms_own = |name: &&str| ["index.html", "submission_metadata.yml"].contains(name);
        let ignored = ignored.filter(|it| !is_lms_own(it)).unique().map(String::from).collect();
        let by_student = labelled()
            .flat_map(|(entry, labels)| labels.iter().map(move |label| (entry, label)))
            .into_group_map_by(|(_, label)| &label.author.id);
        let mut submissions: Vec<_> = by_student.values().filter_map(|it| latest(it)).collect();
        submissions.sort_by(|a, b| a.author.id.cmp(&b.author.id));
        for submission in submissions.iter_mut().filter(|_| system.is_none()) {
            let own = &by_student[&submission.author.id];
            submission.place =
                own.first().and_then(|(entry, _)| archive.place(entry)).map(Path::to_owned);
        }
        if submissions.is_empty() {
            return Err(io::Error::other("it holds no submission"));
        }
        Ok(Self { system, submissions, ignored, archive })
    }

    /// Writes a submission's files into an empty folder, and opens any zips among them.
    pub fn unpack(&self, submission: &Submission, folder: &Path) -> io::Result<LeftOut> {
        let mut unpacker = Unpacker::default();
        for (name, entry) in &submission.files {
            unpacker.add((&self.archive, entry), name, folder, 0)?;
        }
        Ok(unpacker.left_out)
    }
}

/// As [`Download::unpack`], for a folder that is all one student's.
pub fn unpack_folder(own: &Path, folder: &Path) -> io::Result<LeftOut> {
    let (archive, mut unpacker) =
        (Archive::of_folder(own, None, unpack::MAX_FILES)?, Unpacker::default());
    for entry in &archive.entries {
        let is_link = archive
            .place(entry)
            .is_some_and(|it| it.ancestors().take_while(|it| *it != own).any(Path::is_symlink));
        match is_link {
            true => unpacker
                .left_out
                .unread
                .extend(Some(entry.path.clone()).filter(|it| !it.contains('/'))),
            false => unpacker.add((&archive, entry), &entry.path, folder, 0)?,
        }
    }
    Ok(unpacker.left_out)
}

impl Submission {
    /// Unknown if neither the download nor `due` tells. A time with no zone is in that of `due`.
    pub fn is_late(&self, due: Option<&ZonedDateTime>) -> Option<bool> {
        let by_time = || Some(self.time?.in_zone(due?.time_zone())? > due?.timestamp());
        self.is_marked_late.or_else(by_time)
    }

    /// Whether any program in it is still to be unzipped.
    pub fn has_only_zips(&self) -> bool {
        let is_note = |name: &&String| {
            clutter::is_document(name) || name.ends_with(".txt") || name.ends_with(".md")
        };
        let mut rest = self.files.keys().filter(|name| !is_note(name)).peekable();
        rest.peek().is_some() && rest.all(|name| clutter::is_zip(name))
    }
}

fn top(entry: &ArchiveEntry) -> &str {
    match unpack::leaves_its_folder(&entry.path) {
        true => &entry.path,
        false => entry.path.split('/').next().unwrap_or(""),
    }
}

/// Takes off a folder that holds everything, and returns whether there was one.
fn strip_outer_folder(entries: &mut Vec<ArchiveEntry>) -> bool {
    let Ok(folder) = entries.iter().map(top).all_equal_value() else { return false };
    let prefix = format!("{folder}/");
    let inner = entries.iter().filter_map(|entry| {
        let mut entry = entry.clone();
        entry.path = entry.path.strip_prefix(&prefix)?.into();
        Some(entry)
    });
    let inner: Vec<_> = inner.collect();
    let has_inner = !inner.is_empty();
    if has_inner {
        *entries = inner;
    }
    has_inner
}

/// The latest attempt among one student's entries.
fn latest(entries: &[(&ArchiveEntry, &Label)]) -> Option<Submission> {
    let attempts: Vec<_> = entries
        .iter()
        .map(|(_, it)| (it.time, &it.attempt))
        .unique_by(|it| it.1)
        .sorted()
        .collect();
    let &(time, attempt) = attempts.last()?;
    let own = entries.iter().filter(|(_, label)| label.attempt == *attempt);
    let own: Vec<_> = own.sorted_by_key(|(_, label)| label.version).collect();
    let (newest, label) = own.last()?;
    let is_file = |entry: &ArchiveEntry, label: &Label| {
        entry.kind != Kind::Folder && !label.own_name.is_empty()
    };
    let files = own.iter().filter(|(entry, label)| is_file(entry, label));
    Some(Submission {
        author: label.author.clone(),
        origin: top(newest).into(),
        attempts: attempts.len(),
        may_be_earlier: attempts.iter().rev().skip(1).any(|it| it.0.is_none() || it.0 == time),
        feedback_prefix: label.feedback_prefix.clone(),
        place: None,
        time,
        is_marked_late: label.is_late,
        files: files.map(|(entry, label)| (label.own_name.clone(), (*entry).clone())).collect(),
    })
}
