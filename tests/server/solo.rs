//! Solo Bulls & Cows, and the grammar around it.

use serde_json::json;

use crate::support::*;

#[test]
fn a_refused_guess_costs_no_try() {
    let server = Server::start();
    let mut player = server.connect();
    player.ask("1234", "ERR no-game");
    player.ask("new code=2894", "OK started game=bulls digits=4 code=2894");
    player.ask("59", "ERR repeated-digit guess=0059");
    player.ask("11234", "ERR too-many-digits");
    for line in ["-123", "+4698", "46x8", "guess", "guess four"] {
        player.ask(line, "ERR not-a-number");
    }
    player.ask("new digits=9", "ERR bad-option");
    player.ask("  4, 6, 9, 8 ", "OK scored guess=4698 bulls=1 cows=2 tries=1");
    player.ask("GuEsS   02894", "OK won guess=2894 bulls=4 cows=0 tries=2");
    player.ask("1234", "ERR no-game");
    player.ask("giveup", "ERR no-game");
    assert_eq!(player.rows("history", "try guess bulls cows"), "1 4698 1 2, 2 2894 4 0");
}

#[test]
fn a_random_code_stays_hidden_until_the_game_is_over() {
    let server = Server::start();
    let mut player = server.connect();
    assert_eq!(player.ask("new", "OK started digits=4").get("code"), None);
    assert_eq!(player.ask("history", "OK history tries=0").get("code"), None);
    assert_eq!(player.ask("giveup", "OK lost tries=0").field("code").len(), 4);
    player.ask("NEW Bulls DIGITS = 5", "OK started digits=5");
    solve(&mut player, 5);
}

#[test]
fn options_choose_the_game() {
    let server = Server::start();
    let mut player = server.connect();
    player.ask("new code=029", "OK started digits=3 code=029");
    player.ask("new code=29 digits=3", "OK started digits=3 code=029");
    player.ask("new code=01234", "OK started digits=5 code=01234");
    let seeded = player.ask("new seed=7", "OK started").field("code");
    server.connect().ask("new seed=7", &format!("OK started code={seeded}"));
    player.ask("new code=123 tries=1", "OK started limit=1");
    player.ask("321", "OK lost guess=321 bulls=1 cows=2 tries=1 code=123");
    let bad = "code=29|code=1123|code=12345 digits=4|code=123 seed=1|seed=x|tries=0|tries=50001|\
               digits=3 digits=4|digits=|colour=red|chess";
    for options in bad.split('|') {
        player.ask(&format!("new {options}"), "ERR bad-option");
    }
}

#[test]
fn a_game_ends_at_fifty_thousand_tries() {
    let server = Server::with(&["--rate", "0"]);
    let mut player = server.connect();
    player.ask("new code=123", "OK started");
    for _ in 0..100 {
        player.write("456\n".repeat(500));
        (0..500).for_each(|_| drop(player.reply()));
    }
    assert_has(&player.transcript, "tries=49999\r\nOK lost guess=456 bulls=0 cows=0 tries=50000");
}

#[test]
fn json_mode_gives_one_typed_object_a_line() {
    let server = Server::start();
    let mut player = server.connect();
    assert_eq!(player.json("new code=0894")["code"], "0894");
    assert_eq!(
        player.json("4698"),
        json!({"status": "ok", "word": "scored", "guess": "4698", "bulls": 1, "cows": 2, "tries": 1})
    );
    let refusal = player.json("59");
    assert_eq!((&refusal["status"], &refusal["guess"]), (&json!("err"), &json!("0059")));
    assert!(player.json("help")["rows"].is_array());
    assert_eq!(player.json("classic bulls")["word"], "not-allowed");
    player.ask("mode xml", "ERR bad-option");
}

#[test]
fn a_mistyped_command_gets_the_nearest_one() {
    let server = Server::start();
    let mut player = server.connect();
    for (typed, meant) in
        [("hlep", "HELP"), ("nwe", "NEW"), ("histroy", "HISTORY"), ("exit", "QUIT")]
    {
        player.ask(typed, &format!("ERR unknown-command suggest={meant}"));
    }
    assert_eq!(player.ask("xylophone", "ERR unknown-command").get("suggest"), None);
    assert_has(&player.ask("help join", "OK help").body, "Example: JOIN");
}

#[test]
fn a_value_without_its_option_is_given_the_option() {
    let server = Server::start();
    let mut player = server.connect();
    for (line, meant) in [("new 5", "digits=5?"), ("host sudoku hard", "level=hard?")] {
        assert_has(&player.ask(line, "ERR bad-option").line, meant);
    }
}
