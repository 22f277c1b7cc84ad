//! `--each`: a class into one sheet.
#![cfg(unix)]

use std::fs;

use crate::support::*;
use crate::{grade_in, read};

#[test]
fn a_folder_of_submissions_becomes_one_sheet() {
    let right = read("program.py");
    let wrong = right.replace("{len(code)} bulls -", "9 bulls -");
    let work = folder_of(&[
        ("class/=ann/hw.py", &right),
        ("class/bob/hw.py", &wrong),
        ("class/cy/notes", ""),
    ]);
    let options = "--each class --build 'cp hw.py built.py' --seed 5 --case chosen-code --case win";
    let sheet = grade_in(work.path(), &format!("program {options} -- PYTHON -IS built.py")).report;
    let start = "\u{feff}student,score,points,review,problem,seed,chosen-code,win,name,late\r\n\
                 '=ann,100,10,false,,5,5,5,,\r\nbob,50,5,false,,5,5,0,,\r\ncy,0,0,true,the build failed";
    assert!(sheet.starts_with(start), "{sheet}");
    let report = |name| fs::read_to_string(work.path().join("reports").join(name)).unwrap();
    assert_has(&report("bob.txt"), "--- win");
    assert_has(&report("cy.txt"), "--seed 5 --build 'cp hw.py built.py' --");
    assert!(!work.path().join("class/bob/built.py").exists());
}

#[test]
fn lone_files_are_built_apart_and_a_class_that_never_builds_is_not_graded() {
    let right = read("program.py");
    let work = folder_of(&[
        ("class/ann.py", &right),
        ("class/bob's.py", &right.replace("play(secret)", "1 / 0")),
    ]);
    let grade_with = |build| {
        grade_in(
            work.path(),
            &format!("program --each class --build '{build}' --case win -- PYTHON -IS built.py"),
        )
    };
    let sheet = grade_with("cat *.py > built").report;
    assert_has(&sheet, "\nann,0,0,true,");
    let sheet = grade_with("cp {} built.py").report;
    assert!(
        sheet.contains("\nann,100,")
            && sheet.contains("\nbob's,0,0,true,\"the cases earned under 40%"),
        "{sheet}"
    );
    let report = fs::read_to_string(work.path().join("reports/bob's.txt")).unwrap();
    assert!(
        report.contains("File \"built.py\"") && !report.contains(text_of(work.path())),
        "{report}"
    );
    assert_eq!(grade_with("no-such-compiler {}").status, 2);
}

#[test]
fn a_stray_folder_hides_no_lone_file_and_each_student_gets_their_own_build() {
    let right = read("program.py");
    let files = [
        ("class/ann.py", &*right),
        ("class/bob.py", "1 / 0"),
        ("class/cy.py", "1 / 0"),
        ("class/di/hw.py", ""),
    ];
    let work = folder_of(&files);
    let built = work.path().join("built.py").display().to_string();
    let arguments = format!(
        "program --each class --case samples --build 'cp {{}} {built}' -- PYTHON -IS {built}"
    );
    let sheet = grade_in(work.path(), &arguments).report;
    ["\nann,100,", "\nbob,0,", "\ncy,0,", "\ndi,0,0,true"]
        .into_iter()
        .for_each(|row| assert_has(&sheet, row));
    let report = fs::read_to_string(work.path().join("reports/cy.txt")).unwrap();
    assert!(!report.contains(text_of(work.path())) && !report.contains("bob"), "{report}");
}

#[test]
fn identical_files_get_one_mark() {
    // It fails in about half of all gradings.
    let fickle =
        read("program.py").replace("secret = ", "assert random.random() > 0.02\nsecret = ");
    let names: Vec<_> = (10..30).map(|number| format!("class/student{number}.py")).collect();
    let work = folder_of(&names.iter().map(|name| (&**name, &*fickle)).collect::<Vec<_>>());
    let sheet =
        grade_in(work.path(), "program --each class --case chosen-code -- PYTHON -IS {}").report;
    let marks: Vec<_> =
        sheet.lines().filter_map(|row| row.strip_prefix("student")?.split(',').nth(1)).collect();
    assert_eq!(marks, [marks[0]; 20]);
    assert!(
        !fs::read_to_string(work.path().join("reports/student29.txt"))
            .unwrap()
            .contains("student10")
    );
}

#[test]
fn a_command_that_nobody_has_is_one_error_and_replaces_no_report() {
    let work = folder_of(&[
        ("class/ann/hw.py", &read("program.py")),
        ("class/ann/build.sh", "printf '#!/bin/sh\\nexec %s -IS hw.py' \"$1\" > hw; chmod +x hw"),
        ("class/bob/build.sh", "true"),
        ("class/cy/build.sh", "false"),
    ]);
    let grade_with = |command| {
        let options = "--each class --case win --build 'sh build.sh PYTHON'";
        grade_in(work.path(), &format!("program {options} -- {command}"))
    };
    let reports = || {
        ["ann.txt", "bob.txt", "cy.txt", "index.html"]
            .map(|name| fs::read_to_string(work.path().join("reports").join(name)).unwrap())
    };
    // One student's build makes it, so the others are at fault.
    let sheet = grade_with("./hw").report;
    for row in ["\nann,100,", "\nbob,0,0,true,cannot run hw", "\ncy,0,0,true,the build failed"] {
        assert_has(&sheet, row);
    }
    let before = reports();
    for mistyped in ["./wh", "pyhton3 hw.py", "/no/such/python3 hw.py"] {
        let graded = grade_with(mistyped);
        let program = mistyped.split(' ').next().unwrap();
        assert_has(&graded.report, &format!("bullpen: cannot run {program}: it is not installed"));
        assert!(!graded.report.contains("bob"), "{}", graded.report);
        assert_eq!((graded.status, &reports()), (2, &before));
    }
}
