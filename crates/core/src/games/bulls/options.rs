//! The options of a game, and dealing its code.

use std::time::Duration;

use rand::Rng;

use super::messages::Setup;
use super::{Code, Length, Puzzle};
use crate::games::MAX_MOVES;
use crate::games::interface::{self, FindPuzzle};
use crate::protocol::{Arguments, Cause, ErrorCode, Refusal};
use crate::random;

const TRIES_IN_A_ROOM: u32 = 20;

/// Where a game's code comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Source {
    #[default]
    Random,
    Seeded(u64),
    Chosen(Code),
}

/// The options that somebody typed. An option that they left out is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub length: Option<Length>,
    pub source: Source,
    pub tries: Option<u32>,
}

impl Options {
    pub fn draw(&self, rng: &mut dyn Rng) -> Puzzle {
        let length = self.length.unwrap_or_default();
        let code = match self.source {
            Source::Random => Code::random(length, rng),
            Source::Seeded(seed) => Code::random(length, &mut random::seeded(seed)),
            Source::Chosen(code) => code,
        };
        Puzzle { code, limit: self.tries.unwrap_or(MAX_MOVES) }
    }
}

impl interface::Options for Options {
    type Puzzle = Puzzle;
    type Setup = Setup;

    const KEYS: &[&str] = &["digits", "code", "tries", "seed"];
    const ROUND_TIME: Duration = Duration::from_secs(5 * 60);
    const IS_SLOW_TO_DEAL: bool = false;

    fn parse(arguments: &mut Arguments) -> Result<Self, Refusal> {
        let mut length = arguments.number("digits", 3..=5)?.and_then(Length::new);
        let source = match (arguments.text("code"), arguments.number("seed", 0..=u64::MAX)?) {
            (None, None) => Source::Random,
            (None, Some(seed)) => Source::Seeded(seed),
            (Some(text), None) => {
                let code = length.map_or_else(|| text.parse(), |length| Code::read(&text, length));
                let code = code.map_err(|why| {
                    Cause::BadCode.because(format!("That code= is not valid. {why} Try code=2894."))
                })?;
                length = Some(code.length());
                Source::Chosen(code)
            }
            (Some(_), Some(_)) => {
                return Err(ErrorCode::BadOption.because("Give code= or seed=, not both."));
            }
        };
        Ok(Self { length, source, tries: arguments.number("tries", 1..=MAX_MOVES)? })
    }

    fn key_for(value: &str) -> Option<&'static str> {
        value.parse().ok().and_then(Length::new).map(|_| "digits")
    }

    fn for_rooms() -> Self {
        Self { tries: Some(TRIES_IN_A_ROOM), ..Self::default() }
    }

    fn like(puzzle: &Puzzle) -> Self {
        Self {
            length: Some(puzzle.code.length()),
            source: Source::Random,
            tries: Some(puzzle.limit),
        }
    }

    fn with_defaults(self, earlier: &Self) -> Self {
        let keeps_source = self.source == Source::Random && self.length.is_none();
        Self {
            length: self.length.or(earlier.length),
            source: if keeps_source { earlier.source } else { self.source },
            tries: self.tries.or(earlier.tries),
        }
    }

    fn without_puzzle(&self) -> Self {
        Self { source: Source::Random, ..*self }
    }

    fn reveals_answer(&self) -> bool {
        self.source != Source::Random
    }

    /// `code=` gives the answer itself, so a player cannot use it to have a round's code solved.
    fn spells_out_puzzle(&self) -> bool {
        false
    }

    fn is_copy_of(&self, _: &str) -> bool {
        false
    }

    fn deal(&self, rng: &mut dyn Rng, _: FindPuzzle<'_, Puzzle>) -> Result<Puzzle, Refusal> {
        Ok(self.draw(rng))
    }

    fn setup(&self, _: Option<&Puzzle>) -> Setup {
        Setup { digits: self.length.unwrap_or_default().get(), limit: self.tries }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_gives_the_same_code_for_ever() {
        let deal = |length, seed| {
            let options =
                Options { length: Some(length), source: Source::Seeded(seed), tries: None };
            options.draw(&mut random::seeded(7)).code.to_string()
        };
        let codes = [deal(Length::Three, 0), deal(Length::Four, 42), deal(Length::Five, u64::MAX)];
        assert_eq!(codes, ["856", "9253", "72643"]);
    }
}
