//! The twelve teams, and their table in a match.

use std::cmp::Ordering;
use std::str::FromStr;

use crate::protocol::{ErrorCode, Refusal, Value, normalize, quote};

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

impl From<Team> for Value {
    fn from(team: Team) -> Self {
        team.name().into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TeamTotal {
    pub team: Team,
    /// Equal means share a place.
    pub place: usize,
    pub is_tied: bool,
    pub players: u32,
    sum: u64,
}

impl TeamTotal {
    /// The table of these teams, best first, from each player's team and points.
    pub fn table(count: Option<u8>, players: impl Iterator<Item = (Team, u32)>) -> Vec<Self> {
        let empty = |team| Self { team, place: 0, is_tied: false, players: 0, sum: 0 };
        let mut rows: Vec<_> = Team::first(count).map(empty).collect();
        for (team, points) in players {
            if let Some(row) = rows.get_mut(team.index()) {
                (row.players, row.sum) = (row.players + 1, row.sum + u64::from(points));
            }
        }
        let all = rows.clone();
        for row in &mut rows {
            let count = |order| all.iter().filter(|other| other.compare(row) == order).count();
            (row.place, row.is_tied) = (1 + count(Ordering::Greater), count(Ordering::Equal) > 1);
        }
        rows.sort_by_key(|row| row.place);
        rows
    }

    /// The mean of its players' points.
    pub fn points(&self) -> Value {
        Value::rounded(self.sum as f64 / f64::from(self.players.max(1)))
    }

    pub fn has_won(&self) -> bool {
        self.place == 1 && !self.is_tied && self.sum > 0
    }

    /// Compares the means exactly, and not as they are rounded.
    fn compare(&self, other: &Self) -> Ordering {
        let scaled = |row: &Self, by: &Self| row.sum * u64::from(by.players.max(1));
        scaled(self, other).cmp(&scaled(other, self))
    }
}
