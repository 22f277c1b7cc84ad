//! Ending a round, and telling everybody how it and the match came out.

use std::collections::HashMap;

use super::{MatchResult, Room};
use crate::games::{Puzzle, Solution};
use crate::message::{Event, Finish, MatchWinner, Message, OwnTotal, Rank, Situation};
use crate::protocol::{Maybe, Refusal, count};
use crate::room::entrant::Entrant;
use crate::room::members::Member;
use crate::room::ranking::Placing;
use crate::room::round::Round;
use crate::room::views::match_winner;
use crate::room::{Change, MemberId, SeatId};

impl Room {
    pub(super) fn end_round(&mut self) -> Result<(), Refusal> {
        let round = self.require_round()?;
        if let Some(cause) = self.state.rules().why_void(round) {
            return self.void_round(round.number, cause);
        }
        self.decide_the_rest()?;
        self.record(Change::Ended)?;
        let ranking =
            self.state.latest().map(|it| it.ranking(self.state.seats())).unwrap_or_default();
        let winner =
            self.state.latest().and_then(|it| self.state.rules().winner(it, ranking.first()));
        let placings: HashMap<_, _> =
            ranking.iter().map(|placing| (placing.seat, placing)).collect();
        let match_winner = self.match_winner();
        for (id, member) in self.members.list() {
            let placing = member.seat.and_then(|seat| placings.get(&seat).copied());
            let total = self.own_total(member);
            if let Some(round) = self.state.rounds().last() {
                self.send(id, self.finish_event(round, winner, member, placing, total));
            }
            if let Some(match_winner) = match_winner.clone() {
                self.announce_match(id, member, match_winner);
            }
            self.answer_wait(id);
        }
        Ok(())
    }

    /// Sends the `* finish` of a round that was taken back while it ran, so that a script which
    /// knows nothing of void rounds still sees the round end.
    pub(super) fn announce_void_finish(&mut self, prose: &str) {
        for (id, member) in self.members.list() {
            let own = self.own_total(member).filter(|_| !self.state.is_match_over());
            let Some(round) = self.state.voided() else { return };
            let finish = Finish {
                round: round.number,
                winner: None,
                answer: answer(round, member.seat),
                rank: None,
                points: None,
                last: false,
                void: Some(true),
                pair: Maybe(None),
                own: Maybe(own),
            };
            self.send(id, Event::Finish(Box::new(finish)).with_prose(prose.to_owned()));
        }
    }

    pub(super) fn match_result(&mut self) -> Option<MatchResult> {
        let is_announced = self.state.is_match_over() && self.state.has_match_table();
        is_announced.then(|| self.with_totals(|_, it| (it.winner(), it.winning_team())))
    }

    /// The winner of a match that is more than one race, once it is over.
    pub(super) fn match_winner(&mut self) -> Option<(MatchWinner, String)> {
        self.match_result().map(|_| self.with_totals(match_winner))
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
        let total = self.with_totals(|_, totals| totals.of(member.seat?))?;
        Some(OwnTotal { place: total.place, total: total.earned.points })
    }

    fn finish_event(
        &self,
        round: &Round,
        winner: Option<SeatId>,
        member: Member,
        own: Option<&Placing>,
        total: Option<OwnTotal>,
    ) -> Message {
        let (seat, reader) = (member.seat, self.reader(member));
        let (pair, pair_prose) = seat.and_then(|seat| self.pair_result(round, seat)).unzip();
        let prose = pair_prose.unwrap_or_else(|| {
            let result = self.describe_result(round, winner);
            match reader.situation() {
                next @ Situation::Between => format!("{result} {}", reader.sentence(next)),
                _ if round.has_timed_out() => format!("{result} Time is up."),
                _ => result,
            }
        });
        let pairing = seat.and_then(|seat| round.pairs.of(seat));
        let winner = pairing.map_or(winner, |it| it.verdict.map(|verdict| verdict.winner));
        let finish = Finish {
            round: round.number,
            winner: winner.map(|seat| self.public_name(seat)),
            answer: answer(round, seat),
            rank: own.map(|placing| placing.rank),
            points: seat.and_then(|seat| round.points(seat, own)),
            last: self.state.is_match_over(),
            void: None,
            pair: Maybe(pair),
            own: Maybe(total),
        };
        Event::Finish(Box::new(finish)).with_prose(prose)
    }

    /// How a round came out, for somebody who was in no pair.
    fn describe_result(&self, round: &Round, winner: Option<SeatId>) -> String {
        if !round.pairs.all().is_empty() {
            return "Every pair is decided. BRACKET lists them.".into();
        }
        let Some((name, Entrant { game, finish, .. })) =
            winner.and_then(|it| Some((self.public_name(it), round.entrant(it)?)))
        else {
            return "Nobody solved it.".into();
        };
        match game.progress() {
            _ if let (Rank::Time, Some(finish)) = (round.settings.rank, finish) => {
                format!("{name} won in {:.1} seconds.", finish.time.as_secs_f64())
            }
            Some(progress) => format!("{name} won with a score of {}.", progress.score),
            None => format!("{name} won in {}.", count(game.tries(), "try", "tries")),
        }
    }
}

/// The answer that a member is shown after a round: that of their own game, or else the shared one.
fn answer(round: &Round, seat: Option<SeatId>) -> Maybe<Solution> {
    let own = seat.and_then(|seat| round.entrant(seat)).map(|it| it.game.puzzle());
    Maybe(own.as_ref().or(round.shared_puzzle()).map(Puzzle::answer))
}
