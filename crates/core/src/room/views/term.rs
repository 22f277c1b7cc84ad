//! The term's table: a row for each seat, and a column for each match.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use crate::message::{MatchColumns, TermRow};
use crate::room::totals::{Total, Totals};
use crate::room::{RoomState, Round, SeatId};

/// The headings of the match columns, and the rows in the order of joining. A match that is still
/// going on counts as it stands after its finished rounds.
pub fn term(state: &RoomState, date: impl Fn(&Round) -> String) -> (Arc<[String]>, Vec<TermRow>) {
    let seats = state.seats();
    let blank = |seat: SeatId| TermRow {
        student: seats.pupils().get(&seat).and_then(|it| it.student.clone()),
        name: seats[seat].name.to_string(),
        full_name: seats.full_name(seat),
        ..TermRow::default()
    };
    let people = seats.held().filter(|&seat| !seats.is_bot(seat));
    let mut rows: BTreeMap<_, _> = people.map(|seat| (seat, blank(seat))).collect();
    let mut headings = Vec::new();
    for number in 1..=state.matches() {
        let rounds = state.rounds_of(number);
        let Some(first) = rounds.first().filter(|it| it.is_over()) else { continue };
        let played = people_who_played(state, number, &rounds);
        for total in played.iter().filter(|it| !seats.is_erased(it.seat)) {
            let ahead = played.partition_point(|other| other.place < total.place);
            let points = (played.len() - ahead) as u32;
            let row = rows.entry(total.seat).or_insert_with(|| blank(total.seat));
            row.matches += 1;
            row.solved += total.earned.solved;
            row.points += points;
            row.by_match.points.insert(headings.len(), points);
        }
        let is_over = rounds.last().is_some_and(|it| it.match_end.is_some());
        let note = if is_over { "" } else { " unfinished" };
        headings.push(format!("{number} ({}{note})", date(first)));
    }
    let headings = Arc::<[_]>::from(headings);
    let headed = |row: TermRow| TermRow {
        by_match: MatchColumns { headings: headings.clone(), ..row.by_match },
        ..row
    };
    (headings.clone(), rows.into_values().map(headed).collect())
}

/// The rows of a match, best first, without bots and those who were in none of its finished rounds.
fn people_who_played(state: &RoomState, number: u32, rounds: &[&Round]) -> Vec<Total> {
    let (seats, finished) = (state.seats(), rounds.iter().filter(|it| it.is_over()));
    let ranked: HashSet<_> = finished.flat_map(|it| it.ranking(seats)).map(|it| it.seat).collect();
    let has_played = |row: &Total| ranked.contains(&row.seat) && !seats.is_bot(row.seat);
    Totals::of_match(state, number).rows().iter().copied().filter(has_played).collect()
}
