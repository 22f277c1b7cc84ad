//! The submissions of earlier downloads for one item, so that a late download adds to the class.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::files::{item_folder, read_json, write_json};
use crate::lms::System;
use crate::lms::download::{Download, StoredSubmission, Submission};

const LIST: &str = "submissions.json";

pub struct Kept {
    /// Holds the list, and a folder of files for each submission.
    folder: PathBuf,
    pub downloads: Vec<Download>,
    seen: BTreeSet<Seen>,
    assignment: Option<String>,
}

/// An author's ID, and the digest of something that they have handed in.
type Seen = (String, String);

#[derive(Default, Serialize, Deserialize)]
struct List {
    submissions: Vec<StoredSubmission>,
    /// The LMS's number for the assignment, from the first download that gave one.
    assignment: Option<String>,
    seen: BTreeSet<Seen>,
}

/// A submission, with the download that it came in.
pub type Downloaded<'a> = (&'a Download, &'a Submission);

impl Kept {
    /// With `forgets`, nothing is read, and saving replaces all that was kept.
    pub fn open(reports: &Path, item: &str, forgets: bool) -> io::Result<Self> {
        let folder = std::path::absolute(item_folder(reports, item))?;
        let list: Option<List> = if forgets { None } else { read_json(&folder.join(LIST))? };
        let List { submissions, assignment, seen } = list.unwrap_or_default();
        Ok(Self { downloads: Download::of_stored(submissions, &folder), folder, seen, assignment })
    }

    pub fn is_for_other_assignment(&self, submission: &Submission) -> bool {
        self.assignment.as_ref().zip(submission.assignment.as_ref()).is_some_and(|it| it.0 != it.1)
    }

    /// Whether a student's kept submission is newer than the one in the download being graded.
    pub fn is_newer(&self, (kept_in, kept): Downloaded, (download, other): Downloaded) -> bool {
        let is_same_system = kept_in.system == download.system;
        let by_time = kept.time.zip(other.time).filter(|it| it.0 != it.1).map(|it| it.0 > it.1);
        let versions = Some((kept.version, other.version)).filter(|it| it.0.min(it.1) > 0);
        let by_version = versions.filter(|it| it.0 != it.1).map(|it| it.0 > it.1);
        // With no times to go by, an earlier download that is graded again must not undo a later one.
        let was_replaced = || kept_in.path != download.path && self.seen.contains(&seen(other));
        let is_stray = self.is_for_other_assignment(kept) && !self.is_for_other_assignment(other);
        kept.digest != other.digest
            && !is_stray
            && by_version.or(by_time).filter(|_| is_same_system).unwrap_or_else(was_replaced)
    }

    /// Gives each submission the earliest and the latest time known for the same files. Moodle's
    /// times come from the roster, and a later roster may lack them, or have the time of files that
    /// are not in this download. An earlier roster has the time of the files that these replaced.
    pub fn restore_times(&self, download: &mut Download) {
        if download.system.is_some_and(|it| it != System::Moodle) {
            return;
        }
        let alike = self.downloads.iter().filter(|it| it.system == download.system);
        let kept: HashMap<_, _> =
            alike.flat_map(|it| &it.submissions).map(|it| (&it.author.id, it)).collect();
        for submission in &mut download.submissions {
            let Some(known) = kept.get(&submission.author.id) else { continue };
            if known.digest != submission.digest {
                submission.replaced_time = known.time;
                continue;
            }
            submission.replaced_time = known.replaced_time;
            let times = [submission.time, known.time, known.later_time].into_iter().flatten();
            let times = times.filter(|&it| Some(it) != known.replaced_time);
            submission.time = times.clone().min().or(known.time).or(submission.time);
            submission.later_time = times.max().filter(|&it| Some(it) > submission.time);
        }
    }

    /// Keeps these submissions, and no others.
    pub fn save(&self, class: &[Downloaded]) -> io::Result<()> {
        let stored = class.iter().map(|(download, it)| download.store(it, &self.folder));
        let list = List {
            submissions: stored.try_collect()?,
            assignment: self
                .assignment
                .clone()
                .or_else(|| class.iter().find_map(|it| it.1.assignment.clone())),
            seen: self.seen.iter().cloned().chain(class.iter().map(|it| seen(it.1))).collect(),
        };
        write_json(&self.folder.join(LIST), &list)?;
        let needed: HashSet<_> =
            list.submissions.iter().map(|it| it.folder(&self.folder)).collect();
        let paths: Vec<_> = self.folder.read_dir()?.map_ok(|it| it.path()).try_collect()?;
        paths
            .iter()
            .filter(|it| it.is_dir() && !needed.contains(*it))
            .try_for_each(fs::remove_dir_all)
    }
}

fn seen(submission: &Submission) -> Seen {
    (submission.author.id.clone(), submission.digest.clone())
}
