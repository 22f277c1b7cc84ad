//! `PLAY` in the real `nc` and `telnet`, on a pseudo-terminal that an emulator reads.

use std::process::Command;

use rexpect::process::PtyProcess;
use rustix::termios::{LocalModes, OptionalActions, Winsize, tcgetattr, tcsetattr, tcsetwinsize};

use crate::support::*;

fn open(program: &str, server: &Server, (columns, rows): (u16, u16)) -> (PtyProcess, Screen) {
    // The shell waits until the terminal is set up, since telnet notes how it found it.
    let mut command = Command::new("sh");
    command
        .args(["-c", &format!("echo ready; read go; exec {program} 127.0.0.1 {}", server.port())]);
    let process = PtyProcess::new(command).unwrap();
    let terminal = || process.get_file_handle().unwrap();
    let mut screen = Screen::on(terminal(), terminal(), (columns, rows));
    screen.sees("ready");
    let mut modes = tcgetattr(terminal()).unwrap();
    modes.local_modes |= LocalModes::ECHO;
    tcsetattr(terminal(), OptionalActions::Now, &modes).unwrap();
    tcsetwinsize(terminal(), Winsize { ws_col: columns, ws_row: rows, ws_xpixel: 0, ws_ypixel: 0 })
        .unwrap();
    screen.enter("", "Type PLAY");
    screen.enter("play", "Type a number");
    (process, screen)
}

#[test]
fn netcat_keeps_its_half_typed_line_while_the_clock_ticks() {
    let server = Server::start();
    let (mut host, room) = server.host("code=2894");
    let (_nc, mut screen) = open("nc", &server, (80, 24));
    screen.enter(&format!("join {room} Ada"), "You are in");
    host.ask("start", "OK round");
    screen.sees("20 tries left");
    screen.send("467");
    screen.sees("> 467");
    host.ask("extend 600", "OK extended");
    assert_has(&screen.sees("14:5"), "\n> 467\n");
    let text = screen.enter("\x7f98", "19 tries left");
    assert!(text.starts_with(" BULLPEN") && text.ends_with("\n>\n\n"), "{text}");
    screen.enter("2894", "You came 1st of 1");
    assert_has(&screen.enter("quit", "OK bye"), "* hello");
}

#[test]
fn telnet_gives_its_size_and_its_arrows_move_round_the_grid() {
    let server = Server::start();
    let (_telnet, mut screen) = open("telnet", &server, (120, 40));
    screen.waits_for("the prompt", |screen| screen.state().cursor_position() == (38, 2));
    screen.enter("new puzzle=puzzlx\x7fe1", "Use the arrow keys");
    for (keys, expected) in [
        ("\x1b[B", "8  [ · ]  5"),
        ("6", "8  [(6)]  5"),
        ("\x1b[C\x1b[C\t13", "(6)   5  │[·¹³]"),
        ("1", "│[·³ ]"),
        ("\t\x1b[D\x1b[D\x7f", "8  [ · ]  5"),
    ] {
        screen.send(keys);
        screen.sees(expected);
    }
    screen.enter("mode text", "OK mode");
    screen.enter("ping", "ping\nOK pong");
    screen.enter("play", "53 empty");
    screen.sees("Use the arrow keys");
    screen.send("\x04");
    assert_has(&screen.sees("Connection closed"), "To return to your game");
    assert!(!screen.state().alternate_screen());
}
