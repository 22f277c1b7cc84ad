//! `grade client`.

use crate::support::*;
use crate::{Graded, grade, grade_in, read};

/// The bot has a folder to itself, because the grader copies every file that a program mentions.
fn bot_with(options: &str, quirks: &str) -> Graded {
    let folder = folder_of(&[("bot.py", &read("bot.py")), ("quick.toml", "seconds = 1")]);
    grade_in(
        folder.path(),
        &format!("client {options} -- PYTHON bot.py {{host}} {{port}} {quirks}"),
    )
}

fn bot(quirks: &str) -> Graded {
    bot_with("--seed 1 --games 3", quirks)
}

#[test]
fn a_right_bot_gets_full_marks() {
    let graded = grade("client -- PYTHON -B scripts/bot.py {host} {port}").fails("");
    assert_has(&graded.report, "in 20 wins");
    bot("").fails("");
    assert_has(&bot("one-game").fails("").report, "the grader started it again 2 times.");
}

#[test]
fn each_fault_fails_the_cases_that_name_it() {
    for (fault, cases) in [
        ("one-recv", "split-replies"),
        ("bad-command", "protocol"),
        ("ignores-clues", "wins"),
        ("gives-up", "wins"),
        ("crashes", "finishes wins"),
        ("bad-command one-recv", "protocol split-replies"),
        ("ignores-clues one-recv", "wins split-replies"),
        ("crashes one-recv", "finishes wins split-replies"),
        ("never-connects", "connects protocol finishes wins split-replies"),
    ] {
        bot(fault).fails(cases);
    }
    assert_has(&bot("crashes").report, "won 2 of 3");
    assert_has(&bot("never-connects").report, "This also happens with whole replies");
}

#[test]
fn a_bot_that_is_stuck_in_one_game_plays_the_others() {
    let bot = |games, quirk| {
        let options =
            format!("--seed 1 --digits 3 --games {games} --rubric quick.toml --case finishes");
        bot_with(&options, quirk).fails("finishes").report
    };
    let report = bot(3, "hangs");
    for text in
        ["finished 2 of 3 games, and timed out.", "(the bot stopped here, in a game with code="]
    {
        assert_has(&report, text);
    }
    assert_has(&bot(3, "repeats-refused"), "finished 2 of 3 games, and was refused 200 times");
    assert_has(&bot(7, "always-hangs"), "It never got as far as the last 2 games.");
}

#[test]
fn a_bot_that_never_guesses_a_leading_zero_loses_as_much_with_every_seed() {
    for seed in 1..=4 {
        let graded = bot_with(&format!("--seed {seed} --digits 3 --case wins"), "no-leading-zero");
        let report = graded.fails("wins").report;
        assert_has(&report, "won 18 of 20");
        assert_has(&report, "in a game with code=0");
    }
}

#[test]
fn a_bot_that_sometimes_loses_is_never_said_to_misread_pieces() {
    for seed in 1..=4 {
        let options = format!("--seed {seed} --games 2 --tries 9 --case split-replies");
        bot_with(&options, "ignores-cows").fails("");
    }
}

#[test]
fn a_bot_that_crashes_on_some_codes_is_never_said_to_misread_pieces() {
    for seed in 1..=4 {
        let options = format!("--seed {seed} --digits 3 --case finishes --case split-replies");
        bot_with(&options, "crashes-on-cows").fails("finishes");
    }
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
    let starter = solver("scripts/starter/bot.py").fails("wins");
    assert_has(&starter.report, "--game sudoku --level hard --games 2");
}

#[test]
fn a_bot_that_ignores_cows_loses_the_marks_for_its_mean() {
    let options = "--seed 1 --digits 3 --tries 20 --mean-tries 5.5 --case wins --case mean-tries";
    let bot = |quirk| bot_with(options, quirk);
    assert_has(&bot("").fails("").report, "in 200 wins");
    assert_has(&bot("ignores-cows").fails("mean-tries").report, "Full marks need 5.5 or fewer");
}
