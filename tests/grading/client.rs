//! `grade client`.

use crate::support::*;
use crate::{Graded, grade, grade_in};

fn bot(quirk: &str) -> Graded {
    grade(&format!(
        "client --seed 1 --games 3 -- PYTHON tests/submissions/bot.py {{host}} {{port}} {quirk}"
    ))
}

#[test]
fn a_right_bot_gets_full_marks() {
    let graded = grade("client -- PYTHON -B scripts/bot.py {host} {port}").fails("");
    assert_has(&graded.report, "in 20 wins");
    bot("").fails("");
    bot("one-game").fails("");
}

#[test]
fn each_fault_fails_the_cases_that_name_it() {
    for (fault, cases) in [
        ("one-recv", "split-replies"),
        ("bad-command", "protocol split-replies"),
        ("ignores-clues", "wins split-replies"),
        ("gives-up", "wins split-replies"),
        ("crashes", "finishes wins split-replies"),
        ("never-connects", "connects protocol finishes wins split-replies"),
    ] {
        bot(fault).fails(cases);
    }
    assert_has(&bot("crashes").report, "won 2 of 3");
    assert_has(&bot("gives-up").report, "This also happens with whole replies");
}

#[test]
fn the_report_shows_what_a_bot_sent_just_before_it_left() {
    let bot = "import socket, sys\n\
               server = socket.create_connection((sys.argv[1], int(sys.argv[2])))\n\
               server.send(b'NEW\\r\\n')\n\
               server.recv(1)";
    let folder = folder_of(&[("bot.py", bot)]);
    let arguments = "client --case split-replies -- PYTHON bot.py {host} {port}";
    let graded = grade_in(folder.path(), arguments).fails("split-replies");
    for line in ["The bot finished 0 of 2 games", "server: * hello", "bot:    NEW"] {
        assert_has(&graded.report, line);
    }
}

#[test]
fn a_sudoku_solver_is_graded() {
    let solver = |script| {
        grade(&format!(
            "client --game sudoku --level hard --games 2 --seed 1 -- PYTHON -B {script} {{host}} {{port}}"
        ))
    };
    solver("scripts/bot.py").fails("");
    let starter = solver("scripts/starter/bot.py").fails("wins split-replies");
    assert_has(&starter.report, "--game sudoku --level hard --games 2");
}

#[test]
fn a_bot_that_ignores_cows_loses_the_marks_for_its_mean() {
    let bot = |quirk| {
        grade(&format!(
            "client --seed 1 --digits 3 --tries 20 --mean-tries 5.5 --case wins --case mean-tries -- PYTHON tests/submissions/bot.py {{host}} {{port}} {quirk}"
        ))
    };
    assert_has(&bot("").fails("").report, "in 200 wins");
    assert_has(&bot("ignores-cows").fails("mean-tries").report, "Full marks need 5.5 or fewer");
}
