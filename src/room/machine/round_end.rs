//! Ending a round, and telling everybody how it and the match came out.

use std::collections::HashMap;

use super::Room;
use crate::protocol::{Message, Refusal, count};
use crate::room::members::Member;
use crate::room::ranking::Placing;
use crate::room::round::Round;
use crate::room::{Change, MemberId};

impl Room {
    pub(super) fn end_round(&mut self) -> Result<(), Refusal> {
        self.record(Change::Ended)?;
        let ranking =
            self.state.rounds().last().map(|it| it.ranking(self.state.seats())).unwrap_or_default();
        let winner = ranking.first().filter(|placing| placing.solved_in.is_some());
        let placings: HashMap<_, _> =
            ranking.iter().map(|placing| (placing.seat, placing)).collect();
        let match_event = self.match_event();
        for (id, member) in self.members.list() {
            let own = member.seat.and_then(|seat| placings.get(&seat).copied());
            let finish =
                self.state.rounds().last().map(|round| self.finish_event(round, winner, own));
            for event in finish.into_iter().chain(match_event.clone()) {
                self.send_with_total(id, member, event);
            }
            self.answer_wait(id);
        }
        Ok(())
    }

    /// The event that names the winner of a match of several rounds, once it is over.
    pub(super) fn match_event(&mut self) -> Option<Message> {
        (self.state.is_match_over() && self.state.match_length() > 1)
            .then(|| self.views.match_event(&self.state))
    }

    /// Sends an event with the member's own place and total in the match, if they have those.
    pub(super) fn send_with_total(&mut self, id: MemberId, member: Member, event: Message) {
        let total = member.seat.and_then(|seat| self.views.totals(&self.state).of(seat));
        let event = event.with_some("place", total.map(|it| it.place));
        self.send(id, event.with_some("total", total.map(|it| it.earned.points)));
    }

    fn finish_event(
        &self,
        round: &Round,
        winner: Option<&Placing>,
        own: Option<&Placing>,
    ) -> Message {
        let game = |placing: Option<&Placing>| Some(&round.entrant(placing?.seat)?.game);
        let name = winner.map(|placing| &self.state.seats()[placing.seat].name);
        let prose = match name.zip(game(winner)) {
            Some((name, game)) => match game.progress() {
                Some(progress) => format!("{name} won with a score of {}.", progress.score),
                None => format!("{name} won in {}.", count(game.tries(), "try", "tries")),
            },
            None => "Nobody solved it.".into(),
        };
        let event = Message::event("finish").with("round", round.number).with("winner", name);
        let event = match game(own).map(|game| game.puzzle()).or(round.shared_puzzle().cloned()) {
            Some(puzzle) => puzzle.reveal(event),
            None => event,
        };
        event
            .with_some("rank", own.map(|placing| placing.rank))
            .with_some("points", own.map(|placing| placing.points))
            .with("last", self.state.is_match_over())
            .with_prose(prose)
    }
}
