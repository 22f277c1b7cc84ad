//! Work that a line needs from outside the session.

use super::commands::{RoomEntry, ScreenOptions};
use crate::assignment::GradedCommand;
use crate::games::classic::{Dialogue, StorageRequest, Turn};
use crate::games::{Game, GameOptions, Move, Question};
use crate::protocol::{RoomCode, Token};
use crate::room::{ExportOptions, RoomRequest};

/// The one way in which a session asks for anything outside itself. Whoever performs an effect then
/// gives the session the line's reply, through the method named here or else with
/// [`Session::send`](super::Session::send).
///
/// A code of `None` stands for text that cannot be a code, unless the variant says otherwise.
#[derive(Debug)]
// With a tag of one byte, the compiler moves this type in overlapping pieces, which is slow.
#[repr(usize)]
pub enum Effect {
    /// Ask the room that the player is in, and pass all that it sends to
    /// [`Session::receive`](super::Session::receive).
    Room(RoomRequest),
    /// Give up any seat, say goodbye and close the connection.
    Quit,
    /// Close the connection, because the classic dialogue has ended on a port that speaks nothing else.
    HangUp,
    OpenScreen(Box<ScreenOptions>),
    /// Deal a puzzle that takes a search or a file, for [`Session::begin`](super::Session::begin).
    Deal(GameOptions),
    /// List this page of the puzzle folder.
    ListPuzzles(usize),
    AskCoach(Box<Question>),
    /// Store a game under its code, or under a new code if it has none, and then call
    /// [`Session::kept`](super::Session::kept).
    Keep(Game, Option<Token>),
    /// Store a move, and then call [`Session::finish_move`](super::Session::finish_move).
    SaveMove(Box<UnsavedMove>),
    /// Return to the kept game, seat or room that has this code.
    Resume(Option<Token>),
    /// Load or store what the classic menu asks for, and then call
    /// [`Session::finish_request`](super::Session::finish_request).
    ClassicStorage(StorageRequest),
    Login(Option<Token>),
    /// Carry out a command in the student's assignment.
    Graded(GradedCommand),
    /// Report the student's mark.
    Score,
    /// Say what a resume code is for.
    Peek(Option<Token>),
    /// Take a place in a room. The code is the one that `ONCE` chose, if the line used `ONCE`.
    Enter(RoomEntry, Option<Token>),
    /// Export the room whose host has this code.
    Export(Option<Token>, ExportOptions),
    /// Draw a link as a QR code.
    Qr(String),
    Watch(RoomCode),
    WatchClosed(RoomCode, Option<Token>),
}

/// A move in a kept game. It has been made on a copy, which replaces the game once it is on disk.
#[derive(Debug)]
pub struct UnsavedMove {
    pub code: Token,
    pub made: Move,
    pub game: Game,
    /// If it was made in the classic menu: the menu after it, and what that prints.
    pub(super) classic: Option<(Dialogue, Turn)>,
}
