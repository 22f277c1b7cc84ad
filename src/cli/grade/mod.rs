//! `bullpen grade`: exits 0 if every case passes, 1 if one fails, and 2 if it could not grade.

mod args;
mod autograder;
mod each;
mod marker;
mod plan;
mod progress;
mod repeat;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::{env, thread};

use anyhow::{Result, bail};

pub use self::args::Args;
use self::plan::Plan;
use super::data::Data;
use super::files::write;
use super::signal::stop_signal;
use crate::grader::{CannotGrade, Prepared, Report, Source};
use crate::lms::download::unpack_folder;

/// How grading ended, as an exit status.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Passed = 0,
    Failed = 1,
    CouldNotGrade = 2,
}

impl Status {
    fn of(report: &Report) -> Self {
        match *report.outcome {
            Ok(_) if report.has_passed() => Self::Passed,
            Ok(_) => Self::Failed,
            Err(_) => Self::CouldNotGrade,
        }
    }
}

pub fn run(args: Args) -> ExitCode {
    let outcome = match args.submission() {
        Some(submission) if let Some(path) = &submission.autograder => {
            autograder::write(&args, submission, path).map(|()| Status::Passed)
        }
        _ => Plan::new(&args, private_paths(&args)).and_then(|plan| grade_until_stopped(&plan)),
    };
    let status = outcome.unwrap_or_else(|error: anyhow::Error| {
        eprintln!("bullpen: {error:#}");
        Status::CouldNotGrade
    });
    ExitCode::from(status as u8)
}

/// The paths that no submission may read, even if they lie among the system's files.
fn private_paths(args: &Args) -> Vec<PathBuf> {
    let (common, submission) = (args.common(), args.submission());
    let data = Data::usual_path().and_then(|file| Some(file.parent()?.to_owned()));
    let class = submission
        .into_iter()
        .flat_map(|it| it.class.files().into_iter().chain([Some(&it.class.reports)]));
    // The last is the grade sheet, if it is being written to a file.
    let own = [env::current_dir().ok(), data, common.rubric.clone(), Some("/dev/stdout".into())];
    class.map(Option::<&PathBuf>::cloned).chain(own).flatten().collect()
}

/// A signal ends every run and removes every copy before the grader exits.
fn grade_until_stopped(plan: &Plan) -> Result<Status> {
    let runtime = plan::runtime()?;
    let stop = runtime.block_on(async { stop_signal() })?;
    let (sender, mut graded) = tokio::sync::oneshot::channel();
    thread::scope(|scope| {
        scope.spawn(|| sender.send(grade(plan)).is_ok());
        runtime.block_on(async {
            tokio::select! {
                outcome = &mut graded => return outcome?,
                () = stop => plan.machine.stop(),
            }
            graded.await??;
            bail!(CannotGrade::Stopped)
        })
    })
}

fn grade(plan: &Plan) -> Result<Status> {
    let args = plan.args;
    if let Some(class) = args.submission().map(|it| &it.class)
        && let Some(download) = &class.each
    {
        return each::grade(plan, class, download);
    }
    let (folder, preparation) = (env::current_dir()?, args.preparation());
    let prepared = match &preparation.commands {
        None if args.submission().is_some() => {
            preparation.unpacked(|to| unpack_folder(&folder, to))
        }
        commands => {
            Ok(Prepared::in_place(Source::Caller(folder), &commands.clone().unwrap_or_default()))
        }
    };
    let seed = args.common().seed.unwrap_or_else(plan::random_seed);
    let report = plan.report(prepared, seed, |it| Arc::new(plan.grade(it, seed)));
    plan.machine.require_running()?;
    plan.advise([&report]);
    let common = args.common();
    if let Some(path) = &common.junit {
        write(path, report.junit()?)?;
    }
    match common.gradescope.as_deref() {
        Some(path) if path == Path::new("-") => write!(io::stdout(), "{}", report.gradescope())?,
        path => {
            path.map(|path| write(path, report.gradescope())).transpose()?;
            write!(io::stdout(), "{report}")?;
        }
    }
    Ok(Status::of(&report))
}
