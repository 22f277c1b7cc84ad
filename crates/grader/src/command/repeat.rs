//! The command that repeats a grading in the submission's own folder. It holds none of the
//! teacher's paths, since a student reads it.

use itertools::Itertools;

use super::args::Args;
use crate::{Commands, Prepared, quoted};

pub fn title(args: &Args) -> &'static str {
    match args {
        Args::Program { .. } => "grade program",
        Args::Client { .. } => "grade client",
        Args::Server { .. } => "grade server",
    }
}

/// The subcommand with its own options.
pub fn options(args: &Args) -> String {
    let own = match args {
        Args::Program { part, strict, .. } => {
            format!(" --part {part}{}", if *strict { " --strict" } else { "" })
        }
        Args::Client { task, .. } => format!(" {}", task.typed()),
        Args::Server { .. } => String::new(),
    };
    format!("{}{own}", title(args))
}

/// The options that every mark depends on, for the teacher to read.
pub fn marking_options(args: &Args) -> String {
    let common = args.common();
    let rubric = common
        .rubric
        .iter()
        .map(|it| format!("--rubric {}", it.file_name().unwrap_or_default().display()));
    let cases = common.case.iter().map(|it| format!("--case {it}"));
    let commands = args.submission().and_then(|it| it.commands()).map(|it| quoted(arguments(&it)));
    [options(args)].into_iter().chain(rubric).chain(cases).chain(commands).join(" ")
}

/// The arguments that give these commands.
pub fn arguments(commands: &Commands) -> impl Iterator<Item = &str> {
    let build = commands.build.iter().flat_map(|script| ["--build", script]);
    build.chain(["--"]).chain(commands.run.iter().map(String::as_str))
}

/// What goes before a case's name, and what after.
pub fn command(args: &Args, seed: u64, prepared: &Prepared) -> (String, String) {
    let source = &prepared.source;
    let rubric = args.common().rubric.as_deref().map(|path| source.short_path(path));
    let rubric = rubric.map(|path| format!(" --rubric {}", quoted([&*path]))).unwrap_or_default();
    let start = format!("bullpen {}{rubric} --seed {seed}", options(args));
    let submission = match args {
        Args::Server { address, .. } => return (start, quoted([address.as_str()])),
        Args::Program { submission, .. } | Args::Client { submission, .. } => submission,
    };
    let commands = prepared.commands.with_absolute_paths(|it| source.short_path(it));
    // A variable's value may be a path or a secret.
    let variables = submission.env.iter().flat_map(|(name, _)| ["--env", name]);
    let words = (submission.no_sandbox.then_some("--no-sandbox").into_iter())
        .chain(variables)
        // Given no commands, the grader chooses the same ones again, and supplies the same headers.
        .chain(arguments(&commands).filter(|_| prepared.repair.is_none()));
    (start, quoted(words))
}
