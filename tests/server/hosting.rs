//! A lesson: the host's controls, watchers and results.

use crate::support::*;

#[test]
fn a_match_adds_up_points_and_changes_game_between_rounds() {
    let server = Server::start();
    let (mut host, room) = server.host("rounds=2 code=123");
    let [mut ann, mut bob, mut cy] = ["Ann", "Bob", "Cy"].map(|name| server.join(&room, name));
    host.ask("start", "OK round");
    ann.ask("123", "OK won");
    bob.ask("123", "OK won");
    cy.ask("giveup", "OK lost");
    bob.event("* finish rank=2 points=2 last=false");
    host.ask("start puzzle=puzzle1", "OK round round=2");
    finish_grid(&mut bob, &answers(PUZZLE1));
    host.ask("end", "OK ended");
    cy.event("* match winner=Bob points=5");
    assert_eq!(cy.rows("standings", "name points place"), "Bob 5 1, Ann 3 2, Cy 0 3");
    assert_eq!(cy.rows("standings 1", "name"), "Bob, Cy");
    host.ask("start bulls", "OK round round=3");
    assert_eq!(cy.rows("standings", "points"), "0, 0, 0");
}

#[test]
fn a_leader_who_quits_before_the_last_round_ends_still_wins_the_match() {
    let server = Server::start();
    let (mut host, room) = server.host("rounds=2 code=123");
    let [mut ann, mut bob] = ["Ann", "Bob"].map(|name| server.join(&room, name));
    host.ask("start", "OK round");
    ann.ask("123", "OK won");
    bob.ask("123", "OK won");
    host.ask("start code=123", "OK round");
    ann.ask("123", "OK won");
    ann.ask("quit", "OK bye");
    bob.ask("123", "OK won");
    bob.event("* match winner=Ann points=4");
    assert_eq!(bob.rows("standings", "name place"), "Ann 1, Bob 2");
}

#[test]
fn a_winner_who_is_removed_after_the_round_is_off_the_projector() {
    let server = Server::start();
    let (mut host, room) = server.host("code=123");
    let players = ["Rude", "Bob"].map(|name| server.join(&room, name));
    host.ask("start", "OK round");
    for mut player in players {
        player.ask("123", "OK won");
    }
    host.ask("kick Rude", "OK kicked");
    host.ask("standings", "OK standings winner=Bob solvers=1 spread=1:1");
}

#[test]
fn the_lobby_claims_no_level_for_a_puzzle_that_the_host_chose() {
    let server = Server::start();
    server.host("puzzle=puzzle1").0.ask("standings", "OK standings level=-");
    server.host("sudoku level=hard").0.ask("standings", "OK standings level=hard");
}

#[test]
fn only_the_host_is_told_the_name_of_a_chosen_puzzle() {
    let server = Server::start();
    let (mut host, room) = server.host("puzzle=puzzle1");
    host.ask("settings", "OK settings chosen=puzzle puzzle=puzzle1");
    let mut player = server.connect();
    player.ask(&format!("join {room} Ada"), "OK joined");
    assert_eq!(player.ask("standings", "OK standings").get("puzzle"), None);
    player.ask("settings", "ERR not-host");
}

#[test]
fn only_the_host_has_the_controls() {
    let server = Server::start();
    let (mut host, room) = server.host("");
    let (mut ann, mut watcher) = (server.join(&room, "Ann"), server.connect());
    watcher.ask(&format!("watch {room}"), "OK watching");
    host.ask("start", "OK round");
    let controls = "pause,continue,extend 5,lock,unlock,players,kick Ann,rename Ann X,reissue Ann,export,close";
    for line in controls.split(',') {
        ann.ask(line, "ERR not-host");
        watcher.ask(line, "ERR not-host");
    }
}

#[test]
fn a_pause_refuses_moves_and_holds_a_wait() {
    let server = Server::start();
    let (mut host, room) = server.host("code=123 seconds=100");
    let mut ann = server.join(&room, "Ann");
    host.ask("pause", "ERR no-round");
    host.ask("start", "OK round");
    let left: u32 = host.ask("pause", "OK paused").field("seconds").parse().unwrap();
    ann.event("* paused reason=host");
    ann.ask("123", "ERR paused");
    ann.send("wait\n123");
    host.ask("extend 60", &format!("OK extended seconds={}", left + 60));
    host.ask("continue", "OK continued");
    ann.event("* continued");
    ann.reply().like("OK started");
    ann.reply().like("OK won tries=1");
}

#[test]
fn the_host_locks_renames_removes_and_closes() {
    let server = Server::start();
    let (mut host, room) = server.host("code=123");
    let [(mut ann, ann_code), (mut bob, bob_code)] =
        ["Ann", "Bob"].map(|it| server.seat(&room, it));
    host.ask("lock", "OK locked");
    server.connect().ask(&format!("join {room} Cy"), "ERR room-locked");
    host.ask("rename ann bob", "ERR name-taken");
    host.ask("rename ann Ann Lee", "OK renamed name=Ann_Lee was=Ann");
    ann.event("* renamed name=Ann_Lee");
    host.ask("start", "OK round");
    bob.ask("123", "OK won");
    assert_eq!(host.rows("players", "name state flag"), "Ann_Lee playing null, Bob done lucky");
    host.ask("kick bob", "OK kicked name=Bob");
    bob.event("* kicked");
    bob.ask("new", "OK started");
    server.resume(&bob_code, "ERR bad-resume");
    assert_eq!(host.rows("standings", "rank name"), "1 Ann_Lee");
    host.ask("close", "OK closed");
    ann.event("* finish winner=-");
    ann.event("* closed reason=host");
    server.resume(&ann_code, "ERR bad-resume");
    server.connect().ask(&format!("watch {room}"), "ERR no-room");
    assert_has(&stdout(server.command(&["export", &room])), "1,1,Ann_Lee,false");
}

#[test]
fn with_codes_each_everybody_has_their_own_secret() {
    let server = Server::start();
    server.connect().ask("host codes=each code=123", "ERR bad-option");
    let (mut host, room) = server.host("codes=each digits=5 rounds=2");
    let mut players = ["A", "B", "C"].map(|name| server.join(&room, name));
    host.ask("start", "OK round");
    host.ask("end", "OK ended");
    let [a, b, c] = players.each_mut().map(|player| player.event("* finish").field("code"));
    assert!(a != b || b != c);
    assert_eq!(host.event("* finish").get("code"), None);
    host.ask("start puzzle=puzzle1", "OK round");
    let grids = players.each_mut().map(|player| player.event("* start level=easy").field("grid"));
    assert!(grids[0] != grids[1] && grids[1].matches('.').count() == 53);
    finish_grid(&mut players[1], &answers(&grids[1]));
}

#[test]
fn names_follow_the_rooms_rule() {
    let server = Server::start();
    let join = |options, reply| {
        let (_host, room) = server.host(options);
        server.connect().ask(&format!("join {room} Shithead"), reply)
    };
    join("", "ERR bad-name");
    join("names=any", "OK joined name=Shithead");
    assert_ne!(join("names=random", "OK joined").field("name"), "Shithead");
    server.connect().ask("race Shithead", "ERR bad-name");
}

#[test]
fn a_watcher_sees_no_secret_and_ends_on_the_true_state() {
    let server = Server::start();
    let (mut host, room) = server.host("code=97531 tries=500");
    let (mut ann, _bob) = (server.join(&room, "Ann"), server.join(&room, "Bob"));
    let mut watcher = server.connect();
    watcher.ask(&format!("watch {room}"), "OK watching state=lobby players=2");
    host.ask("start", "OK round");
    watcher.event("* start round=1 digits=5");
    (0..100).for_each(|_| drop(ann.ask("86420", "OK scored")));
    ann.ask("97531", "OK won");
    while watcher.event("* standings").field("solvers") != "1" {}
    assert!(watcher.transcript.matches("* standings").count() < 100);
    let exports = ["export", "export json"].map(|line| host.json(line).to_string()).concat();
    for seen in [&watcher.transcript, &exports] {
        assert!(!seen.contains("97531") && !seen.contains("86420"), "{seen}");
    }
    host.ask("end", "OK ended");
    watcher.event("* finish winner=Ann code=97531");
    watcher.event("* standings state=over winner=Ann code=97531 spread=101:1");
}

#[test]
fn results_are_the_same_from_the_command_line_and_the_host() {
    let server = Server::start();
    let (mut host, room) = server.host("code=123 rounds=2");
    let [mut zoe, mut sum] = ["Zoë", "=1+1"].map(|name| server.join(&room, name));
    host.ask("start", "OK round");
    zoe.send("456\n789\n123");
    sum.ask("giveup", "OK lost");
    host.event("* finish");
    let csv = stdout(server.command(&["export", &room.to_lowercase()]));
    assert!(csv.starts_with("\u{feff}round,rank,name,solved,tries,seconds,points,"));
    assert_has(&csv, "\r\n1,1,Zoë,true,3,");
    assert_has(&csv, "\r\n1,2,'=1+1,false,0,,0,bulls,");
    assert_eq!(csv.replace('\r', ""), format!("\u{feff}{}", host.ask("export", "OK export").body));
    let json = stdout(server.command(&["export", &room, "--json"]));
    assert_eq!(json, host.ask("export json", "OK export").body);
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(json["results"][0]["moves"][1]["move"], "789");
    assert_eq!(json["results"][1]["puzzle"]["code"], "123");
}

#[test]
fn rooms_are_listed_and_deleted_by_force_while_in_use() {
    let server = Server::start();
    let (mut host, room) = server.host("");
    let mut ann = server.join(&room, "Ann");
    assert_has(&stdout(server.command(&["rooms"])), &room);
    assert_has(
        &stderr(server.command(&["rooms", "delete", "--force", &room, "AAAAAA"])),
        "no room AAAAAA",
    );
    assert_has(&stderr(server.command(&["rooms", "delete", &room])), "is in use");
    stdout(server.command(&["rooms", "delete", "--force", &room]));
    host.ask("start", "ERR no-room");
    ann.event("* closed reason=deleted");
    assert_has(&stderr(server.command(&["export", &room])), "no room");
}
