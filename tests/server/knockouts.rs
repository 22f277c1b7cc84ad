//! `format=knockout`, over sockets. Every size is tried in the room's own tests.

use std::collections::HashSet;

use crate::support::*;

#[test]
fn thirteen_play_through_a_crash_in_every_round_to_one_winner() {
    let mut server = Server::start();
    let mut host = server.connect();
    let hosting = host.ask("host format=knockout digits=3", "OK hosting");
    let room = hosting.field("room");
    let codes: Vec<_> = (0..13).map(|number| server.seat(&room, &format!("p{number}")).1).collect();
    for round in 1..=4 {
        host.ask("start", &format!("OK round round={round} players=13"));
        let bracket = host.rows("bracket", "round first second title");
        server.crash_and_restart();
        host = server.resume(&hosting.field("resume"), "OK resumed state=paused rounds=4");
        assert_eq!(host.rows("bracket", "round first second title"), bracket);
        host.ask("continue", "OK continued");
        let mut players: Vec<_> =
            codes.iter().map(|code| server.resume(code, "OK resumed")).collect();
        let paired = players.iter_mut().filter(|it| it.transcript.contains("opponent="));
        let secrets: Vec<_> = paired.map(|player| solve(player, 3).field("guess")).collect();
        assert_eq!(HashSet::<_>::from_iter(&secrets).len(), secrets.len() / 2);
        let outcomes = players.iter_mut().map(|it| it.event("* finish").field("outcome"));
        let won = outcomes.filter(|outcome| outcome == "won").count();
        assert!(won == secrets.len() / 2 && secrets.len() == 12);
    }
    let winner = host.event("* match points=4").field("winner");
    assert!(host.rows("totals", "place name").starts_with(&format!("1 {winner}, 2 ")));
    assert_eq!(host.rows("bracket 1", "winner"), winner);
    let points = host.rows("export", "points");
    assert_eq!((points.split(", ").count(), points.matches('1').count()), (4 * 13, 4 * 7));
}

fn pair(server: &Server, options: &str) -> (Client, [Client; 2]) {
    let (mut host, room) = server.host(&format!("format=knockout {options}"));
    let mut players = ["Ada", "Bob"].map(|name| server.join(&room, name));
    host.ask("start", "OK round");
    if options.contains("codes=players") {
        players.iter_mut().for_each(|it| _ = it.ask("secret 2894", "OK secret"));
    }
    (host, players)
}

#[test]
fn a_pair_is_decided_by_the_rooms_rank_then_by_who_is_nearer_and_is_told_why() {
    let server = Server::start();
    for (rank, moves, reason, why) in [
        ("tries", ["1234 2894", "2894"], "tries", "you took fewer tries"),
        ("time", ["1234", "1234 2894"], "solved", "you solved it, and they did not"),
        ("tries", ["0135", "2849"], "nearer", "you had fewer codes left that fit"),
    ] {
        let (mut host, mut players) = pair(&server, &format!("codes=players rank={rank}"));
        for (player, moves) in players.iter_mut().zip(moves) {
            moves.split(' ').for_each(|guess| _ = player.try_ask(guess).unwrap());
        }
        host.send("end");
        let finish = players[1]
            .event(&format!("* finish winner=Bob opponent=Ada outcome=won reason={reason}"));
        assert_has(&finish.line, why);
        players[0].event("* finish outcome=lost points=0 last=true place=2");
    }
    let (mut host, [mut ada, _bob]) = pair(&server, "sudoku");
    host.ask("end", "OK ended");
    ada.event("* finish reason=lot");
}

#[test]
fn the_final_shows_scores_and_no_guesses_and_sudoku_goes_by_right_cells() {
    let server = Server::start();
    let (mut host, [mut ada, _bob]) = pair(&server, "codes=players");
    ada.ask("4698", "OK scored");
    let boards = host.rows("bracket", "first_board second_board");
    assert!(boards.contains("1:2") && !host.transcript.contains("4698"), "{boards}");

    let (mut host, [mut ada, mut bob]) = pair(&server, "sudoku");
    let grid = ada.event("* start").field("grid");
    bob.event(&format!("* start grid={grid}"));
    bob.ask(&answers(&grid)[0], "OK placed");
    host.ask("end", "OK ended");
    bob.event("* finish outcome=won reason=nearer");
}

#[test]
fn a_leaver_forfeits_a_dropper_does_not_and_a_latecomer_is_out() {
    let server = Server::start();
    let (mut host, room) = server.host("format=knockout digits=3");
    let mut players = ["a", "b", "c", "d"].map(|name| server.join(&room, name));
    host.ask("start", "OK round");
    let index = |name: String| usize::from(name.as_bytes()[0] - b'a');
    let winner = index(players[0].event("* start").field("opponent"));
    players[0].ask("leave", "OK left");
    players[winner].event("* decided outcome=won reason=forfeit");
    let others: Vec<_> = (1..4).filter(|&it| it != winner).collect();
    solve(&mut players[others[0]], 3);
    players[others[1]].socket().shutdown(std::net::Shutdown::Both).unwrap();
    let mut late = server.join(&room, "late");
    host.ask("admit late", "ERR not-allowed");
    host.ask("standings", "OK standings unbeaten=3");
    host.ask("end", "OK ended");
    host.ask("start teams=2 format=race", "ERR bad-option");

    players[others[0]].ask("leave", "OK left");
    let name = ["a", "b", "c", "d"][winner];
    late.event(&format!("* match winner={name}"));
    late.ask("wait", "ERR race-over");
    host.ask("start", "OK round players=3");
    assert_eq!(host.rows("bracket", "title"), "true, true");
}

#[test]
fn the_bracket_does_not_name_a_player_who_was_removed() {
    let server = Server::start();
    let (mut host, _players) = pair(&server, "");
    host.ask("kick Bob", "OK kicked");
    let pair = host.rows("bracket", "first second winner");
    assert!(
        pair.contains("Removed player") && !pair.contains("Bob") && pair.ends_with("Ada"),
        "{pair}"
    );
}

#[test]
fn a_champion_who_is_removed_is_no_longer_named() {
    let server = Server::start();
    let (mut host, _players) = pair(&server, "");
    host.ask("end", "OK ended");
    let champion = host.ask("standings", "OK standings state=over").field("winner");
    host.ask(&format!("kick {champion}"), "OK kicked");
    host.ask("standings", "OK standings winner=-");
}
