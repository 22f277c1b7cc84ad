//! What all the runs of one grading share.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use futures::executor::block_on;
use tokio::sync::{Semaphore, SemaphorePermit};

use super::clock::FakeClock;
use super::job::Job;
use super::system::Console;
use crate::language::Toolchain;
use crate::sandbox::{Policy, Readable, Sandbox};
use crate::workspace::Workspace;
use crate::{CannotGrade, Commands, Source};

/// The only variables that a submission inherits, besides those that lead to a toolchain.
const INHERITED: [&str; 3] = ["PATH", "SystemRoot", "PATHEXT"];
/// Variables that every run gets, besides those of the toolchains.
const FIXED: [(&str, &str); 2] = [("LANG", "C.UTF-8"), ("TERM", "dumb")];
/// A run spends part of its time waiting for the grader, so it takes several to keep a core busy.
const RUNS_FOR_A_CORE: usize = 3;
const OPEN_FILES: u64 = 8192;
const STOP_CHECK: Duration = Duration::from_millis(20);

pub struct Machine {
    pub(super) sandbox: Option<Sandbox>,
    pub(super) readable: Readable,
    pub(super) variables: BTreeMap<String, String>,
    pub(super) clock: Option<FakeClock>,
    /// A permit for each command that may run at once. Closing the semaphore stops the grading.
    permits: Semaphore,
}

/// The right to run one command.
pub struct RunPermit<'a> {
    pub machine: &'a Machine,
    _permit: SemaphorePermit<'a>,
}

impl Machine {
    /// `private` is what no submission may read, `program` is the first word of their command, and
    /// `jobs` is how many commands may run at once.
    pub fn new(
        sandbox: Option<Sandbox>,
        extra_variables: &[(String, String)],
        mut private: Vec<PathBuf>,
        program: &str,
        jobs: usize,
    ) -> Self {
        // Even unconfined, a submission then cannot reach this process's memory or open files.
        #[cfg(target_os = "linux")]
        rustix::process::set_dumpable_behavior(rustix::process::DumpableBehavior::NotDumpable).ok();
        // Each console holds five files. If the limit cannot be raised, a run that meets it says
        // so.
        rlimit::increase_nofile_limit(OPEN_FILES).ok();
        let rustup = env::home_dir().map(|home| home.join(".rustup")).filter(|it| it.is_dir());
        let inherited = Toolchain::all().flat_map(|it| it.inherited.iter().chain(it.homes));
        let fixed = Toolchain::all().flat_map(|it| it.variables).chain(&FIXED);
        let variables: BTreeMap<_, _> = (rustup
            .map(|it| ("RUSTUP_HOME", it.display().to_string())))
        .into_iter()
        .chain(inherited.chain(&INHERITED).filter_map(|&name| Some((name, env::var(name).ok()?))))
        .chain(fixed.map(|&(name, value)| (name, value.into())))
        .map(|(name, value)| (name.into(), value))
        .chain(extra_variables.iter().cloned())
        .collect();
        private.extend(env::home_dir().into_iter().chain([env::temp_dir()]));
        let readable = Readable::new(&private, |name| variables.get(name).cloned(), program);
        let clock = FakeClock::find(&variables);
        Self { sandbox, readable, variables, clock, permits: Semaphore::new(jobs) }
    }

    /// Restricts clients to connecting to the grader's port, and returns whether this system can.
    pub fn limit_ports(&mut self) -> bool {
        let Some(sandbox) = self.sandbox.filter(|it| !it.limits_ports()).map(Sandbox::isolating)
        else {
            return true;
        };
        let policy = Policy {
            sandbox,
            readable: self.readable.paths().into(),
            writable: "/dev/null".into(),
            port: Some(0),
        };
        let job = Job { program: "/bin/sh".into(), folder: "/".into(), ..Job::default() };
        let works = Console::new(Some(policy)).and_then(|mut it| it.start(&job)).is_ok();
        if works {
            self.sandbox = Some(sandbox);
        }
        works
    }

    pub fn runs_at_once() -> usize {
        RUNS_FOR_A_CORE * thread::available_parallelism().map_or(1, NonZero::get)
    }

    /// See [`Source::fingerprint`].
    pub fn fingerprint(&self, source: &Source, commands: &Commands) -> io::Result<Vec<u8>> {
        source.fingerprint(commands, &self.readable)
    }

    /// Copies a submission into a folder, with the teacher's files that the commands name.
    pub fn copy(&self, source: &Source, commands: &Commands, to: &Path) -> io::Result<()> {
        source.copy(commands, &self.readable, to)
    }

    /// See [`Workspace::new`].
    pub fn workspace(
        &self,
        source: &Source,
        commands: &Commands,
        handouts: &[&str],
    ) -> io::Result<Workspace> {
        Workspace::new(source, commands, handouts, &self.readable)
    }

    /// Whether a run can be given a clock of its own.
    pub fn has_fake_clock(&self) -> bool {
        self.clock.is_some()
    }

    /// Makes every run, and every wait for one, end in [`CannotGrade::Stopped`].
    pub fn stop(&self) {
        self.permits.close();
    }

    pub fn require_running(&self) -> Result<(), CannotGrade> {
        if self.permits.is_closed() { Err(CannotGrade::Stopped) } else { Ok(()) }
    }

    pub fn sleep(&self, time: Duration) -> Result<(), CannotGrade> {
        let start = Instant::now();
        while let Some(left) = time.checked_sub(start.elapsed()) {
            self.require_running()?;
            thread::sleep(left.min(STOP_CHECK));
        }
        Ok(())
    }

    pub(super) fn acquire_permit(&self) -> Result<RunPermit<'_>, CannotGrade> {
        let permit = block_on(self.permits.acquire()).or(Err(CannotGrade::Stopped))?;
        Ok(RunPermit { machine: self, _permit: permit })
    }
}
