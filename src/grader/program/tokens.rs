//! A program's output as words, numbers and line ends, without its spacing and punctuation.

use std::sync::LazyLock;

use regex::Regex;

/// A terminal's escape sequence, which is dropped, or else a token.
#[allow(clippy::expect_used, reason = "no input reaches it")]
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\x1b\[[0-9;?]*[A-Za-z]|[0-9]+|\p{L}+|\n").expect("a valid pattern")
});

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    /// In lower case, and without the S of a plural.
    Word(String),
    Number(String),
    LineEnd,
}

impl Token {
    pub fn word(&self) -> Option<&str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    pub fn number(&self) -> Option<&str> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }
}

pub fn tokens(text: &str) -> Vec<Token> {
    let found = TOKEN.find_iter(text).map(|it| it.as_str());
    let token = |text: &str| match text.chars().next()? {
        '\x1b' => None,
        '\n' => Some(Token::LineEnd),
        '0'..='9' => Some(Token::Number(text.into())),
        _ => Some(text.to_lowercase().trim_end_matches('s').to_owned())
            .filter(|it| !it.is_empty())
            .map(Token::Word),
    };
    found.filter_map(token).collect()
}
