//! What lets a client on a bad network make each action take effect exactly once.

use crate::support::*;

const ONCE: &str = "once q7Zk2mWx9TbV4nRc";

#[test]
fn a_repeated_entry_returns_to_the_same_place_even_after_a_restart() {
    let mut server = Server::start();
    let (_host, room) = server.host("");
    let entries = [
        (format!("join {room} Ann"), "joined"),
        ("host".into(), "hosting"),
        ("race".into(), "joined"),
    ];
    let mut places = Vec::new();
    for (index, (entry, word)) in entries.iter().enumerate() {
        let (line, mut first) = (format!("{ONCE}{index} {entry}"), server.connect());
        let reply = first.ask(&line, &format!("OK {word}"));
        let again =
            format!("OK resumed room={} resume={}", reply.field("room"), reply.field("resume"));
        server.connect().ask(&line, &again);
        first.event("* bye reason=replaced cause=resumed");
        places.push((line, again));
    }
    server.crash_and_restart();
    for (line, again) in &places[..2] {
        server.connect().ask(line, again);
    }
    server.connect().ask(&format!("watch {room}"), "OK watching players=1");
    server.connect().ask(&format!("{ONCE} join {room} ann"), "ERR name-taken suggest=ann2");
    server.connect().ask(&format!("once short join {room}"), "ERR bad-option");
    server.connect().ask(&format!("{ONCE} new"), "ERR bad-option");
}

#[test]
fn copies_of_a_join_that_arrive_together_take_one_seat() {
    let server = Server::start();
    let (mut host, room) = server.host("");
    let mut copies = [(); 8].map(|()| server.connect());
    copies.iter_mut().for_each(|copy| copy.send(&format!("{ONCE} join {room}")));
    let joins = copies.iter_mut().map(Client::reply).filter(|it| it.line.starts_with("OK joined"));
    assert_eq!(joins.count(), 1);
    host.ask("players", "OK players players=1");
}

#[test]
fn a_resume_counts_the_moves_and_a_hint_can_be_seen_again_for_nothing() {
    let server = Server::start();
    let mut player = server.connect();
    player.ask("new puzzle=puzzle1", "OK started");
    let code = player.ask("keep", "OK kept").field("resume");
    player.ask("hint again", "ERR not-allowed");
    player.ask("121", "OK placed");
    player.ask("hint", "OK hint technique=mistake score=-1");
    let mut player = server.resume(&code, "OK resumed moves=2 last_move=hint");
    player.ask("hint again", "OK hint technique=mistake score=-1");
    player.ask("results", "OK results hints=1");

    let (mut host, room) = server.host("code=2894");
    let (mut ann, code) = server.seat(&room, "Ann");
    host.ask("start", "OK round");
    ann.ask("1234", "OK scored");
    host.ask("pause", "OK paused");
    server
        .resume(&code, "OK resumed round=1 moves=1 last_move=1234 reason=host host_state=present");
}

#[test]
fn a_code_can_be_looked_at_and_exported_without_taking_it() {
    let server = Server::start();
    let (mut host, mut other) = (server.connect(), server.connect());
    let hosting = host.ask("host code=2894", "OK hosting");
    let (room, host_code) = (hosting.field("room"), hosting.field("resume"));
    let (mut ann, code) = server.seat(&room, "Ann");
    host.ask("start", "OK round");
    other.ask(&format!("peek {code}"), "OK peek kind=seat connected=true name=Ann state=running");
    other.ask(&format!("peek {host_code}"), "OK peek kind=host connected=true");
    other.ask(&format!("export host={code}"), "ERR bad-resume");
    ann.ask("2894", "OK won");
    host.ask("close", "OK closed");
    other.ask(&format!("peek {host_code}"), "OK peek connected=false state=closed");
    other.ask(&format!("peek {code}"), "ERR bad-resume reason=closed");
    assert_eq!(other.rows(&format!("export csv totals host={host_code}"), "name points"), "Ann 1");

    ann.ask("new", "OK started");
    let kept = ann.ask("keep", "OK kept").field("resume");
    other.ask(&format!("peek {kept}"), "OK peek kind=game connected=true outcome=playing");
    ann.ask("giveup", "OK lost");
}

#[test]
fn a_late_move_does_not_land_in_the_next_round() {
    let server = Server::start();
    let (mut host, room) = server.host("rounds=2");
    let mut ann = server.join(&room, "Ann");
    for (line, reply) in
        [("start", "OK round"), ("end", "OK ended"), ("start code=2894", "OK round")]
    {
        host.ask(line, reply);
    }
    ann.ask("in 1 giveup", "ERR no-game");
    ann.ask("in 2 leave", "ERR bad-option");
    ann.ask("in 2 2894", "OK won tries=1");
}
