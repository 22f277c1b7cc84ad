//! Opponents to practise against. They play from their own clues, at a person's pace.

use std::time::Duration;

use rand::Rng;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantNames};

use super::bulls::Code;
use super::bulls::coach::{Position, look_up};
use super::{Game, Kind, Move, dice, sudoku};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Strength {
    /// Remembers only its last three clues.
    Easy,
    /// Guesses any code that fits.
    #[default]
    Medium,
    /// Follows the coach.
    Hard,
}

impl Strength {
    /// How long it thinks about one move.
    pub fn pace(self, kind: Kind, rng: &mut dyn Rng) -> Duration {
        let usual: usize = match (kind, self) {
            (Kind::Bulls, Self::Easy) => 16_000,
            (Kind::Bulls, Self::Medium) => 13_000,
            (Kind::Bulls, Self::Hard) => 10_000,
            (Kind::Sudoku, Self::Easy) => 19_000,
            (Kind::Sudoku, Self::Medium) => 12_000,
            (Kind::Sudoku, Self::Hard) => 6_000,
        };
        Duration::from_millis((usual / 2 + dice::below(usual, rng)) as u64)
    }

    pub fn choose(self, game: &Game, rng: &mut dyn Rng) -> Move {
        let made = match game {
            Game::Bulls(game) => {
                let (length, clues) = (game.length(), game.clues());
                let guess = match self {
                    _ if clues.is_empty() => Some(Code::random(length, rng)),
                    Self::Easy => {
                        Position::new(length, &clues[clues.len().saturating_sub(3)..]).pick(rng)
                    }
                    Self::Medium => Position::new(length, clues).pick(rng),
                    Self::Hard => look_up(length, clues).map(|advice| advice.guess),
                };
                guess.map(Move::Guess)
            }
            Game::Sudoku(game) => {
                sudoku::Step::find(game.grid()).map(|it| Move::Sudoku(sudoku::Move::Put(it.entry)))
            }
        };
        made.unwrap_or(Move::GiveUp)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Puzzle, State, bulls};

    #[test]
    fn a_stronger_bot_takes_fewer_tries() {
        let mut rng = dice::seeded(1);
        let [easy, medium, hard] = [Strength::Easy, Strength::Medium, Strength::Hard].map(|bot| {
            let play = |_| {
                let mut game = Game::new(Puzzle::Bulls(bulls::Recipe::default().deal(&mut rng)));
                while game.state() == State::Playing {
                    game.play(bot.choose(&game, &mut rng)).unwrap();
                }
                assert_eq!(game.state(), State::Won);
                game.tries()
            };
            (0..300).map(play).sum::<usize>()
        });
        assert!(easy > medium && medium > hard, "{easy} {medium} {hard}");
    }
}
