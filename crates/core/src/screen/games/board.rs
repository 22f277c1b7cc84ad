//! What each game implements to be played on the screen.

use crate::games::{Action, GameReply, Move, Solution};
use crate::protocol::Key;
use crate::screen::terminal::Canvas;

/// How one game is drawn. A board is built from messages, so it knows only what its player may
/// know.
pub trait Board: Send {
    /// Takes the reply to an action on the game.
    fn update(&mut self, reply: &GameReply) -> Update;

    fn reveal(&mut self, answer: &Solution);

    /// How many columns the board wants. Any spare columns show rivals or advice.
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

    /// If an action may cost points that the player does not expect, returns the question to ask
    /// first.
    fn warn_of_cost(&mut self, _: &Action) -> Option<String> {
        None
    }

    /// If the rules would play a move that the player cannot have meant, says what is wrong with it.
    fn slip_in(&self, _: &Action) -> Option<String> {
        None
    }

    /// How to follow the hint that is on show, if that differs from what its reply says to type.
    fn hint_instructions(&self) -> Option<String> {
        None
    }

    /// Whether the board draws a solo game's review. If so, the screen asks for one when the game
    /// ends.
    fn shows_review(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Update {
    Shown,
    /// The board is out of date until the screen asks for the game's description.
    NeedsDescription,
    /// The board cannot draw this message, so the screen shows it as text.
    NotShown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Press {
    /// The board has no use for the key, so it goes to the prompt.
    Ignored,
    Used,
    Move(Move),
}
