//! The Python client and bot.

use std::thread;

use crate::support::*;

fn bot(server: &Server, options: &[&str]) -> String {
    bot_on_port(&server.port(), options)
}

fn bot_on_port(port: &str, options: &[&str]) -> String {
    let (mut bot, folder) = (python("scripts/bot.py"), folder_of(&[]));
    stdout(run(bot.current_dir(&folder).args(["127.0.0.1", port]).args(options), ""))
}

#[test]
fn the_client_relays_what_is_typed() {
    let server = Server::start();
    let mut client = python("scripts/bullpen_client.py");
    let shown = stdout(run(client.args(["127.0.0.1", &server.port()]), "new code=123\n123\n"));
    assert_has(&shown, "OK won guess=123");
}

#[test]
fn the_bot_wins_solo_games() {
    assert_eq!(bot(&Server::start(), &["--games", "3"]).matches("won in").count(), 3);
}

#[test]
fn two_bots_race_each_other() {
    let server = Server::start();
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| assert_has(&bot(&server, &["--race"]), "won in"));
        }
    });
}

#[test]
fn the_bot_plays_a_whole_match() {
    let server = Server::start();
    let (mut host, room) = server.host("rounds=2 digits=3");
    thread::scope(|scope| {
        scope.spawn(|| assert_has(&bot(&server, &["--join", &room, "--name", "Robo"]), "won in"));
        host.event("* joined name=Robo");
        for _ in 0..2 {
            host.ask("start", "OK round");
            host.event("* finish winner=Robo");
        }
    });
}

#[test]
fn the_bot_plays_on_when_the_host_ends_its_rounds_early() {
    let server = Server::start();
    let (mut host, room) = server.host("rounds=31 digits=5");
    let _idler = server.join(&room, "Idler");
    thread::scope(|scope| {
        let robo = scope.spawn(|| bot(&server, &["--join", &room, "--name", "Robo"]));
        host.event("* joined");
        host.event("* joined name=Robo");
        for _ in 0..30 {
            host.ask("start", "OK round");
            while host.rows("standings", "tries") == "0, 0" && !robo.is_finished() {}
            host.ask("end", "OK ended");
        }
        host.ask("start", "OK round");
        while host.rows("standings 1", "solved") != "true" && !robo.is_finished() {}
        host.ask("end", "OK ended");
        assert_has(&robo.join().unwrap(), "won in");
    });
}

#[test]
fn bots_play_every_format_to_its_end_with_one_start() {
    let server = Server::start();
    for options in ["format=knockout codes=players", "teams=2 rounds=3", "codes=players rounds=2"] {
        let (mut host, room) = server.host(&format!("{options} digits=3 auto=0"));
        thread::scope(|scope| {
            for _ in 0..3 {
                scope.spawn(|| assert_has(&bot(&server, &["--join", &room]), "won in"));
                host.event("* joined");
            }
            host.ask("bot", "OK bot");
            host.ask("start", "OK round");
            host.event("* match");
        });
    }
}

#[test]
fn the_bot_plays_either_game_through_a_restart() {
    for game in ["digits=3", "sudoku"] {
        let mut server = Server::start();
        let mut host = server.connect();
        let hosting = host.ask(&format!("host {game} rounds=2"), "OK hosting");
        let (room, port) = (hosting.field("room"), server.port());
        let robo = thread::spawn(move || bot_on_port(&port, &["--join", &room, "--name", "Robo"]));
        host.event("* joined name=Robo");
        host.ask("start", "OK round");
        host.event("* finish winner=Robo");
        server.crash_and_restart_on_its_port();
        let mut host = server.resume(&hosting.field("resume"), "OK resumed");
        host.ask("start", "OK round players=1");
        host.event("* match winner=Robo");
        assert_has(&robo.join().unwrap(), "won in");
    }
}

#[test]
fn the_client_reads_rows_in_either_mode() {
    let server = Server::start();
    let program = r#"
import sys
from bullpen_client import Client
with Client("127.0.0.1", int(sys.argv[1])) as server:
    server.ask("NEW code=029")
    server.ask("092")
    print(server.ask("HISTORY").rows, server.ask("HELP").rows)
    server.ask("MODE json")
    print(server.ask("HISTORY").rows, server.ask("029").fields["guess"], server.ask("1").ok)
"#;
    let mut python = interpreter();
    python.current_dir(project_file("scripts")).args(["-B", "-c", program, &server.port()]);
    assert_eq!(
        stdout(run(&mut python, "")).lines().collect::<Vec<_>>(),
        [
            "[{'try': '1', 'guess': '092', 'bulls': '1', 'cows': '2'}] []",
            "[{'try': 1, 'guess': '092', 'bulls': 1, 'cows': 2}] 029 False"
        ]
    );
}

#[test]
#[cfg(unix)]
fn the_tutorial_works_in_python() {
    let function = ["def next_guess", "random_code(digits)\n"];
    let (file, guess) = ("bot.py", "return random_code(digits)");
    tutorial::follow_tutorial(&tutorial::Language { fence: "python", file, function, guess });
}
