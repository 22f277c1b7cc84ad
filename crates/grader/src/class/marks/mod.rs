//! The marks file, in which people give marks, adjust them and write comments.
//!
//! `table` reads the file and adds to it, `rows` finds whose each row is, and `decision` reads one
//! row. `history` notices a decision that was made about another submission or on another scale.

mod decision;
mod history;
mod rows;
mod table;

use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;

pub use self::decision::Decision;
use self::history::History;
pub use self::history::Scale;
use self::rows::{Owner, Owners};
pub use self::table::is_usual_column;
use self::table::{Column, MarksTable, Row};
use super::files::write_atomically;
use super::{Identity, Scheme};
use crate::files::{self, modified};
use crate::{Report, in_words, printable};

pub struct Marks {
    /// One for each student, in the order in which they were given.
    pub decisions: Vec<Decision>,
    /// What a person should know about the file.
    pub warnings: Vec<String>,
    path: PathBuf,
    history: History,
}

/// The usual marks file for an item. One whose name differs only in letter case is the same.
pub fn usual_path(reports: &Path, item: &str) -> PathBuf {
    let name = format!("marks-{}.csv", super::files::safe_name(item));
    let is_same = |it: &PathBuf| file_name(it).to_lowercase() == name.to_lowercase();
    marks_files(reports).find(is_same).unwrap_or_else(|| reports.join(name))
}

impl Marks {
    /// Reads the `bytes` of the file at `path`, which are none if it is new, and gives it a row for
    /// each student who has none.
    pub fn read(
        (path, bytes): (&Path, Option<&[u8]>),
        students: &[Identity],
        scale: Scale,
        scheme: &Scheme,
    ) -> io::Result<Self> {
        let table = MarksTable::read(bytes.unwrap_or_default(), scheme.by_hand)
            .map_err(io::Error::other)?;
        let owners = Owners::new(students);
        let mut warnings = overlooked_files(path, bytes.is_none());
        let (mut rows, mut unclear) =
            (vec![Vec::new(); students.len()], vec![None; students.len()]);
        let all: Vec<_> = table.rows().collect();
        let found =
            owners.find(all.iter().map(|it| (it.cell(Column::Student), it.cell(Column::Name))));
        for (row, owner) in all.iter().zip(found) {
            match owner {
                Owner::One(place) => rows[place].push(row),
                Owner::AnyOf(places) => places.into_iter().for_each(|place| {
                    let earlier = unclear[place].filter(|it: &&Row| it.has_decision());
                    unclear[place] = earlier.or(Some(row));
                }),
                Owner::Nobody if row.has_decision() => warnings.push(format!(
                    "Row {} of {} is not used, because no student is {:?}.",
                    row.number,
                    file_name(path),
                    row.cell(Column::Student)
                )),
                Owner::Nobody => {}
            }
        }

        let mut history = History::open(path, &owners)?;
        if bytes.is_none() && history.has_decisions() {
            return Err(io::Error::other(
                "it is missing, and it had marks or comments that you typed. Put it back, or name \
                 it with --marks. To go on without those entries, make an empty file of that name",
            ));
        }
        let decide = |place: usize| {
            let read = || match unclear[place].filter(|it| it.has_decision()) {
                Some(row) => Err(format!(
                    "row {} of the marks file could be theirs or another student's. Correct its ID or its name",
                    row.number
                )),
                None => Decision::read(&rows[place], scheme),
            };
            history.check(place, &students[place], read(), (scale, scheme))
        };
        let decisions = (0..students.len()).map(decide).collect_vec();

        for ((student, decision), rows) in students.iter().zip(&decisions).zip(&rows) {
            warnings.extend(decision.unused(student.work.as_ref(), scheme).map(
                |(headers, why)| {
                    let numbers = rows.iter().filter(|it| it.has_decision()).map(|it| it.number);
                    printable(&format!(
                        "Not used for {}, in row {} of {}: {headers}. {why}.",
                        student.label(),
                        numbers.format(" and "),
                        file_name(path)
                    ))
                },
            ));
        }
        let dropped =
            history.items().filter(|name| scheme.by_hand.iter().all(|it| it.name != *name));
        let unused = dropped.chain(scheme.late.is_none().then_some(Column::DaysLate.into()));
        warnings.extend(unused.unique().filter(|it| table.is_filled(it)).map(|name| {
            format!("The column {name} of {} is filled in, but it does not count, because this run has no rubric that uses it.", file_name(path))
        }));

        let is_missing = |place: &usize| rows[*place].is_empty() && unclear[*place].is_none();
        let missing = (0..students.len()).filter(is_missing).map(|it| &students[it]).collect_vec();
        let needs_days = scheme.late.is_some()
            && students.iter().flat_map(|it| &it.work).any(|work| {
                let it = work.submission;
                it.later_time.is_some()
                    || it.has_old_time()
                    || it.time.is_none() && it.is_late(None) != Some(false)
            });
        let unneeded =
            [(Column::DaysLate, needs_days), (Column::Confirm, history.needs_confirming())];
        let unneeded = unneeded.into_iter().filter(|it| !it.1).map(|it| it.0).collect_vec();
        warnings.extend(rewrite(path, table.extended(&missing, &unneeded)?));
        Ok(Self { decisions, warnings, path: path.into(), history })
    }

    /// Notes what the decisions were made about. A run calls this once it has written its reports.
    /// Returns a warning for each typed mark or adjustment whose cases have been regraded.
    pub fn finish(self, students: &[(&Identity, Option<&Report>)]) -> io::Result<Vec<String>> {
        self.history.save(students.iter().map(|it| it.1.map(Report::case_points)))?;
        let about_regrade = |(&(student, report), decision): (&(&Identity, _), &Decision)| {
            let (then, now) = decision.regraded_since(report)?;
            let (lead, column, value) = match decision.mark {
                Some(mark) => ("Not regraded", "mark", mark),
                None => ("Regraded and still adjusted", "adjust", decision.adjust?),
            };
            Some(printable(&format!(
                "{lead}, {}: your {column} of {value} stays, but the cases have gone from {then} to \
                 {now}. Change or clear it in {}, or type {} under confirm to keep it.",
                student.label(),
                file_name(&self.path),
                decision.word_to_confirm()
            )))
        };
        let mut warnings =
            students.iter().zip(&self.decisions).filter_map(about_regrade).collect_vec();
        if !warnings.is_empty() {
            // A person may have saved the file during the grading, so it is read again.
            let bytes = files::read(&self.path).map_err(io::Error::other)?;
            let table = MarksTable::read(&bytes, &[]).map_err(io::Error::other)?;
            warnings.extend(rewrite(&self.path, table.extended(&[], &[Column::DaysLate])?));
        }
        Ok(warnings)
    }
}

/// Saves the marks file if it has new `bytes`. Returns a warning if that fails.
fn rewrite(path: &Path, bytes: Option<Vec<u8>>) -> Option<String> {
    let error = write_atomically(path, &bytes?).err()?;
    Some(format!("Cannot add to {}: {error}. Close it, and run this again.", file_name(path)))
}

/// Names the files beside the marks file that may hold decisions which a person expects to count.
fn overlooked_files(path: &Path, is_new: bool) -> Vec<String> {
    let own = file_name(path);
    let workbooks = ["xlsx", "ods", "numbers"].map(|it| path.with_extension(it));
    let workbooks = workbooks.into_iter().filter(|it| modified(it) > modified(path));
    let others = path.parent().filter(|_| is_new).into_iter().flat_map(marks_files);
    let workbooks = workbooks.map(|it| {
        format!("{} is not read. Save it as {own}, in the form \"CSV UTF-8\".", file_name(&it))
    });
    let others = in_words(others.map(|it| file_name(&it))).map(|names| {
        format!(
            "This item gets a new marks file, and does not use {names}. If you have only renamed \
             the item, give its old file with --marks."
        )
    });
    workbooks.chain(others).collect()
}

fn marks_files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let files = folder.read_dir().into_iter().flatten().flatten().map(|it| it.path());
    let is_marks_file =
        |it: &PathBuf| file_name(it).starts_with("marks-") && file_name(it).ends_with(".csv");
    files.filter(is_marks_file).sorted()
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}
