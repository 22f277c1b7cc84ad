//! What real clients do to a socket.

use std::io::Write;
use std::time::Duration;

use crate::support::*;

#[test]
fn bad_lines_get_one_error_each_and_the_game_goes_on() {
    let server = Server::start();
    let mut player = server.connect();
    player.ask("new code=2894", "OK started");
    player.write(b"a\xc3\n\n \t\r\n");
    player.write("9".repeat(3_000_000) + "\n\x01\x02\n2894\n");
    for reply in ["ERR bad-encoding", "ERR line-too-long", "ERR unknown-command", "OK won tries=1"]
    {
        player.expect(reply);
    }
}

#[test]
fn telnet_is_answered_and_told_how_to_quit() {
    let server = Server::start();
    let mut player = server.connect();
    player.write(b"\xff\xfb\x1f\xff\xfd\x01");
    player.expect_bytes(b"\xff\xfe\x1f\xff\xfc\x01");
    for _ in 0..2 {
        player.write(b"half a li\xff\xf4\xff\xfd\x06");
        player.expect_bytes(b"\xff\xfc\x06");
        assert_has(&player.expect("* notice").line, "QUIT");
    }
    player.write(b"pinx\x7fg\r");
    player.expect("OK pong");
    player.write(b"\0\x04");
    assert_eq!(player.rest(), "");
}

#[test]
fn a_half_close_gets_every_answer() {
    let server = Server::start();
    let mut player = server.connect();
    player.write("\u{feff}new code=123\n".to_owned() + &"ping\n".repeat(500) + "123");
    player.half_close();
    let rest = player.rest();
    assert_eq!(rest.matches("OK pong\r\n").count(), 500);
    assert!(rest.starts_with("OK started") && rest.ends_with("Correct!\r\n"), "{rest}");
}

#[test]
fn the_goodbye_survives_unread_input() {
    let server = Server::start();
    for _ in 0..10 {
        let mut player = server.connect();
        player.write("quit\n".to_owned() + &"ping\n".repeat(20_000));
        assert_eq!(player.rest(), "OK bye\r\n");
    }
}

#[test]
fn a_web_page_can_run_nothing() {
    let server = Server::start();
    for path in ["/".to_owned(), "/".repeat(3000)] {
        let mut browser = server.connect();
        browser.write(format!("POST {path} HTTP/1.1\r\nHost: x\r\n\r\nping\r\nhost\r\n"));
        let rest = browser.rest();
        assert!(rest.starts_with("HTTP/1.1 400") && !rest.contains("OK "), "{rest}");
    }
}

#[test]
fn a_client_that_never_reads_holds_up_nobody() {
    let server = Server::with(&["--rate", "0"]);
    let (mut host, room) = server.host("code=123");
    let (deaf, mut ann) = (server.join(&room, "deaf"), server.join(&room, "Ann"));
    deaf.socket().set_write_timeout(Some(Duration::from_millis(200))).unwrap();
    let flood = "help\n".repeat(10_000);
    let is_stalled = (0..2000).any(|_| deaf.socket().write_all(flood.as_bytes()).is_err());
    assert!(is_stalled, "the server kept reading from a client that it could not write to");
    host.ask("start", "OK round");
    ann.ask("123", "OK won");
    host.ask("end", "OK ended");
    ann.event("* finish winner=Ann");
}

#[test]
fn a_full_server_says_so() {
    let server = Server::with(&["--max-connections", "1"]);
    let mut first = server.connect();
    assert!(Client::connect(server.address).rest().starts_with("* bye reason=full"));
    first.ask("ping", "OK pong");
}
