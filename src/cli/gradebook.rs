//! The options that read a course's roster, and write marks for its gradebook.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;

use super::files;
use crate::grader::printable;
use crate::lms::roster::{self, BadRoster, Roster, RosterEntry, workbook};
use crate::lms::upload::{Upload, UploadReport};
use crate::protocol::count;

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
    #[arg(long, value_name = "NAME", requires = "upload")]
    item: Option<String>,
    /// Full marks in the upload [default: 100]
    #[arg(long, value_name = "N", requires = "upload", value_parser = points)]
    points: Option<f64>,
}

fn points(text: &str) -> Result<f64, &'static str> {
    let points = text.parse().ok().filter(|&it| it > 0.0 && it <= 1e6);
    points.ok_or("give a number above 0, up to 1000000")
}

impl Gradebook {
    pub fn read_roster(&self) -> Result<Option<Roster>> {
        self.roster.as_deref().map(|path| read_roster(path, self.id_column.as_deref())).transpose()
    }

    pub fn points(&self) -> Option<f64> {
        self.points
    }

    pub fn item<'a>(&'a self, usual: &'a str) -> &'a str {
        self.item.as_deref().unwrap_or(usual)
    }

    /// Finds the upload's columns, so that a fault in them shows before any work is done.
    pub fn plan_upload<'a>(
        &self,
        roster: Option<&'a Roster>,
        usual_item: &str,
    ) -> Result<Option<Upload<'a>>> {
        let roster = roster.filter(|_| self.upload.is_some());
        Ok(roster.map(|it| Upload::new(it, self.item(usual_item), self.points)).transpose()?)
    }

    /// `standings` has each of the roster's students, with a score or the reason for a blank.
    pub fn write_upload(
        &self,
        upload: &Upload,
        standings: &[(&RosterEntry, Result<f64, impl ToString>)],
    ) -> Result<UploadReport> {
        let path = self.upload.as_ref().context("--upload names no file")?;
        let scores = standings.iter().map(|it| it.1.as_ref().ok().copied()).collect_vec();
        let text = upload.csv(&scores);
        let kept = keep_earlier(path, &text)?.map(|kept| {
            format!(
                "The earlier upload differs, and is kept as {}. Copy over any marks that you filled in.",
                kept.display()
            )
        });
        files::write(path, text)?;
        let marks = count(scores.iter().flatten().count(), "mark", "marks");
        let students = count(scores.len(), "student", "students");
        let blanks = standings
            .iter()
            .filter_map(|(entry, it)| Some((it.as_ref().err()?.to_string(), &entry.student)))
            .sorted_by(|a, b| a.0.cmp(&b.0))
            .map(|(why, student)| format!("Left blank, {why}: {} {}", student.id, student.name));
        let remarks = upload.remarks.iter().map(|it| format!("{}.", printable(it)));
        Ok(UploadReport {
            summary: format!("{} has {marks} for {students}.", path.display()),
            blanks: blanks.collect(),
            warnings: kept.into_iter().chain(remarks).collect(),
        })
    }
}

/// Copies an earlier upload that differs, since it may have marks that were filled in by hand.
/// Returns the copy's path.
fn keep_earlier(path: &Path, new: &str) -> Result<Option<PathBuf>> {
    let earlier = path.is_file().then(|| files::read(path)).transpose()?;
    let Some(earlier) = earlier.filter(|it| !it.is_empty() && it != new.as_bytes()) else {
        return Ok(None);
    };
    let mut names = (1..).map(|number| path.with_extension(format!("old{number}.csv")));
    names
        .find(|it| !it.exists())
        .map(|kept| files::write(&kept, earlier).map(|()| kept))
        .transpose()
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
