//! Ending a round, and telling everybody how it and the match came out.

use std::collections::HashMap;

use super::{MatchResult, Room};
use crate::message::{Event, Finish, MatchWinner, Message, OwnTotal};
use crate::protocol::{Maybe, Refusal, count};
use crate::room::members::Member;
use crate::room::ranking::Placing;
use crate::room::round::Round;
use crate::room::views::match_winner;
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
        let match_winner = self.match_winner();
        for (id, member) in self.members.list() {
            let placing = member.seat.and_then(|seat| placings.get(&seat).copied());
            let total = self.own_total(member);
            if let Some(round) = self.state.rounds().last() {
                self.send(id, self.finish_event(round, winner, member.seat, placing, total));
            }
            if let Some(match_winner) = match_winner.clone() {
                self.announce_match(id, member, match_winner);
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

    /// The winner of a match that is more than one race, once it is over.
    pub(super) fn match_winner(&mut self) -> Option<(MatchWinner, String)> {
        self.match_result().map(|_| match_winner(&self.state, self.views.totals(&self.state)))
    }

    pub(super) fn announce_match(
        &mut self,
        id: MemberId,
        member: Member,
        (result, prose): (MatchWinner, String),
    ) {
        let own = Maybe(self.own_total(member));
        self.send(id, Event::Match { result, own }.with_prose(prose));
    }

    fn own_total(&mut self, member: Member) -> Option<OwnTotal> {
        let total = self.views.totals(&self.state).of(member.seat?)?;
        Some(OwnTotal { place: total.place, total: total.earned.points })
    }

    fn finish_event(
        &self,
        round: &Round,
        winner: Option<&Placing>,
        seat: Option<SeatId>,
        own: Option<&Placing>,
        total: Option<OwnTotal>,
    ) -> Message {
        let game = |placing: Option<&Placing>| Some(&round.entrant(placing?.seat)?.game);
        let name = |seat| self.name(seat);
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
        let puzzle = game(own).map(|game| game.puzzle()).or(round.shared_puzzle().cloned());
        let bye = || Some(round.pairs.outcome(seat?)?.points());
        let (pair, pair_prose) = seat.and_then(|seat| self.pair_result(round, seat)).unzip();
        let finish = Finish {
            round: round.number,
            winner: winner.map(name),
            answer: Maybe(puzzle.map(|it| it.answer())),
            rank: own.map(|placing| placing.rank),
            points: own.map(|placing| placing.points).or_else(bye),
            last: self.state.is_match_over(),
            pair: Maybe(pair),
            own: Maybe(total),
        };
        Event::Finish(Box::new(finish)).with_prose(pair_prose.unwrap_or(prose))
    }
}
