//! Children and the shell on Linux and macOS.

use std::io;

use rustix::process::{Pid, Signal, kill_process_group};
use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
use tokio::process::{Child, Command};

pub type OutputPipe = tokio::net::unix::pipe::Receiver;

/// A child's process group, which is killed when this is dropped.
pub struct ProcessGroup(Option<Pid>);

/// Output goes to a terminal, because on a pipe C and Python hold it back until they exit.
pub fn spawn(mut command: Command) -> io::Result<(Child, OutputPipe, ProcessGroup)> {
    let terminal = rustix_openpty::openpty(None, None)?;
    let mut settings = tcgetattr(&terminal.user)?;
    settings.make_raw();
    tcsetattr(&terminal.user, OptionalActions::Now, &settings)?;
    rustix::io::ioctl_fionbio(&terminal.controller, true)?;
    let output = OutputPipe::from_owned_fd_unchecked(terminal.controller)?;
    let child = command.stdout(terminal.user).process_group(0).spawn()?;
    let leader = child.id().and_then(|id| Pid::from_raw(id.try_into().ok()?));
    Ok((child, output, ProcessGroup(leader)))
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        if let Some(leader) = self.0 {
            // This fails only when nothing is left of it.
            let _ = kill_process_group(leader, Signal::KILL);
        }
    }
}

pub fn shell(script: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", script]);
    command
}

/// These words as the shell would have them typed.
pub fn quoted<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    shlex::try_join(words).unwrap_or_default()
}
