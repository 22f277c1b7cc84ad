//! The promises of a match with teams, checked from its export.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde_json::Value;

use super::class::{Class, Pupil, number, rows, sizes};
use crate::games::Visibility;
use crate::room::totals::Totals;
use crate::room::{Change, Export, ExportTable, RoomState, SeatId};

const ROUNDS: usize = 3;

/// Each pupil's team, as the table of the match has it.
fn teams_of(class: &mut Class) -> BTreeMap<u64, String> {
    let team = |row: &Value| (number(&row["seat"]), row["team"].as_str().unwrap().to_owned());
    rows(&class.totals()).iter().map(team).collect()
}

/// Works out each team's points from the export, given each round's starters and their teams.
fn check_points(class: &mut Class, lineups: &[BTreeMap<u64, String>]) {
    let (state, removed) = (&class.harness.room.state, class.all(Pupil::Removed));
    let export = Export::new(state.clone(), Visibility::Hidden, Default::default());
    let results = export.tables(ExportTable::Rounds, state.match_rounds().into_iter());
    let results =
        results.map(|it| it.iter().map(|row| serde_json::json!(row)).collect_vec()).collect_vec();
    for team in rows(&class.teams()) {
        let mean = |(results, lineup): (&Vec<Value>, &BTreeMap<u64, String>)| {
            let size =
                lineup.iter().filter(|it| team["team"] == *it.1 && !removed.contains(it.0)).count();
            let own = results.iter().filter(|row| row["team"] == team["team"]);
            let best =
                own.filter_map(|row| row["points"].as_u64()).sorted().rev().take(size.max(1));
            best.sum::<u64>() as f64 / size.max(1) as f64
        };
        let expected: f64 = results.iter().zip(lineups).map(mean).sum();
        assert!((team["points"].as_f64().unwrap() - expected).abs() < 0.0051, "{team}: {expected}");
    }
}

/// Replays the match without one pupil's moves. Their team must do no better.
fn check_sitting_out(class: &Class, pupil: u64) {
    let (seat, state) = (SeatId(pupil as u32 - 1), &class.harness.room.state);
    let mut journal = class.harness.journal();
    journal.retain(|it| !matches!(it.change, Change::Moved(mover, _) if mover == seat));
    let points = |state: &RoomState| {
        let totals = Totals::of_match(state, 1);
        totals.teams().iter().find(|it| Some(it.team) == state.seats()[seat].team).unwrap().points()
    };
    assert!(points(&RoomState::replay(&journal).unwrap()) <= points(state));
}

#[test]
fn sitting_out_never_helps_a_team_and_a_latecomer_never_lowers_its_score() {
    for size in sizes() {
        let teams = 2 + size % 4;
        let mut class = Class::new(size, &format!("teams={teams} rounds={ROUNDS}"));
        let (starters, mut lineups) = (class.all(Pupil::Here), Vec::<BTreeMap<_, _>>::new());
        let mut moved = BTreeSet::new();
        for round in 0..ROUNDS {
            class.start_round();
            let mut lineup = teams_of(&mut class);
            lineup.retain(|pupil, _| starters.contains(pupil));
            let (smallest, largest) =
                lineup.values().counts().into_values().minmax().into_option().unwrap();
            assert!(round > 0 || largest - smallest <= 1, "the teams began uneven");
            lineups.push(lineup);
            if class.one_in(2) {
                let pupil = class.anybody();
                class.command(&format!("team p{pupil} {}", 1 + pupil % teams), "OK team");
                moved.insert(pupil);
            }
            class.play_round();
            class.come_and_go();
            check_points(&mut class, &lineups);
        }
        let (late, early): (Vec<_>, Vec<_>) = (teams_of(&mut class).into_keys())
            .filter(|it| !moved.contains(it))
            .partition(|it| !starters.contains(it));
        late.first().into_iter().chain(early.last()).for_each(|&it| check_sitting_out(&class, it));
    }
}
