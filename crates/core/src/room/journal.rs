//! A room's journal: every change to it, in order. Replaying that makes the room again.

use super::{Pair, Pause, RoomKind, Scoring, SeatId, Settings, Team, Time, Verdict};
use crate::games::{Move, Puzzle, Strength};
use crate::protocol::Name;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JournalEntry {
    /// In whole milliseconds.
    pub at: Time,
    pub change: Change,
}

/// One thing that happened in a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Opened(RoomKind),
    Configured(Box<Settings>),
    /// A host has opened the room, or come back to it.
    HostArrived,
    /// On purpose, as opposed to losing their connection.
    HostLeft,
    Seated {
        name: Name,
        host: bool,
    },
    BotSeated(Name, Strength),
    Left(SeatId),
    Removed(SeatId),
    Renamed(SeatId, Name),
    /// The host has moved a player.
    Teamed(SeatId, Team),
    Locked(bool),
    Started(Box<Puzzle>, Scoring),
    Paired(Pair),
    /// With the seat's own puzzle, unless it plays the round's.
    Dealt(SeatId, Option<Box<Puzzle>>),
    /// Each chooser, with whom they choose for. Until `PlayBegan` the clock times that.
    ChoicesOpened(Vec<(SeatId, SeatId)>),
    Chose(SeatId, Box<Puzzle>),
    PlayBegan,
    Moved(SeatId, Move),
    Decided(Verdict),
    /// Between rounds, it holds up one that would start by itself.
    Paused(Pause),
    Continued,
    /// By this many seconds.
    Extended(u32),
    Ended,
    /// A knockout is over, with its winner unless all who could have been were removed.
    KnockoutEnded(Option<SeatId>),
    AskedForRematch(SeatId),
    Closed,
}

impl Change {
    /// About how many bytes it adds to a room.
    pub fn size(&self) -> usize {
        match self {
            Self::Dealt(_, Some(_)) | Self::Chose(..) | Self::Started(..) | Self::Configured(_) => {
                250
            }
            Self::Dealt(..)
            | Self::Seated { .. }
            | Self::BotSeated(..)
            | Self::Renamed(..)
            | Self::Paired(_) => 100,
            Self::ChoicesOpened(targets) => 15 * targets.len(),
            _ => 30,
        }
    }
}

impl JournalEntry {
    /// The journal of a new room.
    pub fn opening(kind: RoomKind, settings: Settings) -> [Self; 2] {
        let changes = [Change::Opened(kind), Change::Configured(Box::new(settings))];
        changes.map(|change| Self { at: Time::ZERO, change })
    }
}
