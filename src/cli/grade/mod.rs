//! `bullpen grade`: exits 0 if every case passes, 1 if one fails, and 2 if it could not grade.

mod each;
mod plan;
mod repeat;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::{env, thread};

use anyhow::{Context, Result, bail};
use clap::{Subcommand, value_parser};

use self::plan::Plan;
use super::data::Data;
use super::signal::stop_or_hangup_signal;
use crate::assignment::Rules;
use crate::grader::program::Part;
use crate::grader::{CannotGrade, Commands, Report, Source};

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

#[derive(Debug, Subcommand)]
pub enum Args {
    /// The Bulls & Cows console homework
    Program {
        /// hw3 stops at the printed code
        #[arg(long, value_name = "hw3|hw4", default_value_t)]
        part: Part,
        /// Make spacing and line ends count in the format case
        #[arg(long)]
        strict: bool,
        #[command(flatten)]
        common: Common,
        #[command(flatten)]
        submission: Submission,
    },
    /// A bot. {host} and {port} in its command are filled in
    Client {
        #[arg(long, value_name = "N", default_value_t = Rules::DEFAULT.games)]
        #[arg(value_parser = value_parser!(u32).range(1..=1000))]
        games: u32,
        #[command(flatten)]
        common: Common,
        #[command(flatten)]
        submission: Submission,
    },
    /// A running server, against the core of the protocol
    Server {
        #[arg(value_name = "HOST:PORT")]
        address: String,
        #[command(flatten)]
        common: Common,
    },
}

#[derive(Debug, clap::Args)]
pub struct Common {
    /// Draw the cases' values from this seed, in place of a random one
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Run only this case. It may be given more than once
    #[arg(long, value_name = "NAME")]
    case: Vec<String>,
    /// A TOML file of weights, limits and wording
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// Also write Gradescope's results.json
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
    /// Also write JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
pub struct Submission {
    /// Grade each folder or file in DIR, and write one CSV. {} in a command is its path
    #[arg(long, value_name = "DIR", conflicts_with_all = ["gradescope", "junit"])]
    each: Option<PathBuf>,
    /// Where --each puts each student's report
    #[arg(long, value_name = "DIR", default_value = "reports")]
    reports: PathBuf,
    /// A shell command to run first, in the submission's copy
    #[arg(long, value_name = "COMMAND")]
    build: Option<String>,
    /// Run submissions with all your rights, where they cannot be confined
    #[arg(long)]
    no_sandbox: bool,
    /// Give submissions a variable, with your own value if none follows. It may be given more than once
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_variable)]
    env: Vec<(String, String)>,
    #[arg(required = true, last = true)]
    command: Vec<String>,
}

impl Submission {
    fn commands(&self) -> Commands {
        Commands { build: self.build.clone(), run: self.command.clone() }
    }
}

fn parse_variable(text: &str) -> Result<(String, String), String> {
    match text.split_once('=') {
        Some(("", _)) => Err("it needs a name".into()),
        Some((name, value)) => Ok((name.into(), value.into())),
        None => Ok((text.into(), env::var(text).map_err(|error| error.to_string())?)),
    }
}

pub fn run(args: Args) -> ExitCode {
    let outcome =
        Plan::new(&args, private_paths(&args)).and_then(|plan| grade_until_stopped(&plan));
    let status = outcome.unwrap_or_else(|error: anyhow::Error| {
        eprintln!("bullpen: {error:#}");
        Status::CouldNotGrade
    });
    ExitCode::from(status as u8)
}

/// What is the assistant's, even if it lies among the system's files.
fn private_paths(args: &Args) -> Vec<PathBuf> {
    let (common, submission) = (args.common(), args.submission());
    let data = Data::usual_path().and_then(|file| Some(file.parent()?.to_owned()));
    let class = submission.into_iter().flat_map(|it| [it.each.clone(), Some(it.reports.clone())]);
    // The last is the grade sheet, if it is being written to a file.
    let own = [env::current_dir().ok(), data, common.rubric.clone(), Some("/dev/stdout".into())];
    class.chain(own).flatten().collect()
}

/// A signal ends every run and removes every copy before the grader exits.
fn grade_until_stopped(plan: &Plan) -> Result<Status> {
    let runtime = plan::runtime()?;
    let stop = runtime.block_on(async { stop_or_hangup_signal() })?;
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
    if let Some(submission @ Submission { each: Some(dir), .. }) = args.submission() {
        return each::grade(plan, submission, dir);
    }
    let source = Source::Caller(env::current_dir()?);
    let report = plan.report(Arc::new(plan.grade(&source)), &source);
    plan.machine.require_running()?;
    plan.advise([&report]);
    let common = args.common();
    if let Some(path) = &common.gradescope {
        write(path, &report.gradescope())?;
    }
    if let Some(path) = &common.junit {
        write(path, &report.junit()?)?;
    }
    write!(io::stdout(), "{report}")?;
    Ok(Status::of(&report))
}

impl Args {
    fn submission(&self) -> Option<&Submission> {
        match self {
            Self::Program { submission, .. } | Self::Client { submission, .. } => Some(submission),
            Self::Server { .. } => None,
        }
    }

    fn common(&self) -> &Common {
        let (Self::Program { common, .. }
        | Self::Client { common, .. }
        | Self::Server { common, .. }) = self;
        common
    }
}

fn write(path: &Path, text: &str) -> Result<()> {
    let written = path
        .parent()
        .map_or(Ok(()), std::fs::create_dir_all)
        .and_then(|()| std::fs::write(path, text));
    written.with_context(|| format!("cannot write {}", path.display()))
}
