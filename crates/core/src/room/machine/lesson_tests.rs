//! Tests of how long a lesson lasts, and of whose names the wall shows meanwhile.

use super::harness::{ANN, BOB, HOST, Harness};
use crate::room::{Role, RoomRequest, SeatId, Stage};

const HOUR: u64 = 60 * 60;
const WALL: u64 = 9;

/// A class in which Ann is playing the first of two rounds, and Bob has not come.
fn class() -> Harness {
    let mut class = Harness::lobby();
    class.type_in(HOST, "add Ann");
    class.type_in(HOST, "add Bob");
    class.resume(ANN, Role::Seat(SeatId(0)));
    class.type_in(HOST, "start code=2894 rounds=2");
    class
}

fn wall(class: &mut Harness) -> String {
    class.ask(WALL, RoomRequest::Watch);
    class.received(WALL);
    class.type_in(WALL, "standings");
    class.received(WALL)
}

#[test]
fn a_lesson_ends_after_eight_idle_hours_and_no_sooner() {
    for restarts in [false, true] {
        let mut class = class();
        class.type_in(ANN, "2894");
        class.at(8 * HOUR - 1);
        if restarts {
            class.restart();
        }
        assert_eq!(class.room.state.stage(), Stage::Between);
        assert_eq!(class.room.next_turn().map(|it| it.as_secs()), Some(8 * HOUR));
        class.at(8 * HOUR);
        assert_eq!(class.room.state.stage(), Stage::Lobby);
        assert_eq!(class.room.state.finished_match(), Some(1));
        assert_eq!(class.room.end_of_idle_lesson(), None);
        assert_eq!(class.received(ANN).contains("reason=lesson"), !restarts);
    }
}

#[test]
fn a_match_in_which_nobody_has_moved_gives_no_points_when_the_lesson_ends() {
    for (moves, counts) in [(&[][..], false), (&["1234"], true)] {
        let mut class = class();
        moves.iter().for_each(|guess| class.type_in(ANN, guess));
        class.type_in(HOST, "close");
        assert_eq!(class.room.state.finished_match().is_some(), counts);
        assert!(!wall(&mut class).contains("voided"));
    }
}

#[test]
fn a_pupil_who_comes_during_a_pause_counts_only_if_the_round_continues() {
    for (command, ranked) in [("pause", 1), ("continue", 2)] {
        let mut class = class();
        class.type_in(ANN, "1234");
        class.type_in(HOST, "pause");
        class.resume(BOB, Role::Seat(SeatId(1)));
        class.type_in(HOST, command);
        class.type_in(HOST, "end");
        let state = &class.room.state;
        assert_eq!(state.latest().unwrap().ranking(state.seats()).len(), ranked);
    }
}

#[test]
fn an_arrival_or_a_change_by_the_host_keeps_the_lesson_going() {
    let mut class = class();
    class.type_in(ANN, "2894");
    class.at(7 * HOUR);
    class.resume(ANN, Role::Seat(SeatId(0)));
    class.at(14 * HOUR);
    class.type_in(HOST, "lock");
    class.at(21 * HOUR);
    class.type_in(HOST, "players");
    assert_eq!(class.room.state.stage(), Stage::Between);
    class.at(22 * HOUR);
    assert_eq!(class.room.state.stage(), Stage::Lobby);
}

#[test]
fn a_paused_round_waits_but_does_not_name_last_weeks_pupils() {
    let mut class = class();
    class.restart();
    class.at(HOUR);
    assert!(wall(&mut class).contains("Ann"));
    class.at(7 * 24 * HOUR);
    assert_eq!(class.room.state.stage(), Stage::Paused);
    class.restart();
    let shown = wall(&mut class);
    assert!(shown.contains("Absent_pupil") && !shown.contains("Ann"), "{shown}");
}

#[test]
fn a_winner_whose_phone_sleeps_stays_on_the_wall() {
    let mut class = class();
    class.type_in(ANN, "2894");
    class.ask(ANN, RoomRequest::Disconnect);
    class.at(HOUR);
    let shown = wall(&mut class);
    assert!(shown.contains("Ann") && !shown.contains("Bob"), "{shown}");
}
