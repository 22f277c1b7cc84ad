//! `grade program`: the console homework.
//!
//! `script` and `guesses` say what to type, and `runs` has each `conversation`. A `reader` finds
//! the `codes` and `scores` in the answers. `judge`, `format` and `random_code` note each `fault`,
//! which is charged to one case and shown with its `evidence`.

mod answer;
mod cases;
mod codes;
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
mod wording;

use std::collections::BTreeMap;
use std::time::Duration;

use self::cases::Check;
pub use self::cases::{Part, cases};
use self::conversation::{Role, Transcript};
use self::fault::{CaseOutcome, Fault, Observations};
use self::guesses::Guesses;
use self::random_code::Draws;
pub use self::wording::Wording;
use super::{CannotGrade, Case, Failure, Findings, Launcher, checks};

/// For one answer, unless the rubric says otherwise.
pub const TIME: Duration = Duration::from_secs(2);
/// A game that stops before this guess has some other fault than a limit on guesses.
const FEWEST_GUESSES_ALLOWED: usize = 3;

pub struct Options {
    pub part: Part,
    pub strict: bool,
    pub seed: u64,
    pub wording: Wording,
}

pub fn grade(
    launcher: &Launcher,
    cases: &[Case],
    options: &Options,
) -> Result<Findings, CannotGrade> {
    let (cases, checks): (Vec<_>, Vec<_>) = checks::<Check>(cases).unzip();
    let (transcripts, reader) = runs::run_all(launcher, &checks, options)?;
    let mut seen = Observations::default();
    for (run, transcript) in transcripts.iter().enumerate() {
        if transcript.script.check == Check::Format {
            format::judge(run, transcript, &reader, (&options.wording, options.strict), &mut seen);
        } else {
            judge::judge(run, transcript, &reader, &mut seen);
        }
    }
    let draws = Draws::new(&transcripts, &reader.codes);
    draws.judge(&mut seen);
    blame_guess_limit(&mut seen.faults, &transcripts);

    let failure = |fault: &Fault| evidence::failure(fault, &transcripts[fault.place.run]);
    let first_failure =
        seen.faults.iter().min_by_key(|it| (it.place.turn, it.place.run)).map(failure);
    let (mut findings, mut excused) = (Findings::default(), BTreeMap::<&str, Vec<_>>::new());
    for (case, mark) in cases.into_iter().zip(seen.marks(&checks)) {
        let lost = match mark {
            CaseOutcome::Passed => None,
            CaseOutcome::Excused(cause) => {
                excused.entry(cause.into()).or_default().push(case.name);
                None
            }
            CaseOutcome::Failed(fault) => Some(failure(fault)),
            CaseOutcome::NotReached => Some(not_reached(first_failure.clone())),
        };
        findings.verdicts.push((case, lost.map_or(Ok(()), |it| Err(Box::new(it)))));
    }
    findings.notes.extend(excused.into_iter().map(|(cause, cases)| {
        format!("The fault in {cause} also shows in {}. It is charged once.", cases.join(", "))
    }));
    findings.had_few_draws = draws.follow_real_clock() && !draws.are_constant();
    Ok(findings)
}

fn not_reached(cause: Option<Failure>) -> Failure {
    let why = "No run got far enough to show this.";
    match cause {
        Some(cause) => Failure { why: format!("{why} {}", cause.why), ..cause },
        None => Failure { why: why.into(), needs_review: true, ..Failure::default() },
    }
}

/// A program that allows only so many guesses loses `win`, and not every case with a long run.
fn blame_guess_limit(faults: &mut [Fault], transcripts: &[Transcript]) {
    let guesses_made = |fault: &Fault| {
        let turns = &transcripts[fault.place.run].turns[..=fault.place.turn];
        turns.iter().filter(|turn| turn.role == Role::Guess).count()
    };
    let ends_long_game = |fault: &&Fault| {
        let transcript = &transcripts[fault.place.run];
        transcript.script.guesses == Guesses::Fifty
            && fault.place.turn + 1 == transcript.turns.len()
    };
    let limit = faults.iter().filter(ends_long_game).map(guesses_made).min();
    if let Some(limit) = limit.filter(|&it| it >= FEWEST_GUESSES_ALLOWED) {
        for fault in
            faults.iter_mut().filter(|it| it.check != Check::Win && guesses_made(it) >= limit)
        {
            fault.causes.push(Check::Win);
        }
    }
}
