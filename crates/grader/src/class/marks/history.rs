//! Remembers which submission and which scale each decision was made about.
//!
//! The record lies beside the marks file and not in it, because a spreadsheet that is left open
//! would save over it.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::decision::Decision;
use super::file_name;
use super::rows::{Owner, Owners};
use crate::class::Identity;
use crate::class::files::{OWN_FOLDER, read_json, write_json};

/// What the marks are out of.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Scale {
    pub points: f64,
    /// Whether nobody gave it, so that it is only the default.
    pub is_assumed: bool,
}

pub struct History {
    path: PathBuf,
    /// For each student of this run.
    records: Vec<Option<Record>>,
    /// Those of students who are not in this run, and may be in the next.
    others: Vec<Record>,
    needs_confirming: bool,
}

#[derive(Clone, Serialize, Deserialize)]
struct Record {
    student: String,
    name: String,
    /// What the latest reports showed, and so what a new decision is about.
    shown: Subject,
    decided: Option<Decided>,
}

/// What a decision is about.
#[derive(Clone, Serialize, Deserialize)]
struct Subject {
    /// The digest of the submission, if there was one.
    submission: Option<String>,
    scale: Scale,
}

#[derive(Clone, Serialize, Deserialize)]
struct Decided {
    /// The values that were read. A spreadsheet may spell them anew without changing them.
    values: String,
    confirmation: String,
    about: Subject,
}

impl History {
    pub fn open(marks: &Path, owners: &Owners) -> io::Result<Self> {
        let path = marks.with_file_name(OWN_FOLDER).join(file_name(marks) + ".json");
        let stored: Vec<Record> = read_json(&path)?.unwrap_or_default();
        let found = owners.find(stored.iter().map(|it| (&*it.student, &*it.name)));
        let (mut records, mut others) = (vec![None; owners.len()], Vec::new());
        for (record, owner) in stored.into_iter().zip(found) {
            match owner {
                Owner::One(place)
                    if records[place].as_ref().is_none_or(|it: &Record| it.decided.is_none()) =>
                {
                    records[place] = Some(record);
                }
                _ => others.extend(Some(record).filter(|it| it.decided.is_some())),
            }
        }
        Ok(Self { path, records, others, needs_confirming: false })
    }

    /// The decision for the student at `place`, held back if it was made about something else.
    pub fn check(
        &mut self,
        place: usize,
        student: &Identity,
        decision: Result<Decision, String>,
        scale: Scale,
    ) -> Decision {
        let now = Subject { submission: student.digest(), scale };
        let (shown, earlier) = match self.records[place].take() {
            Some(record) => (record.shown, record.decided),
            None => (now.clone(), None),
        };
        // A slip in the row must not make an old decision look new once the slip is corrected.
        let decided =
            decision.as_ref().map_or(earlier.clone(), |it| Decided::of(it, earlier, shown, &now));
        let change = decided
            .as_ref()
            .zip(decision.as_ref().ok())
            .and_then(|(it, decision)| it.about.change(&now, decision));
        let (id, name) = (student.id.clone(), student.name.clone());
        self.records[place] = Some(Record { student: id, name, shown: now, decided });
        match (decision, change) {
            (Err(problem), _) => Decision::unusable(problem),
            (Ok(decision), None) => decision,
            (Ok(decision), Some(change)) => {
                self.needs_confirming = true;
                let word = if decision.confirmation.is_empty() { "yes" } else { "another word" };
                let problem = format!(
                    "{change} since their row of the marks file was filled in. Check its mark and its \
                     comment. To keep them, type {word} under confirm"
                );
                Decision { due: decision.due, ..Decision::unusable(problem) }
            }
        }
    }

    pub fn needs_confirming(&self) -> bool {
        self.needs_confirming
    }

    pub fn save(&self) -> io::Result<()> {
        write_json(&self.path, &Vec::from_iter(self.records.iter().flatten().chain(&self.others)))
    }
}

impl Decided {
    /// `shown` is what the reports showed when a person last had the chance to decide.
    fn of(
        decision: &Decision,
        earlier: Option<Self>,
        mut shown: Subject,
        now: &Subject,
    ) -> Option<Self> {
        let values = match (decision.mark, decision.adjust) {
            (Some(mark), _) => format!("mark {mark}"),
            (None, Some(adjust)) => format!("adjust {adjust}"),
            (None, None) if decision.comment.is_empty() => return None,
            (None, None) => format!("comment {}", decision.comment),
        };
        // A spreadsheet would respell a date here, so digits do not count.
        let letters =
            decision.confirmation.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
        let confirmation = if decision.confirmation.is_empty() { letters } else { letters + "." };
        let is_unchanged = |it: &Self| {
            it.values == values && (confirmation.is_empty() || it.confirmation == confirmation)
        };
        // A mark that fits the scale that is now given was surely meant for it.
        if shown.scale.is_assumed
            && decision.mark.is_some()
            && now.scale.points <= shown.scale.points
        {
            shown.scale = now.scale;
        }
        // A new adjustment or comment for somebody with no work is meant for the work that arrives.
        if shown.submission.is_none() && decision.mark.is_none() {
            shown.submission.clone_from(&now.submission);
        }
        let about = earlier.filter(is_unchanged).map_or(shown, |it| it.about);
        Some(Self { values, confirmation, about })
    }
}

impl Subject {
    fn change(&self, now: &Self, decision: &Decision) -> Option<String> {
        let (before, after) = (self.scale.points, now.scale.points);
        if self.submission != now.submission {
            Some("the submission has changed".into())
        } else if before != after && decision.mark.or(decision.adjust).is_some() {
            Some(format!("full marks have changed from {before} to {after}"))
        } else {
            None
        }
    }
}
