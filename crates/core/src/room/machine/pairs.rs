//! Recording the verdicts that the format gives on a round's pairs, and announcing them.

use super::Room;
use crate::message::{Event, PairOutcome, PairResult};
use crate::protocol::Refusal;
use crate::room::round::Round;
use crate::room::views::why_for_player;
use crate::room::{Change, SeatId};

impl Room {
    /// Decides a seat's pair if that is due, and tells its two players. If the round is about to
    /// end, `* finish` tells them instead.
    pub(super) fn judge_pair(&mut self, seat: SeatId) -> Result<(), Refusal> {
        let verdict = self.state.running().and_then(|round| {
            self.state.rules().judge(self.snapshot(), round, round.pairs.of(seat)?, false)
        });
        let Some(verdict) = verdict else { return Ok(()) };
        self.record(Change::Decided(verdict))?;
        let round = self.require_round()?;
        let pairing = round.pairs.of(seat).filter(|_| !round.unfinished().is_empty());
        let event = |seat| {
            let (pair, mut prose) = self.pair_result(round, seat)?;
            if round.unfinished().contains(&seat) {
                prose += " Play on for practice, or type GIVEUP.";
            }
            Some((seat, Event::Decided { round: round.number, pair }.with_prose(prose)))
        };
        let events: Vec<_> =
            pairing.iter().flat_map(|it| it.pair.seats()).filter_map(event).collect();
        events.into_iter().for_each(|(seat, event)| self.send_to_seat(seat, event));
        Ok(())
    }

    pub(super) fn decide_the_rest(&mut self) -> Result<(), Refusal> {
        let (round, rules) = (self.require_round()?, self.state.rules());
        let judge = |&pairing| rules.judge(self.snapshot(), round, pairing, true);
        let verdicts: Vec<_> = round.pairs.all().iter().filter_map(judge).collect();
        verdicts.into_iter().try_for_each(|verdict| self.record(Change::Decided(verdict)))
    }

    /// Tells the host when every pair is decided, and the round goes on only for practice games.
    pub(super) fn report_settled(&mut self) {
        let settled = self.state.running().filter(|round| round.pairs.undecided() == Some(0));
        let told = self.members.host().zip(settled.map(|round| round.number));
        let was_told = std::mem::replace(&mut self.reported_settled, told.map(|it| it.1));
        if let Some((host, round)) = told.filter(|it| was_told != Some(it.1)) {
            let prose =
                "Every pair is decided, and the other games are practice. END stops the round.";
            self.send(host, Event::Settled { round }.with_prose(prose));
        }
    }

    /// How a seat's pair came out, as fields and in words.
    pub(super) fn pair_result(&self, round: &Round, seat: SeatId) -> Option<(PairResult, String)> {
        let pairing = round.pairs.of(seat)?;
        let opponent = pairing.pair.opponent(seat).map(|other| self.public_name(other));
        let (outcome, why) =
            (pairing.outcome(seat), why_for_player(pairing, seat).unwrap_or_default());
        let prose = match (&opponent, outcome) {
            (Some(other), Some(PairOutcome::Won)) => format!("You beat {other}: {why}."),
            (Some(other), _) => format!("{other} beat you: {why}."),
            (None, _) => "You had a bye, which counts as a win.".into(),
        };
        let reason = pairing.verdict.map(|it| it.reason);
        Some((PairResult { opponent, outcome, reason, title: pairing.pair.is_title }, prose))
    }
}
