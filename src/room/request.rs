//! What a connection can ask of a room.

use super::{ExportFormat, ExportTable, HostOptions, SeatId};
use crate::games::{Action, Strength};
use crate::protocol::{Name, TokenHash};

/// Each but `Disconnect` gets exactly one reply.
#[derive(Clone, Debug, PartialEq)]
pub enum RoomRequest {
    /// Becomes the host of a room that has just been opened.
    Host,
    Join(Option<Name>),
    /// Takes a seat in a race between strangers.
    Pair(Option<Name>),
    /// Returns to the role that the store has for this resume code.
    Resume(Role, TokenHash),
    Watch,
    Play(Action),
    Wait,
    /// With the most rows wanted.
    Standings(Option<usize>),
    Totals(Option<usize>),
    Manage(HostCommand),
    Leave,
    /// Gives up every role, to close the connection or go to another room.
    Quit,
    /// The connection is gone. Its seat is kept.
    Disconnect,
}

/// A command that only the host may give, unless the room's format says otherwise.
#[derive(Clone, Debug, PartialEq)]
pub enum HostCommand {
    Start(Box<HostOptions>),
    End,
    Pause,
    Continue,
    /// By this many seconds.
    Extend(u32),
    Lock(bool),
    Close,
    Players,
    Export(ExportTable, ExportFormat),
    Bot(Strength),
    Admit(Name),
    Kick(Name),
    Rename(Name, Name),
    Reissue(Name),
}

/// Whom a resume code lets in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Host,
    Seat(SeatId),
}
