//! The `OK` replies.

use serde::Serialize;

use super::{
    BracketRow, CardRow, Clock, ExportFormat, ExportRow, ExportTable, HelpRow, MatchStage,
    MatchWinner, NextRound, PlayerRow, RoomStage, SeatState, Stage, Standings, Start, Team,
    TeamRow, TotalRow, Wall,
};
use crate::games::classic::Program;
use crate::games::{
    Description, GameKind, GameReply, History, Intro, Recap, Solution, State, Strength,
};
use crate::protocol::{
    AnyTable, Maybe, Mode, Name, RoomCode, Switch, Table, Tabular, Title, Token,
};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReplyFields"))]
#[serde(tag = "word", rename_all = "lowercase")]
pub enum Reply {
    // The connection.
    Pong,
    Bye,
    Play,
    Rules,
    Help {
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        command: Option<&'static str>,
        #[serde(skip_serializing)]
        rows: Table<HelpRow>,
    },
    Mode {
        mode: Mode,
    },
    Color {
        color: Switch,
    },
    Classic {
        game: Program,
    },

    // A game of one's own.
    Started(Box<Started>),
    Kept {
        resume: Token,
    },
    #[serde(rename = "resumed")]
    ResumedGame(Box<ResumedGame>),
    Peek(Box<Peek>),

    // An assignment.
    Welcome(Box<Welcome>),
    Attempt(AttemptStage),
    Score {
        score: Option<f64>,
        won: usize,
        games: u32,
        average_tries: Option<f64>,
    },

    // A place in a room.
    Hosting {
        room: RoomCode,
        resume: Token,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        title: Option<Title>,
    },
    Joined {
        room: RoomCode,
        name: Name,
        resume: Token,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        team: Option<Team>,
    },
    #[serde(rename = "resumed")]
    ResumedRoom(Box<ResumedRoom>),
    /// The reply to `WAIT`.
    #[serde(rename = "started")]
    Dealt(Box<Start>),
    Secret {
        #[serde(flatten)]
        answer: Solution,
        #[serde(rename = "for")]
        opponent: Name,
    },
    Opponent(Box<Opponent>),
    /// The reply to `HISTORY round=`.
    #[serde(rename = "history")]
    PastGame(Box<PastGame>),
    Rematch {
        #[serde(flatten)]
        begun: Maybe<RoundBegun>,
    },
    Left,

    // A room's tables.
    Watching(Box<Standings>),
    Standings(Box<Standings>),
    Totals(Box<MatchTable>),
    Teams(Box<TeamTable>),
    Bracket(Box<Bracket>),
    Wall(Box<Wall>),
    Players {
        players: usize,
        /// How many players the host has removed, if any.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        removed: Option<usize>,
        #[serde(skip_serializing)]
        rows: Table<PlayerRow>,
    },
    Export {
        room: RoomCode,
        format: ExportFormat,
        table: ExportTable,
        #[serde(skip_serializing)]
        rows: Table<ExportRow>,
    },

    // The host's commands.
    Round(RoundBegun),
    Countdown {
        seconds: Option<u32>,
    },
    Settings(Box<NextRound>),
    Ended {
        round: u32,
    },
    Voided {
        /// It has no value if a countdown was cancelled.
        round: Option<u32>,
        /// It is sent, as `true`, if the host had chosen the round's code or puzzle.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        used_up: Option<bool>,
    },
    Paused(Clock),
    Continued(Clock),
    Extended(Clock),
    Locked,
    Unlocked,
    Top {
        /// How many places the wall shows. It has no value if the wall shows everybody.
        top: Option<usize>,
    },
    Closed {
        room: RoomCode,
    },
    Bot {
        name: Name,
        strength: Strength,
    },
    Admitted {
        name: Name,
        /// It is sent, as `true`, for a removed player who has been brought back.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        restored: Option<bool>,
        /// Their new code, if the old one was not kept.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        resume: Option<Token>,
    },
    Kicked {
        name: Name,
    },
    Cleared {
        removed: usize,
        players: usize,
    },
    Renamed {
        name: Name,
        was: Name,
    },
    Team {
        name: Name,
        team: Team,
    },
    Reissued {
        name: Name,
        resume: Token,
    },

    // A class.
    Added {
        name: Name,
        resume: Token,
    },
    Pasted {
        lines: usize,
    },
    Enrolled {
        added: usize,
        #[serde(skip_serializing)]
        rows: Table<CardRow>,
    },
    Cards {
        #[serde(skip_serializing)]
        rows: Table<CardRow>,
    },
    Erased {
        seat: u32,
    },
    Qr {
        /// How many squares each side has.
        size: usize,
        /// The squares row by row, with `1` for a dark one and `0` for a light one.
        squares: String,
    },

    /// The reply to an action on a game, which has a word of its own.
    #[serde(untagged)]
    Game(GameReply),
}

impl Reply {
    /// The resume code that this reply gives the client for its own seat or as host, if it gives one.
    pub fn resume_code(&self) -> Option<Token> {
        match self {
            Self::Hosting { resume, .. } | Self::Joined { resume, .. } => Some(*resume),
            Self::ResumedRoom(resumed) => resumed.resume,
            _ => None,
        }
    }
}

impl Tabular for Reply {
    #[inline]
    fn table(&self) -> Option<&dyn AnyTable> {
        match self {
            Self::Game(reply) => reply.table(),
            Self::Help { rows, .. } => Some(rows),
            Self::ResumedGame(it) => it.recap.description.table(),
            Self::ResumedRoom(it) => it.recap.0.as_ref()?.description.table(),
            Self::Welcome(it) => it.game.0.as_ref()?.table(),
            Self::Opponent(it) => it.rows.as_ref()?.table(),
            Self::PastGame(it) => it.rows.table(),
            Self::Watching(it) | Self::Standings(it) => Some(&it.rows),
            Self::Totals(it) => Some(&it.rows),
            Self::Teams(it) => Some(&it.rows),
            Self::Bracket(it) => Some(&it.rows),
            Self::Wall(it) => it.figure.0.as_ref()?.table(),
            Self::Players { rows, .. } => Some(rows),
            Self::Export { rows, .. } => Some(rows),
            Self::Enrolled { rows, .. } | Self::Cards { rows } => Some(rows),
            _ => None,
        }
    }
}

/// The reply to `NEW`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Started {
    #[serde(flatten)]
    pub intro: Intro,
    /// It is shown if the player chose it.
    #[serde(flatten)]
    pub answer: Maybe<Solution>,
    /// In an assignment, the number of the attempt.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub attempt: Option<u32>,
    /// In an assignment, how many games the attempt has dealt.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub dealt: Option<u32>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ResumedGame {
    #[serde(flatten)]
    pub recap: Recap,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub hints: Option<usize>,
    /// It is shown once the game is over.
    #[serde(flatten)]
    pub answer: Maybe<Solution>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ResumedRoom {
    pub room: RoomCode,
    pub name: Option<Name>,
    pub host: bool,
    #[serde(flatten)]
    pub stage: RoomStage,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub opponent: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub team: Option<Team>,
    /// The seat's game in the latest round.
    #[serde(flatten)]
    pub recap: Maybe<Recap>,
    #[serde(flatten)]
    pub answer: Maybe<Solution>,
    /// It is sent only when a client repeats `ONCE`, because that client missed the first reply.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub resume: Option<Token>,
}

/// What a resume code is for.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Peek {
    Game { connected: bool, holder: Option<u64>, game: GameKind, outcome: State },
    Host(HostedRoom),
    Seat(PlaceInRoom),
}

/// What a host's list of rooms says of one.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HostedRoom {
    #[serde(flatten)]
    pub place: PlaceInRoom,
    pub players: usize,
    /// The seconds since the room was made.
    pub age: u64,
    /// The seconds since its latest round began.
    pub played_ago: Option<u64>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlaceInRoom {
    pub connected: bool,
    /// Identifies the connection that is using the code. It changes when another one resumes.
    pub holder: Option<u64>,
    pub room: RoomCode,
    pub name: Option<Name>,
    #[serde(flatten)]
    pub stage: RoomStage,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Welcome {
    pub student: String,
    pub assignment: String,
    #[serde(flatten)]
    pub stage: AttemptStage,
    pub due: Option<String>,
    /// The game that the student left unfinished.
    #[serde(flatten)]
    pub game: Maybe<Description>,
}

/// How far a student is through an assignment.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AttemptStage {
    pub games: u32,
    pub dealt: u32,
    pub attempt: u32,
    pub attempts: u32,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoundBegun {
    pub round: u32,
    pub players: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Opponent {
    pub round: u32,
    pub name: Name,
    pub state: SeatState,
    pub solved: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub filled: Option<usize>,
    /// Only the player who chose the code is sent this field, and the guesses in `rows`.
    #[serde(flatten)]
    pub answer: Maybe<Solution>,
    pub tries: usize,
    #[serde(skip_serializing)]
    #[cfg_attr(test, ts(optional))]
    pub rows: Option<History>,
}

/// A player's game in a round that has ended.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PastGame {
    pub round: u32,
    pub name: Name,
    pub outcome: State,
    #[serde(flatten)]
    pub answer: Solution,
    pub tries: usize,
    #[serde(skip_serializing)]
    pub rows: History,
}

/// The reply to `TOTALS`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MatchTable {
    pub room: RoomCode,
    pub state: Stage,
    #[serde(flatten)]
    pub stage: MatchStage,
    pub players: usize,
    /// How many players have points.
    pub scorers: usize,
    /// In a contest, how many of the first rows are too close to call, if any are.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub too_close: Option<usize>,
    #[serde(flatten)]
    pub result: Maybe<MatchWinner>,
    #[serde(skip_serializing)]
    pub rows: Table<TotalRow>,
}

/// The reply to `TEAMS`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TeamTable {
    pub room: RoomCode,
    pub state: Stage,
    #[serde(flatten)]
    pub stage: MatchStage,
    /// It is sent once the match is over, and has no value after a tie.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub winner: Option<Option<Team>>,
    #[serde(skip_serializing)]
    pub rows: Table<TeamRow>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Bracket {
    pub room: RoomCode,
    pub state: Stage,
    #[serde(flatten)]
    pub stage: MatchStage,
    #[serde(skip_serializing)]
    pub rows: Table<BracketRow>,
}
