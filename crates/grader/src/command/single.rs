//! One submission: the files that were named, or else the current folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, slice};

use anyhow::{Context, Result, ensure};
use itertools::{Itertools, chain};
use jiff::ZonedDateTime;
use serde_json::Value;

use super::plan::{Plan, random_seed};
use super::{Args, Status, toolchain_check};
use crate::files::{self, write};
use crate::lms::download::{Download, is_zip, unpack_paths};
use crate::lms::due;
use crate::prepare::listed;
use crate::program::Part;
use crate::rubric::{LatePolicy, Penalty};
use crate::workspace::Needed;
use crate::{Prepared, Source, printable};

pub fn grade(plan: &Plan) -> Result<Status> {
    let (common, homework) = (plan.args.common(), &plan.homework);
    plan.given.files.iter().try_for_each(|it| require_one_student(it))?;
    let (folder, preparation) = (env::current_dir()?, plan.preparation());
    let needed = Needed::by_sources(&plan.given.files, |it| homework.handouts.replaces(it));
    let prepared = match &preparation.commands {
        _ if !plan.given.files.is_empty() => {
            let files = chain(&plan.given.files, &needed.found).cloned().collect_vec();
            preparation.unpacked(|to| unpack_paths(&files, to))
        }
        None if plan.args.submission().is_some() => {
            preparation.unpacked(|to| unpack_paths(slice::from_ref(&folder), to))
        }
        commands => {
            Ok(Prepared::in_place(Source::Caller(folder), &commands.clone().unwrap_or_default()))
        }
    };
    let seed = common.seed.unwrap_or_else(random_seed);
    let mut report =
        plan.report(prepared, seed, |it| Arc::new(toolchain_check::grade(plan, it, seed)));
    plan.machine.require_running()?;
    plan.advise([&report]);
    report.caveats.extend(about_needed_files(&needed));
    if !report.has_passed() {
        report.caveats.extend(about_part(plan));
    }
    report.caveats.extend(homework.about_by_hand().map(|it| match common.case.is_empty() {
        true => it,
        false => "This score is only for the cases that --case names.".into(),
    }));
    match (homework.rubric.late, &common.gradescope_metadata) {
        (Some(policy), Some(path)) => {
            let penalty = penalty_on_gradescope(policy, path)?;
            let full = homework.full_marks();
            report.penalty = penalty.as_ref().map_or(0.0, |it| it.points(full));
            report.caveats.extend(penalty.map(|it| it.explain(full)));
        }
        (Some(_), None) => {
            report.caveats.push("This score does not include any late penalty.".into())
        }
        (None, _) => {}
    }
    if let Some(path) = &common.junit {
        write(path, report.junit()?)?;
    }
    let text = match common.gradescope.as_deref() {
        Some(path) if path == Path::new("-") => report.gradescope(),
        path => {
            path.map(|path| write(path, report.gradescope())).transpose()?;
            report.to_string()
        }
    };
    files::print(&text)?;
    Ok(Status::of(&report))
}

/// Refuses an LMS's download of a class, which would otherwise get one student's mark.
fn require_one_student(path: &Path) -> Result<()> {
    let open = || Download::open(path, path, None, &|_, _| false).ok();
    let download = is_zip(&path.to_string_lossy()).then(open).flatten();
    ensure!(
        !download.is_some_and(|it| it.system.is_some() && it.submissions.len() > 1),
        "{} holds the work of several students. To grade a class, put --each before it",
        path.display()
    );
    Ok(())
}

/// A reminder of `--part`, if a file is named after the other homework.
fn about_part(plan: &Plan) -> Option<String> {
    let Args::Program { part, .. } = plan.args else { return None };
    let other = if *part == Part::Hw3 { Part::Hw4 } else { Part::Hw3 };
    let hints = plan.preparation().hints;
    let is_for_other = |file: &PathBuf| hints.is_own(&file.to_string_lossy()) == Some(false);
    (plan.given.files.iter().any(is_for_other))
        .then(|| format!("This was graded as {part}. If it is {other}, give --part {other}."))
}

/// What the student must know before handing in.
fn about_needed_files(needed: &Needed) -> impl Iterator<Item = String> {
    let names = |files: &BTreeSet<PathBuf>| {
        let names = files.iter().map(|it| it.strip_prefix(".").unwrap_or(it).display().to_string());
        (!files.is_empty()).then(|| printable(&listed(&names.collect_vec())))
    };
    let found = names(&needed.found).map(|names| {
        format!(
            "Your program also uses these files, which were found beside it: {names}. \
             Hand them in too, unless the course supplies them."
        )
    });
    let withheld = names(&needed.withheld).map(|names| {
        format!(
            "These files were left out, because they may hold a class's data: {names}. \
             If your program needs one, name it in the command too."
        )
    });
    chain(found, withheld)
}

/// Reads the times in `submission_metadata.json`. A student with an extension has a due time of
/// their own, and a group has the latest of its members'.
fn penalty_on_gradescope(policy: LatePolicy, path: &Path) -> Result<Option<Penalty>> {
    let cannot_use = || format!("cannot use {}", path.display());
    let metadata: Value = serde_json::from_slice(&files::read(path)?).with_context(cannot_use)?;
    let time = |value: &Value| due::parse_with_zone(value.as_str()?).ok();
    let due = |holder: &Value| time(&holder["assignment"]["due_date"]);
    let own = metadata["users"].as_array().into_iter().flatten().filter_map(due);
    let due = own.max_by_key(ZonedDateTime::timestamp).or_else(|| due(&metadata));
    let handed_in = time(&metadata["created_at"]).map(|it| it.timestamp());
    Ok(handed_in.zip(due).and_then(|(handed_in, due)| policy.by_time(handed_in, &due)))
}
