//! One student's place in an assignment, and what they may do from there.

use jiff::Timestamp;

use super::Rules;
use crate::games::{Action, Game, GameOptions, Move, Puzzle, Response, State, Visibility};
use crate::limits::LIMITS;
use crate::message::{AttemptStage, Message, Reply, Started, Welcome};
use crate::protocol::{Cause, ErrorCode, Maybe, Refusal};

/// A command from a student who has logged in.
#[derive(Clone, Debug, PartialEq)]
pub enum GradedCommand {
    Attempt,
    New(GameOptions),
    Play(Action),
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
            Some(_) => "Go on with your game.",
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

    /// Answers `ATTEMPT`.
    pub fn attempt(&mut self, rules: &Rules, now: Timestamp) -> Result<Message, Refusal> {
        require_time(rules, now)?;
        if !self.is_in_attempt(rules) {
            if self.attempt >= rules.attempts {
                return Err(ErrorCode::NoAttempts.because("You have used all your attempts."));
            }
            *self = Self { attempt: self.attempt + 1, dealt: 0, game: None };
        }
        let next = if self.open_game().is_some() {
            "Go on with your game."
        } else {
            "Type NEW for each game."
        };
        Ok(Reply::Attempt(self.stage(rules)).with_prose(next))
    }

    /// Answers `NEW`. `draw` gives a puzzle of the assignment's game, and is called only if the
    /// student may have one.
    pub fn deal(
        &mut self,
        asked: &GameOptions,
        rules: &Rules,
        now: Timestamp,
        draw: impl FnOnce() -> Result<Puzzle, Refusal>,
    ) -> Result<Message, Refusal> {
        require_time(rules, now)?;
        let set = &rules.task.game;
        if *asked != GameOptions::default() && asked.clone().with_defaults(set) != *set {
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
        let puzzle = draw()?;
        let intro = puzzle.introduce();
        (self.dealt, self.game) = (self.dealt + 1, Some(Game::new(puzzle)));
        let (attempt, dealt) = (Some(self.attempt), Some(self.dealt));
        let started = intro.map(|intro| Started { intro, answer: Maybe(None), attempt, dealt });
        Ok(started.map(Box::new).map(Reply::Started).into())
    }

    /// Answers a move, or a look at the game.
    pub fn play(
        &mut self,
        action: &Action,
        rules: &Rules,
        now: Timestamp,
    ) -> Result<Response<Message>, Refusal> {
        if let Some(view) = self.game.as_ref().and_then(|game| game.view(action)) {
            return Ok(view.map(Message::from));
        }
        if !action.only_reads() {
            require_time(rules, now)?;
        }
        let no_help = || Cause::HintsOff.because("A graded game has no hints or checks.");
        let game = match &mut self.game {
            Some(game) => game,
            None if *action == Action::Hint => return Err(no_help()),
            None => {
                return Err(ErrorCode::NoGame.because("You have no game. Type ATTEMPT, then NEW."));
            }
        };
        let made = game.read_move(action)?;
        if made.is_help() {
            return Err(no_help());
        }
        if game.move_count() >= LIMITS.graded_moves && made != Move::GiveUp {
            let prose = format!(
                "A graded game can have at most {} moves. Type GIVEUP to end it.",
                LIMITS.graded_moves
            );
            return Err(Cause::Moves.because(prose));
        }
        game.play(made)?;
        Ok(game.report(made, Visibility::Revealed).map(Message::from))
    }

    fn stage(&self, rules: &Rules) -> AttemptStage {
        AttemptStage {
            games: rules.task.games,
            dealt: self.dealt,
            attempt: self.attempt,
            attempts: rules.attempts,
        }
    }

    pub fn open_game(&self) -> Option<&Game> {
        self.game.as_ref().filter(|game| game.state() == State::Playing)
    }

    pub fn is_in_attempt(&self, rules: &Rules) -> bool {
        self.attempt > 0 && (self.dealt < rules.task.games || self.open_game().is_some())
    }
}

fn require_time(rules: &Rules, now: Timestamp) -> Result<(), Refusal> {
    match rules.due.filter(|&due| now > due) {
        Some(due) => {
            Err(ErrorCode::PastDue.because(format!("This was due at {due}. Ask for an extension.")))
        }
        None => Ok(()),
    }
}
