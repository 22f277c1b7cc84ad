//! A source without its comments and strings.

use std::sync::LazyLock;

use bullpen_core::protocol::pattern;
use regex::Regex;

/// How a language writes its comments and strings.
#[derive(Clone, Copy, Debug)]
pub struct Syntax {
    pub line_comment: &'static str,
    pub block_comment: Option<(&'static str, &'static str)>,
    /// The marks that open a string, longest first.
    pub quotes: &'static [&'static str],
    /// The prefixes of a raw string, as in C++'s `R"x(text)x"`.
    pub raw_prefixes: &'static [&'static str],
    /// The prefixes of a string with code in braces, as in Python's `f"{x}"`.
    pub format_prefixes: &'static [&'static str],
    /// Whether a line that ends in a backslash is joined to the next, even in a comment.
    pub joins_lines: bool,
    /// Whether a million may be written as `1'000'000`.
    pub has_digit_quotes: bool,
    /// Whether a regular expression may be written between slashes.
    pub has_regular_expressions: bool,
}

impl Syntax {
    /// What most languages with braces share.
    pub const USUAL: Self = Self {
        line_comment: "//",
        block_comment: Some(("/*", "*/")),
        quotes: &["\"", "'"],
        raw_prefixes: &[],
        format_prefixes: &[],
        joins_lines: false,
        has_digit_quotes: false,
        has_regular_expressions: false,
    };
}

/// Matches a regular expression in JavaScript, up to the end of its line if it is not closed.
static REGULAR_EXPRESSION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^/(?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\]?)*/?"));

/// How a string was opened.
#[derive(Clone, Copy)]
struct Quote {
    mark: &'static str,
    /// What starts a piece of code inside the string, if it can hold any.
    code_start: Option<&'static str>,
}

struct Scanner<'a> {
    syntax: Syntax,
    rest: &'a str,
    code: String,
    /// Each string that the scanner has left for code inside it, and the brackets open in that code.
    outer: Vec<(Quote, usize)>,
}

/// Each comment becomes a space, and each string or character becomes `""`. Code inside a string,
/// as in Python's `f"{len(x)}"`, is kept.
pub fn code(syntax: Syntax, text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let text = if syntax.joins_lines { text.replace("\\\n", "") } else { text };
    let mut scanner = Scanner { syntax, rest: &text, code: String::new(), outer: Vec::new() };
    while let Some(next) = scanner.rest.chars().next() {
        scanner.step(next);
    }
    scanner.code
}

impl<'a> Scanner<'a> {
    fn step(&mut self, next: char) {
        if self.rest.starts_with(self.syntax.line_comment) || self.rest.starts_with("#!") {
            self.take(self.rest.find('\n').unwrap_or(self.rest.len()));
            self.code.push(' ');
        } else if let Some((start, end)) = self.syntax.block_comment
            && self.skip(start)
        {
            self.skip_past(end);
            self.code.push(' ');
        } else if self.skip("\\\n") {
            self.code.push(' ');
        } else if next.is_alphanumeric() || next == '_' {
            self.word(next.is_ascii_digit());
        } else if let Some(mark) = self.opening_mark() {
            self.string(Quote { mark, code_start: (mark == "`").then_some("${") });
        } else if self.syntax.has_regular_expressions && next == '/' && self.expects_value() {
            self.take(REGULAR_EXPRESSION.find(self.rest).map_or(1, |it| it.end()));
            self.code += "\"\"";
        } else {
            self.take(next.len_utf8());
            self.punctuation(next);
        }
    }

    /// A name, a number, or the prefix of a string with that string.
    fn word(&mut self, is_number: bool) {
        let has_separators = is_number && self.syntax.has_digit_quotes;
        let is_part = |c: char| c.is_alphanumeric() || c == '_' || has_separators && c == '\'';
        let word = self.take(self.rest.find(|c| !is_part(c)).unwrap_or(self.rest.len()));
        if self.syntax.raw_prefixes.contains(&word) && self.skip("\"") {
            let delimiter = self.skip_past("(");
            self.skip_past(&format!("){delimiter}\""));
            self.code += "\"\"";
        } else if self.syntax.format_prefixes.iter().any(|it| it.eq_ignore_ascii_case(word))
            && let Some(mark) = self.opening_mark()
        {
            self.string(Quote { mark, code_start: Some("{") });
        } else {
            self.code += word;
        }
    }

    fn punctuation(&mut self, next: char) {
        // In Python, what follows a colon there is a format, such as `#x`.
        let ends_code = next == '}' || next == ':' && !self.syntax.format_prefixes.is_empty();
        match self.outer.last_mut() {
            Some(&mut (quote, 0)) if ends_code => {
                self.outer.pop();
                return self.string(quote);
            }
            Some((_, open)) if "([{".contains(next) => *open += 1,
            Some((_, open)) if ")]}".contains(next) => *open = open.saturating_sub(1),
            _ => {}
        }
        self.code.push(next);
    }

    /// Skips to the end of a string, or to the next code inside it.
    fn string(&mut self, quote: Quote) {
        self.code += "\"\"";
        let is_one_line = matches!(quote.mark, "\"" | "'");
        while let Some(next) = self.rest.chars().next() {
            if self.skip(quote.mark) || is_one_line && next == '\n' {
                return;
            } else if quote.code_start == Some("{") && self.skip("{{") {
                // Python writes a brace in a format string twice.
            } else if quote.code_start.is_some_and(|it| self.skip(it)) {
                return self.outer.push((quote, 0));
            } else {
                let length = if next == '\\' { 2 } else { 1 };
                self.take(self.rest.chars().take(length).map(char::len_utf8).sum());
            }
        }
    }

    /// Skips the mark that opens a string, if one is next.
    fn opening_mark(&mut self) -> Option<&'static str> {
        self.syntax.quotes.iter().copied().find(|mark| self.skip(mark))
    }

    /// Whether a slash here would start a regular expression, and not divide.
    fn expects_value(&self) -> bool {
        let before = self.code.trim_end();
        before.is_empty()
            || before.ends_with(|c| "([{,;:=>!&|?".contains(c))
            || before.ends_with("return")
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        taken
    }

    /// Skips a text if it is next, and returns whether it was.
    fn skip(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    /// Skips all up to the end of a text, and returns what came before it.
    fn skip_past(&mut self, end: &str) -> &'a str {
        let (before, rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        self.rest = rest;
        before
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::table::{CPP, JAVA, JAVASCRIPT, PYTHON};

    #[test]
    fn code_is_kept_and_comments_and_strings_are_not() {
        for (language, text) in [
            (&CPP, "// NO\nYES /* NO\nNO */ YES \"NO \\\" NO\" YES"),
            (&CPP, "c = '\"'; YES; d = '\\''; YES; \"NO\\\\\" YES"),
            (&CPP, "n = 1'000; YES; m = 0xF'F; YES; u8'\"' YES"),
            (&CPP, "R\"x(NO )\" NO\nNO)x\" YES; FOR\"(NO\" YES"),
            (&CPP, "// NO \\\r\nNO\r\nYE\\\nS \"NO\\\nNO\""),
            (&CPP, "#include <YES>\n#define A YES\n#error don't\nYES \"//\" YES /*/ NO */"),
            (&JAVA, "s = \"\"\"\n NO \" NO \\\"\"\" NO\n\"\"\"; YES // NO \\\nYES"),
            (&PYTHON, "# NO ' \\\nYES // YES /* YES\n'#' YES '''NO\n' NO''' YES r'\\' NO' YES"),
            (&PYTHON, "f'NO {YES['NO']:#x} {{NO}} {YES:{YES}} NO' YES \"{NO}\" # NO"),
            (&JAVASCRIPT, "#!NO\n`NO\n${YES({a: `NO${YES}`})} NO` YES 'NO' YES"),
            (&JAVASCRIPT, "s.split(/[\"/]NO/); YES / YES / 2; x = /\\//; YES // NO"),
        ] {
            let (code, wanted) = (code(language.syntax, text), text.replace("\\\n", ""));
            assert_eq!(code.matches("YES").count(), wanted.matches("YES").count(), "{code}");
            assert!(!code.contains("NO"), "{code}");
        }
    }
}
