//! What one client, or the machine, can do to everybody else.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};

use bullpen::server::Capacity;

use crate::support::*;
use crate::web::{get, socket_with};

/// Whether a request from this address has to wait, which shows when its sender hangs up at once.
fn is_slowed(server: &Server, line: &str) -> bool {
    let (mut stream, mut reply) = (TcpStream::connect(server.address).unwrap(), String::new());
    stream.write_all(format!("{line}\n").as_bytes()).unwrap();
    stream.shutdown(Shutdown::Write).unwrap();
    stream.read_to_string(&mut reply).unwrap();
    reply.contains("ERR limit-reached")
}

#[test]
fn an_address_that_guesses_is_slowed_and_its_class_still_joins() {
    for (rate, slows) in [("1000", true), ("0", false)] {
        let server = Server::with(&["--rate", rate]);
        let (_host, room) = server.host("");
        assert_eq!((0..600).any(|number| is_slowed(&server, &format!("watch {number:09}"))), slows);
        assert!(!is_slowed(&server, &format!("join {room}")));
        server.connect().ask("watch KM4PX7RT3", "ERR no-room");
    }
}

#[test]
fn a_lecture_that_drops_or_moves_to_another_room_is_not_slowed() {
    let server = Server::start();
    for _ in 0..2 {
        let (mut host, room) = server.host("");
        assert!(!(0..400).any(|_| is_slowed(&server, &format!("join {room}"))));
        host.ask("close", "OK closed");
    }
}

#[test]
fn a_host_removes_a_flood_of_seats_at_once_whether_or_not_they_are_connected() {
    let server = Server::start();
    let (mut host, room) = server.host("format=knockout");
    let _ann = server.join(&room, "Ann");
    let (mut first, code) = server.seat(&room, "spam0");
    host.ask(&format!("join {room} Teacher"), "OK joined");
    (1..1030).for_each(|number| drop(server.join(&room, &format!("spam{number}"))));
    let (_last, _bob) = (server.join(&room, "spam"), server.join(&room, "Bob"));
    host.ask("start", "ERR limit-reached reason=knockout");
    host.ask("clear spam0", "ERR bad-option");
    host.ask("clear spam0 Nobody", "ERR no-player");
    host.ask("clear spam spam0", "OK cleared removed=1031 players=3");
    first.event("* kicked");
    server.resume(&code, "ERR bad-resume");
    assert_eq!(host.rows("players", "name"), "Ann, Teacher, Bob");
    host.ask("start", "OK round players=3");
}

#[test]
fn those_who_wait_for_a_puzzle_hold_up_no_other_key_and_no_other_race() {
    let server = InProcess::start(Capacity { connections: 1000, rate: 0 });
    let _busy = server.occupy_workers();
    let hosts = (0..600).map(|number| format!("once {number:016} host puzzle=puzzle1"));
    let waiting = hosts.map(|line| {
        let mut client = server.connect();
        // The pong shows that the server has read the line, which was sent with it.
        client.write(format!("ping\n{line}\n"));
        client.reply().like("OK pong");
        client
    });
    let _waiting: Vec<_> = waiting.collect();
    let [mut first, mut second, mut host] = [(); 3].map(|()| server.connect());
    first.ask("race sudoku", "OK joined");
    second.send("race sudoku");
    let room = host.ask("once 1000000000000000 host sudoku", "OK hosting").field("room");
    server.connect().ask(&format!("once 2000000000000000 join {room}"), "OK joined");
    server.connect().ask("race", "OK joined");
}

#[test]
fn idle_web_connections_keep_nobody_out() {
    let server = Server::with(&["--max-connections", "10"]);
    let web = server.address_of("Pages on http://");
    let idle: Vec<_> = (0..150).map(|_| TcpStream::connect(web).unwrap()).collect();
    let (mut page, mut reply) = (TcpStream::connect(web).unwrap(), String::new());
    page.write_all(b"GET /healthz HTTP/1.0\r\nHost: localhost\r\n\r\n").unwrap();
    page.read_to_string(&mut reply).unwrap();
    assert_has(&reply, "200 OK");
    // The deadline for a header has not come, so only making way can have closed the first.
    idle[0].set_nonblocking(true).unwrap();
    assert_eq!((&idle[0]).read(&mut [0]).unwrap(), 0);
}

#[test]
fn only_a_named_proxy_can_say_that_a_browser_is_elsewhere() {
    for (proxy, greeting) in [("127.0.0.1", "* hello"), ("127.0.0.9", "* bye reason=full")] {
        let server = Server::with(&["--max-connections", "10", "--proxy", proxy]);
        let open = |addresses| {
            let mut socket = socket_with(&server, Some(("x-forwarded-for", addresses))).unwrap();
            (socket.read().unwrap().to_string(), socket)
        };
        let _pupil = ["192.0.2.1:50000"; 10].map(open);
        assert_has(&open("192.0.2.7, 192.0.2.1").0, "* bye reason=full");
        assert_has(&open("192.0.2.7,192.0.2.1:50123").0, "* bye reason=full");
        assert_has(&open("[2001:db8::2]:50123").0, greeting);
    }
}

#[test]
fn old_rooms_are_deleted_by_age() {
    let server = Server::start();
    let [old, new] = [(); 2].map(|()| server.host("").1);
    while !get(&server, "/healthz", "localhost").contains(r#""rooms":0"#) {}
    server.age_room(&old, 31);
    assert_eq!(delete_older_than(&server, "30"), "Deleted 1 room\n");
    assert_has(&stdout(server.command(&["rooms"])), &new);
}

fn delete_older_than(server: &Server, days: &str) -> String {
    stdout(server.command(&["rooms", "delete", "--older-than", days]))
}

#[test]
fn a_room_that_was_made_before_the_holidays_is_still_there() {
    let mut server = Server::start();
    let made = server.connect().ask("host code=2894", "OK hosting");
    let (room, code) = (made.field("room"), made.field("resume"));
    server.age_room(&room, 95);
    server.crash_and_restart();
    // Opening a room deletes those that have expired.
    let _other = server.host("");
    let (mut ann, mut host) = (server.join(&room, "Ann"), server.resume(&code, "OK resumed"));
    host.ask("start", "OK round");
    ann.ask("2894", "OK won");
}

#[test]
fn a_room_that_is_in_use_is_neither_expired_nor_deleted_by_age() {
    let mut server = Server::start();
    let (mut waiting, lobby) = server.host("");
    server.age_room(&lobby, 310);
    // Opening a room deletes those that have expired.
    let (mut playing, lesson) = server.host("");
    let _ann = server.join(&lesson, "Ann");
    playing.ask("start", "OK round");
    assert_eq!(delete_older_than(&server, "0"), "Deleted 0 rooms\n");
    waiting.ask("lock", "OK locked");

    // A crash empties the lobby, but the round's players will be back.
    server.kill();
    assert_eq!(delete_older_than(&server, "0"), "Deleted 1 room\n");
    assert_has(&stderr(server.command(&["rooms", "delete", &lesson])), "is in use");
    server.age_room(&lesson, 1);
    assert_eq!(delete_older_than(&server, "0"), "Deleted 1 room\n");
}

#[cfg(target_os = "linux")]
mod linux {
    use std::io::{BufRead, BufReader};
    use std::net::SocketAddr;
    use std::process::{Child, Command, Stdio};

    use super::*;

    /// A server that logs every connection, started by a shell with these words around it.
    fn start(folder: &tempfile::TempDir, before: &str, after: &str) -> (Child, Client, SocketAddr) {
        let script = format!("{before} exec \"$0\" --listen 0 --web off --data bullpen.db {after}");
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_bullpen")])
            .env("RUST_LOG", "debug")
            .current_dir(folder);
        let mut child = shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let first = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let address = first.rsplit(' ').next().unwrap().parse().unwrap();
        (child, Client::connect(address), address)
    }

    fn signal(child: &Child, name: &str) {
        stdout(run(Command::new("kill").args(["-s", name, &child.id().to_string()]), ""));
    }

    #[test]
    fn a_log_that_is_full_or_unread_does_not_touch_play() {
        for redirection in ["2>/dev/full", ""] {
            let folder = folder_of(&[]);
            let (mut child, mut client, address) = start(&folder, "", redirection);
            (0..1500).for_each(|_| _ = Client::connect(address).ask("ping", "OK pong"));
            client.ask("ping", "OK pong");
            signal(&child, "TERM");
            drop(client);
            assert!(child.wait().unwrap().success());
        }
    }

    #[test]
    fn a_hangup_stops_the_server_unless_it_is_ignored() {
        for (before, stops) in [("", true), ("trap '' HUP;", false)] {
            let folder = folder_of(&[]);
            let (mut child, mut client, _) = start(&folder, before, "");
            client.ask("ping", "OK pong");
            signal(&child, "HUP");
            if !stops {
                client.ask("keep", "ERR no-game");
                client.ask("host", "OK hosting");
                signal(&child, "TERM");
            }
            client.event("* bye reason=shutdown");
            drop(client);
            assert!(child.wait().unwrap().success());
        }
    }
}
