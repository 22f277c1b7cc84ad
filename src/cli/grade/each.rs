//! `--each`: a class's submissions, into a sheet, an upload, a page and a report for each student.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use itertools::Itertools;

use super::Status;
use super::args::ClassArgs;
use super::plan::{Plan, random_seed};
use super::progress::Progress;
use crate::cli::files::{require_different, write};
use crate::grader::class::{Cache, Class, Graded, Identity, identify};
use crate::grader::{CannotGrade, Prepared, in_parallel, is_source, printable};
use crate::lms::System;
use crate::lms::download::{Download, Submission};
use crate::lms::roster::Roster;
use crate::protocol::count;

const PAGE: &str = "index.html";

pub fn grade(plan: &Plan, args: &ClassArgs, path: &Path) -> Result<Status> {
    require_different(args.files().into_iter().chain([Some(&args.reports)]))?;
    let roster = args.gradebook.read_roster()?;
    let upload = args.gradebook.plan_upload(roster.as_ref(), plan.args.item())?;
    let download = open(plan, args, path, roster.as_ref())
        .with_context(|| format!("cannot use {}", path.display()))?;
    let cache = Cache::open(
        &args.reports,
        &plan.settings(),
        plan.args.common().seed,
        random_seed(),
        args.fresh,
    );
    let cache = cache.with_context(|| format!("cannot write in {}", args.reports.display()))?;
    let identities = identify(&download, roster.as_ref(), args.due.as_ref());
    let progress = Progress::new(identities.len());
    let students = download.submissions.iter().zip(identities).collect();
    let write_report = |it: &Graded| write(&args.reports.join(&it.identity.report_name), &it.text);
    let students = in_parallel(students, plan.at_once, |(submission, identity)| {
        let graded = grade_one(plan, &cache, &download, submission, identity)?;
        // The others wait, so that a mistyped command replaces no report from an earlier run.
        if graded.report.outcome.is_ok() {
            write_report(&graded)?;
        }
        progress.advance();
        anyhow::Ok(graded)
    });
    let done = progress.finish();
    if plan.machine.require_running().is_err() {
        eprintln!("{done} of {} are done. The same command goes on from there.", students.len());
    }
    let mut students: Vec<_> = students.into_iter().try_collect()?;
    require_command_found(plan, &students)?;
    students.iter().filter(|it| it.report.outcome.is_err()).try_for_each(write_report)?;
    students.sort_by(|a, b| a.identity.id.cmp(&b.identity.id));
    let class = Class {
        title: args.gradebook.item(plan.args.item()),
        seed: cache.seed,
        points: args.gradebook.points(),
        cases: &plan.cases,
        roster: roster.as_ref(),
        are_bots: matches!(plan.args, super::Args::Client { .. }),
        students,
    };
    args.output.write(&class.sheet().csv_file())?;
    // If the upload cannot be written, that is reported last, so that the other files still are.
    let uploaded = upload.map(|it| args.gradebook.write_upload(&it, &class.standings()));
    write(&args.reports.join(PAGE), class.page(uploaded.iter().flatten().next()))?;
    args.feedback.as_ref().map(|path| write(path, class.feedback()?)).transpose()?;
    plan.advise(class.students.iter().map(|it| &it.report));
    summarise(&class, cache.reused(), &args.reports);
    let is_unmatched = class.students.iter().any(|it| it.identity.unmatched.is_some());
    if is_unmatched && download.system == Some(System::Moodle) {
        eprintln!(
            "With this assignment's grading worksheet as the roster, Moodle's students match by number."
        );
    }
    if let Some(report) = uploaded {
        eprint!("{}", report?);
    }
    Ok(class.students.iter().map(status).all_equal_value().unwrap_or(Status::Failed))
}

fn open(plan: &Plan, args: &ClassArgs, path: &Path, roster: Option<&Roster>) -> Result<Download> {
    let commands = plan.args.preparation().commands;
    let is_id = |name: &str| {
        let stem = name.rsplit_once('.').map_or(name, |it| it.0);
        roster.iter().flat_map(|it| &it.entries).any(|it| it.student.id.eq_ignore_ascii_case(stem))
    };
    // Among mostly folders, a lone file is likely to be the teacher's own.
    let is_submission = |name: &str, are_most| match &commands {
        Some(commands) => commands.takes_file() && (are_most || is_id(name)),
        None => is_source(name),
    };
    let download = Download::open(path, &args.reports, roster, &is_submission)?;
    for name in &download.ignored {
        eprintln!("Not graded, since it is not a student's folder or file: {}", printable(name));
    }
    let from = download.system.map(|it| format!(" from {it}")).unwrap_or_default();
    eprintln!("Grading {}{from}.", count(download.submissions.len(), "submission", "submissions"));
    if args.due.is_some() && download.submissions.iter().all(|it| it.time.is_none()) {
        eprintln!("--due is not used, since this download has no times.");
    }
    Ok(download)
}

fn grade_one(
    plan: &Plan,
    cache: &Cache,
    download: &Download,
    submission: &Submission,
    identity: Identity,
) -> Result<Graded, CannotGrade> {
    plan.machine.require_running()?;
    let preparation = plan.args.preparation();
    let place = submission.place.as_deref().filter(|_| !submission.has_only_zips());
    let in_place = place.and_then(|it| preparation.in_place(it));
    let prepared =
        in_place.map_or_else(|| preparation.unpacked(|to| download.unpack(submission, to)), Ok);
    let contents = prepared.as_ref().ok().and_then(Prepared::contents);
    let mut report = plan.report(prepared, cache.seed, |prepared| {
        // Findings from runs that a signal cut short must not reach the cache.
        let grade = || {
            plan.grade(prepared, cache.seed)
                .and_then(|it| plan.machine.require_running().map(|()| it))
        };
        match plan.machine.fingerprint(&prepared.source, &prepared.commands) {
            Ok(fingerprint) => cache.get_or_grade(fingerprint, &plan.cases, grade),
            Err(error) => Arc::new(Err(CannotGrade::Copy(error))),
        }
    });
    plan.machine.require_running()?;
    if submission.may_be_earlier {
        let doubt = format!(
            "the times or numbers of {} attempts do not tell which is the latest",
            submission.attempts
        );
        report.remarks.doubts.push(doubt);
    } else if submission.attempts > 1 {
        report
            .remarks
            .notes
            .insert(0, format!("This is the latest of {} attempts.", submission.attempts));
    }
    Ok(Graded { identity, text: report.to_string(), report, contents })
}

/// A command that was missing wherever it was tried is the teacher's mistake, and no student's.
/// That is known only after every build, since any of them may make it.
fn require_command_found(plan: &Plan, students: &[Graded]) -> Result<()> {
    let mut were_found = students.iter().filter_map(|it| match *it.report.outcome {
        Ok(_) | Err(CannotGrade::Run(..)) => Some(true),
        Err(CannotGrade::NoSuchCommand(_)) => Some(false),
        Err(_) => None,
    });
    let commands = plan.args.preparation().commands;
    if let Some(program) = commands.as_ref().and_then(|it| it.run.first())
        && were_found.all_equal_value() == Ok(false)
    {
        bail!(
            "cannot run {program}: it is not installed, and no submission holds or builds it. \
             Nothing was marked. Check the command after --"
        );
    }
    Ok(())
}

fn summarise(class: &Class, reused: usize, reports: &Path) {
    let unchanged =
        if reused > 0 { format!(", {reused} unchanged since the last run") } else { String::new() };
    eprintln!(
        "Graded {} with seed {}{unchanged}. The class and its reports are in {}",
        class.students.len(),
        class.seed,
        reports.join(PAGE).display()
    );
    for student in &class.students {
        if let Some(problem) = student.problem() {
            let who = format!("{} {}", student.identity.id, student.identity.name);
            eprintln!("To review, {}: {problem}", printable(who.trim_end()).replace('\n', " "));
        }
    }
}

/// A submission that matches no student fails, whatever its mark.
fn status(student: &Graded) -> Status {
    match Status::of(&student.report) {
        Status::Passed if student.identity.unmatched.is_some() => Status::Failed,
        status => status,
    }
}
