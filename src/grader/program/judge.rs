//! Compares what a program printed with what a script expects.

use super::mismatch::Mismatch;
use super::script::{Focus, Script};
use super::win;
use super::wording::{REPEAT_WORDS, Reading, Wording};
use crate::games::bulls::BadCode;

const TOO_LONG_WORDS: [&str; 3] = ["only enter", "too many", "too long"];

pub struct Judge<'a> {
    pub wording: &'a Wording,
    pub strict: bool,
    /// Standard error has text, which may be a message for a refused guess.
    pub has_error_output: bool,
}

impl Judge<'_> {
    pub fn judge(&self, script: &Script, output: &str) -> Result<(), Mismatch> {
        if script.focus == Focus::Format {
            return self.format(&script.expected(), output);
        }
        let reading = self.wording.read(output);
        let code = script.code.to_string();
        // A wrong code costs the cases that are about the code, and not every other one too.
        if !script.plays || script.focus == Focus::Win {
            check_code(&reading, &code, output)?;
        }
        let mut scored = reading.scores.iter();
        let mut refused = None;
        for (guess, answer) in script.answers() {
            let (bulls, cows) = match answer {
                Ok(score) => score,
                Err(why) => {
                    refused = Some((guess, why));
                    continue;
                }
            };
            let after = refused
                .as_ref()
                .map_or(String::new(), |(bad, _)| format!(", after refusing {bad}"));
            let wanted = format!("Against {code}, {guess} is {bulls} bulls and {cows} cows{after}");
            let Some(next) = scored.next() else {
                let is_unread = reading.scores.is_empty()
                    && reading.after(0).iter().any(|it| it.number().is_some());
                let why = format!("{wanted}. No score was printed.");
                return Err(if is_unread {
                    Mismatch::Unclear(why)
                } else {
                    Mismatch::Missing(why)
                });
            };
            if next.score != (bulls, cows) {
                let (bulls, cows) = next.score;
                return Err(Mismatch::Wrong(format!("{wanted}. It printed {bulls} and {cows}.")));
            }
            if let Some((bad, why)) = refused.take().filter(|_| script.focus == Focus::Messages) {
                self.message(&reading, &next.before, bad, &why)?;
            }
        }
        if script.focus == Focus::Win && script.plays {
            win::check(self.wording, &reading, script.scores().len(), &code)?;
        }
        Ok(())
    }

    /// A message is the words that an ordinary turn does not have.
    fn message(
        &self,
        reading: &Reading,
        words: &[String],
        guess: &str,
        why: &BadCode,
    ) -> Result<(), Mismatch> {
        let ordinary = reading.scores.get(1).map_or(&[][..], |turn| &turn.before);
        if words.iter().all(|word| ordinary.contains(word)) && !self.has_error_output {
            return Err(Mismatch::Wrong(format!(
                "{guess} should get \"{why}\" It got no message."
            )));
        }
        let (own, other) = match why {
            BadCode::TooManyDigits(_) => (&TOO_LONG_WORDS[..], &REPEAT_WORDS[..]),
            _ => (&REPEAT_WORDS[..], &TOO_LONG_WORDS[..]),
        };
        let says = |words: &[String], phrases: &[&str]| {
            phrases.iter().any(|it| words.join(" ").contains(it))
        };
        if says(words, other) && !says(ordinary, other) && !says(words, own) {
            return Err(Mismatch::Wrong(format!(
                "{guess} should get \"{why}\" It got the other message."
            )));
        }
        Ok(())
    }

    /// Whatever follows the expected text is free.
    fn format(&self, expected: &str, output: &str) -> Result<(), Mismatch> {
        let counts = |c: &char| self.strict || !c.is_whitespace();
        let mut printed = output.chars().filter(counts);
        for line in expected.split_inclusive('\n') {
            // The counts of bulls and cows are marked by other cases.
            let is_count = line.ends_with(" bulls\n") || line.ends_with(" cows\n");
            let why = || format!("It should print exactly {:?}.", line.trim_end());
            for wanted in line.chars().filter(counts) {
                match printed.next() {
                    Some(c)
                        if c == wanted
                            || is_count && c.is_ascii_digit() && wanted.is_ascii_digit() => {}
                    Some(c) => {
                        return Err(Mismatch::Wrong(format!(
                            "It printed {c:?} in place of {wanted:?}. {}",
                            why()
                        )));
                    }
                    None => return Err(Mismatch::Missing(why())),
                }
            }
        }
        Ok(())
    }
}

fn check_code(reading: &Reading, code: &str, output: &str) -> Result<(), Mismatch> {
    let wanted = format!("It should print the code as {code}");
    match &reading.code {
        Some(printed) if printed == code => Ok(()),
        Some(printed) if output.contains(code) => {
            Err(Mismatch::Unclear(format!("{wanted}, and seems to print {printed}.")))
        }
        Some(printed) => Err(Mismatch::Wrong(format!("{wanted}, and printed {printed}."))),
        None => Err(Mismatch::Missing(format!("{wanted}. No code was printed."))),
    }
}
