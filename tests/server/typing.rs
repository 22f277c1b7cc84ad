//! What people really type, in plain lines.

use crate::support::*;

#[test]
fn the_words_that_people_try_do_what_they_meant() {
    let server = Server::start();
    let mut player = server.connect();
    for (line, reply) in [
        ("sudoku", "OK started game=sudoku level=easy"),
        ("Sudoku hard", "OK started level=hard"),
        ("again", "ERR not-allowed"),
        ("giveup", "OK lost"),
        ("play again", "OK started game=sudoku level=hard"),
        ("new game", "OK started game=bulls"),
        ("new game sudoku", "OK started game=sudoku"),
        ("bulls and cows", "OK started game=bulls"),
        ("?", "OK help"),
        ("rules", "OK rules"),
    ] {
        player.ask(line, reply);
    }
    assert_has(&player.ask("help sudoku", "OK rules").body, "Type 257");
    for (line, advice) in [
        ("km47px", "type JOIN KM47PX YourName"),
        ("7hcrf-xd3tw-9km4p", "type RESUME 7HCRF-XD3TW-9KM4P"),
        ("soduku", "type NEW sudoku"),
    ] {
        assert_has(&player.ask(line, "ERR unknown-command").line, advice);
    }
}

#[test]
fn digits_and_codes_count_from_any_keyboard() {
    let server = Server::start();
    let mut player = server.connect();
    player.ask("ｎｅｗ　ｃｏｄｅ＝２８９４", "OK started code=2894");
    for guess in ["１２３４", "١٢٣٤", "۱۲۳۴", "\u{200f}1234\u{200e}", "guess \u{202b}१२३४\u{202c}"]
    {
        player.ask(guess, "OK scored guess=1234");
    }
    player.ask("new puzzle=puzzle١", "OK started");
    player.ask("١٢٦", "OK placed digit=6");
    player.ask("undo ۱", "OK undone");
    let (_host, room) = server.host("");
    let wide: String = room.chars().map(|c| char::from_u32(c as u32 + 0xfee0).unwrap()).collect();
    player.ask(&format!("join {wide} Ａｎｎ２"), &format!("OK joined room={room} name=Ａｎｎ２"));
}

#[test]
fn names_keep_their_joiners_and_clash_when_they_look_the_same() {
    let server = Server::start();
    let (mut host, room) = server.host("");
    let _seated = ["گل\u{200c}ناز", "Ada", "Bo❤\u{fe0f}"].map(|name| server.join(&room, name));
    for name in ["گلناز", "\u{410}da", "Bo❤"] {
        server.connect().ask(&format!("join {room} {name}"), "ERR name-taken");
    }
    host.ask("rename Bo❤ Ad\u{430}", "ERR name-taken");
}

#[test]
fn strangers_are_paired_by_the_game_that_they_asked_for_and_told_each_others_names() {
    let server = Server::start();
    let race = |line: &str, name: &str| {
        let mut player = server.connect();
        player.ask(line, &format!("OK joined name={name}"));
        player
    };
    let mut sam = race("race Sam digits=3", "Sam");
    let mut sue = race("race sudoku Sue Ann", "Sue_Ann");
    let mut tom = race("race Tom", "Tom");
    let mut al = race("race Al SUDOKU easy", "Al");
    let mut di = race("race bulls digits = 4 Di", "Di");
    let mut jo = race("race digits=3 Jo", "Jo");
    for (player, start) in [
        (&mut sam, "digits=3 opponent=Jo"),
        (&mut jo, "opponent=Sam"),
        (&mut sue, "game=sudoku opponent=Al"),
        (&mut al, "opponent=Sue_Ann"),
        (&mut tom, "digits=4 opponent=Di"),
        (&mut di, "opponent=Tom"),
    ] {
        player.event(&format!("* start {start}"));
    }
    for line in
        ["race code=2894", "race puzzle=puzzle1", "race seed=1", "race rounds=3", "race Al digit=3"]
    {
        server.connect().ask(line, "ERR bad-option");
    }
}
