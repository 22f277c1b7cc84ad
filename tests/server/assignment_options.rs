//! Sudoku as an assignment, marks for few tries, and what a teacher can look up.

use crate::assignments::{assignment, create, login};
use crate::support::*;

#[test]
fn a_sudoku_is_graded_with_no_help_from_the_server() {
    let mut server = Server::start();
    let token = &create(&server, "id\nann", "--game sudoku --level hard --games 2")["ann"];
    let mut ann = login(&server, token, "OK welcome");
    ann.ask("attempt", "OK attempt");
    for line in ["new digits=4", "new sudoku level=easy", "new sudoku seed=1"] {
        ann.ask(line, "ERR not-allowed reason=graded");
    }
    let grid = ann.ask("new", "OK started game=sudoku level=hard dealt=1").field("grid");
    let entries = answers(&grid);
    ann.ask(&entries[0], "OK placed");
    for line in ["check", "hint"] {
        ann.ask(line, "ERR not-allowed reason=hints-off");
    }
    server.crash_and_restart();
    let copy = format!("new grid={grid}");
    server.connect().ask(&copy, "ERR not-allowed reason=puzzle-in-race");
    let mut ann = login(&server, token, &format!("OK welcome givens={grid} tries=1"));
    assert_eq!(finish_grid(&mut ann, &entries[1..]).get("mark"), None);
    server.connect().ask(&copy, "OK started");
    ann.ask("new sudoku", "OK started level=hard dealt=2");
    ann.ask("giveup", "OK lost mark=50");
    let shown = assignment(&server, "show hw ann");
    for part in [&format!("grid {grid}, won"), &format!("put {}", entries[0]), "gave up"] {
        assert_has(&shown, part);
    }
}

#[test]
fn the_model_solution_takes_a_sudoku_assignment() {
    let server = Server::start();
    let token = &create(&server, "id\nann", "--level expert --games 2")["ann"];
    stdout(run(python("scripts/bot.py").args(["127.0.0.1", &server.port(), "--token", token]), ""));
    assert_has(&assignment(&server, "export hw"), "ann,,2,100,");
}

#[test]
fn the_mean_tries_earn_their_share_of_the_mark() {
    let server = Server::start();
    let options = "--digits 3 --games 100 --mean-tries 4 --mean-percent 60";
    let mut ann = login(&server, &create(&server, "id\nann", options)["ann"], "OK welcome");
    ann.ask("attempt", "OK attempt games=100");
    ann.ask("new", "OK started");
    ann.ask("giveup", "OK lost");
    let win = |_| {
        ann.ask("new", "OK started");
        solve(&mut ann, 3).field("tries").parse::<f64>().unwrap()
    };
    let mean = (13.0 + (1..100).map(win).sum::<f64>()) / 100.0;
    let row = &csv_rows(&assignment(&server, "export hw"))[0];
    let [marked, score] = ["marked_mean", "score"].map(|it| row[it].parse::<f64>().unwrap());
    assert_eq!(marked, mean);
    assert!((score - (39.6 + 20.0 * (7.0 - mean))).abs() < 0.01, "{score} for {mean}");
    assert_has(&ann.transcript, &format!("It averaged {mean} tries a game. Full marks need 4"));
}

#[test]
fn options_that_do_not_go_together_are_refused() {
    let server = Server::start();
    for (options, why) in [
        ("--game sudoku --digits 3", "Sudoku has no --digits"),
        ("--game bulls --level hard", "Bulls & Cows has no --level"),
        ("--game sudoku --mean-tries 50", "not marked by tries"),
        ("--mean-tries 5.8 --games 20", "--games 100 or more"),
        ("--mean-tries 5.8 --tries 7", "--tries 8 or more"),
        ("--mean-tries nan", "from 1 to 1000"),
    ] {
        let line = format!("assignment create hw --roster none.csv {options}");
        assert_has(&stderr(server.command(&Vec::from_iter(line.split(' ')))), why);
    }
}

#[test]
fn a_student_is_found_by_id_login_or_name() {
    let server = Server::start();
    let roster =
        "ID,Name,Username,Email\n007,Zoë Li,zli,zoe.l@example.edu\n008,Bo Li,bo,\n009,Bo Li Ek,,";
    create(&server, roster, "");
    for (text, id) in [
        ("7", "007"),
        ("ZLI", "007"),
        ("zoe", "007"),
        ("Li, Zoë", "007"),
        ("zoe.l", "007"),
        ("zoe.l@example.edu", "007"),
        ("bo", "008"),
        ("Bo Li", "008"),
        ("ek", "009"),
    ] {
        assert!(assignment(&server, &format!("show hw {text}")).starts_with(id), "{text}");
    }
    let refusal = |text| stderr(server.command(&["assignment", "show", "hw", text]));
    assert_has(&refusal("li"), "007 Zoë Li\n008 Bo Li\n009 Bo Li Ek");
    assert_has(&refusal("cy"), "no student has");
}

#[test]
fn the_export_tells_a_student_in_mid_attempt_from_one_who_scored_nothing() {
    let server = Server::start();
    let tokens = create(&server, "id\nann\nbo\ncy\ndi", "--games 1 --due 2999-01-01T00:00Z");
    let [mut ann, ..] = ["ann", "bo", "cy"].map(|id| {
        let mut student = login(&server, &tokens[id], "OK welcome");
        student.ask("attempt", "OK attempt");
        student
    });
    ann.ask("new", "OK started");
    ann.ask("giveup", "OK lost");
    assignment(&server, "extend hw cy --due 2001-01-01T00:00Z");
    let output = server.command(&["assignment", "export", "hw"]);
    assert!(String::from_utf8_lossy(&output.stderr).ends_with("may rise: bo\n"));
    let rows = csv_rows(&stdout(output));
    let rows = rows.iter().map(|it| {
        (&*it["score"], &*it["status"], it["last_activity"].ends_with('Z'), &it["due"][..4])
    });
    assert_eq!(
        Vec::from_iter(rows),
        [
            ("0", "finished", true, "2999"),
            ("0", "in-progress", true, "2999"),
            ("0", "unfinished", true, "2001"),
            ("", "not-started", false, "2999"),
        ]
    );
}
