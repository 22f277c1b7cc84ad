//! From the arguments to a submission's report.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use rand::RngExt;
use tokio::runtime::Runtime;

use super::args::{Args, Common};
use super::repeat;
use crate::files;
use crate::program::Wording;
use crate::{
    CannotGrade, Case, Commands, Findings, Launcher, Limits, Machine, Prepared, Remarks, Report,
    Rubric, Sandbox, Source, client, program, server,
};

/// Without a clock for each run, a submission spends ten seconds asleep, so many must overlap.
const MAX_AT_ONCE: usize = 64;
const STOP_CHECK: Duration = Duration::from_millis(50);

/// All that is the same for every submission.
pub struct Plan<'a> {
    pub args: &'a Args,
    pub cases: Vec<Case>,
    pub machine: Machine,
    /// How many submissions are graded at once.
    pub at_once: usize,
    limits: Limits,
    wording: Wording,
}

pub fn runtime() -> io::Result<Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()
}

pub fn random_seed() -> u64 {
    rand::rng().random::<u32>().into()
}

/// The rubric, and the cases that it and the arguments choose.
pub fn rubric_and_cases(args: &Args) -> Result<(Rubric, Vec<Case>)> {
    let Common { rubric, case, .. } = args.common();
    let read = |path: &PathBuf| {
        Rubric::parse(&files::decode(&files::read(path)?))
            .map_err(|why| anyhow!("cannot use {}: {why}", path.display()))
    };
    let rubric = rubric.as_ref().map(read).transpose()?.unwrap_or_default();
    let cases = match args {
        Args::Program { part, .. } => program::cases(*part),
        Args::Client { task, .. } => client::cases(&task.task()?),
        Args::Server { .. } => server::cases(),
    };
    let cases = rubric.choose(&cases, case).map_err(|why| anyhow!(why))?;
    Ok((rubric, cases))
}

impl<'a> Plan<'a> {
    /// No submission may read what is `private`.
    pub fn new(args: &'a Args, private: Vec<PathBuf>) -> Result<Self> {
        let ((rubric, cases), submission) = (rubric_and_cases(args)?, args.submission());
        let time = match args {
            Args::Program { .. } => program::TIME,
            Args::Client { .. } => client::TIME,
            Args::Server { .. } => server::TIME,
        };
        let sandbox = submission.filter(|it| !it.no_sandbox).map(|_| Sandbox::new()).transpose()?;
        let variables = submission.map_or(&[][..], |it| &it.env);
        let program =
            submission.and_then(|it| it.commands()?.run.first().cloned()).unwrap_or_default();
        let jobs = submission.and_then(|it| it.jobs).map(usize::from);
        let mut machine = Machine::new(
            sandbox,
            variables,
            private,
            &program,
            jobs.unwrap_or_else(Machine::runs_at_once),
        );
        if matches!(args, Args::Client { .. }) && !machine.limit_ports() {
            eprintln!(
                "A client's TCP connections are not limited here. That needs Linux 6.7, or user namespaces."
            );
        }
        let at_once = jobs.unwrap_or(match machine.has_fake_clock() {
            true => Machine::runs_at_once().min(MAX_AT_ONCE),
            false => MAX_AT_ONCE,
        });
        Ok(Self {
            args,
            cases,
            machine,
            at_once,
            limits: rubric.limits(time),
            wording: rubric.wording,
        })
    }

    /// All that a mark depends on, but for the seed and the submission.
    pub fn settings(&self) -> String {
        let options = repeat::options(self.args);
        let own = self.args.submission().map(|it| (&it.env, it.no_sandbox));
        let Self { cases, limits, wording, machine, .. } = self;
        format!("{options:?} {own:?} {cases:?} {limits:?} {wording:?} {}", machine.has_fake_clock())
    }

    pub fn grade(&self, prepared: &Prepared, seed: u64) -> Result<Findings, CannotGrade> {
        let grade = |commands: &Commands| self.grade_with(&prepared.source, commands, seed);
        match (grade(&prepared.commands), &prepared.repair) {
            (Err(CannotGrade::Build(_)), Some(repair)) => repair.retry(&prepared.commands, grade),
            (outcome, _) => outcome,
        }
    }

    fn grade_with(
        &self,
        source: &Source,
        commands: &Commands,
        seed: u64,
    ) -> Result<Findings, CannotGrade> {
        let cases = &self.cases;
        let launch = || Launcher::new(&self.machine, self.limits, source, commands);
        match *self.args {
            Args::Program { part, strict, .. } => {
                let options =
                    program::Options { part, strict, seed, wording: self.wording.clone() };
                program::grade(&launch()?, cases, &options)
            }
            Args::Client { ref task, .. } => {
                let task = task.task().map_err(io::Error::other)?;
                runtime()?.block_on(client::grade(&launch()?, cases, &task, seed))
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

    pub fn report(
        &self,
        prepared: Result<Prepared, CannotGrade>,
        seed: u64,
        grade: impl FnOnce(&Prepared) -> Arc<Result<Findings, CannotGrade>>,
    ) -> Report {
        let (outcome, repeat, remarks, own_file) = match prepared {
            Ok(it) => (
                grade(&it),
                repeat::command(self.args, seed, &it),
                it.remarks,
                it.source.own_file(),
            ),
            Err(why) => (Arc::new(Err(why)), Default::default(), Remarks::default(), None),
        };
        let (title, cases) = (repeat::title(self.args), self.cases.clone());
        Report { title, seed, outcome, cases, repeat, remarks, own_file, is_reviewed: false }
    }

    /// Warns, once for all these reports, if any was marked on few random codes.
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
