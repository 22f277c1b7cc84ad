//! Compares every table and export of a room with the independent count.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::World;
use crate::games::Visibility;
use crate::room::machine::Outcome;
use crate::room::{Export, ExportTable, HostCommand, MemberId};

const TOTAL_COLUMNS: &str = "seat name bot place points solved average_tries";
const ROUND_COLUMNS: &str = "round seat rank points removed absent void";

/// Some columns of some rows, in no order.
fn pick(rows: &Value, columns: &str) -> BTreeSet<String> {
    let row =
        |row: &Value| json!(Vec::from_iter(columns.split(' ').map(|it| &row[it]))).to_string();
    rows.as_array().unwrap().iter().map(row).collect()
}

impl World {
    pub fn check_views(&mut self) {
        let (audit, room, nobody) = (&self.audit, &mut self.room, MemberId(0));
        let (expected, rounds) = (audit.totals(audit.present_match()), audit.round_rows());
        let totals = json!(room.totals(nobody, None));
        assert_eq!(pick(&totals["rows"], TOTAL_COLUMNS), pick(&json!(expected), TOTAL_COLUMNS));
        if audit.is_over() {
            assert_eq!(json!([totals["winner"], totals["points"]]), audit.result());
        }

        let standings = json!(room.standings(nobody, None));
        assert!(standings["solvers"].as_u64() <= standings["players"].as_u64());
        let shown = json!(room.state.latest().map(|round| round.number));
        let latest = rounds.iter().filter(|row| row["round"] == shown && !row["rank"].is_null());
        let solvers =
            standings["rows"].as_array().unwrap().iter().filter(|row| row["solved"] == true);
        assert_eq!(
            pick(&json!(Vec::from_iter(solvers)), "seat rank"),
            pick(&json!(Vec::from_iter(latest)), "seat rank")
        );
        let mut lists = vec![standings];
        if let Some(host) = room.members.host()
            && let Ok(Outcome::Reply(players)) =
                room.manage(host, &HostCommand::Players, &mut self.io.rng)
        {
            lists.push(json!(players));
            assert!(
                pick(&lists[1]["rows"], "seat place")
                    .is_superset(&pick(&json!(expected), "seat place"))
            );
        }
        for row in lists.iter().flat_map(|list| list["rows"].as_array().unwrap()) {
            let total = expected.iter().find(|total| total["seat"] == row["seat"]);
            assert_eq!(row["points"], total.map_or(json!(0), |total| total["points"].clone()));
            assert!(row["place"].is_null() || row["place"] == total.unwrap()["place"]);
        }

        let export = Export::new(room.state.clone(), Visibility::Hidden, Default::default());
        let exported_rows = |which| {
            let tables = Vec::from_iter(export.tables(which, room.state.rounds().iter()));
            json!(Vec::from_iter(tables.iter().flat_map(|table| table.iter())))
        };
        let people = |rows: Vec<Value>| {
            json!(Vec::from_iter(rows.into_iter().filter(|row| row["bot"].is_null())))
        };
        let exported = exported_rows(ExportTable::Totals);
        for number in (1..=audit.present_match()).filter(|_| audit.has_begun()) {
            let rows = exported.as_array().unwrap().iter().filter(|row| row["match"] == number);
            let expected = people(audit.totals(number));
            assert_eq!(
                pick(&json!(Vec::from_iter(rows)), TOTAL_COLUMNS),
                pick(&expected, TOTAL_COLUMNS)
            );
        }
        let mut exported = exported_rows(ExportTable::Rounds);
        for row in exported.as_array_mut().unwrap() {
            for word in ["removed", "absent", "void"] {
                row[word] = json!(row["flag"].as_str().is_some_and(|flag| flag.contains(word)));
                assert!(row[word] == false || row["rank"].is_null());
            }
            row["rank"] = if row["solved"] == true { row["rank"].take() } else { Value::Null };
        }
        assert_eq!(pick(&exported, ROUND_COLUMNS), pick(&people(rounds), ROUND_COLUMNS));
    }
}
