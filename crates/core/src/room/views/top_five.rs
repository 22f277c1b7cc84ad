//! What is left of the tables when the host keeps all but the top five off the wall.

use crate::message::{BracketRow, Standings, StandingsRow};
use crate::room::snapshot::Snapshot;
use crate::room::totals::Totals;

pub const TOP: usize = 5;
/// A tie that reaches past fifth place is shown if the table then has at most this many rows.
const TOP_WITH_TIE: usize = 8;

/// How many of the match's first rows are shown. Players who tie are shown or left out together,
/// and a player with no points is never shown.
pub fn top_places(room: Snapshot, totals: &Totals) -> usize {
    let (rows, top) = (totals.rows(), totals.top(TOP).len().min(totals.scorers()));
    let Some(last) = rows[..top].last() else { return 0 };
    // A tie that goes down to the last row would show who came last.
    let fits = top <= TOP || top <= TOP_WITH_TIE && top < rows.len();
    match fits || room.state.is_match_over() && last.place == 1 {
        true => top,
        false => rows.partition_point(|it| it.place < last.place),
    }
}

/// Leaves the solvers among the round's first rows, and the reader's own row. `places` is the result
/// of [`top_places`].
pub fn keep_top_rows(standings: &mut Standings, places: usize, is_watcher: bool) {
    let shown = |row: &StandingsRow| match row.you.0 {
        true => Some(row.clone()),
        false => row.solved.then(|| StandingsRow {
            place: row.place.filter(|&place| place <= places),
            opponent: None,
            ..row.clone()
        }),
    };
    standings.rows = standings.rows.iter().filter_map(shown).collect();
    // This field tells a wall to draw the bracket, which would name every loser.
    standings.unbeaten.take_if(|_| is_watcher);
}

/// Whether a pair is the reader's own, a semi-final or the final.
pub fn is_top_pair(pair: &BracketRow) -> bool {
    pair.you.0 || pair.title && 2 * pair.title_pairs <= TOP
}
