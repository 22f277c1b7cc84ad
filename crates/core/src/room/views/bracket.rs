//! `BRACKET`: the pairs of a knockout, round by round.

use super::pair_wording::{result, why};
use super::summary::match_stage;
use super::top_five::is_top_pair;
use crate::message::{Bracket, BracketRow};
use crate::protocol::{Refusal, TrueOrNull};
use crate::room::pairs::Pairing;
use crate::room::round::Round;
use crate::room::snapshot::Snapshot;
use crate::room::{BracketPart, Scoring, SeatId};

/// Shown instead of a removed player's name, which may be offensive. It cannot be a real name,
/// because names have no spaces.
const REMOVED: &str = "Removed player";

pub fn bracket(room: Snapshot, part: BracketPart, own: Option<SeatId>) -> Result<Bracket, Refusal> {
    let state = room.state;
    let (to_come, rounds) = (state.latest_rules().rounds_to_come(state)?, state.match_rounds());
    let rows = Rows { room, own };
    let mut found = Vec::new();
    match part {
        BracketPart::All => {
            rounds.iter().for_each(|it| found.extend(rows.of(it, it.pairs.all().iter().copied())))
        }
        BracketPart::Latest(most) => {
            let latest_first =
                rounds.iter().rev().flat_map(|it| rows.of(it, it.pairs.for_title().rev()));
            found.extend(latest_first.take(most));
            found.reverse();
        }
        BracketPart::Tree(most) => {
            for round in &rounds {
                // 0.2.0 drew each round at random, so its earlier rounds are no part of a tree.
                let fits =
                    round.scoring != Scoring::Pairs && round.pairs.for_title().count() <= most;
                if fits || round.number_in_match as usize == state.played() {
                    found.extend(rows.of(round, round.pairs.for_title().take(most)));
                }
            }
            for ((stake, pairs), ahead) in to_come.into_iter().zip(1..) {
                found.extend(pairs.iter().take(most).map(|&sides| BracketRow {
                    round: state.rounds().len() as u32 + ahead,
                    match_round: state.played() as u32 + ahead,
                    title: true,
                    stake: Some(stake),
                    title_pairs: pairs.len(),
                    to_come: TrueOrNull(true),
                    ..rows.with_sides(sides)
                }));
            }
        }
    }
    let rows = found.into_iter().filter(|it| !room.is_top_only() || is_top_pair(it)).collect();
    Ok(Bracket { room: room.code, state: state.stage(), stage: match_stage(state), rows })
}

/// Builds the rows that one reader gets.
#[derive(Clone, Copy)]
struct Rows<'a> {
    room: Snapshot<'a>,
    own: Option<SeatId>,
}

impl Rows<'_> {
    fn of(
        self,
        round: &Round,
        pairs: impl Iterator<Item = Pairing>,
    ) -> impl Iterator<Item = BracketRow> {
        let title_pairs = round.pairs.for_title().count();
        pairs.map(move |pairing| self.row(round, pairing, title_pairs))
    }

    fn row(self, round: &Round, pairing: Pairing, title_pairs: usize) -> BracketRow {
        let pair = pairing.pair;
        let is_final = pair.is_title && title_pairs == 1;
        let board = |seat| {
            let entrant = round.entrant(seat).filter(|_| is_final);
            entrant.map(|it| it.game.outline()).filter(|it| !it.is_empty())
        };
        let why = pairing.winner().and_then(|winner| {
            why(pairing, [&self.name(winner), &self.name(pair.opponent(winner)?)])
        });
        BracketRow {
            round: round.number,
            winner: pairing.winner().map(|seat| self.name(seat)),
            title: pair.is_title,
            reason: pairing.verdict.map(|it| it.reason),
            match_round: round.number_in_match,
            first_board: board(pair.first),
            second_board: pair.second.and_then(board),
            stake: self.room.state.latest_rules().stake(self.room.state, round, pair.first),
            why,
            first_result: result(pairing, pair.first),
            second_result: pair.second.and_then(|seat| result(pairing, seat)),
            title_pairs,
            ..self.with_sides([Some(pair.first), pair.second])
        }
    }

    fn with_sides(self, sides: [Option<SeatId>; 2]) -> BracketRow {
        let [first, second] = sides.map(|side| side.map(|seat| self.name(seat)));
        let [first_seat, second_seat] = sides.map(|side| side.map(SeatId::number));
        let you = TrueOrNull(self.own.is_some() && sides.contains(&self.own));
        BracketRow { first, second, first_seat, second_seat, you, ..BracketRow::default() }
    }

    fn name(self, seat: SeatId) -> String {
        match self.room.state.seats().is_removed(seat) {
            true => REMOVED.into(),
            false => self.room.name(seat).to_string(),
        }
    }
}
