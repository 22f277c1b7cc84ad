//! `--each`: a class's submissions, into a sheet, an upload, a page and a report for each student.

use std::collections::HashSet;
use std::path::{Path, PathBuf, absolute};

use anyhow::{Context, Result, bail, ensure};
use bullpen_core::protocol::count;
use itertools::{Itertools, chain};

use super::args::ClassArgs;
use super::given::no_command_for_a_class;
use super::hand_out::{hand_out, summarise};
use super::marker::Marker;
use super::plan::{Plan, random_seed};
use super::progress::Progress;
use super::{Status, settings};
use crate::class::marks::{self, Marks, Scale};
use crate::class::sources::Sources;
use crate::class::{
    Cache, Class, Identity, Kept, LastRun, Scheme, Settings, Student, Students, Work,
    is_reports_folder, make_room,
};
use crate::files::{self, require_different, write};
use crate::gradebook::Item;
use crate::lms::System;
use crate::lms::download::Download;
use crate::lms::matching::find_student;
use crate::lms::roster::{Roster, plain};
use crate::{CannotGrade, in_parallel, in_words, is_source, printable};

pub fn grade(plan: &Plan, args: &ClassArgs, path: &Path) -> Result<Status> {
    // A run from there would begin a second marks file, and leave the first one's marks out.
    ensure!(
        args.reports.is_absolute() || args.reports.exists() || !is_reports_folder(Path::new(".")),
        "you are inside a folder of reports. Go back to the folder in which you graded this class"
    );
    let roster = args.gradebook.read_roster()?;
    let mut item = args.gradebook.item(roster.as_ref(), &plan.args.item())?;
    let cannot_use = |path: &Path| format!("cannot use {}", path.display());
    let in_reports = || cannot_use(&args.reports);
    let mut last = LastRun::read(&args.reports, &item.name).with_context(in_reports)?;
    let settings = settings::of(plan, args)?;
    if let Some(last) = last.settings.as_ref().filter(|_| !args.forget_options) {
        settings.require_all_of(last)?;
    }
    if let Some(upload) = &mut item.upload {
        upload.require_new_roster(last.upload.as_ref())?;
        upload.recognise(&mut last.uploaded);
    }
    let marks_path = marks_path(args, &item, &last)?;

    let mut download = open(plan, args, path, roster.as_ref()).with_context(|| cannot_use(path))?;
    let kept = Kept::open(&args.reports, &item.name, args.forget_earlier).context(
        "cannot read the earlier downloads. To go on without them, give --forget-earlier",
    )?;
    kept.restore_times(&mut download);
    if args.due.is_some() && !download.has_times() {
        eprintln!("--due is not used, since this download has no times.");
        if download.system == Some(System::Moodle) {
            eprintln!("Moodle has them in the grading worksheet, so give that as --roster.");
        }
    }
    let inputs =
        chain!(args.files().into_iter().flatten(), plan.args.case_folder(), plan.args.handouts());
    Sources::check(&args.reports, inputs).with_context(in_reports)?;
    last.assigned.extend(args.assign.iter().cloned());
    let students = Students::gather(&download, &kept, roster.as_ref(), &last.assigned);
    require_assigned(args, roster.as_ref(), &students)?;
    roster.iter().try_for_each(|it| require_own_worksheet(it, &students, &download))?;
    students.correct(&mut last.assigned);
    if let Some(upload) = &mut item.upload {
        let places = |fits: fn(&Identity) -> bool| {
            students.all.iter().filter(|it| fits(it)).filter_map(|it| it.place).collect_vec()
        };
        upload.guard_against_groups(
            &places(|it| it.canvas_group().is_some()),
            &places(|it| it.work.is_none()),
        );
    }
    let homework = &plan.homework;
    let scheme = Scheme {
        scale: item.scale(),
        by_hand: &homework.by_hand,
        late: homework.rubric.late,
        due: args.due.as_ref(),
    };
    let marks = read_marks(&marks_path, &scheme, &item, &students);
    let marks = marks.with_context(|| cannot_use(&marks_path))?;
    let mut warnings = [
        about_settings(&settings, &last),
        about_downloads(&students, &download),
        about_times(&scheme, &students),
        about_resubmitted(&students),
        marks.warnings.clone(),
    ]
    .concat();
    let seed = plan.args.common().seed;
    let cache = Cache::open(&args.reports, &plan.settings(), seed, random_seed(), args.fresh);
    let mut cache = cache.with_context(in_reports)?;
    let are_bots = matches!(plan.args, super::Args::Client { .. });
    if are_bots {
        let bots = students.all.iter().flat_map(|it| &it.work).map(|it| &*it.submission.digest);
        cache.seed_later_bots(bots, seed.is_none().then(random_seed)).with_context(in_reports)?;
    }
    let names = students.all.iter().map(|it| &*it.file_name);
    if let Some(page) = make_room(&args.reports, &item.name, names).with_context(in_reports)? {
        eprintln!("The last homework's class page and reports have moved to {}", page.display());
    }
    let sources = Sources::open(&args.reports).with_context(in_reports)?;

    let students = students.all.into_iter().zip(marks.decisions.iter().cloned());
    let students =
        students.map(|(identity, decision)| Student { identity, decision, graded: None, scheme });
    let marker =
        Marker { plan, cache: &cache, sources: &sources, forgets_earlier: args.forget_earlier };
    let students = grade_all(&marker, students.collect(), args)?;
    let work = students.iter().flat_map(|it| &it.identity.work).map(|it| it.downloaded());
    kept.save(&work.collect_vec()).with_context(in_reports)?;
    let reports = students.iter().map(|it| (&it.identity, it.report())).collect_vec();
    warnings.extend(marks.finish(&reports).with_context(|| cannot_use(&marks_path))?);
    let listed = students.iter().filter(|it| it.mark().is_some());
    sources.keep_only(listed.map(|it| &*it.identity.file_name)).with_context(in_reports)?;
    marker.keep_course_files().with_context(in_reports)?;

    let class = Class {
        title: &item.name,
        seed: cache.seed,
        scheme,
        cases: &homework.cases,
        are_bots,
        students,
    };
    warnings.extend(chain!(class.about_cases_that_all_failed(), class.about_later_seeds()));
    plan.advise(class.students.iter().filter_map(Student::report));
    summarise(&class, cache.reused(), &args.reports, &marks_path);
    let is_unmatched =
        class.students.iter().flat_map(|it| &it.identity.work).any(|it| it.unmatched.is_some());
    if is_unmatched && download.system == Some(System::Moodle) {
        eprintln!(
            "To match every Moodle submission, give this assignment's grading worksheet as --roster. \
             If an earlier run had another assignment's download, add --forget-earlier."
        );
    }
    last.settings = Some(settings);
    last.marks = args.marks.as_deref().map(absolute).transpose()?.or(last.marks);
    let handed_out = hand_out(&class, args, &item, &marks_path, &warnings, &mut last);
    last.save(&args.reports, &item.name).with_context(in_reports).and(handed_out)?;
    Ok(class.listed().map(status).all_equal_value().unwrap_or(Status::Failed))
}

fn open(plan: &Plan, args: &ClassArgs, path: &Path, roster: Option<&Roster>) -> Result<Download> {
    let commands = &plan.given.commands;
    let is_id = |name: &str| {
        let stem = name.rsplit_once('.').map_or(name, |it| it.0);
        roster.iter().flat_map(|it| &it.entries).any(|it| it.student.id.eq_ignore_ascii_case(stem))
    };
    // Among mostly folders, a lone file is likely to be the teacher's own.
    let is_submission = |name: &str, are_most| match commands {
        Some(commands) => commands.takes_file() && (are_most || is_id(name)),
        None => is_source(name),
    };
    let download = Download::open(path, &args.reports, roster, &is_submission)?;
    for name in &download.ignored {
        eprintln!("Not graded, since it is not a student's folder or file: {}", printable(name));
    }
    let from = download.system.map(|it| format!(" from {it}")).unwrap_or_default();
    eprintln!("Grading {}{from}.", count(download.submissions.len(), "submission", "submissions"));
    Ok(download)
}

/// A file that `--marks` named for this item stays in use, so that forgetting it loses no decision.
fn marks_path(args: &ClassArgs, item: &Item, last: &LastRun) -> Result<PathBuf> {
    let named_earlier = last.marks.clone().filter(|it| args.marks.is_none() && it.exists());
    named_earlier.iter().for_each(|it| eprintln!("The marks file is still {}.", it.display()));
    let path = args.marks.clone().or(named_earlier);
    let path = path.unwrap_or_else(|| marks::usual_path(&args.reports, &item.name));
    let unlisted = args.marks.is_none().then_some(&path);
    require_different(args.files().into_iter().chain([Some(&args.reports), unlisted]))?;
    Ok(path)
}

fn require_assigned(args: &ClassArgs, roster: Option<&Roster>, students: &Students) -> Result<()> {
    let Some(roster) = roster else { return Ok(()) };
    for (submission, id) in &args.assign {
        let cannot = || format!("cannot use --assign {submission}={id}");
        let place = find_student(roster, id).with_context(cannot)?;
        let owner =
            students.all.iter().find(|it| it.author().is_some_and(|it| it.id == *submission));
        let owner = owner.context("no submission has that ID").with_context(cannot)?;
        ensure!(
            owner.place == Some(place),
            "{}: the submission is already somebody's, or the student already has one in its download",
            cannot()
        );
    }
    Ok(())
}

/// Moodle numbers the students anew for each assignment. So if a worksheet has a download's names
/// but none of its numbers, the two are for different assignments.
fn require_own_worksheet(roster: &Roster, students: &Students, download: &Download) -> Result<()> {
    let names: HashSet<_> = roster.entries.iter().map(|it| plain(&it.student.name)).collect();
    let is_stray = |its_work: &[&Work]| {
        let named = its_work.iter().filter(|it| names.contains(&plain(&it.submission.author.name)));
        roster.is_worksheet()
            && its_work.iter().all(|it| it.unmatched.is_some())
            && named.count() > 1
    };
    let work = students.all.iter().flat_map(|it| &it.work);
    let (new, earlier): (Vec<_>, Vec<_>) = work
        .filter(|it| it.download.system == Some(System::Moodle))
        .partition(|it| std::ptr::eq(it.download, download));
    ensure!(
        !is_stray(&new),
        "nothing was graded, because the grading worksheet and the download are for different \
         assignments.\nDownload both from the same assignment in Moodle"
    );
    ensure!(
        !is_stray(&earlier),
        "nothing was graded, because the grading worksheet is for another assignment than the \
         download that you graded earlier.\nIf this is a new homework, name it with --item. If \
         the earlier download was the wrong one, add --forget-earlier"
    );
    Ok(())
}

/// Says what has changed since the last run, and whether cases are left out.
fn about_settings(settings: &Settings, last: &LastRun) -> Vec<String> {
    let changed = last.settings.as_ref().and_then(|it| settings.changes_since(it));
    let cases = &settings.only;
    let partial = (!cases.is_empty()).then(|| {
        format!("Because of --case, the marks count only these cases: {}.", cases.join(", "))
    });
    changed.into_iter().chain(partial).map(|it| printable(&it)).collect()
}

fn read_marks(path: &Path, scheme: &Scheme, item: &Item, students: &Students) -> Result<Marks> {
    let bytes = path.exists().then(|| files::read(path)).transpose()?;
    let scale = Scale { points: scheme.scale, is_assumed: item.maximum.is_none() };
    Ok(Marks::read((path, bytes.as_deref()), &students.all, scale, scheme)?)
}

/// Warns if the rubric has a late penalty, and a download says nothing of who was late.
fn about_times(scheme: &Scheme, students: &Students) -> Vec<String> {
    let work = students.all.iter().flat_map(|it| &it.work).filter(|_| scheme.late.is_some());
    let untimed =
        work.filter(|it| it.submission.is_late(None).is_none() && !it.download.has_times());
    match untimed.count() {
        0 => Vec::new(),
        total => vec![format!(
            "The download does not say when {} came in, so the late penalty applies only where you \
             fill in days_late in the marks file.",
            count(total, "submission", "submissions")
        )],
    }
}

fn about_resubmitted(students: &Students) -> Vec<String> {
    let has_later_time =
        |it: &&Identity| it.work.as_ref().is_some_and(|it| it.submission.later_time.is_some());
    let names = in_words(students.all.iter().filter(has_later_time).map(|it| &it.name));
    Vec::from_iter(names.map(|names| {
        format!(
            "The worksheet says that these students have handed in again: {names}. Their files are \
             the ones that you graded before. To get any new work, download the submissions again."
        )
    }))
}

/// Says whose work is not that of this download, and what else about it could be a surprise.
fn about_downloads(students: &Students, download: &Download) -> Vec<String> {
    let work = students.all.iter().flat_map(|it| &it.work);
    let earlier = work.filter(|it| !std::ptr::eq(it.download, download)).count();
    let kept = (earlier > 0).then(|| {
        format!(
            "The class also has {} from earlier downloads for this item.",
            count(earlier, "submission", "submissions")
        )
    });
    let outdated = (!students.outdated.is_empty()).then(|| {
        format!(
            "These students have newer work in a download that you graded before, so that work is \
             marked: {}. To mark only this download, add --forget-earlier.",
            printable(&students.outdated.join(", "))
        )
    });
    let replaced = (students.replaced > 0).then(|| {
        format!(
            "This download replaces the earlier work of {}. That is right for a resubmission. If it \
             is the wrong download, grade the class's first one with --forget-earlier, and then \
             any late ones again.",
            count(students.replaced, "student", "students")
        )
    });
    let groups = students.all.iter().filter_map(Identity::canvas_group);
    let groups = in_words(groups).map(|names| {
        format!(
            "These seem to be groups: {names}. Canvas gives a group's mark to every member, even \
             to one who is listed here as having handed nothing in."
        )
    });
    chain!(kept, outdated, replaced, groups).collect()
}

/// Grades those who handed something in, and writes each report.
fn grade_all<'a>(
    marker: &Marker,
    students: Vec<Student<'a>>,
    args: &ClassArgs,
) -> Result<Vec<Student<'a>>> {
    let (plan, total) = (marker.plan, students.iter().flat_map(|it| &it.identity.work).count());
    let progress = Progress::new(total);
    let write_report = |student: &Student| {
        let path = args.reports.join(format!("{}.txt", student.identity.file_name));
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
        let command =
            if args.fresh { "the same command without --fresh" } else { "the same command" };
        eprintln!("{done} of {total} submissions are graded. To grade the rest, run {command}.");
    }
    let students: Vec<_> = students.into_iter().try_collect()?;
    require_command_found(plan, &students)?;
    students.iter().filter(|it| !has_run(it)).try_for_each(write_report)?;
    Ok(students)
}

/// A command that was missing wherever it was tried is the teacher's mistake, and no student's.
/// That is known only after every build, since any of them may make it.
fn require_command_found(plan: &Plan, students: &[Student]) -> Result<()> {
    let Some(program) = plan.given.commands.as_ref().and_then(|it| it.run.first()) else {
        return Ok(());
    };
    let reports = students.iter().filter_map(Student::report);
    let mut were_found = reports.filter_map(|it| match *it.outcome {
        Ok(_) => Some(true),
        Err(CannotGrade::Run(..)) => Some(!is_source(program)),
        Err(CannotGrade::NoSuchCommand(_)) => Some(false),
        Err(_) => None,
    });
    if were_found.all_equal_value() == Ok(false) {
        ensure!(!is_source(program), no_command_for_a_class(program));
        bail!(
            "cannot run {program}: it is not installed, and no submission holds or builds it. \
             Nothing was marked. Check the command after --"
        );
    }
    Ok(())
}

/// A submission that matches no student fails, whatever its mark. So does a decision that is unusable.
fn status(student: &Student) -> Status {
    let is_unmatched = student.identity.work.as_ref().is_some_and(|it| it.unmatched.is_some());
    match student.report().map_or(Status::Passed, Status::of) {
        Status::Passed if is_unmatched || student.decision.problem.is_some() => Status::Failed,
        status => status,
    }
}
