//! From the arguments to a report, and to the command that repeats it.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use rand::RngExt;

use super::Args;
use crate::cli::read_text;
use crate::grader::{
    CannotGrade, Case, Findings, Launcher, Limits, Report, Rubric, client, program, quoted, server,
};

/// All that is the same for every submission.
pub struct Plan<'a> {
    args: &'a Args,
    pub seed: u64,
    pub cases: Vec<Case>,
    pub limits: Limits,
}

impl<'a> Plan<'a> {
    pub fn new(args: &'a Args) -> Result<Self> {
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
    pub async fn grade(&self, launcher: &Launcher, build: Option<&str>, setting: &str) -> Report {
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
