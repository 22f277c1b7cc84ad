//! Decides which marks go into an upload, so that it overwrites nothing that a person entered.

use std::collections::HashSet;
use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::{Result, anyhow, ensure};
use bullpen_core::assignment::Student;
use bullpen_core::protocol::{count, two_places};
use itertools::{Itertools, chain};
use serde::{Deserialize, Serialize};

use crate::lms::grade_column::number;
use crate::lms::matching::find_student;
use crate::lms::roster::RosterEntry;
use crate::lms::upload::{Upload, UploadReport};
use crate::lms::uploaded::Uploaded;
use crate::{files, printable, quoted};

/// Given to `--replace`, it stands for the marks that earlier uploads gave.
const OWN: &str = "own";
/// People grade several times before they import. After a longer break, they have imported.
const ONE_SITTING: Duration = Duration::from_hours(6);

pub struct PlannedUpload<'a> {
    path: &'a Path,
    upload: Upload<'a>,
    scale: f64,
    /// The roster's places of the students whose marks in the gradebook may be overwritten.
    replaced: HashSet<usize>,
    /// The places of those whose mark in the gradebook is one that an earlier upload gave.
    own: HashSet<usize>,
    replaces_own: bool,
    roster_changed: Option<SystemTime>,
    /// The places of those whose mark Canvas would copy over another student's value.
    unsafe_groups: HashSet<usize>,
    /// The places of the students who have such a value.
    in_danger: Vec<usize>,
}

/// An upload that has been written.
pub struct Written<'a> {
    pub report: UploadReport,
    pub record: LastUpload,
    pub marks: Vec<(&'a RosterEntry, f64)>,
}

/// What a later run needs to know about an upload.
#[derive(Clone, Serialize, Deserialize)]
pub struct LastUpload {
    text: String,
    written: SystemTime,
}

impl<'a> PlannedUpload<'a> {
    /// `replace` has what `--replace` was given.
    pub(super) fn new(
        path: &'a Path,
        upload: Upload<'a>,
        scale: f64,
        replace: &[String],
        roster_changed: Option<SystemTime>,
    ) -> Result<Self> {
        let (roster, is_own) = (upload.roster(), |it: &String| it.eq_ignore_ascii_case(OWN));
        let place = |id: &String| {
            find_student(roster, id)
                .map_err(|why| anyhow!("cannot use --replace {id}: {why}. Give an ID"))
        };
        let replaced = match replace.iter().any(|it| it.eq_ignore_ascii_case("all")) {
            true => (0..roster.entries.len()).collect(),
            false => replace.iter().filter(|it| !is_own(it)).map(place).try_collect()?,
        };
        Ok(Self {
            path,
            upload,
            scale,
            replaced,
            own: HashSet::new(),
            replaces_own: replace.iter().any(is_own),
            roster_changed,
            unsafe_groups: HashSet::new(),
            in_danger: Vec::new(),
        })
    }

    /// Finds the marks in the gradebook that came from earlier uploads.
    pub fn recognise(&mut self, uploaded: &mut Uploaded) {
        let is_own = |entry: &RosterEntry| {
            let mark = self.upload.existing(entry).and_then(number);
            mark.is_some_and(|it| uploaded.recognise(entry, it))
        };
        self.own = self.upload.roster().entries.iter().positions(is_own).collect();
    }

    /// Refuses a roster from before an upload that has surely been imported by now, since the
    /// roster cannot show what people have entered in the gradebook after that.
    pub fn require_new_roster(&self, last: Option<&LastUpload>) -> Result<()> {
        let is_old = self.age_of_newer_upload(last).is_some_and(|it| it > ONE_SITTING);
        let replaces_all = self.replaced.len() == self.upload.roster().entries.len();
        ensure!(
            !is_old || replaces_all || !self.upload.is_for_gradebook(),
            "nothing was written, because the roster is older than your last upload. A new upload \
             could overwrite marks that were entered in the gradebook since then.\n\
             Export the roster again, and repeat this command"
        );
        Ok(())
    }

    /// How long ago this item's last upload was written, if it had marks and the roster is older.
    fn age_of_newer_upload(&self, last: Option<&LastUpload>) -> Option<Duration> {
        let (text, written) = match last {
            Some(LastUpload { text, written }) => (text.clone(), *written),
            // With no record of it, the file counts if it has this item's header.
            None => {
                let (text, header) =
                    (files::decode(&files::read(self.path).ok()?), self.upload.csv(&[]));
                let is_for_item = text.lines().next() == header.lines().next();
                (is_for_item.then_some(text)?, files::modified(self.path)?)
            }
        };
        let is_newer = text.lines().count() > 1 && self.roster_changed < Some(written);
        is_newer.then(|| written.elapsed().unwrap_or_default())
    }

    /// Canvas copies a group's mark to all its members, and no roster shows who they are. So no
    /// group's mark is uploaded while a student with no work has a value that no group has.
    pub fn guard_against_groups(&mut self, groups: &[usize], without_work: &[usize]) {
        let value = |place: &usize| self.upload.existing(self.upload.roster().entries.get(*place)?);
        let of_groups: HashSet<_> = groups.iter().filter_map(value).collect();
        let has_own_value = |place: &usize| {
            value(place).is_some_and(|it| !of_groups.contains(it)) && !self.may_replace(*place)
        };
        self.in_danger = without_work.iter().copied().filter(has_own_value).collect();
        if !self.in_danger.is_empty() {
            self.unsafe_groups.extend(groups);
        }
    }

    fn may_replace(&self, place: usize) -> bool {
        self.replaced.contains(&place) || self.replaces_own && self.own.contains(&place)
    }

    /// Whether the gradebook has another value for the student at this place, which is to stay.
    pub fn keeps_other_value(&self, place: usize, mark: f64) -> bool {
        let entry = self.upload.roster().entries.get(place);
        !self.may_replace(place)
            && entry.is_some_and(|it| self.upload.overwrites(it, mark).is_some())
    }

    /// `marks` has a mark, or the reason for none, for each of the roster's students in order.
    /// A student with neither awaits points by hand, and is only counted in the report.
    pub fn write(
        &self,
        marks: &[Result<f64, Option<impl ToString>>],
        last: Option<&LastUpload>,
    ) -> Result<Written<'_>> {
        let entries = &self.upload.roster().entries;
        let (mut rows, mut left_out, mut replaced) = (Vec::new(), Vec::new(), Vec::new());
        let mut kept = Vec::new();
        for (place, (entry, mark)) in entries.iter().zip(marks).enumerate() {
            let mut leave_out = |why: &str| {
                let value = self.upload.existing(entry);
                let value = value.map(|it| format!(", and the gradebook has {it}"));
                let why = format!("Left out, {why}{}", value.unwrap_or_default());
                left_out.push(describe(&why, entry));
            };
            let mark = match mark {
                Ok(_) if self.unsafe_groups.contains(&place) => {
                    leave_out("the mark is a group's");
                    continue;
                }
                Ok(mark) => two_places(*mark),
                Err(why) => {
                    why.iter().for_each(|it| leave_out(&it.to_string()));
                    continue;
                }
            };
            match self.upload.overwrites(entry, mark) {
                Some(value) if self.keeps_other_value(place, mark) => {
                    let why =
                        format!("Left out, the gradebook has {value}, and the new mark is {mark}");
                    left_out.push(describe(&why, entry));
                    kept.push(place);
                }
                other => {
                    replaced.extend(
                        other.map(|it| describe(&format!("Replaces {it} with {mark}"), entry)),
                    );
                    rows.push((entry, mark));
                }
            }
        }
        left_out.sort();
        let text = self.upload.csv(&rows);
        let remarks = self.upload.remarks.iter().map(|it| printable(it) + ".");
        let earlier = self.about_earlier(&text, last.map(|it| &*it.text))?;
        let old_roster = self.age_of_newer_upload(last).map(|_| {
            "The roster is older than the last upload. If you have imported that upload or typed \
             marks into the gradebook since, export the roster again and repeat this command."
                .into()
        });
        let warnings =
            chain!(remarks, self.about_groups(), self.about_kept(&kept), old_roster, earlier);
        let waiting = match marks.iter().filter(|it| matches!(it, Err(None))).count() {
            0 => String::new(),
            total => format!(
                " It lacks {} only because you have yet to mark their items by hand.",
                count(total, "student", "students")
            ),
        };
        let report = UploadReport {
            summary: format!(
                "{} has marks for {} of the roster's {}. Each mark is out of {}.{waiting}",
                self.path.display(),
                rows.len(),
                count(entries.len(), "student", "students"),
                self.scale
            ),
            left_out,
            replaced,
            warnings: warnings.collect(),
        };
        files::write(self.path, &text)?;
        Ok(Written { report, record: LastUpload { text, written: SystemTime::now() }, marks: rows })
    }

    fn about_groups(&self) -> Option<String> {
        let entries = self.in_danger.iter().filter_map(|it| self.upload.roster().entries.get(*it));
        let ids = entries.map(|it| &*it.student.id).collect_vec();
        let options = quoted(ids.iter().flat_map(|id| ["--replace", id]));
        (!self.unsafe_groups.is_empty()).then(|| {
            printable(&format!(
                "No group's mark is in the upload. Canvas would copy it to every member, and so \
                 could overwrite the value that the gradebook has for {}. To upload anyway, add \
                 {options}. After the import, enter any value that was overwritten again.",
                ids.join(", ")
            ))
        })
    }

    fn about_kept(&self, places: &[usize]) -> Option<String> {
        let own = places.iter().filter(|it| self.own.contains(it)).count();
        let mut text = format!(
            "The upload skips {} for whom the gradebook already has a different value. To overwrite \
             one, give --replace STUDENT.",
            count(places.len(), "student", "students")
        );
        if own > 0 {
            text += &format!(
                " Bullpen itself uploaded {own} of those values. To update only these, give --replace own."
            );
        }
        (!places.is_empty()).then_some(text)
    }

    /// Keeps a copy of an earlier upload that somebody may have typed in, and says so.
    fn about_earlier(&self, new: &str, last: Option<&str>) -> Result<Option<String>> {
        let path = self.path;
        let earlier = path.is_file().then(|| files::read(path)).transpose()?.unwrap_or_default();
        let (text, rows) = (files::decode(&earlier), new.lines().collect::<HashSet<_>>());
        let is_edited = last != Some(&text) && !text.lines().all(|it| rows.contains(it));
        let mut copies = (1..).map(|it| path.with_extension(format!("old{it}.csv")));
        let Some(copy) = copies.find(|it| !it.exists()).filter(|_| is_edited) else {
            return Ok(None);
        };
        files::write(&copy, earlier)?;
        let copy = copy.display();
        let advice = match last {
            Some(_) => "",
            None => {
                " If you have graded this item before, go back to the folder of that run. Its marks file was not read."
            }
        };
        Ok(Some(match text.lines().next() == new.lines().next() {
            true => format!(
                "The earlier upload differs, and is kept as {copy}. Marks that you typed there are \
                 not used.{advice}"
            ),
            false => format!("The earlier upload has other columns, and is kept as {copy}."),
        }))
    }
}

fn describe(what: &str, entry: &RosterEntry) -> String {
    let Student { id, name } = &entry.student;
    printable(format!("{what}: {id} {name}").trim_end()).replace('\n', " ")
}
