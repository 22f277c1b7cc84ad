//! Takes a class through random lessons. It checks that nobody but the host is told of an absent
//! pupil, that every code lasts, and that the term's table agrees with the matches' own tables.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde_json::{Value, json};

use super::class::number;
use crate::games::{Puzzle, Visibility};
use crate::protocol::Token;
use crate::random;
use crate::room::machine::harness::{HOST, Harness};
use crate::room::{
    Export, ExportTable, HostCommand, MemberId, Role, RoomRequest, RoomState, SeatId,
};

const PUPILS: u64 = 7;
const WALL: u64 = 100;
const HOST_LINES: &str = "start,start,start,start,end,end,end,void,clear,close,bot,continue,\
    settings format=knockout teams=none,settings format=race teams=2 rounds=2,\
    settings format=race teams=none rounds=3,settings codes=players,settings codes=same,\
    settings format=contest teams=none codes=each rounds=2 auto=none move=none,\
    kick Pupil1x,admit Pupil1x,forget Pupil2x,reissue Pupil3x,clear Pupil4x Pupil5x";

fn exported(state: &RoomState, table: ExportTable) -> Vec<Value> {
    let export = Export::new(state.clone(), Visibility::Hidden, Default::default());
    let tables = export.tables(table, state.rounds().iter());
    tables.flat_map(|table| table.iter().map(|row| json!(row)).collect_vec()).collect()
}

/// Works out each pupil's points for the term from the export of rounds.
fn check_term(state: &RoomState) {
    let mut played = exported(state, ExportTable::Rounds);
    played.retain(|it| !it["rank"].is_null() && !it["points"].is_null());
    let mut expected = BTreeMap::<String, u64>::new();
    for rows in played.iter().into_group_map_by(|it| number(&it["match"])).values() {
        let places = rows
            .iter()
            .map(|it| (it["name"].to_string(), number(&it["place"])))
            .unique()
            .collect_vec();
        for (name, place) in &places {
            *expected.entry(name.clone()).or_default() +=
                places.iter().filter(|it| it.1 >= *place).count() as u64;
        }
    }
    for row in exported(state, ExportTable::Term) {
        assert_eq!(row["points"], expected.remove(&row["name"].to_string()).unwrap_or(0));
    }
    assert!(expected.keys().all(|name| name.contains("Erased")), "{expected:?} have no row");
}

/// Returns how many matches were played.
fn live(seed: u64) -> u32 {
    let (mut class, rng) = (Harness::lobby(), &mut random::seeded(seed));
    let host_code = class.room.host_code.unwrap();
    class.type_in(HOST, "settings digits=3 title=9B");
    for pupil in 1..=PUPILS {
        // The harness uses one seed for every request, which would give two pupils one code.
        let add = HostCommand::Add(format!("Pupil{pupil}x").parse().unwrap());
        class.room.handle(MemberId(HOST), &RoomRequest::Manage(add), &mut random::seeded(!pupil));
    }
    let code = |class: &Harness, seat| -> Option<Token> {
        Some(host_code.for_card(class.room.state.seats().pupils().get(&seat)?.salt))
    };
    // When each pupil was last connected, since the latest restart.
    let mut seen = BTreeMap::new();
    let mut came_to_lesson = BTreeSet::new();
    for _ in 0..250 {
        let pupil = 1 + random::below(PUPILS as usize, rng) as u64;
        let (seat, now) = (SeatId(pupil as u32 - 1), class.room.now.as_secs());
        let is_in = |class: &Harness, pupil| class.room.members.get(MemberId(pupil)).seat.is_some();
        class.received.clear();
        let (had_round, mut ends_lesson) = (!class.room.state.lesson().is_empty(), false);
        match random::below(20, rng) {
            0..6 => {
                class.ask(HOST, RoomRequest::Resume(Role::Host, host_code));
                let lines = HOST_LINES.split(',').collect_vec();
                let line = lines[random::below(lines.len(), rng)];
                class.type_in(HOST, line);
                ends_lesson = line == "close";
            }
            6..10 if class.room.state.seats().is_held(seat) => {
                class
                    .ask(pupil, RoomRequest::Resume(Role::Seat(seat), code(&class, seat).unwrap()));
                assert!(is_in(&class, pupil), "seed {seed}: {}", class.received(pupil));
            }
            10 => class.ask(pupil, RoomRequest::Disconnect),
            11 => class.type_in(pupil, "leave"),
            12 => class.at(now + 61),
            13 if random::below(4, rng) == 0 => {
                let tokens = (0..PUPILS as u32)
                    .map(SeatId)
                    .flat_map(|it| [Role::Seat(it), Role::Removed(it)]);
                let tokens = tokens.map(|role| (role, class.room.pending.token(role))).collect();
                class.restart();
                class.room.pending.unsaved.tokens = tokens;
                seen.clear();
            }
            _ if let Ok(Puzzle::Bulls(it)) = class.room.game(seat).map(|it| it.puzzle()) => {
                class.type_in(pupil, &it.code.to_string())
            }
            _ => {}
        }
        let here = (1..=PUPILS).filter(|&it| is_in(&class, it)).collect_vec();
        seen.extend(here.iter().map(|&it| (it, class.room.now.as_secs())));
        came_to_lesson.extend(here.iter().copied());
        class.ask(WALL, RoomRequest::Watch);
        for reader in here.into_iter().take(1).chain([WALL]) {
            for line in
                ["standings", "totals", "bracket tree", "bracket", "teams", "opponent", "cards"]
            {
                class.type_in(reader, line);
            }
        }
        let told = (1..=PUPILS).chain([WALL]).map(|it| class.received(it)).join("");
        // A pupil who has come to this lesson may be named, but only once it has had a round.
        let may_be_named = |it: &u64| {
            seen.get(it).is_some_and(|&at| now <= at + 60)
                || came_to_lesson.contains(it)
                    && (had_round || !class.room.state.lesson().is_empty())
        };
        for absent in (1..=PUPILS).filter(|it| !may_be_named(it)) {
            assert!(
                !told.contains(&format!("Pupil{absent}x")),
                "seed {seed} names {absent}:\n{told}"
            );
        }
        // Only now, because ending a lesson announces the result of its last round.
        if ends_lesson {
            came_to_lesson.clear();
        }
    }
    assert!((4..PUPILS as u32).all(|it| class.room.state.seats().is_held(SeatId(it))));
    check_term(&class.room.state);
    class.room.state.matches()
}

#[test]
fn an_absent_pupil_is_never_named_and_the_term_adds_up() {
    let lives = std::env::var("SIMULATIONS").map_or(30, |count| count.parse().unwrap());
    assert!((0..lives).map(live).sum::<u32>() > 2 * lives as u32);
}
