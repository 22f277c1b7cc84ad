//! `--each`: a folder of submissions, into one CSV and a report for each student.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf, absolute};

use anyhow::{Context, Result, ensure};
use futures::{StreamExt, TryStreamExt, stream};
use indicatif::ProgressBar;
use itertools::Itertools;

use super::{Plan, Status, Submission, write};
use crate::grader::{Launcher, Report, printable, quoted};
use crate::protocol::{Table, Value};

pub async fn grade(
    plan: &Plan<'_>,
    submission: &Submission,
    dir: &Path,
    base: &Launcher,
) -> Result<Status> {
    let students =
        list(dir, &submission.reports).with_context(|| format!("cannot use {}", dir.display()))?;
    let bar = ProgressBar::new(students.len() as u64);
    let one = async |(student, path): (String, PathBuf)| {
        let path = match submission.build {
            // What one student's build leaves must not be run for another.
            Some(_) if path.is_file() => {
                copy_to_empty_folder(&path, &submission.reports.join(format!("{student}.build")))?
            }
            _ => path,
        };
        let folder = if path.is_dir() { &path } else { path.parent().unwrap_or(&path) };
        let (own, folder_text) = (path.to_string_lossy(), folder.to_string_lossy());
        let command = base.command.iter().map(|word| word.replace("{}", &own)).collect();
        let launcher = Launcher { command, folder: folder.into(), ..base.clone() };
        let build = submission.build.as_ref().map(|script| script.replace("{}", &quoted([&*own])));
        let report = plan
            .grade(&launcher, build.as_deref(), &format!("cd {} && ", quoted([&*folder_text])))
            .await;
        write(&submission.reports.join(format!("{student}.txt")), &report.to_string())?;
        bar.inc(1);
        Ok::<_, anyhow::Error>((row(student, &report), Status::of(&report)))
    };
    let at_once = Launcher::runs_at_once() as usize;
    let mut graded: Vec<_> =
        stream::iter(students).map(one).buffer_unordered(at_once).try_collect().await?;
    bar.finish_and_clear();
    graded.sort_by_key(|(row, _)| row.first().map(Value::to_string));
    let (rows, statuses): (Vec<_>, Vec<_>) = graded.into_iter().unzip();
    let names = plan.cases.iter().map(|case| case.name);
    let columns =
        ["student", "score", "points", "review", "problem", "seed"].into_iter().chain(names);
    io::stdout().write_all(Table::padded(columns.collect(), rows).csv_file().as_bytes())?;
    eprintln!(
        "Graded {} with seed {}. The reports are in {}.",
        statuses.len(),
        plan.seed,
        submission.reports.display()
    );
    Ok(statuses.into_iter().all_equal_value().unwrap_or(Status::Failed))
}

/// Copies a file into a folder that holds nothing else, not even an earlier build, and returns
/// the copy's absolute path.
fn copy_to_empty_folder(file: &Path, folder: &Path) -> Result<PathBuf> {
    let copy = absolute(folder)?.join(file.file_name().unwrap_or_default());
    let copying = || {
        if folder.exists() {
            fs::remove_dir_all(folder)?;
        }
        fs::create_dir_all(folder)?;
        fs::copy(file, &copy)
    };
    copying().with_context(|| format!("cannot copy {} to {}", file.display(), folder.display()))?;
    Ok(copy)
}

fn row(student: String, report: &Report) -> Vec<Value> {
    let problem = report.problem();
    let start = [
        student.into(),
        Value::Decimal(report.score()),
        Value::Decimal(report.points()),
        problem.is_some().into(),
        problem.into(),
        report.seed.to_string().into(),
    ];
    start.into_iter().chain(report.points_by_case().map(Value::Decimal)).collect()
}

/// Each student's name and absolute path: the folders in `dir`, or its files if it has no folders.
fn list(dir: &Path, reports: &Path) -> Result<Vec<(String, PathBuf)>> {
    let reports = reports.canonicalize().ok();
    let is_reports = |path: &Path| reports.is_some() && path.canonicalize().ok() == reports;
    let mut paths = Vec::new();
    for entry in absolute(dir)?.read_dir()? {
        let entry = entry?;
        let is_litter =
            [".", "__"].iter().any(|start| entry.file_name().to_string_lossy().starts_with(start));
        paths.extend(Some(entry.path()).filter(|path| !is_litter && !is_reports(path)));
    }
    if paths.iter().any(|path| path.is_dir()) {
        for path in paths.extract_if(.., |path| !path.is_dir()) {
            eprintln!(
                "Not graded, since it is not in a folder: {}",
                printable(&path.to_string_lossy())
            );
        }
    }
    ensure!(!paths.is_empty(), "it holds no submission");
    paths.sort();
    let mut seen = HashSet::new();
    let named = paths.into_iter().map(|path| {
        let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
        let name = name.unwrap_or_default().to_string_lossy().into_owned();
        ensure!(
            seen.insert(name.to_lowercase()),
            "two submissions are called {name:?}. Give each student a folder"
        );
        Ok((name, path))
    });
    named.collect()
}
