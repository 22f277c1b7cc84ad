//! A puzzle in play: entries, notes, undo and the course's score.

use std::sync::Arc;

use thiserror::Error;

use super::messages::Reply;
use super::{Cell, Cells, Digit, Digits, Entry, Grid, Move, Options, Puzzle};
use crate::games::interface::{self, Moves};
use crate::games::{Illegal, MAX_MOVES, Progress, State, Summary};
use crate::protocol::Refusal;

/// Why a move was refused. The game is as it was.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum IllegalMove {
    #[error(transparent)]
    InAnyGame(#[from] Illegal),
    #[error("The digit at {0} is a given.")]
    GivenCell(Cell),
    #[error("There is nothing to undo.")]
    CannotUndo,
    #[error("There is nothing to redo.")]
    CannotRedo,
}

/// What a cell held. Swapping it back in undoes or redoes a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct CellContent {
    cell: Cell,
    digit: Option<Digit>,
    notes: Digits,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    puzzle: Arc<Puzzle>,
    moves: Vec<Move>,
    grid: Grid,
    notes: [Digits; 81],
    /// The cells that a check or a hint found wrong, and whose digits have not changed since.
    marked: Cells,
    undo: Vec<CellContent>,
    redo: Vec<CellContent>,
    tries: usize,
    hints: usize,
    penalty: u32,
    state: State,
}

impl Game {
    /// A game that starts with points already lost, as one from a course's file does.
    pub fn with_penalty(puzzle: Arc<Puzzle>, penalty: u32) -> Self {
        Self {
            grid: *puzzle.givens(),
            puzzle,
            moves: Vec::new(),
            notes: [Digits::default(); 81],
            marked: Cells::default(),
            undo: Vec::new(),
            redo: Vec::new(),
            tries: 0,
            hints: 0,
            penalty,
            state: State::Playing,
        }
    }

    pub fn apply(&mut self, made: Move) -> Result<(), IllegalMove> {
        self.state.require_playing()?;
        if self.moves.len() >= MAX_MOVES as usize {
            return Err(Illegal::TooManyMoves.into());
        }
        match made {
            Move::Put(entry) | Move::Write(entry) => {
                self.change(entry.cell, Some(entry.digit), self.notes(entry.cell))?;
                self.tries += 1;
            }
            // Erasing a filled cell removes its digit, and uncovers its notes. Erasing again clears
            // those.
            Move::Erase(cell) if self.grid[cell].is_some() => {
                self.change(cell, None, self.notes(cell))?;
            }
            Move::Erase(cell) => self.change(cell, None, Digits::default())?,
            Move::Note(cell, notes) => self.change(cell, self.grid[cell], notes)?,
            Move::Undo(steps) => {
                let kept =
                    self.undoable().checked_sub(steps.into()).ok_or(IllegalMove::CannotUndo)?;
                for content in self.undo.split_off(kept).into_iter().rev() {
                    let undone = self.swap(content);
                    self.redo.push(undone);
                }
            }
            Move::Redo => {
                let content = self.redo.pop().ok_or(IllegalMove::CannotRedo)?;
                let before = self.swap(content);
                self.undo.push(before);
            }
            Move::Check | Move::Hint => {
                self.marked = self.wrong();
                self.penalty = self.penalty.saturating_add(self.marked.len() as u32);
                self.hints += usize::from(made == Move::Hint);
            }
        }
        self.moves.push(made);
        if self.grid == *self.puzzle.solution() && !matches!(made, Move::Write(_)) {
            self.state = State::Won;
        }
        Ok(())
    }

    fn change(
        &mut self,
        cell: Cell,
        digit: Option<Digit>,
        notes: Digits,
    ) -> Result<(), IllegalMove> {
        if self.puzzle.givens()[cell].is_some() {
            return Err(IllegalMove::GivenCell(cell));
        }
        let before = self.swap(CellContent { cell, digit, notes });
        self.undo.push(before);
        self.redo.clear();
        Ok(())
    }

    fn swap(&mut self, CellContent { cell, digit, notes }: CellContent) -> CellContent {
        if self.grid[cell] != digit {
            self.marked = self.marked - Cells::of(cell);
        }
        let digit = std::mem::replace(&mut self.grid[cell], digit);
        CellContent { cell, digit, notes: std::mem::replace(&mut self.notes[cell.index()], notes) }
    }

    /// The givens and the entries.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn notes(&self, cell: Cell) -> Digits {
        self.notes[cell.index()]
    }

    /// The notes of the empty cells that have any.
    pub fn visible_notes(&self) -> impl Iterator<Item = (Cell, Digits)> {
        let notes = self.grid.empty().iter().map(|cell| (cell, self.notes(cell)));
        notes.filter(|(_, digits)| !digits.is_empty())
    }

    pub fn undoable(&self) -> usize {
        self.undo.len()
    }

    /// Every move in the order made, checks and hints too.
    pub fn steps(&self) -> &[Move] {
        &self.moves
    }

    /// Every entry in the order made, replaced and undone ones too.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        self.moves.iter().filter_map(|made| match made {
            Move::Put(entry) | Move::Write(entry) => Some(*entry),
            _ => None,
        })
    }

    /// How many entries have been made.
    pub fn tries(&self) -> usize {
        self.tries
    }

    pub fn hints(&self) -> usize {
        self.hints
    }

    /// The cells that the player has filled.
    pub fn filled(&self) -> Cells {
        self.grid.filled() - self.puzzle.givens().filled()
    }

    pub fn wrong(&self) -> Cells {
        self.grid.differences(self.puzzle.solution())
    }

    /// The wrong cells that the player has paid to be shown.
    pub fn marked(&self) -> Cells {
        self.marked
    }

    /// Zero is the best.
    pub fn score(&self) -> i64 {
        -i64::from(self.penalty)
    }

    pub fn state(&self) -> State {
        self.state
    }
}

impl interface::Game for Game {
    type Options = Options;
    type Puzzle = Arc<Puzzle>;
    type Move = Move;
    type Reply = Reply;

    fn new(puzzle: Arc<Puzzle>) -> Self {
        Self::with_penalty(puzzle, 0)
    }

    fn puzzle(&self) -> &Arc<Puzzle> {
        &self.puzzle
    }

    fn play(&mut self, made: Move) -> Result<(), Refusal> {
        Ok(self.apply(made)?)
    }

    fn take_hint(&mut self) -> Result<(), Refusal> {
        self.play(Move::Hint)
    }

    fn give_up(&mut self) -> Result<(), Refusal> {
        self.state.require_playing()?;
        self.state = State::Lost;
        Ok(())
    }

    fn moves(&self) -> Moves<Move> {
        let (mut played, mut hints) = (Vec::new(), Vec::new());
        for &made in &self.moves {
            match made {
                Move::Hint => hints.push(played.len()),
                _ => played.push(made),
            }
        }
        Moves { played, hints, gave_up: self.state == State::Lost }
    }

    fn move_count(&self) -> usize {
        self.moves.len() + usize::from(self.state == State::Lost)
    }

    fn summary(&self) -> Summary {
        let Self { state, tries, hints, penalty, .. } = *self;
        Summary { state, tries, hints, cost: penalty as usize }
    }

    fn progress(&self) -> Option<Progress> {
        let filled = self.filled().len();
        Some(Progress { filled, right: filled - self.wrong().len(), score: self.score() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::interface::Game as _;
    use crate::games::sudoku::PUZZLE1;

    fn game(moves: &[&str]) -> Game {
        let mut game = Game::new(Arc::new(Puzzle::new(PUZZLE1.parse().unwrap()).unwrap()));
        for text in moves {
            let made: Move = text.parse().unwrap();
            assert_eq!(made.to_string(), *text);
            game.play(made).unwrap();
        }
        game
    }

    #[test]
    fn every_check_costs_the_wrong_cells_and_undo_refunds_nothing() {
        let game = game(&["put 121", "put 142", "put 159", "check", "check", "undo 3", "check"]);
        assert_eq!((game.score(), game.tries(), game.filled().len()), (-4, 3, 0));
    }

    #[test]
    fn undo_and_redo_cover_entries_notes_and_erasures() {
        let cell = "12".parse().unwrap();
        let seen = |moves: &[&str]| {
            let game = game(&[&["note 12 26", "put 122", "erase 12", "erase 12"], moves].concat());
            (game.grid()[cell].map(Digit::get), game.notes(cell).to_string())
        };
        assert_eq!(seen(&[]), (None, String::new()));
        assert_eq!(seen(&["undo 1"]), (None, "26".into()));
        assert_eq!(seen(&["undo 4", "redo", "redo"]), (Some(2), "26".into()));
    }

    #[test]
    fn an_illegal_move_changes_nothing() {
        let mut played = game(&["put 126", "undo 1", "note 14"]);
        let before = played.clone();
        for text in ["put 111", "erase 11", "note 11 2", "undo 2", "redo"] {
            assert!(played.play(text.parse().unwrap()).is_err());
            assert_eq!(played, before);
        }
    }
}
