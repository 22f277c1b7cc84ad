//! The Bulls & Cows homework, word for word.

use std::ops::ControlFlow::{self, Break, Continue};

use rand::Rng;

use super::{BadCode, Code, Length, Score, read_integer};
use crate::protocol::{BadLine, Line};

pub const ASK_LENGTH: &str = "Enter number of digits in code (3, 4 or 5): ";
pub const ASK_CODE: &str = "Enter code: ";
pub const ASK_CODE_LENGTH: &str = "Enter number of digits in code: ";
pub const ASK_GUESS: &str = "Enter guess: ";

/// What the program prints for a line. `Continue` ends with a prompt, and `Break` ends the game.
pub type Printed = ControlFlow<String, String>;

/// The question that the program is waiting on.
#[derive(Clone, Copy, Debug)]
pub enum Dialogue {
    Length,
    TesterCode,
    /// Holds the tester's code, if it was a number.
    TesterLength(Option<u32>),
    Guess(Code),
}

impl Dialogue {
    /// A new dialogue, and its first prompt.
    pub fn open() -> (Self, &'static str) {
        (Self::Length, ASK_LENGTH)
    }

    pub fn answer(&mut self, line: &Line, rng: &mut dyn Rng) -> Printed {
        let number = match line {
            Ok(text) => read_integer(text),
            Err(BadLine::TooLong) => Some(u32::MAX),
            Err(BadLine::NotUtf8) => None,
        };
        let length = number.and_then(|digits| Length::new(digits as usize));
        match (*self, length) {
            (Self::Length, Some(length)) => self.announce(Code::random(length, rng)),
            (Self::Length, None) if number == Some(0) => self.ask(Self::TesterCode, ASK_CODE),
            (Self::Length, None) => self.ask(Self::Length, ASK_LENGTH),
            (Self::TesterCode, _) => self.ask(Self::TesterLength(number), ASK_CODE_LENGTH),
            (Self::TesterLength(code), _) => {
                match length.ok_or(BadCode::BadLength).and_then(|length| split(code, length)) {
                    Ok(code) => self.announce(code),
                    Err(why) => self.ask(Self::TesterCode, format!("{why}\n{ASK_CODE}")),
                }
            }
            (Self::Guess(code), _) => match split(number, code.length()) {
                Ok(guess) if guess == code => {
                    Break(format!("{} bulls - {code} is Correct!\n", code.length()))
                }
                Ok(guess) => {
                    let Score { bulls, cows } = code.score(guess);
                    Continue(format!("{bulls} bulls\n{cows} cows\n{ASK_GUESS}"))
                }
                Err(why) => Continue(format!("{why}\n{ASK_GUESS}")),
            },
        }
    }

    fn announce(&mut self, code: Code) -> Printed {
        self.ask(Self::Guess(code), format!("Number to guess: {code}\n{ASK_GUESS}"))
    }

    fn ask(&mut self, next: Self, prompt: impl Into<String>) -> Printed {
        *self = next;
        Continue(prompt.into())
    }
}

fn split(number: Option<u32>, length: Length) -> Result<Code, BadCode> {
    Code::split(number.ok_or(BadCode::NotANumber)?, length)
}
