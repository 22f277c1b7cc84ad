//! Confines a submission: what it may read, write, connect to and signal.

mod readable;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "unsupported.rs")]
mod system;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::{Deserialize, Serialize};
use thiserror::Error;

pub use self::readable::Readable;
pub use self::system::confine_if_asked;

/// The most bytes that a submission may write to one file.
pub const FILE_SIZE: u64 = 256 << 20;
/// What the launch of a confined command prints before its cause, if it fails.
pub const CANNOT_START: &str = "bullpen cannot start it: ";

#[derive(Debug, Error)]
#[error(
    "submissions cannot be confined here, since that needs Landlock (Linux 5.13 or later). Grade in \
     a Linux container or in WSL, or give --no-sandbox to run them with all your rights"
)]
pub struct Unsupported;

#[derive(Clone, Copy, Debug)]
pub struct Sandbox {
    /// Landlock's version, which decides how much is left to seccomp.
    abi: u8,
}

/// One command and all that it may do. It is handed to the process that applies it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Policy {
    pub command: Vec<String>,
    pub variables: BTreeMap<String, String>,
    pub readable: Vec<PathBuf>,
    pub writable: PathBuf,
    /// The one TCP port that it may connect to.
    pub port: Option<u16>,
}

impl Sandbox {
    pub fn new() -> Result<Self, Unsupported> {
        system::abi().map(|abi| Self { abi }).ok_or(Unsupported)
    }

    /// Before Linux 6.7, a submission that may open a TCP connection may open it to any port.
    pub fn limits_ports(self) -> bool {
        self.abi >= 4
    }

    /// A command that confines itself, leads a process group that nothing can leave, and then
    /// becomes the policy's command.
    pub fn command(self, policy: &Policy, folder: &Path) -> io::Result<Command> {
        let mut command = system::command(self.abi, policy)?;
        command.current_dir(folder);
        Ok(command)
    }
}
