//! Codes and guesses: reading one, drawing one, and scoring one against another.

use std::fmt;
use std::str::FromStr;

use rand::Rng;
use serde::{Serialize, Serializer};
use smallvec::SmallVec;
use thiserror::Error;

use crate::random;

/// How many digits a code has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Length {
    Three = 3,
    #[default]
    Four = 4,
    Five = 5,
}

impl Length {
    pub const ALL: [Self; 3] = [Self::Three, Self::Four, Self::Five];

    pub fn new(digits: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|length| length.get() == digits)
    }

    pub const fn get(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

/// Why some text is not a code. The messages are the course's, word for word.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum BadCode {
    #[error("Please enter digits only.")]
    NotANumber,
    #[error("You can only enter {0} digits.")]
    TooManyDigits(Length),
    #[error("Each number must be different.")]
    RepeatedDigit { padded: String },
    #[error("A code has 3, 4 or 5 digits.")]
    BadLength,
}

/// Three to five distinct digits: a secret, or a guess at one.
///
/// A code is packed into a `u32`, so that scoring is fast. Bits 30 and 31 hold the length minus
/// three. Bits 10 to 29 hold the digits, four bits each. Bits 0 to 9 are the set of digits used.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct Code(u32);

const LENGTH_SHIFT: u32 = 30;
const PLACES_SHIFT: u32 = 10;

/// Right digits in the right place, and right digits in the wrong place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score {
    pub bulls: u8,
    pub cows: u8,
}

/// A guess and what it scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clue {
    pub guess: Code,
    pub score: Score,
}

impl Clue {
    /// Whether `code` could be the secret, going by this clue alone.
    pub fn allows(self, code: Code) -> bool {
        code.score(self.guess) == self.score
    }
}

/// # Example
///
/// ```
/// use bullpen_core::games::bulls::{Code, Length, Score};
///
/// let secret: Code = "2894".parse()?;
/// assert_eq!(secret.score("4698".parse()?), Score { bulls: 1, cows: 2 });
///
/// // A short guess is padded with zeros, and no digit may repeat.
/// assert_eq!(Code::read("135", Length::Four)?.to_string(), "0135");
/// assert!(Code::read("1123", Length::Four).is_err());
/// # Ok::<(), bullpen_core::games::bulls::BadCode>(())
/// ```
impl Code {
    /// Reads `text` as one integer, padded with zeros on the left to `length`.
    #[inline]
    pub fn read(text: &str, length: Length) -> Result<Self, BadCode> {
        Self::split(read_integer(text).ok_or(BadCode::NotANumber)?, length)
    }

    /// Splits an integer into `length` digits.
    #[inline]
    pub fn split(number: u32, length: Length) -> Result<Self, BadCode> {
        let (mut places, mut set, mut rest) = (0, 0, number);
        for place in 0..length as u32 {
            places |= (rest % 10) << (4 * place);
            set |= 1 << (rest % 10);
            rest /= 10;
        }
        if rest > 0 {
            return Err(BadCode::TooManyDigits(length));
        }
        if u32::count_ones(set) < length as u32 {
            let padded = format!("{number:0width$}", width = length.get());
            return Err(BadCode::RepeatedDigit { padded });
        }
        Ok(Self::new(length, places, set))
    }

    /// Draws a code, every valid one being equally likely.
    pub fn random(length: Length, rng: &mut dyn Rng) -> Self {
        let (mut places, mut set) = (0, 0u32);
        while set.count_ones() < length as u32 {
            let digit = random::below(10, rng) as u32;
            if set & 1 << digit == 0 {
                (places, set) = (places << 4 | digit, set | 1 << digit);
            }
        }
        Self::new(length, places, set)
    }

    fn new(length: Length, places: u32, set: u32) -> Self {
        Self((length as u32 - 3) << LENGTH_SHIFT | places << PLACES_SHIFT | set)
    }

    /// Every code of a length, in rising order.
    pub fn all(length: Length) -> impl Iterator<Item = Self> {
        (0..10u32.pow(length as u32)).filter_map(move |number| Self::split(number, length).ok())
    }

    /// Counts the bulls and cows that `guess` earns against this code.
    #[inline]
    pub fn score(self, guess: Self) -> Score {
        let differences = self.places() ^ guess.places();
        let misses = (0..5).map(|place| u8::from(differences >> (4 * place) & 0xf != 0)).sum();
        let bulls = (self.length() as u8).saturating_sub(misses);
        let shared = ((self.0 & guess.0) % (1 << PLACES_SHIFT)).count_ones() as u8;
        Score { bulls, cows: shared.saturating_sub(bulls) }
    }

    /// The digits, four bits each, so that the code 2894 is `0x2894`.
    fn places(self) -> u32 {
        (self.0 % (1 << LENGTH_SHIFT)) >> PLACES_SHIFT
    }

    pub fn digits(self) -> SmallVec<[u8; 5]> {
        let digit = |place| (self.places() >> (4 * place) & 0xf) as u8;
        (0..self.length().get()).rev().map(digit).collect()
    }

    pub fn length(self) -> Length {
        match self.0 >> LENGTH_SHIFT {
            0 => Length::Three,
            1 => Length::Four,
            _ => Length::Five,
        }
    }
}

/// Reads digits, which may have spaces or commas between them. A huge number saturates.
#[inline]
pub fn read_integer(text: &str) -> Option<u32> {
    const HUGE: u32 = 100_000_000;
    let text = text.as_bytes().trim_ascii();
    if !text.first()?.is_ascii_digit() || !text.last()?.is_ascii_digit() {
        return None;
    }
    text.iter().try_fold(0u32, |number, byte| match byte {
        b'0'..=b'9' => Some(number.min(HUGE) * 10 + u32::from(byte - b'0')),
        b' ' | b'\t' | b',' => Some(number),
        _ => None,
    })
}

/// Reads a code written in full, whose leading zeros count towards its length.
impl FromStr for Code {
    type Err = BadCode;

    fn from_str(text: &str) -> Result<Self, BadCode> {
        let number = read_integer(text).ok_or(BadCode::NotANumber)?;
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        Self::split(number, Length::new(digits).ok_or(BadCode::BadLength)?)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:01$x}", self.places(), self.length().get())
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Code({self})")
    }
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        // Every guess is sent back, so this avoids both `format!` and an allocation.
        let digits = [4, 3, 2, 1, 0].map(|place| b'0' + (self.places() >> (4 * place) & 0xf) as u8);
        to.serialize_str(str::from_utf8(&digits[5 - self.length().get()..]).unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use super::*;

    #[test]
    fn a_guess_is_read_in_the_order_that_the_course_sets() {
        let read = |text| Code::read(text, Length::Four).map(|code| code.to_string());
        let repeated = |padded: &str| Err(BadCode::RepeatedDigit { padded: padded.into() });
        for text in ["1234", "01234", "000000000000001234", "1 2 3 4", "1,2, 3,4", " 1234 "] {
            assert_eq!(read(text).unwrap(), "1234");
        }
        for text in ["", "+1234", "-123", "12a4", "1.234", "1234,", "１２３４", "123456x"] {
            assert_eq!(read(text), Err(BadCode::NotANumber), "{text}");
        }
        for text in ["11234", "12345", "4294968530", "999999999999999999999999999999"] {
            assert_eq!(read(text), Err(BadCode::TooManyDigits(Length::Four)));
        }
        assert_eq!(read("135").unwrap(), "0135");
        assert_eq!(read("59"), repeated("0059"));
        assert_eq!(read("5555"), repeated("5555"));
    }

    #[test]
    fn scoring_matches_an_independent_count_for_every_three_digit_pair() {
        let codes: Vec<_> = Code::all(Length::Three).map(|code| (code, code.to_string())).collect();
        assert_eq!(codes.len(), 720);
        for (code, a) in &codes {
            let letters: HashSet<_> = a.chars().collect();
            for (guess, b) in &codes {
                let shared = b.chars().filter(|digit| letters.contains(digit)).count() as u8;
                let bulls = (0..3).filter(|&i| a[i..=i] == b[i..=i]).count() as u8;
                assert_eq!(code.score(*guess), Score { bulls, cows: shared - bulls });
            }
        }
    }

    #[test]
    fn every_code_is_drawn_about_equally_often() {
        let mut rng = random::seeded(1);
        let mut counts = HashMap::new();
        for _ in 0..72_000 {
            *counts.entry(Code::random(Length::Three, &mut rng)).or_insert(0.0) += 1.0;
        }
        assert_eq!(counts.len(), 720);
        let chi_squared: f64 = counts.values().map(|n: &f64| (n - 100.0).powi(2) / 100.0).sum();
        assert!(chi_squared < 850.0, "{chi_squared}");
    }
}
