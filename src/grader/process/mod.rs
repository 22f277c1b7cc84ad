//! Runs a student's command within limits, and leaves nothing of it behind. This is no sandbox.

mod run;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{env, io};

use tempfile::TempDir;
use tokio::process::Command;
use tokio::sync::RwLock;

pub use self::run::{Ending, Run};
pub use self::system::quoted;
use super::{CannotGrade, Limits};

/// The only variables that a child inherits.
const INHERITED: [&str; 3] = ["PATH", "SystemRoot", "PATHEXT"];
/// A build also needs to find its toolchain.
const INHERITED_BY_BUILD: [&str; 5] =
    ["HOME", "USERPROFILE", "JAVA_HOME", "CARGO_HOME", "RUSTUP_HOME"];
const BUILD_LIMITS: Limits = Limits { time: Duration::from_secs(300), output: 4 << 20 };

#[derive(Clone, Debug)]
pub struct Launcher {
    pub command: Vec<String>,
    /// The absolute folder that the command's paths are relative to.
    pub folder: PathBuf,
    pub limits: Limits,
    /// Every run shares this, and one that must have the machine to itself takes all of it.
    pub machine: Arc<RwLock<()>>,
}

impl Launcher {
    pub fn new(command: Vec<String>, folder: PathBuf, limits: Limits) -> Self {
        Self {
            command,
            folder,
            limits,
            machine: Arc::new(RwLock::with_max_readers((), Self::runs_at_once())),
        }
    }

    /// More than this would slow each other enough to time out.
    pub fn runs_at_once() -> u32 {
        2 * std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32).max(2)
    }

    pub fn start(&self) -> Result<Run, CannotGrade> {
        let scratch = TempDir::new()?;
        let (program, arguments) =
            self.command.split_first().ok_or(io::Error::other("no command"))?;
        let mut command = clean(Command::new(self.resolve_program(program)), &scratch);
        for (before, argument) in self.command.iter().zip(arguments) {
            // A Python module or a Java class may share its name with a folder, and is no path.
            let is_name = before == "-m" || self.folder.join(format!("{argument}.class")).exists();
            command.arg(if is_name { argument.clone() } else { self.resolve(argument) });
        }
        // Java and Python find those in the working folder, which is no longer the caller's.
        command.current_dir(&scratch).env("HOME", scratch.path());
        command.envs(["CLASSPATH", "PYTHONPATH"].map(|name| (name, &self.folder)));
        Run::spawn(command, scratch, self.limits.output)
            .map_err(|it| CannotGrade::Run(program.clone(), it))
    }

    /// A run may time out only because the machine was busy, so it is repeated with nothing else running.
    pub async fn retry_alone<T>(
        &self,
        attempt: impl AsyncFn() -> Result<T, CannotGrade>,
        timed_out: impl FnOnce(&T) -> bool,
    ) -> Result<T, CannotGrade> {
        let shared = self.machine.read().await;
        let outcome = attempt().await?;
        if !timed_out(&outcome) {
            return Ok(outcome);
        }
        drop((outcome, shared));
        let _alone = self.machine.write().await;
        attempt().await
    }

    /// Runs a shell command in the folder itself.
    pub async fn build(&self, script: &str) -> Result<(), CannotGrade> {
        let _turn = self.machine.read().await;
        let scratch = TempDir::new()?;
        let mut command = clean(system::shell(script), &scratch);
        command.current_dir(&self.folder).envs(variables(&INHERITED_BY_BUILD));
        let mut run = Run::spawn(command, scratch, BUILD_LIMITS.output)?;
        run.end_input();
        match run.watch(BUILD_LIMITS.time, |_| false).await {
            Ending::Exited(status) if status.success() => Ok(()),
            ending => Err(CannotGrade::Build(format!("{ending}\n{}", run.printed()))),
        }
    }

    /// A bare name means what it does in a shell, unless only the folder has such a program.
    fn resolve_program(&self, program: &str) -> String {
        let is_bare = Path::new(program).components().count() == 1;
        let search = env::var_os("PATH").unwrap_or_default();
        // On Windows, `hw` stands for `hw.exe`.
        let file = format!("{}{EXE_SUFFIX}", program.trim_end_matches(EXE_SUFFIX));
        if is_bare && env::split_paths(&search).any(|folder| folder.join(&file).is_file()) {
            return program.into();
        }
        self.find(&file).unwrap_or_else(|| self.resolve(program))
    }

    /// Makes an argument absolute if it, or what follows its `=`, names a file in the folder.
    fn resolve(&self, argument: &str) -> String {
        let keyed = || {
            let (key, path) = argument.split_once('=')?;
            Some(format!("{key}={}", self.find(path)?))
        };
        self.find(argument).or_else(keyed).unwrap_or_else(|| argument.into())
    }

    /// The absolute path of something in the folder.
    fn find(&self, path: &str) -> Option<String> {
        let joined = Some(self.folder.join(path)).filter(|it| !path.is_empty() && it.exists());
        Some(joined?.to_str()?.to_owned())
    }
}

fn variables(names: &[&'static str]) -> impl Iterator<Item = (&'static str, std::ffi::OsString)> {
    names.iter().filter_map(|&name| Some((name, env::var_os(name)?)))
}

fn clean(mut command: Command, scratch: &TempDir) -> Command {
    command.env_clear().envs(variables(&INHERITED)).env("LANG", "C.UTF-8").env("TERM", "dumb");
    command.envs(["TMPDIR", "TEMP"].map(|name| (name, scratch.path())));
    command
}
