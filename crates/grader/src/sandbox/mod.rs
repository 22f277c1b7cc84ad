//! Confines a submission: what it may read, write, connect to and signal.

mod readable;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "unsupported.rs")]
mod system;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use thiserror::Error;

pub use self::readable::Readable;

/// The most bytes that a submission may write to one file.
pub const FILE_SIZE: u64 = 256 << 20;

#[derive(Debug, Error)]
#[error(
    "submissions cannot be confined here, since that needs Landlock (Linux 5.13 or later). Grade in \
     a Linux container or in WSL, or give --no-sandbox to run them with all your rights"
)]
pub struct Unsupported;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sandbox {
    /// Landlock's version, which decides how much is left to seccomp.
    abi: u8,
    /// Whether a client gets a network of its own.
    isolates: bool,
}

/// All that one submission may do.
#[derive(Debug, Serialize, Deserialize)]
pub struct Policy {
    pub sandbox: Sandbox,
    pub readable: Vec<PathBuf>,
    pub writable: PathBuf,
    /// The one TCP port that it may connect to.
    pub port: Option<u16>,
}

impl Sandbox {
    pub fn new() -> Result<Self, Unsupported> {
        system::abi().map(|abi| Self { abi, isolates: false }).ok_or(Unsupported)
    }

    /// Whether a client is held to the grader's port. Landlock does that from Linux 6.7.
    pub fn limits_ports(self) -> bool {
        self.abi >= 4 || self.isolates
    }

    /// The same, with a network of its own for each client. A container may forbid that.
    pub fn isolating(self) -> Self {
        Self { isolates: true, ..self }
    }

    /// A Landlock ruleset for a process that is confined already. A process that enforces it can no
    /// longer signal its parent, or reach its parent's memory or open files.
    #[cfg(target_os = "linux")]
    pub fn inner_ruleset(self) -> anyhow::Result<std::os::fd::OwnedFd> {
        system::inner_ruleset(self.abi)
    }
}

impl Policy {
    #[cfg(target_os = "linux")]
    fn isolated_port(&self) -> Option<u16> {
        self.port.filter(|_| self.sandbox.isolates)
    }

    /// What must be done while the process has only one thread.
    #[cfg(unix)]
    pub fn prepare(&self) -> std::io::Result<()> {
        system::prepare(self)
    }

    /// Confines this thread and all that it starts, none of which can leave its process group.
    /// They may use the one terminal.
    #[cfg(unix)]
    pub fn apply(&self, terminal: &std::path::Path) -> anyhow::Result<()> {
        system::confine(self, terminal)
    }
}
