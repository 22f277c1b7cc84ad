//! The real `nc` and `telnet`, on a pseudo-terminal.

use std::process::Command;

use rexpect::session::PtySession;

use crate::support::*;

struct Terminal(PtySession);

impl Terminal {
    fn open(program: &str, server: &Server) -> Self {
        let command = format!("{program} 127.0.0.1 {}", server.port());
        let mut terminal = Self(rexpect::spawn(&command, Some(30_000)).expect(&command));
        terminal.sees("* hello");
        terminal
    }

    fn types(&mut self, keys: &str, expected: &str) {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
        self.sees(expected);
    }

    fn sees(&mut self, expected: &str) {
        self.0.exp_string(expected).unwrap();
    }
}

#[test]
fn a_game_is_won_in_each_program_with_typing_mistakes() {
    let server = Server::start();
    for program in ["nc", "telnet"] {
        let mut terminal = Terminal::open(program, &server);
        terminal.types("new code=2894\r", "OK started");
        terminal.types("46\x1b[A97\x7f8\r", "OK scored guess=4698 bulls=1 cows=2");
        terminal.types("2894\r", "OK won");
        terminal.types("quit\r", "OK bye");
    }
}

#[test]
fn telnet_still_shows_output_after_ctrl_c() {
    let server = Server::start();
    let mut terminal = Terminal::open("telnet", &server);
    terminal.types("ping\r", "OK pong");
    for _ in 0..2 {
        terminal.types("\x03", "* notice");
        terminal.types("ping\r", "OK pong");
    }
    terminal.types("\x04", "Connection closed");
}

#[test]
fn telnet_in_character_mode_can_erase() {
    let server = Server::start();
    let mut terminal = Terminal::open("telnet", &server);
    terminal.types("\x1d", "telnet>");
    terminal.types("mode character\rping\r", "OK pong");
    terminal.types("pinx\x7fg\r", "OK pong");
}

#[test]
fn netcat_races_telnet() {
    let server = Server::start();
    let (mut host, room) = server.host("code=123");
    let mut terminals = ["nc", "telnet"].map(|program| {
        let mut terminal = Terminal::open(program, &server);
        terminal.types(&format!("join {room} {program}\r"), "OK joined");
        terminal
    });
    host.ask("start", "OK round");
    terminals.iter_mut().for_each(|terminal| terminal.types("123\r", "OK won"));
    terminals.iter_mut().for_each(|terminal| terminal.sees("* finish round=1 winner=nc"));
}

#[test]
fn a_pipe_into_netcat_gets_every_answer() {
    let server = Server::start();
    let mut netcat = Command::new("nc");
    let shown = stdout(run(netcat.args(["-N", "127.0.0.1", &server.port()]), "new code=123\n123"));
    assert_has(&shown, "OK won");
}
