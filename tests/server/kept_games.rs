//! A kept game is one game: one owner, and every move on disk before its reply.

use crate::support::*;

fn kept(server: &Server, options: &str) -> (Client, String) {
    let mut player = server.connect();
    player.ask(&format!("new {options}"), "OK started");
    let code = player.ask("keep", "OK kept").field("resume");
    (player, code)
}

#[test]
fn resuming_elsewhere_takes_the_game_with_every_move() {
    let mut server = Server::start();
    let (mut phone, code) = kept(&server, "puzzle=puzzle1");
    phone.ask("126", "OK placed");
    let mut laptop = server.resume(&code, "OK resumed outcome=playing tries=1");
    phone.expect("* bye reason=replaced");
    assert_eq!(phone.rest(), "");
    laptop.ask("141", "OK placed");
    laptop.ask(&format!("resume {code}"), "OK resumed tries=2");
    laptop.ask("keep", &format!("OK kept resume={code}"));
    laptop.ask("159", "OK placed");
    server.crash_and_restart();
    server.resume(&code, "OK resumed tries=3");
}

#[test]
fn no_acknowledged_move_is_lost_to_a_takeover_in_the_middle_of_play() {
    let server = Server::with(&["--rate", "0"]);
    let (mut owner, code) = kept(&server, "code=123");
    for _ in 0..20 {
        let before: usize = owner.ask("history", "OK history").field("tries").parse().unwrap();
        owner.write("456\n".repeat(100));
        let mut next = server.connect();
        let tries: usize =
            next.ask(&format!("resume {code}"), "OK resumed").field("tries").parse().unwrap();
        assert_eq!(tries, before + owner.rest().matches("OK scored").count());
        owner = next;
    }
}

#[test]
fn the_end_is_saved_and_can_be_reviewed() {
    let mut server = Server::start();
    let (mut loser, lost) = kept(&server, "code=123");
    loser.ask("giveup", "OK lost");
    let (mut winner, won) = kept(&server, "code=123");
    winner.ask("hint", "OK hint");
    winner.ask("123", "OK won");
    server.crash_and_restart();
    server.resume(&lost, "OK resumed outcome=lost code=123").ask("123", "ERR no-game");
    server
        .resume(&won, "OK resumed outcome=won tries=1 hints=1")
        .ask("review", "OK review tries=1");
}

#[test]
fn a_move_that_cannot_be_saved_is_refused_and_tells_nothing() {
    let server = Server::start();
    let (mut player, code) = kept(&server, "");
    let mut unkept = server.connect();
    let lock = server.lock_data();
    for line in ["1234", "giveup"] {
        assert_eq!(player.ask(line, "ERR store-failed").get("code"), None);
    }
    unkept.ask("new code=123", "OK started");
    unkept.ask("456", "OK scored");
    player.ask("history", "OK history tries=0");
    drop(lock);
    player.ask("hint", "OK hint");
    server.resume(&code, "OK resumed outcome=playing tries=0 hints=1");
}

#[test]
fn a_connection_that_has_moved_on_is_not_closed() {
    let server = Server::start();
    let (mut solo, first) = kept(&server, "");
    solo.ask("new code=123", "OK started");
    server.resume(&first, "OK resumed");
    solo.ask("123", "OK won");

    let (_host, room) = server.host("");
    let (mut seated, second) = kept(&server, "");
    let mut owner = server.resume(&first, "OK resumed");
    seated.ask(&format!("join {room}"), "OK joined");
    seated.ask(&format!("resume {first}"), "ERR in-room");
    owner.ask("hint", "OK hint");
    server.resume(&second, "OK resumed");
    seated.expect("* notice");
    seated.ask("leave", "OK left");
    seated.ask("1234", "ERR no-game");
}

#[test]
fn the_classic_menu_owns_and_saves_a_kept_game_too() {
    let server = Server::start();
    let (mut first, code) = kept(&server, "puzzle=puzzle1");
    let mut menu = server.connect();
    menu.send(&format!("classic sudoku\np\n{code}\ns\n122\n\nc"));
    menu.read_through("Your score is -1");
    first.expect("* bye reason=replaced");
    let lock = server.lock_data();
    menu.send("c");
    menu.read_through("locked");
    drop(lock);
    server.resume(&code, "OK resumed tries=1 score=-1 wrong=12").ask("giveup", "OK lost");
    assert_has(&menu.rest(), "* bye reason=replaced");

    let mut menu = server.connect();
    menu.send(&format!("classic sudoku\np\n{code}"));
    menu.read_through("That game is over.");
}

#[test]
fn a_game_that_is_deleted_while_it_is_open_is_stored_again_by_its_next_move() {
    let server = Server::start();
    let (mut player, code) = kept(&server, "code=123");
    player.ask("456", "OK scored");
    stdout(server.command(&["kept", "delete", "--older-than", "0"]));
    player.ask("789", "OK scored");
    player.ask("790", "OK scored");
    server.resume(&code, "OK resumed tries=3");
}

#[test]
fn the_marks_that_were_paid_for_last_until_their_cells_change() {
    let server = Server::start();
    let (mut player, code) = kept(&server, "puzzle=puzzle1");
    ["122", "143", "158"].iter().for_each(|entry| drop(player.ask(entry, "OK placed")));
    player.ask("show", "OK board wrong=-");
    let hint = player.ask("hint", "OK hint technique=mistake errors=3 score=-3 wrong=12,14,15");
    assert_eq!(hint.body.matches('!').count(), 6);
    player.ask("142", "OK placed");
    let mut player = server.resume(&code, "OK resumed wrong=12,15");
    assert_has(&player.ask("show", "OK board wrong=12,15").body, "!2!");
}
