//! Contests between programs, and what a program needs to come back to one.

use std::thread;

use crate::support::*;

const KEY: &str = "q7Zk2mWx9TbV4nRc";

/// Plays with `WAIT` until the match is over, and returns the code of each round.
fn play(bot: &mut Client) -> Vec<String> {
    let mut codes = Vec::new();
    while bot.try_ask("wait").unwrap().line.starts_with("OK") {
        codes.push(solve(bot, 3).field("guess"));
    }
    codes
}

#[test]
fn a_contest_survives_bots_that_hang_crash_or_loop_and_says_why() {
    let server = Server::start();
    let (mut host, room) = server.host("format=contest digits=3 rounds=6 move=1");
    let [mut good, mut hangs, crashes, mut loops, mut mistypes] =
        ["Good", "Hangs", "Crashes", "Loops", "Mistypes"].map(|name| server.join(&room, name));
    host.ask("start", "OK round");
    drop(crashes);
    thread::scope(|scope| {
        for (bot, line) in [(&mut loops, "112"), (&mut mistypes, "gues 123")] {
            scope.spawn(move || {
                for round in 1..=3 {
                    bot.ask("wait", &format!("OK started round={round}"));
                    (0..2)
                        .for_each(|_| assert!(bot.try_ask(line).unwrap().line.starts_with("ERR")));
                    bot.event(&format!("* timeout round={round} move=1"));
                }
            });
        }
        assert_eq!(play(&mut good).len(), 6);
    });
    host.event("* match winner=Good points=6");
    assert_eq!(
        host.rows("players", "name state refused timeouts last_error"),
        "Good done 0 0 null, Hangs benched 0 3 null, Crashes benched 0 3 null, \
         Loops benched 6 3 repeated-digit, Mistypes benched 6 3 unknown-command"
    );
    let faults = host.rows("players", "fault");
    for why in ["no move was sent", "the connection had closed", "112", "Did you mean GUESS?"] {
        assert_has(&faults, why);
    }
    assert_has(&hangs.event("* timeout round=1").line, "Round 1, move 1: time ran out");
    assert_has(&host.rows("export", "round name flag"), "3 Hangs timeout");
}

#[test]
fn wait_ends_only_for_a_connection_that_saw_the_match_end() {
    let server = Server::start();
    let (mut host, room) = server.host("format=contest digits=3 rounds=1");
    let (mut first, code) = server.seat(&room, "Ada");
    host.ask("start", "OK round");
    play(&mut first);
    first.ask("wait", "ERR race-over");
    let mut bots = [server.resume(&code, "OK resumed state=over"), server.join(&room, "Bob")];
    bots.iter_mut().for_each(|bot| bot.send("wait"));
    host.ask("start", "OK round round=2");
    for bot in &mut bots {
        bot.reply().like("OK started round=2");
        solve(bot, 3);
    }
    bots.iter_mut().for_each(|bot| drop(bot.ask("wait", "ERR race-over")));
}

#[test]
fn one_key_holds_a_seat_in_each_room() {
    let mut server = Server::start();
    let rooms = [(); 2].map(|()| server.host("").1);
    let join = |server: &Server, room: &str, word: &str| {
        let line = format!("once {KEY} join {room} Ada");
        server.connect().ask(&line, &format!("OK {word} room={room} name=Ada")).field("resume")
    };
    let codes = rooms.each_ref().map(|room| join(&server, room, "joined"));
    assert_ne!(codes[0], codes[1]);
    server.crash_and_restart();
    assert_eq!(rooms.each_ref().map(|room| join(&server, room, "resumed")), codes);
}

#[test]
fn any_round_that_has_ended_can_be_replayed_by_its_player_or_the_host() {
    let mut server = Server::start();
    let (mut host, room) = server.host("format=contest digits=3 rounds=5");
    let (mut ada, code) = server.seat(&room, "Ada");
    host.ask("start", "OK round");
    ada.ask("history round=1", "ERR not-allowed reason=game-unfinished");
    let codes = play(&mut ada);
    let mut bob = server.join(&room, "Bob");
    for (round, code) in (1..).zip(&codes) {
        let reply = format!("OK history round={round} name=Ada outcome=won code={code}");
        ada.ask(&format!("history round={round}"), &reply);
        host.ask(&format!("history ada round={round}"), &reply);
        assert!(ada.rows(&format!("review round={round}"), "guess").ends_with(code));
        bob.ask(&format!("history round={round}"), "ERR no-game");
    }
    bob.ask("history round=1 Ada", "ERR not-host");
    host.ask("review round=1 Cy", "ERR no-player");
    host.ask("history round=1", "ERR no-seat");
    ada.ask("history round=6", "ERR no-game");
    ada.ask("history 1", "ERR bad-option");
    server.crash_and_restart();
    let rows = server.resume(&code, "OK resumed").rows("history round=1", "guess bulls");
    assert!(rows.ends_with(&format!("{} 3", codes[0])), "{rows}");
}
