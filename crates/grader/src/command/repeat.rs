//! The command that repeats a grading in the submission's own folder. It holds none of the
//! teacher's paths, since a student reads it.

use std::path::Path;

use itertools::Itertools;

use super::args::Args;
use super::given::Given;
use crate::class::sources::{CASES, HANDOUTS};
use crate::handouts::Handouts;
use crate::{Commands, Prepared, quoted};

pub fn title(args: &Args) -> &'static str {
    match args {
        Args::Program { .. } => "grade program",
        Args::Cases { .. } => "grade cases",
        Args::Client { .. } => "grade client",
        Args::Server { .. } => "grade server",
    }
}

/// The subcommand with its own options. `cases` is typed for the folder of cases, if it takes one.
pub fn options(args: &Args, cases: &str) -> String {
    let flag = |is_strict| if is_strict { " --strict" } else { "" };
    let own = match args {
        Args::Program { part, strict, no_warm_start, .. } => {
            let start = if *no_warm_start { " --no-warm-start" } else { "" };
            format!(" --part {part}{}{start}", flag(*strict))
        }
        Args::Cases { strict, .. } => format!(" {cases}{}", flag(*strict)),
        Args::Client { task, .. } => format!(" {}", task.typed()),
        Args::Server { .. } => String::new(),
    };
    format!("{}{own}", title(args))
}

/// The arguments that give these commands.
pub fn arguments(commands: &Commands) -> impl Iterator<Item = &str> {
    let build = commands.build.iter().flat_map(|script| ["--build", script]);
    build.chain(["--"]).chain(commands.run.iter().map(String::as_str))
}

/// What goes before a case's name, and what after.
pub fn command(
    args: &Args,
    given: &Given,
    handouts: &Handouts,
    seed: u64,
    prepared: &Prepared,
) -> (String, String) {
    let (source, submission) = (&prepared.source, args.submission());
    let is_class = submission.is_some_and(|it| it.class.each.is_some());
    let shown = |path: &Path| match path.is_relative() && !is_class {
        true => path.display().to_string(),
        false => source.short_path(path),
    };
    // A class's cases and handouts are kept once, beside the students' folders.
    let (cases, handouts) = match is_class {
        true => (
            Some(format!("../{CASES}")),
            handouts.names.iter().map(|it| format!("../{HANDOUTS}/{it}")).collect_vec(),
        ),
        false => (
            args.case_folder().map(|it| shown(it)),
            args.handouts().iter().map(|it| shown(it)).collect(),
        ),
    };
    let rubric = args.common().rubric.iter().map(|it| ("--rubric", shown(it)));
    let files = rubric.chain(handouts.into_iter().map(|it| ("--with", it)));
    let files = files.map(|(option, path)| format!(" {option} {}", quoted([&*path]))).join("");
    let start =
        format!("bullpen {}{files} --seed {seed}", options(args, &quoted(cases.as_deref())));
    if let Args::Server { address, .. } = args {
        return (start, quoted([address.as_str()]));
    }
    // Given no commands, the grader chooses the same ones again, and supplies the same headers.
    let commands = match is_class {
        true => Some(&prepared.commands).filter(|_| prepared.repair.is_none()),
        false => given.commands.as_ref(),
    };
    let commands = commands.map(|it| it.with_absolute_paths(|path| source.short_path(path)));
    let mut words = Vec::from_iter(submission.filter(|it| it.no_sandbox).map(|_| "--no-sandbox"));
    words.extend(args.allows_network().then_some("--allow-network"));
    // A variable's value may be a path or a secret.
    words.extend(
        submission.into_iter().flat_map(|it| &it.env).flat_map(|(name, _)| ["--env", name]),
    );
    words.extend(given.files.iter().filter_map(|it| it.to_str()));
    words.extend(commands.iter().flat_map(arguments));
    (start, quoted(words))
}
