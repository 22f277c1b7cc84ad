//! One command to start.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Job {
    pub program: String,
    pub arguments: Vec<String>,
    /// The command's whole environment.
    pub variables: BTreeMap<String, String>,
    pub folder: PathBuf,
    /// Whether standard input is the terminal. If not, it is the null device.
    pub has_input: bool,
}

impl Job {
    /// The command, without its arguments or its input and output.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.env_clear().envs(&self.variables).current_dir(&self.folder);
        command
    }
}
