//! `grade program`: the console homework.
//!
//! `script` and `guesses` say what to type, and `runs` has each `conversation`. A `reader` finds
//! the `codes` and `scores` in the answers. `judge`, `format` and `random_code` note each `fault`,
//! which is charged to one case and shown with its `evidence`. A `control` run tells which case a
//! wrong score belongs to, and `whole_game` finds the programs that a person should look at.

mod answer;
mod cases;
mod codes;
mod control;
mod conversation;
mod evidence;
mod fault;
mod format;
mod guesses;
mod judge;
mod random_code;
mod reader;
mod runs;
mod scores;
mod script;
mod tokens;
mod whole_game;
mod wording;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use itertools::Itertools;

use self::cases::Check;
pub use self::cases::{Part, cases};
use self::control::Controls;
use self::conversation::Transcript;
use self::fault::{CaseOutcome, Fault, Observations, Place, Symptom};
use self::guesses::Guesses;
use self::random_code::Draws;
use self::reader::Reader;
use self::runs::Runner;
use self::script::Script;
pub use self::wording::Wording;
use super::process::Ending;
use super::{CannotGrade, Case, Findings, Launcher, checks};

/// For one answer, unless the rubric says otherwise.
pub const TIME: Duration = Duration::from_secs(2);
/// A game that stops before this guess has some other fault than a limit on guesses.
const FEWEST_GUESSES_ALLOWED: usize = 3;
/// How many times a run that was cut short is taken up again.
const MAX_FOLLOW_UPS: usize = 10;

pub struct Options {
    pub part: Part,
    pub strict: bool,
    pub seed: u64,
    pub wording: Wording,
    pub may_start_warm: bool,
}

/// Grades with warm starts where it can. If those fail, or a fresh process does not confirm each
/// lost case, the grading begins again with fresh processes in a new copy from `launch`.
pub fn grade<'a>(
    mut launcher: Launcher<'a>,
    launch: impl FnOnce() -> Result<Launcher<'a>, CannotGrade>,
    cases: &[Case],
    options: &Options,
) -> Result<Findings, CannotGrade> {
    if options.may_start_warm && launcher.can_start_warm() {
        let mut runner = Runner::new(&launcher, options, true);
        if let Ok((findings, Some(proofs))) = examine(&mut runner, cases, options)
            && proofs.iter().all(|run| runner.repeats_when_fresh(run).is_ok_and(|it| it))
        {
            return Ok(findings);
        }
        launcher.machine.require_running()?;
        launcher = launch()?;
    }
    Ok(examine(&mut Runner::new(&launcher, options, false), cases, options)?.0)
}

/// Also returns the runs that prove the lost cases, if single runs can. See [`proofs`].
fn examine(
    runner: &mut Runner,
    cases: &[Case],
    options: &Options,
) -> Result<(Findings, Option<Vec<Transcript>>), CannotGrade> {
    let (cases, checks): (Vec<_>, Vec<_>) = checks::<Check>(cases).unzip();
    let (first, reader) = runner.learn()?;
    let mut transcripts = vec![first.clone()];
    if first.turns.first().is_some_and(|start| start.ending == Ending::Waiting) {
        transcripts = runner.run(script::scripts(&checks, options.seed))?;
        if checks.iter().any(|it| it.is_about_draws()) {
            runner.draw_more(&mut transcripts, &reader.codes)?;
        }
    }
    let mut seen = observe(&transcripts, &reader, options);
    let mut followed_up = 0;
    for _ in 0..MAX_FOLLOW_UPS {
        let mut scripts = control::scripts(&transcripts, &reader);
        let unfinished = unfinished(&seen, &checks, &transcripts, followed_up);
        scripts.extend(unfinished.filter_map(|at| rest_of(&transcripts[at.run], at, &reader)));
        if scripts.is_empty() {
            break;
        }
        followed_up = transcripts.len();
        transcripts.extend(runner.run(scripts)?);
        seen = observe(&transcripts, &reader, options);
    }
    let all = transcripts.iter().chain([&first]).collect_vec();
    let doubt = match options.part {
        Part::Hw3 => None,
        Part::Hw4 => whole_game::judge(&all, &reader, &checks, &mut seen),
    };

    let outcomes = seen.outcomes(&checks);
    let proofs = proofs(&outcomes, &transcripts).filter(|_| doubt.is_none());
    let (mut findings, mut excused) =
        (Findings { doubt, ..Findings::default() }, BTreeMap::<&str, Vec<_>>::new());
    for ((case, &check), outcome) in cases.into_iter().zip(&checks).zip(outcomes) {
        let lost = match outcome {
            CaseOutcome::Passed => None,
            CaseOutcome::Excused(cause) => {
                excused.entry(cause.into()).or_default().push(case.name);
                None
            }
            CaseOutcome::Charged(faults) => evidence::of_faults(&faults, &transcripts),
            CaseOutcome::Several(first, causes) => {
                Some(evidence::of_several(first, &causes, &transcripts))
            }
            CaseOutcome::NotShown(own) => {
                Some(evidence::of_no_proof(check, own, &seen.faults, &transcripts))
            }
        };
        findings.verdicts.push((case, lost.map_or(Ok(()), |it| Err(Box::new(it)))));
    }
    findings.notes.extend(excused.into_iter().map(|(cause, cases)| {
        format!(
            "The fault that failed {cause} also affects {}. It costs no points there.",
            cases.join(", ")
        )
    }));
    let draws = Draws::new(&transcripts, &reader.codes);
    findings.had_few_draws = draws.follow_real_clock() && !draws.are_constant();
    Ok((findings, proofs))
}

/// The run behind each fault that is charged. `None` if a case is lost on the runs as a whole: for
/// their random codes, or because none of them showed the case to work.
fn proofs(outcomes: &[CaseOutcome], transcripts: &[Transcript]) -> Option<Vec<Transcript>> {
    let mut runs = BTreeSet::new();
    for outcome in outcomes {
        match outcome {
            CaseOutcome::Passed | CaseOutcome::Excused(_) => {}
            CaseOutcome::Charged(faults)
                if faults.iter().all(|it| it.symptom != Symptom::BadDraws) =>
            {
                runs.extend(faults.iter().map(|it| it.place.run));
            }
            CaseOutcome::Charged(_) | CaseOutcome::NotShown(_) | CaseOutcome::Several(..) => {
                return None;
            }
        }
    }
    Some(runs.into_iter().map(|run| transcripts[run].clone()).collect())
}

fn observe(transcripts: &[Transcript], reader: &Reader, options: &Options) -> Observations {
    let (mut seen, controls) = (Observations::default(), Controls::compare(transcripts, reader));
    for run in transcripts.iter().enumerate() {
        match run.1.script.check {
            Check::Format => format::judge(run, reader, options, &mut seen),
            _ => judge::judge(run, reader, &controls, &mut seen),
        }
    }
    Draws::new(transcripts, &reader.codes).judge(&mut seen);
    blame_guess_limit(&mut seen.faults, transcripts);
    seen
}

/// Where runs from number `first` on were cut short, in the cases that may still pass. A fault of
/// a case's own could lie among the guesses that were never typed.
fn unfinished(
    seen: &Observations,
    checks: &[Check],
    transcripts: &[Transcript],
    first: usize,
) -> impl Iterator<Item = Place> {
    let outcomes = checks.iter().zip(seen.outcomes(checks));
    let open = outcomes.filter(|it| !matches!(it.1, CaseOutcome::Charged(_))).map(|it| *it.0);
    let open = open.filter(|&it| it != Check::Samples).collect_vec();
    let places = seen.cut_short.iter().copied();
    places.filter(move |it| it.run >= first && open.contains(&transcripts[it.run].script.check))
}

/// A new run for the guesses from `place` on. The guess that went wrong is tried again, unless it
/// was already the first, since the guesses before it may have been the cause.
fn rest_of(run: &Transcript, place: Place, reader: &Reader) -> Option<Script> {
    let skipped = run.script.skipped + (run.guesses_up_to(place.turn) - 1).max(1);
    let script = Script { skipped, control_for: None, ..run.script.clone() };
    let has_guesses = !script.guesses_against(run.code(&reader.codes)?).is_empty();
    (has_guesses && run.script.control_for.is_none()).then_some(script)
}

/// A program that allows only so many guesses loses `win`, and not every case with a long run.
fn blame_guess_limit(faults: &mut [Fault], transcripts: &[Transcript]) {
    let run = |fault: &Fault| &transcripts[fault.place.run];
    let guesses_made = |fault: &Fault| run(fault).guesses_up_to(fault.place.turn);
    let ends_run = |fault: &Fault| fault.place.turn + 1 == run(fault).turns.len();
    let in_long_game = faults.iter().filter(|it| run(it).script.guesses == Guesses::Fifty);
    let lengths = in_long_game.filter(|it| ends_run(it)).map(guesses_made);
    if let Some(limit) = lengths.filter(|&it| it >= FEWEST_GUESSES_ALLOWED).min() {
        let past_limit = faults.iter_mut().filter(|it| ends_run(it) && guesses_made(it) >= limit);
        past_limit.for_each(|fault| fault.causes.push(Check::Win));
    }
}
