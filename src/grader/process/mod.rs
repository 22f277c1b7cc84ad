//! Runs a student's commands within limits, and leaves nothing of them behind.

#[cfg_attr(target_os = "linux", path = "activity/linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "activity/unknown.rs")]
mod activity;
mod clock;
mod ending;
mod machine;
mod run;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::env::consts::EXE_SUFFIX;
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, io};

pub use self::ending::Ending;
pub use self::machine::Machine;
pub use self::run::{Printed, Run};
use super::report::excerpt;
use super::sandbox::Policy;
use super::workspace::{Commands, Source, Workspace};
use super::{CannotGrade, Limits};

const BUILD_LIMITS: Limits =
    Limits { time: Duration::from_secs(120), output: 4 << 20, memory: 4 << 30 };

/// One submission, ready to run.
pub struct Launcher<'a> {
    pub machine: &'a Machine,
    pub limits: Limits,
    workspace: Workspace,
}

/// What sets one run apart.
#[derive(Clone, Copy)]
enum Kind {
    /// It has no input.
    Batch,
    /// It reads a terminal, and its clock may be put forward by so many seconds.
    Console { clock_ahead: Option<u32> },
    /// It may connect to this port.
    Client { port: u16 },
}

impl<'a> Launcher<'a> {
    /// Copies the submission and builds it.
    pub fn new(
        machine: &'a Machine,
        limits: Limits,
        source: &Source,
        commands: &Commands,
    ) -> Result<Self, CannotGrade> {
        let workspace =
            Workspace::new(source, commands, &machine.readable).map_err(CannotGrade::Copy)?;
        let launcher = Self { machine, limits, workspace };
        if let Some(script) = &launcher.workspace.commands.build {
            let limits = Limits { memory: limits.memory.max(BUILD_LIMITS.memory), ..BUILD_LIMITS };
            let mut run = launcher.start(system::shell(script), Kind::Batch, limits)?;
            let ending = run.wait(&|| limits.time)?;
            if !matches!(ending, Ending::Exited(status) if status.success()) {
                let printed = excerpt(&run.take_printed().all());
                return Err(CannotGrade::Build(format!("{ending}\n{printed}")));
            }
        }
        Ok(launcher)
    }

    /// Starts the command on a terminal.
    pub fn start_console(&self, clock_ahead: Option<u32>) -> Result<Run<'_>, CannotGrade> {
        self.start(self.workspace.commands.run.clone(), Kind::Console { clock_ahead }, self.limits)
    }

    /// Starts the command with `{host}` and `{port}` filled in.
    pub fn start_client(&self, port: u16) -> Result<Run<'_>, CannotGrade> {
        let mut commands = self.workspace.commands.clone();
        commands.replace("{host}", "127.0.0.1");
        commands.replace("{port}", &port.to_string());
        self.start(commands.run, Kind::Client { port }, self.limits)
    }

    fn start(
        &self,
        mut words: Vec<String>,
        kind: Kind,
        limits: Limits,
    ) -> Result<Run<'_>, CannotGrade> {
        let (machine, folder) = (self.machine, self.workspace.folder());
        let program = words.first_mut().ok_or(io::Error::other("no command"))?;
        let name = Path::new(program).file_name().unwrap_or_default().display().to_string();
        self.find_in_folder(program);
        let mut variables = machine.variables.clone();
        for name in ["HOME", "TMPDIR", "TEMP"] {
            variables.entry(name.into()).or_insert(self.workspace.scratch().display().to_string());
        }
        if let (Kind::Console { clock_ahead: Some(seconds) }, Some(clock)) = (kind, &machine.clock)
        {
            variables.extend(clock.variables(seconds));
        }
        let command = match machine.sandbox {
            Some(sandbox) => {
                let policy = Policy {
                    command: words,
                    variables,
                    readable: machine.readable.paths().into(),
                    writable: self.workspace.root().into(),
                    port: if let Kind::Client { port } = kind { Some(port) } else { None },
                };
                sandbox.command(&policy, &folder)?
            }
            None => {
                let mut command = system::command(&words);
                command.env_clear().envs(variables).current_dir(folder);
                command
            }
        };
        self.spawn(command, matches!(kind, Kind::Console { .. }), limits, name)
    }

    fn spawn(
        &self,
        command: Command,
        has_input: bool,
        limits: Limits,
        name: String,
    ) -> Result<Run<'_>, CannotGrade> {
        let turn = self.machine.take_turn()?;
        match system::Child::spawn(command, has_input) {
            Ok(child) => Ok(Run::new(child, turn, &self.workspace, limits, name)),
            Err(error) => Err(CannotGrade::Run(name, error.to_string())),
        }
    }

    /// A bare name means what it does in a shell, unless only the submission has such a program.
    fn find_in_folder(&self, program: &mut String) {
        // On Windows, `hw` stands for `hw.exe`.
        let file = format!("{}{EXE_SUFFIX}", program.trim_end_matches(EXE_SUFFIX));
        let (own, search) =
            (self.workspace.folder().join(&file), self.machine.variables.get("PATH"));
        let is_on_path = || {
            Path::new(program).components().count() == 1
                && search.is_some_and(|it| env::split_paths(it).any(|it| it.join(&file).is_file()))
        };
        if own.is_file() && !is_on_path() {
            *program = own.display().to_string();
        }
    }
}
