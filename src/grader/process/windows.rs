//! Children and the shell on Windows.

use std::io;
use std::process::Stdio;

use itertools::Itertools;
use tokio::process::{Child, Command};
use win32job::{ExtendedLimitInfo, Job};

pub type OutputPipe = tokio::process::ChildStdout;

/// A child's job, whose processes are ended when it is dropped.
pub type ProcessGroup = Job;

pub fn spawn(mut command: Command) -> io::Result<(Child, OutputPipe, ProcessGroup)> {
    let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
    let mut child = command.stdout(Stdio::piped()).spawn()?;
    if let Some(handle) = child.raw_handle() {
        // This fails for a child that has already exited.
        let _ = job.assign_process(handle as isize);
    }
    let output = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
    Ok((child, output, job))
}

pub fn shell(script: &str) -> Command {
    let mut command = Command::new("cmd");
    // With /S, cmd drops the outer quotes and leaves those of the script as they are.
    command.args(["/S", "/C"]).raw_arg(format!("\"{script}\""));
    command
}

/// These words as the shell would have them typed.
pub fn quoted<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || r"\/.:_-".contains(c);
    let quote = |word: &str| match !word.is_empty() && word.chars().all(is_plain) {
        true => word.into(),
        false => format!("\"{}\"", word.replace('"', "\"\"")),
    };
    words.into_iter().map(quote).join(" ")
}
