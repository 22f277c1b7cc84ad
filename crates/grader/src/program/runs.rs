//! Makes all of a program's runs: those that its habits are learnt from, and then the scripts.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use bullpen_core::games::bulls::{Code, Length};
use itertools::{Itertools, iproduct};
use jiff::Timestamp;

use super::Options;
use super::answer::Expected;
use super::cases::{Check, Part};
use super::codes::CodeReader;
use super::conversation::{AnswerLimit, Habits, Role, Transcript, converse};
use super::guesses::Guesses;
use super::random_code::{Draws, Next};
use super::reader::{Reader, Refused};
use super::script::{Opening, Script, plain_code};
use crate::draws::rng_for;
use crate::process::{Ending, Launcher};
use crate::{CannotGrade, in_parallel};

/// What a program may want before its first question: Enter, a name, a menu's first item, a yes.
const PREFACES: [&str; 4] = ["", "Sam", "1", "y"];
const RUNS_AT_ONCE: usize = 8;
/// After so many runs of one kind have hung or met a limit, the rest of that kind are cut short.
const MAX_STUCK: u32 = 2;
const DRAWS_AT_A_TIME: usize = 4;

/// A kind of run that may get stuck.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Stage {
    /// Up to the code, by whether it is random and by its length.
    Opening(bool, usize),
    Guessing(Check),
}

/// Makes one program's runs.
pub struct Runner<'a> {
    launcher: &'a Launcher<'a>,
    options: &'a Options,
    /// Whether runs are forked from a warm interpreter.
    is_warm: bool,
    habits: Habits,
    answer_limit: AnswerLimit,
    stuck: Mutex<HashMap<Stage, u32>>,
}

impl<'a> Runner<'a> {
    pub fn new(launcher: &'a Launcher<'a>, options: &'a Options, is_warm: bool) -> Self {
        let (habits, answer_limit) = (Habits::default(), AnswerLimit::default());
        Self { launcher, options, is_warm, habits, answer_limit, stuck: Mutex::default() }
    }

    /// Finds out how to talk to the program and how to read it, and returns the game that showed so.
    pub fn learn(&mut self) -> Result<(Transcript, Reader), CannotGrade> {
        let rng = &mut rng_for("habits", self.options.seed);
        let code = plain_code(Length::Four, rng);
        let mut game =
            |guesses| Script::new(Check::ChosenCode, Opening::Chosen(code), guesses, rng);
        let scored = game(Guesses::EveryScore);
        let mut first = self.converse(&scored)?;
        if !is_understood(&first, code, || self.converse(&scored))? {
            for habits in self.other_habits(&first) {
                self.habits = habits;
                let again = self.converse(&scored)?;
                if is_understood(&again, code, || self.converse(&scored))? {
                    first = again;
                    break;
                }
                self.habits = Habits::default();
            }
        }
        let mut reader = Reader::learn(&first, code);
        self.habits.codes = reader.codes.clone();
        if first.turns.iter().any(|turn| turn.role == Role::Guess) {
            let (long, repeat) = (
                self.converse(&game(Guesses::OneLong))?,
                self.converse(&game(Guesses::OneRepeat))?,
            );
            reader.learn_refusals([(Refused::TooLong, long), (Refused::Repeated, repeat)]);
        }
        Ok((first, reader))
    }

    /// The ways of talking to try, after a first game that was not understood.
    fn other_habits(&self, first: &Transcript) -> Vec<Habits> {
        let habits = |(asks_length_first, preface)| Habits {
            asks_length_first,
            preface,
            ..Habits::default()
        };
        match first.turns.last().filter(|it| is_stuck(it.ending)).map(|it| it.role) {
            Some(Role::Start) => Vec::new(),
            // A code that is taken as the length can keep a program busy for ever.
            Some(_) => vec![habits((true, None))],
            None => {
                let held_prompts = self.options.wording.any_prompt();
                let prefaced = iproduct!([false, true], PREFACES.map(Some));
                let others = [(true, None)].into_iter().chain(prefaced).map(habits);
                [Habits { held_prompts, ..Habits::default() }].into_iter().chain(others).collect()
            }
        }
    }

    fn converse(&self, script: &Script) -> Result<Transcript, CannotGrade> {
        let mut script = script.clone();
        if self.options.part == Part::Hw3 {
            script.guesses = Guesses::None;
        }
        converse(self.launcher, &script, &self.habits, &self.answer_limit, self.is_warm)
    }

    /// Whether a fresh process says and does exactly what this run did.
    pub fn repeats_when_fresh(&self, run: &Transcript) -> Result<bool, CannotGrade> {
        let fresh = converse(self.launcher, &run.script, &self.habits, &self.answer_limit, false)?;
        Ok(fresh.turns == run.turns)
    }

    pub fn run(&self, scripts: Vec<Script>) -> Result<Vec<Transcript>, CannotGrade> {
        in_parallel(scripts, RUNS_AT_ONCE, |script| self.run_unless_stuck(script))
            .into_iter()
            .flatten_ok()
            .collect()
    }

    fn run_unless_stuck(&self, mut script: Script) -> Result<Option<Transcript>, CannotGrade> {
        let opening = Stage::Opening(script.opening.is_random(), script.opening.length().get());
        let guessing = Stage::Guessing(script.check);
        let is_given_up =
            |stage| self.stuck.lock().is_ok_and(|it| it.get(&stage) >= Some(&MAX_STUCK));
        if is_given_up(opening) {
            return Ok(None);
        }
        if is_given_up(guessing) {
            script.guesses = Guesses::None;
        }
        let transcript = self.converse(&script)?;
        if let Some(last) =
            transcript.turns.last().filter(|it| is_stuck(it.ending) && it.role != Role::BadLength)
            && let Ok(mut stuck) = self.stuck.lock()
        {
            *stuck.entry(if last.role == Role::Guess { guessing } else { opening }).or_default() +=
                1;
        }
        Ok(Some(transcript))
    }

    /// Draws until the codes have shown all that they should, or have had every chance to.
    pub fn draw_more(
        &self,
        transcripts: &mut Vec<Transcript>,
        codes: &CodeReader,
    ) -> Result<(), CannotGrade> {
        let (machine, rng) = (self.launcher.machine, &mut rng_for("more draws", self.options.seed));
        loop {
            let lengths = match Draws::new(transcripts, codes).next(self.launcher.has_fake_clock) {
                Next::Done => return Ok(()),
                Next::Draw(length) => vec![length; DRAWS_AT_A_TIME],
                Next::Wait => {
                    let past = Timestamp::now().subsec_millisecond().unsigned_abs();
                    machine.sleep(Duration::from_millis((1020 - past).into()))?;
                    Length::ALL.into()
                }
            };
            let draw = |length| {
                Script::new(Check::RandomPlay, Opening::Random(length), Guesses::None, rng)
            };
            let more = self.run(lengths.into_iter().map(draw).collect())?;
            if more.is_empty() {
                return Ok(());
            }
            transcripts.extend(more);
        }
    }
}

fn is_stuck(ending: Ending) -> bool {
    matches!(ending, Ending::TimedOut | Ending::OverLimit(_))
}

/// Whether a game went as typed: the code was printed, or most guesses got their scores. A program
/// that has misread the opening plays a random code, which may by chance give many of the same
/// scores. So scores alone count only if they are right in a second game too.
fn is_understood(
    game: &Transcript,
    code: Code,
    play_again: impl FnOnce() -> Result<Transcript, CannotGrade>,
) -> Result<bool, CannotGrade> {
    Ok(game.code_turn().is_some_and(|it| CodeReader::shows(&it.printed, code))
        || has_most_scores(game, code) && has_most_scores(&play_again()?, code))
}

/// Whether most guesses got the scores that they earn against this code.
fn has_most_scores(game: &Transcript, code: Code) -> bool {
    let reader = Reader::learn(game, code);
    let guesses: Vec<_> = game.turns.iter().filter(|turn| turn.role == Role::Guess).collect();
    let right = guesses
        .iter()
        .filter(|it| Expected::of(&it.typed, code).judge(it, code, &reader).is_none());
    2 * right.count() > guesses.len().max(2)
}

#[cfg(test)]
mod tests {
    use super::super::conversation::Turn;
    use super::*;
    use crate::process::Printed;

    const CODE: &str = "1234";

    /// A game in which the program prints `opening`, and then scores guesses against `played`.
    fn game(opening: &str, played: &str) -> Transcript {
        let (code, rng) = (CODE.parse().unwrap(), &mut rng_for("test", 1));
        let script =
            Script::new(Check::ChosenCode, Opening::Chosen(code), Guesses::EveryScore, rng);
        let turn = |role, typed, answer: &str| {
            let output = format!("{answer}\nEnter guess: ");
            let printed = Printed { output, errors: String::new() };
            Turn { role, typed, printed, ending: Ending::Waiting }
        };
        let scored = script.guesses_against(code).into_iter().map(|guess| {
            let bulls = guess.chars().zip(played.chars()).filter(|(a, b)| a == b).count();
            let cows = guess.chars().filter(|&it| played.contains(it)).count() - bulls;
            turn(Role::Guess, guess, &format!("{bulls} bulls\n{cows} cows"))
        });
        let turns = [turn(Role::LastChoice, "4".into(), opening)].into_iter().chain(scored);
        Transcript { turns: turns.collect(), script, seconds: 0..=0 }
    }

    #[test]
    fn a_game_is_understood_by_its_printed_code_or_by_right_scores_twice() {
        let judge = |first, second: Option<Transcript>| {
            let play_again = || Ok(second.expect("one game is enough"));
            is_understood(&first, CODE.parse().unwrap(), play_again).unwrap()
        };
        assert!(judge(game("Number to guess: 1234", "5678"), None));
        assert!(!judge(game("Number to guess: 5678", "5678"), None));
        assert!(judge(game("", CODE), Some(game("", CODE))));
        assert!(!judge(game("", CODE), Some(game("", "5678"))));
    }
}
