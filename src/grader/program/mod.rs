//! `grade program`: the console homework.

mod judge;
mod mismatch;
mod random_code;
mod script;
mod tokens;
mod win;
mod wording;

use std::str::FromStr;
use std::time::Duration;

use futures::{StreamExt, TryStreamExt, stream};
use tokio::sync::OnceCell;

use self::judge::Judge;
use self::mismatch::Mismatch;
use self::random_code::{Drawn, Draws};
use self::script::{Script, Scripted};
use self::wording::Wording;
use super::draws::rng_for;
use super::process::{Ending, Run};
use super::{CannotGrade, Case, Failure, Findings, Launcher, Verdict, checks};

/// For one run, unless the rubric says otherwise.
pub const TIME: Duration = Duration::from_secs(2);
const CASES_AT_ONCE: usize = 4;

#[derive(Clone, Copy)]
enum Check {
    Scripted(Scripted),
    Drawn(Drawn),
    RandomPlay,
}

impl From<Check> for &'static str {
    fn from(check: Check) -> Self {
        match check {
            Check::Scripted(check) => check.into(),
            Check::Drawn(check) => check.into(),
            Check::RandomPlay => "random-play",
        }
    }
}

impl FromStr for Check {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        CASES.into_iter().map(|case| case.0).find(|&check| <&str>::from(check) == name).ok_or(())
    }
}

/// Each case's check, its weight in part one and in part two, and what it shows.
const CASES: [(Check, u8, u8, &str); 16] = [
    (Check::Drawn(Drawn::Length), 10, 5, "A random code has the length asked for"),
    (Check::Scripted(Scripted::Samples), 15, 10, "The course's sample runs"),
    (Check::Scripted(Scripted::ChosenCode), 15, 5, "The tester's code is printed"),
    (Check::Scripted(Scripted::LeadingZero), 15, 5, "A code is padded with a zero"),
    (Check::Scripted(Scripted::RefusedLengths), 15, 5, "A bad length is asked again"),
    (Check::Scripted(Scripted::BullsAndCows), 0, 18, "Every possible result is counted"),
    (Check::Scripted(Scripted::ShortGuesses), 0, 5, "A short guess is padded"),
    (Check::Scripted(Scripted::LongGuesses), 0, 8, "A long guess is refused"),
    (Check::Scripted(Scripted::Repeats), 0, 7, "A repeated digit is refused"),
    (Check::Scripted(Scripted::RepeatsAfterPadding), 0, 5, "Padding can repeat a zero"),
    (Check::Scripted(Scripted::LongWithRepeats), 0, 2, "Too long comes before repeated"),
    (Check::Scripted(Scripted::Win), 0, 5, "The right guess wins"),
    (Check::Scripted(Scripted::Format), 10, 5, "The wording is the course's"),
    (Check::RandomPlay, 0, 5, "The printed code is the one in play"),
    (Check::Drawn(Drawn::Distinct), 10, 5, "A random code repeats no digit"),
    (Check::Drawn(Drawn::Varies), 10, 5, "A random code varies"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Part {
    /// Stops at the printed code
    Hw3,
    #[default]
    Hw4,
}

pub fn cases(part: Part) -> Vec<Case> {
    let case =
        |(name, hw3, hw4, about)| Case::new(name, if part == Part::Hw3 { hw3 } else { hw4 }, about);
    CASES.into_iter().map(case).collect()
}

pub struct Options {
    pub part: Part,
    pub strict: bool,
    pub seed: u64,
}

pub async fn grade(
    launcher: &Launcher,
    cases: &[Case],
    options: &Options,
) -> Result<Findings, CannotGrade> {
    let wording = Wording::learn("", "", &[]);
    let mut grader = Grader { launcher, options, wording, draws: OnceCell::new() };
    let script = grader.for_part(script::calibration(&mut rng_for("wording", options.seed)));
    let learn = |output: &str| Wording::learn(output, &script.code.to_string(), &script.scores());
    let outcome = grader.run(&script.input(), |output| learn(output).is_certain).await?;
    grader.wording = learn(&outcome.run.output());
    drop(outcome);

    let marking = stream::iter(checks(cases).enumerate()).map(async |(place, (case, check))| {
        grader.mark(check).await.map(|verdict| (place, (case, verdict)))
    });
    let mut marked: Vec<_> = marking.buffer_unordered(CASES_AT_ONCE).try_collect().await?;
    marked.sort_by_key(|&(place, _)| place);
    Ok(Findings { verdicts: marked.into_iter().map(|(_, mark)| mark).collect(), notes: Vec::new() })
}

struct Grader<'a> {
    launcher: &'a Launcher,
    options: &'a Options,
    wording: Wording,
    draws: OnceCell<Draws>,
}

struct Outcome {
    run: Run,
    ending: Ending,
}

impl Grader<'_> {
    async fn mark(&self, check: Check) -> Result<Verdict, CannotGrade> {
        let mut rng = rng_for(check.into(), self.options.seed);
        let scripts = match check {
            Check::Scripted(check) => script::for_case(check, &mut rng),
            Check::RandomPlay => return self.play_random(&mut rng).await,
            Check::Drawn(check) => {
                return Ok(random_code::judge_draws(
                    check,
                    self.draws.get_or_try_init(|| self.draw_codes()).await?,
                ));
            }
        };
        for script in scripts.into_iter().map(|it| self.for_part(it)) {
            // Output that looks wrong may only be unfinished, so only a pass ends a run early.
            let is_enough =
                |output: &str| self.judge(false).judge(&script, &format!("{output}\n")).is_ok();
            let outcome = self.run(&script.input(), is_enough).await?;
            if let Err(mismatch) =
                self.judge(outcome.run.has_error_output()).judge(&script, &outcome.run.output())
            {
                return Ok(Err(outcome.failure(mismatch, script.expected())));
            }
        }
        Ok(Ok(()))
    }

    fn for_part(&self, script: Script) -> Script {
        Script { plays: script.plays && self.options.part == Part::Hw4, ..script }
    }

    fn judge(&self, has_error_output: bool) -> Judge<'_> {
        Judge { wording: &self.wording, strict: self.options.strict, has_error_output }
    }

    /// Types all the input at once, and reads until there is enough to judge.
    async fn run(
        &self,
        input: &str,
        is_enough: impl Fn(&str) -> bool,
    ) -> Result<Outcome, CannotGrade> {
        self.retry_alone(async |mut run: Run| {
            run.type_in(input).await;
            run.end_input();
            let ending = run.watch(self.launcher.limits.time, &is_enough).await;
            Outcome { run, ending }
        })
        .await
    }

    async fn retry_alone(
        &self,
        drive: impl AsyncFn(Run) -> Outcome,
    ) -> Result<Outcome, CannotGrade> {
        let timed_out = |outcome: &Outcome| matches!(outcome.ending, Ending::TimedOut(_));
        self.launcher.retry_alone(async || Ok(drive(self.launcher.start()?).await), timed_out).await
    }
}

impl Outcome {
    fn failure(self, mismatch: Mismatch, expected: String) -> Box<Failure> {
        // A program that never got going may have met a slow machine, or the wrong command.
        let is_mute = self.run.output().trim().is_empty();
        let needs_review = is_mute || matches!(mismatch, Mismatch::Unclear(_));
        let why = match mismatch {
            Mismatch::Wrong(why) => why,
            Mismatch::Missing(why) | Mismatch::Unclear(why) => {
                format!("{why} The program {}.", self.ending)
            }
        };
        let (input, happened) = (self.run.typed.clone(), self.run.printed());
        Box::new(Failure { why, input, expected, happened, credit: 0.0, needs_review })
    }
}
