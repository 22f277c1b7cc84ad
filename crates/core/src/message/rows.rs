//! The rows of the tables.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::{Ending, Flag, Listing, PairOutcome, Reason, SeatState, Stake, Team};
use crate::games::GameKind;
use crate::protocol::{ErrorWord, Maybe, Name, Row, Token, TrueOrNull};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HelpRow {
    pub command: &'static str,
    pub usage: String,
    pub about: String,
    pub example: &'static str,
}

impl Row for HelpRow {}

/// A player in the latest round.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StandingsRow {
    /// The player's position in the latest round.
    pub rank: usize,
    pub name: Name,
    pub solved: bool,
    pub tries: usize,
    pub filled: Option<usize>,
    pub right: Option<usize>,
    pub score: Option<i64>,
    pub seconds: Option<f64>,
    /// The player's total for the match, over the rounds that have ended.
    pub points: u32,
    /// The player's position in the whole match. It has no value in a match of one round.
    pub place: Option<usize>,
    pub hints: Option<usize>,
    pub bot: TrueOrNull,
    pub state: SeatState,
    pub you: TrueOrNull,
    pub seat: u32,
    pub rematch: TrueOrNull,
    pub team: Option<Team>,
    pub opponent: Option<Name>,
    pub outcome: Option<PairOutcome>,
    /// In a knockout, whether the player's pair is for the title.
    pub title: Option<bool>,
    /// Why that pair's winner won.
    pub reason: Option<Reason>,
    pub stake: Option<Stake>,
    /// A sentence that explains who won the pair, and why. Only the client's own row has it.
    pub why: Option<String>,
    /// The player's team in the next match, if the standings have `next_teams`.
    pub next_team: Option<Team>,
    pub ending: Option<Ending>,
    /// The points that this round gave them, once it is over.
    pub earned: Option<u32>,
}

impl Row for StandingsRow {
    const NOT_IN_TEXT: &[&str] = &["seat", "title", "reason", "stake", "why", "ending", "earned"];
}

/// A player in the match.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TotalRow {
    pub place: usize,
    pub name: Name,
    pub points: u32,
    pub solved: u32,
    pub average_tries: Option<f64>,
    pub state: SeatState,
    pub you: TrueOrNull,
    pub bot: TrueOrNull,
    pub tied: TrueOrNull,
    pub seat: u32,
    pub team: Option<Team>,
    /// Two standard errors of `average_tries`.
    pub margin: Option<f64>,
    /// This and `timeouts` are as in `PlayerRow`. Only a contest shows them to everybody.
    pub refused: Option<u32>,
    pub timeouts: Option<u32>,
}

impl Row for TotalRow {
    const NOT_IN_TEXT: &[&str] = &["tied", "seat"];
}

/// A player as only the host sees them.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlayerRow {
    pub name: Name,
    pub state: SeatState,
    pub tries: usize,
    pub filled: Option<usize>,
    /// The seconds since their last move.
    pub idle: Option<u32>,
    pub points: u32,
    pub flag: Option<Flag>,
    pub bot: TrueOrNull,
    /// For a win, how many answers still fitted the player's clues before the winning move.
    pub odds: Option<u32>,
    pub place: Option<usize>,
    pub dealt: bool,
    pub seat: u32,
    pub team: Option<Team>,
    pub tied: TrueOrNull,
    /// `ADMIT` would deal them into the running round.
    pub admissible: bool,
    /// They have been offline for so long that a new round would not wait for them.
    pub absent: TrueOrNull,
    /// `KICK` with their name would remove them, and not a later player of the same name.
    pub removable: bool,
    /// How many of their lines were refused in this match.
    pub refused: u32,
    pub timeouts: u32,
    #[cfg_attr(test, ts(type = "ErrorWord | null"))]
    pub last_error: Option<ErrorWord>,
    /// With `move=`, their latest fault in words, with its round and its move.
    pub fault: Option<String>,
    /// They are on the class list.
    pub pupil: TrueOrNull,
    pub full_name: Option<String>,
    pub student: Option<String>,
}

impl Row for PlayerRow {
    const NOT_IN_TEXT: &[&str] = &["dealt", "seat", "tied", "admissible", "removable", "pupil"];
}

/// A pupil on the class list, as only the host sees them.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CardRow {
    pub name: Name,
    /// It has no value unless the code can be worked out from the host's present code.
    pub resume: Option<Token>,
    /// Only the reply to `ENROL` has a value here.
    pub listing: Option<Listing>,
    pub full_name: String,
    pub student: Option<String>,
}

impl Row for CardRow {}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TeamRow {
    pub place: usize,
    pub team: Team,
    pub points: f64,
    pub players: u32,
    pub color: &'static str,
    pub you: TrueOrNull,
    pub tied: TrueOrNull,
    /// How many of its best results count in a round.
    pub size: Option<u32>,
}

impl Row for TeamRow {
    const NOT_IN_TEXT: &[&str] = &["tied"];
}

/// A pair of a knockout.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BracketRow {
    pub round: u32,
    /// In a round that is still to come, a side has no name until its player is known.
    pub first: Option<String>,
    pub second: Option<String>,
    pub winner: Option<String>,
    pub title: bool,
    pub reason: Option<Reason>,
    pub match_round: u32,
    pub you: TrueOrNull,
    pub first_board: Option<String>,
    pub second_board: Option<String>,
    pub stake: Option<Stake>,
    /// What decided the pair, in words and with its figures.
    pub why: Option<String>,
    /// The first player's result in a few words. `second_result` is the same for the second player.
    pub first_result: Option<String>,
    pub second_result: Option<String>,
    pub first_seat: Option<u32>,
    pub second_seat: Option<u32>,
    /// How many title pairs its round has.
    pub title_pairs: usize,
    /// Its round has not started.
    pub to_come: TrueOrNull,
}

impl Row for BracketRow {
    const NOT_IN_TEXT: &[&str] = &[
        "match_round",
        "first_board",
        "second_board",
        "title",
        "reason",
        "first_result",
        "second_result",
        "first_seat",
        "second_seat",
        "title_pairs",
        "to_come",
    ];
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum ExportRow {
    Round(RoundExportRow),
    Total(MatchExportRow),
    Term(TermRow),
}

impl Row for ExportRow {}

/// One player's round, in an export.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoundExportRow {
    pub round: u32,
    pub rank: Option<usize>,
    pub name: String,
    pub solved: bool,
    pub tries: usize,
    pub seconds: Option<f64>,
    pub points: Option<u32>,
    pub game: GameKind,
    pub score: Option<i64>,
    pub right: Option<usize>,
    pub hints: usize,
    pub flag: Option<String>,
    #[serde(rename = "match")]
    pub match_number: u32,
    pub seat: u32,
    pub odds: Option<u32>,
    pub total: Option<u32>,
    pub place: Option<usize>,
    #[serde(flatten)]
    pub rivals: Maybe<RivalColumns>,
    pub date: String,
    pub full_name: String,
}

/// The columns that an export has only if the room has had teams, a knockout or a duel.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RivalColumns {
    pub team: Option<Team>,
    pub opponent: Option<Name>,
    pub outcome: Option<PairOutcome>,
    pub reason: Option<Reason>,
    pub title: Option<bool>,
    pub chosen_by: Option<Name>,
}

/// One player's match, in an export.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MatchExportRow {
    #[serde(rename = "match")]
    pub match_number: u32,
    pub place: usize,
    pub name: String,
    pub points: u32,
    pub solved: u32,
    pub average_tries: Option<f64>,
    pub state: SeatState,
    pub seat: u32,
    #[serde(flatten)]
    pub team: Maybe<TeamColumns>,
    pub date: String,
    pub full_name: String,
}

/// The columns that an export has only if the room has had teams.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TeamColumns {
    pub team: Option<Team>,
    pub team_place: Option<usize>,
    pub team_points: Option<f64>,
}

/// One seat's term, in an export.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TermRow {
    pub student: Option<String>,
    pub name: String,
    pub full_name: String,
    pub matches: usize,
    pub solved: u32,
    pub points: u32,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    pub by_match: MatchColumns,
}

/// A column for each match, which has a seat's points if the seat played in that match.
#[derive(Clone, Debug, Default)]
pub struct MatchColumns {
    pub headings: Arc<[String]>,
    /// The points, by the index of the heading.
    pub points: BTreeMap<usize, u32>,
}

impl Serialize for MatchColumns {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let columns = self.headings.iter().enumerate();
        to.collect_map(columns.map(|(index, heading)| (heading, self.points.get(&index))))
    }
}
