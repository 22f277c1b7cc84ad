//! Talks to a program as a person does: a line is typed when the program waits, and what it then
//! prints is its answer to that line.

use std::ops::RangeInclusive;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use bullpen_core::games::bulls::Code;
use jiff::Timestamp;
use regex::Regex;

use super::codes::CodeReader;
use super::guesses::as_integer;
use super::script::{Opening, Script};
use super::tokens::without_escapes;
use crate::CannotGrade;
use crate::process::{Ending, Launcher, Printed, Run};

/// A program gets this many times its time limit to start, in which `make run` may compile it.
const TIME_TO_START: u32 = 3;
/// Once a program has hung, it gets this long for an answer, or so many times its slowest one.
const AFTER_A_HANG: (Duration, u32) = (Duration::from_millis(200), 4);
/// A run's clock is put forward by up to about five years, which keeps it within 32 bits.
const CLOCK_RANGE: u64 = 150_000_000;
/// How far the coarse clock that C's `time` reads may lag behind the grader's.
const CLOCK_TICK: Duration = Duration::from_millis(16);

/// What a line was typed as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// No line: the program has been started.
    Start,
    /// What the program asks for before the game.
    Preface,
    BadLength,
    /// The 0 that lets the tester choose.
    Tester,
    /// The tester's code, or its length if the program asks for that first.
    FirstChoice,
    /// The last line before the game, whose answer has the code. It is usually the length.
    LastChoice,
    Guess,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub role: Role,
    pub typed: String,
    pub printed: Printed,
    pub ending: Ending,
}

/// One run. It stops early if the program does.
#[derive(Clone, Debug)]
pub struct Transcript {
    pub script: Script,
    pub turns: Vec<Turn>,
    /// The seconds that the real clock can have shown the program.
    pub seconds: RangeInclusive<i64>,
}

/// What has been learnt about talking to one program.
#[derive(Default)]
pub struct Habits {
    /// A line that it wants first, as after "Press Enter to begin".
    pub preface: Option<&'static str>,
    /// Whether it asks a tester for the length before the code.
    pub asks_length_first: bool,
    pub codes: CodeReader,
    /// If it prints nothing until its input ends, the prompts at which its output is then split.
    pub held_prompts: Option<Regex>,
}

/// How long one program may take over an answer.
#[derive(Default)]
pub struct AnswerLimit {
    has_hung: AtomicBool,
    slowest_ms: AtomicU64,
}

impl AnswerLimit {
    fn current(&self, usual: Duration) -> Duration {
        let slowest = Duration::from_millis(self.slowest_ms.load(Relaxed));
        let shortened = (AFTER_A_HANG.1 * slowest).max(AFTER_A_HANG.0);
        if self.has_hung.load(Relaxed) { shortened.min(usual) } else { usual }
    }

    fn note(&self, ending: Ending, spent: Duration) {
        match ending {
            Ending::TimedOut => self.has_hung.store(true, Relaxed),
            _ => drop(self.slowest_ms.fetch_max(spent.as_millis() as u64, Relaxed)),
        }
    }
}

impl Transcript {
    pub fn code_turn(&self) -> Option<&Turn> {
        self.turns.iter().find(|turn| turn.role == Role::LastChoice)
    }

    /// How many guesses have been typed by the end of a turn.
    pub fn guesses_up_to(&self, turn: usize) -> usize {
        self.turns.iter().take(turn + 1).filter(|it| it.role == Role::Guess).count()
    }

    /// The digits that the program seems to have printed as its code.
    pub fn printed_code(&self, codes: &CodeReader) -> Option<String> {
        codes.read(&self.code_turn()?.printed, self.script.opening.length())
    }

    /// The code in play, as far as can be known. A missing leading zero is put back.
    pub fn code(&self, codes: &CodeReader) -> Option<Code> {
        match self.script.opening {
            Opening::Chosen(code) => Some(code),
            Opening::Random(length) => {
                let digits = self.printed_code(codes).filter(|it| it.len() <= length.get())?;
                Code::read(&digits, length).ok()
            }
        }
    }
}

struct Conversation<'a> {
    run: Run<'a>,
    transcript: Transcript,
    answer_limit: &'a AnswerLimit,
    time: Duration,
}

pub fn converse(
    launcher: &Launcher,
    script: &Script,
    habits: &Habits,
    answer_limit: &AnswerLimit,
    is_warm: bool,
) -> Result<Transcript, CannotGrade> {
    let clock_ahead = script.opening.is_random().then_some((script.seed % CLOCK_RANGE) as u32);
    let run = launcher.start_console(clock_ahead, is_warm)?;
    let began = (run.began - CLOCK_TICK).as_second();
    let transcript =
        Transcript { script: script.clone(), turns: Vec::new(), seconds: began..=began };
    let mut talk = Conversation { run, transcript, answer_limit, time: launcher.limits.time };
    talk.say(Role::Start, "")?;
    let length = script.opening.length().to_string();
    let choices = match script.opening {
        Opening::Chosen(code) => {
            let code = as_integer(code);
            let (first, last) =
                if habits.asks_length_first { (length, code) } else { (code, length) };
            vec![(Role::Tester, "0".into()), (Role::FirstChoice, first), (Role::LastChoice, last)]
        }
        Opening::Random(_) => vec![(Role::LastChoice, length)],
    };
    let opening = (habits.preface.map(|line| (Role::Preface, line.into())).into_iter())
        .chain(script.bad_lengths.iter().map(|length| (Role::BadLength, length.to_string())))
        .chain(choices);
    for (role, line) in opening {
        talk.say(role, &line)?;
    }
    // A program that holds its output back is played blind, and judged once its code is known.
    let blind =
        habits.held_prompts.as_ref().and_then(|_| Code::all(script.opening.length()).next());
    if let Some(code) = talk.transcript.code(&habits.codes).or(blind) {
        for guess in script.guesses_against(code) {
            talk.say(Role::Guess, &guess)?;
        }
    }
    if let Some(prompts) = &habits.held_prompts {
        talk.collect_held_output(prompts)?;
    }
    talk.transcript.seconds = began..=Timestamp::now().as_second();
    launcher.finish(talk.run);
    Ok(talk.transcript)
}

impl Conversation<'_> {
    fn say(&mut self, role: Role, line: &str) -> Result<(), CannotGrade> {
        if self.transcript.turns.last().is_some_and(|turn| turn.ending != Ending::Waiting) {
            return Ok(());
        }
        let is_echoed = role != Role::Start && self.run.type_line(line);
        let ending = match role {
            Role::Start => self.run.wait(&|| TIME_TO_START * self.time)?,
            _ => self.wait()?,
        };
        let mut printed = self.take_printed();
        let echo = |end| printed.output.strip_prefix(line)?.strip_prefix(end).map(String::from);
        if let Some(answer) = echo("\r\n").or(echo("\n")).filter(|_| is_echoed) {
            printed.output = answer;
        }
        self.transcript.turns.push(Turn { role, typed: line.into(), printed, ending });
        Ok(())
    }

    fn wait(&mut self) -> Result<Ending, CannotGrade> {
        let ending = self.run.wait(&|| self.answer_limit.current(self.time))?;
        self.answer_limit.note(ending, self.run.last_wait);
        Ok(ending)
    }

    fn take_printed(&mut self) -> Printed {
        let Printed { output, errors } = self.run.take_printed();
        Printed { output: without_escapes(&output).into(), errors: without_escapes(&errors).into() }
    }

    /// Ends the input, and deals out all that was printed among the turns, a prompt to each.
    fn collect_held_output(&mut self, prompts: &Regex) -> Result<(), CannotGrade> {
        let mut ending = self.transcript.turns.last().map_or(Ending::Waiting, |turn| turn.ending);
        if ending == Ending::Waiting {
            self.run.end_input();
            ending = self.wait()?;
        }
        let last = self.take_printed().output;
        let turns = &mut self.transcript.turns;
        let all: String = turns.iter().map(|turn| &*turn.printed.output).chain([&*last]).collect();
        let (mut start, mut ends) = (0, prompts.find_iter(&all).map(|it| it.end()));
        for (place, turn) in turns.iter_mut().enumerate() {
            let end = ends.next();
            turn.printed.output = all[start..end.unwrap_or(all.len())].into();
            turn.ending = if end.is_some() { Ending::Waiting } else { ending };
            let Some(end) = end else {
                turns.truncate(place + 1);
                break;
            };
            start = end;
        }
        Ok(())
    }
}
