//! A code in play: the guesses so far, and when the game is won or lost.

use super::messages::Reply;
use super::{Clue, Code, Length, Options, Puzzle};
use crate::games::interface::{self, Moves};
use crate::games::{Illegal, MAX_MOVES, Progress, State, Summary};
use crate::protocol::Refusal;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    puzzle: Puzzle,
    clues: Vec<Clue>,
    /// For each hint, how many guesses came before it.
    hints: Vec<usize>,
    state: State,
}

impl Game {
    pub fn code(&self) -> Code {
        self.puzzle.code
    }

    pub fn length(&self) -> Length {
        self.puzzle.code.length()
    }

    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    pub fn state(&self) -> State {
        self.state
    }

    pub fn is_out_of_tries(&self) -> bool {
        self.clues.len() >= self.puzzle.limit as usize
    }

    pub fn has_given_up(&self) -> bool {
        self.state == State::Lost && !self.is_out_of_tries()
    }
}

impl interface::Game for Game {
    type Options = Options;
    type Puzzle = Puzzle;
    type Move = Code;
    type Reply = Reply;

    fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, clues: Vec::new(), hints: Vec::new(), state: State::Playing }
    }

    fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    #[inline]
    fn play(&mut self, guess: Code) -> Result<(), Refusal> {
        self.state.require_playing()?;
        if guess.length() != self.length() {
            return Err(Illegal::WrongGame.into());
        }
        self.clues.push(Clue { guess, score: self.code().score(guess) });
        if guess == self.code() {
            self.state = State::Won;
        } else if self.is_out_of_tries() {
            self.state = State::Lost;
        }
        Ok(())
    }

    fn take_hint(&mut self) -> Result<(), Refusal> {
        self.state.require_playing()?;
        if self.hints.len() >= MAX_MOVES as usize {
            return Err(Illegal::TooManyMoves.into());
        }
        self.hints.push(self.clues.len());
        Ok(())
    }

    fn give_up(&mut self) -> Result<(), Refusal> {
        self.state.require_playing()?;
        self.state = State::Lost;
        Ok(())
    }

    fn moves(&self) -> Moves<Code> {
        let played = self.clues.iter().map(|clue| clue.guess).collect();
        Moves { played, hints: self.hints.clone(), gave_up: self.has_given_up() }
    }

    fn move_count(&self) -> usize {
        self.clues.len() + self.hints.len() + usize::from(self.has_given_up())
    }

    fn summary(&self) -> Summary {
        let tries = self.clues.len();
        Summary { state: self.state, tries, hints: self.hints.len(), cost: tries }
    }

    fn progress(&self) -> Option<Progress> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::interface::Game as _;

    fn code(text: &str) -> Code {
        text.parse().unwrap()
    }

    #[test]
    fn the_last_try_can_win_or_lose() {
        for (last, state) in [("2894", State::Won), ("2895", State::Lost)] {
            let mut game = Game::new(Puzzle { code: code("2894"), limit: 2 });
            game.play(code("1234")).unwrap();
            game.play(code(last)).unwrap();
            assert_eq!(game.state(), state);
            assert!(game.play(code("2894")).unwrap_err().into_prose().contains("over"));
        }
    }
}
