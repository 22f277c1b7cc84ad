//! The groups of fields that several of a room's messages have.

use serde::Serialize;

use super::{
    Codes, Format, HostState, Late, Names, Pause, Rank, Rival, Situation, Stage, Stake,
    StandingsRow, Team,
};
use crate::games::{Intro, Setup, Solution};
use crate::protocol::{Maybe, Name, RoomCode, Switch, Table, Title};

/// Where a room stands, in brief.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoomStage {
    pub state: Stage,
    /// The number of the last round that was started, even if it was taken back. It is 0 before the
    /// first round, and goes on counting in a rematch.
    pub round: usize,
    /// The number that the match's last round will have, counted in the same way as `round`.
    pub rounds: usize,
    /// In a round, the time left.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub seconds: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub reason: Option<Pause>,
    /// While codes are being chosen, how many players have yet to choose.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub choosing: Option<usize>,
    pub host_state: Option<HostState>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub title: Option<Title>,
    /// It is sent, as `true`, if the room has a class list.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub class: Option<bool>,
}

/// Which match it is, and its rounds counted from 1.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MatchStage {
    #[serde(rename = "match")]
    pub number: u32,
    pub match_round: usize,
    pub match_rounds: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoundNumber {
    pub round: u32,
    /// In a rematch, a round has a second number that counts from 1 again.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub match_round: Option<u32>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Clock {
    pub round: usize,
    /// The time left. It has no value between rounds.
    pub seconds: Option<u32>,
}

/// The kind of game that a round is played on.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoundGame {
    #[serde(flatten)]
    pub setup: Setup,
    pub codes: Codes,
    pub hints: Switch,
}

/// The option by which the host has chosen the next round's secret.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Chosen {
    Code,
    Puzzle,
    Grid,
}

/// Every option of the next round, for the host.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NextRound {
    #[serde(flatten)]
    pub setup: Setup,
    pub rounds: u32,
    pub seconds: u32,
    pub rank: Rank,
    pub late: Late,
    pub codes: Codes,
    pub names: Names,
    pub hints: Switch,
    pub format: Format,
    pub teams: Option<u8>,
    pub auto: Option<u32>,
    #[serde(rename = "move")]
    pub move_seconds: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub chosen: Option<Chosen>,
    /// The name of a puzzle from the folder. Only the host is told it, because a player could look
    /// the puzzle up.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub puzzle: Option<String>,
    /// It is there if the latest round had a secret that the host chose, and the next has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub used_up: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub title: Option<Title>,
}

/// The game that a player has been dealt in a round.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Start {
    #[serde(flatten)]
    pub number: RoundNumber,
    #[serde(flatten)]
    pub intro: Intro,
    pub seconds: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub team: Option<Team>,
    /// In a knockout, it has no value for somebody who plays alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub opponent: Option<Option<Name>>,
}

/// Who won a match that is over.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MatchWinner {
    /// It has no value after a tie, or if nobody scored.
    pub winner: Option<Name>,
    /// The top total.
    pub points: u32,
    /// It is sent if the match has teams, and has no value if they tie.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub winning_team: Option<Option<Team>>,
    /// It is sent, as `true`, if the winner's opponent in the final had gone.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub walkover: Option<bool>,
}

/// The table of the latest round, and all else that a projector shows.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Standings {
    pub room: RoomCode,
    /// The seconds until a round starts by itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub starts_in: Option<u32>,
    #[serde(flatten)]
    pub stage: RoomStage,
    /// What is happening in the room. The message's prose says the same, and what comes next.
    pub situation: Situation,
    /// The total number of seconds that the running round is allowed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub allowed: Option<u32>,
    pub players: usize,
    /// For the host of a class, how many pupils are not here.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub absent: Option<usize>,
    pub dealt: usize,
    pub solvers: usize,
    pub locked: bool,
    #[serde(flatten)]
    pub game: RoundGame,
    pub rank: Rank,
    pub format: Format,
    /// In a room with no host, whom the race is against.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub with: Option<Rival>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub teams: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub auto: Option<u32>,
    #[serde(flatten)]
    pub match_stage: MatchStage,
    pub scorers: usize,
    /// In a knockout, how many players could still win it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub unbeaten: Option<usize>,
    /// In a knockout, what the unbeaten play for in the latest round.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub stake: Option<Stake>,
    /// In a running round of pairs, how many have no winner yet.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub undecided: Option<usize>,
    /// The round that was just taken back. It is sent until another round starts. The rows then show
    /// the results from before that round.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub voided: Option<u32>,
    /// The round that the host can take back.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub voidable: Option<u32>,
    /// After a match, how many teams the next has, if the host has changed them.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub next_teams: Option<u8>,
    /// How many players are unfinished, if all of them are offline.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub waiting_for: Option<usize>,
    /// The round that is being gone over. `WALL` gives its slide.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub going_over: Option<u32>,
    /// It is sent if the host keeps all but this many players off the wall.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub top: Option<usize>,
    #[serde(flatten)]
    pub result: Maybe<RoundResult>,
    #[serde(flatten)]
    pub answer: Maybe<Solution>,
    #[serde(skip_serializing)]
    pub rows: Table<StandingsRow>,
}

/// How a round that is over came out.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoundResult {
    pub winner: Option<Name>,
    /// How many players solved it in each number of tries. `4:2,5:11` means that 2 players took 4
    /// tries and 11 took 5. In Sudoku, the first number is the points lost.
    pub spread: Option<String>,
    /// As in `MatchWinner`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub walkover: Option<bool>,
}
