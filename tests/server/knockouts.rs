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
    for (round, pairs) in [(1, 5), (2, 6), (3, 6), (4, 5)] {
        host.ask("start", &format!("OK round round={round} players=13"));
        let bracket = host.rows("bracket", "round first second title");
        server.crash_and_restart();
        host = server.resume(&hosting.field("resume"), "OK resumed state=paused rounds=4");
        assert_eq!(host.rows("bracket", "round first second title"), bracket);
        host.ask("continue", "OK continued");
        let mut players: Vec<_> =
            codes.iter().map(|code| server.resume(code, "OK resumed")).collect();
        let secrets: Vec<_> = players.iter_mut().map(|it| solve(it, 3).field("guess")).collect();
        assert_eq!(HashSet::<_>::from_iter(&secrets).len(), 13 - pairs);
        let outcomes = players.iter_mut().map(|it| it.event("* finish").field("outcome"));
        let won = outcomes.filter(|outcome| outcome == "won").count();
        assert_eq!(won, pairs);
    }
    let winner = host.event("* match points=4").field("winner");
    assert!(host.rows("totals", "place name").starts_with(&format!("1 {winner}, 2 ")));
    assert_eq!(host.rows("bracket 1", "winner"), winner);
    assert_eq!(host.rows("bracket", "stake").matches("third-place").count(), 1);
    let points = host.rows("export", "points");
    assert_eq!((points.split(", ").count(), points.matches('1').count()), (4 * 13, 4 * 13 - 22));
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
        ("tries", ["1234 2894", "2894"], "tries", "1 try against 2"),
        ("time", ["1234", "1234 2894"], "solved", "you solved it in 2 tries, and they did not"),
        ("tries", ["show", "1234 giveup"], "moved", "they made no move"),
        ("tries", ["2849 giveup", "0135"], "persisted", "they gave up"),
        ("tries", ["0135", "2849"], "nearer", "6 codes left against 360"),
    ] {
        let (mut host, mut players) = pair(&server, &format!("codes=players rank={rank}"));
        for (player, moves) in players.iter_mut().zip(moves) {
            moves.split(' ').for_each(|guess| _ = player.json(guess));
        }
        host.send("end");
        host.reply();
        let pair = &host.json("bracket")["rows"][0];
        assert!(pair["winner"] == "Bob" && pair["reason"] == reason, "{pair}");
        assert_has(&players[1].rows("standings 1", "why"), why);
    }
}

#[test]
fn a_level_pair_goes_to_the_faster_then_to_one_who_is_connected_and_last_by_lot() {
    let server = Server::start();
    let (mut host, [mut ada, mut bob]) = pair(&server, "codes=players");
    ada.ask("2894", "OK won");
    bob.ask("2894", "OK won");
    assert_eq!(host.rows("bracket", "why"), "both took 1 try, and Ada was faster");
    let finish = bob.event("* finish winner=Ada outcome=lost reason=time points=0 place=2");
    assert_has(&finish.line, "Ada beat you: both took 1 try, and they were faster.");

    for (drops, reason) in [(true, "connected outcome=won"), (false, "lot")] {
        let (mut host, [mut ada, mut bob]) = pair(&server, "codes=players");
        ada.ask("1234", "OK scored");
        bob.ask("1234", "OK scored");
        if drops {
            bob.half_close();
            bob.rest();
            while !host.rows("players", "state").contains("away") {}
        }
        host.ask("end", "OK ended");
        ada.event(&format!("* finish reason={reason}"));
    }
}

#[test]
fn a_round_in_which_nobody_moves_is_void() {
    let server = Server::start();
    let (mut host, [mut ada, _bob]) = pair(&server, "");
    ada.ask("giveup", "OK lost");
    host.ask("end", "OK ended");
    ada.event("* finish last=false void=true");
    ada.expect("* voided round=1");
    host.ask("totals", "OK totals state=lobby scorers=0");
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
    let entries = answers(&grid);
    entries[..5].iter().for_each(|entry| _ = bob.ask(entry, "OK placed"));
    entries[..6].iter().for_each(|entry| _ = ada.ask(entry, "OK placed"));
    for entry in &entries[6..8] {
        let (cell, digit) = entry.split_at(entry.len() - 1);
        ada.ask(&format!("{cell}{}", if digit == "1" { 2 } else { 1 }), "OK placed");
    }
    host.ask("end", "OK ended");
    let finish = bob.event("* finish outcome=won reason=nearer");
    assert_has(&finish.line, "5 right against 6 right, 2 wrong");
}

#[test]
fn a_leaver_forfeits_a_dropper_does_not_and_a_title_can_be_won_by_a_walkover() {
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
    host.ask("start", "OK round round=2");
    late.event("* start round=2 opponent=-");
    players[winner].event("* start round=2 opponent=-");
    players[winner].event("* decided round=2 outcome=won reason=forfeit title=true");
    host.event("* settled round=2");
    host.ask("end", "OK ended");
    assert_has(
        &late.event(&format!("* match winner={name} walkover=true place=5")).line,
        "walkover",
    );
    late.ask("wait", "ERR race-over");
    host.ask("start", "OK round players=3");
    let tree = host.rows("bracket tree", "stake first second to_come");
    assert!(tree.starts_with(&format!("semi-final {name} null null")), "{tree}");
    assert!(tree.ends_with(&format!("final {name} null true")), "{tree}");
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
    let (mut host, [mut ada, _bob]) = pair(&server, "sudoku");
    ada.ask("check", "OK checked");
    host.ask("end", "OK ended");
    let champion = host.ask("standings", "OK standings state=over").field("winner");
    host.ask(&format!("kick {champion}"), "OK kicked");
    host.ask("standings", "OK standings winner=-");
}
