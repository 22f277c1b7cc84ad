//! The code that a teacher reads out to the class.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use rand::Rng;
use serde::{Serialize, Serializer};

use super::{Cause, ErrorCode, Refusal, count, first_word, normalize, quote};
use crate::random;

/// The characters of a code: `LETTERS` letters and then digits. There are no vowels, and no
/// characters that could be misread as each other.
pub(super) const ALPHABET: &[u8; 19] = b"CDFHJKMNPRTVWX34679";
const LETTERS: usize = 14;

/// The pattern of letters and digits in a code. It never has enough letters in a row to spell a
/// word. There are 941 million such codes, so guessing one takes a long time.
const FORM: &[u8; 9] = b"LLDLLDLLD";
/// The pattern of the codes that version 0.1.0 gave out, which stored rooms may still have.
const SHORT_FORM: &[u8; 6] = b"LLDDLL";
/// A code is shown in groups of this many characters.
const GROUP: usize = 3;

/// A room's code, such as `KM4PX7RT3`. A six-character code is padded with zero bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct RoomCode([u8; FORM.len()]);

/// # Example
///
/// ```
/// use bullpen_core::protocol::RoomCode;
///
/// let code: RoomCode = "km4-px7-rt3".parse().unwrap();
/// assert_eq!(code.to_string(), "KM4PX7RT3");
/// assert_eq!(code.grouped(" "), "KM4 PX7 RT3");
/// assert!("KM4".parse::<RoomCode>().is_err());
/// ```
impl RoomCode {
    pub fn random(rng: &mut dyn Rng) -> Self {
        Self(FORM.map(|kind| match kind {
            b'D' => ALPHABET[LETTERS + random::below(ALPHABET.len() - LETTERS, rng)],
            _ => ALPHABET[random::below(LETTERS, rng)],
        }))
    }

    /// Whether the code has the pattern of those that the server gives out. No command has that
    /// pattern, so the screen can accept such a code without `JOIN`.
    pub fn is_typical(self) -> bool {
        has_usual_form(&self.to_string())
    }

    /// Whether somebody who typed this word meant a room's code, even if they made a slip in it.
    pub fn resembles(word: &str) -> bool {
        let bare = bare(word);
        let letters = bare.bytes().filter(u8::is_ascii_alphabetic).count();
        let digits = bare.bytes().filter(u8::is_ascii_digit).count();
        has_usual_form(&bare)
            || letters + digits == bare.len()
                && letters > GROUP
                && digits >= 2
                && bare.len().abs_diff(FORM.len()) <= 2
    }

    /// Splits a line into its code and the rest. The code may be typed as it is shown, with spaces
    /// between its groups.
    pub fn split_off(line: &str) -> (&str, &str) {
        let (mut code, mut rest) = first_word(line);
        loop {
            let (so_far, (word, after)) = (bare(code), first_word(rest));
            let next = bare(word);
            let is_group = (1..=2 * GROUP).contains(&next.len())
                && (next.contains(|c: char| c.is_ascii_digit()) || next.chars().all(is_used));
            if ![GROUP, 2 * GROUP].contains(&so_far.len()) || has_usual_form(&so_far) || !is_group {
                return (code, rest);
            }
            (code, rest) = (line.trim_end().strip_suffix(after).unwrap_or(line).trim_end(), after);
        }
    }

    /// The code as people are shown it.
    pub fn grouped(self, separator: &str) -> String {
        self.characters().chunks(GROUP).into_iter().map(String::from_iter).join(separator)
    }

    fn characters(self) -> impl Iterator<Item = char> {
        self.0.into_iter().take_while(|&byte| byte != 0).map(char::from)
    }

    /// The reply to somebody who asked for a room that is not there. If no room could have that
    /// code, the reply names the slip.
    pub fn missing(typed: &str) -> Refusal {
        Self::slip_in(typed).unwrap_or_else(|| {
            ErrorCode::NoRoom.because(format!("There is no room {}. Check the code.", quote(typed)))
        })
    }

    /// Says why no room could have this code, if that is so.
    pub fn slip_in(typed: &str) -> Option<Refusal> {
        let bare = bare(typed);
        let (length, wanted) = (bare.chars().count(), FORM.len());
        let typed_length =
            format!("A room's code has {wanted} characters, and you typed {length}.");
        let characters = |number| count(number, "character", "characters");
        Some(match bare.chars().find(|&c| !is_used(c)) {
            None if has_usual_form(&bare) => return None,
            Some(c @ ('O' | '0' | 'I' | '1')) => Cause::CodeCharacter.because(format!(
                "A room's code never has O, 0, I or 1. Look again at the character that you typed as {c}."
            )),
            Some(c) => Cause::CodeCharacter.because(format!(
                "A room's code never has {}. Look again at that character.",
                quote(&c.to_string())
            )),
            None if length < wanted => Cause::CodeShort
                .because(format!("{typed_length} Look for the {} that you missed.", characters(wanted - length))),
            None if length > wanted => Cause::CodeLong
                .because(format!("{typed_length} That is {} too many.", characters(length - wanted))),
            None => Cause::CodeOrder.because(
                "Each group in a room's code is two letters and then a digit. Check their order.",
            ),
        })
    }
}

/// What was typed, in capitals and without the marks that people put between groups.
fn bare(typed: &str) -> String {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, '-' | '.' | '‐'..='―');
    normalize(typed).replace(is_separator, "").to_ascii_uppercase()
}

fn is_used(c: char) -> bool {
    u8::try_from(c).is_ok_and(|byte| ALPHABET.contains(&byte))
}

fn has_usual_form(bare: &str) -> bool {
    let kind = |c: char| match c {
        '0'..='9' => b'D',
        'A'..='Z' => b'L',
        _ => b'?',
    };
    let form: Vec<_> = bare.chars().map(kind).collect();
    form == FORM || form == SHORT_FORM
}

impl FromStr for RoomCode {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let typed = bare(text).into_bytes();
        let is_code = [FORM.len(), SHORT_FORM.len()].contains(&typed.len())
            && typed.iter().all(u8::is_ascii_alphanumeric);
        let code = || Self(std::array::from_fn(|place| typed.get(place).copied().unwrap_or(0)));
        is_code.then(code).ok_or_else(|| Self::missing(text))
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.characters().collect::<String>())
    }
}

impl Serialize for RoomCode {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_with_any_marks_between_its_groups_and_ends_before_the_name() {
        for (line, code, name) in [
            ("km4-px7-rt3 Ada", "KM4PX7RT3", "Ada"),
            ("KM4.PX7.RT3. R2", "KM4PX7RT3", "R2"),
            ("km4 px7  rt3 R2 D2", "KM4PX7RT3", "R2 D2"),
            ("KM4PX7 RT3", "KM4PX7RT3", ""),
            ("ｋｍ４　ｐｘ７–ｒｔ３ 李", "KM4PX7RT3", "李"),
            ("KM47PX RT3", "KM47PX", "RT3"),
            ("KM4 7PX Ada", "KM47PX", "Ada"),
        ] {
            let (typed, rest) = RoomCode::split_off(line);
            assert_eq!((typed.parse::<RoomCode>().unwrap().to_string(), rest), (code.into(), name));
        }
    }

    #[test]
    fn each_slip_is_named() {
        for (typed, reason, words) in [
            ("KM4PX7RT", Some(Cause::CodeShort), "you typed 8"),
            ("KM4PX7", Some(Cause::CodeShort), "the 3 characters that you missed"),
            ("KM4PX7RRT3", Some(Cause::CodeLong), "1 character too many"),
            ("KM4PX7Ro3", Some(Cause::CodeCharacter), "typed as O"),
            ("KM4-PX1-RT3", Some(Cause::CodeCharacter), "typed as 1"),
            ("KM4PX7RS3", Some(Cause::CodeCharacter), "never has \"S\""),
            ("KM4P7XRT3", Some(Cause::CodeOrder), "their order"),
            ("KM4PX7RT3", None, "There is no room"),
        ] {
            let refusal = RoomCode::missing(typed);
            assert_eq!(refusal.fault().reason, reason, "{typed}");
            assert!(refusal.is(ErrorCode::NoRoom) && refusal.prose().contains(words), "{typed}");
        }
    }
}
