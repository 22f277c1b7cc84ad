//! A room's results, for a spreadsheet or a script. Bots have no rows, and keep their ranks.

use std::borrow::Borrow;
use std::iter::once;
use std::slice::from_ref;
use std::sync::{Arc, Mutex, PoisonError};

use itertools::{Either, Itertools};
use serde::{Serialize, Serializer};

use super::flags::is_lucky;
use super::summary::stored_seat_state;
use crate::games::{Game, Move, Visibility};
use crate::protocol::{Message, RoomCode, Row, Table, Value, choices};
use crate::room::pairs::PairOutcome;
use crate::room::ranking::Placing;
use crate::room::round::{Entrant, Round};
use crate::room::totals::Totals;
use crate::room::{Codes, Format, RoomState, SeatId, Settings};

choices! {
    ExportFormat {
        Csv,
        Json,
    }
}

choices! {
    ExportTable {
        /// A row for each player in each round.
        Rounds,
        /// A row for each player in each match.
        Totals,
    }
}

pub struct Export {
    state: RoomState,
    /// Of a round that is still running.
    answers: Visibility,
    /// The totals of the match that was last asked for. Those of every match could be very large.
    latest: Mutex<Option<(u32, Arc<Totals>)>>,
}

/// The export of a room that no longer has all its games in memory.
#[derive(Clone, Copy, Debug)]
pub struct LargeExport {
    pub room: RoomCode,
    pub table: ExportTable,
    pub format: ExportFormat,
    /// Of the room's journal.
    pub size: usize,
}

/// One player's round. A removed player has no placing, and one with a bye is no entrant either.
struct Played<'a> {
    round: &'a Round,
    seat: SeatId,
    entrant: Option<&'a Entrant>,
    placing: Option<Placing>,
}

#[derive(Serialize)]
struct Detailed<'a> {
    #[serde(flatten)]
    row: Row<'a>,
    puzzle: Option<OrderedObject>,
    moves: Option<Vec<Timed>>,
}

/// A JSON object whose keys keep their order.
struct OrderedObject(Vec<(&'static str, Value)>);

impl Serialize for OrderedObject {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

#[derive(Serialize)]
struct Timed {
    #[serde(rename = "move")]
    made: String,
    seconds: Value,
}

impl Export {
    pub fn new(state: RoomState, answers: Visibility) -> Arc<Self> {
        Arc::new(Self { state, answers, latest: Mutex::default() })
    }

    /// The last line of a reply to `EXPORT`.
    pub fn reply(room: RoomCode, table: ExportTable, format: ExportFormat) -> Message {
        let reply = Message::ok("export").with("room", room).with("format", <&str>::from(format));
        reply.with("table", <&str>::from(table))
    }

    /// Of a room that is not large.
    pub fn table(&self, which: ExportTable) -> Table {
        match which {
            ExportTable::Rounds => self.rounds(self.state.rounds()),
            ExportTable::Totals => self.totals(1..=self.matches()),
        }
    }

    /// The table in parts, of which there is at least one. `rounds` must have all their games.
    pub fn tables<I: Iterator<Item: Borrow<Round>>>(
        self: &Arc<Self>,
        which: ExportTable,
        rounds: I,
    ) -> impl Iterator<Item = Table> + use<I> {
        let export = self.clone();
        match which {
            ExportTable::Rounds => Either::Left(
                once(self.rounds(&[]))
                    .chain(rounds.map(move |it| export.rounds(from_ref(it.borrow())))),
            ),
            ExportTable::Totals => Either::Right(self.totals_by_match()),
        }
    }

    fn totals_by_match(self: &Arc<Self>) -> impl Iterator<Item = Table> + use<> {
        let export = self.clone();
        let each = (1..=self.matches()).map(move |number| export.totals([number]));
        once(self.totals([])).chain(each)
    }

    /// The lines of the document. In JSON, that of the rounds has puzzles and moves, and the totals too.
    pub fn lines<I: Iterator<Item: Borrow<Round>>>(
        self: &Arc<Self>,
        code: RoomCode,
        which: ExportTable,
        format: ExportFormat,
        rounds: I,
    ) -> impl Iterator<Item = String> + use<I> {
        if format == ExportFormat::Csv {
            let lines = |(place, table): (usize, Table)| {
                table.csv().lines().skip(place.min(1)).map(String::from).collect_vec()
            };
            return Either::Left(self.tables(which, rounds).enumerate().flat_map(lines));
        }
        let (export, has_rounds) = (self.clone(), which == ExportTable::Rounds);
        let results = has_rounds.then(|| {
            let items = rounds.flat_map(move |round| export.details(round.borrow()));
            with_commas(items).chain(once(r#"],"totals":["#.into()))
        });
        let totals =
            self.totals_by_match().flat_map(|it| it.objects().map(|row| json(&row)).collect_vec());
        let opening =
            format!(r#"{{"room":"{code}","{}":["#, if has_rounds { "results" } else { "totals" });
        let lists = results.into_iter().flatten().chain(with_commas(totals));
        Either::Right(once(opening).chain(lists).chain(once("]}".into())))
    }

    fn details(&self, round: &Round) -> Vec<String> {
        let table = self.rounds(from_ref(round));
        table
            .objects()
            .zip(self.played(round))
            .map(|(row, played)| json(&self.detail(row, played)))
            .collect()
    }

    /// Whether any round was played with such settings. If none was, the columns for them are left out.
    fn has(&self, is_such: impl Fn(&Settings) -> bool) -> bool {
        self.state.rounds().iter().any(|round| is_such(&round.settings))
    }

    fn matches(&self) -> u32 {
        self.state.rounds().last().map_or(0, |round| round.match_number)
    }

    fn totals_of(&self, number: u32) -> Arc<Totals> {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|(other, _)| *other != number);
        latest
            .get_or_insert_with(|| (number, Totals::of_match(&self.state, number).into()))
            .1
            .clone()
    }

    fn totals(&self, matches: impl IntoIterator<Item = u32>) -> Table {
        let seats = self.state.seats();
        let matches =
            matches.into_iter().map(|number| (self.totals_of(number), number)).collect_vec();
        let rows = matches.iter().flat_map(|&(ref totals, number)| {
            totals.rows().iter().filter(|row| !seats.is_bot(row.seat)).map(move |row| {
                let is_past = number < self.matches() && seats.is_held(row.seat);
                let team = totals.teams().iter().find(|it| Some(it.team) == row.team);
                vec![
                    number.into(),
                    row.place.into(),
                    (&seats[row.seat].name).into(),
                    row.earned.points.into(),
                    row.earned.solved.into(),
                    row.earned.average_tries().into(),
                    if is_past { "done" } else { stored_seat_state(&self.state, row.seat) }.into(),
                    row.seat.into(),
                    row.team.into(),
                    team.map(|it| it.place).into(),
                    team.map(|it| it.points()).into(),
                ]
            })
        });
        let mut columns =
            vec!["match", "place", "name", "points", "solved", "average_tries", "state", "seat"];
        if self.has(|it| it.teams.is_some()) {
            columns.extend(["team", "team_place", "team_points"]);
        }
        Table::padded(columns, rows)
    }

    fn rounds(&self, rounds: &[Round]) -> Table {
        let mut columns = vec![
            "round", "rank", "name", "solved", "tries", "seconds", "points", "game", "score",
            "right", "hints", "flag", "match", "seat", "odds", "total", "place",
        ];
        if self.has(|it| {
            it.teams.is_some() || it.format == Format::Knockout || it.codes == Codes::Players
        }) {
            columns.extend(["team", "opponent", "outcome", "reason", "title", "chosen_by"]);
        }
        Table::padded(
            columns,
            rounds.iter().flat_map(|it| self.played(it)).map(|it| self.round_row(it)),
        )
    }

    fn round_row(&self, Played { round, seat, entrant, placing }: Played) -> Vec<Value> {
        let (game, finish) = (entrant.map(|it| &it.game), entrant.and_then(|it| it.finish));
        let progress = game.and_then(Game::progress).filter(|_| self.may_show(round));
        let total = self.totals_of(round.match_number).of(seat);
        let flags = [
            (entrant.is_some_and(|it| is_lucky(round, it)), "lucky"),
            (self.state.seats().is_removed(seat), "removed"),
            (!round.is_over(), "unfinished"),
        ];
        let flags = flags.iter().filter(|flag| flag.0).map(|flag| flag.1).join(" ");
        let (pairing, outcome) = (round.pairs.of(seat), round.pairs.outcome(seat));
        let points = placing
            .map(|it| it.points)
            .or(outcome.filter(|_| entrant.is_none()).map(PairOutcome::points));
        let name = |seat: Option<SeatId>| seat.map(|seat| &self.state.seats()[seat].name).into();
        vec![
            round.number.into(),
            placing.map(|it| it.rank).into(),
            name(Some(seat)),
            finish.is_some().into(),
            game.map_or(0, Game::tries).into(),
            finish.map(|finish| finish.time).into(),
            points.filter(|_| round.is_over()).into(),
            <&str>::from(round.puzzle.kind()).into(),
            progress.map(|it| it.score).into(),
            progress.map(|it| it.right).into(),
            game.map_or(0, |it| it.summary().hints).into(),
            Some(flags).filter(|flags| !flags.is_empty()).into(),
            round.match_number.into(),
            seat.into(),
            entrant.and_then(Entrant::odds).into(),
            total.map(|it| it.earned.points).into(),
            total.map(|it| it.place).into(),
            total.and_then(|it| it.team).into(),
            name(pairing.and_then(|it| it.pair.opponent(seat))),
            outcome.map(<&str>::from).into(),
            pairing.and_then(|it| it.verdict).map(|it| <&str>::from(it.reason)).into(),
            pairing.map(|it| it.pair.is_title).into(),
            name(round.choices.chooser(seat)),
        ]
    }

    /// Best first, then those with a bye, and then those who were removed.
    fn played<'a>(&'a self, round: &'a Round) -> impl Iterator<Item = Played<'a>> {
        let seats = self.state.seats();
        let ranked = round.ranking(seats).into_iter().map(|placing| (placing.seat, Some(placing)));
        let removed = round.entrants().map(|it| it.0).filter(|&seat| seats.is_removed(seat));
        let all = ranked.chain(round.byes(seats).chain(removed).map(|seat| (seat, None)));
        let people = all.filter(|&(seat, _)| !seats.is_bot(seat));
        people.map(move |(seat, placing)| Played {
            round,
            seat,
            entrant: round.entrant(seat),
            placing,
        })
    }

    fn detail<'r>(&self, row: Row<'r>, played: Played) -> Detailed<'r> {
        let entrant = played.entrant.filter(|_| self.may_show(played.round));
        let timed =
            |(made, &time): (Move, _)| Timed { made: made.to_string(), seconds: Value::from(time) };
        Detailed {
            row,
            puzzle: entrant.map(|it| OrderedObject(it.game.puzzle().export())),
            moves: entrant
                .map(|it| it.game.moves().into_iter().zip(&it.times).map(timed).collect()),
        }
    }

    /// A code that a player chose is theirs alone until its round ends.
    fn may_show(&self, round: &Round) -> bool {
        round.is_over()
            || self.answers == Visibility::Revealed && round.settings.codes != Codes::Players
    }
}

fn json(item: &impl Serialize) -> String {
    serde_json::to_string(item).unwrap_or_default()
}

fn with_commas(items: impl Iterator<Item = String>) -> impl Iterator<Item = String> {
    let mut items = items.peekable();
    std::iter::from_fn(move || Some(items.next()? + if items.peek().is_some() { "," } else { "" }))
}
