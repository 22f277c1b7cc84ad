//! A rematch needs everybody, and a host can change the game before it starts.

use crate::support::*;

/// Two strangers whose race is over, and the resume code of the first.
fn strangers(server: &Server) -> (Client, Client, String) {
    let (mut ann, mut bob) = (server.connect(), server.connect());
    let code = ann.ask("race Ann", "OK joined").field("resume");
    bob.ask("race Bob", "OK joined");
    ann.ask("rematch", "ERR not-allowed");
    for player in [&mut ann, &mut bob] {
        player.ask("giveup", "OK lost");
    }
    ann.event("* finish");
    (ann, bob, code)
}

#[test]
fn asking_twice_is_not_both_asking() {
    let server = Server::start();
    let (mut ann, mut bob, _) = strangers(&server);
    ann.ask("rematch", "OK rematch");
    ann.ask("start", "OK rematch");
    assert_eq!(bob.rows("standings", "name rematch"), "Ann true, Bob null");
    bob.ask("review", "OK review");
    bob.ask("rematch", "OK rematch round=2");
    ann.event("* start round=2");
}

#[test]
fn a_rematch_waits_for_somebody_who_has_dropped_and_not_for_one_who_left() {
    let server = Server::start();
    let (mut ann, mut bob, code) = strangers(&server);
    ann.ask("rematch", "OK rematch");
    ann.half_close();
    ann.rest();
    assert_eq!(bob.ask("rematch", "OK rematch").get("round"), None);
    let mut ann = server.resume(&code, "OK resumed state=over");
    ann.event("* start round=2");
    ann.ask("leave", "OK left");
    bob.event("* left name=Ann");
    bob.ask("giveup", "OK lost");
    bob.event("* finish");
    bob.ask("rematch", "ERR no-player");
}

#[test]
fn pupils_cannot_start_a_rematch_in_a_teachers_room() {
    let server = Server::start();
    let (mut host, room) = server.host("");
    let mut ann = server.join(&room, "Ann");
    host.ask("start", "OK round");
    host.ask("end", "OK ended");
    ann.ask("rematch", "OK rematch");
    host.event("* rematch name=Ann");
    ann.ask("standings", "OK standings state=over dealt=1");
    host.ask("rematch", "OK rematch round=2");
}

#[test]
fn a_change_of_game_keeps_the_other_settings() {
    let server = Server::start();
    let (mut host, room) = server.host("rounds=2 rank=time names=any");
    let mut ann = server.join(&room, "Ann");
    ann.ask("settings sudoku", "ERR not-host");
    host.ask("settings puzzle=missing", "ERR no-puzzle");
    host.ask("settings sudoku", "OK settings game=sudoku rounds=2 rank=time names=any");
    ann.ask("standings", "OK standings state=lobby game=sudoku");
    host.ask("start", "OK round");
    host.ask("settings bulls", "ERR round-running");
    host.ask("end", "OK ended");
    host.ask("settings rounds=1", "ERR bad-option");
    host.ask("start", "OK round");
    host.ask("end", "OK ended");
    host.ask("settings rounds=5", "OK settings rounds=5");
    ann.ask("standings", "OK standings state=over match_rounds=2");
}
