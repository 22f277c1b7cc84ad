//! The codes that prove who somebody is, and the hashes that are stored in their place.

use std::fmt::{self, Write};

use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use serde::{Serialize, Serializer};
use sha2::{Digest, Sha256};

use super::room_code::ALPHABET;
use super::{ErrorCode, Refusal, RoomCode, normalize};
use crate::random;

/// A resume code or a student's token, such as `KM47P-XD3TW-9HCRF`. It has 63 random bits.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct Token([u8; 15]);

/// The hash of a [`Token`], which is safe to store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TokenHash(pub [u8; 32]);

impl Token {
    pub fn random(rng: &mut dyn Rng) -> Self {
        Self(std::array::from_fn(|_| random::pick(ALPHABET, rng)))
    }

    /// Derives a code from a key that a client chose. The key is hashed, so a client cannot choose
    /// a key that gives somebody else's code.
    pub fn from_key(key: &str) -> Result<Self, Refusal> {
        if !(16..=64).contains(&key.len()) || !key.bytes().all(|byte| byte.is_ascii_alphanumeric())
        {
            return Err(
                ErrorCode::BadOption.because("A key is 16 to 64 random letters and digits.")
            );
        }
        Ok(Self::derived_from(key))
    }

    /// Derives a separate code for each room, so that one key can hold a seat in several.
    pub fn in_room(self, room: RoomCode) -> Self {
        Self::derived_from(&format!("{self} {room}"))
    }

    /// Derives the code on a pupil's card from their host's code. The host can therefore print the
    /// card again, although neither code is stored.
    pub fn for_card(self, salt: u64) -> Self {
        Self::derived_from(&format!("{self} card {salt}"))
    }

    fn derived_from(text: &str) -> Self {
        Self::random(&mut ChaCha8Rng::from_seed(Sha256::digest(text).into()))
    }

    /// Reads a code in either letter case, with or without its dashes.
    pub fn read(text: &str) -> Option<Self> {
        let text = normalize(text);
        let letters =
            text.bytes().filter(u8::is_ascii_alphanumeric).map(|c| c.to_ascii_uppercase());
        letters.collect_array().map(Self)
    }

    /// Reads a code that stands alone on a line, where it could also be a move or a command.
    #[inline]
    pub fn recognize(text: &str) -> Option<Self> {
        let is_likely = |code: &Self| {
            code.0.iter().all(|letter| ALPHABET.contains(letter))
                && code.0.iter().any(u8::is_ascii_alphabetic)
        };
        (text.len() >= 15).then(|| Self::read(text))?.filter(is_likely)
    }

    pub fn hash(self) -> TokenHash {
        TokenHash(Sha256::digest(self.0).into())
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, &letter) in self.0.iter().enumerate() {
            if place > 0 && place % 5 == 0 {
                f.write_char('-')?;
            }
            f.write_char(letter.into())?;
        }
        Ok(())
    }
}

/// Hides the token, so that it cannot reach a log.
impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}

impl Serialize for Token {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}
