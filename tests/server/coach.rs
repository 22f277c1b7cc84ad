//! Hints, reviews and bots.

use crate::support::*;

#[test]
fn a_script_that_follows_hints_reaches_the_optimum() {
    let server = Server::with(&["--rate", "0"]);
    let said = stdout(run(
        python("scripts/follow_hints.py").args(["127.0.0.1", &server.port(), "--digits", "3"]),
        "",
    ));
    assert_has(&said, "3575 guesses for 720 codes");
}

#[test]
fn a_hint_depends_on_the_clues_alone_and_is_counted() {
    let server = Server::start();
    let hints = ["2894", "9824"].map(|code| {
        let mut player = server.connect();
        player.ask(&format!("new code={code}"), "OK started");
        player.ask("hint", "OK hint guess=0123 remaining=5040 exact=true");
        player.ask("5670", "OK scored bulls=0 cows=0");
        player.ask("hint", "OK hint remaining=360 basis=book");
        player.ask("1356", "OK scored bulls=0 cows=0");
        let hint = player.ask("hint", "OK hint remaining=24 exact=true basis=search");
        player.ask("review", "ERR not-allowed");
        let kept = player.ask("keep", "OK kept").field("resume");
        server.resume(&kept, "OK resumed").ask(code, "OK won tries=3 hints=3");
        hint.line + &hint.body
    });
    assert_eq!(hints[0], hints[1]);
}

#[test]
fn a_review_weighs_each_guess_and_names_the_clue_that_it_ignored() {
    let server = Server::start();
    let mut player = server.connect();
    player.ask("new code=123", "OK started");
    for guess in ["456", "478", "123"] {
        player.send(guess);
        player.reply();
    }
    assert_eq!(
        player.rows("review", "guess before after ignores verdict"),
        "456 720 210 null best, 478 210 60 1 mistake, 123 60 1 null won"
    );
    let row = &player.json("review")["rows"][1];
    assert!(row["its_average"].as_f64().unwrap() < row["average"].as_f64().unwrap());
    assert!(player.ask("review", "OK review").body.lines().all(|line| line.len() <= 78));
}

#[test]
fn sudoku_hints_point_at_a_mistake_first_and_then_solve_the_puzzle() {
    let server = Server::start();
    let mut player = server.connect();
    let grid = player.ask("new puzzle=expert1", "OK started").field("grid");
    let right = &answers(&grid)[0];
    let wrong = format!("{}{}", &right[..2], if right.ends_with('1') { 2 } else { 1 });
    player.ask(&wrong, "OK placed");
    player.ask(
        "hint",
        &format!("OK hint technique=mistake score=-1 row={} column={}", &right[..1], &right[1..2]),
    );
    player.ask("undo", "OK undone");
    let mut techniques = Vec::new();
    let won = loop {
        let hint = player.ask("hint", "OK hint");
        techniques.push(hint.field("technique"));
        player.send(&["row", "column", "digit"].map(|key| hint.field(key)).concat());
        let reply = player.reply();
        if !reply.line.starts_with("OK placed") {
            break reply;
        }
    };
    won.like(&format!("OK won score=-1 hints={}", techniques.len() + 1));
    assert!(techniques.contains(&"chain".into()) && !techniques.contains(&"reveal".into()));
    assert_has(&player.transcript, "Chain: suppose");
    let review = player.ask("review", &format!("OK review mistake=1 digit={}", &wrong[2..]));
    assert_has(&review.body, "What could be deduced");
}

#[test]
fn a_round_has_the_coach_only_if_the_host_allows_it() {
    let server = Server::start();
    let (mut host, room) = server.host("rounds=2 digits=3");
    let mut ann = server.join(&room, "Ann");
    host.ask("start", "OK round");
    ann.ask("hint", "ERR not-allowed");
    ann.ask("review", "ERR not-allowed");
    host.ask("end", "OK ended");
    ann.ask("review", "OK review tries=0");
    host.ask("start hints=on code=987", "OK round");
    ann.send("012\n013\nhint\nping");
    for reply in ["OK scored", "OK scored", "OK hint remaining=120", "OK pong"] {
        ann.reply().like(reply);
    }
    assert_eq!(host.rows("export", "round hints"), "1 0, 2 1");
}

#[test]
fn bots_are_marked_and_left_out_of_the_results() {
    let server = Server::start();
    let (mut host, room) = server.host("");
    let mut ann = server.join(&room, "Ann");
    ann.ask("bot", "ERR not-host");
    host.ask("bot hard", "OK bot name=hard_bot");
    host.ask("start", "OK round players=2");
    assert_eq!(ann.rows("standings", "name bot state"), "Ann null playing, hard_bot true playing");
    assert_eq!(host.rows("export", "name"), "Ann");
    let mut lonely = server.connect();
    lonely.ask("race", "OK joined");
    lonely.ask("bot easy", "OK bot");
    lonely.expect("* start");
    lonely.ask("bot", "ERR not-host");
}

#[test]
fn following_the_coach_is_never_called_a_fault() {
    let (server, mut impossible) = (Server::start(), 0);
    let mut player = server.connect();
    for seed in 0..12 {
        let code = player.ask(&format!("new digits=5 seed={seed}"), "OK started").field("code");
        let mut guess = String::new();
        while guess != code {
            let hint = player.ask("hint", "OK hint");
            impossible += usize::from(hint.body.contains("cannot be the code"));
            guess = hint.field("guess");
            player.send(&guess);
            player.reply();
        }
        let verdicts = player.rows("review", "verdict ignores");
        assert_eq!(verdicts.trim_start_matches("best null, "), "won null");
    }
    assert!(impossible > 5);
}

#[test]
fn a_note_cannot_replace_the_notes_under_an_entry() {
    let server = Server::start();
    let mut player = server.connect();
    player.ask("new puzzle=puzzle1", "OK started");
    player.ask("note 12 26", "OK noted");
    player.ask("122", "OK placed");
    player.ask("note 12 3", "ERR filled-cell");
    player.ask("erase 12", "OK erased");
    player.ask("show", "OK board notes=12:26");
}
