//! A session while it runs a course's console program.

use rand::Rng;

use super::{Effect, Protocol, Session, UnsavedMove, short_of_memory};
use crate::games::classic::{Dialogue, Loaded, Program, SaveTarget, Turn};
use crate::message::Reply;
use crate::protocol::{ErrorCode, Line, Mode, Refusal};

impl Session {
    /// Passes on what came of an [`Effect::ClassicStorage`].
    pub fn finish_request(&mut self, outcome: Result<Loaded, Refusal>) {
        if let Ok(Loaded { token: Some(code), .. }) = outcome {
            self.forget_kept(code);
        }
        if let Some(dialogue) = &mut self.dialogue {
            self.output.print(&dialogue.finish_request(outcome.map_err(Refusal::into_prose)));
        }
    }

    pub(super) fn start_classic(&mut self, program: Program) -> Result<(), Refusal> {
        self.require_no_race()?;
        if self.output.mode == Mode::Json {
            return Err(
                ErrorCode::NotAllowed.because("The dialogue is plain text. Type MODE text.")
            );
        }
        self.send(&Reply::Classic { game: program }.into());
        self.open_dialogue(program);
        Ok(())
    }

    pub(super) fn open_dialogue(&mut self, program: Program) {
        let earlier = self.interrupted.take().and_then(|dialogue| dialogue.reopen(program));
        let (dialogue, prompt) =
            earlier.unwrap_or_else(|| Dialogue::open(program, SaveTarget::Codes));
        self.dialogue = Some(dialogue);
        self.output.print(&prompt);
    }

    pub(super) fn answer_dialogue(&mut self, line: &Line, rng: &mut dyn Rng) -> Option<Effect> {
        if self.is_too_long(|| self.dialogue.as_ref().map_or(0, Dialogue::move_count)) {
            self.output.print(&format!("{}\n", short_of_memory().into_prose()));
            return None;
        }
        let dialogue = self.dialogue.as_mut()?;
        let kept = dialogue.resume_code().map(|code| (code, dialogue.clone()));
        let turn = dialogue.answer(line, rng);
        if let Some((code, before)) = kept
            && let Some((game, made)) = dialogue.move_since(&before)
        {
            let classic = Some((std::mem::replace(dialogue, before), turn));
            return Some(Effect::SaveMove(Box::new(UnsavedMove { code, made, game, classic })));
        }
        self.apply_dialogue_step(turn)
    }

    pub(super) fn apply_dialogue_step(&mut self, turn: Turn) -> Option<Effect> {
        match turn {
            Turn::Ask(text) => self.output.print(&text),
            Turn::Storage(request) => return Some(Effect::ClassicStorage(request)),
            Turn::End(text) => {
                self.output.print(&text);
                self.dialogue = None;
                return (self.protocol != Protocol::Commands).then_some(Effect::HangUp);
            }
        }
        None
    }
}
