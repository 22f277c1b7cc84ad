//! Children and the shell on Windows.

use std::io::{self, Read, Write};
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::path::PathBuf;
use std::process::{self, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use win32job::{ExtendedLimitInfo, Job};

/// How long output may still be on its way after the program has exited.
const DRAIN: Duration = Duration::from_millis(250);

/// A child on pipes.
pub struct Child {
    process: process::Child,
    /// Dropping it ends every process in it.
    job: Option<Job>,
    has_input: bool,
    /// What has been read, with 0 for standard output and 1 for standard error.
    chunks: Receiver<(usize, Vec<u8>)>,
}

impl Child {
    pub fn spawn(mut command: Command, has_input: bool) -> io::Result<Self> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let input = if has_input { Stdio::piped() } else { Stdio::null() };
        let mut process =
            command.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        // This fails for a child that has already exited.
        let _ = job.assign_process(process.as_raw_handle() as isize);
        let (sender, chunks) = sync_channel(16);
        forward(0, process.stdout.take(), sender.clone());
        forward(1, process.stderr.take(), sender);
        Ok(Self { process, job: Some(job), has_input, chunks })
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    pub fn terminal(&self) -> Option<PathBuf> {
        self.has_input.then(PathBuf::new)
    }

    /// Returns whether the line will be echoed, which on a pipe it never is.
    pub fn type_line(&mut self, line: &str) -> bool {
        // A program that has stopped reading is judged by what it printed.
        let _ = self.process.stdin.as_mut().map(|input| writeln!(input, "{line}"));
        false
    }

    pub fn end_input(&mut self) {
        self.process.stdin = None;
    }

    pub fn has_unread_input(&self) -> bool {
        false
    }

    /// Appends what has come on standard output or standard error, and returns its size.
    pub fn read(&mut self, patience: Duration, streams: &mut [Vec<u8>; 2]) -> usize {
        let patience = if self.job.is_some() { patience } else { DRAIN };
        self.chunks.recv_timeout(patience).map_or(0, |(stream, chunk)| {
            streams[stream].extend(&chunk);
            chunk.len()
        })
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        Ok(self.process.try_wait()?.inspect(|_| self.job = None))
    }

    /// Ends it and all that it started.
    pub fn kill(&mut self) {
        self.job = None;
        // This fails only if there is nothing left to end.
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// A pipe cannot be read without waiting, so each has a thread.
fn forward(
    stream: usize,
    pipe: Option<impl Read + Send + 'static>,
    to: SyncSender<(usize, Vec<u8>)>,
) {
    let Some(mut pipe) = pipe else { return };
    thread::spawn(move || {
        let mut buffer = [0; 8192];
        while let Ok(size @ 1..) = pipe.read(&mut buffer)
            && to.send((stream, buffer[..size].into())).is_ok()
        {}
    });
}

pub fn command(words: &[String]) -> Command {
    let mut command = Command::new(words.first().map_or("", String::as_str));
    match words {
        // With /S, cmd drops the outer quotes and leaves those of the script as they are.
        [_, _, _, script] if *words == shell(script) => {
            command.args(&words[1..3]).raw_arg(format!("\"{script}\""))
        }
        _ => command.args(words.iter().skip(1)),
    };
    command
}

pub fn shell(script: &str) -> Vec<String> {
    ["cmd", "/S", "/C", script].map(String::from).into()
}
