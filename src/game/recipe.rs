//! The game that somebody asked for, before it is dealt.

use rand::Rng;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantNames};

use super::{Puzzle, bulls, sudoku};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Kind {
    Bulls,
    Sudoku,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Recipe {
    Bulls(bulls::Recipe),
    Sudoku(sudoku::Recipe),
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
            Self::Sudoku(_) => Kind::Sudoku,
        }
    }

    /// The puzzle, if dealing it takes no time and no file.
    pub fn deal_at_once(&self, rng: &mut dyn Rng) -> Option<Puzzle> {
        match self {
            Self::Bulls(recipe) => Some(Puzzle::Bulls(recipe.deal(rng))),
            Self::Sudoku(_) => None,
        }
    }

    /// Fills what this recipe leaves open from an earlier one, if that is for the same game.
    pub fn or(self, earlier: &Self) -> Self {
        match (self, earlier) {
            (Self::Bulls(recipe), Self::Bulls(earlier)) => Self::Bulls(recipe.or(*earlier)),
            (Self::Sudoku(recipe), Self::Sudoku(earlier)) => Self::Sudoku(recipe.or(earlier)),
            (recipe, _) => recipe,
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
            Self::Sudoku(recipe) => {
                Self::Sudoku(sudoku::Recipe { level: recipe.level, source: sudoku::Source::Random })
            }
        }
    }
}
