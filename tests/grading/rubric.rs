//! The rubric's `[by_hand]`, `[late]` and `[[source]]`.

use crate::class_run::{grade, half, right};
use crate::support::*;
use crate::{grade_in, read};

const MARKS: &str = "reports/marks-HW4.csv";
const ROSTER: &str = "id,name\n1,Al Oh\n2,Bo Ek";
const AGAIN: &str = "--each folder --rubric r.toml";

#[test]
fn a_mark_waits_for_the_points_by_hand() {
    let files = [("1/a.py", right()), ("1/charts.pdf", "%PDF".into()), ("2/a.py", half())];
    let mut run = grade(ROSTER, &files, "");
    run.write("r.toml", "[by_hand]\ncharts = 10");
    run.again(AGAIN);
    assert_eq!((run.text("upload.csv"), run.feedback()), ("id,HW4\n".into(), String::new()));
    assert!(!run.said.contains("Left out") && !run.said.contains("Not in the"), "{}", run.said);
    for part in ["To mark by hand (2)", "No document handed in (1)", "href=\"sources/1/charts.pdf"]
    {
        assert_has(&run.text("reports/index.html"), part);
    }
    for (cell, cause) in [("7,5", "too many cells"), ("11", "from 0 to 10"), ("ok", "under charts")]
    {
        run.write(MARKS, format!("student,charts\n1,\"7,5\"\n2,{cell}"));
        run.again(AGAIN);
        assert_has(&run.said, cause);
        assert_eq!(run.text("upload.csv"), "id,HW4\n1,87.5\n");
    }
    assert_has(&run.text("reports/1.txt"), "A person gave 7.5 of 10 points for charts.");
    assert_eq!(run.sheet(&["charts"]), "7.5 | ");
    run.write("r.toml", "[by_hand]\ncharts = 20");
    run.again(AGAIN);
    assert_has(&run.said, "full points for charts have changed from 10 to 20");
    run.write("r.toml", "[by_hand]\ncharts = 10");
    run.write("folder/1/charts.pdf", "%PDF 2");
    for options in [AGAIN, "--each folder --forget-options"] {
        run.again(options);
    }
    assert_has(&run.said, "The column charts of marks-HW4.csv is filled in, but it does not count");
    run.again(AGAIN);
    assert_has(&run.said, "1 Al Oh: the submission has changed");
    std::fs::remove_file(run.path("folder/1/charts.pdf")).unwrap();
    for _ in 0..2 {
        run.again(AGAIN);
        assert_has(&run.text("reports/index.html"), "an earlier one had charts.pdf");
    }
}

#[test]
fn each_day_begun_costs_points_and_the_report_says_why() {
    let files =
        ["1-9 - Al Oh - May 9, 2027 1210 PM/a.py", "2-9 - Bo Ek - May 10, 2027 100 PM/a.py"];
    let mut run = grade(ROSTER, &files.map(|it| (it, right())), "");
    run.write("r.toml", "[late]\npercent_per_day = 60\ngrace_minutes = 15");
    run.again(AGAIN);
    assert_has(&run.said, "Give --due");
    let options = format!("{AGAIN} --due '2027-05-09 12:00 America/Toronto'");
    run.again(&options);
    assert_eq!(run.sheet(&["score", "days_late", "late_penalty"]), "100 0 0 | 0 2 100");
    assert_eq!(run.sheet(&["late"]), "false | true");
    run.again(AGAIN);
    assert_has(&run.said, "this one lacks: --due");
    run.edit(MARKS, "Bo Ek,,,", "Bo Ek,,,2027-05-10 16:00 UTC");
    run.again(&options);
    assert_eq!(run.text("upload.csv"), "id,HW4\n1,100\n2,40\n");
    assert_has(&run.text("reports/2.txt"), "Your own due time is 2027-05-10 12:00:00 EDT.");
    assert_has(
        &run.text("reports/2.txt"),
        "handed in at 2027-05-10 13:00:00 EDT.\nIt is 1 day late.",
    );
}

#[test]
fn late_work_in_canvas_waits_for_its_days() {
    let files = ["ohal_1_501_a.py", "ekbo_LATE_2_502_a.py"];
    let mut run = grade(ROSTER, &files.map(|it| (it, right())), "");
    run.write("r.toml", "[late]\npercent_per_day = 10");
    run.again(AGAIN);
    assert_eq!(run.text("upload.csv"), "id,HW4\n1,100\n");
    run.edit(MARKS, "Bo Ek,,,,,", "Bo Ek,,,2027-05-10 UTC,,");
    run.again(AGAIN);
    assert_has(&run.said, "their own due time cannot be used");
    run.edit(MARKS, "UTC,,", "UTC,,3");
    run.edit(MARKS, "days_late", "Days Late");
    run.again(AGAIN);
    assert_eq!(run.text("upload.csv"), "id,HW4\n1,100\n2,70\n");
}

#[test]
fn only_the_programs_own_code_counts_and_a_lone_score_says_what_it_lacks() {
    let times = r#"{"created_at": "2027-05-09T13:00:00-07:00", "assignment": {"due_date": "2027-05-01T12:00:00-07:00"},
        "users": [{"assignment": {"due_date": "2027-05-09T12:00:00-07:00"}}]}"#;
    let work = folder_of(&[
        (
            "r.toml",
            "[by_hand]\nart = 10\n[late]\npercent_per_day = 10\n[[source]]\nname = 'sets'\npattern = 'frozenset'\nweight = 5",
        ),
        ("no/hw4.py", &(read("program.py") + "# frozenset\n'frozenset'")),
        ("no/hw3.py", "frozenset()"),
        ("yes/hw4.py", &(read("program.py") + "frozenset()")),
        ("given.py", "x = frozenset()"),
        ("times.json", times),
    ]);
    let grade = |rest| {
        grade_in(work.path(), &format!("program --rubric r.toml --case win --case sets {rest}"))
    };
    assert_has(&grade("no --with given.py").fails("sets").report, "in a comment or a string");
    assert_has(
        &grade("-- PYTHON yes/hw4.py").fails("").report,
        "only for the cases that --case names",
    );
    assert_has(
        &grade("yes --gradescope - --gradescope-metadata times.json").report,
        "\"score\": 8.0",
    );
}

#[test]
fn a_faulty_rubric_is_refused_and_the_example_is_not() {
    for (rubric, cause) in [
        ("[by_hand]\nComments = 5", "such as Comments-points"),
        ("[by_hand]\nwin = 5", "two cases or items are called win"),
        ("[[source]]\nname = 'a'\npattern = 'f('\nweight = 1", "unclosed group"),
        ("[late]\npercent_per_day = -1", "from 0 to 100"),
    ] {
        let work = folder_of(&[("r.toml", rubric)]);
        assert_has(&grade_in(work.path(), "program --rubric r.toml").report, cause);
    }
    crate::grade(
        "program --rubric examples/bulls-and-cows.toml --case vectors tests/submissions/program.py",
    )
    .fails("vectors");
}
