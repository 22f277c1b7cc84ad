//! Runs on Linux and macOS: the grader's end of a [`spawner`](super::spawner) and of its terminal.

use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionbio;
use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use rustix::termios::{self, LocalModes, OptionalActions, OutputModes, QueueSelector, Termios};
use serde::Serialize;

use super::activity::Processes;
use super::clock::FakeClock;
use super::job::{Input, Job, Start};
use super::spawner::{self, Event, Setup};
use super::warm::RUNS_FOR_A_PARENT;
use crate::sandbox::Policy;

const CTRL_D: u8 = 4;
/// How long a spawner may take to start a run, and to report the end of one that was killed.
const TIME_TO_START: Duration = Duration::from_secs(60);
const TIME_TO_END: Duration = Duration::from_secs(1);

/// A spawner and its terminal, which serve one run at a time. Dropping a console kills all its
/// processes.
///
/// A run gets a terminal because C and Python buffer their prompts when they write to a pipe.
pub struct Console {
    spawner: Child,
    events: BufReader<ChildStdout>,
    /// The grader's end of the terminal. `user` is the program's end.
    controller: OwnedFd,
    user: OwnedFd,
    name: PathBuf,
    settings: Termios,
    errors: OwnedFd,
    /// Whether the run's output comes through `errors`, and its errors through the terminal.
    is_swapped: bool,
    is_confined: bool,
    state: State,
    /// How its runs have started, and how many there have been.
    served: (Start, u32),
}

#[derive(Clone, Copy)]
enum State {
    Idle,
    Running(u32),
    Exited { status: ExitStatus, is_clean: bool },
}

impl Console {
    pub fn new(policy: Option<Policy>) -> io::Result<Self> {
        let rustix_openpty::Pty { controller, user } = rustix_openpty::openpty(None, None)?;
        let mut settings = termios::tcgetattr(&user)?;
        settings.local_modes -= LocalModes::ECHO;
        settings.output_modes -= OutputModes::OPOST;
        let name = PathBuf::from(&*termios::ttyname(&user, Vec::new())?.to_string_lossy());
        let (errors, error_writer) = io::pipe()?;
        ioctl_fionbio(&controller, true)?;
        ioctl_fionbio(&errors, true)?;
        // An autograder starts `bullpen` through a loader, and `current_exe` would name that
        // loader.
        let own = std::env::var_os("BULLPEN_EXECUTABLE").map(PathBuf::from);
        let mut command = Command::new(own.map_or_else(std::env::current_exe, Ok)?);
        command.arg(spawner::ARGUMENT).env_clear().stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut spawner = command.stderr(error_writer).spawn()?;
        let events = BufReader::new(spawner.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        let (errors, is_confined, state) = (errors.into(), policy.is_some(), State::Idle);
        let mut console = Self {
            spawner,
            events,
            controller,
            user,
            name,
            settings,
            errors,
            is_swapped: false,
            is_confined,
            state,
            served: (Start::Fresh, 0),
        };
        console.send(&Setup { terminal: console.name.clone(), policy })?;
        Ok(console)
    }

    /// Whether this console, which has served a run, can start another in this way.
    pub fn serves(&self, start: Start) -> bool {
        self.served.0 == start
    }

    pub fn start(&mut self, job: &Job) -> io::Result<Processes> {
        termios::tcsetattr(&self.user, OptionalActions::Now, &self.settings)?;
        termios::tcflush(&self.user, QueueSelector::IFlush)?;
        while self.read(Duration::ZERO, &mut Default::default()) > 0 {}
        self.is_swapped = matches!(job.input, Input::File(_));
        self.served = (job.start, self.served.1 + 1);
        self.send(job)?;
        match self.next_event(TIME_TO_START)? {
            Some(Event::Started { run, parent }) => {
                self.state = State::Running(run);
                let terminal = (job.input == Input::Terminal).then(|| self.name.clone());
                Ok(Processes::new(self.spawner.id(), parent, run, terminal))
            }
            Some(Event::CannotStart(cause)) => Err(io::Error::other(cause)),
            _ => Err(io::ErrorKind::TimedOut.into()),
        }
    }

    /// Types a line, and returns whether it will be echoed, as it is by Node's readline.
    pub fn type_line(&mut self, line: &str) -> bool {
        let modes = termios::tcgetattr(&self.user).map(|it| it.local_modes);
        self.type_bytes(format!("{line}\n").as_bytes());
        modes.is_ok_and(|it| it.contains(LocalModes::ECHO) || !it.contains(LocalModes::ICANON))
    }

    pub fn end_input(&mut self) {
        self.type_bytes(&[CTRL_D]);
    }

    pub fn has_unread_input(&self) -> bool {
        is_readable([self.user.as_fd()], Duration::ZERO)
    }

    /// Appends what has come on standard output and standard error, and returns its size.
    pub fn read(&mut self, timeout: Duration, streams: &mut [Vec<u8>; 2]) -> usize {
        let mut sources = [self.controller.as_fd(), self.errors.as_fd()];
        if self.is_swapped {
            sources.reverse();
        }
        if !timeout.is_zero() {
            is_readable([sources[0], sources[1], self.events.get_ref().as_fd()], timeout);
        }
        let read_into = |(source, bytes): (BorrowedFd, &mut Vec<u8>)| {
            let mut buffer = [0; 4096];
            let size = rustix::io::read(source, &mut buffer).unwrap_or(0);
            bytes.extend(&buffer[..size]);
            size
        };
        sources.into_iter().zip(streams).map(read_into).sum()
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.wait(Duration::ZERO)?;
        Ok(if let State::Exited { status, .. } = self.state { Some(status) } else { None })
    }

    /// Ends the run, and returns the console if nothing of the run is left in it.
    pub fn finish(mut self) -> Option<Self> {
        if let State::Running(id) = self.state {
            kill_process(Pid::from_raw(id.cast_signed())?, Signal::KILL).ok();
            self.wait(TIME_TO_END).ok()?;
        }
        let is_spent = matches!(self.served, (Start::Warm { .. }, RUNS_FOR_A_PARENT..));
        (matches!(self.state, State::Exited { is_clean: true, .. }) && !is_spent).then_some(self)
    }

    fn wait(&mut self, timeout: Duration) -> io::Result<()> {
        let State::Running(id) = self.state else { return Ok(()) };
        match self.next_event(timeout)? {
            Some(Event::Exited { status, is_clean }) => {
                self.clean_up_clock(id);
                self.state = State::Exited { status: ExitStatus::from_raw(status), is_clean };
            }
            Some(Event::CannotStart(cause)) => return Err(io::Error::other(cause)),
            Some(Event::Started { .. }) | None => {}
        }
        Ok(())
    }

    fn clean_up_clock(&self, id: u32) {
        if !self.is_confined {
            FakeClock::clean_up(id);
        }
    }

    fn type_bytes(&self, bytes: &[u8]) {
        // A program that has stopped reading is judged by what it printed.
        rustix::io::write(&self.controller, bytes).ok();
    }

    fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        let input = self.spawner.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        input.write_all((serde_json::to_string(message)? + "\n").as_bytes())
    }

    fn next_event(&mut self, timeout: Duration) -> io::Result<Option<Event>> {
        if self.events.buffer().is_empty() && !is_readable([self.events.get_ref().as_fd()], timeout)
        {
            return Ok(None);
        }
        let mut line = String::new();
        match self.events.read_line(&mut line)? {
            0 => Err(io::Error::other("the process that starts it was killed")),
            _ => Ok(Some(serde_json::from_str(&line)?)),
        }
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        // Let the spawner reap its warm parent, which would stay a zombie in a container with no init.
        if matches!((self.served.0, self.state), (Start::Warm { .. }, State::Exited { .. })) {
            self.send(&None::<Job>).and_then(|()| self.next_event(TIME_TO_END)).ok();
        }
        // Kill the spawner directly too, since it may not lead its group yet. Each call fails only
        // if there is nothing left to kill.
        self.spawner.kill().ok();
        kill_process_group(Pid::from_child(&self.spawner), Signal::KILL).ok();
        self.spawner.wait().ok();
        if let State::Running(id) = self.state {
            self.clean_up_clock(id);
        }
    }
}

fn is_readable<const N: usize>(sources: [BorrowedFd; N], timeout: Duration) -> bool {
    let mut sources = sources.map(|it| PollFd::from_borrowed_fd(it, PollFlags::IN));
    let timeout = Timespec::try_from(timeout).ok();
    rustix::io::retry_on_intr(|| poll(&mut sources, timeout.as_ref())).is_ok_and(|ready| ready > 0)
}

pub fn shell(script: &str) -> Vec<String> {
    ["/bin/sh", "-c", script].map(String::from).into()
}
