//! `bullpen grade`: exits 0 if every case passes, 1 if one fails, and 2 if it could not grade.

mod each;
mod plan;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::{Subcommand, value_parser};

use self::plan::Plan;
use super::signal::stop_signal;
use crate::assignment::Rules;
use crate::grader::program::Part;
use crate::grader::{Launcher, Report};

/// How grading ended, as an exit status.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Passed = 0,
    Failed = 1,
    CouldNotGrade = 2,
}

impl Status {
    fn of(report: &Report) -> Self {
        match report.outcome {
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
    /// A TOML file of weights and limits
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
    /// A shell command to run first, in the submission's folder
    #[arg(long, value_name = "COMMAND")]
    build: Option<String>,
    #[arg(required = true, last = true)]
    command: Vec<String>,
}

pub fn run(args: Args) -> ExitCode {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let outcome = runtime.map_err(Into::into).and_then(|runtime| {
        runtime.block_on(async {
            let stop = stop_signal()?;
            // Children are in groups of their own, so they end only by being dropped here.
            tokio::select! {
                outcome = grade(&args) => outcome,
                () = stop => bail!("stopped before the end"),
            }
        })
    });
    let status = outcome.unwrap_or_else(|error: anyhow::Error| {
        eprintln!("bullpen: {error:#}");
        Status::CouldNotGrade
    });
    ExitCode::from(status as u8)
}

async fn grade(args: &Args) -> Result<Status> {
    let plan = Plan::new(args)?;
    let submission = args.submission();
    let command = submission.map(|it| it.command.clone()).unwrap_or_default();
    let launcher = Launcher::new(command, std::env::current_dir()?, plan.limits);
    if let Some(submission @ Submission { each: Some(dir), .. }) = submission {
        return each::grade(&plan, submission, dir, &launcher).await;
    }
    let report = plan.grade(&launcher, submission.and_then(|it| it.build.as_deref()), "").await;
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
