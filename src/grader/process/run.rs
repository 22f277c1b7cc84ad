//! One run of a command: what is typed into it, what it prints, and how it ends.

use std::process::{ExitStatus, Stdio};
use std::time::Duration;
use std::{fmt, io};

use tempfile::TempDir;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::process::{Child, ChildStderr, ChildStdin, Command};
use tokio::time::{Instant, sleep, sleep_until};

use super::system;
use crate::grader::report::excerpt;

/// How long output may still arrive after the program has exited.
const DRAIN: Duration = Duration::from_millis(250);
/// Output is examined once none has come for this long.
const QUIET_TIME: Duration = Duration::from_millis(2);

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
    /// Dropping this ends every process that the child started.
    group: Option<system::ProcessGroup>,
    input: Option<ChildStdin>,
    stdout_pipe: Option<system::OutputPipe>,
    stderr: Option<ChildStderr>,
    status: Option<ExitStatus>,
    limit: usize,
    pub typed: String,
    output: Vec<u8>,
    errors: Vec<u8>,
    _scratch: TempDir,
}

impl Run {
    pub(super) fn spawn(mut command: Command, scratch: TempDir, limit: usize) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
        let (mut child, stdout_pipe, group) = system::spawn(command)?;
        Ok(Self {
            group: Some(group),
            input: child.stdin.take(),
            stdout_pipe: Some(stdout_pipe),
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
    pub async fn watch(
        &mut self,
        time_limit: Duration,
        is_enough: impl Fn(&str) -> bool,
    ) -> Ending {
        let (mut deadline, mut examined) = (Instant::now() + time_limit, 0);
        let ending = loop {
            if self.output.len() + self.errors.len() > self.limit {
                break Ending::Flooded(self.limit);
            }
            if let (Some(status), None, None) = (self.status, &self.stdout_pipe, &self.stderr) {
                break Ending::Exited(status);
            }
            tokio::select! {
                biased;
                () = sleep_until(deadline) => {
                    break self.status.map_or(Ending::TimedOut(time_limit), Ending::Exited);
                }
                () = pull(&mut self.stdout_pipe, &mut self.output) => {}
                () = pull(&mut self.stderr, &mut self.errors) => {}
                Ok(status) = self.child.wait(), if self.status.is_none() => {
                    (self.status, self.group) = (Some(status), None);
                    deadline = Instant::now() + DRAIN;
                }
                () = sleep(QUIET_TIME), if self.output.len() > examined => {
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

    pub fn has_error_output(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Standard output, and then any standard error.
    pub fn printed(&self) -> String {
        let output = excerpt(&self.output());
        match excerpt(&String::from_utf8_lossy(&self.errors)) {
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
