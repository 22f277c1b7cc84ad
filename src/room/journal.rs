//! A room's journal: every change to it, in order. Replaying that makes the room again.

use super::{Format, Pause, Scoring, SeatId, Settings, Time};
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
    Opened(Format),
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
    Locked(bool),
    Started(Box<Puzzle>, Scoring),
    /// With the seat's own puzzle, unless it plays the round's.
    Dealt(SeatId, Option<Box<Puzzle>>),
    Moved(SeatId, Move),
    Paused(Pause),
    Continued,
    /// By this many seconds.
    Extended(u32),
    Ended,
    AskedForRematch(SeatId),
    Closed,
}

impl JournalEntry {
    /// The journal of a new room.
    pub fn opening(format: Format, settings: Settings) -> [Self; 2] {
        let changes = [Change::Opened(format), Change::Configured(Box::new(settings))];
        changes.map(|change| Self { at: Time::ZERO, change })
    }
}
