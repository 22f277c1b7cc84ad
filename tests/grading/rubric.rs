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
        assert_has(&run.said, "An earlier submission had charts.pdf");
        assert_has(&run.text("reports/index.html"), "href=\"sources/.earlier/1/charts.pdf");
        assert_eq!(run.text("reports/sources/.earlier/1/charts.pdf"), "%PDF 2");
    }
    assert!(!run.text("reports/1.txt").contains("charts.pdf"));
    run.again(&format!("{AGAIN} --forget-earlier"));
    assert!(!run.text("reports/index.html").contains("charts.pdf"));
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
fn a_later_moodle_roster_neither_adds_nor_erases_a_penalty_for_the_same_files() {
    let worksheet = "Identifier,Full name,Email address,Grade,Maximum grade,Last modified (submission),Last modified (grade)\n\
        Participant 7,Al Oh,a@x,,100.00,\"Sunday, 9 May 2027, 11:00 AM\",-\n\
        Participant 8,Bo Ek,b@x,,100.00,\"Sunday, 9 May 2027, 1:00 PM\",-";
    let files = ["Al Oh_7_assignsubmission_file/a.py", "Bo Ek_8_assignsubmission_file/a.py"];
    let mut run = grade(worksheet, &files.map(|it| (it, right())), "");
    run.write("r.toml", "[late]\npercent_per_day = 10");
    let options = format!("{AGAIN} --due '2027-05-09 12:00 UTC'");
    run.edit("roster.csv", "Sunday, 9 May 2027, 11:00", "Tuesday, 11 May 2027, 11:00");
    run.again(&options);
    assert_has(&run.said, "have handed in again: Al Oh.");
    // The first worksheet may have been older than the download, so a person must say which time is right.
    assert_has(&run.said, "two worksheets give different times");
    assert_has(&run.text(MARKS), "days_late");
    assert_eq!(run.sheet(&["review"]), "true | false");
    run.write("roster.csv", "First name,Last name,Email address\nAl,Oh,a@x\nBo,Ek,b@x");
    run.again(&options);
    assert_eq!(run.sheet(&["score", "review"]), "100 true | 90 false");
    run.write(
        "roster.csv",
        worksheet.replace("Sunday, 9 May 2027, 11", "Tuesday, 11 May 2027, 11"),
    );
    run.write(&format!("folder/{}", files[0]), [right(), b"# new".to_vec()].concat());
    run.again(&options);
    assert_eq!(run.sheet(&["score", "review"]), "80 false | 90 false");
}

#[test]
fn new_work_with_an_old_moodle_worksheet_waits_for_its_own_time() {
    let worksheet = "Identifier,Full name,Email address,Grade,Maximum grade,Last modified (submission),Last modified (grade)\n\
        Participant 7,Al Oh,a@x,,100.00,\"Sunday, 9 May 2027, 11:00 AM\",-";
    let file = "Al Oh_7_assignsubmission_file/a.py";
    let mut run = grade(worksheet, &[(file, right())], "");
    run.write("r.toml", "[late]\npercent_per_day = 10");
    run.write(&format!("folder/{file}"), [right(), b"# new".to_vec()].concat());
    let options = format!("{AGAIN} --due '2027-05-09 12:00 UTC'");
    for _ in 0..2 {
        run.again(&options);
        assert_has(&run.said, "the worksheet gives the time of the earlier ones");
        assert_has(&run.text(MARKS), "days_late");
        assert_eq!(run.sheet(&["review"]), "true");
    }
    for day in ["Tuesday, 11", "Sunday, 9"] {
        run.write("roster.csv", worksheet.replace("Sunday, 9", day));
        run.again(&options);
        assert_eq!(run.sheet(&["score", "review"]), "80 false");
    }
}

#[test]
fn late_work_in_canvas_waits_for_its_days() {
    let files = ["ohal_1_501_a.py", "ekbo_LATE_2_502_a.py"];
    let mut run = grade(ROSTER, &files.map(|it| (it, right())), "");
    run.write("r.toml", "[late]\npercent_per_day = 10");
    run.again(AGAIN);
    assert_eq!(run.text("upload.csv"), "id,HW4\n1,100\n");
    assert!(!run.said.contains("type a mark"), "{}", run.said);
    run.edit(MARKS, "Bo Ek,,,,,", "Bo Ek,,,2027-05-10 UTC,,");
    run.again(AGAIN);
    assert_has(&run.said, "their own due time cannot be used");
    run.edit(MARKS, "UTC,,", "UTC,,3");
    run.edit(MARKS, "days_late", "Days Late");
    run.again(AGAIN);
    assert_eq!(run.text("upload.csv"), "id,HW4\n1,100\n2,70\n");

    // Bo hands in again. A new adjustment does not say that the three days still hold.
    run.write("folder/ekbo_LATE_2_503_a.py", [right(), "#".into()].concat());
    std::fs::remove_file(run.path("folder/ekbo_LATE_2_502_a.py")).unwrap();
    run.again(AGAIN);
    run.edit(MARKS, "Bo Ek,,", "Bo Ek,,1");
    run.edit(MARKS, "Al Oh,,,", "Al Oh,,,2027-05-10 UTC");
    run.again(AGAIN);
    assert_has(&run.said, "Check days_late in that row.");
    assert_has(&run.said, "due. The download does not say when the work was handed in");
    assert_eq!(run.text("upload.csv"), "id,HW4\n1,100\n");
    run.edit(MARKS, "UTC,,3", "UTC,,4");
    run.again(AGAIN);
    assert_eq!(run.text("upload.csv"), "id,HW4\n1,100\n2,61\n");

    // Nor do new days say that the adjustment still holds.
    run.write("folder/ekbo_LATE_2_504_a.py", [right(), "##".into()].concat());
    std::fs::remove_file(run.path("folder/ekbo_LATE_2_503_a.py")).unwrap();
    run.again(AGAIN);
    run.edit(MARKS, ",,4", ",,5");
    run.again(AGAIN);
    assert_has(&run.said, "Check adjust");
    assert_eq!(run.text("upload.csv"), "id,HW4\n1,100\n");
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
        ("[[source]]\nname = 'a'\npattern = 'f'\nweight = 1\nlanguages = ['Go']", "Give C, C++"),
        ("[late]\npercent_per_day = -1", "from 0 to 100"),
    ] {
        let work = folder_of(&[("r.toml", rubric)]);
        assert_has(&grade_in(work.path(), "program --rubric r.toml").report, cause);
    }
    let example = "--rubric examples/bulls-and-cows.toml --case win --case vectors";
    crate::grade(&format!("program {example} tests/submissions/program.py")).fails("");
}

#[test]
fn a_text_file_and_a_document_of_an_earlier_attempt_are_linked() {
    let files = [
        ("1-9 - Al Oh - May 8, 2027 100 PM/plan.pdf", "old".into()),
        ("1-9 - Al Oh - May 9, 2027 100 PM/plan.pdf", "new".into()),
        ("1-9 - Al Oh - May 10, 2027 100 PM/a.py", right()),
        ("2-9 - Bo Ek - May 9, 2027 100 PM/a.py", right()),
        ("2-9 - Bo Ek - May 9, 2027 100 PM/plan.md", "text".into()),
    ];
    let mut run = grade(ROSTER, &files, "");
    run.write("r.toml", "[by_hand]\nplan = 10");
    run.again(AGAIN);
    assert_has(&run.said, "It lacks 2 students only because you have yet to mark");
    let page = run.text("reports/index.html");
    let to_mark = page.split("<section>").find(|it| it.contains("To mark by hand")).unwrap();
    assert_has(to_mark, "href=\"sources/.earlier/1/plan.pdf");
    assert_has(to_mark, "href=\"sources/2/plan.md");
    assert_has(&page, "No document handed in (1)");
    assert!(!page.contains(">r.toml<"), "{page}");
    assert_eq!(run.text("reports/sources/.earlier/1/plan.pdf"), "new");
}

#[test]
fn a_source_check_for_another_language_neither_costs_nor_gives_points() {
    let main = "#include <stdio.h>\nint main() { puts(\"1\"); }";
    let work = folder_of(&[
        ("t/1.in", ""),
        ("t/1.out", "1"),
        ("t/2.in", ""),
        ("t/2.out", "2"),
        (
            "r.toml",
            "[[source]]\nname = 'v'\nabout = 'A vec'\npattern = 'vec'\nweight = 2\nlanguages = ['c++']",
        ),
        ("class/a/hw.py", "print(1)"),
        ("class/b/hw.cpp", main),
        ("class/c/hw.cpp", &format!("#include \"own.h\"\n{main}")),
        ("class/c/own.h", "int vec;"),
    ]);
    let grade = |rest| grade_in(work.path(), &format!("cases t --rubric r.toml {rest}")).report;
    let text = |name| std::fs::read_to_string(work.path().join(name)).unwrap();
    grade("--each class --output sheet.csv");
    let rows = csv_rows(&text("sheet.csv"));
    let cells: Vec<_> = rows.iter().map(|it| (&*it["score"], &*it["v"])).collect();
    assert_eq!(cells, [("50", ""), ("25", "0"), ("75", "2")]);
    assert_has(&text("reports/a.txt"), "The case v is only for C++.");
    assert_has(&text("reports/b.txt"), "Lost 2 for v: The homework requires this: A vec.");
    assert_has(&grade("class/a --gradescope -"), "\"score\": 2.0");
}

#[test]
fn a_student_needs_no_hidden_case_but_a_teacher_does() {
    let rubric =
        "hidden = ['secret-*']\n[about]\none = 'Prints one'\n[weights]\none = 3\nsecret-big = 5";
    let work = folder_of(&[
        ("t/one.in", ""),
        ("t/one.out", "1"),
        ("class/a/hw.py", "print(1)"),
        ("r.toml", rubric),
        ("slip.toml", &format!("{rubric}\nonne = 1")),
    ]);
    let grade = |rest| grade_in(work.path(), &format!("cases t --rubric {rest}"));
    let report = grade("r.toml class/a").fails("").report;
    for part in ["(3 of 3 points)", "not in this folder: secret-*", "Prints one"] {
        assert_has(&report, part);
    }
    assert_has(&grade("slip.toml class/a").report, "no case onne, which the rubric names");
    for options in ["r.toml --each class", "r.toml --autograder a.zip", "r.toml --gradescope -"] {
        assert_has(&grade(options).report, "there is no case secret-big");
    }
    for name in ["t/secret-large.in", "t/secret-large.out"] {
        std::fs::write(work.path().join(name), "").unwrap();
    }
    assert_has(&grade("r.toml class/a").report, "there is no case secret-big");
    assert_has(&grade_in(work.path(), "cases class/a/hw.py").report, "folder of cases first");
}

#[test]
fn a_case_that_the_whole_class_fails_is_named() {
    let names = ["a", "b", "c", "d", "e"].map(|it| format!("class/{it}/hw.py"));
    let programs = names.iter().map(|it| (&**it, "print(1)"));
    let cases = [("t/1.in", ""), ("t/1.out", "1"), ("t/2.in", ""), ("t/2.out", "2")];
    let work = folder_of(&Vec::from_iter(programs.chain(cases)));
    let said = grade_in(work.path(), "cases t --each class").report;
    assert_has(&said, "No program earned any points for 2.");
}
