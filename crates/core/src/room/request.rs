//! What a connection can ask of a room.

use super::{ExportFormat, ExportTable, HostOptions, Look, Rival, SeatId, Team};
use crate::games::{Action, Strength};
use crate::protocol::{Name, Refusal, Token, TokenHash};

/// Every request except `Disconnect` gets exactly one reply.
#[derive(Clone, Debug, PartialEq)]
pub enum RoomRequest {
    /// Becomes the host of a room that has just been opened. In `Host` and `Join`, a token is the
    /// resume code to give out instead of a random one.
    Host(Option<Token>),
    Join(Option<Name>, Option<Token>),
    /// Takes a seat in a race for two, for somebody who typed `RACE`.
    Pair(Challenger),
    /// Returns to the role that the store has for this resume code.
    Resume(Role, TokenHash),
    /// Like `Resume`, for somebody who never got the reply that had their code.
    Reenter(Role, Token),
    /// Describes the role that a resume code is for, without taking the role.
    Peek(Role, TokenHash),
    /// Exports the results for somebody outside the room who has given the host's code.
    Export(ExportTable, ExportFormat),
    Watch,
    /// Like `Watch`, but also of a room that has closed. A player gives their seat's resume code.
    WatchClosed(Option<TokenHash>),
    Play(Action),
    /// Like `Play`, but refused unless the given round is the latest.
    PlayIn(u32, Action),
    /// Counts a line that the session itself has refused, and gives that refusal as the reply.
    Refuse(Refusal),
    /// Asks for a game of a round that has ended. A host may name another player.
    PastGame(Look, u32, Option<Name>),
    Secret(String),
    Opponent,
    Wait,
    Rematch,
    /// Asks for the standings, with at most this many rows.
    Standings(Option<usize>),
    Totals(Option<usize>),
    Bracket(BracketPart),
    Teams,
    /// Asks for the teams as they are set for the next match.
    NextTeams,
    Manage(HostCommand),
    Leave,
    /// Gives up every role, to close the connection or go to another room.
    Quit,
    /// The connection is gone. Its seat is kept.
    Disconnect,
}

/// Which pairs of a knockout are asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BracketPart {
    All,
    /// This many of the latest title pairs.
    Latest(usize),
    /// The title pairs of each round up to the final, with at most this many in a round.
    Tree(usize),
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
    /// Whether the request gives the member a seat, or resumes their place.
    pub fn gives_seat(&self) -> bool {
        matches!(self, Self::Join(..) | Self::Pair(..) | Self::Resume(..) | Self::Reenter(..))
    }

    /// Whether the request is for a table that is built once and shared until the room changes.
    pub fn shares_table(&self) -> bool {
        matches!(self, Self::Standings(_) | Self::Totals(_))
    }

    /// Whether it asks for a table that is built for the asker alone.
    pub fn builds_table(&self) -> bool {
        matches!(
            self,
            Self::Export(..)
                | Self::Bracket(_)
                | Self::Manage(
                    HostCommand::Export(..) | HostCommand::Players | HostCommand::RemovedPlayers
                )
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
    /// Takes back the round of this number. `None` means a countdown or the running round.
    Void(Option<u32>),
    Pause,
    Continue,
    /// Adds this many seconds to the round.
    Extend(u32),
    Lock(bool),
    Close,
    Players,
    RemovedPlayers,
    Export(ExportTable, ExportFormat),
    Bot(Strength),
    Admit(Name),
    Kick(Name),
    /// Removes everybody who is absent and has never made a move.
    Clear,
    /// Removes these two players, and everybody who joined between them.
    ClearBetween(Name, Name),
    Rename(Name, Name),
    Reissue(Name),
    Team(Name, Team),
}

/// Whom a resume code lets in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Host,
    Seat(SeatId),
    /// A removed player's code. It lets nobody in, and is kept in case the host brings them back.
    Removed(SeatId),
}
