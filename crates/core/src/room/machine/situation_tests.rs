//! Tests of what each reader is told is happening, and of what a closed room still shows.

use super::harness::{ANN, BOB, HOST, Harness};
use super::*;
use crate::room::{Challenger, Rival, Role, RoomKind};

const WALL: u64 = 8;
const CY: u64 = 9;

impl Harness {
    fn standings(&mut self, member: u64) -> String {
        self.received(member);
        self.type_in(member, "standings");
        self.received(member)
    }

    #[track_caller]
    fn tells(&mut self, member: u64, situation: &str, words: &str) {
        let reply = self.standings(member);
        assert!(reply.contains(&format!(" situation={situation} ")), "{reply}");
        assert!(reply.contains(words), "{reply}");
    }

    /// Each player's ending and points in the latest round, best first.
    fn endings(&mut self) -> String {
        let reply = self.room.standings(MemberId(WALL), None);
        let Some(crate::message::Reply::Standings(table)) = reply.reply() else { panic!() };
        let rows =
            table.rows.iter().map(|it| format!("{} {:?} {:?}", it.name, it.ending, it.earned));
        rows.collect::<Vec<_>>().join(", ")
    }
}

#[test]
fn each_reader_is_told_what_comes_next_all_through_a_match() {
    let mut room = Harness::lobby();
    room.type_in(ANN, "join KM47PX Ann");
    room.type_in(BOB, "join KM47PX Bob");
    room.type_in(HOST, "settings rounds=2 seconds=100");
    room.tells(ANN, "gathering", "Waiting for the host to start. The fewest tries win.");
    room.tells(HOST, "gathering", "Start the match");
    room.type_in(HOST, "start code=2894 rank=time");
    room.tells(ANN, "playing", "The fastest to solve it wins.");
    room.type_in(CY, "join KM47PX Cy");
    room.tells(CY, "latecomer", "from the next round");
    room.at(12);
    room.type_in(ANN, "2894");
    room.tells(ANN, "finished", "Others are still playing.");
    room.type_in(HOST, "pause");
    room.tells(BOB, "paused", "The host has stopped the clock");
    room.tells(HOST, "paused", "Continue when the class is ready.");
    room.type_in(HOST, "continue");
    room.room.disconnect(MemberId(BOB));
    for member in [ANN, WALL] {
        room.tells(member, "waiting-for-offline", "Waiting for 1 player who is offline.");
    }
    room.at(100);
    assert!(room.received(ANN).contains("Ann won in 12.0 seconds. Time is up. The host will"));
    room.type_in(HOST, "settings sudoku level=hard rank=tries");
    room.tells(ANN, "between", "Time is up. The host will start round 2: Sudoku, hard.");
    room.tells(HOST, "between", "Start round 2 when the class is ready: Sudoku, hard.");
    room.type_in(HOST, "start bulls");
    room.type_in(HOST, "void");
    room.tells(WALL, "voided", "-- The last round was taken back");
    room.type_in(HOST, "start");
    room.type_in(HOST, "end");
    room.tells(ANN, "over", "-- Ann won the match. The host can start a rematch.");
    room.type_in(ANN, "rematch");
    room.tells(ANN, "rematch-asked", "The host can start it.");
}

#[test]
fn the_standings_name_the_winner_of_the_match_and_not_of_its_last_round() {
    for (winners, words) in [
        (&[ANN, ANN, BOB][..], "-- Ann won the match. "),
        (&[ANN, BOB], "-- The match was a tie. "),
        (&[BOB, BOB], "-- The match is over. "),
        (&[BOB], "-- The match is over. "),
    ] {
        let mut room = Harness::started(&format!("rounds={}", winners.len()));
        for (round, &winner) in winners.iter().enumerate() {
            if round > 0 {
                room.type_in(HOST, "start code=2894");
            }
            room.type_in(winner, "2894");
            room.type_in(HOST, "end");
        }
        for member in [HOST, BOB, WALL] {
            room.tells(member, "over", " winner=Bob ");
            room.tells(member, "over", words);
        }
    }
}

#[test]
fn a_missing_host_is_mentioned_only_to_those_whom_it_holds_up() {
    let mut room = Harness::started("rounds=2");
    room.room.disconnect(MemberId(HOST));
    room.tells(ANN, "playing", "The round is on.");
    room.tells(WALL, "host-away", "This round goes on.");
    room.type_in(ANN, "2894");
    room.type_in(BOB, "2894");
    room.tells(ANN, "host-away", "Your seat is kept.");
    room.resume(HOST, Role::Host);
    room.type_in(HOST, "settings auto=30");
    room.tells(ANN, "starting", "Get ready for round 2: Bulls & Cows, 4 digits.");
    room.type_in(HOST, "pause");
    room.tells(ANN, "held", "The match is on hold. Play goes on when the host is ready.");
    room.type_in(HOST, "continue");
    room.type_in(HOST, "leave");
    room.tells(ANN, "starting", "Get ready");
    [ANN, BOB].into_iter().for_each(|member| room.room.disconnect(MemberId(member)));
    room.at(1);
    room.tells(WALL, "waiting-for-players", "when they are back");
}

#[test]
fn a_duel_of_strangers_goes_from_the_search_to_the_rematch() {
    let mut room = Harness::empty(RoomKind::Strangers);
    let challenger = || RoomRequest::Pair(Challenger { rival: Rival::Stranger, ..<_>::default() });
    room.ask(ANN, challenger());
    room.tells(ANN, "seeking", "Waiting for an opponent.");
    room.at(10);
    room.tells(ANN, "bot-offered", "Nobody has come yet.");
    room.ask(BOB, challenger());
    room.type_in(ANN, "giveup");
    room.type_in(BOB, "giveup");
    room.type_in(ANN, "rematch");
    room.tells(ANN, "rematch-asked", "when they agree");
    room.tells(BOB, "rematch-wanted", "when you agree");
    room.room.disconnect(MemberId(BOB));
    room.tells(ANN, "opponent-away", "needs you both");
    room.resume(BOB, Role::Seat(SeatId(1)));
    room.type_in(BOB, "leave");
    room.tells(ANN, "opponent-left", "somebody else");
}

#[test]
fn a_friend_who_joins_is_told_that_the_one_who_invited_them_is_offline() {
    let mut room = Harness::empty(RoomKind::Friends);
    room.ask(ANN, RoomRequest::Pair(Challenger { rival: Rival::Friend, ..<_>::default() }));
    room.tells(ANN, "inviting", "Waiting for your friend.");
    room.type_in(ANN, "start");
    assert!(room.received(ANN).contains("It starts when both players are here."));
    room.room.disconnect(MemberId(ANN));
    room.type_in(BOB, "join KM47PX Bob");
    room.tells(BOB, "waiting-for-players", "Your opponent is offline.");
    room.resume(ANN, Role::Seat(SeatId(0)));
    room.tells(BOB, "playing", "The round is on.");
}

#[test]
fn a_chooser_is_told_whether_their_code_is_in() {
    let mut room = Harness::lobby();
    room.type_in(ANN, "join KM47PX Ann");
    room.type_in(BOB, "join KM47PX Bob");
    room.type_in(HOST, "start codes=players");
    room.type_in(ANN, "secret 2894");
    room.tells(ANN, "chosen", "You can change your code");
    room.tells(BOB, "choose", "a random code");
    room.tells(HOST, "choosing", "1 player has yet to choose");
}

#[test]
fn the_ways_of_ending_a_game_are_told_apart_and_points_wait_for_the_end() {
    let mut room = Harness::started("tries=1 rounds=3 seconds=60");
    room.type_in(ANN, "1234");
    assert_eq!(room.endings(), "Ann Some(OutOfTries) None, Bob None None");
    room.at(60);
    assert_eq!(room.endings(), "Ann Some(OutOfTries) Some(0), Bob Some(TimeUp) Some(0)");
    room.type_in(HOST, "start code=2894");
    room.type_in(ANN, "giveup");
    room.type_in(BOB, "2894");
    assert_eq!(room.endings(), "Bob Some(Solved) Some(2), Ann Some(GaveUp) Some(0)");
    room.type_in(HOST, "start");
    room.type_in(HOST, "end");
    assert_eq!(room.endings(), "Ann Some(Stopped) Some(0), Bob Some(Stopped) Some(0)");
}

#[test]
fn a_closed_rooms_code_leads_to_its_results_for_an_hour_and_a_seats_for_good() {
    let mut room = Harness::started("rounds=2");
    let seat = Role::Seat(SeatId(0));
    let code = room.room.issue(seat, None, &mut crate::random::seeded(2)).unwrap();
    room.type_in(ANN, "2894");
    room.type_in(HOST, "close");
    room.at(3600);
    room.ask(WALL, RoomRequest::WatchClosed(None));
    room.tells(WALL, "closed-early", "The match ended early.");
    room.at(3601);
    room.ask(CY, RoomRequest::WatchClosed(None));
    assert!(room.received(CY).starts_with("ERR no-room"));
    room.ask(ANN, RoomRequest::Resume(seat, code));
    assert!(room.received(ANN).contains("You finished in place 1 of 2, with 2 points."));
    room.ask(ANN, RoomRequest::WatchClosed(Some(code.hash())));
    assert_eq!(room.room.members.get(MemberId(ANN)).own_seat(), Some(SeatId(0)));
    for refused in ["players", "export", "start", "rematch", "2894", "join KM47PX Ann"] {
        room.received(ANN);
        room.type_in(ANN, refused);
        assert!(room.received(ANN).starts_with("ERR no-room"), "{refused}");
    }
}

#[test]
fn somebody_who_has_a_seat_is_pointed_back_to_it() {
    let mut room = Harness::started("");
    room.room.disconnect(MemberId(BOB));
    room.type_in(CY, "join KM47PX bob");
    assert!(room.received(CY).starts_with("ERR name-taken reason=owner-offline suggest=bob2"));
    room.type_in(HOST, "lock");
    room.type_in(CY, "join KM47PX bob");
    assert!(room.received(CY).starts_with("ERR room-locked reason=has-seat"));
    room.type_in(CY, "join KM47PX Cy");
    assert!(room.received(CY).starts_with("ERR room-locked --"));
}
