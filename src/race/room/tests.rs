//! The rules of a room that turn on time, on a clock that the test moves.

use std::collections::HashMap;

use super::*;
use crate::game::dice;
use crate::protocol::{Command, Output};

const HOST: u64 = 0;
const ANN: u64 = 1;
const BOB: u64 = 2;

struct Table {
    room: Room,
    heard: HashMap<u64, Output>,
}

impl Table {
    /// A room with a host, Ann and Bob, whose first round has started on the code 2894.
    fn started(options: &str) -> Self {
        let mut table = Self::lobby();
        table.type_in(ANN, "join KM47PX Ann");
        table.type_in(BOB, "join KM47PX Bob");
        table.type_in(HOST, &format!("start code=2894 {options}"));
        table.heard.clear();
        table
    }

    fn empty() -> Self {
        let room = Room::restore("KM47PX".parse().unwrap(), &[], Time::ZERO, Time::ZERO).unwrap();
        Self { room, heard: HashMap::new() }
    }

    fn lobby() -> Self {
        let mut table = Self::empty();
        table.ask(HOST, Ask::Host);
        table
    }

    fn type_in(&mut self, guest: u64, line: &str) {
        let ask = match Command::parse(line.into()).unwrap().unwrap() {
            Command::Join(_, name) => Ask::Join(name),
            Command::Act(action) => Ask::Act(action),
            Command::Room(command) => Ask::Command(command),
            other => panic!("{other:?} is not for a room"),
        };
        self.ask(guest, ask);
    }

    fn ask(&mut self, guest: u64, ask: Ask) {
        let rng = &mut dice::seeded(1);
        if let Some(start) = self.room.handle(GuestId(guest), &ask, rng) {
            let puzzle = start.recipe().deal_at_once(rng).unwrap();
            self.room.complete(start, Ok(puzzle), rng);
        }
        self.at(0);
    }

    fn at(&mut self, seconds: u64) {
        self.room.advance(Time::from_secs(seconds));
        for (guest, delivery) in self.room.deliveries() {
            self.heard.entry(guest.0).or_default().send(delivery.message().unwrap());
        }
    }

    fn heard(&mut self, guest: u64) -> String {
        String::from_utf8(self.heard.remove(&guest).unwrap_or_default().bytes).unwrap()
    }
}

#[test]
fn a_round_lasts_five_minutes_by_default() {
    let mut table = Table::started("");
    table.at(299);
    assert_eq!(table.heard(ANN), "");
    table.at(300);
    assert!(table.heard(ANN).starts_with("* finish round=1 winner=- code=2894"));
    table.type_in(ANN, "2894");
    assert!(table.heard(ANN).starts_with("ERR no-game"));
}

#[test]
fn a_round_waits_a_minute_from_a_drop() {
    let mut table = Table::started("");
    table.at(10);
    table.room.disconnect(GuestId(BOB));
    table.at(30);
    table.type_in(ANN, "2894");
    assert_eq!(table.room.next_deadline(), Some(Time::from_secs(70)));
    table.at(69);
    assert!(!table.heard(ANN).contains("finish"));
    table.at(70);
    assert!(table.heard(ANN).starts_with("* finish round=1 winner=Ann"));
}

#[test]
fn finishes_in_the_same_instant_keep_their_order() {
    let mut table = Table::started("");
    table.type_in(BOB, "2894");
    table.type_in(ANN, "2894");
    assert!(table.heard(ANN).contains("winner=Bob code=2894 rank=2"));
    assert!(table.heard(BOB).contains("winner=Bob code=2894 rank=1"));
}

#[test]
fn a_room_that_never_starts_expires_and_frees_whoever_waits() {
    let mut table = Table::lobby();
    table.type_in(ANN, "join KM47PX Ann");
    table.type_in(ANN, "wait");
    table.at(86_399);
    assert!(!table.heard(ANN).contains("closed"));
    table.at(86_400);
    let heard = table.heard(ANN);
    assert!(heard.starts_with("* closed room=KM47PX reason=expired"), "{heard}");
    assert!(heard.contains("\r\nERR race-over"), "{heard}");
}

#[test]
fn a_bot_plays_at_a_persons_pace_and_not_during_a_pause() {
    let mut table = Table::lobby();
    table.type_in(HOST, "bot hard");
    table.type_in(HOST, "start code=2894");
    let tries =
        |table: &Table| table.room.sheet.rounds()[0].entries().next().unwrap().1.game.tries();
    table.at(4);
    table.type_in(HOST, "pause");
    table.at(1000);
    assert_eq!(tries(&table), 0);
    table.type_in(HOST, "continue");
    (1000..1110).for_each(|second| table.at(second));
    assert!(table.heard(HOST).contains("* finish round=1 winner=hard_bot"));
    assert!((2..=7).contains(&tries(&table)));
}

#[test]
fn a_stranger_who_is_left_waiting_is_offered_a_bot() {
    let mut table = Table::empty();
    table.ask(ANN, Ask::Pair(None));
    table.at(9);
    assert!(!table.heard(ANN).contains("offer"));
    table.at(10);
    assert!(table.heard(ANN).starts_with("* offer"));
}

#[test]
fn a_stranger_who_drops_keeps_their_place_for_a_minute() {
    let mut table = Table::empty();
    table.ask(ANN, Ask::Pair(None));
    table.room.disconnect(GuestId(ANN));
    table.at(59);
    assert!(!table.room.may_sleep());
    table.at(60);
    assert!(table.room.may_sleep() && table.room.sheet.is_closed());
}

#[test]
fn bots_do_not_play_on_in_a_room_that_everybody_has_left() {
    let mut table = Table::lobby();
    ["bot", "start", "leave"].into_iter().for_each(|line| table.type_in(HOST, line));
    assert!(table.room.may_sleep());
}
