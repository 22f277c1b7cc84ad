//! `teams=`: everybody plays their own game, and a team scores its players' mean.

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
    players[6].event("* start team=Whales");
    for solver in [0, 5, 2] {
        players[solver].ask("2894", "OK won");
    }
    host.ask("end", "OK ended");
    host.event("* match winner=a winning_team=Foxes");
    let table = "1 Foxes 2.67 3 red, 2 Whales 2.0 2 blue";
    assert_eq!(host.rows("teams", "place team points players color"), table);

    host.ask("team a blue", "OK team name=a team=Whales");
    players[0].event("* team team=Whales");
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
fn a_player_who_is_moved_in_a_match_takes_their_points_along() {
    let server = Server::start();
    let (mut host, room) = server.host("teams=2 rounds=2 code=2894");
    let mut players = ["a", "b", "Mary Ann"].map(|name| server.join(&room, name));
    host.ask("start", "OK round");
    players[2].ask("2894", "OK won");
    host.ask("end", "OK ended");
    host.ask("team Mary Ann 2", "OK team");
    assert_eq!(host.rows("teams", "team points"), "Whales 1.5, Foxes 0.0");
    host.ask("settings teams=3", "ERR bad-option");
    server.host("").0.ask("teams", "ERR not-allowed");
}
