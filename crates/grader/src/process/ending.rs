//! Why the grader stopped reading from a run.

use std::fmt;
use std::process::ExitStatus;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The program is waiting for input, and will print nothing more until it gets some.
    Waiting,
    Exited(ExitStatus),
    TimedOut,
    OverLimit(Limit),
}

/// A limit that a run went over. The number is a count of processes or threads, or else of bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Output(usize),
    Memory(u64),
    FileSize(u64),
    Disk(u64),
    Processes(usize),
    Threads(usize),
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Waiting => f.write_str("waited for input"),
            Self::Exited(status) if status.success() => f.write_str("exited"),
            Self::Exited(status) if status.code().is_some() => write!(f, "failed ({status})"),
            Self::Exited(status) => write!(f, "crashed ({status})"),
            Self::TimedOut => f.write_str("timed out"),
            Self::OverLimit(limit) => limit.fmt(f),
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Output(size) => write!(f, "printed without end (over {} KiB)", size >> 10),
            Self::Memory(size) => write!(f, "went over the memory limit of {} MiB", size >> 20),
            Self::FileSize(size) => {
                write!(f, "went over the file size limit of {} MiB", size >> 20)
            }
            Self::Disk(size) => write!(f, "went over the disk limit of {} MiB", size >> 20),
            Self::Processes(count) => write!(f, "went over the limit of {count} processes"),
            Self::Threads(count) => write!(f, "went over the limit of {count} threads"),
        }
    }
}
