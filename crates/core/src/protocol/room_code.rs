//! The code that a teacher reads out to the class.

use std::fmt;
use std::str::FromStr;

use rand::Rng;
use serde::{Serialize, Serializer};

use super::{ErrorCode, Refusal, normalize, quote};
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

/// A room's code, such as `KM4PX7RT3`. A six-character code is padded with zero bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct RoomCode([u8; FORM.len()]);

/// # Example
///
/// ```
/// use bullpen_core::protocol::RoomCode;
///
/// let code: RoomCode = "km4px7rt3".parse().unwrap();
/// assert_eq!(code.to_string(), "KM4PX7RT3");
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
        let form: Vec<_> =
            self.characters().map(|it| if it.is_ascii_digit() { b'D' } else { b'L' }).collect();
        form == FORM || form == SHORT_FORM
    }

    fn characters(self) -> impl Iterator<Item = char> {
        self.0.into_iter().take_while(|&byte| byte != 0).map(char::from)
    }

    /// The reply to somebody who asked for a room that is not there.
    pub fn missing(typed: &str) -> Refusal {
        ErrorCode::NoRoom.because(format!("There is no room {}. Check the code.", quote(typed)))
    }
}

impl FromStr for RoomCode {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let typed = normalize(text).to_ascii_uppercase().into_bytes();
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
