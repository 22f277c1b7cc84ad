//! A room's results, for a spreadsheet or a script. Bots get no rows, but still count in the ranks.

use std::borrow::Borrow;
use std::iter::once;
use std::sync::{Arc, Mutex, PoisonError};

use itertools::{Either, Itertools};
use jiff::ZonedDateTime;
use serde::Serialize;

use super::flags::is_lucky;
use super::summary::stored_seat_state;
use super::term::term;
use crate::games::{Game, Move, PuzzleExport, Visibility};
use crate::message::{
    ExportFormat, ExportRow, ExportTable, MatchColumns, MatchExportRow, Message, Reply,
    RivalColumns, RoundExportRow, SeatState, TeamColumns, TermRow,
};
use crate::protocol::{Maybe, RoomCode, Table, Value, cells, columns, csv, seconds};
use crate::room::entrant::Entrant;
use crate::room::ranking::Placing;
use crate::room::round::Round;
use crate::room::totals::Totals;
use crate::room::{Codes, ExportOptions, RoomState, SeatId};

pub struct Export {
    state: RoomState,
    /// Whether to show the answers and moves of a round that is still running.
    answers: Visibility,
    /// When the room was opened, in the time zone that the dates are for.
    opened: ZonedDateTime,
    /// Whether the tables have the [`TeamColumns`].
    has_teams: bool,
    /// Whether they have the [`RivalColumns`].
    has_rivals: bool,
    /// The totals of the match that was last asked for. Caching every match could take much memory.
    latest: Mutex<Option<(u32, Arc<Totals>)>>,
}

/// An export that a room has allowed. The server makes it from the room's journal, because a large
/// room does not keep every game in memory.
#[derive(Clone, Copy, Debug)]
pub struct ExportRequest {
    pub room: RoomCode,
    pub options: ExportOptions,
    /// About how many bytes the room's journal has, or the table if that is larger.
    pub size: usize,
    /// About how many bytes the table has.
    pub table_size: usize,
}

/// One player's part in a round. A removed or absent player has no `placing`. One who has a place in
/// a pair but was not dealt in has no `entrant` either.
struct Played<'a> {
    round: &'a Round,
    seat: SeatId,
    entrant: Option<&'a Entrant>,
    placing: Option<Placing>,
}

#[derive(Serialize)]
struct Detailed {
    #[serde(flatten)]
    row: RoundExportRow,
    puzzle: Option<PuzzleExport>,
    moves: Option<Vec<Timed>>,
}

#[derive(Serialize)]
struct Timed {
    #[serde(rename = "move")]
    made: String,
    seconds: f64,
}

impl Export {
    pub fn new(state: RoomState, answers: Visibility, opened: ZonedDateTime) -> Arc<Self> {
        let any = |is_such: fn(&Round) -> bool| state.rounds().iter().any(is_such);
        let has_teams = any(|it| it.settings.teams.is_some());
        let has_rivals = has_teams
            || any(|it| !it.pairs.all().is_empty() || it.settings.codes == Codes::Players);
        Arc::new(Self { state, answers, opened, has_teams, has_rivals, latest: Mutex::default() })
    }

    /// The reply to `EXPORT` without its rows and lines, for [`stream`](crate::message::stream).
    pub fn reply(room: RoomCode, table: ExportTable, format: ExportFormat) -> Message {
        Reply::Export { room, format, table, rows: Table::from_iter([]) }.into()
    }

    /// The table in parts. `rounds` must have all their games.
    pub fn tables<I: Iterator<Item: Borrow<Round>>>(
        self: &Arc<Self>,
        which: ExportTable,
        rounds: I,
    ) -> impl Iterator<Item = Table<ExportRow>> + use<I> {
        let export = self.clone();
        match which {
            ExportTable::Rounds => Either::Left(rounds.map(move |it| export.round(it.borrow()))),
            ExportTable::Totals => Either::Right(Either::Left(self.totals_by_match())),
            ExportTable::Term => {
                let rows =
                    self.term().1.into_iter().map(|row| Table::from_iter([ExportRow::Term(row)]));
                Either::Right(Either::Right(rows))
            }
        }
    }

    fn term(&self) -> (Arc<[String]>, Vec<TermRow>) {
        term(&self.state, |round| self.date(round))
    }

    /// The day on which a round started.
    fn date(&self, round: &Round) -> String {
        self.opened.checked_add(round.started).map(|it| it.date().to_string()).unwrap_or_default()
    }

    fn totals_by_match(self: &Arc<Self>) -> impl Iterator<Item = Table<ExportRow>> + use<> {
        let export = self.clone();
        (1..=self.state.matches()).map(move |number| export.totals(number))
    }

    /// The lines of the CSV or JSON file. The JSON for the rounds also has the puzzles, the moves
    /// and the totals.
    pub fn lines<I: Iterator<Item: Borrow<Round>>>(
        self: &Arc<Self>,
        code: RoomCode,
        which: ExportTable,
        format: ExportFormat,
        rounds: I,
    ) -> impl Iterator<Item = String> + use<I> {
        if format == ExportFormat::Csv {
            let lines = |table: Table<ExportRow>| csv_lines(table.iter().map(cells));
            let rows = self.tables(which, rounds).flat_map(lines);
            return Either::Left(csv_lines([self.header(which)]).into_iter().chain(rows));
        }
        let (export, has_rounds) = (self.clone(), which == ExportTable::Rounds);
        let results = has_rounds.then(|| {
            let items = rounds.flat_map(move |round| export.details(round.borrow()));
            with_commas(items).chain(once(r#"],"totals":["#.into()))
        });
        let summary = if has_rounds { ExportTable::Totals } else { which };
        let totals = self.tables(summary, std::iter::empty::<Round>());
        let totals = totals.flat_map(|it| it.iter().map(|row| json(&row)).collect_vec());
        let key = if has_rounds { "results" } else { which.into() };
        let opening = format!(r#"{{"room":"{code}","{key}":["#);
        let lists = results.into_iter().flatten().chain(with_commas(totals));
        Either::Right(once(opening).chain(lists).chain(once("]}".into())))
    }

    fn details(&self, round: &Round) -> Vec<String> {
        self.played(round).map(|played| json(&self.detail(played))).collect()
    }

    /// The names of a table's columns, which a CSV file has even if it has no rows.
    fn header(&self, which: ExportTable) -> Vec<Value> {
        let names = match which {
            ExportTable::Rounds => columns(&RoundExportRow {
                rivals: Maybe(self.has_rivals.then(RivalColumns::default)),
                ..RoundExportRow::default()
            }),
            ExportTable::Totals => columns(&MatchExportRow {
                team: Maybe(self.has_teams.then(TeamColumns::default)),
                ..MatchExportRow::default()
            }),
            ExportTable::Term => columns(&TermRow {
                by_match: MatchColumns { headings: self.term().0, ..MatchColumns::default() },
                ..TermRow::default()
            }),
        };
        names.into_iter().map(Value::from).collect()
    }

    fn totals_of(&self, number: u32) -> Arc<Totals> {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|(other, _)| *other != number);
        latest
            .get_or_insert_with(|| (number, Totals::of_match(&self.state, number).into()))
            .1
            .clone()
    }

    fn totals(&self, number: u32) -> Table<ExportRow> {
        let (seats, totals) = (self.state.seats(), self.totals_of(number));
        let date = self.state.rounds_of(number).first().map(|it| self.date(it)).unwrap_or_default();
        let rows = totals.rows().iter().filter(|row| !seats.is_bot(row.seat)).map(|row| {
            let is_past = number < self.state.match_number() && seats.is_held(row.seat);
            let team = totals.teams().iter().find(|it| Some(it.team) == row.team);
            let team = TeamColumns {
                team: row.team,
                team_place: team.map(|it| it.place),
                team_points: team.map(|it| it.points()),
            };
            MatchExportRow {
                match_number: number,
                place: row.place,
                name: seats[row.seat].name.to_string(),
                points: row.earned.points,
                solved: row.earned.solved,
                average_tries: row.earned.average_tries(),
                state: if is_past {
                    SeatState::Done
                } else {
                    stored_seat_state(&self.state, row.seat)
                },
                seat: row.seat.number(),
                team: Maybe(self.has_teams.then_some(team)),
                date: date.clone(),
                full_name: seats.full_name(row.seat),
            }
        });
        rows.map(ExportRow::Total).collect()
    }

    fn round(&self, round: &Round) -> Table<ExportRow> {
        self.played(round).map(|it| ExportRow::Round(self.round_row(it))).collect()
    }

    fn round_row(&self, Played { round, seat, entrant, placing }: Played) -> RoundExportRow {
        let (game, finish) = (entrant.map(|it| &it.game), entrant.and_then(|it| it.finish));
        let progress = game.and_then(Game::progress).filter(|_| self.may_show(round));
        let total = self.totals_of(round.match_number).of(seat);
        // A replay can yield a round before the change that takes it back.
        let is_void =
            self.state.rounds().get(round.number as usize - 1).is_some_and(|it| it.is_void);
        let flags = [
            (entrant.is_some_and(|it| is_lucky(round, it)), "lucky"),
            (self.state.seats().is_removed(seat), "removed"),
            (round.is_over() && entrant.is_some_and(|it| !it.is_present()), "absent"),
            (entrant.is_some_and(|it| it.timed_out), "timeout"),
            (!round.is_over(), "unfinished"),
            (is_void, "void"),
        ];
        let flags = flags.iter().filter(|flag| flag.0).map(|flag| flag.1).join(" ");
        let pairing = round.pairs.of(seat);
        let decided = pairing.filter(|_| !is_void);
        let has_points = round.is_over() && !is_void && !self.state.seats().is_removed(seat);
        let name = |seat: SeatId| self.state.seats()[seat].name.clone();
        let rivals = || RivalColumns {
            team: match round.lineup.is_empty() {
                true => total.and_then(|it| it.team),
                false => entrant.and_then(|it| it.team),
            },
            opponent: pairing.and_then(|it| it.pair.opponent(seat)).map(name),
            outcome: decided.and_then(|it| it.outcome(seat)),
            reason: decided.and_then(|it| it.verdict).map(|it| it.reason),
            title: pairing.map(|it| it.pair.is_title),
            chosen_by: round.choices.chooser(seat).map(name),
        };
        RoundExportRow {
            round: round.number,
            rank: placing.filter(|_| !is_void).map(|it| it.rank),
            name: name(seat).to_string(),
            solved: finish.is_some(),
            tries: game.map_or(0, Game::tries),
            seconds: finish.map(|finish| seconds(finish.time)),
            points: round.points(seat, placing.as_ref()).filter(|_| has_points),
            game: round.puzzle.kind(),
            score: progress.map(|it| it.score),
            right: progress.map(|it| it.right),
            hints: game.map_or(0, |it| it.summary().hints),
            flag: Some(flags).filter(|flags| !flags.is_empty()),
            match_number: round.match_number,
            seat: seat.number(),
            odds: entrant.and_then(Entrant::odds),
            total: total.map(|it| it.earned.points),
            place: total.map(|it| it.place),
            rivals: Maybe(self.has_rivals.then(rivals)),
            date: self.date(round),
            full_name: self.state.seats().full_name(seat),
        }
    }

    /// A round's players other than bots: the ranked ones best first, then those who took no
    /// part, and then removed players.
    fn played<'a>(&'a self, round: &'a Round) -> impl Iterator<Item = Played<'a>> {
        let seats = self.state.seats();
        let ranked = round.ranking(seats).into_iter().map(|placing| (placing.seat, Some(placing)));
        let removed = round.entrants().map(|it| it.0).filter(|&seat| seats.is_removed(seat));
        let absent = round.entrants().filter(|&(seat, _)| !round.takes_part(seat)).map(|it| it.0);
        let undealt = round.pairs.seats().filter(|&seat| round.entrant(seat).is_none());
        let idle = absent.chain(undealt).filter(|&seat| !seats.is_removed(seat));
        let all = ranked.chain(idle.chain(removed).map(|seat| (seat, None)));
        let people = all.filter(|&(seat, _)| !seats.is_bot(seat));
        people.map(move |(seat, placing)| Played {
            round,
            seat,
            entrant: round.entrant(seat),
            placing,
        })
    }

    fn detail(&self, played: Played) -> Detailed {
        let entrant = played.entrant.filter(|_| self.may_show(played.round));
        let timed =
            |(made, time): (Move, _)| Timed { made: made.to_string(), seconds: seconds(time) };
        Detailed {
            row: self.round_row(played),
            puzzle: entrant.map(|it| it.game.puzzle().export()),
            moves: entrant
                .map(|it| it.game.moves().into_iter().zip(it.times()).map(timed).collect()),
        }
    }

    /// Whether a round's answers and moves may be exported. A code that a player chose stays secret
    /// until its round ends.
    fn may_show(&self, round: &Round) -> bool {
        round.is_over()
            || self.answers == Visibility::Revealed && round.settings.codes != Codes::Players
    }
}

fn csv_lines(rows: impl IntoIterator<Item = Vec<Value>>) -> Vec<String> {
    csv(rows).lines().map(String::from).collect()
}

fn json(item: &impl Serialize) -> String {
    serde_json::to_string(item).unwrap_or_default()
}

fn with_commas(items: impl Iterator<Item = String>) -> impl Iterator<Item = String> {
    let mut items = items.peekable();
    std::iter::from_fn(move || Some(items.next()? + if items.peek().is_some() { "," } else { "" }))
}
