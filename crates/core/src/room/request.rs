//! What a connection can ask of a room.

use std::sync::Arc;

use jiff::tz::Offset;

use super::{Deck, ExportFormat, ExportTable, HostOptions, Look, Rival, SeatId, Subject, Team};
use crate::games::{Action, Strength};
use crate::message::Surname;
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
    Resume(Role, Token),
    /// Like `Resume`, for somebody who never got the reply that had their code.
    Reenter(Role, Token),
    /// Describes the role that a resume code is for, without taking the role.
    Peek(Role, TokenHash),
    /// Exports the results for somebody outside the room who has given the host's code.
    Export(ExportOptions),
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
    /// Asks for the slide that is on the wall.
    Wall,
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExportOptions {
    pub table: ExportTable,
    pub format: ExportFormat,
    /// The reader's offset from UTC, for the dates. `None` means the server's own time zone.
    pub offset: Option<Offset>,
}

/// A pasted list of pupils, and how to take it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Enrolment {
    pub lines: Vec<String>,
    pub surname: Option<Surname>,
    /// The reply only shows what would be added.
    pub is_preview: bool,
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

    /// The most seats that the request can add for bots and pupils, who bring no connection.
    pub fn unconnected_seats(&self) -> usize {
        match self {
            Self::Manage(HostCommand::Enrol(list)) => {
                let names = |line: &String| line.split([',', ';']).count();
                list.lines.len().max(list.lines.iter().map(names).max().unwrap_or(0))
            }
            Self::Manage(_) | Self::Pair(_) => 1,
            _ => 0,
        }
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
                    HostCommand::Export(..)
                        | HostCommand::Players
                        | HostCommand::RemovedPlayers
                        | HostCommand::Cards
                        | HostCommand::Enrol(_)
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
    Export(ExportOptions),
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
    /// Makes a seat for a pupil who is not here yet.
    Add(Name),
    Enrol(Box<Enrolment>),
    Cards,
    /// Takes a pupil's name and ID out of the room for good.
    Erase(Name),
    Wall(WallCommand),
}

/// What the host does with the wall.
#[derive(Clone, Debug, PartialEq)]
pub enum WallCommand {
    /// Asks for slides of the round of this number. `None` means the round that is being gone over,
    /// or else the latest.
    GoOver(Subject, Option<u32>),
    /// The host's connection sends this once a worker has made the slides for `GoOver`.
    PutUp(Arc<Deck>),
    Step(Step),
    /// Shows or hides whose game is on the wall.
    Name(bool),
    Off,
    TopOnly(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Next,
    Back,
    /// To this slide, counted from 1.
    To(usize),
}

/// Whom a resume code lets in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Host,
    Seat(SeatId),
    /// A removed player's code. It lets nobody in, and is kept in case the host brings them back.
    Removed(SeatId),
}
