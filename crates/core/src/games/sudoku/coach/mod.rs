//! Hints, reviews and bots for Sudoku.

mod class;
mod explain;
mod hint;
mod review;
mod unshuffle;

use std::sync::Arc;
use std::time::Duration;

use rand::Rng;

use super::messages::{Figure, Reply};
use super::{Deduction, Game, Move, Puzzle};
use crate::games::{Mistake, Slide, Strength, interface};
use crate::protocol::Envelope;

impl interface::Coach for Game {
    type Figure = Figure;

    fn quick_hint(&self) -> Option<Envelope<Reply>> {
        None
    }

    fn hint(&self) -> Envelope<Reply> {
        hint::hint(self)
    }

    fn review(&self) -> Envelope<Reply> {
        review::review(self)
    }

    fn summarize(puzzle: &Arc<Puzzle>, games: &[&Self]) -> (Slide<Figure>, Option<Mistake>) {
        (class::summarize(puzzle, games), None)
    }

    fn odds(&self) -> Option<u32> {
        None
    }

    /// A wrong entry is worse than an empty cell, so that filling the grid blindly gains nothing.
    fn distance(&self) -> usize {
        self.grid().empty().len() + 2 * self.wrong().len()
    }

    fn bot_pace(strength: Strength) -> Duration {
        Duration::from_secs(match strength {
            Strength::Easy => 19,
            Strength::Medium => 12,
            Strength::Hard => 6,
        })
    }

    fn bot_move(&self, _: Strength, _: &mut dyn Rng) -> Option<Move> {
        Deduction::find(self.grid()).map(|deduction| Move::Put(deduction.entry))
    }
}
