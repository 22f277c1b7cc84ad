//! `--each`: a class's submissions, into a sheet, an upload, a page and a report for each student.

use std::path::Path;

use anyhow::{Context, Result, bail};
use bullpen_core::protocol::count;
use itertools::Itertools;

use super::Status;
use super::args::ClassArgs;
use super::marker::Marker;
use super::plan::{Plan, random_seed};
use super::progress::Progress;
use crate::class::marks::{self, Marks, Scale};
use crate::class::sources::Sources;
use crate::class::{Cache, Class, Kept, Notices, Student, Students};
use crate::files::{self, require_different, write};
use crate::gradebook::Item;
use crate::lms::System;
use crate::lms::download::Download;
use crate::lms::roster::Roster;
use crate::{CannotGrade, in_parallel, is_source, printable};

const PAGE: &str = "index.html";

pub fn grade(plan: &Plan, args: &ClassArgs, path: &Path) -> Result<Status> {
    let roster = args.gradebook.read_roster()?;
    let item = args.gradebook.item(roster.as_ref(), plan.args.item())?;
    let usual_marks = args.marks.is_none().then(|| marks::usual_path(&args.reports, &item.name));
    require_different(args.files().into_iter().chain([Some(&args.reports), usual_marks.as_ref()]))?;
    let marks_path = args.marks.clone().or(usual_marks).unwrap_or_default();
    let cannot_use = |path: &Path| format!("cannot use {}", path.display());
    let in_reports = || cannot_use(&args.reports);

    let download = open(plan, args, path, roster.as_ref()).with_context(|| cannot_use(path))?;
    let kept = Kept::open(&args.reports, &item.name, args.forget_earlier).context(
        "cannot read the earlier downloads. To go on without them, give --forget-earlier",
    )?;
    let sources = Sources::open(&args.reports, args.files().into_iter().flatten());
    let sources = sources.with_context(in_reports)?;
    let students = Students::gather(&download, &kept, roster.as_ref());
    let marks = read_marks(&marks_path, args, &item, &students);
    let marks = marks.with_context(|| cannot_use(&marks_path))?;
    let warnings = [about_downloads(&students, &download), marks.warnings.clone()].concat();
    let seed = plan.args.common().seed;
    let cache = Cache::open(&args.reports, &plan.settings(), seed, random_seed(), args.fresh);
    let cache = cache.with_context(in_reports)?;

    let scale = item.scale();
    let students = students.all.into_iter().zip(marks.decisions.iter().cloned());
    let students =
        students.map(|(identity, decision)| Student { identity, decision, graded: None, scale });
    let marker = Marker { plan, cache: &cache, sources: &sources };
    let students = grade_all(&marker, students.collect(), &args.reports)?;
    let work = students.iter().flat_map(|it| &it.identity.work).map(|it| it.downloaded());
    kept.save(&work.collect_vec()).with_context(in_reports)?;
    marks.save_history().with_context(|| cannot_use(&marks_path))?;
    let listed = students.iter().filter(|it| it.mark().is_some());
    sources.keep_only(listed.map(|it| &*it.identity.file_name)).with_context(in_reports)?;

    let class = Class {
        title: &item.name,
        seed: cache.seed,
        scale,
        cases: &plan.cases,
        due: args.due.as_ref(),
        are_bots: matches!(plan.args, super::Args::Client { .. }),
        students,
    };
    plan.advise(class.students.iter().filter_map(Student::report));
    summarise(&class, cache.reused(), &args.reports, &marks_path);
    let is_unmatched =
        class.students.iter().flat_map(|it| &it.identity.work).any(|it| it.unmatched.is_some());
    if is_unmatched && download.system == Some(System::Moodle) {
        eprintln!(
            "With this assignment's grading worksheet as the roster, Moodle's students match by number."
        );
    }
    hand_out(&class, args, &item, &marks_path, &warnings)?;
    Ok(class.listed().map(status).all_equal_value().unwrap_or(Status::Failed))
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

fn read_marks(path: &Path, args: &ClassArgs, item: &Item, students: &Students) -> Result<Marks> {
    let bytes = path.exists().then(|| files::read(path)).transpose()?;
    let scale = Scale { points: item.scale(), is_assumed: item.maximum.is_none() };
    let zone = args.due.as_ref().map(|it| it.time_zone());
    Ok(Marks::read((path, bytes.as_deref()), &students.all, scale, zone)?)
}

/// Says whose work is not that of this download.
fn about_downloads(students: &Students, download: &Download) -> Vec<String> {
    let work = students.all.iter().flat_map(|it| &it.work);
    let earlier = work.filter(|it| !std::ptr::eq(it.download, download)).count();
    let kept = (earlier > 0).then(|| {
        format!(
            "The class also has {} from earlier downloads. To drop those, give --forget-earlier.",
            count(earlier, "submission", "submissions")
        )
    });
    let outdated = students.outdated.iter().map(|who| {
        format!("An earlier run had newer work, which is the one marked: {}", printable(who))
    });
    kept.into_iter().chain(outdated).collect()
}

/// Grades those who handed something in, and writes each report.
fn grade_all<'a>(
    marker: &Marker,
    students: Vec<Student<'a>>,
    reports: &Path,
) -> Result<Vec<Student<'a>>> {
    let (plan, total) = (marker.plan, students.iter().flat_map(|it| &it.identity.work).count());
    let progress = Progress::new(total);
    let write_report = |student: &Student| {
        let path = reports.join(format!("{}.txt", student.identity.file_name));
        student.text().map_or(Ok(()), |text| write(&path, text))
    };
    let has_run = |student: &Student| student.report().is_some_and(|it| it.outcome.is_ok());
    let students = in_parallel(students, plan.at_once, |mut student| {
        if let Some(work) = &student.identity.work {
            let mut graded = marker.grade(work, &student.identity.file_name)?;
            graded.report.is_reviewed = student.decision.mark.is_some();
            student.graded = Some(graded);
            // The others wait, so that a mistyped command replaces no report from an earlier run.
            if has_run(&student) {
                write_report(&student)?;
            }
            progress.advance();
        }
        anyhow::Ok(student)
    });
    let done = progress.finish();
    if plan.machine.require_running().is_err() {
        eprintln!("{done} of {total} are done. The same command goes on from there.");
    }
    let students: Vec<_> = students.into_iter().try_collect()?;
    require_command_found(plan, &students)?;
    students.iter().filter(|it| !has_run(it)).try_for_each(write_report)?;
    Ok(students)
}

/// A command that was missing wherever it was tried is the teacher's mistake, and no student's.
/// That is known only after every build, since any of them may make it.
fn require_command_found(plan: &Plan, students: &[Student]) -> Result<()> {
    let reports = students.iter().filter_map(Student::report);
    let mut were_found = reports.filter_map(|it| match *it.outcome {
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

fn summarise(class: &Class, reused: usize, reports: &Path, marks: &Path) {
    let unchanged =
        if reused > 0 { format!(", {reused} unchanged since the last run") } else { String::new() };
    eprintln!(
        "Graded {} with seed {}{unchanged}. The class and its reports are in {}",
        class.students.iter().filter_map(Student::report).count(),
        class.seed,
        reports.join(PAGE).display()
    );
    let problems = class.students.iter().filter_map(|it| Some((it, it.problem()?))).collect_vec();
    for (student, problem) in &problems {
        eprintln!("To review, {}: {problem}", printable(&student.identity.label()));
    }
    if !problems.is_empty() {
        let (marks, scale) = (marks.display(), class.scale);
        eprintln!("To settle a review, type a mark out of {scale} in {marks}, and run this again.");
    }
}

/// Writes the sheet, the upload, the feedback and the page. If one cannot be written, as when a
/// spreadsheet has it open, the others still are, so that none is left with an earlier mark.
fn hand_out(
    class: &Class,
    args: &ClassArgs,
    item: &Item,
    marks: &Path,
    warnings: &[String],
) -> Result<()> {
    let sheet = args.output.write(&class.sheet().csv_file());
    let uploaded = item.upload.as_ref().map(|it| it.write(&class.roster_marks())).transpose();
    let is_overruled = |student: &Student| {
        let place_and_mark = student.identity.place.zip(student.mark());
        item.upload
            .as_ref()
            .zip(place_and_mark)
            .is_some_and(|(it, (place, mark))| it.kept_value(place, mark).is_some())
    };
    let feedback = args.feedback.as_ref().map(|path| {
        let feedback = class.feedback(is_overruled)?;
        write(path, &feedback.zip)?;
        anyhow::Ok((path, feedback))
    });
    let feedback = feedback.transpose();
    let outsiders = class.students.iter().filter(|it| {
        item.upload.is_some() && it.identity.place.is_none() && it.final_mark().is_ok()
    });
    let outsiders = outsiders.map(|it| {
        let who = printable(&it.identity.label());
        format!("The mark of {who} is not in the upload, since it matches no one student. Type it in the right student's row.")
    });
    let notices = Notices {
        marks_file: &marks.file_name().unwrap_or_default().to_string_lossy(),
        warnings: &warnings.iter().cloned().chain(outsiders).collect_vec(),
        upload: uploaded.iter().flatten().next(),
        held_back: feedback.iter().flatten().next().map_or(&[], |it| &it.1.held_back),
    };
    let page = write(&args.reports.join(PAGE), class.page(&notices));
    notices.upload.iter().for_each(|it| eprint!("{it}"));
    for (path, feedback) in feedback.iter().flatten() {
        eprintln!("{} has {}.", path.display(), count(feedback.reports, "report", "reports"));
    }
    notices.held_back.iter().chain(notices.warnings).for_each(|it| eprintln!("{it}"));
    sheet.and(uploaded).and(feedback).and(page)
}

/// A submission that matches no student fails, whatever its mark. So does a decision that is unusable.
fn status(student: &Student) -> Status {
    let is_unmatched = student.identity.work.as_ref().is_some_and(|it| it.unmatched.is_some());
    match student.report().map_or(Status::Passed, Status::of) {
        Status::Passed if is_unmatched || student.decision.problem.is_some() => Status::Failed,
        status => status,
    }
}
