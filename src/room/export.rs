//! A room's results, for a spreadsheet or a script.

use serde::{Serialize, Serializer};

use super::ranking::Placing;
use super::round::Round;
use super::seats::SeatStatus;
use super::{RoomState, player_list};
use crate::games::{Move, Visibility};
use crate::protocol::{RoomCode, Row, Table, Value};

pub struct Export<'a> {
    state: &'a RoomState,
    /// Of a round that is still running.
    visibility: Visibility,
    placings: Vec<(&'a Round, Placing<'a>)>,
}

#[derive(Serialize)]
struct Detailed<'a> {
    #[serde(flatten)]
    row: Row<'a>,
    puzzle: Option<Fields>,
    moves: Option<Vec<Timed>>,
}

/// A JSON object whose keys keep their order.
struct Fields(Vec<(&'static str, Value)>);

impl Serialize for Fields {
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

impl<'a> Export<'a> {
    pub fn new(state: &'a RoomState, visibility: Visibility) -> Self {
        let is_person = |seat| !state.seats().is_bot(seat);
        let placings =
            |round: &'a Round| round.ranking_of(is_person).into_iter().map(move |it| (round, it));
        Self { state, visibility, placings: state.rounds().iter().flat_map(placings).collect() }
    }

    /// A row for each player in each round.
    pub fn table(&self) -> Table {
        let rows = self.placings.iter().map(|&(round, place)| {
            let (seat, game) = (&self.state.seats()[place.seat], &place.entrant.game);
            let progress = game.progress().filter(|_| self.may_show(round));
            let state = match seat.status {
                SeatStatus::Removed => Some("removed"),
                _ => (!round.is_over()).then_some("unfinished"),
            };
            [
                round.number.into(),
                place.rank.into(),
                (&seat.name).into(),
                place.entrant.finish.is_some().into(),
                game.tries().into(),
                place.entrant.finish.map(|finish| finish.time).into(),
                round.is_over().then_some(place.points).into(),
                <&str>::from(game.kind()).into(),
                progress.map(|it| it.score).into(),
                progress.map(|it| it.right).into(),
                game.summary().hints.into(),
                player_list::flag(round, place.entrant).or(state).into(),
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
                let entrant = Some(place.entrant).filter(|_| self.may_show(round));
                let timed = |(made, &time): (Move, _)| Timed {
                    made: made.to_string(),
                    seconds: Value::from(time),
                };
                let detailed = Detailed {
                    row,
                    puzzle: entrant.map(|entrant| Fields(entrant.game.puzzle().export())),
                    moves: entrant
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
        round.is_over() || self.visibility == Visibility::Revealed
    }
}
