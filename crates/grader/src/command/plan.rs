//! From the arguments to a submission's report.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use anyhow::{Result, ensure};
use itertools::Itertools;
use rand::RngExt;
use tokio::runtime::Runtime;

use super::args::Args;
use super::given::Given;
use super::homework::Homework;
use super::repeat;
use crate::language::SourceFile;
use crate::prepare::listed;
use crate::toolchain::sources;
use crate::workspace::{OWN_FILE, Workspace};
use crate::{
    CannotGrade, Case, Commands, Findings, Launcher, Limits, Machine, Preparation, Prepared,
    Remarks, Report, Sandbox, Source, cases, client, is_source, program, server,
};

/// Without a clock for each run, a submission spends ten seconds asleep, so many must overlap.
const MAX_AT_ONCE: usize = 64;
const STOP_CHECK: Duration = Duration::from_millis(50);

/// All that is the same for every submission.
pub struct Plan<'a> {
    pub args: &'a Args,
    pub given: Given,
    pub homework: Homework,
    pub machine: Machine,
    /// How many submissions are graded at once.
    pub at_once: usize,
    limits: Limits,
}

pub fn runtime() -> io::Result<Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()
}

pub fn random_seed() -> u64 {
    rand::rng().random::<u32>().into()
}

impl<'a> Plan<'a> {
    /// No submission may read what is `private`.
    pub fn new(args: &'a Args, private: Vec<PathBuf>) -> Result<Self> {
        let (homework, submission) = (Homework::read(args)?, args.submission());
        let given = submission.map(Given::of).transpose()?.unwrap_or_default();
        let time = match args {
            Args::Program { .. } => program::TIME,
            Args::Cases { .. } => cases::TIME,
            Args::Client { .. } => client::TIME,
            Args::Server { .. } => server::TIME,
        };
        let sandbox = submission.filter(|it| !it.no_sandbox).map(|_| Sandbox::new()).transpose()?;
        let variables = submission.map_or(&[][..], |it| &it.env);
        let program =
            given.commands.as_ref().and_then(|it| it.run.first().cloned()).unwrap_or_default();
        let jobs = submission.and_then(|it| it.jobs).map(usize::from);
        let mut machine = Machine::new(
            sandbox,
            variables,
            private,
            &program,
            jobs.unwrap_or_else(Machine::runs_at_once),
        );
        ensure!(
            !matches!(args, Args::Client { .. }) || machine.limit_ports() || args.allows_network(),
            "nothing was graded, because a bot could connect to any computer from here. The \
             sandbox can prevent that only on Linux 6.7 or later, or where user namespaces are \
             allowed.\nGrade on such a system, or disconnect this one and add --allow-network"
        );
        let at_once = jobs.unwrap_or(match machine.has_fake_clock() {
            true => Machine::runs_at_once().min(MAX_AT_ONCE),
            false => MAX_AT_ONCE,
        });
        Ok(Self { args, given, limits: homework.rubric.limits(time), homework, machine, at_once })
    }

    pub fn preparation(&self) -> Preparation<'_> {
        self.args.preparation(self.given.commands.clone(), &self.homework.handouts)
    }

    /// All that the cases' points depend on, but for the seed and the submission.
    pub fn settings(&self) -> String {
        let Homework { rubric, cases, hidden, folder, handouts, .. } = &self.homework;
        let options = repeat::options(self.args, &folder.digest());
        let own = self.args.submission().map(|it| (&it.env, it.no_sandbox));
        let marking = (cases, hidden, &rubric.wording, &rubric.source, &handouts.digest);
        format!(
            "{options:?} {own:?} {marking:?} {:?} {}",
            self.limits,
            self.machine.has_fake_clock()
        )
    }

    pub fn grade(&self, prepared: &Prepared, seed: u64) -> Result<Findings, CannotGrade> {
        let grade = |commands: &Commands| self.grade_with(prepared, commands, seed);
        match (grade(&prepared.commands), &prepared.repair) {
            (Err(CannotGrade::Build(_)), Some(repair)) => repair.retry(&prepared.commands, grade),
            (outcome, _) => outcome,
        }
    }

    fn grade_with(
        &self,
        prepared: &Prepared,
        commands: &Commands,
        seed: u64,
    ) -> Result<Findings, CannotGrade> {
        let (Homework { rubric, cases, handouts, .. }, source) = (&self.homework, &prepared.source);
        let check_for = |case: &Case| rubric.source_check(case);
        let to_run = cases.iter().filter(|it| check_for(it).is_none()).copied().collect_vec();
        let mut workspace = self.copy(source, commands).map_err(CannotGrade::Copy)?;
        let own = match to_run.len() < cases.len() {
            true => self.own_sources(prepared, &workspace).map_err(CannotGrade::Copy)?,
            false => Vec::new(),
        };
        let changed = handouts.put_into(&mut workspace).map_err(CannotGrade::Copy)?;
        let mut findings = self.run(workspace, (source, commands), &to_run, seed)?;

        let names = match source {
            Source::File(_) => OWN_FILE.into(),
            _ => listed(&own.iter().map(|it| it.path.clone()).collect_vec()),
        };
        for (case, check) in cases.iter().filter_map(|it| Some((*it, check_for(it)?))) {
            match check.why_left_out(&own) {
                Some(note) => findings.notes.push(note),
                None => findings.verdicts.push((case, check.judge(&own, &names))),
            }
        }
        if findings.verdicts.is_empty() {
            findings.doubt.get_or_insert("no case is for this program's language".into());
        }
        let has_failed = findings.verdicts.iter().any(|it| it.1.is_err());
        for path in changed.iter().map(|it| &it.path) {
            findings
                .notes
                .push(format!("The course's {path} was used, and not the one handed in."));
            if has_failed && is_source(path) {
                findings
                    .doubt
                    .get_or_insert(format!("the program may need its own version of {path}"));
            }
        }
        Ok(findings)
    }

    /// A copy of the submission. The cases may lie among its files, so their answers are removed.
    fn copy(&self, source: &Source, commands: &Commands) -> io::Result<Workspace> {
        let Homework { folder, handouts, .. } = &self.homework;
        let texts = handouts.sources.iter().map(|it| &*it.text).collect_vec();
        let workspace = self.machine.workspace(source, commands, &texts)?;
        workspace.files().iter().filter(|it| folder.is_answer(it)).try_for_each(fs::remove_file)?;
        Ok(workspace)
    }

    /// The sources that the student wrote for this program. `copy` has not been built yet.
    fn own_sources(&self, prepared: &Prepared, copy: &Workspace) -> io::Result<Vec<SourceFile>> {
        let mut sources = match (&prepared.parts, &prepared.source) {
            (Some(parts), _) => parts.clone(),
            (None, Source::Folder(path) | Source::File(path)) => sources::read(path)?,
            // Only the copy tells which of the caller's files are the submission.
            (None, Source::Caller(_)) => {
                let read = |file: &PathBuf| {
                    SourceFile::read(file, copy.without_paths(&file.to_string_lossy()))
                };
                copy.files().iter().map(read).flatten_ok().try_collect()?
            }
        };
        sources.retain(|it| self.homework.handouts.is_own_work(it));
        Ok(sources)
    }

    /// Builds the copy, and runs the grader's own cases.
    fn run(
        &self,
        workspace: Workspace,
        (source, commands): (&Source, &Commands),
        cases: &[Case],
        seed: u64,
    ) -> Result<Findings, CannotGrade> {
        let Homework { rubric, hidden, folder, handouts, .. } = &self.homework;
        let launch = |workspace| Launcher::new(&self.machine, self.limits, workspace);
        let launch_again = || {
            let mut workspace = self.copy(source, commands).map_err(CannotGrade::Copy)?;
            handouts.put_into(&mut workspace).map_err(CannotGrade::Copy)?;
            launch(workspace)
        };
        let launcher = launch(workspace)?;
        match *self.args {
            _ if cases.is_empty() => Ok(Findings::default()),
            Args::Program { part, strict, no_warm_start, .. } => {
                let (wording, may_start_warm) = (rubric.wording.clone(), !no_warm_start);
                let options = program::Options { part, strict, seed, wording, may_start_warm };
                program::grade(launcher, launch_again, cases, &options)
            }
            Args::Cases { strict, .. } => {
                let options = cases::Options { folder, is_strict: strict, hidden };
                cases::grade(launcher, launch_again, cases, &options)
            }
            Args::Client { ref task, .. } => {
                let task = task.task().map_err(io::Error::other)?;
                runtime()?.block_on(client::grade(&launcher, cases, &task, seed))
            }
            Args::Server { ref address, .. } => self.grade_server(address, seed),
        }
    }

    fn grade_server(&self, address: &str, seed: u64) -> Result<Findings, CannotGrade> {
        runtime()?.block_on(async {
            let stopped = async {
                while self.machine.require_running().is_ok() {
                    tokio::time::sleep(STOP_CHECK).await;
                }
            };
            tokio::select! {
                outcome = server::grade(address, &self.homework.cases, self.limits.time, seed) => outcome,
                () = stopped => Err(CannotGrade::Stopped),
            }
        })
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
                repeat::command(self.args, &self.given, &self.homework.handouts, seed, &it),
                it.remarks,
                it.source.own_file(),
            ),
            Err(why) => (Arc::new(Err(why)), Default::default(), Remarks::default(), None),
        };
        let Homework { rubric, cases, .. } = &self.homework;
        let is_left_out = |case: &Case| {
            let lacks_case = |it: &Findings| it.verdicts.iter().all(|it| it.0.name != case.name);
            rubric.source_check(case).is_some() && (*outcome).as_ref().is_ok_and(lacks_case)
        };
        let full_points = cases.iter().map(|it| it.weight).sum();
        let cases = cases.iter().filter(|it| !is_left_out(it)).copied().collect();
        let is_class = self.args.submission().is_some_and(|it| it.class.each.is_some());
        Report {
            title: repeat::title(self.args),
            full_points,
            is_partial: !is_class && !self.args.common().case.is_empty(),
            seed,
            outcome,
            cases,
            repeat,
            remarks,
            own_file,
            is_reviewed: false,
            caveats: Vec::from_iter(self.homework.about_absent()),
            penalty: 0.0,
        }
    }

    /// Warns, once for all these reports, if any was marked on few random codes.
    pub fn advise<'r>(&self, reports: impl IntoIterator<Item = &'r Report>) {
        let count =
            reports.into_iter().flat_map(|it| &*it.outcome).filter(|it| it.had_few_draws).count();
        if count > 0 {
            let remedy = match self.machine.has_fake_clock() {
                true => {
                    "libfaketime does not reach a program that is linked statically, or a Python program that sleeps"
                }
                false => "Install libfaketime to give each run its own clock",
            };
            eprintln!(
                "{count} seeded from the clock, so few random codes were seen and a rare fault in them may pass. {remedy}."
            );
        }
    }
}
