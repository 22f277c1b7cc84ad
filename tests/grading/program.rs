//! `grade program`, and what all the graders share.

use std::fs;
use std::io::Read;
use std::net::TcpListener;

use crate::support::*;
use crate::{Graded, grade};

fn program(options: &str, quirks: &str) -> Graded {
    grade(&format!(
        "program --seed 1 {options} -- PYTHON -IS tests/submissions/program.py {quirks}"
    ))
}

#[test]
fn a_right_program_gets_full_marks() {
    grade(&format!("program --strict -- {} classic bulls", env!("CARGO_BIN_EXE_bullpen")))
        .fails("");
    program("--strict", "").fails("");
    program("--part hw3", "hw3").fails("");
}

#[test]
fn habits_of_real_submissions_cost_nothing() {
    for quirks in [
        "spacing clock-seed",
        "plays-again loops-at-end",
        "plays-again spins-at-end",
        "holds-output",
    ] {
        program("", quirks).fails("");
    }
}

#[test]
fn wording_costs_the_format_mark_and_nothing_else() {
    let changes = "bulls/hits cows/sheep guess/find Correct/Great different/unlike only/just";
    for quirks in changes.split(' ').chain([
        "counts labels",
        "banner cheers",
        "boasts",
        "slow echoes",
        "slow complains",
        changes,
    ]) {
        program("", quirks).fails("format");
    }
    program("--strict", "spacing").fails("format");
    program("--part hw3", "hw3 slow echoes").fails("format");
}

#[test]
fn each_fault_in_the_code_fails_the_cases_that_name_it() {
    for (fault, cases) in [
        ("accepts-six", "refused-lengths"),
        ("asks-once", "refused-lengths"),
        ("drops-zero", "leading-zero samples"),
        ("never-varies", "random-varies"),
        ("always-four", "random-length"),
        ("random-repeats", "random-distinct"),
    ] {
        // A dropped zero also shortens one random code in ten.
        let only = if fault == "drops-zero" {
            "--case leading-zero --case samples --case chosen-code"
        } else {
            ""
        };
        program(&format!("--part hw3 {only}"), fault).fails(cases);
    }
}

#[test]
fn each_fault_in_the_guesses_fails_the_cases_that_name_it() {
    for (fault, cases) in [
        ("checks-before-padding", "repeats-after-padding samples"),
        ("neighbours-only", "repeats repeats-after-padding"),
        ("repeats-first", "long-with-repeats"),
        ("wrong-message", "repeats repeats-after-padding format"),
        ("silent-refusal", "long-guesses long-with-repeats format"),
        ("swaps", "bulls-and-cows samples random-play"),
        ("misses-five-cows", "bulls-and-cows"),
        ("wins-with-four", "win samples random-play format"),
        ("never-wins", "win samples random-play format"),
        ("plays-another-code", "random-play"),
    ] {
        let graded = program(
            "--case samples --case repeats --case repeats-after-padding --case long-guesses \
            --case long-with-repeats --case bulls-and-cows --case win --case random-play --case format",
            fault,
        );
        graded.fails(cases);
    }
    for (fault, case) in [
        ("bulls-are-cows", "bulls-and-cows"),
        ("pads-right", "short-guesses"),
        ("refuses-short", "short-guesses"),
        ("allows-one-more", "long-guesses"),
    ] {
        program(&format!("--case chosen-code --case {case}"), fault).fails(case);
    }
    // Whichever code the program draws.
    for _ in 0..10 {
        program("--case random-play", "bulls-are-cows").fails("random-play");
    }
}

#[test]
fn a_lost_mark_has_its_evidence_and_a_command_that_repeats_it() {
    let report = grade("program -- PYTHON tests/submissions/program.py misses-five-cows").report;
    let evidence = |report: &str| {
        report
            .split("--- bulls-and-cows")
            .nth(1)
            .unwrap()
            .split("To repeat")
            .next()
            .unwrap()
            .to_owned()
    };
    for part in
        ["is 0 bulls and 5 cows. It printed 0 and 4.", "Input:", "Expected:", "What happened:"]
    {
        assert_has(&report, part);
    }
    let repeat = report.lines().find(|line| line.contains("--case bulls-and-cows")).unwrap();
    let again =
        grade(repeat.trim().strip_prefix("bullpen grade ").unwrap()).fails("bulls-and-cows");
    let head = |text: String| text.split("What happened").next().unwrap().to_owned();
    assert_eq!(head(evidence(&again.report)), head(evidence(&report)));
}

#[test]
fn a_module_is_found_from_the_callers_folder() {
    grade("program --case win -- PYTHON -B -m tests.submissions.program").fails("");
}

#[test]
fn output_that_cannot_be_read_is_flagged_for_a_person() {
    let report = program("--case bulls-and-cows", "bulls/x cows/x").fails("bulls-and-cows").report;
    assert_has(&report, "A person should read it");
    let report = grade("program --case win -- PYTHON misnamed.py").fails("win").report;
    assert_has(&report, "A person should read it");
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

#[cfg(unix)]
#[test]
fn children_that_a_program_leaves_behind_are_ended() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    program("--case format", &format!("child-holds={}", listener.local_addr().unwrap().port()))
        .fails("");
    let (mut held, _) = listener.accept().unwrap();
    held.set_read_timeout(Some(TIMEOUT)).unwrap();
    assert_eq!(held.read(&mut [0]).unwrap(), 0);
}

#[cfg(unix)]
#[test]
fn a_folder_of_submissions_becomes_one_sheet() {
    let folder = folder_of(&[]);
    let source = fs::read_to_string(project_file("tests/submissions/program.py")).unwrap();
    for (student, text) in [
        ("=ann", Some(source.clone())),
        ("bob", Some(source.replace("cows = len", "cows = 1 + len"))),
        ("cy", None),
    ] {
        fs::create_dir_all(folder.path().join("class").join(student)).unwrap();
        text.into_iter().for_each(|text| {
            fs::write(folder.path().join("class").join(student).join("hw.py"), text).unwrap()
        });
    }
    let mut command = bullpen();
    command.args([
        "grade",
        "program",
        "--each",
        "class",
        "--build",
        "cp hw.py built.py",
        "--seed",
        "5",
    ]);
    command.args(["--case", "chosen-code", "--case", "win", "--", &crate::PYTHON, "built.py"]);
    let output = run(command.current_dir(&folder), "");
    let sheet = String::from_utf8(output.stdout).unwrap();
    assert!(sheet.starts_with("\u{feff}student,score,points,review,problem,seed,chosen-code,win\r\n'=ann,100,10,false,,5,5,5\r\nbob,50,5,false,,5,5,0\r\ncy,0,0,true,the build failed"), "{sheet}");
    assert_has(&fs::read_to_string(folder.path().join("reports/bob.txt")).unwrap(), "--- win");
    let unbuilt = fs::read_to_string(folder.path().join("reports/cy.txt")).unwrap();
    assert_has(&unbuilt, "--seed 5 --build 'cp hw.py built.py' --");
}

#[cfg(unix)]
#[test]
fn lone_files_are_built_apart_and_a_class_that_never_builds_is_not_graded() {
    let right = fs::read_to_string(project_file("tests/submissions/program.py")).unwrap();
    let wrong = right.replace("cows = len", "cows = 1 + len");
    let (class, desk) = (folder_of(&[("ann.py", &right), ("bob's.py", &wrong)]), folder_of(&[]));
    let grade_with = |build| {
        let mut command = bullpen();
        command.args(["grade", "program", "--each", text_of(class.path()), "--build", build]);
        command.args(["--case", "win", "--", &crate::PYTHON, "built.py"]);
        run(command.current_dir(&desk), "")
    };
    let sheet = String::from_utf8(grade_with("cp {} built.py").stdout).unwrap();
    assert!(sheet.contains("\nann,100,") && sheet.contains("\nbob's,0,"), "{sheet}");
    assert_eq!(fs::read_dir(&class).unwrap().count(), 2);
    assert_has(&String::from_utf8(grade_with("true").stdout).unwrap(), "\nann,0,0,true,win: ");
    assert_eq!(grade_with("no-such-compiler {}").status.code(), Some(2));
}
