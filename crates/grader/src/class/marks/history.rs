//! Remembers which submission and which scale each decision was made about.
//!
//! The record lies beside the marks file and not in it, because a spreadsheet that is left open
//! would save over it.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::decision::Decision;
use super::file_name;
use super::rows::{Owner, Owners};
use crate::class::files::{OWN_FOLDER, read_json, write_json};
use crate::class::{Identity, Scheme};
use crate::report::CasePoints;

const NEW_WORK: &str = "the submission has changed";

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
    /// The full points of each item that is marked by hand.
    by_hand: BTreeMap<String, f64>,
    /// Unknown until the submission has been graded.
    cases: Option<CasePoints>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Decided {
    /// The values that were read. A spreadsheet may spell them anew without changing them.
    values: String,
    /// The points for each item, also for one that is missing from this run's rubric.
    by_hand: BTreeMap<String, f64>,
    confirmation: String,
    about: Subject,
    /// The days late that were typed, and the digest of the submission that they were typed for.
    days_late: Option<(u64, Option<String>)>,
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
        (scale, scheme): (Scale, &Scheme),
    ) -> Decision {
        let by_hand = scheme.by_hand.iter().map(|it| (it.name.into(), it.weight)).collect();
        let now = Subject { submission: student.digest(), scale, by_hand, cases: None };
        let (shown, earlier) = match self.records[place].take() {
            Some(record) => (record.shown, record.decided),
            None => (now.clone(), None),
        };
        // A slip in the row must not make an old decision look new once the slip is corrected.
        let decided =
            decision.as_ref().map_or(earlier.clone(), |it| Decided::of(it, earlier, shown, &now));
        let change = decided
            .as_ref()
            .zip(decision.as_ref().ok().filter(|it| it.is_about_work()))
            .and_then(|(it, decision)| match it.about.change(&now, decision) {
                Some(change) => Some((change, decision.cells_to_check())),
                None => {
                    it.has_old_days(&now, decision).then(|| (NEW_WORK.into(), "days_late".into()))
                }
            });
        let cases_then = decided.as_ref().and_then(|it| it.about.cases);
        let (id, name) = (student.id.clone(), student.name.clone());
        self.records[place] = Some(Record { student: id, name, shown: now, decided });
        match (decision, change) {
            (Err(problem), _) => Decision::unusable(problem),
            (Ok(decision), None) => Decision { cases_then, ..decision },
            (Ok(decision), Some((change, cells))) => {
                self.needs_confirming = true;
                let word = decision.word_to_confirm();
                let mut problem = format!(
                    "{change} since their row of the marks file was filled in. Check {cells} in \
                     that row. To keep the row as it is, type {word} under confirm"
                );
                let penalty = scheme.penalty(
                    student.work.as_ref(),
                    decision.due.as_ref(),
                    decision.days_late,
                );
                match (decision.mark, penalty) {
                    (_, Ok(None)) | (None, Ok(_)) => {}
                    (None, Err(unknown)) => problem += &format!(". Also, {unknown}"),
                    (Some(_), _) => {
                        problem += ". If the new work is late, lower your mark yourself, because it gets no late penalty";
                    }
                }
                Decision { due: decision.due, ..Decision::unusable(problem) }
            }
        }
    }

    /// The items for which points have been given, in this run or an earlier one.
    pub fn items(&self) -> impl Iterator<Item = &str> {
        let decided = self.records.iter().flatten().flat_map(|it| &it.decided);
        decided.flat_map(|it| it.by_hand.keys().map(String::as_str))
    }

    pub fn has_decisions(&self) -> bool {
        self.records.iter().flatten().any(|it| it.decided.is_some())
    }

    pub fn needs_confirming(&self) -> bool {
        self.needs_confirming
    }

    /// `cases` has what this run's report shows for each student.
    pub fn save(mut self, cases: impl Iterator<Item = Option<CasePoints>>) -> io::Result<()> {
        for (record, cases) in self.records.iter_mut().zip(cases) {
            let Some(Record { shown, decided, .. }) = record else { continue };
            shown.cases = cases;
            decided.iter_mut().for_each(|it| it.about.cases = it.about.cases.or(cases));
        }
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
        // A run without the rubric must not make old points look new once the rubric is back.
        let mut by_hand = earlier.as_ref().map(|it| it.by_hand.clone()).unwrap_or_default();
        by_hand.retain(|name, _| !now.by_hand.contains_key(name));
        by_hand.extend(decision.by_hand.clone());
        if !decision.is_about_work() && by_hand.is_empty() {
            return None;
        }
        // Only a change to the weightiest entry is a new decision. New days late, for example, do
        // not show that anybody has looked at the old points.
        let values = match (decision.mark, decision.adjust) {
            (Some(mark), _) => format!("mark {mark}"),
            (None, Some(adjust)) => format!("adjust {adjust}"),
            _ if !by_hand.is_empty() => "items".into(),
            _ if !decision.comment.is_empty() => format!("comment {}", decision.comment),
            _ => format!("days late {:?}", decision.days_late),
        };
        // A spreadsheet would respell a date here, so digits do not count.
        let letters =
            decision.confirmation.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
        let confirmation = if decision.confirmation.is_empty() { letters } else { letters + "." };
        let earlier =
            earlier.filter(|it| confirmation.is_empty() || it.confirmation == confirmation);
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
        let earlier_days = earlier.as_ref().and_then(|it| it.days_late.clone());
        let days_late = decision.days_late.map(|days| {
            earlier_days.filter(|it| it.0 == days).unwrap_or((days, shown.submission.clone()))
        });
        let unchanged = earlier.filter(|it| it.values == values && it.by_hand == by_hand);
        let about = unchanged.map_or(shown, |it| it.about);
        Some(Self { values, by_hand, confirmation, about, days_late })
    }

    /// New points for new work say nothing of how late that work was.
    fn has_old_days(&self, now: &Subject, decision: &Decision) -> bool {
        decision.mark.is_none() && self.days_late.as_ref().is_some_and(|it| it.1 != now.submission)
    }
}

impl Subject {
    fn change(&self, now: &Self, decision: &Decision) -> Option<String> {
        let (before, after) = (self.scale.points, now.scale.points);
        if self.submission != now.submission {
            Some(NEW_WORK.into())
        } else if before != after && decision.mark.or(decision.adjust).is_some() {
            Some(format!("full marks have changed from {before} to {after}"))
        } else {
            decision.by_hand.keys().filter(|_| decision.mark.is_none()).find_map(|name| {
                let (before, after) = (self.by_hand.get(name)?, now.by_hand.get(name)?);
                (before != after).then(|| {
                    format!("full points for {name} have changed from {before} to {after}")
                })
            })
        }
    }
}
