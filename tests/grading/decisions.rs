//! The marks file. Zoë is right, Bo gets half marks, Cy's program cannot run, and Di has none.

use std::fs;

use crate::class_run::{Run, grade, half, right};
use crate::support::*;

const MARKS: &str = "reports/marks-HW4.csv";
const ROSTER: &str =
    "id,name,HW4\nPoints,,10\n00123,Zoë Li,\n00124,Bo Ek,\n00125,Cy Oh,\n00126,Di Um,";

fn class() -> Run {
    let files = [("00123/a.py", right()), ("00124/a.py", half()), ("00125/a.py", "1 / 0".into())];
    grade(ROSTER, &files, "")
}

#[test]
fn the_upload_the_feedback_and_the_page_show_one_final_mark() {
    let mut run = class();
    assert_eq!(
        run.text(MARKS),
        "\u{feff}student,name,mark,adjust,due,comment\n\
         00123,Zoë Li,,,,\n00124,Bo Ek,,,,\n00125,Cy Oh,,,,\n00126,Di Um,,,,\n"
    );
    assert_eq!(run.feedback(), "00123.txt 100% | 00124.txt 50%");
    run.edit(MARKS, "Bo Ek,,,,", "Bo Ek,,-1,,Late, but tidy");
    run.edit(MARKS, "Cy Oh,,", "Cy Oh,9.5,");
    run.edit(MARKS, "Di Um,,", "Di Um,0,");
    let typed = run.text(MARKS);
    for options in ["", "--fresh"] {
        run.again(&format!("--each folder {options}"));
        assert_eq!(run.text("upload.csv"), "id,HW4\n00123,10\n00124,4\n00125,9.5\n00126,0\n");
        assert_eq!(run.sheet(&["score", "review"]), "100 false | 40 false | 95 false | 0 false");
        assert_eq!(run.feedback(), "00123.txt 100% | 00124.txt 40% | 00125.txt 95% | 00126.txt 0%");
        assert_eq!(run.text(MARKS), typed);
    }
    let report = run.text("reports/00125.txt");
    assert!(report.starts_with("Score: 95% (9.5 of 10 points)\n"), "{report}");
    assert!(!report.contains(" 0%") && !report.contains("review"), "{report}");
    assert_has(&run.text("reports/00124.txt"), "by -1.\nComment: Late, but tidy\n");
    let page = run.text("reports/index.html");
    ["mark given by hand", "adjusted by -1", "Needs reading (0)", "<td>9.5</td>", "out of 10."]
        .iter()
        .for_each(|it| assert_has(&page, it));
    run.again("--each folder --item HW5");
    assert_has(&run.said, "does not use marks-HW4.csv");
    assert_eq!(run.text("upload.csv"), "id,HW5\n00123,100\n00124,50\n");
}

#[test]
fn the_file_survives_a_spreadsheet_and_is_only_added_to() {
    let mut run = class();
    let saved =
        b"Marks\r\nStudent;Name;Mark;Seen by\r\n125;Cy Oh;9,5;Ren\xe9\r\n123;Zo\xeb Li;;\r\n"
            .to_vec();
    run.write(MARKS, saved);
    run.again("--each folder");
    assert_eq!(run.text("upload.csv"), "id,HW4\n00123,10\n00124,5\n00125,9.5\n");
    let extended =
        b"Marks\r\nStudent;Name;Mark;Seen by;adjust;due;comment\r\n125;Cy Oh;9,5;Ren\xe9;;;\r\n\
        123;Zo\xeb Li;;;;;\r\n00124;Bo Ek;;;;;\r\n00126;Di Um;;;;;\r\n";
    assert_eq!(fs::read(run.path(MARKS)).unwrap(), extended);
}

#[test]
fn a_slip_in_a_row_holds_back_that_mark_and_names_the_cause() {
    let mut run = class();
    for (rows, cause) in [
        ("124,,95,,,", "row 2 of the marks file has \"95\" under mark: give a number from 0 to 10"),
        ("124,,9,5,,,", "row 2 of the marks file has too many cells"),
        ("124,,9,,,\n124,,8,,,", "rows 2 and 3 of the marks file differ under mark"),
        ("124,,,,01/02/2027,", "under due: give a date"),
    ] {
        run.write(MARKS, format!("student,name,mark,adjust,due,comment\n{rows}\n999,,1,,,"));
        run.again("--each folder");
        assert_has(&run.said, cause);
        assert_has(&run.said, "no student is \"999\"");
        assert_eq!(run.text("upload.csv"), "id,HW4\n00123,10\n");
    }
    for (text, cause) in [
        (
            "student,comment,mark,due\n123,\"Good\n124,,,\n",
            "row 2 has a quote that is never closed",
        ),
        ("who,mark\n123,1", "no column is headed `student`"),
    ] {
        run.write(MARKS, text);
        run.again("--each folder");
        assert_has(&run.said, cause);
        assert_eq!(run.text(MARKS), text);
    }
}

#[test]
fn a_decision_about_other_work_or_on_another_scale_awaits_confirming() {
    let mut run = class();
    run.edit(MARKS, "Cy Oh,,", "Cy Oh,3,");
    run.again("--each folder");
    run.write("folder/00125/a.py", right());
    // Neither a second run nor a spreadsheet's new spelling is a confirmation.
    for mark in ["Cy Oh,3,", "Cy Oh,3.00,"] {
        run.edit(MARKS, "Cy Oh,3,", mark);
        run.again("--each folder");
        assert_has(&run.said, "00125 Cy Oh: the submission has changed");
        assert_eq!(run.text("upload.csv"), "id,HW4\n00123,10\n00124,5\n");
        assert_eq!(run.feedback(), "00123.txt 100% | 00124.txt 50%");
    }
    run.edit(MARKS, "3.00,,,,", "3.00,,,,yes");
    run.again("--each folder");
    assert_has(&run.text("upload.csv"), "00125,3\n");
    run.again("--each folder --points 20");
    assert_has(&run.said, "00125 Cy Oh: full marks have changed from 10 to 20");
    run.edit(MARKS, "3.00", "6");
    run.again("--each folder --points 20");
    assert_eq!(run.text("upload.csv"), "id,HW4\n00123,20\n00124,10\n00125,6\n");
}

#[test]
fn a_student_may_have_a_due_time_of_their_own() {
    let files =
        ["1-9 - Al Oh - May 9, 2027 1124 PM/a.py", "2-9 - Bo Ek - May 9, 2027 1124 PM/a.py"];
    let due = "--due '2027-05-09 12:00 America/Toronto'";
    let mut run = grade("id,name\n1,Al Oh\n2,Bo Ek", &files.map(|it| (it, right())), due);
    run.edit(MARKS, "Bo Ek,,,", "Bo Ek,,,2027-05-09");
    run.again(&format!("--each folder {due}"));
    assert_eq!(run.sheet(&["late"]), "true | false");
}

#[test]
fn a_forgotten_or_respelt_option_loses_no_decision() {
    let mut run = class();
    run.write("rubric.toml", "[weights]\nwin = 2.5");
    run.write("mine.csv", "student,adjust\n123,-2");
    run.again("--each folder --marks mine.csv --rubric rubric.toml");
    for options in ["--item 'hw 4'", "--item hw4"] {
        run.again(&format!("--each folder --rubric rubric.toml {options}"));
        assert_has(&run.text("upload.csv"), "00123,8\n00124,6.67\n");
        assert!(!run.said.contains("Changed since"), "{}", run.said);
    }
    run.again("--each folder");
    assert_has(&run.said, "this one lacks: --rubric rubric.toml\n");
    assert_has(&run.text("upload.csv"), "00123,8\n00124,6.67\n");
}

#[test]
fn a_cell_that_does_not_count_is_named() {
    let mut run = class();
    run.write("r.toml", "[by_hand]\nart = 5");
    run.write(MARKS, "student,mark,adjust,art\n123,,-1,5\n124,8,2,3\n125,1,0,\n126,,1,");
    run.again("--each folder --rubric r.toml");
    assert_eq!(run.text("upload.csv"), "id,HW4\n00123,9\n00124,8\n00125,1\n");
    for text in [run.text("reports/index.html"), run.said] {
        assert_has(&text, "Not used for 00124 Bo Ek, in row 3 of marks-HW4.csv: adjust");
        assert_has(&text, "art. The row's mark replaces everything else");
        assert_has(&text, "row 5 of marks-HW4.csv: adjust. The student has handed nothing in");
        assert_eq!(text.matches("Not used for").count(), 2);
    }
}

#[test]
fn a_regrade_names_each_typed_mark_that_it_passes_by() {
    let mut run = class();
    run.edit(MARKS, "Bo Ek,,", "Bo Ek,6,");
    run.again("--each folder --fresh");
    assert!(!run.said.contains("Not regraded"), "{}", run.said);
    run.write("r.toml", "[weights]\nchosen-code = 9\nwin = 1");
    for _ in 0..2 {
        run.again("--each folder --rubric r.toml");
        assert_has(&run.said, "Not regraded, 00124 Bo Ek: your mark of 6 stays");
        assert_has(&run.said, "to 9 of 10 points");
        assert_has(&run.text("upload.csv"), "00124,6\n");
        assert_has(&run.text("reports/00124.txt"), "The report below is from a later grading");
        assert_has(&run.text(MARKS), ",confirm\n");
    }
    run.edit(MARKS, "Bo Ek,6,,,,", "Bo Ek,6,,,,yes");
    run.again("--each folder --rubric r.toml");
    assert!(!run.said.contains("Not regraded"), "{}", run.said);
    assert_has(&run.text("reports/00124.txt"), "after reading the report below");
}

#[test]
fn a_regrade_names_each_adjustment_that_may_now_count_twice() {
    let mut run = class();
    run.edit(MARKS, "Bo Ek,,,,", "Bo Ek,,0.5,,");
    run.again("--each folder");
    assert!(!run.said.contains("still adjusted"), "{}", run.said);
    run.write("r.toml", "[weights]\nchosen-code = 9\nwin = 1");
    run.again("--each folder --rubric r.toml");
    assert_has(&run.said, "Regraded and still adjusted, 00124 Bo Ek: your adjust of 0.5 stays");
    run.edit(MARKS, "Bo Ek,,0.5,,,", "Bo Ek,,0.5,,,yes");
    run.again("--each folder --rubric r.toml");
    assert!(!run.said.contains("still adjusted"), "{}", run.said);
}

#[test]
fn a_run_from_another_folder_does_not_drop_the_marks_file_silently() {
    let mut run = class();
    run.edit(MARKS, "Bo Ek,,,,", "Bo Ek,,-1,,");
    run.again("--each folder");
    let upload = run.text("upload.csv");
    let command =
        "program --each ../folder --roster ../roster.csv --upload ../upload.csv --case win";
    let inside = crate::grade_in(&run.path("reports"), command);
    assert_has(&inside.report, "you are inside a folder of reports");
    assert_eq!(run.text("upload.csv"), upload);
    fs::create_dir(run.path("other")).unwrap();
    let beside = crate::grade_in(&run.path("other"), command);
    assert_has(&beside.report, "Its marks file was not read.");
}

#[test]
fn a_lost_marks_file_or_another_kind_of_homework_stops_the_run() {
    let mut run = class();
    run.edit(MARKS, "Bo Ek,,,,", "Bo Ek,,-1,,");
    run.again("--each folder");
    let upload = run.text("upload.csv");
    fs::remove_file(run.path(MARKS)).unwrap();
    run.again("--each folder");
    assert_has(&run.said, "it is missing, and it had marks or comments that you typed");
    let bots = crate::grade_in(&run.path(""), "client --each folder --item HW4");
    assert_has(&bots.report, "this item was graded with \"grade program\" last time");
    assert_eq!(run.text("upload.csv"), upload);
    run.write(MARKS, "");
    run.again("--each folder");
    assert_has(&run.text("upload.csv"), "00124,5\n");
}
