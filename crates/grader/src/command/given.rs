//! The files and the commands that the command line gives for a submission.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::args::SubmissionArgs;
use crate::language::{JAVA, Language};
use crate::{Commands, is_source};

#[derive(Default)]
pub struct Given {
    pub files: Vec<PathBuf>,
    /// With none, the grader chooses them.
    pub commands: Option<Commands>,
}

impl Given {
    /// `-- hw4.cpp` names no command that could run, so it is taken for the file to grade.
    pub fn of(args: &SubmissionArgs) -> Result<Self> {
        let (files, commands) = (args.files.clone(), args.commands());
        if let Some(file) = files.first().filter(|_| args.class.each.is_some()) {
            bail!("--each takes one download or folder, so leave out {}", file.display());
        }
        files.iter().try_for_each(|it| require_file(it))?;
        let run = commands.as_ref().filter(|it| it.build.is_none()).map_or(&[][..], |it| &it.run);
        if let Some(first) = run.first().filter(|_| args.class.each.is_some()) {
            // A student's script may be able to run by itself, which shows only when it is tried.
            let is_compiled = |it: &Language| it.is_c_family() || *it == JAVA;
            ensure!(!Language::of(first).is_some_and(is_compiled), no_command_for_a_class(first));
        }
        let is_for_one = files.is_empty() && args.class.each.is_none();
        let Some(first) = run.first().filter(|it| is_for_one && is_only_source(it.as_ref())) else {
            return Ok(Self { files, commands });
        };
        let words = run.iter().filter(|it| !["{host}", "{port}"].contains(&it.as_str()));
        ensure!(
            words.clone().all(|it| is_source(it)),
            "{first} is source code, and not a command. To have it built and run, give it without \
             -- and without arguments"
        );
        Ok(Self { files: words.map(PathBuf::from).collect(), commands: None })
    }
}

/// A mistyped name says nothing about the work, so it must not get a mark.
fn require_file(path: &Path) -> Result<()> {
    let name = path.display();
    let advice = match path.extension() {
        Some(_) => "Check its name, and the folder that you are in",
        None => "Name only your own files, as in hw4.py. To give a command, put -- before it",
    };
    ensure!(path.try_exists().unwrap_or(true), "there is no file {name}. {advice}");
    Ok(())
}

pub fn no_command_for_a_class(source: &str) -> String {
    format!(
        "{source} is source code, and not a command. Nothing was marked. Leave out `-- {source}`, \
         and the grader will find, build and run each student's program"
    )
}

/// Whether a file is source code that the system cannot run as a script.
fn is_only_source(path: &Path) -> bool {
    #[cfg(unix)]
    let is_executable = rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok();
    #[cfg(not(unix))]
    let is_executable = false;
    is_source(&path.to_string_lossy())
        && fs::read(path).is_ok_and(|text| !(is_executable && text.starts_with(b"#!")))
}
