//! What is typed in each run, drawn from the seed.

use std::ops::ControlFlow::{Break, Continue};

use rand::Rng;

use super::wording::Counts;
use crate::games::bulls::classic::Dialogue;
use crate::games::bulls::{BadCode, Code, Length, Score};
use crate::grader::draws::{draw_code, is_padded};
use crate::random;

/// The course's sample run for each length: a code, and the guesses at it.
const SAMPLES: [(&str, &[&str]); 3] =
    [("029", &["89"]), ("2894", &["5555", "59", "12345", "4698", "9687"]), ("48502", &["49602"])];

/// The cases in which the tester chooses the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Scripted {
    Samples,
    ChosenCode,
    LeadingZero,
    RefusedLengths,
    BullsAndCows,
    ShortGuesses,
    LongGuesses,
    Repeats,
    RepeatsAfterPadding,
    LongWithRepeats,
    Win,
    Format,
}

/// What a run is judged on, besides the code and the scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Scores,
    /// Each refused guess gets a message, and the right one.
    Messages,
    Win,
    Format,
}

/// One run in which the tester chooses the code.
#[derive(Clone, Debug)]
pub struct Script {
    /// Lengths that are typed first, and must be refused.
    pub refused_lengths: Vec<u8>,
    pub code: Code,
    /// All but the winning one.
    pub guesses: Vec<String>,
    pub focus: Focus,
    /// Whether the program goes on to take guesses.
    pub plays: bool,
}

impl Script {
    pub fn new(code: Code, guesses: Vec<String>, focus: Focus) -> Self {
        Self { refused_lengths: Vec::new(), code, guesses, focus, plays: true }
    }

    /// The winning guess comes last even where it is not judged, so that the program ends.
    pub fn input(&self) -> String {
        let lengths = self.refused_lengths.iter().map(u8::to_string);
        let choice = ["0".into(), as_integer(self.code), self.code.length().to_string()];
        let play =
            self.guesses.iter().cloned().chain([as_integer(self.code)]).filter(|_| self.plays);
        lengths.chain(choice).chain(play).map(|line| line + "\n").collect()
    }

    /// What the course's program prints, up to the last line that is judged.
    pub fn expected(&self) -> String {
        let (mut dialogue, prompt) = Dialogue::open();
        let mut text = prompt.to_owned();
        for line in self.input().lines() {
            let (Continue(said) | Break(said)) =
                dialogue.answer(&Ok(line.into()), &mut random::seeded(0));
            text += &said;
        }
        text.rsplit_once('\n').map_or(text.clone(), |(whole, _)| format!("{whole}\n"))
    }

    /// Each guess, with its score or why it is refused.
    pub fn answers(&self) -> Vec<(&str, Result<Counts, BadCode>)> {
        let score = |guess| {
            let Score { bulls, cows } = self.code.score(guess);
            (bulls.into(), cows.into())
        };
        let guesses = self.guesses.iter().filter(|_| self.plays);
        guesses.map(|it| (it.as_str(), Code::read(it, self.code.length()).map(score))).collect()
    }

    pub fn scores(&self) -> Vec<Counts> {
        self.answers().into_iter().filter_map(|(_, answer)| answer.ok()).collect()
    }
}

/// A code as the course types it, without its leading zero.
pub fn as_integer(code: Code) -> String {
    code.to_string().trim_start_matches('0').into()
}

/// Zeros are left to the cases that are about them.
fn plain_code(length: Length, rng: &mut dyn Rng) -> Code {
    draw_code(length, rng, |code| !code.digits().contains(&0) && code.to_string() != "345")
}

/// A guess that scores nothing, so that a miscount costs only the cases that are about counting.
fn blank_guess(code: Code, rng: &mut dyn Rng) -> String {
    draw_code(code.length(), rng, |guess| {
        code.score(guess) == Score::default() && !is_padded(guess)
    })
    .to_string()
}

/// A guess for each result that is possible against a code, but the win.
fn every_result(code: Code, rng: &mut dyn Rng) -> Vec<String> {
    let mut guesses: Vec<_> =
        Code::all(code.length()).filter(|&it| it != code && !is_padded(it)).collect();
    random::shuffle(&mut guesses, rng);
    let mut seen = std::collections::HashSet::new();
    guesses
        .into_iter()
        .filter(|&guess| seen.insert(code.score(guess)))
        .map(|it| it.to_string())
        .collect()
}

/// Puts a scored guess on each side of every refused one, after two that show the plain prompt.
fn with_refusals(code: Code, refused: Vec<String>, rng: &mut dyn Rng) -> Script {
    let mut guesses = vec![blank_guess(code, rng), blank_guess(code, rng)];
    for guess in refused {
        guesses.extend([guess, blank_guess(code, rng)]);
    }
    Script::new(code, guesses, Focus::Messages)
}

/// Distinct digits, none of them zero.
fn digits(count: usize, rng: &mut dyn Rng) -> Vec<char> {
    let mut all: Vec<_> = ('1'..='9').collect();
    random::shuffle(&mut all, rng);
    all.into_iter().take(count).collect()
}

fn repeating(count: usize, (from, to): (usize, usize), rng: &mut dyn Rng) -> String {
    let mut digits = digits(count, rng);
    digits[to] = digits[from];
    String::from_iter(digits)
}

/// The run that a program's wording is learnt from.
pub fn calibration(rng: &mut dyn Rng) -> Script {
    let code = plain_code(Length::Four, rng);
    Script::new(code, every_result(code, rng), Focus::Scores)
}

/// The runs of a case.
pub fn for_case(check: Scripted, rng: &mut dyn Rng) -> Vec<Script> {
    // Four digits is what a program with a length built in would get right.
    let lengths: &[_] = match check {
        Scripted::Samples | Scripted::ChosenCode | Scripted::BullsAndCows | Scripted::Win => {
            &Length::ALL
        }
        Scripted::Format | Scripted::RefusedLengths | Scripted::LongWithRepeats => &[Length::Five],
        _ => &[Length::Three, Length::Five],
    };
    lengths.iter().map(|&length| script(check, length, rng)).collect()
}

fn script(check: Scripted, length: Length, rng: &mut dyn Rng) -> Script {
    let (code, size) = (plain_code(length, rng), length.get());
    let silent = |code| Script { plays: false, ..Script::new(code, Vec::new(), Focus::Scores) };
    let number = |count, rng: &mut dyn Rng| String::from_iter(digits(count, rng));
    match check {
        Scripted::ChosenCode => silent(code),
        Scripted::LeadingZero => silent(draw_code(length, rng, is_padded)),
        Scripted::RefusedLengths => {
            let mut refused_lengths = vec![1, 2, 6, random::pick(&[7, 8, 9, 10, 34], rng)];
            random::shuffle(&mut refused_lengths, rng);
            Script { refused_lengths, ..silent(code) }
        }
        Scripted::ShortGuesses => {
            let short = draw_code(length, rng, |it| is_padded(it) && code.score(it).bulls > 0);
            Script::new(
                code,
                vec![as_integer(short), draw_code(length, rng, is_padded).to_string()],
                Focus::Scores,
            )
        }
        Scripted::LongGuesses => {
            with_refusals(code, vec![number(size + 1, rng), number(size + 2, rng)], rng)
        }
        Scripted::LongWithRepeats => with_refusals(
            code,
            vec![repeating(size + 1, (size - 1, size), rng), 10u32.pow(length as u32).to_string()],
            rng,
        ),
        Scripted::Repeats => {
            let refused =
                [(0, 1), (0, size - 1), (size - 2, size - 1)].map(|it| repeating(size, it, rng));
            with_refusals(code, refused.into(), rng)
        }
        Scripted::RepeatsAfterPadding => {
            with_refusals(code, vec![number(size - 2, rng), number(size - 2, rng) + "0"], rng)
        }
        Scripted::BullsAndCows => Script::new(code, every_result(code, rng), Focus::Scores),
        Scripted::Win => {
            Script::new(code, vec![blank_guess(code, rng), blank_guess(code, rng)], Focus::Win)
        }
        Scripted::Samples => {
            let (sample, guesses) = SAMPLES[size - 3];
            Script::new(
                sample.parse().unwrap_or(code),
                guesses.iter().map(|&it| it.into()).collect(),
                Focus::Win,
            )
        }
        Scripted::Format => {
            let guesses =
                vec![number(size + 1, rng), repeating(size, (0, 1), rng), blank_guess(code, rng)];
            Script::new(code, guesses, Focus::Format)
        }
    }
}
