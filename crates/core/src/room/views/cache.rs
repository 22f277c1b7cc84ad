//! Keeps the tables' orders until the room changes. Every page asks for the standings after each of
//! its moves, and a whole class asks at once when a round ends.

use super::match_table;
use super::round_table::RoundOrder;
use super::summary::Snapshot;
use crate::protocol::{Message, Table, Value};
use crate::room::totals::{Tally, Totals};
use crate::room::{Change, RoomState, SeatId};

/// More rows than any screen can show.
pub const WATCHED_ROWS: usize = 500;

#[derive(Debug, Default)]
pub struct ViewCache {
    tally: Option<Tally>,
    totals: Option<Totals>,
    order: Option<RoundOrder>,
    /// The second is for more rows than a watcher is sent, so that an unread event does not keep those.
    round_tables: [SharedRows; 2],
    match_table: SharedRows,
}

/// A table's first rows and how many those are. They are built once, for everybody who asks.
type SharedRows = Option<(Table, usize)>;

impl ViewCache {
    /// Forgets whatever a change that has just been applied may have altered.
    pub fn note(&mut self, change: &Change, state: &RoomState) {
        match change {
            Change::Moved(seat, _) => {
                let entrant = state.running().and_then(|round| round.entrant(*seat));
                self.order.take_if(|_| entrant.is_none_or(|it| it.finish.is_some()));
                // Most moves in a large room are made below the rows that anybody is shown.
                let index = self.order.as_ref().and_then(|order| order.index_of(*seat));
                for table in &mut self.round_tables {
                    table.take_if(|(_, length)| index.is_none_or(|index| index < *length));
                }
                self.match_table = None;
            }
            Change::Started(..) | Change::Ended | Change::KnockoutEnded(_) | Change::Removed(_) => {
                *self = Self::default()
            }
            _ => *self = Self { tally: self.tally.take(), ..Self::default() },
        }
    }

    /// Notes a change that moves nobody up or down, such as a dropped connection.
    pub fn forget_rows(&mut self) {
        (self.round_tables, self.match_table) = Default::default();
    }

    pub fn totals(&mut self, state: &RoomState) -> &Totals {
        totals(&mut self.tally, &mut self.totals, state)
    }

    /// The event that says who won a match that is over.
    pub fn match_event(&mut self, state: &RoomState) -> Message {
        match_table::with_result(Message::event("match"), state, self.totals(state))
    }

    /// Adds the first `most` rows of the latest round, and the row of `own`.
    pub fn with_standings(
        &mut self,
        message: Message,
        room: Snapshot,
        most: usize,
        own: Option<SeatId>,
    ) -> Message {
        let totals = totals(&mut self.tally, &mut self.totals, room.state);
        let order = &*self.order.get_or_insert_with(|| RoundOrder::of(room.state));
        debug_assert_eq!(*order, RoundOrder::of(room.state), "the cache is stale");
        let rows =
            Rows { shown: most.min(order.len()), own: own.and_then(|it| order.index_of(it)) };
        let row = |index, is_own| order.row(room, totals, index, is_own);
        let shared = &mut self.round_tables[usize::from(rows.shown > WATCHED_ROWS)];
        order.summarize(message, room, totals).with_table(rows.build(
            shared,
            RoundOrder::table,
            row,
        ))
    }

    /// Adds the first `most` rows of the match, whoever ties with the last, and the row of `own`.
    pub fn with_totals(
        &mut self,
        message: Message,
        room: Snapshot,
        most: usize,
        own: Option<SeatId>,
    ) -> Message {
        let totals = totals(&mut self.tally, &mut self.totals, room.state);
        let own = own.and_then(|seat| totals.index_of(seat));
        let rows = Rows { shown: totals.top(most).len(), own };
        let row = |index: usize, is_own| match_table::row(room, totals.rows()[index], is_own);
        let table = rows.build(&mut self.match_table, match_table::table, row);
        match_table::summarize(message, room.state, totals).with_table(table)
    }
}

fn totals<'a>(
    tally: &mut Option<Tally>,
    totals: &'a mut Option<Totals>,
    state: &RoomState,
) -> &'a Totals {
    totals.get_or_insert_with(|| {
        Totals::present(
            state,
            tally.get_or_insert_with(|| Tally::of(state.match_rounds(), state.seats())),
        )
    })
}

/// Which rows of a table one reader gets.
struct Rows {
    shown: usize,
    own: Option<usize>,
}

impl Rows {
    fn build<const N: usize>(
        self,
        shared: &mut SharedRows,
        table: fn(&mut dyn Iterator<Item = [Value; N]>) -> Table,
        row: impl Fn(usize, bool) -> [Value; N],
    ) -> Table {
        let first = |count| table(&mut (0..count).map(|index| row(index, false)));
        let own = self.own.map(|index| (index, row(index, true).into()));
        shared.take_if(|(_, length)| *length < self.shown);
        shared.get_or_insert_with(|| (first(self.shown), self.shown)).0.view(self.shown, own)
    }
}
