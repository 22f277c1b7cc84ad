//! The mistakes that a student makes on first checking their own work.

use std::path::Path;

use bullpen_grader::lms::zip_of;

use super::grade_in;
use crate::support::{assert_has, folder_of};

#[track_caller]
fn assert_refused(folder: &Path, arguments: &str, complaint: &str) {
    let graded = grade_in(folder, &format!("program {arguments}"));
    assert_has(&graded.report, complaint);
    assert!(graded.status == 2 && !graded.report.contains("Score"), "{}", graded.report);
}

#[test]
fn a_mistyped_file_name_is_an_error_with_no_score() {
    let folder = folder_of(&[("hw4.py", "input()")]);
    for (files, complaint) in [
        ("hw5.py", "there is no file hw5.py. Check its name"),
        ("hw4.py helper.py", "there is no file helper.py."),
        ("python3 hw4.py", "there is no file python3. Name only your own files"),
    ] {
        assert_refused(folder.path(), files, complaint);
    }
}

#[test]
fn an_option_for_a_class_is_never_ignored() {
    let folder = folder_of(&[("hw4.py", "input()"), ("roster.csv", "id\n1")]);
    for (arguments, complaint) in [
        ("hw4.py --roster roster.csv --upload upload.csv", "--each"),
        ("hw4.py --output grades.csv", "--each"),
        ("hw4.py --reports out", "--each"),
        ("hw4.py --each .", "so leave out hw4.py"),
        ("--junit out.xml --output grades.csv", "cannot be used with"),
        ("--autograder out.zip --roster roster.csv", "cannot be used with"),
    ] {
        assert_refused(folder.path(), arguments, complaint);
    }
}

#[test]
fn a_download_of_a_class_is_not_graded_as_one_student() {
    let folder = folder_of(&[("hw4.py", "input()")]);
    let files = ["ohal_1_501_a.py", "ekbo_2_502_a.py"].map(|it| (it, b"input()".to_vec()));
    std::fs::write(folder.path().join("class.zip"), zip_of(&files, 0o644).unwrap()).unwrap();
    assert_refused(folder.path(), "class.zip", "put --each before it");
}

#[test]
fn a_file_that_is_named_after_the_other_homework_gets_a_reminder() {
    let folder = folder_of(&[("HW3.py", "input()"), ("hw4.py", "input()")]);
    let reminds = |file| {
        grade_in(folder.path(), &format!("program --case win {file}"))
            .report
            .contains("If it is hw3, give --part hw3.")
    };
    assert_eq!(["HW3.py", "hw4.py"].map(reminds), [true, false]);
}

#[test]
fn a_program_that_cannot_start_is_told_its_error() {
    let long = format!("print('{}'\n", "Enter the number of digits. ".repeat(5));
    for (source, error) in [(&*long, "SyntaxError"), ("import randum", "ModuleNotFoundError")] {
        let folder = folder_of(&[("hw4.py", source)]);
        let report = grade_in(folder.path(), "program hw4.py").report;
        assert!(report.starts_with("Score: 0% (0 of 100 points)\nLost "), "{report}");
        assert_eq!(report.matches("\nLost ").count(), 1, "{report}");
        for line in report.lines().filter(|it| it.starts_with("Lost ")) {
            assert_has(line, &format!(": The program stopped before it read any input: {error}"));
        }
    }
}
