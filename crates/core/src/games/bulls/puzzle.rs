//! What a player is dealt, and what they are told of it.

use rand::Rng;

use super::Code;
use super::messages::{Answer, Export, Intro};
use crate::games::{MAX_MOVES, interface};
use crate::protocol::{Envelope, Refusal};

/// A code, and the number of tries allowed to find it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub code: Code,
    pub limit: u32,
}

impl interface::Puzzle for Puzzle {
    type Intro = Intro;
    type Answer = Answer;
    type Export = Export;

    const ANNOUNCEMENT: &str = "Guess the code.";

    fn equivalent(&self, rng: &mut dyn Rng) -> Self {
        Self { code: Code::random(self.code.length(), rng), ..*self }
    }

    const CAN_BE_CHOSEN: bool = true;

    fn with_answer(&self, text: &str) -> Result<Self, Refusal> {
        Ok(Self { code: Code::read(text, self.code.length())?, ..*self })
    }

    fn introduce(&self) -> Envelope<Intro> {
        let (digits, limit) =
            (self.code.length().get(), (self.limit < MAX_MOVES).then_some(self.limit));
        Envelope::new(Intro { digits, limit }).with_prose(format!("Guess the {digits}-digit code."))
    }

    fn instructions(&self) -> Vec<String> {
        let length = self.code.length();
        let example = &"12345"[..length.get()];
        vec![
            format!("The code has {length} different digits. Type a guess, such as {example}."),
            "A bull is a right digit in the right place, and a cow is one out of place.".into(),
        ]
    }

    fn answer(&self) -> Answer {
        Answer { code: self.code }
    }

    fn fingerprint(&self) -> Option<String> {
        None
    }

    fn export(&self) -> Export {
        Export { code: self.code, limit: self.limit }
    }
}
