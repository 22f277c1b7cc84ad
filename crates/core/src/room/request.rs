//! What a connection can ask of a room.

use super::{ExportFormat, ExportTable, HostOptions, Rival, SeatId, Team};
use crate::games::{Action, Strength};
use crate::protocol::{Name, Token, TokenHash};

/// Each but `Disconnect` gets exactly one reply.
#[derive(Clone, Debug, PartialEq)]
pub enum RoomRequest {
    /// Becomes the host of a room that has just been opened. Here and in the next, a token is
    /// the resume code to give out, in place of a random one.
    Host(Option<Token>),
    Join(Option<Name>, Option<Token>),
    /// Takes a seat in a race between strangers.
    Pair(Challenger),
    /// Returns to the role that the store has for this resume code.
    Resume(Role, TokenHash),
    /// Like `Resume`, for somebody who never got the reply that had their code.
    Reenter(Role, Token),
    /// Describes that role, without taking it.
    Peek(Role, TokenHash),
    /// From somebody outside the room who has shown the host's code.
    Export(ExportTable, ExportFormat),
    Watch,
    Play(Action),
    /// Refused unless this round is the latest.
    PlayIn(u32, Action),
    Secret(String),
    Opponent,
    Wait,
    Rematch,
    /// With the most rows wanted.
    Standings(Option<usize>),
    Totals(Option<usize>),
    /// With how many of the latest title pairs are wanted, unless all pairs are.
    Bracket(Option<usize>),
    Teams,
    Manage(HostCommand),
    Leave,
    /// Gives up every role, to close the connection or go to another room.
    Quit,
    /// The connection is gone. Its seat is kept.
    Disconnect,
}

/// Somebody who has typed `RACE`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Challenger {
    pub name: Option<Name>,
    /// The resume code to give out, in place of a random one.
    pub token: Option<Token>,
    pub rival: Rival,
    pub wants_countdown: bool,
}

impl RoomRequest {
    /// Whether it gives the member a seat, or returns them to their place.
    pub fn gives_seat(&self) -> bool {
        matches!(self, Self::Join(..) | Self::Pair(..) | Self::Resume(..) | Self::Reenter(..))
    }

    /// Whether it asks for a table that all who ask before the room next changes can share.
    pub fn shares_table(&self) -> bool {
        matches!(self, Self::Standings(_) | Self::Totals(_))
    }

    /// Whether it asks for a table that is built for the asker alone.
    pub fn builds_table(&self) -> bool {
        matches!(
            self,
            Self::Export(..)
                | Self::Bracket(_)
                | Self::Manage(HostCommand::Export(..) | HostCommand::Players)
        )
    }
}

/// A command that only the host may give, unless the room's format says otherwise.
#[derive(Clone, Debug, PartialEq)]
pub enum HostCommand {
    Start(Box<HostOptions>),
    /// Like `Start`, a few seconds later.
    Countdown(Box<HostOptions>),
    /// Changes how the next round is played.
    Configure(Box<HostOptions>),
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
    /// Removes everybody who is absent and has never made a move.
    Clear,
    Rename(Name, Name),
    Reissue(Name),
    Team(Name, Team),
}

/// Whom a resume code lets in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Host,
    Seat(SeatId),
}
