//! What a line can ask for.

use crate::games::classic::Program;
use crate::games::{Action, GameKind, GameOptions};
use crate::protocol::{Mode, Name, RoomCode, Size, Token};
use crate::room::{Enrolment, ExportOptions, HostOptions, Rival, RoomRequest};

#[derive(Clone, Debug, PartialEq)]
// With a tag of one byte, the compiler moves this type in overlapping pieces, which is slow.
#[repr(usize)]
pub enum Command {
    Help(Option<String>),
    /// Of one game, or of all.
    Rules(Option<GameKind>),
    OpenScreen(Box<ScreenOptions>),
    /// A rematch, or else a solo game like the last.
    Again,
    Ping,
    Mode(Option<Mode>),
    Color(bool),
    Quit,
    New(GameOptions),
    /// For the game in hand, wherever that is.
    Act(Action),
    /// A page of the list, from 1.
    Puzzles(usize),
    Keep,
    /// `None` is something that cannot be a code.
    Resume(Option<Token>),
    Login(Option<Token>),
    Attempt,
    Score,
    Classic(Program),
    Peek(Option<Token>),
    /// With the resume code that `ONCE` derives from its key.
    Enter(RoomEntry, Option<Token>),
    /// Of the room that has this host's code.
    Export(Option<Token>, ExportOptions),
    /// A line for the list that `Enrol` takes. `None` empties the list.
    Paste(Option<String>),
    /// The session fills in the lines.
    Enrol(Box<Enrolment>),
    Qr(String),
    Watch(RoomCode),
    /// With the resume code of the seat that the watcher had, if they had one.
    WatchClosed(RoomCode, Option<Token>),
    /// For the room that the connection is in.
    Room(RoomRequest),
}

/// A way into a room that gives out a resume code.
#[derive(Clone, Debug, PartialEq)]
pub enum RoomEntry {
    Host(Box<HostOptions>),
    Join(RoomCode, Option<Name>),
    Race(Box<HostOptions>, Rival, Option<Name>),
}

/// What `PLAY` asks for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScreenOptions {
    pub size: Option<Size>,
    /// The terminal shows nothing but ASCII.
    pub is_ascii: bool,
    /// A game to start at once.
    pub game: Option<GameOptions>,
}
