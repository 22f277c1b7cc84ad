//! The games' rules, behind one small interface: a [`Recipe`] is dealt as a [`Puzzle`], and a
//! [`Game`] is that puzzle plus the [`Move`]s made on it.

pub mod bulls;
pub mod dice;

use strum::{Display, EnumString, IntoStaticStr, VariantNames};
use thiserror::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Kind {
    Bulls,
}

/// The game that somebody asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Recipe {
    Bulls(bulls::Recipe),
}

impl Default for Recipe {
    fn default() -> Self {
        Self::Bulls(bulls::Recipe::default())
    }
}

impl Recipe {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Bulls(_) => Kind::Bulls,
        }
    }

    /// Fills what this recipe leaves open from an earlier one for the same game.
    pub fn or(self, earlier: &Self) -> Self {
        match (self, earlier) {
            (Self::Bulls(recipe), Self::Bulls(earlier)) => Self::Bulls(recipe.or(*earlier)),
        }
    }

    /// Whether whoever wrote this recipe knows the secret.
    pub fn tells_secret(&self) -> bool {
        matches!(self, Self::Bulls(recipe) if recipe.source != bulls::Source::Random)
    }

    /// The same kind of game, without any particular code or puzzle.
    pub fn fresh(&self) -> Self {
        match self {
            Self::Bulls(recipe) => {
                Self::Bulls(bulls::Recipe { source: bulls::Source::Random, ..*recipe })
            }
        }
    }
}

/// What a player is dealt, secret included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Puzzle {
    Bulls(bulls::Puzzle),
}

/// Something a player does that changes their game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Guess(bulls::Code),
    GiveUp,
}

/// Why a move was refused. The game is as it was.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Illegal {
    #[error("That game is over.")]
    GameOver,
    #[error("That move belongs to another game.")]
    WrongGame,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum State {
    Playing,
    Won,
    Lost,
}

impl State {
    pub fn require_playing(self) -> Result<(), Illegal> {
        if self == Self::Playing { Ok(()) } else { Err(Illegal::GameOver) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Game {
    Bulls(bulls::Game),
}

impl Game {
    pub fn new(puzzle: Puzzle) -> Self {
        match puzzle {
            Puzzle::Bulls(puzzle) => Self::Bulls(bulls::Game::new(puzzle)),
        }
    }

    pub fn play(&mut self, made: Move) -> Result<(), Illegal> {
        match (self, made) {
            (Self::Bulls(game), Move::Guess(guess)) => game.guess(guess),
            (Self::Bulls(game), Move::GiveUp) => game.give_up(),
        }
    }

    pub fn puzzle(&self) -> Puzzle {
        match self {
            Self::Bulls(game) => Puzzle::Bulls(game.puzzle()),
        }
    }

    pub fn state(&self) -> State {
        match self {
            Self::Bulls(game) => game.state(),
        }
    }

    /// The guesses or entries made so far.
    pub fn tries(&self) -> usize {
        match self {
            Self::Bulls(game) => game.clues().len(),
        }
    }

    /// What a solver is ranked by before time. Less is better.
    pub fn cost(&self) -> usize {
        match self {
            Self::Bulls(game) => game.clues().len(),
        }
    }
}
