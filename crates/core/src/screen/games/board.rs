//! What each game implements to be played on the screen.

use crate::games::{GameReply, Move, Solution};
use crate::protocol::Key;
use crate::screen::terminal::Canvas;

/// A game's picture. It is made from messages, and so knows only what its player may know.
pub trait Board: Send {
    /// Takes the reply to an action on the game.
    fn update(&mut self, reply: &GameReply) -> Update;

    fn reveal(&mut self, answer: &Solution);

    /// How many columns it wants. Any others show rivals or advice.
    fn width(&self) -> usize;

    fn draw(&self, canvas: &mut Canvas, is_playing: bool);

    /// A reminder of the rules, for beside the board.
    fn draw_key(&self, canvas: &mut Canvas);

    /// What to type next.
    fn instructions(&self, has_keys: bool) -> String;

    /// Takes a key that was pressed with nothing typed at the prompt.
    fn press(&mut self, _: Key) -> Press {
        Press::Ignored
    }

    /// Whether the review of a solo game is part of its picture, and so is asked for at its end.
    fn shows_review(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Update {
    Shown,
    /// The picture is out of date until the game is described again.
    NeedsDescription,
    /// The board has no place for it.
    NotShown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Press {
    /// The key is for the prompt.
    Ignored,
    Used,
    Move(Move),
}
