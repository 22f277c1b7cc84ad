//! From the arguments to a submission's report.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use rand::RngExt;
use tokio::runtime::Runtime;

use super::{Args, Submission, repeat};
use crate::cli::read_text;
use crate::grader::program::Wording;
use crate::grader::{
    CannotGrade, Case, Findings, Launcher, Limits, Machine, Report, Rubric, Sandbox, Source,
    client, program, server,
};

const STOP_CHECK: Duration = Duration::from_millis(50);

/// All that is the same for every submission.
pub struct Plan<'a> {
    pub args: &'a Args,
    pub seed: u64,
    pub cases: Vec<Case>,
    pub machine: Machine,
    limits: Limits,
    wording: Wording,
}

pub fn runtime() -> io::Result<Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()
}

impl<'a> Plan<'a> {
    /// No submission may read what is `private`.
    pub fn new(args: &'a Args, private: Vec<PathBuf>) -> Result<Self> {
        let (common, submission) = (args.common(), args.submission());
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
        let sandbox = submission.filter(|it| !it.no_sandbox).map(|_| Sandbox::new()).transpose()?;
        let variables = submission.map_or(&[][..], |it| &it.env);
        let program = submission.and_then(|it| it.command.first()).map_or("", String::as_str);
        let mut machine = Machine::new(sandbox, variables, private, program);
        if matches!(args, Args::Client { .. }) && !machine.limit_ports() {
            eprintln!(
                "A client's TCP connections are not limited here. That needs Linux 6.7, or user namespaces."
            );
        }
        Ok(Self {
            args,
            seed: common.seed.unwrap_or_else(|| rand::rng().random::<u32>().into()),
            cases: rubric.choose(&cases, &common.case).map_err(|why| anyhow!(why))?,
            machine,
            limits: rubric.limits(time),
            wording: rubric.wording,
        })
    }

    pub fn grade(&self, source: &Source) -> Result<Findings, CannotGrade> {
        let (cases, seed) = (&self.cases, self.seed);
        let launch = |submission: &Submission| {
            Launcher::new(
                &self.machine,
                self.limits,
                source,
                &submission.commands().for_submission(&source.placeholder()),
            )
        };
        match *self.args {
            Args::Program { part, strict, ref submission, .. } => {
                let options =
                    program::Options { part, strict, seed, wording: self.wording.clone() };
                program::grade(&launch(submission)?, cases, &options)
            }
            Args::Client { games, ref submission, .. } => {
                let launcher = launch(submission)?;
                runtime()?.block_on(client::grade(&launcher, cases, games, seed))
            }
            Args::Server { ref address, .. } => runtime()?.block_on(async {
                let stopped = async {
                    while self.machine.require_running().is_ok() {
                        tokio::time::sleep(STOP_CHECK).await;
                    }
                };
                tokio::select! {
                    outcome = server::grade(address, cases, self.limits.time, seed) => outcome,
                    () = stopped => Err(CannotGrade::Stopped),
                }
            }),
        }
    }

    pub fn report(&self, outcome: Arc<Result<Findings, CannotGrade>>, source: &Source) -> Report {
        Report {
            title: repeat::title(self.args),
            seed: self.seed,
            outcome,
            cases: self.cases.clone(),
            repeat: repeat::command(self.args, self.seed, source),
        }
    }

    /// Says once what would make these marks better.
    pub fn advise<'r>(&self, reports: impl IntoIterator<Item = &'r Report>) {
        let count =
            reports.into_iter().flat_map(|it| &*it.outcome).filter(|it| it.had_few_draws).count();
        if count > 0 {
            let remedy = match self.machine.has_fake_clock() {
                true => "libfaketime does not reach a program that is linked statically",
                false => "Install libfaketime to give each run its own clock",
            };
            eprintln!(
                "{count} seeded from the clock, so few random codes were seen and a rare fault in them may pass. {remedy}."
            );
        }
    }
}
