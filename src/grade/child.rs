//! Runs a student's command within limits, and leaves nothing of it behind. This is no sandbox.

use std::env;
use std::fmt;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::time::Duration;

use tempfile::TempDir;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::process::{Child, ChildStderr, ChildStdin, Command};
use tokio::sync::RwLock;
use tokio::time::{Instant, sleep, sleep_until};

use super::{CannotGrade, Limits};

/// The only variables that a child inherits.
const INHERITED: [&str; 3] = ["PATH", "SystemRoot", "PATHEXT"];
/// A build also needs to find its toolchain.
const INHERITED_BY_BUILD: [&str; 5] =
    ["HOME", "USERPROFILE", "JAVA_HOME", "CARGO_HOME", "RUSTUP_HOME"];
const BUILD_LIMITS: Limits = Limits { time: Duration::from_secs(300), output: 4 << 20 };
/// How long output may still arrive after the program has exited.
const DRAIN: Duration = Duration::from_millis(250);
/// Output that has rested this long is looked at.
const LULL: Duration = Duration::from_millis(2);

#[derive(Clone, Debug)]
pub struct Launcher {
    pub command: Vec<String>,
    /// The absolute folder that the command's paths are relative to.
    pub folder: PathBuf,
    pub limits: Limits,
    /// Every run shares this, and one that must have the machine to itself takes all of it.
    pub machine: Arc<RwLock<()>>,
}

/// Why the grader stopped reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It had seen enough.
    Satisfied,
    Exited(ExitStatus),
    TimedOut(Duration),
    Flooded(usize),
}

pub struct Run {
    child: Child,
    group: Group,
    input: Option<ChildStdin>,
    screen: Option<Box<dyn AsyncRead + Unpin + Send>>,
    stderr: Option<ChildStderr>,
    status: Option<ExitStatus>,
    limit: usize,
    pub typed: String,
    output: Vec<u8>,
    errors: Vec<u8>,
    _scratch: TempDir,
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

    /// More than this would time out through crowding alone.
    pub fn runs_at_once() -> u32 {
        2 * std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32).max(2)
    }

    pub fn start(&self) -> Result<Run, CannotGrade> {
        let scratch = TempDir::new()?;
        let (program, arguments) =
            self.command.split_first().ok_or(io::Error::other("no command"))?;
        let mut command = clean_command(&self.resolve_program(program), &scratch);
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

    /// A try that times out may only have been crowded, so it is made again with the machine to itself.
    pub async fn patiently<T>(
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
        let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
        let scratch = TempDir::new()?;
        let mut command = clean_command(shell, &scratch);
        command.args([flag, script]).current_dir(&self.folder).envs(variables(&INHERITED_BY_BUILD));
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
        let is_on_path = env::split_paths(&search).any(|folder| folder.join(program).is_file());
        if is_bare && is_on_path { program.into() } else { self.resolve(program) }
    }

    /// Makes an argument absolute if it, or what follows its `=`, names a file in the folder.
    fn resolve(&self, argument: &str) -> String {
        let absolute = |path: &str| {
            let joined = Some(self.folder.join(path)).filter(|it| !path.is_empty() && it.exists());
            Some(joined?.to_str()?.to_owned())
        };
        let keyed = || {
            argument
                .split_once('=')
                .and_then(|(key, path)| Some(format!("{key}={}", absolute(path)?)))
        };
        absolute(argument).or_else(keyed).unwrap_or_else(|| argument.into())
    }
}

fn variables(names: &[&'static str]) -> impl Iterator<Item = (&'static str, std::ffi::OsString)> {
    names.iter().filter_map(|&name| Some((name, env::var_os(name)?)))
}

fn clean_command(program: &str, scratch: &TempDir) -> Command {
    let mut command = Command::new(program);
    command.env_clear().envs(variables(&INHERITED)).env("LANG", "C.UTF-8").env("TERM", "dumb");
    command.envs(["TMPDIR", "TEMP"].map(|name| (name, scratch.path())));
    command
}

impl Run {
    fn spawn(mut command: Command, scratch: TempDir, limit: usize) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
        let (mut child, screen) = system::spawn(command)?;
        Ok(Self {
            group: Group(child.id()),
            input: child.stdin.take(),
            screen: Some(screen),
            stderr: child.stderr.take(),
            child,
            status: None,
            limit,
            typed: String::new(),
            output: Vec::new(),
            errors: Vec::new(),
            _scratch: scratch,
        })
    }

    /// Types no more than a pipe holds, so this never waits for the program.
    pub async fn type_in(&mut self, text: &str) {
        self.typed += text;
        if let Some(input) = &mut self.input {
            // A program that has stopped reading is judged by what it printed.
            let _ = input.write_all(text.as_bytes()).await;
        }
    }

    pub fn end_input(&mut self) {
        self.input = None;
    }

    /// Reads until `is_enough` accepts the whole lines so far, or the program or a limit ends it.
    pub async fn watch(&mut self, patience: Duration, is_enough: impl Fn(&str) -> bool) -> Ending {
        let (mut deadline, mut examined) = (Instant::now() + patience, 0);
        let ending = loop {
            if self.output.len() + self.errors.len() > self.limit {
                break Ending::Flooded(self.limit);
            }
            if let (Some(status), None, None) = (self.status, &self.screen, &self.stderr) {
                break Ending::Exited(status);
            }
            tokio::select! {
                biased;
                () = sleep_until(deadline) => {
                    break self.status.map_or(Ending::TimedOut(patience), Ending::Exited);
                }
                () = pull(&mut self.screen, &mut self.output) => {}
                () = pull(&mut self.stderr, &mut self.errors) => {}
                Ok(status) = self.child.wait(), if self.status.is_none() => {
                    (self.status, self.group) = (Some(status), Group(None));
                    deadline = Instant::now() + DRAIN;
                }
                () = sleep(LULL), if self.output.len() > examined => {
                    examined = self.output.len();
                    if self.output().rsplit_once('\n').is_some_and(|(whole, _)| is_enough(whole)) {
                        return Ending::Satisfied;
                    }
                }
            }
        };
        if is_enough(&self.output()) { Ending::Satisfied } else { ending }
    }

    pub fn output(&self) -> String {
        String::from_utf8_lossy(&self.output).into_owned()
    }

    pub fn has_complained(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Standard output, and then any standard error.
    pub fn printed(&self) -> String {
        let output = super::report::excerpt(&self.output());
        match super::report::excerpt(&String::from_utf8_lossy(&self.errors)) {
            errors if errors.is_empty() => output,
            errors => format!("{output}\n[standard error]\n{errors}"),
        }
    }
}

/// Reads some more, and forgets a source that has ended. A terminal ends with an error.
async fn pull(source: &mut Option<impl AsyncRead + Unpin>, into: &mut Vec<u8>) {
    let Some(reader) = source else { return std::future::pending().await };
    into.reserve(4096);
    if !reader.read_buf(into).await.is_ok_and(|size| size > 0) {
        *source = None;
    }
}

/// A child's process group, which is killed when this is dropped.
struct Group(Option<u32>);

impl Drop for Group {
    fn drop(&mut self) {
        self.0.into_iter().for_each(system::kill_group);
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Satisfied => f.write_str("was stopped by the grader"),
            Self::Exited(status) if status.success() => f.write_str("exited"),
            Self::Exited(status) if status.code().is_some() => write!(f, "failed ({status})"),
            Self::Exited(status) => write!(f, "crashed ({status})"),
            Self::TimedOut(limit) => write!(f, "timed out after {limit:?}"),
            Self::Flooded(limit) => write!(f, "printed without end (over {} KiB)", limit / 1024),
        }
    }
}

#[cfg(unix)]
mod system {
    use rustix::process::{Pid, Signal, kill_process_group};
    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
    use tokio::net::unix::pipe::Receiver;

    use super::{AsyncRead, Child, Command, io};

    /// Output goes to a terminal, because on a pipe C and Python hold it back until they exit.
    pub fn spawn(mut command: Command) -> io::Result<(Child, Box<dyn AsyncRead + Unpin + Send>)> {
        let terminal = rustix_openpty::openpty(None, None)?;
        let mut settings = tcgetattr(&terminal.user)?;
        settings.make_raw();
        tcsetattr(&terminal.user, OptionalActions::Now, &settings)?;
        rustix::io::ioctl_fionbio(&terminal.controller, true)?;
        let screen = Receiver::from_owned_fd_unchecked(terminal.controller)?;
        Ok((command.stdout(terminal.user).process_group(0).spawn()?, Box::new(screen)))
    }

    pub fn kill_group(leader: u32) {
        if let Some(group) = leader.try_into().ok().and_then(Pid::from_raw) {
            // This fails only when nothing is left of it.
            let _ = kill_process_group(group, Signal::KILL);
        }
    }
}

#[cfg(windows)]
mod system {
    use super::{AsyncRead, Child, Command, Stdio, io};

    pub fn spawn(mut command: Command) -> io::Result<(Child, Box<dyn AsyncRead + Unpin + Send>)> {
        let mut child = command.stdout(Stdio::piped()).spawn()?;
        let screen = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        Ok((child, Box::new(screen)))
    }

    pub fn kill_group(leader: u32) {
        let mut kill = std::process::Command::new("taskkill");
        let _ = kill.args(["/F", "/T", "/PID", &leader.to_string()]).output();
    }
}
