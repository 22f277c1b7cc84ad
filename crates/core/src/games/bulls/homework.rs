//! Bulls & Cows as an assignment.

use super::messages::Reply;
use super::{Clue, Code, Game, Length, Options, Source};
use crate::games::{State, interface};

const TRIES_IN_AN_ASSIGNMENT: u32 = 12;

impl interface::Homework for Game {
    fn for_assignments() -> Options {
        let tries = Some(TRIES_IN_AN_ASSIGNMENT);
        Options { length: Some(Length::Four), source: Source::Random, tries }
    }

    fn try_limit(options: &Options) -> Option<u32> {
        options.tries
    }

    fn is_help(_: Code) -> bool {
        false
    }

    /// The tries ran out, although each guess could have been the code.
    fn is_unlucky(&self) -> bool {
        let clues = self.clues();
        let fits =
            |(index, clue): (usize, &Clue)| clues[..index].iter().all(|it| it.allows(clue.guess));
        self.state() == State::Lost && self.is_out_of_tries() && clues.iter().enumerate().all(fits)
    }

    fn label(&self) -> Option<String> {
        (self.state() != State::Playing).then(|| format!("code {}", self.code()))
    }

    fn transcript(&self) -> Vec<String> {
        let line =
            |it: &Clue| format!("{}  bulls {}, cows {}", it.guess, it.score.bulls, it.score.cows);
        self.clues().iter().map(line).collect()
    }

    fn add_mark(ending: &mut Reply, mark: f64) {
        if let Reply::Won { score, .. } | Reply::Lost { score, .. } = ending {
            *score = Some(mark);
        }
    }
}
