//! A copy of `bullpen` that starts one submission's runs, one after another.
//!
//! It is confined once, which for a small program would otherwise cost more than each run. It leads
//! the process group that holds the runs, and kills that group when the grader goes, however it goes.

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

use super::job::Job;
use crate::sandbox::Policy;

/// The argument that makes `bullpen` a spawner.
pub const ARGUMENT: &str = "--spawn-submissions";

/// The first line of its input. Each later one is a [`Job`].
#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub terminal: PathBuf,
    pub policy: Option<Policy>,
}

/// A line of its output.
#[derive(Serialize, Deserialize)]
pub enum Event {
    Started(u32),
    CannotStart(String),
    /// With `is_clean`, the run has left no process behind.
    Exited {
        status: i32,
        is_clean: bool,
    },
}

/// Serves the grader that started this process, if one did.
pub fn spawn_if_asked() -> Option<ExitCode> {
    (env::args_os().nth(1)? == ARGUMENT).then(|| {
        // A session of its own also keeps its runs from the teacher's terminal.
        if process::setsid().is_ok() {
            report_failure(read_jobs());
            process::kill_current_process_group(Signal::KILL).ok();
        }
        ExitCode::FAILURE
    })
}

/// This thread stays outside the sandbox, where it may still send a signal.
fn read_jobs() -> Result<()> {
    let mut input = io::stdin().lines().map_while(Result::ok);
    let setup: Setup = serde_json::from_str(&input.next().unwrap_or_default())?;
    setup.policy.as_ref().map(Policy::prepare).transpose()?;
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || report_failure(serve(setup, &lines)));
    // If that thread has failed it has said why, and the group must live until the grader has read it.
    input.for_each(|line| drop(sender.send(line)));
    Ok(())
}

fn report_failure(outcome: Result<()>) {
    // This fails only if the grader has gone.
    outcome.or_else(|error| send(&Event::CannotStart(format!("{error:#}")))).ok();
}

fn serve(Setup { terminal, policy }: Setup, lines: &Receiver<String>) -> Result<()> {
    // Whatever a run leaves behind becomes this process's child, and so can be noticed.
    #[cfg(target_os = "linux")]
    process::set_child_subreaper(Some(process::getpid()))?;
    policy.map(|it| it.apply(&terminal)).transpose()?;
    for line in lines {
        let mut child = start(&serde_json::from_str(&line)?, &terminal)?;
        send(&Event::Started(child.id()))?;
        let status = child.wait()?.into_raw();
        let is_clean = cfg!(target_os = "linux")
            && matches!(process::wait(WaitOptions::NOHANG), Err(Errno::CHILD));
        send(&Event::Exited { status, is_clean })?;
    }
    Ok(())
}

fn start(job: &Job, terminal: &Path) -> io::Result<Child> {
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let terminal = File::from(rustix::fs::open(terminal, flags, Mode::empty())?);
    let input = if job.has_input { terminal.try_clone()?.into() } else { Stdio::null() };
    let mut command = job.command();
    command.args(&job.arguments).stdin(input).stdout(terminal);
    loop {
        match command.spawn() {
            // A spawner that is just starting may still hold the grader's handle on a fresh copy.
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                thread::sleep(Duration::from_millis(5));
            }
            outcome => return outcome,
        }
    }
}

/// One write, so that the grader never reads half a line.
fn send(event: &Event) -> Result<()> {
    Ok(io::stdout().write_all((serde_json::to_string(event)? + "\n").as_bytes())?)
}
