//! The spawner: a copy of `bullpen` that starts one submission's runs, one after another.
//!
//! The spawner enters the sandbox once, and its runs inherit that. For a small program, entering
//! the sandbox costs more than the run itself.
//!
//! The spawner leads the process group that holds the runs. It kills that group when the grader
//! exits, even if the grader was killed.

use std::fs::File;
use std::io::{self, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Child, ExitCode, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{env, thread};

use anyhow::Result;
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::process::{self, Signal, WaitOptions};
use serde::{Deserialize, Serialize};

#[cfg(target_os = "linux")]
use super::job::Start;
use super::job::{Input, Job};
#[cfg(target_os = "linux")]
use super::warm::Parent;
use crate::sandbox::Policy;

/// The argument that makes `bullpen` a spawner.
pub const ARGUMENT: &str = "--spawn-submissions";

/// The first line of the spawner's input. Each later line is a [`Job`], or `null` to end a warm
/// parent.
#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub terminal: PathBuf,
    pub policy: Option<Policy>,
}

/// A line of the spawner's output.
#[derive(Serialize, Deserialize)]
pub enum Event {
    /// The process IDs of the run, and of the spawner or warm parent that started it.
    Started {
        run: u32,
        parent: u32,
    },
    CannotStart(String),
    /// The run has exited. `is_clean` means that it left no process behind.
    Exited {
        status: i32,
        is_clean: bool,
    },
}

/// Runs as a spawner if the first argument asks for that, and otherwise returns `None`.
pub fn spawn_if_asked() -> Option<ExitCode> {
    (env::args_os().nth(1)? == ARGUMENT).then(|| {
        // A new session also detaches the runs from the teacher's terminal.
        if process::setsid().is_ok() {
            report_failure(read_jobs());
            process::kill_current_process_group(Signal::KILL).ok();
        }
        ExitCode::FAILURE
    })
}

/// Passes jobs to a sandboxed thread until the input ends. This thread stays outside the sandbox,
/// so that it can still kill the process group.
fn read_jobs() -> Result<()> {
    let mut input = io::stdin().lines().map_while(Result::ok);
    let setup: Setup = serde_json::from_str(&input.next().unwrap_or_default())?;
    setup.policy.as_ref().map(Policy::prepare).transpose()?;
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || report_failure(serve(setup, &lines)));
    // Keep reading even if that thread has failed, so that the grader can read its error before the
    // group is killed.
    input.for_each(|line| drop(sender.send(line)));
    Ok(())
}

fn report_failure(outcome: Result<()>) {
    // This fails only if the grader has gone.
    outcome.or_else(|error| send(&Event::CannotStart(format!("{error:#}")))).ok();
}

fn serve(Setup { terminal, policy }: Setup, lines: &Receiver<String>) -> Result<()> {
    // Adopt any process that a run leaves behind, so that `wait` can detect it.
    #[cfg(target_os = "linux")]
    process::set_child_subreaper(Some(process::getpid()))?;
    policy.as_ref().map(|it| it.apply(&terminal)).transpose()?;
    let mut jobs =
        lines.iter().map_while(|line| serde_json::from_str::<Option<Job>>(&line).transpose());
    while let Some(job) = jobs.next().transpose()? {
        #[cfg(target_os = "linux")]
        if let (Start::Warm { .. }, Some(policy)) = (job.start, &policy) {
            let parent = Parent::start(&job, policy.sandbox, &terminal, open(&terminal)?)?;
            return serve_warm(parent, [Ok(job)].into_iter().chain(jobs));
        }
        let mut child = start(&job, &terminal)?;
        send(&Event::Started { run: child.id(), parent: std::process::id() })?;
        let status = child.wait()?.into_raw();
        let is_clean = cfg!(target_os = "linux")
            && matches!(process::wait(WaitOptions::NOHANG), Err(Errno::CHILD));
        send(&Event::Exited { status, is_clean })?;
    }
    Ok(())
}

#[cfg(target_os = "linux")]
fn serve_warm(
    mut parent: Parent,
    jobs: impl Iterator<Item = serde_json::Result<Job>>,
) -> Result<()> {
    for job in jobs {
        send(&Event::Started { run: parent.fork(&job?)?, parent: parent.id() })?;
        let (status, is_clean) = parent.wait()?;
        send(&Event::Exited { status, is_clean })?;
    }
    send(&Event::Exited { status: parent.end()?.into_raw(), is_clean: false })
}

fn open(terminal: &Path) -> io::Result<File> {
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    Ok(rustix::fs::open(terminal, flags, Mode::empty())?.into())
}

fn start(job: &Job, terminal: &Path) -> io::Result<Child> {
    let (terminal, mut command) = (open(terminal)?, job.command());
    match &job.input {
        Input::Nothing => command.stdin(Stdio::null()).stdout(terminal),
        Input::Terminal => command.stdin(terminal.try_clone()?).stdout(terminal),
        // This process's standard error is the only pipe to the grader, so the two change places.
        Input::File(path) => command.stdin(File::open(path)?).stdout(io::stderr()).stderr(terminal),
    };
    command.args(&job.arguments);
    loop {
        match command.spawn() {
            // Another spawner, forked while the grader was copying this program, may briefly hold
            // the file open for writing.
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                thread::sleep(Duration::from_millis(5));
            }
            outcome => return outcome,
        }
    }
}

/// Sends an event in one write, so that the grader never reads half a line.
fn send(event: &Event) -> Result<()> {
    Ok(io::stdout().write_all((serde_json::to_string(event)? + "\n").as_bytes())?)
}
