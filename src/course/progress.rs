//! One student's place in an assignment, and what they may do from there.

use jiff::Timestamp;
use rand::Rng;

use super::Rules;
use crate::game::bulls::{self, Source};
use crate::game::{Game, Puzzle, Recipe, State};
use crate::play::{self, Reply};
use crate::protocol::{Action, Fault, Message, Refusal};

/// A command from a student who has logged in.
#[derive(Clone, Debug, PartialEq)]
pub enum Graded {
    Attempt,
    New(Recipe),
    Act(Action),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// How many attempts have been opened.
    pub attempt: u32,
    /// How many games the latest has dealt.
    pub dealt: u32,
    /// The last of those.
    pub game: Option<Game>,
}

impl Progress {
    /// Adds what a student who has just logged in needs to know.
    pub fn welcome(&self, message: Message, rules: &Rules) -> Message {
        let message =
            self.describe(message, rules).with("due", rules.due.map(|due| due.to_string()));
        match self.open_game() {
            Some(game) => play::describe(message, game).saying("Go on guessing."),
            None if self.is_in_attempt(rules) => message.saying("Type NEW for your next game."),
            None => message.saying("Type ATTEMPT to begin."),
        }
    }

    pub fn obey(
        &mut self,
        command: &Graded,
        rules: &Rules,
        now: Timestamp,
        rng: &mut dyn Rng,
    ) -> Result<Reply, Refusal> {
        if let Some(due) = rules.due.filter(|&due| now > due)
            && !matches!(command, Graded::Act(Action::History | Action::Review))
        {
            return Err(
                Fault::PastDue.because(format!("This was due at {due}. Ask for an extension."))
            );
        }
        match command {
            Graded::Attempt => self.attempt(rules).map(Reply::Now),
            Graded::New(recipe) => self.deal(recipe, rules, rng).map(Reply::Now),
            Graded::Act(Action::Hint) => {
                Err(Fault::NotAllowed.because("A graded game has no hints."))
            }
            Graded::Act(action) => {
                let no_game = || Fault::NoGame.because("You have no game. Type ATTEMPT, then NEW.");
                play::solo(self.game.as_mut().ok_or_else(no_game)?, action)
            }
        }
    }

    fn attempt(&mut self, rules: &Rules) -> Result<Message, Refusal> {
        if !self.is_in_attempt(rules) {
            if self.attempt >= rules.attempts {
                return Err(Fault::NoAttempts.because("You have used all your attempts."));
            }
            *self = Self { attempt: self.attempt + 1, dealt: 0, game: None };
        }
        let next =
            if self.open_game().is_some() { "Go on guessing." } else { "Type NEW for each game." };
        Ok(self.describe(Message::ok("attempt"), rules).saying(next))
    }

    fn deal(
        &mut self,
        asked: &Recipe,
        rules: &Rules,
        rng: &mut dyn Rng,
    ) -> Result<Message, Refusal> {
        let set = bulls::Recipe {
            length: Some(rules.digits),
            source: Source::Random,
            tries: Some(rules.tries),
        };
        if !matches!(asked, Recipe::Bulls(asked) if asked.or(set) == set) {
            return Err(Fault::NotAllowed.because("The assignment sets the game. Type NEW alone."));
        }
        if self.open_game().is_some() {
            return Err(
                Fault::GameOpen.because("Finish this game first. GIVEUP counts it as lost.")
            );
        }
        if !self.is_in_attempt(rules) {
            return Err(Fault::NoAttempts.because(match self.attempt < rules.attempts {
                true => "No attempt is open. Type ATTEMPT to begin one.",
                false => "You have played every game of your last attempt.",
            }));
        }
        let puzzle = Puzzle::Bulls(set.deal(rng));
        let reply = play::introduce(Message::ok("started"), &puzzle);
        (self.dealt, self.game) = (self.dealt + 1, Some(Game::new(puzzle)));
        Ok(reply.with("attempt", self.attempt).with("dealt", self.dealt))
    }

    fn describe(&self, message: Message, rules: &Rules) -> Message {
        message
            .with("games", rules.games)
            .with("dealt", self.dealt)
            .with("attempt", self.attempt)
            .with("attempts", rules.attempts)
    }

    fn open_game(&self) -> Option<&Game> {
        self.game.as_ref().filter(|game| game.state() == State::Playing)
    }

    fn is_in_attempt(&self, rules: &Rules) -> bool {
        self.attempt > 0 && (self.dealt < rules.games || self.open_game().is_some())
    }
}
