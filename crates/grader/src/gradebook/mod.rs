//! The options that read a course's roster, and write marks for its gradebook.

mod planned;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;

pub use self::planned::{LastUpload, PlannedUpload};
use super::files;
use crate::lms::grade_column::GradeColumn;
use crate::lms::roster::{self, BadRoster, Roster, plain, workbook};
use crate::lms::upload::Upload;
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
                    "The roster gives no maximum for the column {name:?}, so the marks are out of \
                     {scale}. If that is wrong, run this again with --points"
                )),
                (_, Some(own)) if own != scale => Some(format!(
                    "Check --points: the marks are out of {scale}, and {name} is out of {own}"
                )),
                _ => None,
            });
            let changed = self.roster.as_deref().and_then(files::modified);
            item.upload = Some(PlannedUpload::new(path, upload, scale, &self.replace, changed)?);
        }
        Ok(item)
    }
}

impl Item<'_> {
    /// What the marks are out of.
    pub fn scale(&self) -> f64 {
        self.maximum.unwrap_or(USUAL_SCALE)
    }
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
