//! A fault as a student reads it. It quotes the program, so it cannot contradict the transcript.

use itertools::Itertools;

use super::cases::Check;
use super::conversation::{Role, Transcript, Turn};
use super::fault::Fault;
use crate::process::Ending;
use crate::report::excerpt;
use crate::{Failure, in_words};

/// How many characters of an answer go in the line that says why a case was lost.
const QUOTE_WIDTH: usize = 90;
/// A game of more guesses than this is shown only by its end.
const SHOWN_GUESSES: usize = 4;
/// How many lines of one answer are shown, from each of its ends.
const ANSWER_LINES: usize = 4;

/// The evidence for the first of a case's faults. Every slip in the wording is listed with it.
pub fn of_faults(faults: &[&Fault], transcripts: &[Transcript]) -> Option<Failure> {
    let (first, others) = faults.split_first()?;
    let mut evidence = failure(first, transcripts);
    if first.check == Check::Format && !others.is_empty() {
        evidence.why += &format!(" This is one of {} mistakes in the wording.", faults.len());
        evidence.why.extend(others.iter().map(|it| format!("\n{}", failure(it, transcripts).why)));
    }
    Some(evidence)
}

/// Why the samples are lost, although each of their faults was charged to one of `causes`.
pub fn of_several(first: &Fault, causes: &[Check], transcripts: &[Transcript]) -> Failure {
    let first = failure(first, transcripts);
    let why = format!(
        "{} One fault in the sample runs would cost nothing more. They show the faults of several cases: {}.",
        first.why,
        in_words(causes.iter().map(|&it| <&str>::from(it))).unwrap_or_default()
    );
    Failure { why, ..first }
}

/// Why a case was never seen to work: its `own` fault, or else the one that stopped its runs.
pub fn of_no_proof(
    check: Check,
    own: Option<&Fault>,
    faults: &[Fault],
    transcripts: &[Transcript],
) -> Failure {
    let is_in_its_run = |fault: &Fault| match check.is_about_draws() {
        true => fault.place.is_random,
        false => transcripts[fault.place.run].script.check == check,
    };
    // A slip in the wording stops no run.
    let stoppers = faults.iter().filter(|it| it.check != Check::Format);
    let stopper = stoppers.min_by_key(|it| (!is_in_its_run(it), it.place.turn, it.place.run));
    let why = match check {
        Check::Format => "The program never printed some messages, so their wording is unknown.",
        _ => "The program never got far enough for this case to be tested.",
    };
    let error = stopper.and_then(|it| error_at_start(transcripts[it.place.run].turns.first()?));
    match (own, stopper.map(|it| failure(it, transcripts))) {
        (Some(own), _) => {
            let own = failure(own, transcripts);
            let reason = match check {
                Check::Samples => "the sample runs never get far enough",
                _ => "the program never showed that this feature works",
            };
            let why = format!(
                "{} Another case has the same fault. This one is lost too, because {reason}.",
                own.why
            );
            Failure { why, ..own }
        }
        (None, Some(cause)) if error.is_some() => cause,
        (None, Some(cause)) => Failure { why: format!("{why} {}", cause.why), ..cause },
        (None, None) => Failure { why: why.into(), needs_review: true, ..Failure::default() },
    }
}

fn failure(fault: &Fault, transcripts: &[Transcript]) -> Failure {
    let transcript = &transcripts[fault.place.run];
    let turns = &transcript.turns[..=fault.place.turn];
    let turn = &turns[fault.place.turn];
    let is_mute =
        turns.iter().all(|it| it.printed.output.trim().is_empty() && it.printed.errors.is_empty());
    let guesses = transcript.guesses_up_to(fault.place.turn);
    let when =
        if guesses > SHOWN_GUESSES { format!(" That was guess {guesses}.") } else { String::new() };
    // The opening says what the code is, and the guess before may be what went wrong.
    let is_shown = |at: usize| match turns[at].role {
        _ if at + 2 >= turns.len() => true,
        Role::Guess => guesses <= SHOWN_GUESSES,
        role => role != Role::BadLength,
    };
    let (mut input, mut happened) = (Vec::new(), String::new());
    for (is_shown, group) in &turns.iter().enumerate().chunk_by(|it| is_shown(it.0)) {
        if !is_shown {
            let gap = format!("[{} more lines typed]", group.count());
            happened += &format!("{gap}\n");
            input.push(gap);
            continue;
        }
        for (_, turn) in group {
            if turn.role != Role::Start {
                input.push(turn.typed.clone());
                happened += &format!("{}\n", turn.typed);
            }
            happened += &shorten(&turn.printed.all());
        }
    }
    Failure {
        why: match error_at_start(turn) {
            Some(error) => format!("The program stopped before it read any input: {error}"),
            None => format!("{} {}{when}", fault.wanted, what_it_did(turn)),
        },
        input: input.join(", "),
        expected: String::new(),
        happened: excerpt(&happened),
        credit: 0.0,
        needs_review: is_mute || fault.is_unreadable(),
    }
}

/// The line that names the error of a program that failed before anything was typed. Python prints
/// that line last, and Java prints it above an indented stack trace.
fn error_at_start(turn: &Turn) -> Option<String> {
    let has_failed = matches!(turn.ending, Ending::Exited(status) if !status.success());
    let names_error = |line: &&str| {
        !line.starts_with(char::is_whitespace)
            && ["Error", "Exception"].iter().any(|word| line.contains(word))
    };
    let line = turn.printed.errors.lines().rfind(names_error);
    line.filter(|_| turn.role == Role::Start && has_failed).map(excerpt)
}

fn what_it_did(turn: &Turn) -> String {
    let text = turn.printed.all().lines().map(str::trim).filter(|it| !it.is_empty()).join(" / ");
    let said = match text.char_indices().nth(QUOTE_WIDTH) {
        _ if text.is_empty() => "nothing".into(),
        Some((end, _)) => format!("\"{} [...]\"", &text[..end]),
        None => format!("\"{text}\""),
    };
    match turn.ending {
        Ending::Waiting => format!("It printed {said}."),
        ending => format!("It printed {said}, and {ending}."),
    }
}

fn shorten(answer: &str) -> String {
    let lines: Vec<_> = answer.split_inclusive('\n').collect();
    match lines.len().checked_sub(2 * ANSWER_LINES) {
        Some(hidden @ 2..) => {
            let (first, last) =
                (lines[..ANSWER_LINES].concat(), lines[ANSWER_LINES + hidden..].concat());
            format!("{first}[{hidden} more lines]\n{last}")
        }
        _ => answer.into(),
    }
}
