//! A program's output as words, numbers and line ends, without its spacing and punctuation.

use std::borrow::Cow;
use std::sync::LazyLock;

use bullpen_core::protocol::pattern;
use itertools::Itertools;
use regex::Regex;

static ESCAPE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\x1b(\[[0-9;?]*[A-Za-z]|c)"));
const NUMBER_WORDS: [&str; 6] = ["zero", "one", "two", "three", "four", "five"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OutputToken {
    /// In lower case, and without the S of a plural.
    Word(String),
    Number(String),
    LineEnd,
}

impl OutputToken {
    pub fn word(&self) -> Option<&str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    pub fn number(&self) -> Option<&str> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    /// Its value as a count, which may be spelt out.
    pub fn count(&self) -> Option<u32> {
        match self {
            Self::Number(number) => number.parse().ok(),
            Self::Word(word) if word == "no" || word == "none" => Some(0),
            Self::Word(word) => NUMBER_WORDS.iter().position(|it| it == word).map(|it| it as u32),
            Self::LineEnd => None,
        }
    }
}

/// The text without the sequences that colour a terminal or move its cursor.
pub fn without_escapes(text: &str) -> Cow<'_, str> {
    ESCAPE.replace_all(text, "")
}

pub fn tokens(text: &str) -> Vec<OutputToken> {
    let runs = text.chars().chunk_by(|c| (c.is_ascii_digit(), c.is_alphabetic(), *c == '\n'));
    let token = |kind, run: String| match kind {
        (true, _, _) => Some(OutputToken::Number(run)),
        (_, true, _) => {
            let word = run.to_lowercase();
            Some(OutputToken::Word(word.strip_suffix('s').unwrap_or(&word).into()))
        }
        (_, _, is_line_end) => bool::then_some(is_line_end, OutputToken::LineEnd),
    };
    let all = runs.into_iter().filter_map(|(kind, run)| token(kind, run.collect()));
    all.filter(|it| it.word() != Some("")).collect()
}

pub fn words(text: &str) -> Vec<String> {
    tokens(text).iter().filter_map(OutputToken::word).map(String::from).collect()
}
