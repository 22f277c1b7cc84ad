//! Finds the first line at which a program's output differs from the right one, and shows it.

use std::sync::LazyLock;

use bullpen_core::protocol::pattern;
use itertools::Itertools;
use regex::Regex;

/// How many lines are shown on each side of the one that differs.
const CONTEXT_LINES: usize = 2;
/// How many bytes of a long line are shown before the difference, and how many in all.
const LEAD: usize = 50;
const WIDTH: usize = 120;

/// Matches a decimal number, a word or a sign. Spacing may differ between two of these, but a space
/// inside one makes it two, so `1 2` is never `12`.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| pattern(r"\d+(?:\.\d+)+|\w+|\S"));

/// Where one text stops agreeing with the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// Counted from 0. It is one past the last line if the text has ended.
    pub line: usize,
    byte: usize,
}

/// The position in each text. Spacing and blank lines count only if `is_strict`.
pub fn first_difference(texts: [&str; 2], is_strict: bool) -> Option<[Position; 2]> {
    let mut lines =
        texts.map(|it| it.lines().enumerate().filter(|it| is_strict || !it.1.trim().is_empty()));
    loop {
        let next = lines.each_mut().map(Iterator::next);
        let bytes = match next {
            [None, None] => return None,
            [Some((_, a)), Some((_, b))] => difference_in_line([a, b], is_strict),
            _ => Some([0, 0]),
        };
        if let Some(bytes) = bytes {
            return Some([0, 1].map(|side| Position {
                line: next[side].map_or_else(|| texts[side].lines().count(), |it| it.0),
                byte: bytes[side],
            }));
        }
    }
}

fn difference_in_line(lines @ [a, b]: [&str; 2], is_strict: bool) -> Option<[usize; 2]> {
    if is_strict {
        return (a != b)
            .then(|| [a.bytes().zip(b.bytes()).take_while(|it| it.0 == it.1).count(); 2]);
    }
    // Most lines agree word for word, which is far quicker to see.
    if a.split_whitespace().eq(b.split_whitespace()) {
        return None;
    }
    let mut tokens = lines.map(|it| TOKEN.find_iter(it));
    let pairs = std::iter::repeat_with(|| tokens.each_mut().map(Iterator::next));
    let pair = pairs
        .take_while(|pair| pair.iter().any(Option::is_some))
        .find(|[a, b]| a.map(|it| it.as_str()) != b.map(|it| it.as_str()))?;
    Some([0, 1].map(|side| pair[side].map_or(lines[side].len(), |it| it.start())))
}

impl Position {
    /// The line at this position in quotes, unless the text has ended.
    pub fn quote(self, text: &str) -> Option<String> {
        text.lines().nth(self.line).map(|line| format!("\"{}\"", around(line, self.byte)))
    }

    /// The numbered lines around this position, with an arrow at its own.
    pub fn context(self, text: &str) -> String {
        let lines = text.lines().map(Some).chain([None]).enumerate();
        let shown = lines.take(self.line + CONTEXT_LINES + 1);
        let show = |(number, line): (usize, Option<&str>)| match (line, number == self.line) {
            (Some(line), true) => format!("> {:3} | {}", number + 1, around(line, self.byte)),
            (Some(line), false) => format!("  {:3} | {}", number + 1, around(line, 0)),
            (None, true) => ">       [the end]".into(),
            (None, false) => "        [the end]".into(),
        };
        shown.skip(self.line.saturating_sub(CONTEXT_LINES)).map(show).join("\n")
    }
}

/// A line, or the part of a long line that holds this byte.
fn around(line: &str, byte: usize) -> String {
    let start = if line.len() > WIDTH { byte.saturating_sub(LEAD) } else { 0 };
    let [start, end] = [start, start + WIDTH].map(|it| line.floor_char_boundary(it));
    let [before, after] =
        [start > 0, end < line.len()].map(|is_cut| if is_cut { "[...]" } else { "" });
    format!("{before}{}{after}", &line[start..end])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(a: &str, b: &str, is_strict: bool) -> Option<[usize; 2]> {
        first_difference([a, b], is_strict).map(|it| it.map(|it| it.line))
    }

    #[test]
    fn spacing_and_blank_lines_count_only_if_strict() {
        for (a, b) in [("a b", " a\t b "), ("x = 1, 2", "x=1,2"), ("a\nb", "\na\n \nb\n\n")] {
            assert_eq!((lines(a, b, false), lines(a, b, true)), (None, Some([0, 0])), "{b}");
        }
        assert_eq!(lines("a\nb", "a\r\nb\r\n", true), None);
    }

    #[test]
    fn a_space_that_changes_a_word_or_a_number_always_counts() {
        for (a, b) in
            [("1 2", "12"), ("1.5", "1. 5"), ("no one", "noone"), ("a", "A"), ("1 2", "1\n2")]
        {
            assert_eq!(lines(a, b, false), Some([0, 0]), "{b}");
        }
        assert_eq!(lines("a\nb", "\n\na", false), Some([1, 3]));
    }

    #[test]
    fn a_long_line_is_shown_where_it_differs() {
        let [a, b] = ["right", "wrong"].map(|it| format!("{0}{it} {0}", "é ".repeat(500)));
        for is_strict in [false, true] {
            let quote = first_difference([&a, &b], is_strict).unwrap()[1].quote(&b).unwrap();
            assert!(quote.contains("é wrong é") && quote.len() < 2 * WIDTH, "{quote}");
        }
    }
}
