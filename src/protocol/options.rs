//! Reads a command's `key=value` options, and the game that they describe.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use strum::VariantNames;

use super::{Fault, Refusal, quote};
use crate::game::bulls::{self, Code, Length};
use crate::game::{Kind, MAX_MOVES, Recipe, sudoku};

/// The options of one command. Each is taken once, and any left over are refused.
pub(super) struct Options {
    command: &'static str,
    words: Vec<String>,
    pairs: Vec<(String, String)>,
}

impl Options {
    pub fn parse(command: &'static str, text: &str) -> Result<Self, Refusal> {
        let mut options = Self { command, words: Vec::new(), pairs: Vec::new() };
        let tight = text.split('=').map(str::trim).collect::<Vec<_>>().join("=");
        for word in tight.split_whitespace() {
            let Some((key, value)) = word.split_once('=') else {
                options.words.push(word.to_owned());
                continue;
            };
            let key = key.to_lowercase();
            if options.pairs.iter().any(|(seen, _)| *seen == key) {
                return Err(Fault::BadOption.because(format!("Give {} once.", quote(&key))));
            }
            options.pairs.push((key, value.to_owned()));
        }
        Ok(options)
    }

    pub fn text(&mut self, key: &str) -> Option<String> {
        let index = self.pairs.iter().position(|(name, _)| name == key)?;
        Some(self.pairs.remove(index).1)
    }

    pub fn number<T>(&mut self, key: &str, range: RangeInclusive<T>) -> Result<Option<T>, Refusal>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.text(key).map(|text| number(&format!("{key}="), &text, range)).transpose()
    }

    pub fn choice<T: FromStr + VariantNames>(&mut self, key: &str) -> Result<Option<T>, Refusal> {
        self.text(key).map(|text| choice(&format!("{key}="), &text)).transpose()
    }

    /// The game that the options describe, if they mention one.
    pub fn recipe(&mut self) -> Result<Option<Recipe>, Refusal> {
        let named = self.words.first().and_then(|word| word.parse::<Kind>().ok());
        if named.is_some() {
            self.words.remove(0);
        }
        let any_of = |keys: &[&str]| self.pairs.iter().any(|(key, _)| keys.contains(&key.as_str()));
        let implied = (any_of(&["level", "puzzle", "grid"]).then_some(Kind::Sudoku))
            .or(any_of(&["digits", "code", "tries", "seed"]).then_some(Kind::Bulls));
        Ok(match named.or(implied) {
            Some(Kind::Bulls) => Some(Recipe::Bulls(self.bulls()?)),
            Some(Kind::Sudoku) => Some(Recipe::Sudoku(self.sudoku()?)),
            None => None,
        })
    }

    fn bulls(&mut self) -> Result<bulls::Recipe, Refusal> {
        let mut length = self.number("digits", 3..=5)?.and_then(Length::new);
        let source = match (self.text("code"), self.number("seed", 0..=u64::MAX)?) {
            (None, None) => bulls::Source::Random,
            (None, Some(seed)) => bulls::Source::Seeded(seed),
            (Some(text), None) => {
                let code = length.map_or_else(|| text.parse(), |length| Code::read(&text, length));
                let code = code.map_err(|why| {
                    Fault::BadOption.because(format!("code= is no good. {why} Try code=2894."))
                })?;
                length = Some(code.length());
                bulls::Source::Chosen(code)
            }
            (Some(_), Some(_)) => {
                return Err(Fault::BadOption.because("Give code= or seed=, not both."));
            }
        };
        Ok(bulls::Recipe { length, source, tries: self.number("tries", 1..=MAX_MOVES)? })
    }

    fn sudoku(&mut self) -> Result<sudoku::Recipe, Refusal> {
        let level = self.choice("level")?;
        let seed = self.number("seed", 0..=u64::MAX)?;
        let source = match (level, seed, self.text("puzzle"), self.text("grid")) {
            (_, seed, None, None) => seed.map_or(sudoku::Source::Random, sudoku::Source::Seeded),
            (None, None, Some(name), None) => sudoku::Source::Named(name),
            (None, None, None, Some(grid)) => {
                sudoku::Source::Given(Box::new(grid.parse().map_err(|why| {
                    let prose = format!("That grid is no puzzle: {why}.");
                    Fault::BadPuzzle.because(prose).with("reason", "bad-grid")
                })?))
            }
            _ => {
                let prose = "Give puzzle= or grid= alone, with no level= or seed=.";
                return Err(Fault::BadOption.because(prose));
            }
        };
        Ok(sudoku::Recipe { level, source })
    }

    /// Refuses whatever nobody took.
    pub fn finish(self) -> Result<(), Refusal> {
        let Some(extra) = self.words.first().or(self.pairs.first().map(|(key, _)| key)) else {
            return Ok(());
        };
        let is_near = |kind: &&&str| strsim::osa_distance(kind, &extra.to_lowercase()) <= 2;
        let game = Kind::VARIANTS.iter().filter(|it| !it.eq_ignore_ascii_case(extra)).find(is_near);
        let key = (extra.parse::<sudoku::Level>().is_ok().then_some("level")).or(extra
            .parse()
            .ok()
            .and_then(Length::new)
            .map(|_| "digits"));
        let (command, quoted) = (self.command, quote(extra));
        Err(Fault::BadOption.because(match (game, key) {
            (Some(game), _) => format!("{quoted} is no game. Did you mean {game}?"),
            (_, Some(key)) => format!("{quoted} is no option here. Did you mean {key}={extra}?"),
            _ => format!("{quoted} is no option here. Type HELP {command}."),
        }))
    }
}

pub(super) fn number<T>(what: &str, text: &str, range: RangeInclusive<T>) -> Result<T, Refusal>
where
    T: FromStr + PartialOrd + Display,
{
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most) = (range.start(), range.end());
        Fault::BadOption.because(format!("{what} takes a whole number from {least} to {most}."))
    })
}

pub(super) fn choice<T: FromStr + VariantNames>(what: &str, text: &str) -> Result<T, Refusal> {
    let refuse =
        |_| Fault::BadOption.because(format!("{what} takes {}.", T::VARIANTS.join(" or ")));
    text.parse().map_err(refuse)
}
