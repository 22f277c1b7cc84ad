//! Tests of `move=`, benched seats, and the places of a contest.

use super::harness::{ANN, BOB, HOST, Harness};
use super::*;
use crate::room::Role;

const CY: u64 = 3;

impl Harness {
    fn contest(options: &str) -> Self {
        let mut room = Self::lobby();
        room.type_in(ANN, "join KM47PX Ann");
        room.type_in(BOB, "join KM47PX Bob");
        room.type_in(HOST, &format!("start format=contest {options}"));
        room.received.clear();
        room
    }

    /// Wins a member's game with this many guesses.
    fn win(&mut self, member: u64, tries: usize) {
        let seat = self.room.members.get(MemberId(member)).seat.unwrap();
        let code = self.room.game(seat).unwrap().puzzle().answer();
        let code = crate::protocol::fields_text(&code).replace("code=", "");
        let wrong: String = code.chars().rev().collect();
        (1..tries).for_each(|_| self.type_in(member, &wrong));
        self.type_in(member, &code);
    }

    /// Some columns of a table that the host asks for.
    fn table(&mut self, line: &str, columns: &str) -> String {
        self.received(HOST);
        self.received.entry(HOST).or_default().mode = crate::protocol::Mode::Json;
        self.type_in(HOST, line);
        let reply: serde_json::Value = serde_json::from_str(&self.received(HOST)).unwrap();
        let row = |row: &serde_json::Value| {
            Vec::from_iter(columns.split(' ').map(|it| row[it].to_string())).join(" ")
        };
        Vec::from_iter(reply["rows"].as_array().unwrap().iter().map(row))
            .join(", ")
            .replace('"', "")
    }

    #[track_caller]
    fn is_told(&mut self, member: u64, words: &str) {
        let received = self.received(member);
        assert!(received.contains(words), "{received}");
    }

    /// Has Ann win while Bob times out, until he is benched at second 30.
    fn bench_bob(&mut self) {
        for second in [10, 20, 30] {
            self.win(ANN, 2);
            self.at(second);
        }
    }
}

#[test]
fn only_an_accepted_move_buys_time_and_a_pause_costs_none() {
    let mut room = Harness::started("move=5");
    room.at(4);
    room.type_in(ANN, "1234");
    room.type_in(BOB, "1123");
    room.is_told(BOB, "-- Round 1, move 1: \"1123\" was refused. Each number");
    room.at(5);
    room.is_told(
        BOB,
        "* timeout round=1 move=1 benched=false -- Round 1, move 1: time ran out, because \"1123\"",
    );
    room.type_in(BOB, "2894");
    room.is_told(BOB, "ERR no-game");
    room.type_in(HOST, "pause");
    room.at(100);
    room.type_in(HOST, "continue");
    room.at(103);
    assert!(!room.received(ANN).contains("timeout"));
    room.at(104);
    room.is_told(ANN, "* timeout round=1 move=2");
    assert_eq!(
        room.table("players", "name refused timeouts last_error"),
        "Ann 0 1 null, Bob 2 1 no-game"
    );
}

#[test]
fn a_third_timeout_benches_a_seat_until_it_resumes_or_is_admitted() {
    let mut room = Harness::contest("rounds=8");
    room.bench_bob();
    room.is_told(BOB, "* timeout round=3 move=1 benched=true -- Round 1, move 1: time ran out, because no move was sent. It ran out again in each round up to 3.");
    room.win(ANN, 2);
    assert_eq!(
        room.table("players", "state timeouts admissible"),
        "playing 0 false, benched 3 true"
    );
    room.type_in(HOST, "pause");
    room.type_in(HOST, "continue");
    assert!(!room.received(BOB).contains("* start"));

    room.at(39);
    room.type_in(HOST, "admit Bob");
    room.is_told(BOB, "* start round=5");
    room.win(ANN, 2);
    room.at(48);
    assert_eq!(room.table("players", "state"), "done, playing");
    room.at(49);
    room.is_told(BOB, "* timeout round=5 move=1 benched=true");

    room.restart();
    room.resume(HOST, Role::Host);
    assert_eq!(room.table("players", "state timeouts"), "away 0, benched 4");
    room.resume(BOB, Role::Seat(SeatId(1)));
    room.is_told(BOB, "round=6");
    room.type_in(HOST, "continue");
    room.win(BOB, 1);
    room.is_told(BOB, "OK won");
}

#[test]
fn a_new_match_and_a_void_round_forgive_timeouts() {
    let mut room = Harness::contest("rounds=3");
    room.bench_bob();
    assert_eq!(room.table("totals", "name state timeouts"), "Ann done 0, Bob benched 3");
    room.type_in(HOST, "void round=3");
    assert_eq!(room.table("totals", "name state timeouts"), "Ann done 0, Bob done 2");
    room.type_in(HOST, "start");
    room.win(ANN, 1);
    room.at(40);
    room.received(BOB);
    room.type_in(HOST, "start");
    room.is_told(BOB, "* start round=5");
    assert_eq!(room.table("totals", "timeouts"), "0, 0");
}

#[test]
fn a_program_that_crashes_is_waited_for_once_and_told_where() {
    let mut room = Harness::contest("");
    room.type_in(BOB, "0123");
    room.room.disconnect(MemberId(BOB));
    room.win(ANN, 2);
    room.at(10);
    (0..5).for_each(|_| room.win(ANN, 2));
    room.resume(BOB, Role::Seat(SeatId(1)));
    room.is_told(BOB, "Round 1, move 2: time ran out, because the connection had closed.");
    assert_eq!(room.table("totals", "name solved timeouts"), "Ann 6 0, Bob 0 1");
}

#[test]
fn a_program_that_hung_and_was_then_stopped_is_not_said_to_have_crashed() {
    let mut room = Harness::contest("");
    room.win(ANN, 1);
    room.at(10);
    room.room.disconnect(MemberId(BOB));
    room.win(ANN, 1);
    room.at(20);
    room.resume(BOB, Role::Seat(SeatId(1)));
    room.is_told(BOB, "Round 1, move 1: time ran out, because no move was sent. It ran out again");
}

#[test]
fn places_go_by_rounds_solved_and_then_by_tries_but_never_by_time() {
    let mut room = Harness::lobby();
    for (member, name) in [(ANN, "Ann"), (BOB, "Bob"), (CY, "Cy")] {
        room.type_in(member, &format!("join KM47PX {name}"));
    }
    room.type_in(HOST, "start format=contest rounds=4");
    for (ann, bob) in [(4, 4), (5, 5), (6, 6), (14, 13)] {
        match ann {
            4 => room.type_in(CY, "giveup"),
            _ => room.win(CY, 1),
        }
        room.win(ANN, ann);
        room.win(BOB, bob);
    }
    room.is_told(ANN, "* match winner=Bob points=4 place=2 total=4 -- Bob wins, with a mean of 7.00 tries. It is too close to call");
    assert_eq!(
        room.table("totals", "place name solved average_tries margin"),
        "1 Bob 4 7.0 4.08, 2 Ann 4 7.25 4.57, 3 Cy 3 1.0 0.0"
    );
}

#[test]
fn a_gap_beyond_the_margins_is_called() {
    let mut room = Harness::contest("");
    for tries in [4, 5, 4, 5] {
        room.win(ANN, tries + 2);
        room.win(BOB, tries);
    }
    room.type_in(HOST, "totals");
    let reply = room.received(HOST);
    assert!(reply.ends_with("-- Bob leads, with a mean of 4.50 tries.\r\n"), "{reply}");
}

#[test]
fn a_contests_defaults_come_and_go_with_it() {
    let mut room = Harness::lobby();
    room.type_in(HOST, "settings format=contest");
    room.is_told(HOST, "codes=each names=checked hints=off format=contest teams=- auto=0 move=10");
    for options in ["sudoku", "teams=2", "rank=time", "codes=players"] {
        room.type_in(HOST, &format!("settings {options}"));
        room.is_told(HOST, "ERR bad-option");
    }
    room.type_in(HOST, "settings format=race");
    room.is_told(HOST, "format=race teams=- auto=- move=-");
}
