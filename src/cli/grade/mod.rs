//! `bullpen grade`: exits 0 if every case passes, 1 if one fails, and 2 if it could not grade.

mod each;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail};
use clap::{Subcommand, value_parser};
use rand::RngExt;

use super::read_text;
use super::signal::stop_signal;
use crate::course::Rules;
use crate::grade::program::{self, Part};
use crate::grade::{CannotGrade, Case, Findings, Launcher, Limits, Report, Rubric, client, server};

const COULD_NOT_GRADE: u8 = 2;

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
        #[arg(long, value_name = "N", default_value_t = Rules::USUAL.games)]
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

/// All that is the same for every submission.
struct Plan<'a> {
    args: &'a Args,
    seed: u64,
    cases: Vec<Case>,
    limits: Limits,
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
    outcome.unwrap_or_else(|error: anyhow::Error| {
        eprintln!("bullpen: {error:#}");
        COULD_NOT_GRADE.into()
    })
}

async fn grade(args: &Args) -> Result<ExitCode> {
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
    Ok(if report.outcome.is_err() { COULD_NOT_GRADE } else { u8::from(!report.has_passed()) }
        .into())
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

impl<'a> Plan<'a> {
    fn new(args: &'a Args) -> Result<Self> {
        let common = args.common();
        let read = |path: &PathBuf| {
            Rubric::parse(&read_text(path)?)
                .map_err(|why| anyhow!("cannot use {}: {why}", path.display()))
        };
        let rubric = common.rubric.as_ref().map(read).transpose()?.unwrap_or_default();
        let (cases, time) = match args {
            Args::Program { part, .. } => (program::cases(*part), program::TIME),
            Args::Client { .. } => (client::cases(), client::TIME),
            Args::Server { .. } => (server::cases(), server::TIME),
        };
        Ok(Self {
            args,
            seed: common.seed.unwrap_or_else(|| rand::rng().random::<u32>().into()),
            cases: rubric.choose(&cases, &common.case).map_err(|why| anyhow!(why))?,
            limits: rubric.limits(time),
        })
    }

    /// `setting` is the shell's way to the folder that the command is relative to.
    async fn grade(&self, launcher: &Launcher, build: Option<&str>, setting: &str) -> Report {
        let grading = async {
            if let Some(script) = build {
                launcher.build(script).await?;
            }
            match *self.args {
                Args::Program { part, strict, .. } => {
                    program::grade(
                        launcher,
                        &self.cases,
                        &program::Options { part, strict, seed: self.seed },
                    )
                    .await
                }
                Args::Client { games, .. } => {
                    client::grade(launcher, &self.cases, games, self.seed).await
                }
                Args::Server { ref address, .. } => {
                    server::grade(address, &self.cases, self.limits.time, self.seed).await
                }
            }
        };
        let build = build.into_iter().flat_map(|script| ["--build", script]);
        let command = build.chain(["--"]).chain(launcher.command.iter().map(String::as_str));
        let target = match self.args {
            Args::Server { address, .. } => quoted([address.as_str()]),
            _ => quoted(command),
        };
        self.report(grading.await, setting, &target)
    }

    fn report(
        &self,
        outcome: Result<Findings, CannotGrade>,
        setting: &str,
        target: &str,
    ) -> Report {
        let (title, options) = match self.args {
            Args::Program { part, strict, .. } => (
                "grade program",
                format!(" --part {part}{}", if *strict { " --strict" } else { "" }),
            ),
            Args::Client { games, .. } => ("grade client", format!(" --games {games}")),
            Args::Server { .. } => ("grade server", String::new()),
        };
        let rubric =
            self.args.common().rubric.as_deref().and_then(|path| std::path::absolute(path).ok());
        let rubric = rubric.map(|path| format!(" --rubric {}", quoted([&*path.to_string_lossy()])));
        let start = format!(
            "{setting}bullpen {title}{options}{} --seed {}",
            rubric.unwrap_or_default(),
            self.seed
        );
        Report {
            title,
            seed: self.seed,
            outcome,
            cases: self.cases.clone(),
            repeat: (start, target.into()),
        }
    }
}

fn quoted<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    shlex::try_join(words).unwrap_or_default()
}

fn write(path: &Path, text: &str) -> Result<()> {
    let written = path
        .parent()
        .map_or(Ok(()), std::fs::create_dir_all)
        .and_then(|()| std::fs::write(path, text));
    written.with_context(|| format!("cannot write {}", path.display()))
}
