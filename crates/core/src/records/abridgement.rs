//! The record that stands in for the games of some rounds.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Result, damaged};
use crate::room::{Abridgement, Performance, SeatId, SortKey, Team};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AbridgementRecord {
    rounds: Vec<(Vec<PerformanceRecord>, usize)>,
    movers: Vec<u32>,
    size: usize,
}

/// A year has tens of thousands of these, so they have no keys. The fields are the seat, a solver's
/// cost and order, another's right cells, the tries, the team, `took_part` and `was_removed`.
#[derive(Serialize, Deserialize)]
struct PerformanceRecord(u32, Option<(usize, u32)>, Option<usize>, usize, Option<u8>, bool, bool);

impl AbridgementRecord {
    pub fn encode(Abridgement { rounds, movers, size }: &Abridgement) -> Self {
        let row =
            |&Performance { key, seat, tries, team, took_part, was_removed }: &Performance| {
                let (solved, right) = match key {
                    SortKey::Solved { cost, order } => (Some((cost, order)), None),
                    SortKey::Unsolved { right } => (None, right.0),
                };
                let team = team.map(|it| it.index() as u8);
                PerformanceRecord(seat.0, solved, right, tries, team, took_part, was_removed)
            };
        let rounds = rounds.iter().map(|(order, worth)| (order.iter().map(row).collect(), *worth));
        Self {
            rounds: rounds.collect(),
            movers: movers.iter().map(|it| it.0).collect(),
            size: *size,
        }
    }

    pub fn decode(self) -> Result<Abridgement> {
        let row = |PerformanceRecord(seat, solved, right, tries, team, took_part, was_removed)| {
            let unsolved = SortKey::Unsolved { right: Reverse(right) };
            let key = solved.map_or(unsolved, |(cost, order)| SortKey::Solved { cost, order });
            let team = team.map(|it| Team::new(it).ok_or_else(|| damaged("it names no team")));
            let (seat, team) = (SeatId(seat), team.transpose()?);
            Result::<_>::Ok(Performance { key, seat, tries, team, took_part, was_removed })
        };
        let round = |(order, worth): (Vec<_>, usize)| {
            order.into_iter().map(row).try_collect().map(|order| (order, worth))
        };
        let rounds = self.rounds.into_iter().map(round).try_collect()?;
        Ok(Abridgement {
            rounds,
            movers: self.movers.into_iter().map(SeatId).collect(),
            size: self.size,
        })
    }
}
