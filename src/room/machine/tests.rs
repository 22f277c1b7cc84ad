//! The rules of a room that turn on time, on a clock that the test moves.

use std::collections::HashMap;

use super::*;
use crate::protocol::Output;
use crate::random;
use crate::room::{Format, JournalEntry};
use crate::session::{Command, parse};

const HOST: u64 = 0;
const ANN: u64 = 1;
const BOB: u64 = 2;

struct Harness {
    room: Room,
    received: HashMap<u64, Output>,
}

impl Harness {
    /// A room with a host, Ann and Bob, whose first round has started on the code 2894.
    fn started(options: &str) -> Self {
        let mut harness = Self::lobby();
        harness.type_in(ANN, "join KM47PX Ann");
        harness.type_in(BOB, "join KM47PX Bob");
        harness.type_in(HOST, &format!("start code=2894 {options}"));
        harness.received.clear();
        harness
    }

    fn empty(format: Format) -> Self {
        let state = RoomState::replay(&JournalEntry::opening(format, Settings::default())).unwrap();
        let room = Room::restore("KM47PX".parse().unwrap(), (state, 2), Time::ZERO, Time::ZERO);
        Self { room, received: HashMap::new() }
    }

    fn lobby() -> Self {
        let mut harness = Self::empty(Format::Race);
        harness.ask(HOST, RoomRequest::Host);
        harness
    }

    fn type_in(&mut self, member: u64, line: &str) {
        let request = match parse(line.into()).unwrap().unwrap() {
            Command::Join(_, name) => RoomRequest::Join(name),
            Command::Play(action) => RoomRequest::Play(action),
            Command::Room(request) => request,
            other => panic!("{other:?} is not for a room"),
        };
        self.ask(member, request);
    }

    fn ask(&mut self, member: u64, request: RoomRequest) {
        let rng = &mut random::seeded(1);
        if let Some(start) = self.room.handle(MemberId(member), &request, rng) {
            let puzzle = start.settings.game.deal_at_once(rng).unwrap().unwrap();
            self.room.complete(start, Ok(puzzle), rng);
        }
        self.at(0);
    }

    fn at(&mut self, seconds: u64) {
        self.room.advance(Time::from_secs(seconds));
        for (member, delivery) in self.room.deliveries() {
            self.received.entry(member.0).or_default().send(delivery.message().unwrap());
        }
    }

    fn received(&mut self, member: u64) -> String {
        self.received.remove(&member).unwrap_or_default().take_text()
    }
}

#[test]
fn a_round_lasts_five_minutes_by_default() {
    let mut harness = Harness::started("");
    harness.at(299);
    assert_eq!(harness.received(ANN), "");
    harness.at(300);
    assert!(harness.received(ANN).starts_with("* finish round=1 winner=- code=2894"));
    harness.type_in(ANN, "2894");
    assert!(harness.received(ANN).starts_with("ERR no-game"));
}

#[test]
fn a_round_waits_a_minute_from_a_drop() {
    let mut harness = Harness::started("");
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
fn a_room_that_never_starts_expires_and_frees_whoever_waits() {
    let mut harness = Harness::lobby();
    harness.type_in(ANN, "join KM47PX Ann");
    harness.type_in(ANN, "wait");
    harness.at(86_399);
    assert!(!harness.received(ANN).contains("closed"));
    harness.at(86_400);
    let received = harness.received(ANN);
    assert!(received.starts_with("* closed room=KM47PX reason=expired"), "{received}");
    assert!(received.contains("\r\nERR race-over"), "{received}");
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
    let mut harness = Harness::empty(Format::Strangers);
    harness.ask(ANN, RoomRequest::Pair(None));
    harness.at(9);
    assert!(!harness.received(ANN).contains("offer"));
    harness.at(10);
    assert!(harness.received(ANN).starts_with("* offer"));
}

#[test]
fn a_stranger_who_drops_keeps_their_place_for_a_minute() {
    let mut harness = Harness::empty(Format::Strangers);
    harness.ask(ANN, RoomRequest::Pair(None));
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
