//! Runs a student's commands within limits, and leaves nothing of them behind.

#[cfg_attr(target_os = "linux", path = "activity/linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "activity/portable.rs")]
mod activity;
mod clock;
mod ending;
mod job;
mod machine;
// Linux does not use this module, but runs its tests.
#[cfg(all(test, target_os = "linux"))]
#[path = "activity/portable.rs"]
mod portable;
mod run;
#[cfg(unix)]
mod spawner;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
mod warm;

use std::env::consts::EXE_SUFFIX;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;
use std::{env, fs, io};

use tempfile::NamedTempFile;

pub use self::ending::Ending;
use self::job::{Input, Job, Start};
pub use self::machine::Machine;
pub use self::run::{Printed, Run};
#[cfg(unix)]
pub use self::spawner::spawn_if_asked;
use self::system::Console;
use super::report::excerpt;
use super::sandbox::Policy;
use super::workspace::Workspace;
use super::{CannotGrade, Limits};

const PYTHON_PATH: [&str; 2] = ["-c", "import sys; print(sys.executable)"];
const BUILD_LIMITS: Limits =
    Limits { time: Duration::from_secs(120), output: 4 << 20, memory: 4 << 30 };

/// One submission, ready to run.
pub struct Launcher<'a> {
    pub machine: &'a Machine,
    pub limits: Limits,
    /// Whether a run can be given a clock of its own.
    pub has_fake_clock: bool,
    /// Consoles that can be reused. This field is declared before `workspace` so that it is dropped
    /// first.
    idle: Mutex<Vec<Console>>,
    workspace: Workspace,
}

/// A run that had its whole input from a file.
pub struct Finished {
    pub ending: Ending,
    /// Its standard output, to compare.
    pub output: String,
    /// What it printed, to show.
    pub printed: Printed,
}

/// The kinds of run.
#[derive(Clone, Copy)]
enum Kind<'a> {
    /// The run has no input.
    Batch,
    /// The run reads a terminal. Its clock may be put forward by `clock_ahead` seconds.
    Console { clock_ahead: Option<u32>, is_warm: bool },
    /// The run reads this file.
    Redirected { input: &'a Path },
    /// The run may connect to this port.
    Client { port: u16 },
}

impl<'a> Launcher<'a> {
    /// Builds the submission in its copy.
    pub fn new(
        machine: &'a Machine,
        limits: Limits,
        workspace: Workspace,
    ) -> Result<Self, CannotGrade> {
        let has_fake_clock = machine.has_fake_clock() && !sleeps_in_python(&workspace);
        let mut launcher =
            Self { machine, limits, has_fake_clock, idle: Mutex::default(), workspace };
        if let Some(script) = &launcher.workspace.commands.build {
            launcher.run_to_end(system::shell(script))?;
            #[cfg(target_os = "linux")]
            launcher.make_executable();
        }
        launcher.skip_python_shim();
        Ok(launcher)
    }

    pub fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    /// Runs the command to its end on this input. It may print `more_output` bytes over the limit.
    pub fn run_on(&self, input: &str, more_output: usize) -> Result<Finished, CannotGrade> {
        // The file lies in the workspace, so that the sandbox lets a program open `/dev/stdin`.
        let mut file = NamedTempFile::new_in(self.workspace.root())?;
        file.write_all(input.as_bytes())?;
        let limits = Limits { output: self.limits.output + more_output, ..self.limits };
        let kind = Kind::Redirected { input: file.path() };
        let mut run = self.start(self.workspace.commands.run.clone(), kind, limits)?;
        let ending = run.wait(&|| limits.time)?;
        let finished = Finished { ending, output: run.exact_output(), printed: run.take_printed() };
        self.finish(run);
        Ok(finished)
    }

    /// Whether the command's runs can be forked from a [`warm`] interpreter.
    pub fn can_start_warm(&self) -> bool {
        let Some((program, arguments)) = self.workspace.commands.run.split_first() else {
            return false;
        };
        let is_suited = |program: PathBuf| {
            !program.starts_with(self.workspace.root())
                && warm::suits(&program, arguments, self.machine.variables.keys())
        };
        self.machine.sandbox.is_some() && self.find(program).is_some_and(is_suited)
    }

    /// Starts the command on a terminal. `is_warm` needs [`can_start_warm`](Self::can_start_warm).
    pub fn start_console(
        &self,
        clock_ahead: Option<u32>,
        is_warm: bool,
    ) -> Result<Run<'_>, CannotGrade> {
        let kind = Kind::Console { clock_ahead, is_warm };
        self.start(self.workspace.commands.run.clone(), kind, self.limits)
    }

    /// Ends a run that [`start_console`](Self::start_console) started, and keeps its console so
    /// that the next run starts sooner.
    pub fn finish(&self, run: Run) {
        if let (Some(console), Ok(mut idle)) = (run.finish(), self.idle.lock()) {
            idle.push(console);
        }
    }

    /// Starts the command with `{host}` and `{port}` filled in.
    pub fn start_client(&self, port: u16) -> Result<Run<'_>, CannotGrade> {
        let mut commands = self.workspace.commands.clone();
        commands.replace("{host}", "127.0.0.1");
        commands.replace("{port}", &port.to_string());
        self.start(commands.run, Kind::Client { port }, self.limits)
    }

    /// Runs a step of the build, and returns its output.
    fn run_to_end(&self, words: Vec<String>) -> Result<String, CannotGrade> {
        let limits = Limits { memory: self.limits.memory.max(BUILD_LIMITS.memory), ..BUILD_LIMITS };
        let mut run = self.start(words, Kind::Batch, limits)?;
        match (run.wait(&|| limits.time)?, run.take_printed()) {
            (Ending::Exited(status), printed) if status.success() => Ok(printed.output),
            (ending, printed) => {
                Err(CannotGrade::Build(format!("{ending}\n{}", excerpt(&printed.all()))))
            }
        }
    }

    /// Marks the built program as executable. On some systems `chmod` has no effect in the sandbox,
    /// even when the linker calls it.
    #[cfg(target_os = "linux")]
    fn make_executable(&self) -> Option<()> {
        use std::os::unix::fs::PermissionsExt;

        let program = self.find(self.workspace.commands.run.first()?)?.canonicalize().ok()?;
        let is_in_copy = program.starts_with(self.workspace.root().canonicalize().ok()?);
        is_in_copy.then(|| fs::set_permissions(program, PermissionsExt::from_mode(0o755)))?.ok()
    }

    /// Replaces a pyenv or asdf shim with the Python that it starts. The shim takes several times
    /// as long to start as Python itself.
    fn skip_python_shim(&mut self) {
        let Some(program) =
            self.workspace.commands.run.first().filter(|it| it.starts_with("python"))
        else {
            return;
        };
        if self.find(program).is_some_and(|it| it.parent().is_some_and(|it| it.ends_with("shims")))
            && let Ok(path) =
                self.run_to_end([program, PYTHON_PATH[0], PYTHON_PATH[1]].map(String::from).into())
            && Path::new(path.trim()).is_file()
        {
            self.workspace.commands.run[0] = path.trim().into();
        }
    }

    fn start(
        &self,
        mut words: Vec<String>,
        kind: Kind,
        limits: Limits,
    ) -> Result<Run<'_>, CannotGrade> {
        let (machine, arguments) = (self.machine, words.split_off(1.min(words.len())));
        let program = words.pop().ok_or(io::Error::other("there is no command"))?;
        let found = self.find(&program).map(|it| it.display().to_string());
        let is_missing = found.is_none() && !matches!(kind, Kind::Batch);
        let mut job = Job {
            program: found.unwrap_or_else(|| program.clone()),
            arguments,
            variables: machine.variables.clone(),
            folder: self.workspace.folder(),
            input: match kind {
                Kind::Batch | Kind::Client { .. } => Input::Nothing,
                Kind::Console { .. } => Input::Terminal,
                Kind::Redirected { input } => Input::File(input.into()),
            },
            start: Start::Fresh,
        };
        for name in ["HOME", "TMPDIR", "TEMP"] {
            job.variables
                .entry(name.into())
                .or_insert(self.workspace.scratch().display().to_string());
        }
        if let Kind::Console { clock_ahead, is_warm } = kind {
            let clock = machine.clock.as_ref().filter(|_| self.has_fake_clock).zip(clock_ahead);
            job.variables.extend(clock.iter().flat_map(|(it, seconds)| it.variables(*seconds)));
            if is_warm {
                job.start = Start::Warm { has_fake_clock: clock.is_some() };
            }
        }
        let permit = machine.acquire_permit()?;
        let idle = self.idle.lock().ok().filter(|_| job.input != Input::Nothing);
        let idle = idle.and_then(|mut idle| idle.extract_if(.., |it| it.serves(job.start)).next());
        let console = idle.map_or_else(|| Console::new(self.policy(kind)), Ok)?;
        Run::start(console, &job, permit, &self.workspace, limits).map_err(|error| {
            let name = Path::new(&program).file_name().unwrap_or_default().display().to_string();
            if is_missing {
                CannotGrade::NoSuchCommand(name)
            } else {
                CannotGrade::Run(name, error)
            }
        })
    }

    fn policy(&self, kind: Kind) -> Option<Policy> {
        Some(Policy {
            sandbox: self.machine.sandbox?,
            readable: self.machine.readable.paths().into(),
            writable: self.workspace.root().into(),
            port: if let Kind::Client { port } = kind { Some(port) } else { None },
        })
    }

    /// Finds a program. A bare name is looked up on `PATH` first, and then in the submission's
    /// folder.
    fn find(&self, program: &str) -> Option<PathBuf> {
        // On Windows, `hw` stands for `hw.exe`.
        let file = format!("{}{EXE_SUFFIX}", program.trim_end_matches(EXE_SUFFIX));
        let is_bare = Path::new(program).components().count() == 1;
        let search = self
            .machine
            .variables
            .get("PATH")
            .filter(|_| is_bare)
            .into_iter()
            .flat_map(env::split_paths);
        let folders = search.filter(|it| it.is_absolute()).chain([self.workspace.folder()]);
        folders.map(|folder| folder.join(&file)).find(|path| path.is_file())
    }
}

/// Whether a submission may call `time.sleep`. From Python 3.11 that call fails under libfaketime
/// 0.9.10, so such a program keeps the real clock.
fn sleeps_in_python(workspace: &Workspace) -> bool {
    let mut scripts =
        workspace.files().into_iter().filter(|it| it.extension().is_some_and(|it| it == "py"));
    scripts
        .any(|it| fs::read(it).is_ok_and(|text| String::from_utf8_lossy(&text).contains("sleep(")))
}
