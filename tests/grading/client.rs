//! `grade client`.

use crate::support::*;
use crate::{Graded, grade};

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
}
