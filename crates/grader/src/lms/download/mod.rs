//! Reads a class's submissions as an LMS hands them out, zipped or not.

mod archive;
mod clutter;
mod label;
mod layouts;
mod stored;
#[cfg(test)]
mod tests;
mod unpack;
#[cfg(test)]
mod whose_tests;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use jiff::ZonedDateTime;

pub use self::archive::require_shallow;
use self::archive::{Archive, ArchiveEntry, Kind};
pub use self::clutter::{is_clutter, is_document, is_zip};
use self::label::Label;
pub use self::label::Time;
use self::layouts::IsSubmission;
pub use self::stored::StoredSubmission;
pub use self::unpack::LeftOut;
use self::unpack::{Target, Unpacker};
use super::System;
pub use super::author::Author;
use super::matching::match_download;
use super::roster::Roster;

const MAX_ENTRIES: usize = 2_000_000;
/// The most extra folders that may enclose a download. Unzipping and zipping again adds one.
const MAX_OUTER_FOLDERS: usize = 3;

pub struct Download {
    /// The path that the download was read from, which identifies it.
    pub path: String,
    pub system: Option<System>,
    /// One submission for each student.
    pub submissions: Vec<Submission>,
    /// The top-level files and folders that are not any student's.
    pub ignored: Vec<String>,
    archive: Archive,
}

/// A student's latest attempt.
#[derive(Debug, Default)]
pub struct Submission {
    pub author: Author,
    /// The submission's folder or file in the download. Only the members of a group share one.
    pub origin: String,
    /// A hash that is equal for two submissions whose files have the same names and contents.
    pub digest: String,
    /// The LMS's number for the assignment, if the download gives one.
    pub assignment: Option<String>,
    pub attempts: usize,
    /// Whether this may not be the latest attempt, because the times and numbers leave that
    /// unclear.
    pub may_be_earlier: bool,
    /// What a file's name must start with, for the LMS to give it back to this student.
    pub feedback_prefix: Option<String>,
    /// The student's own folder or file, if the teacher laid out the class.
    pub place: Option<PathBuf>,
    /// When it was handed in, if the download or Moodle's grading worksheet says.
    pub time: Option<Time>,
    /// A later time that a newer worksheet gave for the same files.
    pub later_time: Option<Time>,
    /// The time of this student's other files, which these replaced.
    pub replaced_time: Option<Time>,
    /// The greatest of Canvas's numbers for the files, or the version folder's number, or else 0.
    pub version: u64,
    /// The documents of the student's other attempts in this download.
    earlier_documents: BTreeMap<String, ArchiveEntry>,
    is_marked_late: Option<bool>,
    /// The files, by the names that the student gave them.
    files: BTreeMap<String, ArchiveEntry>,
}

impl Download {
    /// `skipped` is the folder of reports, which is left out if it lies in the download. The roster
    /// shows which part of a path is the student, and who is in each team.
    pub fn open(
        path: &Path,
        skipped: &Path,
        roster: Option<&Roster>,
        is_submission: IsSubmission,
    ) -> io::Result<Self> {
        let mut archive = match path.is_dir() {
            true => Archive::of_folder(&std::path::absolute(path)?, Some(skipped), MAX_ENTRIES)?,
            false => Archive::of_zip(File::open(path)?, MAX_ENTRIES)?,
        };
        let as_given = archive.entries.clone();
        let mut found = layouts::recognise(&archive, roster)?;
        for _ in 0..MAX_OUTER_FOLDERS {
            if found.is_none() && strip_outer_folder(&mut archive.entries) {
                found = layouts::recognise(&archive, roster)?;
            }
        }
        let (system, (labels, depth)) = match found {
            Some((system, labels)) => (Some(system), (labels, 0)),
            None => {
                archive.entries = as_given;
                (None, layouts::plain(&archive, !path.is_dir(), roster, is_submission)?)
            }
        };
        let labelled = || archive.entries.iter().zip(&labels);
        let unlabelled = labelled().filter(|(_, labels)| labels.is_empty()).map(|(it, _)| it);
        let ignored = ignored(unlabelled, depth);
        let by_student = labelled()
            .flat_map(|(entry, labels)| labels.iter().map(move |label| (entry, label)))
            .into_group_map_by(|(_, label)| &label.author.id);
        let laid_out = system.is_none().then_some(&archive);
        let mut submissions: Vec<_> =
            by_student.into_values().filter_map(|it| latest(it, depth, laid_out)).collect();
        submissions.sort_by(|a, b| a.author.id.cmp(&b.author.id));
        if let Some(roster) = roster.filter(|it| it.system == Some(System::Moodle)) {
            add_times(&mut submissions, system, roster);
        }
        if submissions.is_empty() {
            return Err(io::Error::other("it holds no submission"));
        }
        for submission in &mut submissions {
            submission.digest = stored::digest(&archive, submission)?;
        }
        let path = path.canonicalize()?.display().to_string();
        Ok(Self { path, system, submissions, ignored, archive })
    }

    /// Whether it says when any submission was handed in.
    pub fn has_times(&self) -> bool {
        self.submissions.iter().any(|it| it.time.is_some())
    }

    /// Writes a submission's files into an empty folder, and opens any zips among them. Its
    /// documents go into a folder of their own, if one is given.
    pub fn unpack(
        &self,
        submission: &Submission,
        folder: &Path,
        documents: Option<&Path>,
    ) -> io::Result<LeftOut> {
        let mut unpacker = Unpacker::new(documents);
        for (name, entry) in &submission.files {
            unpacker.add((&self.archive, entry), name, Target::new(folder))?;
        }
        Ok(unpacker.left_out)
    }

    /// Writes the documents of the student's other attempts into `folder`.
    pub fn unpack_earlier_documents(
        &self,
        submission: &Submission,
        folder: &Path,
    ) -> io::Result<()> {
        let mut unpacker = Unpacker::new(Some(folder));
        let mut documents = submission.earlier_documents.iter();
        documents
            .try_for_each(|(name, it)| unpacker.add((&self.archive, it), name, Target::new(folder)))
    }
}

/// As [`Download::unpack`], for files and folders that are all one student's. They keep their
/// places within the innermost folder that holds them all.
pub fn unpack_paths(own: &[PathBuf], folder: &Path) -> io::Result<LeftOut> {
    let find = |path: &PathBuf| {
        path.canonicalize().map_err(|why| io::Error::other(format!("{}: {why}", path.display())))
    };
    let mut own: Vec<_> = own.iter().map(find).try_collect()?;
    own.sort();
    own.dedup_by(|inner, outer| inner.starts_with(outer));
    let holds_all = |it: &&Path| it.is_dir() && own.iter().all(|path| path.starts_with(it));
    let outer = own.first().and_then(|it| it.ancestors().find(holds_all)).unwrap_or(Path::new(""));
    let mut unpacker = Unpacker::default();
    for path in &own {
        let parts = path.strip_prefix(outer).unwrap_or(path).iter();
        let name = parts.map(|it| it.to_string_lossy()).join("/");
        let (archive, prefix) = match path.is_dir() {
            true => (Archive::of_folder(path, None, unpack::MAX_FILES)?, name + "/"),
            false => (Archive::of_file(name, path), String::new()),
        };
        for entry in &archive.entries {
            let name = format!("{}{}", prefix.trim_start_matches('/'), entry.path);
            let is_link = archive
                .place(entry)
                .is_some_and(|it| it.ancestors().take_while(|it| it != path).any(Path::is_symlink));
            match is_link {
                true if entry.path.contains('/') => {}
                true => unpacker.left_out.unread.push(name),
                false => unpacker.add((&archive, entry), &name, Target::new(folder))?,
            }
        }
    }
    Ok(unpacker.left_out)
}

impl Submission {
    /// Whether its time is still that of the files that it replaced, as an old worksheet gives it.
    pub fn has_old_time(&self) -> bool {
        self.time.is_some() && self.time == self.replaced_time
    }

    /// Whether the work is late, or `None` if that cannot be told. A time with no zone is taken to
    /// be in the zone of `due`.
    pub fn is_late(&self, due: Option<&ZonedDateTime>) -> Option<bool> {
        let by_time = || Some(self.time?.in_zone(due?.time_zone())? > due?.timestamp());
        self.is_marked_late.or_else(by_time)
    }

    /// Whether the submission has only zips, apart from notes and documents.
    pub fn has_only_zips(&self) -> bool {
        let mut rest = self.files.keys().filter(|name| !is_note(name)).peekable();
        rest.peek().is_some() && rest.all(|name| clutter::is_zip(name))
    }
}

/// The path of the folder or file, inside `depth` folders, that an entry belongs to.
fn top(entry: &ArchiveEntry, depth: usize) -> &str {
    match entry.path.match_indices('/').nth(depth) {
        Some((end, _)) if !unpack::leaves_its_folder(&entry.path) => &entry.path[..end],
        _ => &entry.path,
    }
}

/// The names to report to the teacher, for the entries that are not any student's.
fn ignored<'a>(entries: impl Iterator<Item = &'a ArchiveEntry>, depth: usize) -> Vec<String> {
    let is_around_students =
        |it: &&ArchiveEntry| it.kind == Kind::Folder && it.path.matches('/').count() < depth;
    let is_lms_own = |name: &&str| ["index.html", "submission_metadata.yml"].contains(name);
    let tops = entries.filter(|it| !is_around_students(it)).map(|it| top(it, depth));
    tops.filter(|it| !is_lms_own(it)).unique().map(String::from).collect()
}

/// Fills in the times from Moodle's grading worksheet, since Moodle's download has none.
fn add_times(submissions: &mut [Submission], system: Option<System>, roster: &Roster) {
    let places =
        match_download(roster, system, &submissions.iter().map(|it| &it.author).collect_vec());
    for (submission, place) in submissions.iter_mut().zip(places) {
        let listed = place.ok().and_then(|it| roster.handed_in(&roster.entries[it]));
        submission.time = submission.time.or(listed.map(Time::Local));
    }
}

/// If one folder holds every entry, removes it from their paths. Returns whether it did.
fn strip_outer_folder(entries: &mut Vec<ArchiveEntry>) -> bool {
    let Ok(folder) = entries.iter().map(|it| top(it, 0)).all_equal_value() else { return false };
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

/// The latest attempt among one student's entries, which lie inside `depth` folders. `laid_out` is
/// the archive if the teacher laid it out, and `None` if an LMS did.
fn latest(
    mut entries: Vec<(&ArchiveEntry, &Label)>,
    depth: usize,
    laid_out: Option<&Archive>,
) -> Option<Submission> {
    let is_file = |entry: &ArchiveEntry, label: &Label| {
        entry.kind != Kind::Folder && !label.own_name.is_empty()
    };
    // If there are numbered versions, a file outside them counts as an attempt only if it may be a
    // program.
    if entries.iter().any(|(_, label)| label.attempt.number.is_some()) {
        entries.retain(|(entry, label)| {
            label.attempt.number.is_some() || is_file(entry, label) && !is_note(&label.own_name)
        });
    }
    let attempts: BTreeSet<_> = entries.iter().map(|(_, label)| &label.attempt).collect();
    let attempt = *attempts.last()?;
    let earlier = entries.iter().filter(|it| it.1.attempt != *attempt && is_note(&it.1.own_name));
    let earlier_documents = (earlier.sorted_by_key(|it| &it.1.attempt))
        .map(|(entry, label)| (label.own_name.clone(), (*entry).clone()))
        .collect();
    entries.retain(|(_, label)| label.attempt == *attempt);
    // A submission can be graded in place only if none of its files has to be renamed.
    let is_as_named = entries.iter().all(|(entry, label)| entry.path.ends_with(&label.own_name));
    let place = laid_out.filter(|_| is_as_named).and_then(|it| it.place(entries.first()?.0));
    entries.sort_by_key(|(_, label)| (!label.is_typed, label.version));
    let (newest, label) = entries.last()?;
    let files = entries.iter().filter(|(entry, label)| is_file(entry, label));
    Some(Submission {
        later_time: None,
        replaced_time: None,
        author: label.author.clone(),
        origin: top(newest, depth).into(),
        digest: String::new(),
        assignment: label.assignment.clone(),
        attempts: attempts.len(),
        may_be_earlier: attempts.iter().rev().skip(1).any(|it| !it.is_surely_before(attempt)),
        feedback_prefix: entries.iter().rev().find_map(|(_, it)| it.feedback_prefix.clone()),
        place: place.map(Path::to_owned),
        time: attempt.time,
        version: label.version,
        earlier_documents,
        is_marked_late: label.is_late,
        files: files.map(|(entry, label)| (label.own_name.clone(), (*entry).clone())).collect(),
    })
}

fn is_note(name: &str) -> bool {
    clutter::is_document(name) || name.ends_with(".txt") || name.ends_with(".md")
}
