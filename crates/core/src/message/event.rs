//! The events, which the server sends without being asked.

use serde::Serialize;

use super::{
    Clock, Closure, Farewell, MatchWinner, PairOutcome, Pause, Reason, Replacement, RoundGame,
    RoundNumber, Standings, Start, Team,
};
use crate::games::{Guessed, Setup, Solution};
use crate::protocol::{AnyTable, Maybe, Name, RoomCode, Tabular};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "EventFields"))]
#[serde(tag = "word", rename_all = "kebab-case")]
pub enum Event {
    // The connection.
    Hello {
        proto: u32,
    },
    Notice,
    Bye {
        reason: Farewell,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        cause: Option<Replacement>,
    },

    // A round.
    Countdown {
        seconds: u32,
    },
    Choose(Box<Choose>),
    /// The reader has been dealt into a round.
    Start(Box<Start>),
    /// A round has started that the reader only watches.
    #[serde(rename = "start")]
    WatchedStart(Box<WatchedStart>),
    Unpaired {
        round: u32,
    },
    Guessed {
        name: Name,
        #[serde(flatten)]
        guess: Guessed,
    },
    Solved {
        name: Name,
        tries: usize,
    },
    Decided {
        round: u32,
        #[serde(flatten)]
        pair: PairResult,
    },
    /// Every pair is decided, and only games that count for nothing are unfinished.
    Settled {
        round: u32,
    },
    Warning {
        round: u32,
        seconds: u32,
    },
    /// The reader has lost a round by making no move in time.
    Timeout {
        round: u32,
        /// The move that did not come, counted from 1.
        #[serde(rename = "move")]
        move_number: usize,
        benched: bool,
    },
    Waiting {
        players: usize,
    },
    Paused {
        #[serde(flatten)]
        clock: Clock,
        reason: Pause,
    },
    Continued(Clock),
    Extended(Clock),
    Finish(Box<Finish>),
    /// A round has been taken back. `round` has no value if a countdown was cancelled.
    Voided {
        round: Option<u32>,
    },
    Match {
        #[serde(flatten)]
        result: MatchWinner,
        #[serde(flatten)]
        own: Maybe<OwnTotal>,
    },
    Standings(Box<Standings>),
    /// The slide on the wall has changed. `round` has no value once the slides are taken off.
    Wall {
        round: Option<u32>,
    },

    // A room and its players.
    Joined {
        name: Name,
        players: usize,
    },
    Left {
        name: Name,
        players: usize,
    },
    Rematch {
        name: Name,
    },
    Offer,
    Renamed {
        name: Name,
    },
    Team {
        team: Team,
        color: &'static str,
    },
    Kicked {
        room: RoomCode,
    },
    HostLeft,
    Closed {
        room: RoomCode,
        reason: Closure,
    },
}

impl Tabular for Event {
    fn table(&self) -> Option<&dyn AnyTable> {
        match self {
            Self::Standings(standings) => Some(&standings.rows),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choose {
    pub round: u32,
    #[serde(flatten)]
    pub setup: Setup,
    pub seconds: u32,
    #[serde(rename = "for")]
    pub opponent: Name,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WatchedStart {
    #[serde(flatten)]
    pub number: RoundNumber,
    #[serde(flatten)]
    pub game: RoundGame,
    pub seconds: u32,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Finish {
    pub round: u32,
    pub winner: Option<Name>,
    #[serde(flatten)]
    pub answer: Maybe<Solution>,
    /// The reader's own rank in the round.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub rank: Option<usize>,
    /// The reader's own points for the round.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub points: Option<u32>,
    /// The match is over.
    pub last: bool,
    /// It is sent, as `true`, if the round has been taken back.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub void: Option<bool>,
    #[serde(flatten)]
    pub pair: Maybe<PairResult>,
    #[serde(flatten)]
    pub own: Maybe<OwnTotal>,
}

/// How the reader's pair in a knockout came out.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PairResult {
    pub opponent: Option<Name>,
    pub outcome: Option<PairOutcome>,
    pub reason: Option<Reason>,
    /// Whether both players were unbeaten before this round, so that either could win the knockout.
    pub title: bool,
}

/// The reader's own place and points in the match.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OwnTotal {
    pub place: usize,
    pub total: u32,
}
