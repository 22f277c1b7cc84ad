//! A class that is built up from several downloads, and the files that are kept for each student.

use std::fs;

use bullpen_grader::lms::zip_of;

use crate::class_run::{Run, grade, half, right};
use crate::support::*;
use crate::{Graded, grade_in, lost, read};

const ROSTER: &str = "Student,ID,Section\nAl,1,\nBo,2,\nCy,3,";

fn download(run: &mut Run, name: &str, files: &[(&str, Vec<u8>)], options: &str) {
    run.write(name, zip_of(files, 0o644).unwrap());
    run.again(&format!("--each {name} {options}"));
}

#[test]
fn a_late_download_adds_to_the_class_and_a_regrade_reaches_everybody() {
    let mut run = grade(ROSTER, &[("al_1_11_a.py", half()), ("bo_2_12_a.py", half())], "");
    fs::remove_dir_all(run.path("folder")).unwrap();
    download(&mut run, "download.zip", &[("cy_LATE_3_13_a.py", right())], "");
    assert_eq!(run.sheet(&["student", "score", "late"]), "1 50 false | 2 50 false | 3 100 true");
    assert_has(&run.feedback(), "al_1_11_feedback.txt 50%");
    assert_has(&run.said, "2 submissions from earlier downloads");
    run.write("rubric.toml", "[weights]\nwin = 15");
    run.again("--each download.zip --rubric rubric.toml --fresh");
    assert_eq!(run.sheet(&["score"]), "25 | 25 | 100");
    run.again("--each download.zip --forget-earlier --forget-options");
    assert_eq!(run.sheet(&["student"]), "3");
    assert!(!run.path("reports/sources/1").exists() && !run.path("reports/1.txt").exists());
}

#[test]
fn grading_the_first_download_again_undoes_no_resubmission() {
    for (first, second) in [
        ("al_1_11_a.py", "al_LATE_1_19_b.py"),
        ("Al_7_assignsubmission_file/a.py", "Al_7_assignsubmission_file/a.py"),
        ("5-9 - Al - May 9, 2027 1124 PM/a.py", "5-9 - Al - May 10, 2027 1124 PM/a.py"),
    ] {
        let mut run = grade(ROSTER, &[(first, half())], "");
        download(&mut run, "late.zip", &[(second, right())], "");
        run.again("--each download.zip");
        assert_eq!(run.sheet(&["student", "score"]), "1 100", "{first}");
        assert_has(&run.said, "so that work is marked: 1 Al");
    }
}

#[test]
fn a_mark_for_missing_work_awaits_review_when_the_work_arrives() {
    let mut run = grade(ROSTER, &[("al_1_11_a.py", half())], "");
    run.edit("reports/marks-HW4.csv", "Bo,,", "Bo,0,");
    run.edit("reports/marks-HW4.csv", "Cy,,", "Cy,,-10");
    download(&mut run, "late.zip", &[("bo_2_12_a.py", right()), ("cy_3_13_a.py", right())], "");
    assert_eq!(run.text("upload.csv"), "Student,ID,Section,HW4\nAl,1,,50\nCy,3,,90\n");
    assert_has(&run.said, "2 Bo: the submission has changed");
}

#[test]
fn a_folder_that_is_renamed_leaves_no_row_and_a_kept_one_is_still_used_as_it_lay() {
    let files = [("al/src/a.py", half()), ("al/data.pdf", vec![1]), ("ob/src/a.py", right())];
    let command = "--build 'ls {}/data.pdf {}/src || ls {}/src' -- PYTHON -IS src/a.py";
    let mut run = grade("id\nal\nbo\ncy", &files, command);
    fs::rename(run.path("folder/ob"), run.path("folder/bo")).unwrap();
    run.again(&format!("--each folder {command}"));
    fs::rename(run.path("folder/bo"), run.path("folder/cy")).unwrap();
    fs::remove_dir_all(run.path("folder/al")).unwrap();
    run.again(&format!("--each folder {command}"));
    assert_eq!(run.sheet(&["student", "score"]), "al 50 | bo 100 | cy 100");
}

#[test]
fn a_reports_command_repeats_the_case_among_the_students_kept_files() {
    let in_c = read("homework.c").replace("bulls - \", n)", "bulls - \", 9)");
    let inner = [
        ("work/main.py", b"import game".to_vec()),
        ("work/game.py", half()),
        ("chart.pdf", vec![1]),
    ];
    let files =
        [("al_1_11_my hw-1.C.txt", in_c.into()), ("bo_2_12_a.zip", zip_of(&inner, 0o644).unwrap())];
    let mut run = grade(ROSTER, &files, "");
    run.write("rubric.toml", "[weights]\nwin = 15");
    run.again("--each download.zip --rubric rubric.toml");
    for student in ["1", "2"] {
        let report = run.text(&format!("reports/{student}.txt"));
        let command =
            report.lines().find_map(|it| it.trim().strip_prefix("bullpen grade program --part"));
        let folder = run.path(&format!("reports/sources/{student}"));
        let again: Graded = grade_in(&folder, &format!("program --part{}", command.unwrap()));
        assert_eq!(lost(&again.report), ["win"].into(), "{}", again.report);
        assert_has(&again.report, report.lines().find(|it| it.starts_with("Lost 15")).unwrap());
    }
    for file in ["", "game.py", "chart.pdf"] {
        assert_has(&run.text("reports/index.html"), &format!("href=\"sources/2/{file}\""));
        assert!(run.path(&format!("reports/sources/2/{file}")).exists());
    }
}

#[test]
fn nobodys_own_files_are_replaced_by_the_kept_ones() {
    let work = folder_of(&[("sources/al/a.py", "1"), ("class/al/a.py", "2")]);
    let grade_with =
        |options| grade_in(work.path(), &format!("program --case win {options}")).report;
    assert_has(&grade_with("--each class --reports ."), "a folder sources of your own");
    grade_with("--each class");
    assert_has(&grade_with("--each reports/sources"), "each run replaces reports/sources");
    let text = |path| fs::read_to_string(work.path().join(path)).unwrap();
    assert_eq!([text("sources/al/a.py"), text("reports/sources/al/a.py")], ["1", "2"]);
}

#[test]
fn folders_past_a_limit_flag_only_their_student() {
    let paths = |count, depth| {
        let path = |number| (format!("{number}/{}a.py", "d/".repeat(depth)), "");
        zip_of(&Vec::from_iter((0..count).map(path)), 0o644).unwrap()
    };
    let files = [
        ("al_1_11_a.zip", paths(300, 1500)),
        ("bo_2_12_a.zip", paths(500, 50)),
        ("cy_3_13_a.py", right()),
    ];
    let run = grade(ROSTER, &files, "");
    assert_has(
        &run.said,
        "1 Al: cannot unpack the submission: a.zip: its folders are nested over 64",
    );
    assert_has(&run.said, "it holds over 20000 files and folders");
    assert_eq!(run.text("upload.csv"), "Student,ID,Section,HW4\nCy,3,,100\n");
}

#[test]
fn a_namesakes_submission_can_be_assigned_and_a_typed_mark_follows_it() {
    let folder = |number| format!("{number}-9 - Sam Lee - May {number}, 2027 1124 PM/a.py");
    let mut run =
        grade("id,name\n1,Sam Lee\n2,Sam Lee", &[(&folder(7), half()), (&folder(8), half())], "");
    run.edit("reports/marks-HW4.csv", "2,Sam Lee,", "2,Sam Lee,60");
    run.again("--each folder");
    assert_eq!(run.text("upload.csv"), "id,HW4\n2,60\n");
    download(&mut run, "late.zip", &[(&folder(8).replace("May", "Jun"), right())], "--assign 7=1");
    assert_has(&run.said, "2 Sam Lee: the submission has changed");
    run.edit("reports/marks-HW4.csv", "2,Sam Lee,60", "2,Sam Lee,");
    run.again("--each late.zip --assign 8=2");
    assert_eq!(run.text("upload.csv"), "id,HW4\n1,50\n2,100\n");
    assert_eq!(run.sheet(&["student", "review"]), "1 false | 2 false");
    run.again("--each late.zip --assign 6=2");
    assert_has(&run.said, "no submission has that ID");
}

#[test]
fn the_next_homeworks_download_is_not_uploaded_as_this_one() {
    let mut run = grade(ROSTER, &[("5-9 - Al - May 9, 2027 1124 PM/a.py", half())], "");
    download(&mut run, "next.zip", &[("5-10 - Al - May 16, 2027 1124 PM/a.py", right())], "");
    assert_has(&run.said, "1 Al: the LMS has it under another assignment");
    assert_has(&run.said, "replaces the earlier work of 1 student.");
    assert_eq!(run.text("upload.csv"), "Student,ID,Section,HW4\n");
    run.again("--each download.zip");
    assert_eq!(run.text("upload.csv"), "Student,ID,Section,HW4\nAl,1,,50\n");
}

#[test]
fn a_worksheet_corrects_a_wrong_assignment_for_good() {
    let gradebook = "First name,Last name,ID number,Email address\nSam,Lee,1,a@x\nSam,Lee,2,b@x";
    let files = [
        ("Sam Lee_75_assignsubmission_file/a.py", right()),
        ("Sam Lee_76_assignsubmission_file/a.py", half()),
    ];
    let mut run = grade(gradebook, &files, "--assign 75=2 --assign 76=1");
    assert_eq!(run.text("upload.csv"), "ID number,HW4\n1,50\n2,100\n");
    let worksheet = "Identifier,Full name,Email address,Grade\nParticipant 75,Sam Lee,a@x,\nParticipant 76,Sam Lee,b@x,";
    for roster in [worksheet, gradebook] {
        run.write("roster.csv", roster);
        run.again("--each folder");
    }
    assert_eq!(run.text("upload.csv"), "ID number,HW4\n1,100\n2,50\n");
}
