//! Work that a line needs from outside the session.

use crate::assignment::GradedCommand;
use crate::games::classic::StorageRequest;
use crate::games::{Game, GameOptions, Question};
use crate::protocol::{Name, RoomCode, Token};
use crate::room::HostOptions;

/// Whoever performs an effect gives the session the line's reply.
#[derive(Debug)]
pub enum Effect {
    Quit,
    /// The classic dialogue has ended on a port that speaks nothing else.
    HangUp,
    /// A puzzle that takes time to deal, for [`Session::begin`](super::Session::begin).
    Deal(GameOptions),
    ListPuzzles(usize),
    AskCoach(Box<Question>),
    Keep(Game, Option<Token>),
    Resume(Option<Token>),
    /// For [`Session::finish_request`](super::Session::finish_request).
    ClassicStorage(StorageRequest),
    Login(Option<Token>),
    Graded(GradedCommand),
    Host(Box<HostOptions>),
    Join(RoomCode, Option<Name>),
    Race(Option<Name>),
    Watch(RoomCode),
}
