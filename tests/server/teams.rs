//! `teams=`: everybody plays their own game, and a team scores the mean of its best results.

use crate::support::*;

#[test]
fn teams_are_even_score_their_mean_and_keep_their_result() {
    let mut server = Server::start();
    let mut host = server.connect();
    let hosting = host.ask("host teams=2", "OK hosting");
    host.ask("settings", "OK settings codes=each teams=2");
    let room = hosting.field("room");
    let mut players = ["a", "b", "c", "d", "e", "f", "g"].map(|name| server.join(&room, name));
    for leaver in [1, 3] {
        players[leaver].ask("leave", "OK left");
    }
    host.ask("start code=2894 codes=same", "OK round");
    assert_eq!(host.rows("players", "name team"), "a Foxes, c Foxes, e Foxes, f Whales, g Whales");
    players[6].event("* team team=Whales");
    players[6].expect("* start team=Whales");
    for solver in [0, 5, 2] {
        players[solver].ask("2894", "OK won");
    }
    host.ask("end", "OK ended");
    host.event("* match winner=a winning_team=Foxes");
    let table = "1 Foxes 2.67 3 red, 2 Whales 2.0 2 blue";
    assert_eq!(host.rows("teams", "place team points players color"), table);

    host.ask("team a blue", "OK team name=a team=Whales");
    players[0].event("* team team=Whales");
    assert_has(&host.rows("standings", "name team next_team"), "a Foxes Whales");
    host.ask("team a frogs", "ERR bad-option");
    players[0].ask("team a foxes", "ERR not-host");
    server.crash_and_restart();
    let mut host = server.resume(&hosting.field("resume"), "OK resumed");
    assert_eq!(host.rows("teams", "place team points players color"), table);
    assert!(
        host.rows("export totals", "name team team_place team_points")
            .starts_with("a Foxes 1 2.67, f Whales 2 2.0")
    );
    server.connect().ask(&format!("join {room} late"), "OK joined team=Foxes");
}

#[test]
fn a_player_who_is_moved_leaves_earlier_rounds_as_they_were() {
    let server = Server::start();
    let (mut host, room) = server.host("teams=2 rounds=2 code=2894");
    let mut players = ["a", "b", "Mary Ann"].map(|name| server.join(&room, name));
    host.ask("start", "OK round");
    players[2].ask("2894", "OK won");
    host.ask("end", "OK ended");
    host.ask("team Mary Ann 2", "OK team");
    assert_eq!(host.rows("teams", "team points size"), "Foxes 1.5 1, Whales 0.0 2");
    host.ask("settings teams=3", "ERR bad-option");
    host.ask("start code=2894", "OK round");
    players[2].ask("2894", "OK won");
    host.ask("end", "OK ended");
    assert_eq!(host.rows("teams", "team points"), "Foxes 1.5, Whales 1.5");
    let teams = host.rows("export", "round name team");
    assert!(teams.contains("1 Mary_Ann Foxes") && teams.contains("2 Mary_Ann Whales"), "{teams}");
    server.host("").0.ask("teams", "ERR not-allowed");
}

#[test]
fn seats_that_come_and_go_do_not_change_a_teams_size() {
    let server = Server::start();
    let (mut host, room) = server.host("teams=2 rounds=2 late=play code=123");
    let [mut a, mut b, mut c] = ["a", "b", "c"].map(|name| server.join(&room, name));
    host.ask("team c Whales", "OK team");
    host.ask("start", "OK round");
    a.ask("123", "OK won");
    host.ask("end", "OK ended");
    host.ask("start code=123", "OK round");
    for _ in 0..10 {
        c.ask("leave", "OK left");
        c.ask(&format!("join {room} c"), "OK joined team=Whales");
    }
    b.ask("123", "OK won");
    c.ask("123", "OK won");
    assert_eq!(host.rows("teams", "team players size"), "Foxes 1 1, Whales 2 2");
    host.ask("end", "OK ended");
    assert_eq!(host.rows("teams", "team points"), "Foxes 3.0, Whales 2.5");
}

#[test]
fn teams_that_are_set_between_matches_can_be_seen_before_the_start() {
    let server = Server::start();
    let (mut host, room) = server.host("");
    let [_a, mut b, _c] = ["a", "b", "c"].map(|name| server.join(&room, name));
    host.ask("start", "OK round");
    host.ask("end", "OK ended");
    host.ask("settings teams=2", "OK settings");
    b.event("* team team=Whales");
    b.ask("standings", "OK standings next_teams=2");
    assert_eq!(b.rows("teams", "team players you"), "Foxes 2 null, Whales 1 true");
    host.ask("start", "OK round");
    host.ask("end", "OK ended");
    host.ask("settings teams=3", "OK settings");
    assert_eq!(b.rows("standings", "team next_team"), "Foxes Foxes, Whales Whales, Foxes Frogs");
    assert_eq!(b.rows("teams next", "team"), "Foxes, Whales, Frogs");
}
