//! The cases in which the program draws its own code.

use std::collections::HashSet;
use std::time::Duration;

use futures::future::try_join_all;
use jiff::Timestamp;
use rand::Rng;

use super::mismatch::Mismatch;
use super::script::{Focus, Script};
use super::{Grader, Outcome};
use crate::games::bulls::{Code, Length, Score};
use crate::grader::draws::{draw_code, is_padded};
use crate::grader::process::Run;
use crate::grader::{CannotGrade, Failure, Verdict};
use crate::random;

/// How many independent codes of each length are drawn. A right program draws the same 3-digit
/// code five times once in 720 to the fourth power.
const DRAWS: usize = 5;
/// What the guesses at a random code score. They are fixed, so that a fault in counting costs the
/// same whichever code the program draws. Every 3-digit code has guesses that score these.
const SCORES: [Score; 3] =
    [Score { bulls: 1, cows: 1 }, Score { bulls: 0, cows: 2 }, Score { bulls: 2, cows: 0 }];

/// The cases that look at the codes of repeated runs.
#[derive(Clone, Copy, strum::IntoStaticStr)]
pub enum Drawn {
    #[strum(serialize = "random-length")]
    Length,
    #[strum(serialize = "random-distinct")]
    Distinct,
    #[strum(serialize = "random-varies")]
    Varies,
}

/// The codes of repeated runs with the lengths that were asked for, or the run that gave none.
pub type Draws = Result<Vec<(Length, String)>, Box<Failure>>;

impl Grader<'_> {
    pub(super) async fn draw_codes(&self) -> Result<Draws, CannotGrade> {
        let (mut draws, mut seconds) = (Vec::<(Length, String)>::new(), HashSet::new());
        let mut longest = HashSet::new();
        while longest.len() < DRAWS && seconds.len() < DRAWS {
            let began = Timestamp::now().as_second();
            for drawn in try_join_all(Length::ALL.map(|length| self.draw_code(length))).await? {
                match drawn {
                    Ok(draw) => draws.push(draw),
                    Err(failure) => return Ok(Err(failure)),
                }
            }
            seconds.insert(began);
            // Students seed from the clock, so a code that repeats calls for another second.
            if !draws.last().is_some_and(|(_, code)| longest.insert(code.clone())) {
                let rest = 1010 - Timestamp::now().subsec_millisecond().unsigned_abs();
                tokio::time::sleep(Duration::from_millis(rest.into())).await;
            }
        }
        Ok(Ok(draws))
    }

    async fn draw_code(
        &self,
        length: Length,
    ) -> Result<Result<(Length, String), Box<Failure>>, CannotGrade> {
        let code = |output: &str| self.wording.read(output).code;
        let Outcome { run, ending } =
            self.run(&format!("{length}\n"), |it| self.wording.has_labelled_code(it)).await?;
        let drawn = code(&run.output()).map(|code| (length, code));
        Ok(drawn.ok_or_else(|| Outcome { run, ending }.failure(no_code(), expected(length))))
    }

    /// Reads the printed code and plays against it. A program that holds its output back even on a
    /// terminal is given every code in turn, and judged afterwards.
    pub(super) async fn play_random(&self, rng: &mut dyn Rng) -> Result<Verdict, CannotGrade> {
        let (length, time) = (Length::Three, self.launcher.limits.time);
        let code = |output: &str| {
            self.wording.read(output).code.filter(|_| self.wording.has_labelled_code(output))
        };
        let seed = rng.next_u64();
        let play = async |mut run: Run| {
            run.type_in(&format!("{length}\n")).await;
            run.watch(time / 2, |output| self.wording.has_labelled_code(output)).await;
            let guesses: Vec<String> = match code(&run.output()).and_then(|it| valid(&it)) {
                Some(code) => {
                    let mut rng = random::seeded(seed);
                    let mut scoring = |score| {
                        draw_code(length, &mut rng, |it| code.score(it) == score && !is_padded(it))
                    };
                    let guesses = SCORES.map(&mut scoring).into_iter().chain([code]);
                    guesses.map(|guess| guess.to_string()).collect()
                }
                None => Code::all(length).map(|code| code.to_string()).collect(),
            };
            run.type_in(&(guesses.join("\n") + "\n")).await;
            run.end_input();
            let ending =
                run.watch(time, |output| self.judge_random(&guesses, output, false).is_ok()).await;
            Outcome { run, ending }
        };
        let outcome = self.retry_alone(play).await?;
        let guesses: Vec<_> = outcome.run.typed.lines().skip(1).map(String::from).collect();
        let verdict =
            self.judge_random(&guesses, &outcome.run.output(), outcome.run.has_error_output());
        let expected = expected(length) + ", then a score for each guess until that code wins";
        Ok(verdict.map_err(|mismatch| outcome.failure(mismatch, expected)))
    }

    fn judge_random(
        &self,
        guesses: &[String],
        output: &str,
        has_error_output: bool,
    ) -> Result<(), Mismatch> {
        let printed = self.wording.read(output).code.ok_or_else(no_code)?;
        let code = valid(&printed)
            .ok_or_else(|| Mismatch::Wrong(format!("{printed} is not a valid 3-digit code.")))?;
        let wrong = guesses.iter().take_while(|guess| **guess != printed).cloned().collect();
        self.judge(has_error_output).judge(&Script::new(code, wrong, Focus::Win), output)
    }
}

fn valid(printed: &str) -> Option<Code> {
    printed.parse().ok().filter(|code: &Code| code.length() == Length::Three)
}

fn no_code() -> Mismatch {
    Mismatch::Missing("No code was printed.".into())
}

fn expected(length: Length) -> String {
    format!("Number to guess: and {length} different digits")
}

pub fn judge_draws(check: Drawn, draws: &Draws) -> Verdict {
    let draws = draws.as_ref().map_err(Box::clone)?;
    let of = |length| draws.iter().filter(move |draw| draw.0 == length).map(|draw| &draw.1);
    let fault = draws.iter().find_map(|(length, code)| {
        let why = match check {
            Drawn::Length if code.len() != length.get() => {
                format!("{code} does not have {length} digits.")
            }
            Drawn::Distinct if HashSet::<char>::from_iter(code.chars()).len() < code.len() => {
                format!("{code} repeats a digit.")
            }
            Drawn::Varies if of(*length).all(|other| other == code) => {
                format!("The code was {code} in every run.")
            }
            Drawn::Length | Drawn::Distinct | Drawn::Varies => return None,
        };
        Some((*length, why))
    });
    let Some((length, why)) = fault else { return Ok(()) };
    Err(Box::new(Failure {
        why,
        input: format!("{length}"),
        expected: expected(length) + ", which differ from run to run",
        happened: of(length).map(|code| format!("One run printed {code}\n")).collect(),
        ..Failure::default()
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_has_guesses_for_the_fixed_scores() {
        for (code, score) in itertools::iproduct!(Code::all(Length::Three), SCORES) {
            assert!(Code::all(Length::Three).any(|it| code.score(it) == score && !is_padded(it)));
        }
    }
}
