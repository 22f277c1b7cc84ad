//! `bullpen grade`, from its arguments to its reports.

mod args;
mod autograder;
mod each;
mod given;
mod hand_out;
mod homework;
mod marker;
mod plan;
mod progress;
mod repeat;
mod settings;
mod single;
mod toolchain_check;

use std::path::PathBuf;
use std::{env, io, thread};

use anyhow::{Result, bail};

pub use self::args::Args;
use self::plan::Plan;
use crate::{CannotGrade, Report};

/// How grading ended, as an exit status.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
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

/// No submission may read the server's `data` folder. Grading stops once the future that
/// `stop_signal` returns has resolved.
pub fn run<F: Future<Output = ()>>(
    args: &Args,
    data: Option<PathBuf>,
    stop_signal: impl FnOnce() -> io::Result<F>,
) -> Result<Status> {
    match args.submission() {
        Some(submission) if let Some(path) = &submission.autograder => {
            autograder::write(args, submission, path).map(|()| Status::Passed)
        }
        _ => grade_until_stopped(&Plan::new(args, private_paths(args, data))?, stop_signal),
    }
}

/// The paths that no submission may read, even if they lie among the system's files.
fn private_paths(args: &Args, data: Option<PathBuf>) -> Vec<PathBuf> {
    let (common, submission) = (args.common(), args.submission());
    let class = submission
        .into_iter()
        .flat_map(|it| it.class.files().into_iter().chain([Some(&it.class.reports)]));
    // The last is the grade sheet, if it is being written to a file.
    let own = [env::current_dir().ok(), data, common.rubric.clone(), Some("/dev/stdout".into())];
    class.chain([args.case_folder()]).map(Option::<&PathBuf>::cloned).chain(own).flatten().collect()
}

/// A signal ends every run and removes every copy before the grader exits.
fn grade_until_stopped<F: Future<Output = ()>>(
    plan: &Plan,
    stop_signal: impl FnOnce() -> io::Result<F>,
) -> Result<Status> {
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
    match plan.args.submission().map(|it| &it.class) {
        Some(class) if let Some(download) = &class.each => each::grade(plan, class, download),
        _ => single::grade(plan),
    }
}
