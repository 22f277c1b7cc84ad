//! The spawner's end of a warm parent.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::{Child, ExitStatus};

use anyhow::{Context, Result};
use rustix::io::{FdFlags, fcntl_setfd};
use serde::de::DeserializeOwned;

use crate::process::job::Job;
use crate::sandbox::Sandbox;

pub struct Parent {
    process: Child,
    socket: BufReader<UnixStream>,
}

impl Parent {
    /// Starts the interpreter on the terminal, so that it buffers its streams as a fresh one does.
    /// It serves the jobs that differ from this one only in their clock's offset.
    pub fn start(job: &Job, sandbox: Sandbox, name: &Path, terminal: File) -> Result<Self> {
        let (socket, other_end) = UnixStream::pair()?;
        let inherited: [OwnedFd; 2] = [other_end.into(), sandbox.inner_ruleset()?];
        inherited.iter().try_for_each(|it| fcntl_setfd(it, FdFlags::empty()))?;
        let process = job
            .command()
            .args(["-c", include_str!("parent.py")])
            .args(inherited.iter().map(|it| it.as_raw_fd().to_string()))
            .args([name, &job.folder.canonicalize()?])
            .args(&job.arguments)
            // Python imports from its working folder and from `HOME`, and a student can write to both.
            .current_dir("/")
            .env("PYTHONUSERBASE", "/dev/null")
            .env("FAKETIME_NO_CACHE", "1")
            .stdin(terminal.try_clone()?)
            .stdout(terminal)
            .spawn()?;
        Ok(Self { process, socket: BufReader::new(socket) })
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    /// Starts a run, and returns its process ID.
    pub fn fork(&mut self, job: &Job) -> Result<u32> {
        let offset = job.variables.get("FAKETIME").map_or("", String::as_str);
        self.socket.get_mut().write_all(format!("{offset}\n").as_bytes())?;
        self.receive()
    }

    /// Waits for the run to end. Returns its status, and whether it left no process behind.
    pub fn wait(&mut self) -> Result<(i32, bool)> {
        self.receive()
    }

    pub fn end(mut self) -> Result<ExitStatus> {
        drop(self.socket);
        Ok(self.process.wait()?)
    }

    fn receive<T: DeserializeOwned>(&mut self) -> Result<T> {
        let mut line = String::new();
        self.socket.read_line(&mut line)?;
        serde_json::from_str(&line).context("the warm interpreter has ended")
    }
}
