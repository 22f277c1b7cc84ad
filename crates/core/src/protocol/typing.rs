//! Reads what any keyboard types as the ASCII that it stands for.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

#[allow(clippy::expect_used, reason = "no input reaches it")]
pub fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

static DIGIT: LazyLock<Regex> = LazyLock::new(|| pattern(r"\p{Nd}"));
static IGNORABLE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\p{Default_Ignorable_Code_Point}"));

/// Turns full-width forms, and the digits and commas of any script, into ASCII. Drops the marks
/// that come with pasted text and cannot be seen.
#[inline]
pub fn normalize(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { normalize_unicode(text).into() }
}

fn normalize_unicode(text: &str) -> String {
    let ascii = |c| match c {
        '،' | '、' => ',',
        _ => digit(c).unwrap_or(c),
    };
    without_ignorables(text).nfkc().map(ascii).collect()
}

/// Text as a person wrote it, with single spaces, and with nothing that could steer a terminal or
/// reorder a line. The joiners that some scripts need are kept.
pub fn tidy(text: &str) -> String {
    static UNSEEN: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"[\p{Cc}\p{Cf}--\s\x{200C}\x{200D}]"));
    UNSEEN.replace_all(text, "").split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
}

pub(super) fn without_ignorables(text: &str) -> Cow<'_, str> {
    IGNORABLE.replace_all(text, "")
}

/// The ASCII digit for a digit of any script. Unicode lists each script's ten digits in a row, from
/// zero up, so the number of digits directly before a digit gives its value.
fn digit(c: char) -> Option<char> {
    let is_digit = |c: &char| c.is_numeric() && DIGIT.is_match(c.encode_utf8(&mut [0; 4]));
    let run = ('\0'..=c).rev().take_while(is_digit).count();
    char::from_digit(run.checked_sub(1)? as u32 % 10, 10)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_of_any_keyboard_are_digits() {
        for text in
            ["１２９０", "١٢٩٠", "۱۲۹۰", "१२९०", "๑๒๙๐", "၁၂၉၀", "𝟏𝟐𝟗𝟎", "\u{200f}12\u{2069}90"]
        {
            assert_eq!(normalize(text), "1290");
        }
        assert_eq!(normalize("ＫＭ４７ｐｘ\u{3000}١،٢ é"), "KM47px 1,2 é");
    }
}
