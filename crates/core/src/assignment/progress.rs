//! One student's place in an assignment, and what they may do from there.

use jiff::Timestamp;
use rand::Rng;

use super::Rules;
use crate::games::bulls::{self, Source};
use crate::games::interface::Options as _;
use crate::games::{Action, Game, GameOptions, Puzzle, Response, State};
use crate::message::{AttemptStage, Message, Reply, Started, Welcome};
use crate::protocol::{Cause, ErrorCode, Maybe, Refusal};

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
    /// How many games have been dealt in the latest attempt.
    pub dealt: u32,
    /// The game that was dealt last in that attempt.
    pub game: Option<Game>,
}

impl StudentProgress {
    /// The reply to `LOGIN`.
    pub fn welcome(&self, student: String, assignment: String, rules: &Rules) -> Message {
        let prose = match self.open_game() {
            Some(_) => "Go on guessing.",
            None if self.is_in_attempt(rules) => "Type NEW for your next game.",
            None if self.attempt == 0 => "Type ATTEMPT to begin.",
            None if self.attempt < rules.attempts => {
                "Type SCORE for your mark, or ATTEMPT to try again."
            }
            None => "You have used all your attempts. Type SCORE for your mark.",
        };
        let welcome = Welcome {
            student,
            assignment,
            stage: self.stage(rules),
            due: rules.due.map(|due| due.to_string()),
            game: Maybe(self.open_game().map(|game| game.describe().payload)),
        };
        Reply::Welcome(Box::new(welcome)).with_prose(prose)
    }

    pub fn execute(
        &mut self,
        command: &GradedCommand,
        rules: &Rules,
        now: Timestamp,
        rng: &mut dyn Rng,
    ) -> Result<Response<Message>, Refusal> {
        if let Some(due) = rules.due.filter(|&due| now > due)
            && !command.only_reads()
        {
            return Err(
                ErrorCode::PastDue.because(format!("This was due at {due}. Ask for an extension."))
            );
        }
        match command {
            GradedCommand::Attempt => self.attempt(rules).map(Response::Now),
            GradedCommand::New(options) => self.deal(options, rules, rng).map(Response::Now),
            GradedCommand::Play(Action::Hint) => {
                Err(Cause::HintsOff.because("A graded game has no hints."))
            }
            GradedCommand::Play(action) => {
                let no_game =
                    || ErrorCode::NoGame.because("You have no game. Type ATTEMPT, then NEW.");
                self.game
                    .as_mut()
                    .ok_or_else(no_game)?
                    .play_solo(action)
                    .map(|it| it.map(Message::from))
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
        Ok(Reply::Attempt(self.stage(rules)).with_prose(next))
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
            return Err(Cause::Graded.because("The assignment sets the game. Type NEW alone."));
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
        let intro = puzzle.introduce();
        (self.dealt, self.game) = (self.dealt + 1, Some(Game::new(puzzle)));
        let (attempt, dealt) = (Some(self.attempt), Some(self.dealt));
        let started = intro.map(|intro| Started { intro, answer: Maybe(None), attempt, dealt });
        Ok(started.map(Box::new).map(Reply::Started).into())
    }

    fn stage(&self, rules: &Rules) -> AttemptStage {
        AttemptStage {
            games: rules.games,
            dealt: self.dealt,
            attempt: self.attempt,
            attempts: rules.attempts,
        }
    }

    fn open_game(&self) -> Option<&Game> {
        self.game.as_ref().filter(|game| game.state() == State::Playing)
    }

    pub fn is_in_attempt(&self, rules: &Rules) -> bool {
        self.attempt > 0 && (self.dealt < rules.games || self.open_game().is_some())
    }
}
