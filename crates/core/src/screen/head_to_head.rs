//! Pairs, opponents and teams, read from the messages that carry them.

use super::games::{code_in, describe_guesses};
use super::wording::spaced;
use crate::message::{self, BracketRow, SeatState};
use crate::protocol::count;
use crate::room::Team;

/// How many of the opponent's latest guesses are kept to be drawn.
const GUESSES_KEPT: usize = 100;

/// A row of `BRACKET`.
#[derive(Clone, Debug, PartialEq)]
pub struct Matchup {
    pub round: usize,
    /// The two players, or only one if this is a bye.
    pub names: Vec<String>,
    pub winner: Option<String>,
    /// In the final, an outline of each player's game.
    pub boards: [String; 2],
    pub is_yours: bool,
}

impl Matchup {
    pub fn read(row: &BracketRow) -> Self {
        Self {
            round: row.match_round as usize,
            names: [&row.first].into_iter().chain(&row.second).map(|it| spaced(it)).collect(),
            winner: row.winner.as_deref().map(spaced),
            boards: [&row.first_board, &row.second_board].map(|it| it.clone().unwrap_or_default()),
            is_yours: row.you.0,
        }
    }
}

/// What `OPPONENT` says.
#[derive(Clone, Debug, PartialEq)]
pub struct Opponent {
    pub round: usize,
    pub name: String,
    pub progress: String,
    /// The code that this screen's player chose for the opponent, if they chose one.
    pub code: Option<String>,
    pub guesses: Vec<String>,
}

impl Opponent {
    pub fn read(sent: &message::Opponent) -> Self {
        let tries = count(sent.tries, "try", "tries");
        let effort = sent.filled.map_or(tries, |filled| format!("{filled} filled"));
        Self {
            round: sent.round as usize,
            name: spaced(sent.name.as_str()),
            progress: match sent.state {
                _ if sent.solved => format!("Solved, with {effort}"),
                SeatState::Away => format!("Offline, with {effort}"),
                SeatState::Left => "Has left".into(),
                SeatState::Done => "Did not solve it".into(),
                SeatState::Waiting | SeatState::Playing => format!("{effort} so far"),
            },
            code: sent.answer.0.as_ref().and_then(code_in),
            guesses: sent.rows.iter().flat_map(|it| describe_guesses(it, GUESSES_KEPT)).collect(),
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
    pub fn read(row: &message::TeamRow) -> Self {
        Self {
            place: row.place,
            is_tied: row.tied.0,
            team: row.team,
            points: row.points.to_string(),
            is_yours: row.you.0,
        }
    }
}
