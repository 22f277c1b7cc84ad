//! The `format` case. It compares only the answers that were right, since other cases mark the rest.

use super::answer::Expected;
use super::cases::Check;
use super::conversation::{Role, Transcript};
use super::fault::{Fault, Observations, Place};
use super::reader::{Reader, Refused};
use super::wording::{Wording, first_difference};
use crate::grader::process::{Ending, Printed};

pub fn judge(
    run: usize,
    transcript: &Transcript,
    reader: &Reader,
    (wording, strict): (&Wording, bool),
    seen: &mut Observations,
) {
    let (turns, expected): (Vec<_>, Vec<_>) =
        expected(transcript, reader, wording).into_iter().unzip();
    // Python prints a prompt on standard error, where others print what they debug with.
    let views: [fn(&Printed) -> String; 4] = [
        |it| it.output.clone(),
        Printed::all,
        |it| it.errors.clone() + &it.output,
        |it| it.output.clone() + it.errors.rsplit('\n').next().unwrap_or_default(),
    ];
    let differences = views.map(|view| {
        let text: String = transcript.turns.iter().map(|turn| view(&turn.printed)).collect();
        first_difference(&expected, &text, strict)
    });
    match differences.into_iter().collect::<Option<Vec<_>>>().and_then(|all| all.into_iter().max())
    {
        Some(piece) => {
            let place =
                Place { run, turn: turns[piece], is_random: transcript.script.opening.is_random() };
            let wanted =
                format!("It should print exactly {:?}.", expected[piece].trim_end_matches('\n'));
            seen.faults.push(Fault::new(Check::Format, &[], place, wanted));
        }
        None if transcript.printed_code(&reader.codes).is_some() => seen.pass(Check::Format),
        None => {}
    }
}

/// The course's lines and prompts, each with the turn that it belongs to.
fn expected(transcript: &Transcript, reader: &Reader, wording: &Wording) -> Vec<(usize, String)> {
    let (code, size) = (transcript.code(&reader.codes), transcript.script.opening.length().get());
    // A program that goes on without printing a code has left out one of the course's lines.
    let is_wrong_code = match transcript.printed_code(&reader.codes) {
        Some(digits) => Some(digits) != code.map(|it| it.to_string()),
        None => transcript.code_turn().is_some_and(|turn| turn.ending != Ending::Waiting),
    };
    let mut pieces = Vec::new();
    for (at, turn) in transcript.turns.iter().enumerate() {
        let (line, prompt) = match (turn.role, code) {
            (Role::BadLength, _) if !reader.asks_again(turn) => break,
            (Role::Start | Role::Preface | Role::BadLength, _) => (None, &wording.ask_length),
            (Role::Tester, _) => (None, &wording.ask_code),
            (Role::TesterCode, _) => (None, &wording.ask_code_length),
            (Role::Length, _) if is_wrong_code => break,
            (Role::Length, _) => {
                let Some(code) = code else { break };
                (Some(wording.code(&code.to_string(), size)), &wording.ask_guess)
            }
            (Role::Guess, None) => break,
            (Role::Guess, Some(code)) => {
                let expected = Expected::of(&turn.typed, code);
                let line = match (expected, expected.judge(turn, code, reader)) {
                    (Expected::Score(it), None) => wording.score(it.0, it.1),
                    (Expected::Refusal(Refused::TooLong), None) => wording.too_long(size),
                    (Expected::Refusal(Refused::Repeated), None) => wording.repeated(),
                    (Expected::Win, None) => {
                        pieces.push((at, wording.win(&code.to_string())));
                        break;
                    }
                    _ => break,
                };
                (Some(line), &wording.ask_guess)
            }
        };
        pieces.extend(line.map(|line| (at, line)));
        // The last prompt is free, so that part one may end at the code.
        if at + 1 < transcript.turns.len() {
            pieces.push((at, prompt.clone()));
        }
    }
    pieces
}
