//! `STANDINGS`: the table of the latest round. During a round it holds no secret and no guess.

use std::collections::HashMap;

use itertools::Itertools;

use super::pair_wording::why_for_player;
use super::situation::Reader;
use super::summary::{is_won_by_walkover, match_stage, round_game};
use super::top_five::TOP;
use crate::games::Game;
use crate::message::{Rival, RoundResult, Standings, StandingsRow};
use crate::protocol::{Maybe, Table, TrueOrNull, joined, seconds};
use crate::room::snapshot::Snapshot;
use crate::room::totals::Totals;
use crate::room::{RoomKind, SeatId};

/// The part of the standings that needs a pass over every seat, and is therefore cached.
#[derive(Debug, PartialEq)]
pub struct RoundOrder {
    /// The latest round's entrants, best first, and then the seats that wait. Each has its rank,
    /// and its points once the round is over.
    seats: Vec<(SeatId, usize, Option<u32>)>,
    indexes: HashMap<SeatId, usize>,
    dealt: usize,
    solvers: usize,
    players: usize,
    winner: Option<SeatId>,
    spread: Option<String>,
    /// In a knockout, how many players could still win.
    unbeaten: Option<usize>,
    has_new_teams: bool,
}

impl RoundOrder {
    pub fn of(room: Snapshot) -> Self {
        let state = room.state;
        let (all, round, rules) = (state.seats(), state.latest(), state.latest_rules());
        let entrant = |seat| round.and_then(|round| round.entrant(seat));
        let ranking = round.map(|round| round.ranking(all)).unwrap_or_default();
        let is_idle = |&seat: &SeatId| !round.is_some_and(|it| it.takes_part(seat));
        let waiting = all.held().filter(is_idle).filter(|&seat| !room.is_hidden(seat));
        let earned = |seat, placing| round.filter(|it| it.is_over())?.points(seat, placing);
        let seats: Vec<_> =
            (ranking.iter().map(|it| (it.seat, it.rank, earned(it.seat, Some(it)))))
                .chain(waiting.map(|seat| (seat, ranking.len() + 1, earned(seat, None))))
                .collect();
        let solvers = || ranking.iter().take_while(|it| it.solved_in.is_some()).map(|it| it.seat);
        let costs =
            solvers().filter_map(entrant).map(|it| it.game.summary().cost).sorted_unstable();
        Self {
            indexes: seats.iter().map(|&(seat, ..)| seat).zip(0..).collect(),
            seats,
            dealt: ranking.len(),
            solvers: solvers().count(),
            players: all.count() - room.hidden().filter(is_idle).count()
                + solvers().filter(|&seat| !all.is_held(seat)).count(),
            winner: (round.and_then(|round| rules.winner(round, ranking.first())))
                .filter(|&seat| !all.is_removed(seat)),
            unbeaten: (round.and_then(|round| rules.contenders(round)))
                .map(|seats| seats.into_iter().filter(|&seat| all.is_held(seat)).count()),
            has_new_teams: state.has_new_teams(),
            spread: joined(
                costs.dedup_with_count().map(|(solvers, cost)| format!("{cost}:{solvers}")),
            ),
        }
    }

    pub fn len(&self) -> usize {
        self.seats.len()
    }

    pub fn index_of(&self, seat: SeatId) -> Option<usize> {
        self.indexes.get(&seat).copied()
    }

    pub fn standings(
        &self,
        reader: Reader,
        totals: &Totals,
        rows: Table<StandingsRow>,
    ) -> Standings {
        let Reader { room, starts_in, .. } = reader;
        let (state, settings) = (room.state, room.state.latest_settings());
        let ended = state.latest().filter(|round| round.is_over());
        let result = |_| RoundResult {
            winner: self.winner.map(|seat| room.name(seat)),
            spread: self.spread.clone(),
            walkover: self.winner.filter(|&seat| is_won_by_walkover(state, seat)).map(|_| true),
        };
        Standings {
            room: room.code,
            starts_in,
            stage: room.stage(),
            situation: reader.situation(),
            allowed: state.running().map(|round| round.clock.seconds_allowed()),
            players: self.players,
            absent: (room.is_for_host && state.is_class()).then(|| room.hidden().count()),
            dealt: self.dealt,
            solvers: self.solvers,
            locked: state.is_locked(),
            game: round_game(state),
            rank: settings.rank,
            format: settings.format,
            with: match state.kind() {
                RoomKind::Hosted => None,
                RoomKind::Strangers => Some(Rival::Stranger),
                RoomKind::Friends => Some(Rival::Friend),
            },
            teams: settings.teams,
            auto: state.settings().auto,
            match_stage: match_stage(state),
            scorers: totals.scorers(),
            unbeaten: self.unbeaten,
            stake: state.latest().and_then(|round| {
                state.latest_rules().stake(state, round, round.pairs.seats().next()?)
            }),
            undecided: state.running().and_then(|round| round.pairs.undecided()),
            voided: state.voided().map(|round| round.number),
            voidable: state.voidable().map(|round| round.number),
            next_teams: state.settings().teams.filter(|_| self.has_new_teams),
            waiting_for: room.waiting_for(),
            going_over: reader.going_over,
            top: state.shows_top_only().then_some(TOP),
            result: Maybe(ended.map(result)),
            answer: Maybe(ended.and_then(|round| Some(round.shared_puzzle()?.answer()))),
            rows,
        }
    }

    pub fn row(&self, room: Snapshot, totals: &Totals, index: usize, is_own: bool) -> StandingsRow {
        let (state, (seat, rank, earned)) = (room.state, self.seats[index]);
        let entrant = state.latest().and_then(|round| round.entrant(seat));
        let (game, finish) = (entrant.map(|it| &it.game), entrant.and_then(|it| it.finish));
        let (progress, total) = (game.and_then(Game::progress), totals.of(seat));
        let is_over = state.running().is_none();
        let pairing = state.latest().and_then(|round| round.pairs.of(seat));
        let past_team = total.filter(|_| state.is_match_over()).and_then(|it| it.team);
        StandingsRow {
            rank,
            name: room.name(seat),
            solved: finish.is_some(),
            tries: game.map_or(0, Game::tries),
            filled: progress.map(|it| it.filled),
            right: progress.filter(|_| is_over).map(|it| it.right),
            // During a round, a score would tell others how many cells were wrong.
            score: progress.filter(|_| is_over || finish.is_some()).map(|it| it.score),
            seconds: finish.map(|finish| seconds(finish.time)),
            points: total.map_or(0, |it| it.earned.points),
            place: total.filter(|_| state.has_match_table()).map(|it| it.place),
            hints: game.map(|game| game.summary().hints).filter(|&hints| hints > 0),
            bot: TrueOrNull(state.seats().is_bot(seat)),
            state: room.seat_state(seat),
            you: TrueOrNull(is_own),
            seat: seat.number(),
            rematch: TrueOrNull(state.rematch().contains(&seat)),
            team: past_team.or(state.team_now(seat)),
            opponent: entrant.and(state.opponent(seat)).map(|other| room.name(other)),
            outcome: pairing.and_then(|it| it.outcome(seat)),
            title: pairing.map(|it| it.pair.is_title),
            reason: pairing.and_then(|it| it.verdict).map(|it| it.reason),
            stake: state.latest().and_then(|round| state.latest_rules().stake(state, round, seat)),
            why: pairing.filter(|_| is_own).and_then(|it| why_for_player(it, seat)),
            next_team: state.seats()[seat].team.filter(|_| self.has_new_teams),
            ending: state.latest().and_then(|round| round.ending(seat)),
            earned,
        }
    }
}
