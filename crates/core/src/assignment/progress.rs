//! One student's place in an assignment, and what they may do from there.

use jiff::Timestamp;
use rand::Rng;

use super::Rules;
use crate::games::bulls::{self, Source};
use crate::games::interface::Options as _;
use crate::games::{Action, Game, GameOptions, Puzzle, Reply, State};
use crate::protocol::{ErrorCode, Message, Refusal};

/// A command from a student who has logged in.
#[derive(Clone, Debug, PartialEq)]
pub enum GradedCommand {
    Attempt,
    New(GameOptions),
    Play(Action),
}

impl GradedCommand {
    pub fn only_reads(&self) -> bool {
        matches!(self, Self::Play(action) if [Action::HISTORY, Action::Review].contains(action))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StudentProgress {
    /// How many attempts have been opened.
    pub attempt: u32,
    /// How many games the latest has dealt.
    pub dealt: u32,
    /// The last of those.
    pub game: Option<Game>,
}

impl StudentProgress {
    /// The reply to `LOGIN`.
    pub fn welcome(&self, student: String, assignment: String, rules: &Rules) -> Message {
        let message =
            Message::ok("welcome").with("student", student).with("assignment", assignment);
        let message =
            self.describe(message, rules).with("due", rules.due.map(|due| due.to_string()));
        match self.open_game() {
            Some(game) => game.describe(message).with_prose("Go on guessing."),
            None if self.is_in_attempt(rules) => message.with_prose("Type NEW for your next game."),
            None if self.attempt == 0 => message.with_prose("Type ATTEMPT to begin."),
            None if self.attempt < rules.attempts => {
                message.with_prose("Type SCORE for your mark, or ATTEMPT to try again.")
            }
            None => {
                message.with_prose("You have used all your attempts. Type SCORE for your mark.")
            }
        }
    }

    pub fn execute(
        &mut self,
        command: &GradedCommand,
        rules: &Rules,
        now: Timestamp,
        rng: &mut dyn Rng,
    ) -> Result<Reply, Refusal> {
        if let Some(due) = rules.due.filter(|&due| now > due)
            && !command.only_reads()
        {
            return Err(
                ErrorCode::PastDue.because(format!("This was due at {due}. Ask for an extension."))
            );
        }
        match command {
            GradedCommand::Attempt => self.attempt(rules).map(Reply::Now),
            GradedCommand::New(options) => self.deal(options, rules, rng).map(Reply::Now),
            GradedCommand::Play(Action::Hint) => {
                Err(ErrorCode::NotAllowed.because("A graded game has no hints."))
            }
            GradedCommand::Play(action) => {
                let no_game =
                    || ErrorCode::NoGame.because("You have no game. Type ATTEMPT, then NEW.");
                self.game.as_mut().ok_or_else(no_game)?.play_solo(action)
            }
        }
    }

    fn attempt(&mut self, rules: &Rules) -> Result<Message, Refusal> {
        if !self.is_in_attempt(rules) {
            if self.attempt >= rules.attempts {
                return Err(ErrorCode::NoAttempts.because("You have used all your attempts."));
            }
            *self = Self { attempt: self.attempt + 1, dealt: 0, game: None };
        }
        let next =
            if self.open_game().is_some() { "Go on guessing." } else { "Type NEW for each game." };
        Ok(self.describe(Message::ok("attempt"), rules).with_prose(next))
    }

    fn deal(
        &mut self,
        asked: &GameOptions,
        rules: &Rules,
        rng: &mut dyn Rng,
    ) -> Result<Message, Refusal> {
        let set = bulls::Options {
            length: Some(rules.digits),
            source: Source::Random,
            tries: Some(rules.tries),
        };
        if !matches!(asked, GameOptions::Bulls(asked) if asked.with_defaults(&set) == set) {
            return Err(
                ErrorCode::NotAllowed.because("The assignment sets the game. Type NEW alone.")
            );
        }
        if self.open_game().is_some() {
            return Err(
                ErrorCode::GameOpen.because("Finish this game first. GIVEUP counts it as lost.")
            );
        }
        if !self.is_in_attempt(rules) {
            return Err(ErrorCode::NoAttempts.because(match self.attempt < rules.attempts {
                true => "No attempt is open. Type ATTEMPT to begin one.",
                false => "You have played every game of your last attempt.",
            }));
        }
        let puzzle = Puzzle::Bulls(set.draw(rng));
        let reply = puzzle.introduce(Message::ok("started"));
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

    pub fn is_in_attempt(&self, rules: &Rules) -> bool {
        self.attempt > 0 && (self.dealt < rules.games || self.open_game().is_some())
    }
}
