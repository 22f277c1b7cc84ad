//! A room's results, for a spreadsheet or a script.

use serde::Serialize;

use super::ranking::Placing;
use super::round::Round;
use super::seats::Tenure;
use super::{Sheet, oversight};
use crate::game::{Move, Puzzle};
use crate::play::Secrecy;
use crate::protocol::{RoomCode, Row, Table, Value};

pub struct Results<'a> {
    sheet: &'a Sheet,
    /// Of a round that is still running.
    secrecy: Secrecy,
    placings: Vec<(&'a Round, Placing<'a>)>,
}

#[derive(Serialize)]
struct Detailed<'a> {
    #[serde(flatten)]
    row: Row<'a>,
    puzzle: Option<Puzzle>,
    moves: Option<Vec<Timed>>,
}

#[derive(Serialize)]
struct Timed {
    #[serde(rename = "move")]
    made: Move,
    seconds: Value,
}

impl<'a> Results<'a> {
    pub fn new(sheet: &'a Sheet, secrecy: Secrecy) -> Self {
        let is_person = |seat| !sheet.seats().is_bot(seat);
        let placings =
            |round: &'a Round| round.ranking_of(is_person).into_iter().map(move |it| (round, it));
        Self { sheet, secrecy, placings: sheet.rounds().iter().flat_map(placings).collect() }
    }

    /// A row for each player in each round.
    pub fn table(&self) -> Table {
        let rows = self.placings.iter().map(|&(round, place)| {
            let (seat, game) = (&self.sheet.seats()[place.seat], &place.entry.game);
            let sudoku = game.as_sudoku().filter(|_| self.may_show(round));
            let state = match seat.tenure {
                Tenure::Removed => Some("removed"),
                _ => (!round.is_over()).then_some("unfinished"),
            };
            [
                round.number.into(),
                place.rank.into(),
                (&seat.name).into(),
                place.entry.finish.is_some().into(),
                game.tries().into(),
                place.entry.finish.map(|finish| finish.time).into(),
                round.is_over().then_some(place.points).into(),
                <&str>::from(game.kind()).into(),
                sudoku.map(|game| game.score()).into(),
                sudoku.and(game.right_cells()).into(),
                game.hints().into(),
                oversight::flag(round, place.entry).or(state).into(),
                round.match_number.into(),
                (place.seat.0 + 1).into(),
            ]
        });
        let columns = [
            "round", "rank", "name", "solved", "tries", "seconds", "points", "game", "score",
            "right", "hints", "flag", "match", "seat",
        ];
        Table::new(columns, rows)
    }

    /// The lines of a JSON document that adds each player's puzzle and moves to their row.
    pub fn json(&self, code: RoomCode) -> Vec<String> {
        let table = self.table();
        let last = self.placings.len();
        let results =
            table.objects().zip(&self.placings).zip(1..).map(|((row, (round, place)), n)| {
                let entry = Some(place.entry).filter(|_| self.may_show(round));
                let timed = |(made, &time)| Timed { made, seconds: Value::from(time) };
                let detailed = Detailed {
                    row,
                    puzzle: entry.map(|entry| entry.game.puzzle()),
                    moves: entry
                        .map(|it| it.game.moves().into_iter().zip(&it.times).map(timed).collect()),
                };
                serde_json::to_string(&detailed).unwrap_or_default()
                    + if n < last { "," } else { "" }
            });
        [format!(r#"{{"room":"{code}","results":["#)]
            .into_iter()
            .chain(results)
            .chain(["]}".into()])
            .collect()
    }

    fn may_show(&self, round: &Round) -> bool {
        round.is_over() || self.secrecy == Secrecy::Open
    }
}
