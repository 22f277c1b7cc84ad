//! Pairs, opponents and teams, read from the messages that carry them.

use super::games::{code_in, describe_guesses};
use super::wording::spaced;
use crate::message::{self, BracketRow, SeatState, Stake};
use crate::protocol::count;
use crate::room::Team;

/// How many of the opponent's latest guesses are kept to be drawn.
const GUESSES_KEPT: usize = 100;

/// A row of `BRACKET`.
#[derive(Clone, Debug, PartialEq)]
pub struct Matchup {
    pub round: usize,
    pub stake: Option<Stake>,
    /// How many title pairs its round has, of which the screen may have fetched only some.
    pub title_pairs: usize,
    pub is_to_come: bool,
    pub sides: [Side; 2],
    pub is_yours: bool,
}

/// One player of a pair.
#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    /// `None` opposite a bye, and while it is not known who will play here.
    pub name: Option<String>,
    /// `None` until the pair is decided.
    pub has_won: Option<bool>,
    /// Their part in the verdict, in a few words.
    pub result: Option<String>,
    /// In the final, an outline of their game.
    pub board: Option<String>,
}

impl Matchup {
    pub fn read(row: &BracketRow) -> Self {
        let side = |name: &Option<String>, result: &Option<String>, board: &Option<String>| Side {
            name: name.as_deref().map(spaced),
            has_won: row.winner.is_some().then(|| *name == row.winner),
            result: result.clone(),
            board: board.clone(),
        };
        Self {
            round: row.match_round as usize,
            stake: row.stake,
            title_pairs: row.title_pairs,
            is_to_come: row.to_come.0,
            sides: [
                side(&row.first, &row.first_result, &row.first_board),
                side(&row.second, &row.second_result, &row.second_board),
            ],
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
                SeatState::Done | SeatState::Benched => "Did not solve it".into(),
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
