//! `--each`: a folder of submissions, into one CSV and a report for each student.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf, absolute};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use itertools::Itertools;

use super::{Plan, Status, Submission, write};
use crate::grader::{Machine, Report, Source, in_parallel, printable};
use crate::protocol::{Table, Value};

/// Without a clock for each run, a submission spends ten seconds asleep, so many must overlap.
const AT_ONCE: usize = 64;

pub fn grade(plan: &Plan, submission: &Submission, dir: &Path) -> Result<Status> {
    let takes_files =
        submission.command.iter().chain(&submission.build).any(|it| it.contains("{}"));
    let students = list(dir, &submission.reports, takes_files)
        .with_context(|| format!("cannot use {}", dir.display()))?;
    let bar = ProgressBar::new(students.len() as u64);
    let source =
        |path: PathBuf| if path.is_dir() { Source::Folder(path) } else { Source::File(path) };
    let sources = students.into_iter().map(|(student, path)| (student, source(path)));
    // Identical files are graded once, so that chance cannot give them different marks.
    let copies =
        sources.into_group_map_by(|(student, source)| source.digest().map_err(|_| student.clone()));
    let copies = copies.into_values().sorted_by(|a, b| a[0].0.cmp(&b[0].0)).collect();
    let at_once =
        if plan.machine.has_fake_clock() { Machine::runs_at_once().min(AT_ONCE) } else { AT_ONCE };
    let graded = in_parallel(copies, at_once, |copies: Vec<(String, Source)>| {
        plan.machine.require_running()?;
        let outcome = Arc::new(plan.grade(&copies[0].1));
        plan.machine.require_running()?;
        let report = |(student, source): &(String, Source)| {
            let report = plan.report(Arc::clone(&outcome), source);
            write(
                &submission.reports.join(format!("{student}.txt")),
                &source.with_own_name(&report.to_string()),
            )?;
            bar.inc(1);
            Ok((student.clone(), report))
        };
        copies.iter().map(report).collect::<Result<Vec<_>>>()
    });
    bar.finish_and_clear();
    let mut graded: Vec<_> = graded.into_iter().flatten_ok().try_collect()?;
    graded.sort_by(|a, b| a.0.cmp(&b.0));
    let rows: Vec<_> =
        graded.iter().map(|(student, report)| row(student.clone(), report)).collect();
    let names = plan.cases.iter().map(|case| case.name);
    let columns =
        ["student", "score", "points", "review", "problem", "seed"].into_iter().chain(names);
    io::stdout().write_all(Table::padded(columns.collect(), rows).csv_file().as_bytes())?;
    plan.advise(graded.iter().map(|it| &it.1));
    eprintln!(
        "Graded {} with seed {}. The reports are in {}.",
        graded.len(),
        plan.seed,
        submission.reports.display()
    );
    Ok(graded.iter().map(|it| Status::of(&it.1)).all_equal_value().unwrap_or(Status::Failed))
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

/// Each student's name and absolute path: the folders in `dir`, or its files.
fn list(dir: &Path, reports: &Path, takes_files: bool) -> Result<Vec<(String, PathBuf)>> {
    let reports = reports.canonicalize().ok();
    let is_reports = |path: &Path| reports.is_some() && path.canonicalize().ok() == reports;
    let mut paths = Vec::new();
    for entry in absolute(dir)?.read_dir()? {
        let entry = entry?;
        let is_litter =
            [".", "__"].iter().any(|start| entry.file_name().to_string_lossy().starts_with(start));
        paths.extend(Some(entry.path()).filter(|path| !is_litter && !is_reports(path)));
    }
    let folders = paths.iter().filter(|path| path.is_dir()).count();
    // Among mostly lone files, each is a submission if the commands take one.
    if folders > 0 && !(takes_files && paths.len() > 2 * folders) {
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
