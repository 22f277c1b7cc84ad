//! A game that has a resume code. One session holds it, and makes no move that is not on disk.

use super::solo::no_game;
use super::{Effect, Session, UnsavedMove};
use crate::games::classic::Dialogue;
use crate::games::{Game, State, Visibility};
use crate::message::{Message, Reply, ResumedGame};
use crate::protocol::{Maybe, Refusal, Token};

impl Session {
    pub(super) fn keep(&self) -> Result<Effect, Refusal> {
        self.require_no_race()?;
        let game = self.game.as_ref().ok_or_else(no_game)?;
        if self.resume_code.is_none() {
            game.state().require_playing()?;
        }
        Ok(Effect::Keep(game.clone(), self.resume_code))
    }

    /// Notes that the solo game is on disk, and replies to `KEEP`.
    pub fn kept(&mut self, code: Token) {
        self.resume_code = Some(code);
        let prose = "Each move is now saved. To come back, type RESUME and this code.";
        self.send(&Reply::Kept { resume: code }.with_prose(prose));
    }

    /// Takes up a kept game, and replies to `RESUME`.
    pub fn resume(&mut self, game: Game, code: Token) {
        let summary = game.summary();
        let is_over = summary.state != State::Playing;
        let resumed = game.recap(summary.state).map(|recap| ResumedGame {
            recap,
            hints: Some(summary.hints).filter(|&hints| hints > 0),
            answer: Maybe(is_over.then(|| game.puzzle().answer())),
        });
        let reply = Message::from(resumed.map(Box::new).map(Reply::ResumedGame));
        self.send(&match is_over {
            true => reply.with_prose("That game is over. Type REVIEW, or NEW."),
            false => reply,
        });
        self.forget_kept(code);
        (self.game, self.resume_code, self.plays_in_room) = (Some(game), Some(code), false);
    }

    /// Makes a move that has been saved, or refuses one that could not be. Returns any further work
    /// that the reply needs.
    pub fn finish_move(
        &mut self,
        unsaved: UnsavedMove,
        outcome: Result<(), Refusal>,
    ) -> Option<Effect> {
        match (unsaved.classic, outcome) {
            (Some((dialogue, turn)), Ok(())) => {
                self.dialogue = Some(dialogue);
                return self.apply_dialogue_step(turn);
            }
            (Some(_), Err(refusal)) => self.finish_request(Err(refusal)),
            (None, Ok(())) => {
                let reply =
                    self.game.insert(unsaved.game).report(unsaved.made, Visibility::Revealed);
                return self.send_or_ask(reply);
            }
            (None, Err(refusal)) => self.send(&refusal.into()),
        }
        None
    }

    /// Whether any game here is kept under this code.
    pub fn holds(&self, code: Token) -> bool {
        let mut dialogues = self.dialogue.iter().chain(&self.interrupted);
        self.resume_code == Some(code) || dialogues.any(|it| it.resume_code() == Some(code))
    }

    /// Whether that game is all that the player is doing here.
    pub fn is_playing_only(&self, code: Token) -> bool {
        let in_hand = self.dialogue.as_ref().map_or(self.resume_code, Dialogue::resume_code);
        in_hand == Some(code) && !self.is_enrolled && self.require_free_to_leave().is_ok()
    }

    /// Drops the copy of a kept game that has been taken up somewhere else.
    pub fn forget_kept(&mut self, code: Token) {
        if self.resume_code == Some(code) {
            (self.game, self.resume_code) = (None, None);
        }
        let dialogues = self.dialogue.iter_mut().chain(&mut self.interrupted);
        dialogues.filter(|it| it.resume_code() == Some(code)).for_each(Dialogue::unload);
    }
}
