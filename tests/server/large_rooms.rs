//! Rooms that are too large to keep every game in memory.

use std::io::Read;
use std::process::Stdio;

use crate::support::*;
use crate::web::socket_with;

const PLAYERS: usize = 150;
const ROUNDS: usize = 80;

#[test]
fn a_large_room_gives_every_round_in_each_form_before_and_after_a_restart() {
    let mut server = Server::with(&["--rate", "0"]);
    let mut host = server.connect();
    let hosting = host.ask(&format!("host rounds={ROUNDS}"), "OK hosting");
    let (room, code) = (hosting.field("room"), hosting.field("resume"));
    let mut ann = server.join(&room, "Ann");
    let _idle: Vec<_> =
        (1..PLAYERS).map(|number| server.join(&room, &format!("p{number}"))).collect();
    for _ in 0..ROUNDS {
        host.ask("start code=123", "OK round");
        ann.ask("456", "OK scored");
        ann.ask("123", "OK won");
        host.ask("end", "OK ended");
    }
    let csv = stdout(server.command(&["export", &room]));
    let json: serde_json::Value =
        serde_json::from_str(&stdout(server.command(&["export", &room, "--json"]))).unwrap();
    assert_eq!(json["results"].as_array().unwrap().len(), PLAYERS * ROUNDS);
    assert_eq!(json["results"][0]["moves"][1]["move"], "123");
    assert_eq!(json["totals"][0]["points"], PLAYERS * ROUNDS);
    // A WebSocket gets the reply in fragments, which make one message.
    let mut socket = socket_with(&server, None).unwrap();
    socket.send(format!("mode json\nexport host={code}\nping").into()).unwrap();
    let [_, _, export, pong] = [(); 4].map(|()| socket.read().unwrap().into_text().unwrap());
    let export: serde_json::Value = serde_json::from_str(&export).unwrap();
    assert_eq!(export["rows"].as_array().unwrap().len(), PLAYERS * ROUNDS);
    assert_has(&pong, "pong");
    for _ in 0..2 {
        host.transcript.clear();
        host.ask("export", "OK export");
        let lines = host.transcript.lines().filter_map(|line| line.split_once("| ")).map(|it| it.1);
        assert!(lines.eq(csv.trim_start_matches('\u{feff}').lines()));
        let rows = host.rows("export", "name tries");
        assert_eq!(rows.matches("Ann 2").count(), ROUNDS);
        assert_eq!(host.rows("totals 1", "name solved"), format!("Ann {ROUNDS}"));
        server.crash_and_restart();
        host = server.resume(&code, "OK resumed");
    }
}

#[test]
fn an_export_does_not_end_as_if_whole_when_its_room_is_deleted_meanwhile() {
    let server = Server::with(&["--rate", "0"]);
    let (mut host, room) = server.host("puzzle=puzzle1 codes=each");
    (0..PLAYERS).for_each(|number| drop(server.join(&room, &format!("p{number}"))));
    for _ in 0..ROUNDS {
        host.ask("start", "OK round");
        host.ask("end", "OK ended");
    }
    let mut export = bullpen();
    export.args(["export", &room, "--json", "--data", text_of(&server.data())]);
    let mut export = export.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The pipe holds only its start, so the rest of the journal has yet to be read.
    export.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    stdout(server.command(&["rooms", "delete", "--force", &room]));
    assert_has(&stderr(export.wait_with_output().unwrap()), "the export is cut short");
}

#[test]
fn the_host_clears_those_who_are_absent_and_never_moved() {
    let server = Server::start();
    let (mut host, room) = server.host("code=123");
    let (_here, mut dropped) = (server.join(&room, "Here"), server.join(&room, "Dropped"));
    let (ghost, code) = server.seat(&room, "Ghost");
    host.ask("bot", "OK bot");
    host.ask("start", "OK round");
    dropped.ask("456", "OK scored");
    drop((ghost, dropped));
    while host.rows("players", "state").matches("away").count() < 2 {}
    host.ask("clear", "OK cleared removed=1 players=3");
    server.connect().ask(&format!("resume {code}"), "ERR bad-resume");
}
