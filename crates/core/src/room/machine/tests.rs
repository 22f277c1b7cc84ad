//! Tests of the rules that depend on time, with a clock that the test moves.

use super::harness::{ANN, BOB, HOST, Harness};
use super::*;
use crate::protocol::Token;
use crate::random;
use crate::room::{Challenger, Change, Role, RoomKind};

#[test]
fn a_round_lasts_five_minutes_by_default() {
    let mut harness = Harness::started("");
    harness.type_in(BOB, "giveup");
    harness.at(269);
    assert_eq!(harness.received(ANN), "");
    (270..300).for_each(|second| harness.at(second));
    assert_eq!(harness.received(ANN), "* warning round=1 seconds=30 -- 30 seconds left.\r\n");
    assert!(!harness.received(BOB).contains("warning"));
    harness.at(300);
    assert!(harness.received(ANN).starts_with("* finish round=1 winner=- code=2894"));
    harness.type_in(ANN, "2894");
    assert!(harness.received(ANN).starts_with("ERR no-game"));
}

#[test]
fn with_no_host_connected_a_round_waits_a_minute_from_a_drop() {
    let mut harness = Harness::started("");
    harness.room.disconnect(MemberId(HOST));
    harness.at(10);
    harness.room.disconnect(MemberId(BOB));
    harness.at(30);
    harness.type_in(ANN, "2894");
    assert_eq!(harness.room.next_deadline(), Some(Time::from_secs(70)));
    harness.at(69);
    assert!(!harness.received(ANN).contains("finish"));
    harness.at(70);
    assert!(harness.received(ANN).starts_with("* finish round=1 winner=Ann"));
}

#[test]
fn finishes_in_the_same_instant_keep_their_order() {
    let mut harness = Harness::started("");
    harness.type_in(BOB, "2894");
    harness.type_in(ANN, "2894");
    assert!(harness.received(ANN).contains("winner=Bob code=2894 rank=2"));
    assert!(harness.received(BOB).contains("winner=Bob code=2894 rank=1"));
}

#[test]
fn a_lobby_expires_100_days_after_the_last_person_has_gone_however_far_the_clock_jumps() {
    const JUMP: u64 = 300 * 86_400;
    const LIFE: u64 = 100 * 86_400;
    let mut harness = Harness::lobby();
    harness.at(JUMP);
    harness.room.disconnect(MemberId(HOST));
    harness.at(JUMP + LIFE - 1);
    assert!(!harness.room.state.is_closed());
    harness.at(JUMP + LIFE);
    assert!(harness.room.state.is_closed());
}

#[test]
fn a_bot_plays_at_a_persons_pace_and_not_during_a_pause() {
    let mut harness = Harness::lobby();
    harness.type_in(HOST, "bot hard");
    harness.type_in(HOST, "start code=2894");
    let tries = |harness: &Harness| {
        harness.room.state.rounds()[0].entrants().next().unwrap().1.game.tries()
    };
    harness.at(4);
    harness.type_in(HOST, "pause");
    harness.at(1000);
    assert_eq!(tries(&harness), 0);
    harness.type_in(HOST, "continue");
    (1000..1110).for_each(|second| harness.at(second));
    assert!(harness.received(HOST).contains("* finish round=1 winner=hard_bot"));
    assert!((2..=7).contains(&tries(&harness)));
}

#[test]
fn a_stranger_who_is_left_waiting_is_offered_a_bot() {
    let mut harness = Harness::empty(RoomKind::Strangers);
    harness.ask(ANN, RoomRequest::Pair(Challenger::default()));
    harness.at(9);
    assert!(!harness.received(ANN).contains("offer"));
    harness.at(10);
    assert!(harness.received(ANN).starts_with("* offer"));
}

#[test]
fn a_stranger_who_drops_keeps_their_place_for_a_minute() {
    let mut harness = Harness::empty(RoomKind::Strangers);
    harness.ask(ANN, RoomRequest::Pair(Challenger::default()));
    harness.room.disconnect(MemberId(ANN));
    harness.at(59);
    assert!(!harness.room.may_unload());
    harness.at(60);
    assert!(harness.room.may_unload() && harness.room.state.is_closed());
}

#[test]
fn bots_do_not_play_on_in_a_room_that_everybody_has_left() {
    let mut harness = Harness::lobby();
    ["bot", "start", "leave"].into_iter().for_each(|line| harness.type_in(HOST, line));
    assert!(harness.room.may_unload());
}

#[test]
fn a_connected_host_is_told_who_is_awaited_and_the_round_runs_its_time() {
    let mut harness = Harness::started("");
    harness.type_in(ANN, "2894");
    harness.received(HOST);
    harness.room.disconnect(MemberId(BOB));
    harness.at(200);
    assert!(harness.received(HOST).starts_with("* waiting players=1"));
    harness.type_in(HOST, "standings");
    assert!(harness.received(HOST).contains("waiting_for=1"));
    // The host's own bad Wi-Fi does not end it either.
    harness.room.disconnect(MemberId(HOST));
    harness.at(259);
    assert!(!harness.received(ANN).contains("finish"));
    harness.at(260);
    assert!(harness.received(ANN).starts_with("* finish"));
}

#[test]
fn a_freeze_pauses_the_round_with_the_time_that_it_had() {
    // Each case has the time of the last turn before a gap, the time of the first turn after it,
    // and the seconds left on the paused clock if the gap counts as a freeze.
    for (before, after, left) in [
        (100, 103, None),
        (100, 105, Some(200)),
        (100, 9000, Some(200)),
        (299, 302, Some(1)),
        (299, 300, None),
    ] {
        let mut harness = Harness::started("");
        harness.at(before);
        harness.received(ANN);
        harness.room.pause_if_frozen(Time::from_secs(after));
        harness.at(after);
        let received = harness.received(ANN);
        match left {
            Some(left) => assert!(
                received.starts_with(&format!("* paused round=1 seconds={left} reason=restart"))
                    && !received.contains("finish")
            ),
            None => assert!(!received.contains("paused"), "{received}"),
        }
    }
}

#[test]
fn a_resume_that_was_checked_before_a_reissue_does_not_get_in() {
    let mut harness = Harness::lobby();
    harness.type_in(ANN, "join KM47PX Ann");
    let old = harness.room.issue(Role::Seat(SeatId(0)), None, &mut random::seeded(1)).unwrap();
    let new = Token::random(&mut random::seeded(2));
    harness.room.pending.unsaved.tokens.push((Role::Seat(SeatId(0)), Some(new.hash())));
    for (token, reply) in [(old, "ERR bad-resume"), (new, "OK resumed")] {
        harness.ask(BOB, RoomRequest::Resume(Role::Seat(SeatId(0)), token));
        assert!(harness.received(BOB).starts_with(reply));
    }
}

#[test]
fn a_countdown_starts_the_round_with_its_whole_time() {
    let mut harness = Harness::lobby();
    harness.type_in(ANN, "join KM47PX Ann");
    harness.received(ANN);
    harness.type_in(HOST, "countdown digits=3");
    harness.at(1);
    harness.type_in(HOST, "countdown");
    (2..=3).for_each(|second| harness.at(second));
    let counts = "* countdown seconds=3\r\n* countdown seconds=2\r\n* countdown seconds=1\r\n";
    let start = "* start round=1 game=bulls digits=3 limit=20 seconds=300 -- Guess the code.\r\n";
    assert_eq!(harness.received(ANN), format!("{counts}{start}"));
}

#[test]
fn a_countdown_is_called_off_when_its_players_leave() {
    let mut harness = Harness::lobby();
    harness.type_in(ANN, "join KM47PX Ann");
    harness.type_in(HOST, "countdown");
    harness.type_in(ANN, "leave");
    harness.at(9);
    harness.type_in(BOB, "join KM47PX Bob");
    assert!(!harness.received(BOB).contains("* start"));
}

#[test]
fn a_code_that_is_not_chosen_in_time_is_random_and_a_wait_waits_through_that() {
    let mut harness = Harness::lobby();
    harness.type_in(ANN, "join KM47PX Ann");
    harness.type_in(BOB, "join KM47PX Bob");
    harness.type_in(BOB, "wait");
    harness.type_in(HOST, "start codes=players");
    harness.type_in(ANN, "secret 2894");
    harness.at(19);
    assert!(!harness.received(BOB).contains("start round"));
    harness.at(20);
    assert!(
        harness
            .received(BOB)
            .contains("OK started round=1 game=bulls digits=4 limit=20 seconds=300")
    );
    harness.type_in(BOB, "2894");
    assert!(harness.received(BOB).starts_with("OK won"));
    harness.type_in(ANN, "1234");
    assert!(!harness.received(BOB).contains("1234"));
}

#[test]
fn with_auto_a_crashed_script_holds_up_one_round_for_a_minute_at_most_and_no_other() {
    for (seconds, first_end) in [(300, 60), (20, 20)] {
        let mut harness = Harness::started(&format!("auto=0 rounds=9 seconds={seconds}"));
        harness.room.disconnect(MemberId(BOB));
        harness.type_in(ANN, "giveup");
        harness.at(first_end - 1);
        assert!(!harness.received(ANN).contains("finish"));
        harness.at(first_end);
        for round in 2..9 {
            assert!(harness.received(ANN).contains(&format!("* start round={round}")));
            harness.type_in(ANN, "giveup");
        }
    }
}

#[test]
fn with_auto_the_next_round_counts_down_and_waits_while_nobody_is_connected() {
    let mut harness = Harness::started("auto=10 rounds=3");
    harness.type_in(HOST, "end");
    harness.received(ANN);
    (1..=10).for_each(|second| harness.at(second));
    let received = harness.received(ANN);
    assert!(received.starts_with("* countdown seconds=3") && received.contains("* start round=2"));
    harness.type_in(HOST, "end");
    [ANN, BOB].into_iter().for_each(|it| harness.room.disconnect(MemberId(it)));
    harness.at(1000);
    assert_eq!(harness.room.state.rounds().len(), 2);
}

#[test]
fn a_full_room_gives_a_newcomer_the_latest_seat_that_was_abandoned() {
    let mut harness = Harness::started("");
    harness.type_in(ANN, "1234");
    for member in 3..=10_000 {
        let name = format!("p{member}").parse().unwrap();
        harness.room.record(Change::Seated { name, host: false }).unwrap();
        let seat = Some(SeatId(member as u32 - 1));
        harness.room.members.set(MemberId(member), Member { seat, ..Member::default() });
    }
    [ANN, 5, 6].into_iter().for_each(|member| harness.room.disconnect(MemberId(member)));
    for (member, name, reply) in [
        (20_000, "Bob", "ERR name-taken"),
        (20_001, "Cy", "OK joined"),
        (20_002, "p6", "OK joined"),
        (20_003, "Di", "ERR room-full"),
    ] {
        harness.type_in(member, &format!("join KM47PX {name}"));
        assert!(harness.received(member).starts_with(reply), "{name}");
    }
}
