//! A contest between programs. Places go by rounds solved and then by mean tries, so the better
//! strategy wins whatever its speed.

use super::{FormatRules, Lead};
use crate::room::round::Round;
use crate::room::snapshot::Snapshot;
use crate::room::totals::{Earned, Merit, Total};
use crate::room::{Codes, Late, Rank, RoomState, Scoring, SeatId, Settings};

pub struct Contest;

impl FormatRules for Contest {
    fn defaults(&self, settings: Settings) -> Settings {
        Settings {
            rounds: 100,
            auto: Some(0),
            codes: Codes::Each,
            move_seconds: Some(10),
            late: Late::Wait,
            rank: Rank::Tries,
            ..settings
        }
    }

    fn without_defaults(&self, settings: Settings) -> Settings {
        Settings { auto: None, move_seconds: None, ..settings }
    }

    fn is_for_programs(&self) -> bool {
        true
    }

    fn conflict(&self, settings: &Settings, _: bool) -> Option<&'static str> {
        Some(match settings {
            _ if settings.game.try_limit().is_none() => {
                "A contest goes by tries, which this game does not limit. Give format=race."
            }
            Settings { teams: Some(_), .. } => "A contest has no teams. Give teams=none.",
            Settings { rank: Rank::Time, .. } => {
                "Speed wins nothing in a contest. Give rank=tries."
            }
            Settings { codes: Codes::Players, .. } => {
                "In a contest the server chooses the codes. Give codes=each or codes=same."
            }
            _ => return None,
        })
    }

    fn scoring(&self, _: &RoomState) -> Scoring {
        Scoring::Solves
    }

    /// Between programs that solved as many rounds, the lower total is the lower mean.
    fn merit(&self, _: &[&Round], _: SeatId, earned: Earned) -> Merit {
        Merit(earned.solved.into(), u64::MAX - earned.tries as u64)
    }

    fn lead(&self, room: Snapshot, rows: &[Total]) -> Option<Lead> {
        let first = rows.first()?;
        let mean = first.earned.average_tries()?;
        let close = 1 + rows.iter().rposition(|row| is_too_close(first.earned, row.earned))?;
        let name = |row: &Total| room.name(row.seat);
        let who = match (first.is_tied, room.state.is_match_over()) {
            (true, _) => format!("{} ties for first", name(first)),
            (_, true) => format!("{} wins", name(first)),
            (_, false) => format!("{} leads", name(first)),
        };
        let doubt = match &rows[1..close] {
            [] => String::new(),
            [second] => format!(" It is too close to call between them and {}.", name(second)),
            _ => format!(" It is too close to call among the first {close}."),
        };
        let words = format!("{who}, with a mean of {mean:.2} tries.{doubt}");
        Some(Lead { words, too_close: (close > 1).then_some(close) })
    }

    fn has_match_table(&self, _: &Settings, _: usize) -> bool {
        true
    }
}

/// Whether luck could explain the gap between two programs. The margins of two independent means
/// add as the sides of a right triangle do.
fn is_too_close(leader: Earned, other: Earned) -> bool {
    let gap = (other.tries as f64 - leader.tries as f64) / f64::from(leader.solved);
    let margins = leader.margin().zip(other.margin());
    leader.solved == other.solved && margins.is_none_or(|(a, b)| gap <= a.hypot(b))
}
