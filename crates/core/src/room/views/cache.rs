//! Caches the tables until the room changes. Every page asks for the standings after each of its
//! moves, and a whole class asks at once when a round ends.

use super::match_table;
use super::round_table::RoundOrder;
use super::situation::Reader;
use super::top_five::{TOP, keep_top_rows, top_places};
use crate::message::{Message, Standings, StandingsRow, TotalRow};
use crate::protocol::Table;
use crate::room::snapshot::Snapshot;
use crate::room::totals::{Tally, Totals};
use crate::room::{Change, RoomState, SeatId, Stage};

/// How many rows a watcher is sent. This is more than a projector can show.
pub const WATCHED_ROWS: usize = 500;

#[derive(Debug, Default)]
pub struct ViewCache {
    tally: Option<Tally>,
    totals: Option<Totals>,
    order: Option<RoundOrder>,
    /// The standings of up to `WATCHED_ROWS` rows, and those of more. They are cached apart so that
    /// a watcher's unread event does not keep the longer table in memory.
    round_tables: [SharedRows<StandingsRow>; 2],
    match_table: SharedRows<TotalRow>,
}

/// A table's first rows. They are built once, for everybody who asks.
type SharedRows<R> = Option<Table<R>>;

impl ViewCache {
    /// Forgets whatever a change that has just been applied may have altered.
    pub fn note(&mut self, change: &Change, state: &RoomState) {
        match change {
            Change::Moved(seat, _) => {
                let entrant = state.running().and_then(|round| round.entrant(*seat));
                self.order.take_if(|_| entrant.is_none_or(|it| it.finish.is_some()));
                // Keep the cached rows if the player is ranked below them, as most are in a large
                // room.
                let index = self.order.as_ref().and_then(|order| order.index_of(*seat));
                for table in &mut self.round_tables {
                    table.take_if(|rows| index.is_none_or(|index| index < rows.len()));
                }
                self.match_table = None;
            }
            Change::Started(..)
            | Change::Ended
            | Change::Voided(_)
            | Change::LessonEnded
            | Change::Removed(_)
            | Change::Restored(_) => *self = Self::default(),
            _ => self.forget_order(),
        }
    }

    /// Keeps only what the finished rounds gave. Call it when the tables gain or lose a row.
    pub fn forget_order(&mut self) {
        *self = Self { tally: self.tally.take(), ..Self::default() };
    }

    /// Drops the cached rows but keeps their order. Call it after a change that alters no rank,
    /// such as a dropped connection.
    pub fn forget_rows(&mut self) {
        (self.round_tables, self.match_table) = Default::default();
    }

    pub fn totals(&mut self, room: Snapshot) -> &Totals {
        totals(&mut self.tally, &mut self.totals, room)
    }

    /// The first `most` rows of the latest round, and the reader's own.
    pub fn standings(&mut self, reader: Reader, most: usize) -> Standings {
        let Reader { room, seat: own, .. } = reader;
        // The lobby ranks nobody, so it keeps every row.
        let is_cut = room.is_top_only() && room.state.stage() != Stage::Lobby;
        let most = if is_cut { most.min(TOP) } else { most };
        let totals = totals(&mut self.tally, &mut self.totals, room);
        let order = &*self.order.get_or_insert_with(|| RoundOrder::of(room));
        debug_assert_eq!(*order, RoundOrder::of(room), "the cache is stale");
        let rows =
            Rows { shown: most.min(order.len()), own: own.and_then(|it| order.index_of(it)) };
        let row = |index, is_own| order.row(room, totals, index, is_own);
        let shared = &mut self.round_tables[usize::from(rows.shown > WATCHED_ROWS)];
        let mut standings = order.standings(reader, totals, rows.build(room, shared, row));
        if is_cut {
            keep_top_rows(&mut standings, top_places(room, totals), own.is_none());
        }
        standings
    }

    /// The first `most` rows of the match, whoever ties with the last, and the row of `own`.
    pub fn match_table(&mut self, room: Snapshot, most: usize, own: Option<SeatId>) -> Message {
        let totals = totals(&mut self.tally, &mut self.totals, room);
        let own = own.and_then(|seat| totals.index_of(seat));
        let most = if room.is_top_only() { most.min(top_places(room, totals)) } else { most };
        let rows = Rows { shown: totals.top(most).len(), own };
        let row = |index: usize, is_own| match_table::row(room, totals.rows()[index], is_own);
        match_table::reply(room, totals, rows.build(room, &mut self.match_table, row))
    }
}

fn totals<'a>(
    tally: &mut Option<Tally>,
    totals: &'a mut Option<Totals>,
    room: Snapshot,
) -> &'a Totals {
    let state = room.state;
    totals.get_or_insert_with(|| {
        Totals::present(
            state,
            tally.get_or_insert_with(|| Tally::of(&state.match_rounds(), state.seats())),
            |seat| room.is_hidden(seat),
        )
    })
}

/// Which rows of a table one reader gets.
struct Rows {
    shown: usize,
    own: Option<usize>,
}

impl Rows {
    fn build<R>(
        self,
        room: Snapshot,
        shared: &mut SharedRows<R>,
        row: impl Fn(usize, bool) -> R,
    ) -> Table<R> {
        let first = || (0..self.shown).map(|index| row(index, false)).collect();
        let own = self.own.map(|index| (index, row(index, true)));
        // The host's rows may name absent pupils, so they must not be shared.
        if room.is_for_host && room.state.is_class() {
            return Table::view(&first(), self.shown, own);
        }
        shared.take_if(|rows| rows.len() < self.shown);
        shared.get_or_insert_with(first).view(self.shown, own)
    }
}
