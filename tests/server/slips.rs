//! A host's slips, and taking them back with `VOID` and `ADMIT`.

use crate::support::*;

#[test]
fn a_running_round_is_taken_back_and_played_again_with_a_new_secret() {
    let server = Server::start();
    let (mut host, room) = server.host("rounds=2 code=2894");
    let [mut ann, mut bob] = ["Ann", "Bob"].map(|name| server.join(&room, name));
    host.ask("void", "ERR no-round");
    host.ask("start", "OK round");
    ann.ask("2894", "OK won");
    ann.ask("void", "ERR not-host");
    host.ask("void 1", "ERR bad-option");
    host.ask("void", "OK voided round=1 used_up=true");
    assert_eq!(
        ann.event("* finish round=1 winner=- code=2894 last=false void=true").get("points"),
        None
    );
    ann.expect("* voided round=1");
    host.ask("standings", "OK standings state=lobby round=1 rounds=3 match_round=0 voided=1");
    assert_eq!(
        host.rows("export", "name rank points flag"),
        "Ann null null lucky void, Bob null null void"
    );

    bob.send("wait");
    host.ask("start format=knockout", "OK round round=2");
    bob.reply().like("OK started round=2 match_round=1 opponent=Ann");
    host.ask("void round=1", "OK voided round=1");
    host.ask("void round=3", "ERR bad-option reason=not-latest");
    host.ask("standings", "OK standings state=running match=1");
}

#[test]
fn a_finished_match_is_opened_again_even_after_the_next_was_set_up() {
    let mut server = Server::start();
    let mut host = server.connect();
    let hosting = host.ask("host rounds=2 teams=2 code=123", "OK hosting");
    let mut players = ["Ann", "Bob", "Cy"].map(|name| server.join(&hosting.field("room"), name));
    for winner in [0, 1] {
        host.ask("start code=123", "OK round");
        players[winner].ask("123", "OK won");
        host.ask("end", "OK ended");
    }
    host.ask("void", "ERR no-round");
    host.ask("void round=1", "ERR bad-option reason=not-latest");
    host.ask("settings format=knockout teams=none", "OK settings");
    host.ask("void round=2", "OK voided round=2");
    players[0].event("* voided round=2");

    server.crash_and_restart();
    let mut host =
        server.resume(&hosting.field("resume"), "OK resumed state=between round=2 rounds=3");
    assert_eq!(host.rows("totals", "name points team"), "Ann 3 Foxes, Bob 0 Whales, Cy 0 Foxes");
    host.ask("void round=1", "ERR bad-option");
    host.ask("start", "OK round round=3");
    host.ask("end", "OK ended");
    host.event("* match winner=Ann winning_team=Foxes");
}

#[test]
fn a_rematch_that_is_taken_back_leaves_the_last_result_on_show_and_scripts_waiting() {
    let server = Server::start();
    let (mut host, room) = server.host("code=123");
    let mut ann = server.join(&room, "Ann");
    host.ask("start", "OK round");
    ann.ask("123", "OK won");
    host.ask("start", "OK round");
    host.ask("void", "OK voided round=2");
    host.ask("totals", "OK totals state=over match=1 winner=Ann");
    ann.send("wait");
    host.ask("start", "OK round round=3");
    ann.reply().like("OK started round=3 match_round=1");
    assert_eq!(host.rows("export totals", "match points"), "1 1, 2 0");
}

#[test]
fn a_removed_player_comes_back_with_their_points_their_game_and_their_code() {
    let mut server = Server::start();
    let mut host = server.connect();
    let hosting = host.ask("host rounds=2 code=123", "OK hosting");
    let room = hosting.field("room");
    let ((mut ann, code), _bob) = (server.seat(&room, "Ann"), server.join(&room, "Bob"));
    host.ask("start", "OK round");
    ann.ask("123", "OK won");
    host.ask("kick Ann", "OK kicked");
    host.ask("end", "OK ended");
    host.ask("start code=456", "OK round");
    server.crash_and_restart();
    server.connect().ask(&format!("resume {code}"), "ERR bad-resume");

    let mut host = server.resume(&hosting.field("resume"), "OK resumed");
    host.ask("players", "OK players removed=1");
    assert_eq!(host.rows("players removed", "name"), "Ann");
    assert_eq!(host.ask("admit ann", "OK admitted name=Ann restored=true").get("resume"), None);
    host.ask("continue", "OK continued");
    server.resume(&code, "OK resumed name=Ann").ask("456", "OK won");
    host.ask("end", "OK ended");
    assert_eq!(host.rows("totals", "name points"), "Ann 4, Bob 0");
}

#[test]
fn a_removed_player_who_joined_again_can_still_get_their_points_back() {
    let server = Server::start();
    let (mut host, room) = server.host("rounds=2 code=123");
    let join = format!("once abcdefgh12345678 join {room} Ann");
    let mut ann = server.connect();
    ann.ask(&join, "OK joined");
    host.ask("start", "OK round");
    ann.ask("123", "OK won");
    host.ask("kick Ann", "OK kicked");
    server.connect().ask(&join, "OK joined");
    host.ask("admit Ann", "ERR name-taken");
    host.ask("rename Ann Other", "OK renamed");
    let code = host.ask("admit Ann", "OK admitted").field("resume");
    assert_eq!(server.resume(&code, "OK resumed name=Ann").rows("totals 0", "points"), "1");
    server.connect().ask(&join, "OK resumed name=Other");
}

#[test]
fn a_round_that_was_ended_by_mistake_is_taken_back_after_the_next_has_started() {
    let server = Server::start();
    let (mut host, room) = server.host("rounds=5");
    let [mut ann, _bob] = ["Ann", "Bob"].map(|name| server.join(&room, name));
    let mut tables = Vec::new();
    for tries in 1..=3 {
        host.ask("start code=123", "OK round");
        (1..tries).for_each(|_| _ = ann.ask("456", "OK scored"));
        ann.ask("123", "OK won");
        host.ask("end", "OK ended");
        tables.push(host.rows("standings", "rank name solved tries seconds points"));
    }
    host.ask("start", "OK round round=4");
    host.ask("void round=3", "ERR bad-option reason=not-latest");
    host.ask("void", "OK voided round=4");
    host.ask("void round=3", "OK voided round=3");
    assert_eq!(host.rows("standings", "rank name solved tries seconds points"), tables[1]);
    host.ask("void round=2", "ERR bad-option reason=not-latest");
}

#[test]
fn a_player_who_left_gets_their_seat_and_points_back() {
    let mut server = Server::start();
    let (mut host, room) = server.host("rounds=2 code=123");
    let [mut ann, _bob] = ["Ann", "Bob"].map(|name| server.join(&room, name));
    host.ask("start", "OK round");
    ann.ask("123", "OK won");
    host.ask("end", "OK ended");
    ann.ask("leave", "OK left");
    let code = host.ask("admit ann", "OK admitted name=Ann restored=true").field("resume");
    server.crash_and_restart();
    let mut ann = server.resume(&code, "OK resumed");
    assert_eq!(ann.rows("totals", "name points"), "Ann 2, Bob 0");
}
