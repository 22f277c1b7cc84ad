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
    pub input: Input,
    pub start: Start,
}

/// How a run gets its process. Each console serves only one of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Start {
    #[default]
    Fresh,
    /// The run is forked from a [warm](super::warm) parent. Only a new process can load
    /// libfaketime, so runs with a fake clock have a parent of their own.
    Warm { has_fake_clock: bool },
}

/// A command's standard input.
#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Input {
    #[default]
    Nothing,
    Terminal,
    /// Standard output is then a pipe, so that the program acts as in `./hw < 1.in > 1.out`. On a
    /// terminal, Node's readline would echo the input.
    File(PathBuf),
}

impl Job {
    /// The command, without its arguments or its input and output.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.env_clear().envs(&self.variables).current_dir(&self.folder);
        command
    }
}
