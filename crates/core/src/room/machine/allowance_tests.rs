//! What a room does when it may grow no further, and what one seat can use up.

use super::harness::{ANN, BOB, HOST, Harness};
use crate::limits::LIMITS;
use crate::room::{Allowance, MemberId};

const NOTHING: Allowance = Allowance { seats: 0, rounds: 0, has_long_games: false };

#[track_caller]
fn ask(harness: &mut Harness, member: u64, line: &str, reply: &str) {
    harness.received(member);
    harness.type_in(member, line);
    let received = harness.received(member);
    assert!(received.contains(reply), "{line}: {received}");
}

fn use_up_moves(harness: &mut Harness, member: u64) {
    (0..LIMITS.seat_moves).for_each(|_| ask(harness, member, "1234", "OK scored"));
}

#[test]
fn a_room_that_may_not_grow_plays_its_round_and_obeys_its_host() {
    let mut harness = Harness::started("rounds=2");
    harness.room.set_allowance(NOTHING);
    ask(&mut harness, ANN, "1234", "OK scored");
    for line in ["pause", "continue", "extend 9", "lock", "unlock", "kick Bob", "clear", "end"] {
        ask(&mut harness, HOST, line, "OK ");
    }
    let before = harness.room.state.clone();
    for (member, line) in [(HOST, "start digits=3"), (HOST, "bot"), (9, "join KM47PX Cy")] {
        ask(&mut harness, member, line, "ERR limit-reached reason=memory");
    }
    assert_eq!(harness.room.state, before);
}

#[test]
fn one_long_game_stops_only_itself_and_the_clock_stops_once_nobody_can_move() {
    let mut harness = Harness::started("tries=5000");
    harness.room.set_allowance(NOTHING);
    use_up_moves(&mut harness, ANN);
    ask(&mut harness, ANN, "1234", "ERR limit-reached reason=memory");
    use_up_moves(&mut harness, BOB);
    ask(&mut harness, BOB, "1234", "ERR paused");
    assert!(harness.received(HOST).contains("* paused round=1 seconds=300 reason=store"));
    harness.at(1000);
    assert!(harness.room.next_turn().is_some(), "the room must look for memory again");
    harness.room.set_allowance(Allowance::default());
    harness.at(1001);
    assert!(harness.received(HOST).contains("* continued round=1 seconds=300"));
    ask(&mut harness, ANN, "2894", "OK won");
}

#[test]
fn a_newcomer_takes_an_abandoned_seat_when_there_is_no_memory_for_another() {
    let mut harness = Harness::started("");
    harness.room.set_allowance(Allowance { seats: 2, ..NOTHING });
    ask(&mut harness, 8, "join KM47PX Cy", "ERR limit-reached reason=memory");
    harness.room.disconnect(MemberId(BOB));
    ask(&mut harness, 8, "join KM47PX Cy", "OK joined");
}

#[test]
fn a_seat_may_change_its_secret_only_so_often_and_the_last_one_stands() {
    let mut harness = Harness::lobby();
    harness.type_in(ANN, "join KM47PX Ann");
    harness.type_in(BOB, "join KM47PX Bob");
    harness.type_in(HOST, "start codes=players");
    (0..LIMITS.secrets).for_each(|_| ask(&mut harness, ANN, "secret 2894", "OK secret"));
    ask(&mut harness, ANN, "secret 1234", "ERR limit-reached reason=moves");
    ask(&mut harness, BOB, "secret 1234", "OK secret");
    ask(&mut harness, BOB, "2894", "OK won");
}
