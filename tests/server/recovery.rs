//! Nothing is lost: dropped connections, lost codes, crashes and a failing disk.

use crate::support::*;

/// A host, their room's code and their resume code.
fn host(server: &Server, options: &str) -> (Client, String, String) {
    let mut host = server.connect();
    let reply = host.ask(&format!("host {options}"), "OK hosting");
    (host, reply.field("room"), reply.field("resume"))
}

#[test]
fn a_code_returns_a_player_to_their_seat_and_replaces_the_old_connection() {
    let server = Server::start();
    let (mut host, room, _) = host(&server, "code=123");
    let (mut old, code) = server.seat(&room, "Ann");
    host.ask("start", "OK round");
    old.ask("456", "OK scored");
    old.send("ping");
    old.expect("OK pong");
    server.connect().ask(&format!("join {room} Ann"), "ERR name-taken");
    let mut new = server.resume(&code, "OK resumed name=Ann host=false outcome=playing tries=1");
    old.expect("* bye reason=replaced");
    assert_eq!(old.rest(), "");
    let reissued = host.ask("reissue ann", "OK reissued").field("resume");
    server.resume(&code, "ERR bad-resume");
    new.expect("* bye reason=replaced");
    server.resume(&reissued, "OK resumed tries=1").ask("123", "OK won tries=2");
    assert!(!server.log().contains(&code));
}

#[test]
fn a_host_returns_with_their_seat_and_can_be_given_a_new_code() {
    let server = Server::start();
    let (mut old, room, code) = host(&server, "");
    let seat_code = old.ask(&format!("join {room} Sir"), "OK joined").field("resume");
    drop(old);
    server.resume(&seat_code, "OK resumed host=false").ask("start", "ERR not-host");
    server.resume(&code, "OK resumed host=true name=Sir").ask("lock", "OK locked");
    let said = stdout(server.command(&["rooms", "reissue", &room]));
    server.resume(&code, "ERR bad-resume");
    server.resume(said.rsplit(' ').next().unwrap().trim(), "OK resumed").ask("start", "OK round");
}

#[test]
fn after_a_crash_the_round_is_paused_with_every_acknowledged_move() {
    let mut server = Server::start();
    let (mut host, room, host_code) = host(&server, "code=123 rounds=2 seconds=500");
    let [(mut ann, ann_code), (mut bob, _)] = ["Ann", "Bob"].map(|name| server.seat(&room, name));
    host.ask("start", "OK round");
    bob.ask("123", "OK won");
    ann.ask("456", "OK scored");
    let before = host.rows("standings", "rank name tries seconds");
    for _ in 0..2 {
        server.crash_and_restart();
        ann = server.resume(&ann_code, "OK resumed state=paused tries=1");
    }
    ann.ask("123", "ERR paused");
    let mut host = server.resume(&host_code, "OK resumed host=true state=paused");
    assert_eq!(host.rows("standings", "rank name tries seconds"), before);
    let left: u32 = host.ask("continue", "OK continued").field("seconds").parse().unwrap();
    assert!((440..=500).contains(&left));
    ann.ask("123", "OK won tries=2");
    host.event("* finish winner=Bob");
}

#[test]
fn a_race_with_no_host_goes_on_when_both_are_back() {
    let mut server = Server::start();
    let mut players = [server.connect(), server.connect()];
    let codes = players.each_mut().map(|player| player.ask("race", "OK joined").field("resume"));
    server.crash_and_restart();
    let mut first = server.resume(&codes[0], "OK resumed state=paused");
    let _second = server.resume(&codes[1], "OK resumed");
    first.expect("* continued");
    solve(&mut first, 4);
}

#[test]
fn while_the_store_fails_moves_are_refused_and_the_clock_stops() {
    let mut server = Server::start();
    let (mut host, room, _) = host(&server, "code=123");
    let (mut ann, code) = server.seat(&room, "Ann");
    host.ask("start", "OK round");
    let lock = server.lock_data();
    assert_has(&ann.ask("123", "ERR store-failed").line, "locked");
    let left = ann.event("* paused reason=store").field("seconds");
    server.connect().ask(&format!("join {room} Bob"), "ERR store-failed");
    host.ask("standings", &format!("OK standings state=paused seconds={left} players=1 solvers=0"));
    drop(lock);
    ann.event(&format!("* continued seconds={left}"));
    ann.ask("456", "OK scored tries=1");
    server.crash_and_restart();
    server.resume(&code, "OK resumed outcome=playing tries=1");
}

#[test]
fn a_player_who_missed_the_finish_is_told_their_own_code() {
    let server = Server::start();
    let (mut host, room, _) = host(&server, "codes=each");
    let (_away, code) = server.seat(&room, "Ann");
    host.ask("start", "OK round");
    let mut ann = server.connect();
    assert_eq!(ann.ask(&format!("resume {code}"), "OK resumed").get("code"), None);
    host.ask("end", "OK ended");
    let own = ann.event("* finish").field("code");
    server.resume(&code, &format!("OK resumed state=over outcome=lost code={own}"));
}

#[test]
fn the_list_of_rooms_shows_a_round_as_paused_after_a_crash() {
    let mut server = Server::start();
    let (mut host, room, _) = host(&server, "");
    let _ann = server.join(&room, "Ann");
    host.ask("start", "OK round");
    assert_has(&stdout(server.command(&["rooms"])), "running");
    server.crash_and_restart();
    assert_has(&stdout(server.command(&["rooms"])), "paused");
}

#[test]
fn a_room_with_a_long_journal_comes_back_and_outlasts_its_visitors() {
    let mut server = Server::with(&["--rate", "0"]);
    let (mut host, room, _) = host(&server, "sudoku codes=each rounds=20");
    let seats: Vec<_> = (0..20).map(|n| server.seat(&room, &format!("p{n}"))).collect();
    for _ in 0..20 {
        host.ask("start", "OK round");
        host.ask("end", "OK ended");
    }
    server.crash_and_restart();
    for (_, code) in &seats[..3] {
        server.resume(code, "OK resumed round=20").ask("quit", "OK bye");
        assert_has(&crate::web::get(&server, "/healthz", "localhost"), r#""rooms":1"#);
    }
}
