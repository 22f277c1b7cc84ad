//! A game on the screen. Each has a file here that implements [`Board`].

mod board;
mod bulls;
mod sudoku;

pub use self::board::{Board, Press, Update};
pub use self::bulls::describe_guess;
use super::terminal::Canvas;
use crate::games::{GameKind, State};
use crate::protocol::{Fields, Message};

/// Draws how a finalist is doing, from the outline that `BRACKET` gives.
pub fn draw_outline(kind: GameKind, outline: &str, canvas: &mut Canvas) {
    match kind {
        GameKind::Bulls => bulls::draw_outline(outline, canvas),
        GameKind::Sudoku => sudoku::draw_outline(outline, canvas),
    }
}

pub struct ShownGame {
    pub kind: GameKind,
    pub board: Box<dyn Board>,
    pub state: State,
    pub has_moves: bool,
    /// Once it is known, if it is short enough to say.
    pub answer: Option<String>,
    /// The paragraphs of a hint, until the next move.
    pub hint: Vec<String>,
}

impl ShownGame {
    /// The game that a message starts or describes, if it does.
    pub fn new(message: &Message) -> Option<Self> {
        let kind = message.word_in("game").parse().ok()?;
        let board: Box<dyn Board> = match kind {
            GameKind::Bulls => Box::<bulls::Guesses>::default(),
            GameKind::Sudoku => Box::<sudoku::Grid>::default(),
        };
        let mut game = Self {
            kind,
            board,
            state: State::Playing,
            has_moves: false,
            answer: None,
            hint: Vec::new(),
        };
        game.update(message);
        Some(game)
    }

    pub fn update(&mut self, message: &Message) -> Update {
        self.state = match (message.word(), message.word_in("outcome")) {
            _ if self.state != State::Playing => self.state,
            ("won", _) | (_, "won") => State::Won,
            ("lost" | "finish", _) | (_, "lost") => State::Lost,
            _ => State::Playing,
        };
        self.has_moves |= ["moves", "tries"].iter().any(|key| message.count(key) > Some(0));
        self.answer = message.text("code").or(self.answer.take());
        match message.word() {
            "hint" => self.hint = message.lines().to_vec(),
            "game" => {}
            _ => self.hint.clear(),
        }
        self.board.update(message)
    }

    pub fn is_playing(&self) -> bool {
        self.state == State::Playing
    }
}
