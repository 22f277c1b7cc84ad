//! The options that read a course's roster, and write marks for its gradebook.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use bullpen_core::assignment::Student;
use bullpen_core::protocol::{count, two_places};
use itertools::Itertools;

use super::files;
use crate::lms::grade_column::GradeColumn;
use crate::lms::matching::match_students;
use crate::lms::roster::{self, BadRoster, Roster, RosterEntry, workbook};
use crate::lms::upload::{Upload, UploadReport};
use crate::printable;

const USUAL_SCALE: f64 = 100.0;

#[derive(Debug, clap::Args)]
pub struct Gradebook {
    /// The class list or gradebook, as your LMS exports it
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// The header of the roster's ID column, if that is unclear
    #[arg(long, value_name = "HEADER", requires = "roster")]
    id_column: Option<String>,
    /// Write the marks as the roster's own LMS imports them
    #[arg(long, value_name = "FILE", requires = "roster")]
    pub upload: Option<PathBuf>,
    /// The gradebook's column for these marks [default: the assignment's name, HW3, HW4 or Client]
    #[arg(long, value_name = "NAME")]
    item: Option<String>,
    /// Full marks [default: what the roster gives for that column, or else 100]
    #[arg(long, value_name = "N", value_parser = points)]
    points: Option<f64>,
    /// Upload this student's mark although the gradebook has another. It may be repeated, or be "all"
    #[arg(long, value_name = "STUDENT", requires = "upload")]
    replace: Vec<String>,
}

/// One piece of homework, as the gradebook has it.
pub struct Item<'a> {
    /// The same whether the column was given by its title or by its whole header.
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
        let is_title_enough = |column: &GradeColumn| {
            column.header == given
                && roster.is_some_and(|it| GradeColumn::find(it, column.title).is_ok())
        };
        let name = column.filter(is_title_enough).map_or(given, |it| it.title);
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
            let replaced = self.replaced(roster)?;
            item.upload = Some(PlannedUpload { path, upload, scale, replaced });
        }
        Ok(item)
    }

    fn replaced(&self, roster: &Roster) -> Result<HashSet<usize>> {
        if self.replace.iter().any(|it| it.eq_ignore_ascii_case("all")) {
            return Ok((0..roster.entries.len()).collect());
        }
        let student = |id: &String| Student { id: id.clone(), name: String::new() };
        let students = self.replace.iter().unique().map(student).collect_vec();
        let places = match_students(roster, &students.iter().collect_vec());
        let place = |(student, place): (&Student, Result<_, _>)| {
            place.map_err(|why| anyhow!("cannot use --replace {}: {why}. Give an ID", student.id))
        };
        students.iter().zip(places).map(place).collect()
    }
}

impl Item<'_> {
    /// What the marks are out of.
    pub fn scale(&self) -> f64 {
        self.maximum.unwrap_or(USUAL_SCALE)
    }
}

impl PlannedUpload<'_> {
    /// The gradebook's own value for the student at this place in the roster, if it is to stay.
    pub fn kept_value(&self, place: usize, mark: f64) -> Option<&str> {
        let entry = self.upload.roster().entries.get(place)?;
        self.upload.overwrites(entry, mark).filter(|_| !self.replaced.contains(&place))
    }

    /// `marks` has a mark, or the reason for none, for each of the roster's students in order.
    pub fn write(&self, marks: &[Result<f64, impl ToString>]) -> Result<UploadReport> {
        let entries = &self.upload.roster().entries;
        let (mut rows, mut left_out, mut kept) = (Vec::new(), Vec::new(), Vec::new());
        for (place, (entry, mark)) in entries.iter().zip(marks).enumerate() {
            match *mark {
                Ok(mark) if let Some(value) = self.kept_value(place, mark) => {
                    let mark = two_places(mark);
                    kept.push(describe(
                        &format!("the gradebook has {value} and not {mark}"),
                        entry,
                    ));
                }
                Ok(mark) => rows.push((entry, mark)),
                Err(ref why) => left_out.push(describe(&why.to_string(), entry)),
            }
        }
        left_out.sort();
        let mut warnings = self.upload.remarks.iter().map(|it| printable(it) + ".").collect_vec();
        if !kept.is_empty() {
            warnings.push(format!(
                "The gradebook keeps its own value for {}. To upload a new mark in its place, give \
                 --replace STUDENT, or --replace all.",
                count(kept.len(), "student", "students")
            ));
        }
        let text = self.upload.csv(&rows);
        warnings.extend(compare_with_earlier(self.path, &text)?);
        files::write(self.path, text)?;
        let summary = format!(
            "{} has {} out of {}, for a roster of {}.",
            self.path.display(),
            count(rows.len(), "mark", "marks"),
            self.scale,
            entries.len()
        );
        Ok(UploadReport { summary, left_out: [kept, left_out].concat(), warnings })
    }
}

fn describe(why: &str, entry: &RosterEntry) -> String {
    let Student { id, name } = &entry.student;
    printable(format!("Left out, {why}: {id} {name}").trim_end()).replace('\n', " ")
}

/// Returns what to say if there is an earlier upload. That is copied if it has a row that the new
/// one lacks, since somebody may have typed it.
fn compare_with_earlier(path: &Path, new: &str) -> Result<Vec<String>> {
    let earlier = path.is_file().then(|| files::read(path)).transpose()?;
    let Some(earlier) = earlier.filter(|it| !it.is_empty()) else { return Ok(Vec::new()) };
    let mut warnings = vec![
        "If the gradebook has changed since you exported the roster, export it again and repeat \
         this command before you import."
            .into(),
    ];
    let rows: HashSet<_> = new.lines().collect();
    if !files::decode(&earlier).lines().all(|it| rows.contains(it))
        && let Some(copy) =
            (1..).map(|it| path.with_extension(format!("old{it}.csv"))).find(|it| !it.exists())
    {
        files::write(&copy, earlier)?;
        warnings
            .push(format!("The earlier upload had other rows, and is kept as {}.", copy.display()));
    }
    Ok(warnings)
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
