//! Hints, reviews and bots for Bulls & Cows. They work from the clues, and never from the code.

mod book;
mod class;
mod hint;
mod position;
mod review;
mod search;
mod slides;
mod space;
mod symmetry;

use std::time::Duration;

use rand::Rng;

pub use self::book::{Node, Subtree};
use self::position::{Position, look_up};
use super::messages::{Figure, Reply};
use super::{Code, Game, Puzzle};
use crate::games::interface::{self, Game as _};
use crate::games::{Mistake, Slide, Strength};
use crate::protocol::Envelope;

/// How many of its latest clues an easy bot remembers.
const EASY_BOT_MEMORY: usize = 3;

impl interface::Coach for Game {
    type Figure = Figure;

    const HAS_SLIDES: bool = true;

    fn quick_hint(&self) -> Option<Envelope<Reply>> {
        let advice =
            Node::is_ready(self.length()).then(|| look_up(self.length(), self.clues()))??;
        Some(hint::explain(advice, self.clues()))
    }

    fn hint(&self) -> Envelope<Reply> {
        hint::explain(Position::new(self.length(), self.clues()).advise(), self.clues())
    }

    fn review(&self) -> Envelope<Reply> {
        let (summary, rows) = (self.summary(), review::review(self.length(), self.clues()));
        let reply =
            Reply::Review { game: "bulls", tries: summary.tries, hints: summary.hints, rows };
        Envelope::new(reply).with_prose("HELP REVIEW has the key.")
    }

    fn slides(&self) -> Vec<Slide<Figure>> {
        slides::slides(self)
    }

    fn summarize(_: &Puzzle, games: &[&Self]) -> (Slide<Figure>, Option<Mistake>) {
        class::summarize(games)
    }

    fn odds(&self) -> Option<u32> {
        let (_, earlier) = self.clues().split_last()?;
        Some(Position::new(self.length(), earlier).remaining() as u32)
    }

    fn distance(&self) -> usize {
        Position::new(self.length(), self.clues()).remaining()
    }

    fn bot_pace(strength: Strength) -> Duration {
        Duration::from_secs(match strength {
            Strength::Easy => 16,
            Strength::Medium => 13,
            Strength::Hard => 10,
        })
    }

    fn bot_move(&self, strength: Strength, rng: &mut dyn Rng) -> Option<Code> {
        let (length, clues) = (self.length(), self.clues());
        let remembered = &clues[clues.len().saturating_sub(EASY_BOT_MEMORY)..];
        match strength {
            _ if clues.is_empty() => Some(Code::random(length, rng)),
            Strength::Easy => Position::new(length, remembered).pick(rng),
            Strength::Medium => Position::new(length, clues).pick(rng),
            Strength::Hard => look_up(length, clues).map(|advice| advice.guess),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::State;
    use crate::games::bulls::Options;
    use crate::games::interface::Coach;
    use crate::random;

    #[test]
    fn a_stronger_bot_takes_fewer_tries() {
        let mut rng = random::seeded(1);
        let [easy, medium, hard] = [Strength::Easy, Strength::Medium, Strength::Hard].map(|bot| {
            let play = |_| {
                let mut game = Game::new(Options::default().draw(&mut rng));
                while game.state() == State::Playing {
                    game.play(game.bot_move(bot, &mut rng).unwrap()).unwrap();
                }
                assert_eq!(game.state(), State::Won);
                game.clues().len()
            };
            (0..300).map(play).sum::<usize>()
        });
        assert!(easy > medium && medium > hard, "{easy} {medium} {hard}");
    }
}
