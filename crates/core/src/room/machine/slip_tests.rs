//! Tests of absent seats and of the host's slips, where they depend on time.

use super::harness::{ANN, BOB, HOST, Harness};
use super::*;
use crate::room::Role;

const BOBS_SEAT: Role = Role::Seat(SeatId(1));

/// A lobby with Ann, and with Bob who has just dropped.
fn without_bob() -> Harness {
    let mut harness = Harness::lobby();
    harness.type_in(ANN, "join KM47PX Ann");
    harness.type_in(BOB, "join KM47PX Bob");
    harness.room.disconnect(MemberId(BOB));
    harness
}

#[test]
fn a_seat_is_absent_after_a_minute_and_a_restart_begins_that_minute_again() {
    for (restarts, start, is_awaited) in
        [(false, 60, true), (false, 61, false), (true, 90, true), (true, 91, false)]
    {
        let mut harness = without_bob();
        harness.at(30);
        if restarts {
            harness.restart();
            harness.resume(HOST, Role::Host);
            harness.resume(ANN, Role::Seat(SeatId(0)));
        }
        harness.at(start);
        harness.type_in(HOST, "start code=2894");
        harness.type_in(ANN, "2894");
        assert_eq!(harness.room.state.running().is_some(), is_awaited, "at {start}");
        harness.type_in(HOST, "end");
        assert!(harness.received(ANN).contains("rank=1 points=1 "));
    }
}

#[test]
fn an_absent_player_who_returns_plays_the_race_and_counts() {
    let mut harness = without_bob();
    harness.at(61);
    harness.type_in(HOST, "start code=2894");
    harness.resume(BOB, BOBS_SEAT);
    harness.type_in(ANN, "2894");
    harness.type_in(BOB, "2894");
    assert!(harness.received(BOB).contains("rank=2 points=1 "));
}

#[test]
fn absent_seats_are_not_enough_for_a_round() {
    let mut harness = without_bob();
    harness.at(61);
    harness.received(HOST);
    for (options, reason) in [("format=knockout", "knockout"), ("codes=players", "duel")] {
        harness.type_in(HOST, &format!("start {options}"));
        assert!(harness.received(HOST).starts_with(&format!("ERR no-player reason={reason}")));
    }
}

#[test]
fn turning_auto_on_waits_its_whole_time() {
    let mut harness = Harness::started("rounds=3");
    harness.type_in(HOST, "end");
    harness.at(100);
    harness.type_in(HOST, "settings auto=10");
    harness.at(109);
    assert!(!harness.received(ANN).contains("* start"));
    harness.at(110);
    assert!(harness.received(ANN).contains("* start round=2"));
}

#[test]
fn a_void_round_holds_auto_until_the_host_continues() {
    for earlier_rounds in 0..2 {
        let mut harness = Harness::started("rounds=3 auto=0");
        (0..earlier_rounds).for_each(|_| harness.type_in(HOST, "end"));
        harness.type_in(HOST, "void");
        harness.received(ANN);
        harness.at(500);
        assert_eq!(harness.received(ANN), "");
        harness.type_in(HOST, "continue");
        let start =
            format!("* start round={} match_round={}", earlier_rounds + 2, earlier_rounds + 1);
        assert!(harness.received(ANN).contains(&start));
    }
}

#[test]
fn a_round_that_auto_has_followed_can_still_be_taken_back() {
    let mut harness = Harness::started("rounds=3 auto=0");
    harness.type_in(HOST, "end");
    for (line, reply) in [
        ("void round=1", "ERR bad-option"),
        ("void", "OK voided round=2"),
        ("void round=1", "OK voided round=1"),
    ] {
        harness.received(HOST);
        harness.type_in(HOST, line);
        assert!(harness.received(HOST).starts_with(reply), "{line}");
    }
    assert_eq!(harness.room.state.played(), 0);
}

#[test]
fn void_cancels_a_countdown_whoever_began_it() {
    for (options, line) in [("", "countdown"), ("auto=10", "standings"), ("auto=10", "countdown")] {
        let mut harness = Harness::started(&format!("rounds=3 {options}"));
        ["end", line, "void"].into_iter().for_each(|line| harness.type_in(HOST, line));
        assert!(harness.received(ANN).contains("* voided round=- "));
        harness.at(500);
        assert_eq!((harness.room.state.rounds().len(), harness.room.state.played()), (1, 1));
    }
}

#[test]
fn a_room_whose_start_was_taken_back_does_not_expire() {
    let mut harness = Harness::started("");
    harness.type_in(HOST, "void");
    harness.at(2 * harness.room.lobby_life().as_secs());
    assert!(!harness.room.state.is_closed());
}
