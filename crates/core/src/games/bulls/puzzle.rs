//! What a player is dealt, and what they are told of it.

use rand::Rng;

use super::Code;
use crate::games::{MAX_MOVES, interface};
use crate::protocol::{Message, Refusal, Value};

/// A code, and the number of tries allowed to find it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub code: Code,
    pub limit: u32,
}

impl interface::Puzzle for Puzzle {
    fn equivalent(&self, rng: &mut dyn Rng) -> Self {
        Self { code: Code::random(self.code.length(), rng), ..*self }
    }

    const CAN_BE_CHOSEN: bool = true;

    fn with_answer(&self, text: &str) -> Result<Self, Refusal> {
        Ok(Self { code: Code::read(text, self.code.length())?, ..*self })
    }

    fn introduce(&self, message: Message) -> Message {
        let length = self.code.length();
        // An event has more fields, and should still fit a line.
        let prose = match message.is_event() {
            true => "Guess the code.".into(),
            false => format!("Guess the {length}-digit code."),
        };
        message
            .with("digits", length.get())
            .with_some("limit", (self.limit < MAX_MOVES).then_some(self.limit))
            .with_prose(prose)
    }

    fn instructions(&self) -> Vec<String> {
        let length = self.code.length();
        let example = &"12345"[..length.get()];
        vec![
            format!("The code has {length} different digits. Type a guess, such as {example}."),
            "A bull is a right digit in the right place, and a cow is one out of place.".into(),
        ]
    }

    fn reveal(&self, message: Message) -> Message {
        message.with("code", self.code)
    }

    fn fingerprint(&self) -> Option<String> {
        None
    }

    fn export(&self) -> Vec<(&'static str, Value)> {
        vec![("code", self.code.into()), ("limit", self.limit.into())]
    }
}
