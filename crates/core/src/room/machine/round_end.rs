//! Ending a round, and telling everybody how it and the match came out.

use std::collections::HashMap;

use super::{MatchResult, Room};
use crate::protocol::{Message, Refusal, count};
use crate::room::members::Member;
use crate::room::ranking::Placing;
use crate::room::round::Round;
use crate::room::{Change, MemberId, SeatId};

impl Room {
    pub(super) fn end_round(&mut self) -> Result<(), Refusal> {
        self.decide_the_rest()?;
        self.record(Change::Ended)?;
        self.end_knockout_if_won()?;
        let ranking =
            self.state.rounds().last().map(|it| it.ranking(self.state.seats())).unwrap_or_default();
        let winner = ranking.first().filter(|placing| placing.solved_in.is_some());
        let placings: HashMap<_, _> =
            ranking.iter().map(|placing| (placing.seat, placing)).collect();
        let match_event = self.match_event();
        for (id, member) in self.members.list() {
            let own = member.seat.and_then(|seat| placings.get(&seat).copied());
            let finish = self
                .state
                .rounds()
                .last()
                .map(|round| self.finish_event(round, winner, member.seat, own));
            for event in finish.into_iter().chain(match_event.clone()) {
                self.send_with_total(id, member, event);
            }
            self.answer_wait(id);
        }
        Ok(())
    }

    pub(super) fn match_result(&mut self) -> Option<MatchResult> {
        let is_announced = self.state.is_match_over() && self.state.has_match_table();
        is_announced
            .then(|| self.views.totals(&self.state))
            .map(|it| (it.winner(), it.winning_team()))
    }

    /// The event that names the winner of a match that is more than one race, once it is over.
    pub(super) fn match_event(&mut self) -> Option<Message> {
        self.match_result().map(|_| self.views.match_event(&self.state))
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
        seat: Option<SeatId>,
        own: Option<&Placing>,
    ) -> Message {
        let game = |placing: Option<&Placing>| Some(&round.entrant(placing?.seat)?.game);
        let name = |seat| &self.state.seats()[seat].name;
        let pairing = seat.and_then(|seat| round.pairs.of(seat));
        let champion = round.match_end.as_ref().and_then(|end| end.champion);
        let (winner, prose) = match (pairing, winner.zip(game(winner))) {
            (Some(pairing), _) => (pairing.verdict.map(|it| it.winner), String::new()),
            _ if !round.pairs.all().is_empty() => {
                (champion, "Every pair is decided. BRACKET lists them.".into())
            }
            (_, Some((&Placing { seat, .. }, game))) => (
                Some(seat),
                match game.progress() {
                    Some(progress) => {
                        format!("{} won with a score of {}.", name(seat), progress.score)
                    }
                    None => {
                        format!("{} won in {}.", name(seat), count(game.tries(), "try", "tries"))
                    }
                },
            ),
            _ => (None, "Nobody solved it.".into()),
        };
        let event =
            Message::event("finish").with("round", round.number).with("winner", winner.map(name));
        let event = match game(own).map(|game| game.puzzle()).or(round.shared_puzzle().cloned()) {
            Some(puzzle) => puzzle.reveal(event),
            None => event,
        };
        let bye = || Some(round.pairs.outcome(seat?)?.points());
        let event = event
            .with_some("rank", own.map(|placing| placing.rank))
            .with_some("points", own.map(|placing| placing.points).or_else(bye))
            .with("last", self.state.is_match_over())
            .with_prose(prose);
        match seat {
            Some(seat) => self.with_outcome(event, round, seat),
            None => event,
        }
    }
}
