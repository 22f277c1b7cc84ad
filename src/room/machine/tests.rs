//! The rules of a room that turn on time, on a clock that the test moves.

use std::collections::HashMap;

use super::*;
use crate::protocol::{Output, Token};
use crate::random;
use crate::room::{Format, JournalEntry, Role, Saved, Settings, Stranger};
use crate::session::{Command, Entry, parse};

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
        let room = Room::restore(
            "KM47PX".parse().unwrap(),
            Saved { state, changes: 2, tokens: HashMap::new(), at: Time::ZERO },
            Time::ZERO,
        );
        Self { room, received: HashMap::new() }
    }

    fn lobby() -> Self {
        let mut harness = Self::empty(Format::Race);
        harness.ask(HOST, RoomRequest::Host(None));
        harness
    }

    fn type_in(&mut self, member: u64, line: &str) {
        let request = match parse(line.into()).unwrap().unwrap() {
            Command::Enter(Entry::Join(_, name), _) => RoomRequest::Join(name, None),
            Command::Play(action) => RoomRequest::Play(action),
            Command::Room(request) => request,
            other => panic!("{other:?} is not for a room"),
        };
        self.ask(member, request);
    }

    fn ask(&mut self, member: u64, request: RoomRequest) {
        let pending = self.room.handle(MemberId(member), &request, &mut random::seeded(1));
        self.deal(pending);
        self.at(0);
    }

    fn deal(&mut self, pending: Option<PendingDeal>) {
        let rng = &mut random::seeded(1);
        if let Some(pending) = pending {
            let puzzle = pending.settings.game.deal(rng, &|_| panic!());
            self.room.complete(pending, puzzle, rng);
        }
    }

    fn at(&mut self, seconds: u64) {
        self.room.advance(Time::from_secs(seconds));
        self.deal(self.room.due_start());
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
    harness.ask(ANN, RoomRequest::Pair(Stranger::default()));
    harness.at(9);
    assert!(!harness.received(ANN).contains("offer"));
    harness.at(10);
    assert!(harness.received(ANN).starts_with("* offer"));
}

#[test]
fn a_stranger_who_drops_keeps_their_place_for_a_minute() {
    let mut harness = Harness::empty(Format::Strangers);
    harness.ask(ANN, RoomRequest::Pair(Stranger::default()));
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
    // The last turn before the gap, the first after it, and the seconds left if that is a freeze.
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
    let old = harness.room.pending.token(Role::Seat(SeatId(0))).unwrap();
    let new = Token::random(&mut random::seeded(2)).hash();
    harness.room.pending.unsaved.tokens.push((Role::Seat(SeatId(0)), Some(new)));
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
