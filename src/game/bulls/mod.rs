//! Bulls & Cows: find a code of distinct digits from the scores of your guesses.

pub mod coach;
mod code;

use rand::Rng;
use serde::{Deserialize, Serialize};

pub use self::code::{BadCode, Code, Length, Score, read_integer};
use super::{Illegal, MAX_MOVES, State, dice};

/// Where a game's code comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    #[default]
    Random,
    Seeded(u64),
    Chosen(Code),
}

/// The game that somebody asked for. What they left open is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipe {
    pub length: Option<Length>,
    pub source: Source,
    pub tries: Option<u32>,
}

impl Recipe {
    /// Fills what this recipe leaves open from an earlier one.
    pub fn or(self, earlier: Self) -> Self {
        let keeps_source = self.source == Source::Random && self.length.is_none();
        Self {
            length: self.length.or(earlier.length),
            source: if keeps_source { earlier.source } else { self.source },
            tries: self.tries.or(earlier.tries),
        }
    }

    pub fn deal(self, rng: &mut dyn Rng) -> Puzzle {
        let length = self.length.unwrap_or_default();
        let code = match self.source {
            Source::Random => Code::random(length, rng),
            Source::Seeded(seed) => Code::random(length, &mut dice::seeded(seed)),
            Source::Chosen(code) => code,
        };
        Puzzle { code, limit: self.tries.unwrap_or(MAX_MOVES) }
    }
}

/// A code, and the number of tries allowed to find it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    pub code: Code,
    pub limit: u32,
}

/// A guess and what it scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clue {
    pub guess: Code,
    pub score: Score,
}

impl Clue {
    /// Whether `code` could be the secret, going by this clue alone.
    pub fn allows(self, code: Code) -> bool {
        code.score(self.guess) == self.score
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    puzzle: Puzzle,
    clues: Vec<Clue>,
    /// For each hint, how many guesses came before it.
    hints: Vec<usize>,
    state: State,
}

impl Game {
    pub fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, clues: Vec::new(), hints: Vec::new(), state: State::Playing }
    }

    pub fn guess(&mut self, guess: Code) -> Result<(), Illegal> {
        self.state.require_playing()?;
        if guess.length() != self.length() {
            return Err(Illegal::WrongGame);
        }
        let score = self.puzzle.code.score(guess);
        self.clues.push(Clue { guess, score });
        if usize::from(score.bulls) == self.length().get() {
            self.state = State::Won;
        } else if self.is_out_of_tries() {
            self.state = State::Lost;
        }
        Ok(())
    }

    pub fn take_hint(&mut self) -> Result<(), Illegal> {
        self.state.require_playing()?;
        if self.hints.len() >= MAX_MOVES as usize {
            return Err(Illegal::TooManyMoves);
        }
        self.hints.push(self.clues.len());
        Ok(())
    }

    pub fn hints(&self) -> &[usize] {
        &self.hints
    }

    pub fn give_up(&mut self) -> Result<(), Illegal> {
        self.state.require_playing()?;
        self.state = State::Lost;
        Ok(())
    }

    pub fn is_out_of_tries(&self) -> bool {
        self.clues.len() >= self.puzzle.limit as usize
    }

    pub fn puzzle(&self) -> Puzzle {
        self.puzzle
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
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(text: &str) -> Code {
        text.parse().unwrap()
    }

    #[test]
    fn the_last_try_can_win_or_lose() {
        for (last, state) in [("2894", State::Won), ("2895", State::Lost)] {
            let mut game = Game::new(Puzzle { code: code("2894"), limit: 2 });
            game.guess(code("1234")).unwrap();
            game.guess(code(last)).unwrap();
            assert_eq!(game.state(), state);
            assert_eq!(game.guess(code("2894")), Err(Illegal::GameOver));
        }
    }

    #[test]
    fn a_seed_gives_the_same_code_for_ever() {
        let deal = |length, seed| {
            let recipe = Recipe { length: Some(length), source: Source::Seeded(seed), tries: None };
            recipe.deal(&mut dice::seeded(7)).code.to_string()
        };
        let codes = [deal(Length::Three, 0), deal(Length::Four, 42), deal(Length::Five, u64::MAX)];
        assert_eq!(codes, ["856", "9253", "72643"]);
    }
}
