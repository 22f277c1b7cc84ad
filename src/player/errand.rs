//! Work that a line needs from outside the player.

use crate::classic::sudoku::Need;
use crate::course::Graded;
use crate::game::{Game, Recipe};
use crate::play::Question;
use crate::protocol::{Name, Pass, RoomCode, Setup};
use crate::race::Ask;

/// Whoever does an errand sends the line's reply.
#[derive(Debug, PartialEq)]
pub enum Errand {
    Quit,
    /// The classic dialogue has ended on a port that speaks nothing else.
    HangUp,
    /// A puzzle that takes time to deal, for [`Player::begin`](super::Player::begin).
    Deal(Recipe),
    Puzzles(usize),
    Coach(Box<Question>),
    Keep(Box<Game>, Option<Pass>),
    Resume(Option<Pass>),
    /// What the classic menu needs, for [`Player::supply`](super::Player::supply).
    Supply(Need),
    Login(Option<Pass>),
    Graded(Graded),
    Host(Box<Setup>),
    Join(RoomCode, Option<Name>),
    Race(Option<Name>),
    Watch(RoomCode),
    /// For the room that the connection is in.
    Ask(Ask),
}
