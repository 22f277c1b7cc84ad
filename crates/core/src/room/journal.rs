//! A room's journal: every change to the room, in order. Replaying the journal rebuilds the room.

use super::{
    Abridgement, Pair, Pause, Pupil, RoomKind, Scoring, SeatId, Settings, Team, Time, Verdict,
};
use crate::games::{Move, Puzzle, Strength};
use crate::protocol::{Name, Title};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JournalEntry {
    /// When the change happened, in whole milliseconds.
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
    /// The host has left on purpose. A lost connection is not recorded.
    HostLeft,
    Seated {
        name: Name,
        host: bool,
    },
    BotSeated(Name, Strength),
    Titled(Title),
    /// The host has made a seat for a pupil. `Identified` then says who that is.
    Added,
    /// A seat's entry in the class list has been set, or erased. The store applies this change to
    /// the class list, and leaves it out of the journal.
    Identified(SeatId, Option<Box<Pupil>>),
    Left(SeatId),
    Removed(SeatId),
    /// The host has brought back a player whom they had removed.
    Restored(SeatId),
    Renamed(SeatId, Name),
    /// The host has moved a player to a team.
    Teamed(SeatId, Team),
    /// A latecomer has joined the team that was shortest of players.
    JoinedTeam(SeatId, Team),
    Locked(bool),
    /// Whether all but the top five are kept off the wall.
    TopOnly(bool),
    Started(Box<Puzzle>, Scoring),
    /// A match with teams has started. These players, in these teams, make up the teams' sizes.
    LinedUp(Vec<(SeatId, Team)>),
    Paired(Pair),
    /// A seat has been dealt into the round, with its own puzzle or else the round's.
    Dealt(SeatId, Option<Box<Puzzle>>),
    /// The seat that has just been dealt in has no connection. The round waits for it.
    Offline(SeatId),
    /// The seat that has just been dealt in is absent, so the round does not wait for it.
    Absent(SeatId),
    /// A seat that was offline or absent has connected during the round.
    Returned(SeatId),
    /// Players have begun to choose codes. Each pair is a chooser and the player they choose for.
    /// Until `PlayBegan`, the round's clock times the choosing.
    ChoicesOpened(Vec<(SeatId, SeatId)>),
    Chose(SeatId, Box<Puzzle>),
    PlayBegan,
    Moved(SeatId, Move),
    /// A seat has lost the round by making no move within the time of `move=`.
    TimedOut {
        seat: SeatId,
        is_offline: bool,
    },
    /// A benched seat has resumed or been admitted, so rounds wait for it again.
    Unbenched(SeatId),
    Decided(Verdict),
    /// The round's clock has stopped. Between rounds, this delays a round that `auto=` would start.
    Paused(Pause),
    Continued,
    /// The round has been given this many more seconds.
    Extended(u32),
    Ended,
    /// The round of this number has been taken back. If it was running, this ends it.
    Voided(u32),
    /// Only 0.2.0 wrote this. Its knockouts ended early if the champion's rivals had all left.
    KnockoutEnded(Option<SeatId>),
    AskedForRematch(SeatId),
    Closed,
    /// The host of a class has ended the lesson, and with it any unfinished match.
    LessonEnded,
    /// Only an abridged journal has this, in place of the games of its latest rounds.
    Abridged(Box<Abridgement>),
}

impl Change {
    /// About how many bytes this change adds to the journal.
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
            Self::LinedUp(players) => 15 * players.len(),
            Self::Identified(..) | Self::Abridged(_) => 0,
            _ => 30,
        }
    }

    /// Whether the change affects only a round's games, so that an abridged journal can omit it.
    pub fn is_in_game(&self) -> bool {
        use Change::*;
        matches!(
            self,
            Dealt(..)
                | Offline(_)
                | Absent(_)
                | Returned(_)
                | ChoicesOpened(_)
                | Chose(..)
                | Moved(..)
                | TimedOut { .. }
        )
    }

    /// The changes that give a pupil this seat, which must be the room's next.
    pub fn seating(seat: SeatId, pupil: Pupil) -> [Self; 2] {
        [Self::Added, Self::Identified(seat, Some(Box::new(pupil)))]
    }
}

impl JournalEntry {
    /// The journal of a new room.
    pub fn opening(kind: RoomKind, settings: Settings) -> [Self; 2] {
        let changes = [Change::Opened(kind), Change::Configured(Box::new(settings))];
        changes.map(|change| Self { at: Time::ZERO, change })
    }
}
