//! A game on the screen. Each has a file here that implements [`Board`].

mod board;
mod bulls;
mod figures;
mod sudoku;

pub use self::board::{Board, Press, Update};
pub use self::figures::{draw_figure, draw_sentences};
use super::terminal::Canvas;
use crate::games::bulls::messages::Reply as BullsReply;
use crate::games::sudoku::messages::Reply as SudokuReply;
use crate::games::{
    Description, GameKind, GameReply, History, Intro, Recap, Setup, Solution, State,
};
use crate::protocol::Maybe;

/// Draws how a finalist is doing, from the outline that `BRACKET` gives.
pub fn draw_outline(kind: GameKind, outline: &str, canvas: &mut Canvas) {
    match kind {
        GameKind::Bulls => bulls::draw_outline(outline, canvas),
        GameKind::Sudoku => sudoku::draw_outline(outline, canvas),
    }
}

/// A game's own settings, each as a label, a value and the option that changes it.
pub fn game_settings(setup: &Setup) -> Vec<(&'static str, String, &'static str)> {
    let size = setup.difficulty().unwrap_or("a chosen puzzle".into());
    match setup {
        Setup::Bulls(it) => {
            let tries = it.limit.map_or("no limit".into(), |limit| limit.to_string());
            vec![("Code", size, "digits="), ("Tries", tries, "tries=")]
        }
        Setup::Sudoku(_) => vec![("Level", size, "level=")],
    }
}

/// The levels that the menus offer for a game, each as it is shown and as an argument.
pub fn levels(kind: GameKind) -> &'static [(&'static str, &'static str)] {
    match kind {
        GameKind::Bulls => &[],
        GameKind::Sudoku => &[
            ("Easy", "level=easy"),
            ("Medium", "level=medium"),
            ("Hard", "level=hard"),
            ("Expert", "level=expert"),
        ],
    }
}

/// The tries or cells that fill a player's lane.
pub fn lane_length(setup: &Setup) -> usize {
    match setup {
        Setup::Bulls(it) => it.limit.unwrap_or(0) as usize,
        Setup::Sudoku(it) => it.blanks.unwrap_or(0),
    }
}

/// How many digits a player types to choose an answer.
pub fn digits_to_choose(setup: &Setup) -> usize {
    match setup {
        Setup::Bulls(it) => it.digits,
        Setup::Sudoku(_) => 0,
    }
}

/// The answer, if it is short enough to say.
pub fn code_in(answer: &Solution) -> Option<String> {
    match answer {
        Solution::Bulls(it) => Some(it.code.to_string()),
        Solution::Sudoku(_) => None,
    }
}

/// An opponent's latest guesses, each in a few columns.
pub fn describe_guesses(history: &History, most: usize) -> Vec<String> {
    let History::Bulls(rows) = history else { return Vec::new() };
    rows.iter().skip(rows.len().saturating_sub(most)).map(bulls::describe_guess).collect()
}

/// What a reply to an action means to the screen, in any game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplyKind {
    Won,
    Lost,
    Hint,
    /// The board or its review, which needs no words beside it.
    Picture,
    Other,
}

impl ReplyKind {
    pub fn of(reply: &GameReply) -> Self {
        use GameReply::{Bulls, Sudoku};
        match reply {
            Bulls(BullsReply::Won { .. }) | Sudoku(SudokuReply::Won { .. }) => Self::Won,
            Bulls(BullsReply::Lost { .. }) | Sudoku(SudokuReply::Lost { .. }) => Self::Lost,
            Bulls(BullsReply::Hint { .. }) | Sudoku(SudokuReply::Hint(_)) => Self::Hint,
            Bulls(BullsReply::Review { .. })
            | Sudoku(SudokuReply::Review(_) | SudokuReply::Board { .. }) => Self::Picture,
            _ => Self::Other,
        }
    }
}

pub struct ShownGame {
    pub kind: GameKind,
    pub board: Box<dyn Board>,
    is_playing: bool,
    pub has_moves: bool,
    /// The answer, once it is known. Only a Bulls & Cows code is short enough to keep here.
    pub answer: Option<String>,
    /// The paragraphs of a hint, until the next move.
    pub hint: Vec<String>,
}

impl ShownGame {
    fn new(kind: GameKind, board: impl Board + 'static) -> Self {
        Self {
            kind,
            board: Box::new(board),
            is_playing: true,
            has_moves: false,
            answer: None,
            hint: Vec::new(),
        }
    }

    pub fn started(intro: &Intro) -> Self {
        match intro {
            Intro::Bulls(it) => Self::new(GameKind::Bulls, bulls::Guesses::started(it)),
            Intro::Sudoku(it) => Self::new(GameKind::Sudoku, sudoku::Grid::started(it)),
        }
    }

    pub fn described(description: &Description) -> Self {
        match description {
            Description::Bulls(it) => Self::new(GameKind::Bulls, bulls::Guesses::described(it)),
            Description::Sudoku(it) => Self::new(GameKind::Sudoku, sudoku::Grid::described(it)),
        }
    }

    pub fn resumed(recap: &Recap) -> Self {
        let mut game = Self::described(&recap.description);
        game.follow(recap);
        game
    }

    /// Shows the answer, if the message had one.
    pub fn revealing(mut self, answer: &Maybe<Solution>) -> Self {
        self.reveal(answer);
        self
    }

    /// Takes the reply to an action, and its paragraphs.
    pub fn update(&mut self, reply: &GameReply, paragraphs: &[String]) -> Update {
        let kind = ReplyKind::of(reply);
        self.is_playing &= !matches!(kind, ReplyKind::Won | ReplyKind::Lost);
        match reply {
            GameReply::Game(recap) => self.follow(recap),
            _ if kind == ReplyKind::Hint => self.hint = paragraphs.to_vec(),
            _ => self.hint.clear(),
        }
        match reply {
            GameReply::Bulls(BullsReply::Scored(_)) => self.has_moves = true,
            GameReply::Bulls(BullsReply::Lost { code: Some(code), .. }) => {
                self.answer = Some(code.to_string())
            }
            _ => {}
        }
        self.board.update(reply)
    }

    /// Ends the game with its round.
    pub fn finish(&mut self, answer: &Maybe<Solution>) {
        self.is_playing = false;
        self.hint.clear();
        self.reveal(answer);
    }

    fn follow(&mut self, recap: &Recap) {
        self.is_playing &= recap.outcome == State::Playing;
        self.has_moves |= recap.moves > 0;
    }

    fn reveal(&mut self, answer: &Maybe<Solution>) {
        if let Some(answer) = &answer.0 {
            self.answer = code_in(answer);
            self.board.reveal(answer);
        }
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing
    }
}
