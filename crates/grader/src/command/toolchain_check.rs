//! Tells a toolchain that cannot run from a submission that does not work.

use itertools::Itertools;
use tempfile::TempDir;

use super::plan::Plan;
use crate::language::Toolchain;
use crate::{CannotGrade, Commands, Findings, Launcher, Prepared, Source, quoted};

/// Grades a submission. If it does not build or passes no run, its tools are tried without it, and
/// a tool that fails is reported in place of a mark.
pub fn grade(plan: &Plan, prepared: &Prepared, seed: u64) -> Result<Findings, CannotGrade> {
    let outcome = plan.grade(prepared, seed);
    let is_run = |name| plan.homework.rubric.source.iter().all(|it| it.name != name);
    let has_failed = match &outcome {
        Ok(findings) => {
            let runs = findings.verdicts.iter().filter(|it| is_run(it.0.name));
            runs.map(|it| it.1.is_err()).all_equal_value() == Ok(true)
        }
        Err(why) => matches!(why, CannotGrade::Build(_) | CannotGrade::Run(..)),
    };
    if has_failed {
        require_confinable(plan, &prepared.commands)?;
        tools(&prepared.commands).iter().try_for_each(|tool| check(plan, tool))?;
    }
    outcome
}

fn require_confinable(plan: &Plan, commands: &Commands) -> Result<(), CannotGrade> {
    let is_confined = plan.args.submission().is_some_and(|it| !it.no_sandbox);
    let text = commands.build.iter().chain(&commands.run).join(" ");
    match Toolchain::all().flat_map(|it| it.unconfinable).find(|it| text.contains(**it)) {
        Some(&command) if is_confined => {
            Err(CannotGrade::Toolchain(command.into(), "cannot run in the sandbox".into()))
        }
        _ => Ok(()),
    }
}

/// The first word of each command, unless it is a path to one of the submission's own files.
fn tools(commands: &Commands) -> Vec<String> {
    let steps = commands.build.iter().flat_map(|it| it.split([';', '&', '|', '\n']));
    let words = steps.filter_map(|step| shlex::Shlex::new(step).next());
    let words = words.chain(commands.run.first().cloned());
    words.filter(|it| it.starts_with('/') || !it.contains('/')).unique().collect()
}

fn check(plan: &Plan, tool: &str) -> Result<(), CannotGrade> {
    let Some((_, arguments)) = Toolchain::of(tool) else { return Ok(()) };
    let build = Some(quoted([tool].into_iter().chain(arguments.iter().copied())));
    let (empty, commands) =
        (TempDir::with_prefix("bullpen-")?, Commands { build, run: Vec::new() });
    let workspace = plan.machine.workspace(&Source::Folder(empty.path().into()), &commands, &[])?;
    match Launcher::new(&plan.machine, plan.homework.rubric.limits(crate::program::TIME), workspace)
    {
        Err(CannotGrade::Build(why)) => Err(CannotGrade::Toolchain(tool.into(), why)),
        other => other.map(drop),
    }
}
