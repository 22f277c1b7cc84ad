//! The twelve teams.

use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::protocol::{ErrorCode, Refusal, normalize, quote};

pub const MAX_TEAMS: u8 = 12;
const TEAMS: [(&str, &str); MAX_TEAMS as usize] = [
    ("Foxes", "red"),
    ("Whales", "blue"),
    ("Frogs", "green"),
    ("Bees", "yellow"),
    ("Moths", "purple"),
    ("Tigers", "orange"),
    ("Dolphins", "cyan"),
    ("Shrimps", "pink"),
    ("Acorns", "brown"),
    ("Rhinos", "grey"),
    ("Lizards", "lime"),
    ("Peacocks", "teal"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct Team(u8);

impl Team {
    pub fn new(index: u8) -> Option<Self> {
        (index < MAX_TEAMS).then_some(Self(index))
    }

    /// The teams of a room that has this many.
    pub fn first(count: Option<u8>) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..count.unwrap_or(0).min(MAX_TEAMS)).map(Self)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn name(self) -> &'static str {
        TEAMS[self.index()].0
    }

    pub fn color(self) -> &'static str {
        TEAMS[self.index()].1
    }
}

/// Reads a team's name, its colour or its number.
impl FromStr for Team {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let text = normalize(text);
        let is_it = |team: &Self| {
            [team.name(), team.color(), &(team.0 + 1).to_string()]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(&text))
        };
        let refuse = || {
            ErrorCode::BadOption.because(format!("There is no team {}. Type TEAMS.", quote(&text)))
        };
        Self::first(Some(MAX_TEAMS)).find(is_it).ok_or_else(refuse)
    }
}

impl Serialize for Team {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.name())
    }
}
