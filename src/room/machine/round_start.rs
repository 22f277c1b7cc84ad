//! Starting a round, and dealing players into it.

use rand::Rng;

use super::{Answer, Room};
use crate::games::Puzzle;
use crate::protocol::{Message, Refusal};
use crate::room::round::Round;
use crate::room::views::with_game;
use crate::room::{Change, SeatId, Settings};

impl Room {
    pub(super) fn entrants(&self, settings: &Settings) -> Result<Vec<SeatId>, Refusal> {
        self.state.rules().entrants(self.code, &self.state, settings)
    }

    pub(super) fn start_round(
        &mut self,
        settings: Settings,
        puzzle: Puzzle,
        rng: &mut dyn Rng,
    ) -> Answer {
        let entrants = self.entrants(&settings)?;
        self.record(Change::Configured(Box::new(settings)))?;
        self.record(Change::Started(Box::new(puzzle), self.state.rules().scoring()))?;
        entrants.iter().try_for_each(|&seat| self.admit(seat, rng))?;
        let round = self.require_round()?;
        let event = with_game(with_number(Message::event("start"), round), &self.state);
        let (round, seconds) = (round.number, round.clock.seconds_allowed());
        self.send_to_watchers(event.with("seconds", seconds).into(), |member| {
            member.seat.is_none()
        });
        Ok(Message::ok("round").with("round", round).with("players", entrants.len()))
    }

    /// Deals a seat into the running round.
    pub(super) fn admit(&mut self, seat: SeatId, rng: &mut dyn Rng) -> Result<(), Refusal> {
        let round = self.require_round()?;
        let own = round.shared_puzzle().is_none().then(|| Box::new(round.puzzle.equivalent(rng)));
        self.record(Change::Dealt(seat, own))?;
        if let Some(member) = self.members.in_seat(seat)
            && let Some(event) = self.introduce(Message::event("start"), seat)
        {
            self.send(member, event);
            self.answer_wait(member);
        }
        Ok(())
    }

    /// Describes the game that a seat has yet to finish, if it has one.
    pub(super) fn introduce(&self, message: Message, seat: SeatId) -> Option<Message> {
        let round = self.state.running().filter(|round| round.unfinished().contains(&seat))?;
        let puzzle = round.entrant(seat)?.game.puzzle();
        let message = puzzle.introduce(with_number(message, round));
        Some(message.with("seconds", round.clock.seconds_left(self.now)))
    }
}

/// In a rematch, a round has a second number that counts from 1 again.
fn with_number(message: Message, round: &Round) -> Message {
    let in_match = Some(round.number_in_match).filter(|&number| number != round.number);
    message.with("round", round.number).with_some("match_round", in_match)
}
