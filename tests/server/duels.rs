//! `codes=players`: each player chooses the code that another must crack.

use crate::support::*;

#[test]
fn each_cracks_the_others_code_and_only_its_chooser_sees_the_guesses() {
    let server = Server::start();
    let (mut host, room) = server.host("codes=players");
    let (mut ada, mut bob, mut wall) =
        (server.join(&room, "Ada"), server.join(&room, "Bob"), server.connect());
    wall.ask(&format!("watch {room}"), "OK watching");
    ada.ask("secret 2894", "ERR not-allowed");
    host.ask("start", "OK round");
    ada.event("* choose round=1 digits=4 seconds=20 for=Bob");
    for (line, reply) in [
        ("1234", "ERR no-game"),
        ("secret 1123", "ERR repeated-digit"),
        ("secret 12345", "ERR too-many-digits"),
        ("secret 135", "OK secret code=0135"),
        ("secret 2894", "OK secret for=Bob"),
    ] {
        ada.ask(line, reply);
    }
    host.ask("secret 1234", "ERR not-allowed");
    bob.ask("secret 7051", "OK secret");
    bob.event("* start seconds=300");
    bob.ask("secret 1234", "ERR not-allowed");
    bob.ask("4698", "OK scored bulls=1 cows=2");
    ada.event("* guessed name=Bob guess=4698 bulls=1 cows=2");
    assert_eq!(ada.rows("opponent", "guess"), "4698");
    ada.ask("7051", "OK won");
    for line in ["standings", "players", "export json"] {
        host.json(line);
    }
    wall.ask("standings", "OK standings");
    let export = stdout(server.command(&["export", &room, "--json"]));
    for seen in [&host.transcript, &wall.transcript, &export] {
        assert!(["2894", "7051", "4698"].iter().all(|secret| !seen.contains(secret)), "{seen}");
    }
    bob.ask("2894", "OK won");
    bob.event("* finish winner=Ada code=2894");
    assert_eq!(host.rows("export", "name chosen_by"), "Ada Bob, Bob Ada");
}

#[test]
fn a_choice_survives_a_crash_and_whoever_has_yet_to_choose_is_asked_again() {
    let mut server = Server::start();
    let mut ada = server.connect();
    let joined = ada.ask("duel with=friend Ada", "OK joined");
    server.crash_and_restart();
    let mut ada = server.resume(&joined.field("resume"), "OK resumed state=lobby");
    let (mut bob, bob_code) = server.seat(&joined.field("room"), "Bob");
    bob.event("* choose for=Ada");
    server.connect().ask(&format!("join {}", joined.field("room")), "ERR room-locked");
    ada.ask("secret 2894", "OK secret");
    server.crash_and_restart();

    let mut ada = server.resume(&joined.field("resume"), "OK resumed choosing=1");
    let mut bob = server.resume(&bob_code, "OK resumed opponent=Ada");
    bob.event("* choose for=Ada");
    bob.ask("secret 7051", "OK secret");
    bob.ask("wait", "OK started opponent=Ada");
    bob.ask("2894", "OK won");
    ada.ask("7051", "OK won");
    ada.ask("rematch", "OK rematch");
    ada.ask("secret 1234", "ERR not-allowed");
    bob.ask("rematch", "OK rematch round=2");
    ada.event("* choose round=2");
}

#[test]
fn duellists_meet_only_duellists_and_a_bot_keeps_nobody_waiting() {
    let server = Server::start();
    let [mut racer, mut ada, mut bob, mut solo] = [(); 4].map(|()| server.connect());
    racer.ask("race", "OK joined");
    ada.ask("race codes=players Ada", "OK joined");
    bob.ask("race Bob codes=players", "OK joined");
    ada.event("* choose for=Bob");
    solo.ask("race codes=players with=bot", "OK joined");
    solo.event("* choose for=medium_bot");
    solo.ask("secret 2894", "OK secret");
    solo.event("* start");
    solo.ask("giveup", "OK lost");
    solo.event("* finish winner=medium_bot");
    assert!(solo.rows("opponent", "guess").ends_with("2894"));
}

#[test]
fn options_that_cannot_go_together_are_refused_with_the_reason() {
    let server = Server::start();
    let mut host = server.connect();
    for (options, reason) in [
        ("sudoku codes=players", "cannot choose"),
        ("code=2894 codes=players", "Leave out code="),
        ("format=knockout teams=2", "no teams"),
        ("format=knockout rounds=3", "until one player is unbeaten"),
        ("format=knockout code=2894", "its own code"),
        ("format=knockout late=play", "latecomer"),
        ("teams=13", "2 to 12"),
        ("auto=-1", "0 to 3600"),
    ] {
        assert_has(&host.ask(&format!("host {options}"), "ERR bad-option").line, reason);
    }
}
