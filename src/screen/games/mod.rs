//! A game on the screen. Each has a file here that implements [`Board`].

mod board;
mod bulls;
mod sudoku;

pub use self::board::{Board, Press, Update};
use crate::games::{GameKind, State};
use crate::protocol::{Fields, Message};

pub struct ShownGame {
    pub kind: GameKind,
    pub board: Box<dyn Board>,
    pub state: State,
    pub has_moves: bool,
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
        let mut game =
            Self { kind, board, state: State::Playing, has_moves: false, hint: Vec::new() };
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
