//! The teams' table in a match.

use std::cmp::Ordering;

use crate::message::Team;
use crate::protocol::two_places;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TeamTotal {
    pub team: Team,
    /// Teams with the same mean share a place.
    pub place: usize,
    pub is_tied: bool,
    pub players: u32,
    sum: u64,
}

impl TeamTotal {
    /// The table of these teams, best first, from each player's team and points.
    pub fn table(count: Option<u8>, players: impl Iterator<Item = (Team, u32)>) -> Vec<Self> {
        let empty = |team| Self { team, place: 0, is_tied: false, players: 0, sum: 0 };
        let mut rows: Vec<_> = Team::first(count).map(empty).collect();
        for (team, points) in players {
            if let Some(row) = rows.get_mut(team.index()) {
                (row.players, row.sum) = (row.players + 1, row.sum + u64::from(points));
            }
        }
        let all = rows.clone();
        for row in &mut rows {
            let count = |order| all.iter().filter(|other| other.compare(row) == order).count();
            (row.place, row.is_tied) = (1 + count(Ordering::Greater), count(Ordering::Equal) > 1);
        }
        rows.sort_by_key(|row| row.place);
        rows
    }

    /// The mean of its players' points.
    pub fn points(&self) -> f64 {
        two_places(self.sum as f64 / f64::from(self.players.max(1)))
    }

    pub fn has_won(&self) -> bool {
        self.place == 1 && !self.is_tied && self.sum > 0
    }

    /// Compares two teams' mean points exactly, without rounding.
    fn compare(&self, other: &Self) -> Ordering {
        let scaled = |row: &Self, by: &Self| row.sum * u64::from(by.players.max(1));
        scaled(self, other).cmp(&scaled(other, self))
    }
}
