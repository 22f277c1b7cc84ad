//! The code that a teacher reads out to the class.

use std::fmt;
use std::str::FromStr;

use rand::Rng;

use super::{ErrorCode, Refusal, Value, normalize, quote};
use crate::random;

/// Letters with no vowel and nothing that looks like a digit, then digits that look like no letter.
pub(super) const ALPHABET: &[u8; 19] = b"CDFHJKMNPRTVWX34679";
const LETTERS: usize = 14;

/// Two letters, two digits and two letters, such as `KM47PX`: too few letters in a row for a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RoomCode([u8; 6]);

impl RoomCode {
    pub fn random(rng: &mut dyn Rng) -> Self {
        Self(std::array::from_fn(|place| match place {
            2 | 3 => ALPHABET[LETTERS + random::below(ALPHABET.len() - LETTERS, rng)],
            _ => ALPHABET[random::below(LETTERS, rng)],
        }))
    }

    /// Whether this has the form of a code that the server gives out, as no command has.
    pub fn is_typical(self) -> bool {
        let is_digit = self.0.map(|byte| byte.is_ascii_digit());
        is_digit == [false, false, true, true, false, false]
    }

    /// The reply to somebody who asked for a room that is not there.
    pub fn missing(typed: &str) -> Refusal {
        ErrorCode::NoRoom.because(format!("There is no room {}. Check the code.", quote(typed)))
    }
}

impl FromStr for RoomCode {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        <[u8; 6]>::try_from(normalize(text).as_bytes())
            .ok()
            .filter(|code| code.iter().all(u8::is_ascii_alphanumeric))
            .map(|code| Self(code.map(|byte| byte.to_ascii_uppercase())))
            .ok_or_else(|| Self::missing(text))
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&byte| char::from(byte).fmt(f))
    }
}

impl From<RoomCode> for Value {
    fn from(code: RoomCode) -> Self {
        code.to_string().into()
    }
}
