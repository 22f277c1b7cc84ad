//! Children and the shell on Linux and macOS.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{self, Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionbio;
use rustix::process::{Pid, Signal, kill_process_group};
use rustix::termios::{LocalModes, OptionalActions, OutputModes, tcgetattr, tcsetattr, ttyname};

const CTRL_D: u8 = 4;

/// A child on a terminal, because C and Python hold their prompts back from a pipe.
pub struct Child {
    process: process::Child,
    status: Option<ExitStatus>,
    /// The grader's end of the terminal, and the program's.
    controller: OwnedFd,
    user: OwnedFd,
    /// The terminal's name, if it is the program's input.
    terminal: Option<PathBuf>,
    /// Until it is closed.
    errors: Option<OwnedFd>,
}

impl Child {
    /// The command must lead a process group of its own.
    pub fn spawn(mut command: Command, has_input: bool) -> io::Result<Self> {
        let rustix_openpty::Pty { controller, user } = rustix_openpty::openpty(None, None)?;
        let mut settings = tcgetattr(&user)?;
        settings.local_modes -= LocalModes::ECHO;
        settings.output_modes -= OutputModes::OPOST;
        tcsetattr(&user, OptionalActions::Now, &settings)?;
        ioctl_fionbio(&controller, true)?;
        let name = PathBuf::from(&*ttyname(&user, Vec::new())?.to_string_lossy());
        let (errors, error_writer) = io::pipe()?;
        ioctl_fionbio(&errors, true)?;
        let input = if has_input { user.try_clone()?.into() } else { Stdio::null() };
        let process =
            command.stdin(input).stdout(user.try_clone()?).stderr(error_writer).spawn()?;
        let (terminal, errors) = (has_input.then_some(name), Some(errors.into()));
        Ok(Self { process, status: None, controller, user, terminal, errors })
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    pub fn terminal(&self) -> Option<PathBuf> {
        self.terminal.clone()
    }

    /// Returns whether the line will be echoed, as it is by an editor such as Node's readline.
    pub fn type_line(&mut self, line: &str) -> bool {
        let modes = tcgetattr(&self.user).map(|it| it.local_modes);
        self.write(format!("{line}\n").as_bytes());
        modes.is_ok_and(|it| it.contains(LocalModes::ECHO) || !it.contains(LocalModes::ICANON))
    }

    pub fn end_input(&mut self) {
        self.write(&[CTRL_D]);
    }

    fn write(&self, bytes: &[u8]) {
        // A program that has stopped reading is judged by what it printed.
        let _ = rustix::io::write(&self.controller, bytes);
    }

    pub fn has_unread_input(&self) -> bool {
        is_readable([self.user.as_fd()], Duration::ZERO)
    }

    /// Appends what has come on standard output and standard error, and returns its size.
    pub fn read(&mut self, patience: Duration, [output, errors]: &mut [Vec<u8>; 2]) -> usize {
        if !patience.is_zero() {
            is_readable(
                [&self.controller].into_iter().chain(&self.errors).map(AsFd::as_fd),
                patience,
            );
        }
        let read_into = |source: &OwnedFd, bytes: &mut Vec<u8>| {
            let mut buffer = [0; 8192];
            rustix::io::read(source, &mut buffer).inspect(|&size| bytes.extend(&buffer[..size]))
        };
        let error_size = self.errors.as_ref().and_then(|source| read_into(source, errors).ok());
        self.errors.take_if(|_| error_size == Some(0));
        read_into(&self.controller, output).unwrap_or(0) + error_size.unwrap_or(0)
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        if self.status.is_none() {
            self.status = self.process.try_wait()?.inspect(|_| self.kill_group());
        }
        Ok(self.status)
    }

    /// Ends it and all that it started.
    pub fn kill(&mut self) {
        if self.status.is_none() {
            // It may not lead its group yet. Either call fails only if there is nothing left to end.
            let _ = self.process.kill();
            self.kill_group();
            self.status = self.process.wait().ok();
        }
    }

    fn kill_group(&self) {
        let _ = kill_process_group(Pid::from_child(&self.process), Signal::KILL);
    }
}

fn is_readable<'a>(sources: impl IntoIterator<Item = BorrowedFd<'a>>, patience: Duration) -> bool {
    let mut sources: Vec<_> =
        sources.into_iter().map(|it| PollFd::from_borrowed_fd(it, PollFlags::IN)).collect();
    poll(&mut sources, Timespec::try_from(patience).ok().as_ref()).is_ok_and(|ready| ready > 0)
}

/// An unconfined command.
pub fn command(words: &[String]) -> Command {
    let mut command = Command::new(words.first().map_or("", String::as_str));
    command.args(words.iter().skip(1)).process_group(0);
    command
}

pub fn shell(script: &str) -> Vec<String> {
    ["sh", "-c", script].map(String::from).into()
}
