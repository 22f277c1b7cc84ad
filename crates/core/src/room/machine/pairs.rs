//! Deciding the pairs of a knockout, and the knockout itself. In a race there are none to decide.

use std::cmp::Ordering;

use super::Room;
use crate::message::{Event, PairOutcome, PairResult};
use crate::protocol::Refusal;
use crate::room::pairs::Pairing;
use crate::room::round::Round;
use crate::room::{Change, Pair, Rank, Reason, SeatId, Stage, Verdict};

impl Room {
    /// Decides a seat's pair, if both of its players have now finished.
    pub(super) fn decide_if_finished(&mut self, seat: SeatId) -> Result<(), Refusal> {
        let verdict = self.state.running().and_then(|round| {
            let Pairing { pair, .. } = round.pairs.of(seat).filter(|it| it.verdict.is_none())?;
            pair.seats().all(|it| !round.unfinished().contains(&it)).then(|| judge(round, pair))?
        });
        verdict.map_or(Ok(()), |verdict| self.decide(verdict))
    }

    pub(super) fn decide_the_rest(&mut self) -> Result<(), Refusal> {
        let round = self.require_round()?;
        let open = round.pairs.all().iter().filter(|it| it.verdict.is_none());
        let verdicts: Vec<_> = open.filter_map(|it| judge(round, it.pair)).collect();
        verdicts.into_iter().try_for_each(|verdict| self.record(Change::Decided(verdict)))
    }

    /// Awards a departed player's pair to their opponent. A pair that the player had already won
    /// stays won, unless the host removed the player.
    pub(super) fn forfeit(&mut self, seat: SeatId) -> Result<(), Refusal> {
        let seats = self.state.seats();
        let verdict = self.state.running().and_then(|round| {
            let pairing = round.pairs.of(seat)?;
            let is_open =
                pairing.verdict.is_none_or(|it| it.winner == seat && seats.is_removed(seat));
            let winner =
                pairing.pair.opponent(seat).filter(|&it| is_open && !seats.is_removed(it))?;
            Some(Verdict { winner, reason: Reason::Forfeit })
        });
        verdict.map_or(Ok(()), |verdict| self.decide(verdict))
    }

    /// Records a verdict and tells the pair's two players. If the round is about to end, `* finish`
    /// tells them instead.
    fn decide(&mut self, verdict: Verdict) -> Result<(), Refusal> {
        self.record(Change::Decided(verdict))?;
        let round = self.require_round()?;
        let seats = round.pairs.of(verdict.winner).filter(|_| !round.unfinished().is_empty());
        let seats = seats.into_iter().flat_map(|it| it.pair.seats());
        let event = |seat| {
            let (pair, prose) = self.pair_result(round, seat)?;
            Some((seat, Event::Decided { round: round.number, pair }.with_prose(prose)))
        };
        let events: Vec<_> =
            seats.filter(|&it| self.state.seats().is_held(it)).filter_map(event).collect();
        events.into_iter().for_each(|(seat, event)| self.send_to_seat(seat, event));
        Ok(())
    }

    /// Between rounds, ends a knockout if fewer than two unbeaten players are still seated.
    pub(super) fn end_knockout_if_won(&mut self) -> Result<(), Refusal> {
        let (seats, is_between) = (self.state.seats(), self.state.stage() == Stage::Between);
        let Some(round) =
            self.state.rounds().last().filter(|it| is_between && !it.pairs.all().is_empty())
        else {
            return Ok(());
        };
        let here: Vec<_> =
            round.pairs.unbeaten().filter(|&seat| seats.is_held(seat)).take(2).collect();
        let champion = match here[..] {
            [only] => Some(only),
            // Every unbeaten player has left. The pairs are in random order, so taking the first is
            // a fair draw.
            [] => round.pairs.unbeaten().find(|&seat| !seats.is_removed(seat)),
            _ => return Ok(()),
        };
        self.record(Change::KnockoutEnded(champion))
    }

    /// How a seat's pair came out, as fields and in words.
    pub(super) fn pair_result(&self, round: &Round, seat: SeatId) -> Option<(PairResult, String)> {
        let pairing = round.pairs.of(seat)?;
        let name = |seat| self.name(seat);
        let (opponent, outcome) = (pairing.pair.opponent(seat), pairing.outcome(seat));
        let prose = match (pairing.verdict.zip(opponent), outcome) {
            (Some((verdict, other)), Some(PairOutcome::Won)) => {
                format!("You beat {}: {}.", name(other), explain(round, verdict, ["you", "they"]))
            }
            (Some((verdict, other)), _) => {
                format!("{} beat you: {}.", name(other), explain(round, verdict, ["they", "you"]))
            }
            (None, _) => "You had a bye, which counts as a win.".into(),
        };
        let result = PairResult {
            opponent: opponent.map(name),
            outcome,
            reason: pairing.verdict.map(|it| it.reason),
            title: pairing.pair.is_title,
        };
        Some((result, prose))
    }
}

/// Who has won a pair as things stand. A bye has no verdict.
fn judge(round: &Round, pair: Pair) -> Option<Verdict> {
    let second = pair.second?;
    let (a, b) = (round.entrant(pair.first)?, round.entrant(second)?);
    let costs = a.game.summary().cost.cmp(&b.game.summary().cost);
    let (order, reason) = match (a.finish, b.finish) {
        (Some(_), Some(_)) if round.settings.rank == Rank::Tries && costs.is_ne() => {
            (costs, Reason::Tries)
        }
        (Some(a), Some(b)) => (a.order.cmp(&b.order), Reason::Time),
        (None, None) => (a.game.distance().cmp(&b.game.distance()), Reason::Nearer),
        (a, b) => (a.is_none().cmp(&b.is_none()), Reason::Solved),
    };
    let (first_wins, reason) = match order {
        Ordering::Equal => (pair.first_has_lot, Reason::Lot),
        order => (order.is_lt(), reason),
    };
    Some(Verdict { winner: if first_wins { pair.first } else { second }, reason })
}

fn explain(round: &Round, verdict: Verdict, [winner, loser]: [&str; 2]) -> String {
    let has_score = round.entrant(verdict.winner).is_some_and(|it| it.game.progress().is_some());
    match verdict.reason {
        Reason::Solved => format!("{winner} solved it, and {loser} did not"),
        Reason::Tries if has_score => format!("{winner} had the better score"),
        Reason::Tries => format!("{winner} took fewer tries"),
        Reason::Time if round.settings.rank == Rank::Tries => {
            format!("it was level, and {winner} solved it first")
        }
        Reason::Time => format!("{winner} solved it first"),
        Reason::Nearer if has_score => {
            format!("neither solved it, and {winner} had more right cells")
        }
        Reason::Nearer => format!("neither solved it, and {winner} had fewer codes left that fit"),
        Reason::Lot => "neither solved it or was nearer, so it was by lot".into(),
        Reason::Forfeit => format!("{loser} forfeited"),
    }
}
