//! When a class's lesson ends, and when it carries on after a restart.

use super::{Answer, Room};
use crate::message::{Closure, Reply};
use crate::protocol::Refusal;
use crate::room::Time;
use crate::room::snapshot::LESSON_GAP;

/// A room that is loaded this soon after its last save is probably in the middle of a lesson.
const SAME_LESSON: Time = Time::from_secs(10 * 60);
const LESSON_OVER: &str = "The lesson is over. Every code works again next time.";

impl Room {
    /// Answers `CLOSE` in a class.
    pub(super) fn close_lesson(&mut self) -> Answer {
        self.end_lesson()?;
        Ok(Reply::Closed { room: self.code }.with_prose(LESSON_OVER))
    }

    /// Takes the room back to its lobby, with every seat, code and result.
    fn end_lesson(&mut self) -> Result<(), Refusal> {
        // Everybody would share first place in such a match, and get full points for the term.
        let unplayed = self.state.running().filter(|round| {
            round.number_in_match == 1 && round.entrants().all(|(_, it)| !it.has_moved())
        });
        if let Some(number) = unplayed.map(|it| it.number) {
            self.void_round(number, "The lesson ended before anybody made a move.")?;
        }
        self.close(Closure::Lesson, LESSON_OVER)?;
        self.members.forget_drops();
        Ok(())
    }

    /// When the lesson ends by itself, in case the host forgets to end it. A connection that merely
    /// stays open does not put this off, because a projector may be left on all week.
    pub(super) fn end_of_idle_lesson(&self) -> Option<Time> {
        let state = &self.state;
        let is_idle = state.is_class()
            && !state.lesson().is_empty()
            && state.running().is_none()
            && !state.is_closed();
        is_idle.then(|| state.idle_since().max(self.used_at) + LESSON_GAP)
    }

    pub(super) fn end_lesson_if_idle(&mut self) {
        if self.is_due(self.end_of_idle_lesson()) {
            // This is refused only while the store fails. It stays due, and a later turn tries again.
            let _ = self.end_lesson();
        }
    }

    /// After a restart in the middle of a lesson, waits a minute for the pupils who were playing.
    pub(super) fn expect_pupils(&mut self, now: Time) {
        let is_same_lesson = now < self.pending.saved_at() + SAME_LESSON;
        let Some(round) = self.state.latest().filter(|_| is_same_lesson) else { return };
        let pupils = self.state.seats().pupils().keys().filter(|&&seat| round.takes_part(seat));
        pupils.for_each(|&seat| self.members.expect(seat, now));
    }
}
