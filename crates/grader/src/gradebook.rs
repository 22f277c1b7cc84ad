//! The options that read a course's roster, and write marks for its gradebook.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow};
use bullpen_core::assignment::Student;
use bullpen_core::protocol::{count, two_places};
use itertools::Itertools;

use super::files;
use crate::lms::grade_column::{GradeColumn, number};
use crate::lms::matching::find_student;
use crate::lms::roster::{self, BadRoster, Roster, RosterEntry, plain, workbook};
use crate::lms::upload::{Upload, UploadReport};
use crate::lms::uploaded::Uploaded;
use crate::printable;

const USUAL_SCALE: f64 = 100.0;
/// Given to `--replace`, it stands for the marks that earlier uploads gave.
const OWN: &str = "own";

#[derive(Debug, clap::Args)]
pub struct Gradebook {
    /// The class list or gradebook, as your LMS exports it
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// The header of the roster's ID column, if that is unclear
    #[arg(long, value_name = "HEADER", requires = "roster")]
    id_column: Option<String>,
    /// Write the marks to this file, ready to import into the LMS that the roster came from
    #[arg(long, value_name = "FILE", requires = "roster")]
    pub upload: Option<PathBuf>,
    /// The gradebook's column for these marks [default: the name of the assignment or of the cases' folder, or HW3, HW4 or Client]
    #[arg(long, value_name = "NAME")]
    pub item: Option<String>,
    /// Full marks [default: what the roster gives for that column, or else 100]
    #[arg(long, value_name = "N", value_parser = points)]
    pub points: Option<f64>,
    /// Upload this student's mark even though the gradebook has a different one. It may be repeated. Give "own" to replace every mark that came from an earlier upload, or "all" to replace every value
    #[arg(long, value_name = "STUDENT", requires = "upload")]
    replace: Vec<String>,
}

/// One piece of homework, as the gradebook has it.
pub struct Item<'a> {
    /// The same however `--item` spelt the column's title or header, apart from letter case.
    pub name: String,
    /// Full marks, if the teacher or the roster gave them.
    pub maximum: Option<f64>,
    pub upload: Option<PlannedUpload<'a>>,
}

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
}

/// An upload that has been written.
pub struct Written<'a> {
    pub report: UploadReport,
    pub text: String,
    pub marks: Vec<(&'a RosterEntry, f64)>,
}

fn points(text: &str) -> Result<f64, &'static str> {
    let points = text.parse().ok().filter(|&it| it > 0.0 && it <= 1e6);
    points.ok_or("give a number above 0, up to 1000000")
}

impl Gradebook {
    pub fn read_roster(&self) -> Result<Option<Roster>> {
        self.roster.as_deref().map(|path| read_roster(path, self.id_column.as_deref())).transpose()
    }

    /// Finds the item's column and plans the upload, so that a fault shows before any work is done.
    pub fn item<'a>(&'a self, roster: Option<&'a Roster>, usual: &str) -> Result<Item<'a>> {
        let given = self.item.as_deref().unwrap_or(usual);
        let column = roster.map(|it| GradeColumn::find(it, given)).transpose()?.flatten();
        let in_roster = column.and_then(|it| it.maximum);
        let is_spelt_otherwise = |column: &GradeColumn| {
            let is_title = plain(column.title) == plain(given);
            (is_title || column.header == given)
                && !column.title.eq_ignore_ascii_case(given)
                && roster.is_some_and(|it| GradeColumn::find(it, column.title).is_ok())
        };
        let name = column.filter(is_spelt_otherwise).map_or(given, |it| it.title);
        let mut item = Item { name: name.into(), maximum: self.points.or(in_roster), upload: None };
        if let Some((roster, path)) = roster.zip(self.upload.as_deref()) {
            let (mut upload, scale) = (Upload::new(roster, given, column), item.scale());
            upload.remarks.extend(match (item.maximum, in_roster) {
                (None, _) => Some(format!(
                    "The roster does not say what {name} is out of, so the marks are out of \
                     {scale}. If that is wrong, run this again with --points"
                )),
                (_, Some(own)) if own != scale => Some(format!(
                    "Check --points: the marks are out of {scale}, and {name} is out of {own}"
                )),
                _ => None,
            });
            item.upload = Some(PlannedUpload {
                path,
                upload,
                scale,
                replaced: self.replaced(roster)?,
                own: HashSet::new(),
                replaces_own: self.replace.iter().any(|it| it.eq_ignore_ascii_case(OWN)),
                roster_changed: self.roster.as_deref().and_then(files::modified),
            });
        }
        Ok(item)
    }

    fn replaced(&self, roster: &Roster) -> Result<HashSet<usize>> {
        if self.replace.iter().any(|it| it.eq_ignore_ascii_case("all")) {
            return Ok((0..roster.entries.len()).collect());
        }
        let place = |id: &String| {
            find_student(roster, id)
                .map_err(|why| anyhow!("cannot use --replace {id}: {why}. Give an ID"))
        };
        self.replace.iter().filter(|it| !it.eq_ignore_ascii_case(OWN)).map(place).collect()
    }
}

impl Item<'_> {
    /// What the marks are out of.
    pub fn scale(&self) -> f64 {
        self.maximum.unwrap_or(USUAL_SCALE)
    }
}

impl PlannedUpload<'_> {
    /// Finds the marks in the gradebook that came from earlier uploads.
    pub fn recognise(&mut self, uploaded: &mut Uploaded) {
        let is_own = |entry: &RosterEntry| {
            let mark = self.upload.existing(entry).and_then(number);
            mark.is_some_and(|it| uploaded.recognise(entry, it))
        };
        self.own = self.upload.roster().entries.iter().positions(is_own).collect();
    }

    /// Whether the gradebook has another value for the student at this place, which is to stay.
    pub fn keeps_other_value(&self, place: usize, mark: f64) -> bool {
        let is_replaced =
            self.replaced.contains(&place) || self.replaces_own && self.own.contains(&place);
        let entry = self.upload.roster().entries.get(place);
        !is_replaced && entry.is_some_and(|it| self.upload.overwrites(it, mark).is_some())
    }

    /// `marks` has a mark, or the reason for none, for each of the roster's students in order.
    /// A student with neither awaits points by hand, and is only counted in the report.
    /// `last` is the text that the last run wrote, if that is known.
    pub fn write(
        &self,
        marks: &[Result<f64, Option<impl ToString>>],
        last: Option<&str>,
    ) -> Result<Written<'_>> {
        let entries = &self.upload.roster().entries;
        let (mut rows, mut left_out, mut replaced) = (Vec::new(), Vec::new(), Vec::new());
        let mut kept = Vec::new();
        for (place, (entry, mark)) in entries.iter().zip(marks).enumerate() {
            let mark = match mark {
                Ok(mark) => two_places(*mark),
                Err(why) => {
                    left_out.extend(
                        why.iter()
                            .map(|it| describe(&format!("Left out, {}", it.to_string()), entry)),
                    );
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
        let warnings =
            remarks.chain(self.about_kept(&kept)).chain(self.about_earlier(&text, last)?);
        let waiting = match marks.iter().filter(|it| matches!(it, Err(None))).count() {
            0 => String::new(),
            total => format!(
                " It lacks {} whose items you have yet to mark by hand.",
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
        Ok(Written { report, text, marks: rows })
    }

    fn about_kept(&self, places: &[usize]) -> Option<String> {
        let own = places.iter().filter(|it| self.own.contains(it)).count();
        let mut text = format!(
            "The gradebook keeps the value that it has for {}. To upload a new mark in its place, \
             give --replace STUDENT.",
            count(places.len(), "student", "students")
        );
        if own > 0 {
            text += &format!(
                " An earlier upload gave {own} of those values. To overwrite only what an upload gave, give --replace own."
            );
        }
        (!places.is_empty()).then_some(text)
    }

    /// What to say of an earlier upload. One that somebody may have typed in is copied first.
    fn about_earlier(&self, new: &str, last: Option<&str>) -> Result<Vec<String>> {
        let path = self.path;
        let earlier = path.is_file().then(|| files::read(path)).transpose()?;
        let Some(earlier) = earlier.filter(|it| !it.is_empty()) else { return Ok(Vec::new()) };
        let (text, rows) = (files::decode(&earlier), new.lines().collect::<HashSet<_>>());
        let is_for_other_item = last.is_none() && text.lines().next() != new.lines().next();
        let had_marks = !is_for_other_item && text.lines().count() > 1;
        let mut warnings = Vec::from_iter((had_marks && self.roster_changed < files::modified(path)).then(|| {
            "The roster is older than the last upload. If you have imported that upload or typed marks \
             into the gradebook since, export the roster again and repeat this command."
                .into()
        }));
        let mut copies = (1..).map(|it| path.with_extension(format!("old{it}.csv")));
        if last != Some(&text)
            && !text.lines().all(|it| rows.contains(it))
            && let Some(copy) = copies.find(|it| !it.exists())
        {
            files::write(&copy, earlier)?;
            let copy = copy.display();
            warnings.push(match is_for_other_item {
                true => format!("The earlier upload has other columns, and is kept as {copy}."),
                false => format!("The earlier upload differs, and is kept as {copy}. Marks that were typed in it are not used."),
            });
        }
        Ok(warnings)
    }
}

fn describe(what: &str, entry: &RosterEntry) -> String {
    let Student { id, name } = &entry.student;
    printable(format!("{what}: {id} {name}").trim_end()).replace('\n', " ")
}

/// Says which rows were left out. Of a workbook, it reads the first sheet that is a roster.
pub fn read_roster(path: &Path, id_column: Option<&str>) -> Result<Roster> {
    let bytes = files::read(path)?;
    let read = || {
        let sheets = match workbook::is_workbook(&bytes) {
            true => workbook::sheets(&bytes)?,
            false => vec![files::decode(&bytes)],
        };
        let rosters = sheets.iter().map(|text| roster::read(text, id_column));
        let is_roster = |it: &Result<_, _>| {
            !matches!(
                it,
                Err(BadRoster::Empty | BadRoster::NoIdColumn | BadRoster::NoSuchColumn(_))
            )
        };
        anyhow::Ok(rosters.find_or_first(is_roster).unwrap_or(Err(BadRoster::Empty))?)
    };
    let roster = read().with_context(|| format!("cannot use {}", path.display()))?;
    roster.remarks.iter().for_each(|it| eprintln!("{}", printable(it)));
    Ok(roster)
}
