//! Pairs, opponents and teams, read from the messages that carry them.

use super::games::describe_guess;
use super::wording::spaced;
use crate::protocol::{Fields, Message, count};
use crate::room::Team;

/// More than a screen has room for.
const GUESSES_KEPT: usize = 100;

/// A row of `BRACKET`.
#[derive(Clone, Debug, PartialEq)]
pub struct Matchup {
    pub round: usize,
    /// One name is a bye.
    pub names: Vec<String>,
    pub winner: Option<String>,
    /// In the final, how each is doing.
    pub boards: [String; 2],
    pub is_yours: bool,
}

impl Matchup {
    pub fn read(row: &impl Fields) -> Self {
        let name = |key| row.text(key).as_deref().map(spaced);
        Self {
            round: row.count("match_round").unwrap_or(0),
            names: ["first", "second"].into_iter().filter_map(name).collect(),
            winner: name("winner"),
            boards: ["first_board", "second_board"].map(|key| row.word_in(key).into()),
            is_yours: row.flag("you"),
        }
    }
}

/// What `OPPONENT` says.
#[derive(Clone, Debug, PartialEq)]
pub struct Opponent {
    pub round: usize,
    pub name: String,
    pub progress: String,
    /// The code that the player chose for them, if they did.
    pub code: Option<String>,
    pub guesses: Vec<String>,
}

impl Opponent {
    pub fn read(message: &Message) -> Self {
        let tries = count(message.count("tries").unwrap_or(0), "try", "tries");
        let effort = message.count("filled").map_or(tries, |filled| format!("{filled} filled"));
        let skipped = message.rows().count().saturating_sub(GUESSES_KEPT);
        Self {
            round: message.count("round").unwrap_or(0),
            name: spaced(message.word_in("name")),
            progress: match message.word_in("state") {
                _ if message.flag("solved") => format!("Solved, with {effort}"),
                "away" => format!("Offline, with {effort}"),
                "left" => "Has left".into(),
                "done" => "Did not solve it".into(),
                _ => format!("{effort} so far"),
            },
            code: message.text("code"),
            guesses: message.rows().skip(skipped).filter_map(|row| describe_guess(&row)).collect(),
        }
    }
}

/// The code that the player is choosing.
#[derive(Clone, Debug, Default)]
pub struct OwnChoice {
    pub digits: usize,
    pub code: Option<String>,
}

/// A row of `TEAMS`.
#[derive(Clone, Debug, PartialEq)]
pub struct TeamRow {
    pub place: usize,
    pub is_tied: bool,
    pub team: Team,
    pub points: String,
    pub is_yours: bool,
}

impl TeamRow {
    pub fn read(row: &impl Fields) -> Option<Self> {
        Some(Self {
            place: row.count("place")?,
            is_tied: row.flag("tied"),
            team: row.word_in("team").parse().ok()?,
            points: row.text("points")?,
            is_yours: row.flag("you"),
        })
    }
}
