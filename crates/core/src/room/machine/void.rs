//! Taking back a round, or cancelling its countdown.

use super::{Answer, Room};
use crate::message::{Event, Reply};
use crate::protocol::{Cause, ErrorCode, Refusal};
use crate::room::{Change, Pause};

impl Room {
    /// Answers `VOID`. Without a number it never takes back a round that has ended, so that a
    /// second press, or one that comes a moment too late, costs nobody their points.
    pub(super) fn void(&mut self, number: Option<u32>) -> Answer {
        let Some(number) = number.or(self.state.running().map(|round| round.number)) else {
            return self.cancel_countdown();
        };
        let round = self.state.rounds().iter().find(|round| round.number == number);
        let is_used_up = round.is_some_and(|it| it.is_chosen_by_host());
        if !round.is_some_and(|it| it.is_void) {
            self.require_voidable(number)?;
            self.void_round(number, "The host has taken it back.")?;
        }
        let reply = Reply::Voided { round: Some(number), used_up: is_used_up.then_some(true) };
        Ok(reply.with_prose(match (self.state.running(), is_used_up) {
            (Some(_), _) => "That round has already been taken back.",
            (None, true) => {
                "The secret that you chose is used up. START plays the round again with a new one."
            }
            (None, false) => "START plays the round again.",
        }))
    }

    fn require_voidable(&self, number: u32) -> Result<(), Refusal> {
        match self.state.voidable().map(|round| round.number) {
            Some(latest) if latest == number => Ok(()),
            Some(latest) => Err(Cause::NotLatest.because(format!(
                "Only the latest round can be taken back, which is round {latest}."
            ))),
            None => Err(Cause::NotLatest.because("There is no round that can be taken back.")),
        }
    }

    fn cancel_countdown(&mut self) -> Answer {
        if self.countdown.is_none() {
            let advice = self
                .state
                .voidable()
                .map(|it| format!(" To take back round {0}, type VOID round={0}", it.number));
            let prose =
                format!("No round is running or about to start.{}", advice.unwrap_or_default());
            return Err(ErrorCode::NoRound.because(prose));
        }
        if self.state.runs_by_itself() && self.state.pause().is_none() {
            self.stop_clock(Pause::Host)?;
        }
        self.countdown = None;
        self.update_watchers();
        self.broadcast(
            Event::Voided { round: None }.with_prose("The host has cancelled the start."),
        );
        Ok(Reply::Voided { round: None, used_up: None }.with_prose("The countdown is cancelled."))
    }

    /// Takes a round back, and tells everybody. `cause` is a sentence that says why.
    pub(super) fn void_round(&mut self, number: u32, cause: &str) -> Result<(), Refusal> {
        let (was_running, teams) = (self.state.running().is_some(), self.teams_of_seats());
        self.record(Change::Voided(number))?;
        self.countdown = None;
        let prose = format!("Round {number} does not count, and will be played again. {cause}");
        if was_running {
            self.announce_void_finish(&prose);
        }
        self.broadcast(Event::Voided { round: Some(number) }.with_prose(prose));
        self.announce_teams(&teams);
        Ok(())
    }

    /// Whether `auto=` is held after a void round. Only the host can end such a hold.
    pub(super) fn is_held_by_void(&self) -> bool {
        self.state.voided().is_some() && self.state.pause() == Some(Pause::Host)
    }
}
