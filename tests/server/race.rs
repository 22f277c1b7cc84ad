//! Races in a room.

use std::thread;

use crate::support::*;

/// A started round on the code 2894, with its host and a player for each name.
fn round<const N: usize>(
    server: &Server,
    options: &str,
    names: [&str; N],
) -> (Client, String, [Client; N]) {
    let (mut host, room) = server.host(&format!("code=2894 {options}"));
    let mut players = names.map(|name| server.join(&room.to_lowercase(), name));
    host.ask("start", "OK round round=1");
    for player in &mut players {
        player.expect("* start round=1 game=bulls digits=4");
    }
    (host, room, players)
}

#[test]
fn solvers_rank_by_tries_and_then_by_time() {
    let server = Server::start();
    let (mut host, _, [mut ann, mut bob, mut cy, mut di]) =
        round(&server, "", ["Ann", "Bob", "Cy", "Di"]);
    ann.ask("1234", "OK scored");
    ann.ask("2894", "OK won tries=2");
    cy.ask("2894", "OK won tries=1");
    bob.ask("2894", "OK won tries=1");
    di.send("giveup");
    di.expect("OK lost");
    di.expect("* finish round=1 winner=Cy code=2894 rank=4");
    for client in [&mut host, &mut ann, &mut bob, &mut cy] {
        client.event("* finish round=1 winner=Cy code=2894");
        let rows = client.rows("standings", "rank name solved tries");
        assert_eq!(rows, "1 Cy true 1, 2 Bob true 1, 3 Ann true 2, 4 Di false 0");
    }
}

#[test]
fn with_rank_time_the_earliest_solver_wins() {
    let server = Server::start();
    let (_host, _, [mut ann, mut bob]) = round(&server, "rank=time", ["Ann", "Bob"]);
    ann.ask("1234", "OK scored");
    ann.ask("2894", "OK won");
    bob.ask("2894", "OK won");
    bob.event("* finish winner=Ann");
}

#[test]
fn nobody_is_sent_the_code_or_a_rivals_guess_before_the_end() {
    let server = Server::start();
    let (mut host, _, [mut ann, mut bob, mut cy, _di]) =
        round(&server, "tries=2", ["Ann", "Bob", "Cy", "Di"]);
    ann.ask("7513", "OK scored");
    ann.ask("2894", "OK won");
    bob.ask("giveup", "OK lost");
    cy.ask("1234", "OK scored");
    cy.ask("1235", "OK lost");
    for client in [&mut host, &mut bob, &mut cy] {
        for line in ["standings", "history", "giveup", "1236", "start code=123"] {
            client.json(line);
        }
        let received = client.transcript.replace("code=2894.", "");
        assert!(!received.contains("2894") && !received.contains("7513"), "{received}");
    }
}

#[test]
fn only_the_host_runs_the_room() {
    let server = Server::start();
    let (mut host, room, [mut ann]) = round(&server, "", ["Ann"]);
    for line in ["start", "end", "admit Ann"] {
        ann.ask(line, "ERR not-host");
        server.connect().ask(line, "ERR not-host");
    }
    for line in ["new", "classic bulls", "host", "race", &format!("join {room}")] {
        ann.ask(line, "ERR in-room");
    }
    host.ask(&format!("join {room}"), "ERR not-allowed");
    host.ask("start", "ERR round-running");
    host.ask("end", "OK ended");
    ann.event("* finish winner=-");
    host.ask("end", "ERR no-round");
    server.connect().ask("host seed=1", "ERR bad-option");
}

#[test]
fn a_host_may_play_and_start_a_rematch() {
    let server = Server::start();
    let (mut host, room) = server.host("digits=3");
    host.ask("start", "ERR no-player");
    host.ask(&format!("join {room} Host"), "OK joined");
    for round in 1..=2 {
        host.send("start");
        host.expect(&format!("OK round round={round}"));
        host.expect("* start digits=3 limit=20 seconds=300");
        solve(&mut host, 3);
        host.event("* finish winner=Host");
        host.ask("wait", "ERR race-over");
        host.ask("new code=123", "OK started");
        let mut visitor = server.join(&room, "Visitor");
        visitor.ask("leave", "OK left");
        host.event("* left");
        host.ask("123", "OK won");
    }
}

#[test]
fn a_latecomer_waits_unless_admitted() {
    let server = Server::start();
    let (mut host, room, [mut ann]) = round(&server, "rounds=2", ["Ann"]);
    let [mut bob, mut cy] = ["Bob", "Cy"].map(|name| server.join(&room, name));
    bob.ask("1234", "ERR no-game");
    bob.send("wait\n2894");
    host.ask("admit bob", "OK admitted name=Bob");
    bob.expect("* start round=1");
    bob.expect("OK started round=1 game=bulls");
    bob.expect("OK won");
    cy.send("wait");
    ann.ask("leave", "OK left");
    cy.expect("* finish round=1 winner=Bob");
    host.ask("start digits=5", "OK round round=2 players=2");
    cy.reply().like("OK started round=2 digits=5");
}

#[test]
fn late_play_admits_everybody() {
    let server = Server::start();
    let (_host, room, _ann) = round(&server, "late=play", ["Ann"]);
    server.join(&room, "Bob").ask("2894", "OK won");
}

#[test]
fn a_round_ends_when_time_is_up() {
    let server = Server::start();
    let (_host, _, [mut ann]) = round(&server, "seconds=1", ["Ann"]);
    ann.expect("* finish winner=- code=2894");
}

#[test]
fn names_are_checked_and_a_refusal_loses_nothing() {
    let server = Server::start();
    let (_host, room) = server.host("");
    let _zoe = server.join(&room, "Zoë");
    let mut player = server.connect();
    player.ask("new code=123", "OK started");
    player.ask(&format!("join {room} ZOË"), "ERR name-taken");
    player.ask(&format!("join {room} a\u{200b}b"), "ERR bad-name");
    player.ask(&format!("join {room} {}", "x".repeat(21)), "ERR bad-name");
    player.ask("join AAAAAA", "ERR no-room");
    player.ask(&format!("join {room} Mary  Ann"), "OK joined name=Mary_Ann");
    player.ask("leave", "OK left");
    player.ask("123", "OK won");
    assert!(player.ask(&format!("join {room}"), "OK joined").field("name").len() > 5);
}

#[test]
fn strangers_are_paired_and_can_play_again() {
    let server = Server::start();
    let mut gone = server.connect();
    gone.ask("race Gone", "OK joined");
    gone.ask("quit", "OK bye");
    let (mut ann, mut bob) = (server.connect(), server.connect());
    let room = ann.ask("race Sam", "OK joined name=Sam").field("room");
    bob.ask("race Sam", &format!("OK joined room={room} name=Sam2"));
    ann.ask("wait", "OK started");
    ann.ask("end", "ERR not-host");
    let code = solve(&mut ann, 4).field("guess");
    bob.ask("giveup", "OK lost");
    bob.event(&format!("* finish winner=Sam code={code}"));
    bob.ask("start", "OK rematch");
    ann.event("* finish");
    ann.event("* rematch name=Sam2");
    ann.ask("start", "OK round");
    ann.event("* start round=2");
    assert_ne!(server.connect().ask("race", "OK joined").field("room"), room);
}

#[test]
fn players_are_not_left_waiting_for_a_host_who_quit() {
    let server = Server::start();
    let (mut host, room) = server.host("");
    let mut ann = server.join(&room, "Ann");
    ann.send("wait");
    host.ask("quit", "OK bye");
    ann.reply().like("ERR race-over");
}

#[test]
fn two_hundred_players_get_every_reply_right_and_in_order() {
    let server = Server::start();
    let (mut host, room) = server.host("code=2894");
    let players: Vec<_> = (0..200).map(|n| server.join(&room, &format!("p{n}"))).collect();
    let wrong: Vec<_> = all_codes(4).into_iter().filter(|code| code != "2894").collect();
    let endings: Vec<_> = thread::scope(|scope| {
        let race = |(n, mut player): (usize, Client)| {
            let guesses = &wrong[n * 20..][..n % 19];
            scope.spawn(move || {
                player.send(&format!("wait\n{}\nping\n2894", guesses.join("\n")));
                player.reply().like("OK started");
                for (guess, tries) in guesses.iter().zip(1..) {
                    let (bulls, cows) = score("2894", guess);
                    player.expect(&format!(
                        "OK scored guess={guess} bulls={bulls} cows={cows} tries={tries}"
                    ));
                }
                player.expect("OK pong");
                player.expect("OK won");
                let winner = player.expect("* finish code=2894").field("winner");
                (winner, player.rows("standings", "rank name tries"), player)
            })
        };
        let threads: Vec<_> = players.into_iter().enumerate().map(race).collect();
        host.ask("start", "OK round players=200");
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    let (winner, standings, _) = &endings[0];
    assert!(standings.starts_with(&format!("1 {winner} 1, 2 ")) && standings.contains(", 200 p"));
    assert!(endings.iter().all(|(name, rows, _)| name == winner && rows == standings));
}

#[test]
fn a_socket_that_closes_with_lines_behind_a_wait_is_noticed() {
    let server = Server::start();
    let (mut host, room) = server.host("");
    server.join(&room, "Ann").send("wait\n1234");
    host.ask(&format!("watch {room}"), "OK watching");
    while host.rows("standings", "state") != "away" {
        host.event("* standings");
    }
}
