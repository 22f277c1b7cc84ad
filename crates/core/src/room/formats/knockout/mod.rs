//! A knockout. Each round pairs players who have the same record of wins and losses, and places
//! follow those records, so the winner of every pair finishes above its loser.

mod draw;
mod judge;

use itertools::Itertools;
use rand::Rng;

use super::{FormatRules, FutureRound};
use crate::message::{PairOutcome, Stake};
use crate::protocol::{Cause, Refusal};
use crate::room::pairs::Pairing;
use crate::room::ranking::Placing;
use crate::room::round::Round;
use crate::room::snapshot::Snapshot;
use crate::room::totals::{Earned, Merit};
use crate::room::{Late, Pair, RoomState, Scoring, SeatId, Settings, Verdict};

const MAX_PLAYERS: usize = 1024;

pub struct Knockout;

impl FormatRules for Knockout {
    fn conflict(&self, settings: &Settings, has_rounds: bool) -> Option<&'static str> {
        Some(match settings {
            _ if has_rounds => {
                "A knockout goes on until one player is unbeaten. Leave out rounds=."
            }
            _ if settings.game.reveals_answer() => {
                "In a knockout each pair has its own code. Leave out code=."
            }
            Settings { teams: Some(_), .. } => {
                "A knockout is played in pairs, so it has no teams. Give teams=none."
            }
            Settings { late: Late::Play, .. } => {
                "In a knockout a latecomer has no opponent until the next round. Give late=wait."
            }
            _ => return None,
        })
    }

    fn entrants(&self, room: Snapshot, _: &Settings) -> Result<Vec<SeatId>, Refusal> {
        let has_begun = !room.state.rounds_before_next().is_empty();
        let join = room.how_to_join();
        match (has_begun, room.present().count()) {
            (true, 0) => Err(Cause::Nobody.because(format!("Nobody is here to play. {join}"))),
            (false, ..2) => Err(Cause::KnockoutTooSmall
                .because(format!("A knockout needs at least two players. {join}"))),
            (true, _) | (false, ..=MAX_PLAYERS) => Ok(room.state.seats().held().collect()),
            _ => Err(Cause::Knockout.because(format!(
                "A knockout can have at most {MAX_PLAYERS} players. Give format=race."
            ))),
        }
    }

    fn pairs(&self, room: Snapshot, rng: &mut dyn Rng) -> Vec<Pair> {
        draw::pairs(room, rng)
    }

    fn match_length(&self, room: Snapshot) -> Option<u32> {
        Some(room.present().count().next_power_of_two().ilog2())
    }

    /// A match is finished under the rule that it began with.
    fn scoring(&self, state: &RoomState) -> Scoring {
        state.rounds_before_next().first().map_or(Scoring::Records, |round| round.scoring)
    }

    fn judge(
        &self,
        room: Snapshot,
        round: &Round,
        pairing: Pairing,
        is_final: bool,
    ) -> Option<Verdict> {
        judge::verdict(room, round, pairing, is_final)
    }

    /// A round of nothing but byes and walkovers needs no moves, so it stands.
    fn why_void(&self, round: &Round) -> Option<&'static str> {
        let is_contested = |it: &Pairing| it.pair.second.is_some() && !it.is_walkover();
        let has_moves = round.entrants().any(|(_, entrant)| entrant.has_moved());
        (!has_moves && round.pairs.all().iter().any(is_contested)).then_some("Nobody made a move.")
    }

    /// Only the last round has a winner, who is the champion.
    fn winner(&self, round: &Round, _: Option<&Placing>) -> Option<SeatId> {
        round.match_end.as_ref()?.champion.or_else(|| round.pairs.for_title().next()?.winner())
    }

    fn merit(&self, rounds: &[&Round], seat: SeatId, _: Earned) -> Merit {
        draw::merit(rounds, seat)
    }

    fn has_match_table(&self, _: &Settings, _: usize) -> bool {
        true
    }

    fn stake(&self, state: &RoomState, round: &Round, seat: SeatId) -> Option<Stake> {
        let Some(Pairing { pair, .. }) = round.pairs.of(seat) else {
            return round.entrant(seat).map(|_| Stake::Practice);
        };
        let rounds_after = round.settings.rounds.saturating_sub(round.number_in_match);
        let lost_semi_final = || {
            let before = state.rounds_of(round.match_number).into_iter().nth_back(1);
            before.and_then(|it| it.pairs.of(seat)).is_some_and(|it| it.pair.is_title)
        };
        Some(match round.scoring {
            _ if pair.is_title => title_stake(rounds_after),
            Scoring::Records if rounds_after == 0 && lost_semi_final() => Stake::ThirdPlace,
            _ => Stake::Places,
        })
    }

    fn contenders(&self, round: &Round) -> Option<Vec<SeatId>> {
        let in_title_pairs = round.pairs.for_title().flat_map(|it| it.pair.seats());
        Some(
            in_title_pairs
                .filter(|&it| round.pairs.outcome(it) != Some(PairOutcome::Lost))
                .collect(),
        )
    }

    fn rounds_to_come(&self, state: &RoomState) -> Result<Vec<FutureRound>, Refusal> {
        let latest = state.latest().into_iter().flat_map(|round| round.pairs.for_title());
        let mut sides = latest.map(Pairing::winner).collect_vec();
        let round = |rounds_after: usize| {
            let pairs = sides.chunks(2).map(|it| [0, 1].map(|side| *it.get(side)?)).collect_vec();
            sides = vec![None; pairs.len()];
            (title_stake(rounds_after as u32), pairs)
        };
        Ok((0..state.match_length() - state.played()).rev().map(round).collect())
    }

    fn check_admission(&self) -> Result<(), Refusal> {
        Err(Cause::PairsSet
            .because("This round's pairs are already set. That player can play in the next round."))
    }
}

fn title_stake(rounds_after: u32) -> Stake {
    match rounds_after {
        0 => Stake::Final,
        1 => Stake::SemiFinal,
        2 => Stake::QuarterFinal,
        _ => Stake::Title,
    }
}
