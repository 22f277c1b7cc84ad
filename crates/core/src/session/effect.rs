//! Work that a line needs from outside the session.

use super::commands::{RoomEntry, ScreenOptions};
use crate::assignment::GradedCommand;
use crate::games::classic::{Dialogue, StorageRequest, Turn};
use crate::games::{Game, GameOptions, Move, Question};
use crate::protocol::{RoomCode, Token};
use crate::room::{ExportFormat, ExportTable};

/// Whoever performs an effect gives the session the line's reply.
#[derive(Debug)]
pub enum Effect {
    Quit,
    /// The classic dialogue has ended on a port that speaks nothing else.
    HangUp,
    OpenScreen(Box<ScreenOptions>),
    /// A puzzle that takes time to deal, for [`Session::begin`](super::Session::begin).
    Deal(GameOptions),
    ListPuzzles(usize),
    AskCoach(Box<Question>),
    Keep(Game, Option<Token>),
    /// For [`Session::finish_move`](super::Session::finish_move).
    SaveMove(Box<UnsavedMove>),
    Resume(Option<Token>),
    /// For [`Session::finish_request`](super::Session::finish_request).
    ClassicStorage(StorageRequest),
    Login(Option<Token>),
    Graded(GradedCommand),
    Score,
    Peek(Option<Token>),
    Enter(RoomEntry, Option<Token>),
    Export(Option<Token>, ExportTable, ExportFormat),
    Watch(RoomCode),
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
