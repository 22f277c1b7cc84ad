//! Runs on Windows: a child on pipes, in a job object.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use win32job::ExtendedLimitInfo;

use super::activity::Processes;
use super::job::{Input, Job};
use crate::sandbox::Policy;

/// How long output may still be on its way after the program has exited.
const DRAIN: Duration = Duration::from_millis(250);

/// The pipes and the job object of one run. Dropping a console kills all its processes.
pub struct Console {
    process: Option<Child>,
    /// The job object, which is dropped once the program has exited.
    group: Option<win32job::Job>,
    /// What has been read, with 0 for standard output and 1 for standard error.
    chunks: Option<Receiver<(usize, Vec<u8>)>>,
}

impl Console {
    pub fn new(_: Option<Policy>) -> io::Result<Self> {
        let group = win32job::Job::create_with_limit_info(
            ExtendedLimitInfo::new().limit_kill_on_job_close(),
        )?;
        Ok(Self { process: None, group: Some(group), chunks: None })
    }

    pub fn serves(&self, start: super::job::Start) -> bool {
        start == super::job::Start::Fresh
    }

    pub fn start(&mut self, job: &Job) -> io::Result<Processes> {
        let mut command = job.command();
        match &job.arguments[..] {
            // With /S, cmd drops the outer quotes and leaves those of the script as they are.
            [_, _, script] if job.arguments == shell(script)[1..] => {
                command.args(&job.arguments[..2]).raw_arg(format!("\"{script}\""))
            }
            arguments => command.args(arguments),
        };
        let input = match &job.input {
            Input::Nothing => Stdio::null(),
            Input::Terminal => Stdio::piped(),
            Input::File(path) => File::open(path)?.into(),
        };
        let mut process =
            command.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        // This fails for a child that has already exited.
        self.group.as_ref().and_then(|it| it.assign_process(process.as_raw_handle() as isize).ok());
        let (sender, chunks) = sync_channel(16);
        forward(0, process.stdout.take(), sender.clone());
        forward(1, process.stderr.take(), sender);
        let processes = Processes::new(process.id(), process.id(), None);
        (self.process, self.chunks) = (Some(process), Some(chunks));
        Ok(processes)
    }

    /// Returns whether the line will be echoed, which on a pipe it never is.
    pub fn type_line(&mut self, line: &str) -> bool {
        // A program that has stopped reading is judged by what it printed.
        self.process.as_mut().and_then(|it| writeln!(it.stdin.as_mut()?, "{line}").ok());
        false
    }

    pub fn end_input(&mut self) {
        self.process.iter_mut().for_each(|it| it.stdin = None);
    }

    pub fn has_unread_input(&self) -> bool {
        false
    }

    /// Appends what has come on standard output or standard error, and returns its size.
    pub fn read(&mut self, timeout: Duration, streams: &mut [Vec<u8>; 2]) -> usize {
        let timeout = if self.group.is_some() { timeout } else { DRAIN };
        let next = self.chunks.as_ref().and_then(|it| it.recv_timeout(timeout).ok());
        next.map_or(0, |(stream, chunk)| {
            streams[stream].extend(&chunk);
            chunk.len()
        })
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        let status = self.process.as_mut().map(Child::try_wait).transpose()?.flatten();
        Ok(status.inspect(|_| self.group = None))
    }

    /// Ends the run. A console is never used twice here.
    pub fn finish(self) -> Option<Self> {
        None
    }
}

/// Forwards a pipe's output from a thread of its own, because reading a pipe always blocks.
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

pub fn shell(script: &str) -> Vec<String> {
    ["cmd", "/S", "/C", script].map(String::from).into()
}
