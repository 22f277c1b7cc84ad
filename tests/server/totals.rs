//! One table of a match: the event, `TOTALS`, the standings, the host's list and the exports agree.

use crate::support::*;

/// Plays a round that these win in this order, and that nobody else solves.
fn round<const N: usize>(host: &mut Client, winners: [&mut Client; N]) {
    host.ask("start code=123", "OK round");
    for winner in winners {
        winner.ask("123", "OK won");
    }
    host.send("end");
    host.reply();
}

/// Asserts `place name points` for everybody, in each place that shows them.
#[track_caller]
fn assert_totals(server: &Server, host: &mut Client, expected: &str) {
    assert_eq!(host.rows("totals", "place name points"), expected);
    assert_eq!(host.rows("export totals", "place name points"), expected);
    let room = host.ask("totals", "OK totals").field("room");
    let csv = stdout(server.command(&["export", &room, "--totals"]));
    let rows =
        csv.lines().skip(1).map(|row| Vec::from_iter(row.split(',').skip(1).take(3)).join(" "));
    assert_eq!(Vec::from_iter(rows).join(", "), expected);
    let listed = host.rows("players", "place name points");
    assert!(expected.split(", ").all(|row| listed.contains(row)), "{listed}");
}

#[test]
fn the_winner_of_most_rounds_is_first_whoever_won_the_last() {
    let server = Server::start();
    let (mut host, room) = server.host("rounds=3");
    let [mut ann, mut bob] = ["Ann", "Bob"].map(|name| server.join(&room, name));
    round(&mut host, [&mut ann]);
    round(&mut host, [&mut ann]);
    round(&mut host, [&mut bob]);
    for total in ["place=2 total=0", "place=2 total=0", "rank=1 points=2 place=2 total=2"] {
        bob.event(&format!("* finish {total}"));
    }
    bob.event("* match winner=Ann points=4 place=2 total=2");
    assert_totals(&server, &mut host, "1 Ann 4, 2 Bob 2");
    assert_eq!(bob.rows("totals", "solved average_tries you"), "2 1.0 null, 1 1.0 true");
    assert_eq!(host.rows("export", "name total place").rsplit(", ").next(), Some("Ann 4 1"));

    host.ask("start", "OK round round=4");
    bob.event("* start round=4 match_round=1");
    bob.ask("standings", "OK standings match=2 match_round=1 match_rounds=3");
    assert_eq!(
        host.rows("export totals", "match name points"),
        "1 Ann 4, 1 Bob 2, 2 Ann 0, 2 Bob 0"
    );
}

#[test]
fn a_leaver_keeps_their_place_and_a_second_seat_of_that_name_is_another_player() {
    let server = Server::start();
    let (mut host, room) = server.host("rounds=2");
    let [mut ann, mut bob] = ["Ann", "Bob"].map(|name| server.join(&room, name));
    round(&mut host, [&mut ann, &mut bob]);
    ann.ask("leave", "OK left");
    host.ask("standings", "OK standings players=2 solvers=2");
    ann.ask(&format!("join {room} Ann"), "OK joined");
    assert_eq!(ann.rows("standings", "name you"), "Ann null, Bob null, Ann true");
    round(&mut host, []);
    bob.event("* match winner=Ann points=2");
    assert_eq!(ann.rows("totals", "name state you"), "Ann left null, Bob done null, Ann done true");
    assert_totals(&server, &mut host, "1 Ann 2, 2 Bob 1, 3 Ann 0");

    host.ask("kick Ann", "OK kicked");
    host.ask("kick Ann", "OK kicked");
    host.ask("kick Ann", "ERR no-player");
    bob.event("* match winner=Bob points=2 place=1");
}

#[test]
fn the_others_move_up_past_a_removed_player_whose_rows_stay() {
    let server = Server::start();
    let (mut host, room) = server.host("rounds=2");
    let [mut ann, mut bob, mut cy] = ["Ann", "Bob", "Cy"].map(|name| server.join(&room, name));
    round(&mut host, [&mut ann, &mut bob, &mut cy]);
    host.ask("kick Ann", "OK kicked");
    assert_eq!(host.rows("standings", "rank name points"), "1 Bob 3, 2 Cy 2");
    host.ask("start code=123", "OK round");
    bob.ask("123", "OK won");
    host.ask("kick Bob", "OK kicked");
    assert_has(&host.rows("export", "name flag"), "Bob lucky removed unfinished");
    cy.ask("123", "OK won");
    cy.event("* match winner=Cy points=6");
    assert_totals(&server, &mut host, "1 Cy 6");
    assert_eq!(
        host.rows("export", "round name rank points flag"),
        "1 Cy 1 3 lucky, 1 Ann null null lucky removed, 1 Bob null null lucky removed, \
         2 Cy 1 3 lucky, 2 Bob null null lucky removed"
    );
}

#[test]
fn a_tie_has_no_winner_and_is_never_split() {
    let server = Server::start();
    let (mut host, room) = server.host("rounds=2");
    let [mut ann, mut bob, mut cy, mut di] =
        ["Ann", "Bob", "Cy", "Di"].map(|it| server.join(&room, it));
    round(&mut host, [&mut ann]);
    round(&mut host, [&mut bob]);
    assert_has(&bob.event("* match winner=- points=4 place=1").line, "Ann and Bob tie");
    assert_totals(&server, &mut host, "1 Ann 4, 1 Bob 4, 3 Cy 0, 3 Di 0");
    assert_eq!(di.rows("totals 1", "name tied"), "Ann true, Bob true, Di true");
    assert_eq!(cy.rows("totals 0", "name"), "Cy");

    for name in ["Ann", "Bob", "Cy"] {
        host.ask(&format!("kick {name}"), "OK kicked");
    }
    assert_has(&di.ask("totals", "OK totals winner=- points=0 scorers=0").line, "Nobody scored");
}

#[test]
fn idle_seats_that_join_later_are_worth_nothing() {
    let server = Server::start();
    let (mut host, room) = server.host("rounds=3");
    let [mut ann, mut bob] = ["Ann", "Bob"].map(|name| server.join(&room, name));
    round(&mut host, [&mut ann]);
    round(&mut host, [&mut ann]);
    let [mut cy, mut di, _idle] = ["Cy", "Di", "Ed"].map(|name| server.join(&room, name));
    round(&mut host, [&mut bob, &mut cy, &mut di]);
    bob.event("* match winner=Ann points=4 total=3");
    assert_totals(&server, &mut host, "1 Ann 4, 2 Bob 3, 3 Cy 2, 4 Di 1, 5 Ed 0");
}

#[test]
fn an_export_leaves_out_a_bots_row_and_nothing_else() {
    let server = Server::start();
    let (mut host, room) = server.host("");
    let mut ann = server.join(&room, "Ann");
    host.ask("bot", "OK bot");
    round(&mut host, [&mut ann]);
    assert_eq!(ann.rows("totals", "name points bot"), "Ann 2 null, medium_bot 0 true");
    assert_eq!(host.rows("export", "name points"), "Ann 2");
    assert_eq!(host.rows("export totals", "name points"), "Ann 2");
    let json = stdout(server.command(&["export", &room, "--json"]));
    assert_eq!(serde_json::from_str::<serde_json::Value>(&json).unwrap()["totals"][0]["points"], 2);
}

#[test]
fn a_large_table_marks_each_readers_own_row() {
    let server = Server::with(&["--rate", "0"]);
    let (_host, room) = server.host("");
    let mut players: Vec<_> = (0..502).map(|n| server.join(&room, &format!("p{n}"))).collect();
    for (line, reader, length) in [
        ("totals 1", 7, 502),
        ("totals", 8, 502),
        ("standings", 9, 502),
        ("standings 501", 501, 502),
        ("standings 501", 3, 501),
    ] {
        let rows = players[reader].rows(line, "name you");
        assert_eq!((rows.matches("true").count(), rows.split(", ").count()), (1, length));
        assert_has(&rows, &format!("p{reader} true"));
    }
}

#[test]
fn the_host_is_told_of_the_close_and_can_still_fetch_the_results() {
    let mut server = Server::start();
    let mut host = server.connect();
    let hosting = host.ask("host code=123", "OK hosting");
    let (room, code) = (hosting.field("room"), hosting.field("resume"));
    let [mut ann, _bob] = ["Ann", "Bob"].map(|name| server.join(&room, name));
    host.ask("start", "OK round");
    ann.ask("123", "OK won");
    host.event("* solved");
    host.send("close");
    for message in ["OK closed", "* finish winner=Ann", "* closed reason=host"] {
        host.expect(message);
    }
    server.crash_and_restart();
    let mut host = server.resume(&code, "OK resumed state=closed host=true");
    assert_totals(&server, &mut host, "1 Ann 2, 2 Bob 0");
    host.ask("start", "ERR no-room");
    host.ask("host", "OK hosting");
}
