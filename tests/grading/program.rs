//! `grade program` on one submission, and its report.

use std::fs;

use crate::support::*;
use crate::{Graded, grade, grade_in, read};

fn program(options: &str, quirks: &str) -> Graded {
    grade(&format!("program {options} -- PYTHON -IS tests/submissions/program.py {quirks}"))
}

#[test]
fn a_right_program_gets_full_marks() {
    grade(&format!("program --strict -- {} classic bulls", env!("CARGO_BIN_EXE_bullpen")))
        .fails("");
    program("--strict", "").fails("");
    program("--part hw3", "hw3").fails("");
    program("--no-sandbox --case win --case format", "").fails("");
}

#[test]
fn only_strict_minds_spacing() {
    program("--case format", "'s - /s-'").fails("");
    program("--case format --strict", "'s - /s-'").fails("format");
}

#[test]
fn a_rubric_can_give_the_courses_wording() {
    let rubric = "[wording]\nscore = \"{bulls} hits\\n{cows} cows\"\nwin = \"{bulls} hits - {code} is Correct!\"";
    let folder = folder_of(&[("new.toml", rubric), ("bad.toml", "[wording]\ncode = \"{secret}\"")]);
    let options = |name| format!("--case format --rubric {}", folder.path().join(name).display());
    program(&options("new.toml"), "bulls/hits").fails("");
    assert_has(&program(&options("new.toml"), "").fails("format").report, "0 hits");
    assert_has(&program(&options("bad.toml"), "").report, "{secret}");
}

#[test]
fn a_program_that_never_prints_the_code_is_marked_on_the_rest() {
    let lost =
        "chosen-code leading-zero format random-length random-distinct random-varies random-play";
    assert_has(&program("", "hides-code").fails(lost).report, "Score: 65%");
}

#[test]
fn without_a_clock_for_each_run_no_mark_is_lost_on_few_draws() {
    let options = "--part hw3 --env LD_PRELOAD= --case random-varies";
    assert_has(&program(options, "hw3 clock-seed").fails("").report, "Install libfaketime");
}

#[test]
fn a_report_starts_with_the_score_is_short_and_can_be_repeated() {
    let source = read("program.py").replace("- bulls\n", "- bulls - ('7' in guess)\n");
    let folder = folder_of(&[("hw.py", &source)]);
    let arguments = format!("program -- PYTHON -IS {}", folder.path().join("hw.py").display());
    let report = grade_in(folder.path(), &arguments).fails("bulls-and-cows").report;
    assert!(
        report.starts_with("Score: 82% (82 of 100 points)\nLost 18 for bulls-and-cows: Against ")
    );
    assert!(report.lines().count() < 50 && !report.contains(text_of(folder.path())), "{report}");
    let repeat =
        report.lines().find_map(|line| line.trim().strip_prefix("bullpen grade program --part"));
    let again = grade_in(folder.path(), &format!("program --part{}", repeat.unwrap()));
    assert_eq!(again.fails("bulls-and-cows").report.lines().nth(1), report.lines().nth(1));
}

#[test]
fn a_module_is_found_from_the_callers_folder() {
    grade("program --case win -- PYTHON -B -m tests.submissions.program").fails("");
}

#[test]
fn a_mark_that_may_be_wrong_is_flagged_for_a_person() {
    let in_words = "0/nil 1/un 2/deux 3/trois";
    let report = program("--case bulls-and-cows", in_words).fails("bulls-and-cows").report;
    assert_has(&report, "A person should read it");
    let work = folder_of(&[("t/1.in", ""), ("t/1.out", "1"), ("hw.py", "print(2)")]);
    let asks_for_review = |options| {
        let graded = grade_in(work.path(), &format!("cases t hw.py {options}")).fails("1");
        graded.report.contains("A person should review this mark")
    };
    assert_eq!(["", "--case 1"].map(asks_for_review), [true, false]);
}

#[test]
fn a_program_that_misbehaves_is_named_for_it_and_the_files_stay_valid() {
    let folder = folder_of(&[("rubric.toml", "seconds = 0.5\n[weights]\nwin = 7.5\n")]);
    let path = |name| folder.path().join(name).display().to_string();
    let files = format!("--gradescope {} --junit {}", path("results.json"), path("junit.xml"));
    let check_files = |points: f64| {
        let json: serde_json::Value =
            serde_json::from_slice(&fs::read(path("results.json")).unwrap()).unwrap();
        assert_eq!(json["score"], points);
        stdout(run(
            interpreter().args([
                "-c",
                "import sys, xml.dom.minidom as m; m.parse(sys.argv[1])",
                &path("junit.xml"),
            ]),
            "",
        ));
    };
    let options = format!("--case win --case samples --rubric {} {files}", path("rubric.toml"));
    for (quirk, named) in
        [("crashes", "crashed"), ("hangs", "timed out"), ("floods", "printed without end")]
    {
        let report = program(&options, quirk).fails("win samples").report;
        assert_has(&report, named);
        assert_has(&report, "0 of 17.5 points");
        assert!(!report.contains(['\x1b', '\0']));
        check_files(0.0);
    }
    assert_eq!(grade(&format!("program {files} -- ./no-such-program")).status, 2);
    check_files(0.0);
    program(&format!("--case win {files}"), "").fails("");
    check_files(5.0);
    assert_has(&program("--case winn", "").report, "there is no case winn");
}
