//! The `format` case. It marks only the words of each answer, since other cases mark what it says.

use super::answer::{Expected, Wrong};
use super::cases::Check;
use super::conversation::{Role, Transcript, Turn};
use super::fault::{Fault, Observations, Place, Symptom};
use super::reader::{Reader, Refused};
use super::wording::Wording;
use super::{Options, Part};
use crate::process::{Ending, Printed};

/// Python prints a prompt on standard error, where others print what they debug with.
const VIEWS: [fn(&Printed) -> String; 4] = [
    |it| it.output.clone(),
    Printed::all,
    |it| it.errors.clone() + &it.output,
    |it| it.output.clone() + it.errors.rsplit('\n').next().unwrap_or_default(),
];

/// One of the course's lines or prompts, with its name in a rubric.
type Piece = (&'static str, String);

/// What an answer should be: a line and then a prompt.
struct Wanted {
    line: Option<Piece>,
    prompt: Option<Piece>,
    /// Whether the program may add words of its own between the two.
    allows_more: bool,
    /// Whether the line's numbers are wrong, which another case marks.
    is_miscounted: bool,
}

pub fn judge(
    (run, transcript): (usize, &Transcript),
    reader: &Reader,
    options: &Options,
    seen: &mut Observations,
) {
    for (at, turn) in transcript.turns.iter().enumerate() {
        let Some(mut wanted) = wanted(transcript, turn, reader, options) else { break };
        // The last prompt is free, so that part one may end at the code.
        if at + 1 == transcript.turns.len() {
            (wanted.prompt, wanted.allows_more) = (None, true);
        }
        let last_role = if options.part == Part::Hw3 { Role::LastChoice } else { Role::Guess };
        if turn.role == last_role && wanted.line.is_some() {
            seen.show(Check::Format);
        }
        let views = VIEWS.iter().map(|view| wanted.slips(&view(&turn.printed), options.strict));
        for (name, text) in views.min_by_key(Vec::len).unwrap_or_default() {
            let place = Place::new(run, at, &transcript.script);
            let wanted = format!("It should print exactly {:?}.", text.trim_end_matches('\n'));
            seen.faults.push(Fault::new(Check::Format, Symptom::Wording(name), place, wanted));
        }
    }
}

/// Nothing if the run has gone so wrong that the course's wording no longer applies.
fn wanted(run: &Transcript, turn: &Turn, reader: &Reader, options: &Options) -> Option<Wanted> {
    let (wording, size) = (&options.wording, run.script.opening.length().get());
    let asks = |name, prompt: &String| Wanted {
        line: None,
        prompt: Some((name, prompt.clone())),
        allows_more: false,
        is_miscounted: false,
    };
    match turn.role {
        Role::Start | Role::Preface => Some(asks("ask_length", &wording.ask_length)),
        // No sample run has a bad length, so a program may well explain it.
        Role::BadLength => reader.asks_again(turn).then(|| Wanted {
            allows_more: !options.strict,
            ..asks("ask_length", &wording.ask_length)
        }),
        Role::Tester => Some(asks("ask_code", &wording.ask_code)),
        Role::FirstChoice => Some(asks("ask_code_length", &wording.ask_code_length)),
        Role::LastChoice => {
            // A program that goes on without printing a code has left out one of the course's lines.
            let unprinted = run.code(&reader.codes).filter(|_| turn.ending == Ending::Waiting);
            let code = run.printed_code(&reader.codes).or(unprinted.map(|it| it.to_string()))?;
            let line = Some(("code", wording.code(&code, size)));
            Some(Wanted { line, ..asks("ask_guess", &wording.ask_guess) })
        }
        Role::Guess => {
            // A program that printed a code of another length is not playing the game that was typed.
            let has_length = run.printed_code(&reader.codes).is_none_or(|it| it.len() == size);
            let code = run.code(&reader.codes).filter(|_| has_length)?;
            let expected = Expected::of(&turn.typed, code);
            let wrong = expected.judge(turn, code, reader);
            let line = line_for(expected, &code.to_string(), wording);
            let asks_guess = asks("ask_guess", &wording.ask_guess);
            match (expected, wrong) {
                (Expected::Win, None) => {
                    Some(Wanted { line: Some(line), prompt: None, allows_more: true, ..asks_guess })
                }
                (_, None) | (Expected::Score(_), Some(Wrong::Counts)) => {
                    Some(Wanted { line: Some(line), is_miscounted: wrong.is_some(), ..asks_guess })
                }
                _ => Some(Wanted { prompt: None, allows_more: true, ..asks_guess }),
            }
        }
    }
}

fn line_for(expected: Expected, code: &str, wording: &Wording) -> Piece {
    match expected {
        Expected::Score((bulls, cows)) => ("score", wording.score(bulls, cows)),
        Expected::Refusal(Refused::TooLong) => ("too_long", wording.too_long(code.len())),
        Expected::Refusal(Refused::Repeated) => ("repeated", wording.repeated()),
        Expected::Win => ("win", wording.win(code)),
    }
}

impl Wanted {
    /// The pieces that the text does not have as it should.
    fn slips(&self, text: &str, strict: bool) -> Vec<Piece> {
        let is_free = |c: char| {
            !strict && c.is_whitespace() || self.is_miscounted && (c.is_ascii_digit() || c == '-')
        };
        let marked = |piece: &Option<Piece>| piece.as_ref().map(|it| it.1.replace(is_free, ""));
        let text = text.replace(is_free, "");
        let [line, prompt] = [&self.line, &self.prompt].map(|it| marked(it).unwrap_or_default());
        let (has_line, has_prompt) = (text.starts_with(&line), text.ends_with(&prompt));
        let has_more = has_line && has_prompt && !self.allows_more && text != line + &prompt;
        let line = self.line.as_ref().filter(|_| !has_line || has_more);
        let prompt = self.prompt.as_ref().filter(|_| !has_prompt || has_more && line.is_none());
        line.into_iter().chain(prompt).cloned().collect()
    }
}
