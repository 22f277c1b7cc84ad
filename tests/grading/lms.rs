//! From each system's download to its upload.
//!
//! In every class Zoë is right, Bo gets half marks, Cy hands in only a PDF, and Di nothing.

use std::fs;
use std::time::{Duration, SystemTime};

use bullpen_grader::lms::zip_of;
use itertools::Itertools;

use crate::class_run::{Run, grade, half, right};
use crate::support::*;
use crate::{grade_in, read};

#[test]
fn canvas() {
    let roster = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),HW5 (4321),Current Score\n\
        ,,,,,,Manual Posting,\n    Points Possible,,,,,5.00,10.00,(read only)\n\
        \"Li, Zoë\",9101,00123,zli,CS101,5,,\n\"Ek, Bo\",9102,,bek,CS101,4,,\n\"Oh, Cy\",9103,00125,coh,CS101,,,\n\
        \"Um, Di\",9104,00126,dum,CS101,,,\n\"Student, Test\",9199,,abcdef,CS101,,,\n";
    let files = [
        ("lizoë_9101_555001_hw4-1.PY", right()),
        ("lizoë_9101_555002_flowchart.pdf", vec![]),
        ("lizoë_9101_555003_hw3.py", "print('part one')".into()),
        (
            "ekbo_LATE_9102_555004_work.zip",
            zip_of(&[("work/a.py.txt", half()), ("__MACOSX/work/._a.py", vec![1])], 0o644).unwrap(),
        ),
        ("ohcy_9103_555005_flowchart.pdf", vec![]),
        ("gone_123_555006_a.py", right()),
    ];
    let run = grade(roster, &files, "--item HW5");
    assert_eq!(
        run.text("upload.csv"),
        "Student,ID,SIS User ID,SIS Login ID,Section,HW5\n\"Li, Zoë\",9101,00123,zli,CS101,10\n\
         \"Ek, Bo\",9102,,bek,CS101,5\n"
    );
    assert_eq!(
        run.sheet(&["student", "name", "score", "review", "late"]),
        "00123 Li, Zoë 100 false false | 00125 Oh, Cy 0 true false | 123 gone 100 true false | 9102 Ek, Bo 50 false true"
    );
    assert_eq!(run.feedback(), "lizoë_9101_555003_feedback.txt 100%");
    for said in [
        "nothing handed in: 00126 Um, Di",
        "awaits review: 00125",
        "123 gone: it matches no student",
        "so hand it back yourself: 9102 Ek, Bo",
    ] {
        assert_has(&run.said, said);
    }
    assert_has(&run.text("reports/00123.txt"), "Run with: python3 ./hw4-1.py");
    assert_has(&run.text("reports/00125.txt"), "among: flowchart.pdf");
}

#[test]
fn moodle() {
    let roster = "\"First name\",Surname,\"ID number\",Institution,Department,\"Email address\",\"Assignment: HW5 (Real)\"\n\
        Zoë,Li,00123,,,z@x.edu,-\nBo,Ek,,,,b@x.edu,-\nCy,Oh,00125,,,c@x.edu,-\nDi,Um,00126,,,d@x.edu,-\n\
        Sam,Lee,1,,,s@x.edu,-\nSam,Lee,80,,,t@x.edu,-\n";
    let files = [
        ("Zoë Li_77_assignsubmission_file/main.py", right()),
        ("Zoë Li_77_assignsubmission_onlinetext/onlinetext.html", vec![]),
        ("Bo Ek_78_assignsubmission_file_/main.py", half()),
        ("Cy Oh_79_assignsubmission_file/a.pdf", vec![]),
        ("Sam Lee_80_assignsubmission_file/main.py", right()),
    ];
    let run = grade(roster, &files, "");
    assert_eq!(run.text("upload.csv"), "Email address,HW4\nz@x.edu,100\nb@x.edu,50\n");
    assert_eq!(
        run.sheet(&["student", "review"]),
        "00123 false | 00125 true | b@x.edu false | unmatched-80 true"
    );
    assert_has(&run.said, "Sam Lee: it could be from any of 1, 80");
    assert_has(&run.feedback(), "Zoë Li_77_assignsubmission_file/feedback.txt 100%");
    assert_has(&run.feedback(), "Bo Ek_78_assignsubmission_file_/feedback.txt 50%");
}

#[test]
fn a_german_worksheet_gets_its_own_form_back_with_a_mark_for_each_member_of_a_team() {
    let header = "ID,Vollständiger Name,E-Mail-Adresse,Status,Gruppe,Bewertung,Bestwertung,\
        Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung)";
    let row = |number, name, team, mark| {
        format!(
            "Teilnehmer/in{number},{name},{number}@x.de,Abgegeben,{team},{mark},\"24,00\",Ja,-,-"
        )
    };
    let rows = [
        row(10, "Zoë Li", "Team A", ""),
        row(11, "Bo Ek", "Team A", ""),
        row(12, "Cy Oh", "Team B", ""),
    ];
    let roster = format!("{header},Feedback als Kommentar\n{},\n", rows.join(",\n"));
    let mut run = grade(&roster, &[("Team A_12_assignsubmission_file/a.py", half())], "");
    let [zoe, bo] = [row(10, "Zoë Li", "Team A", "12"), row(11, "Bo Ek", "Team A", "12")];
    assert_eq!(run.text("upload.csv"), format!("{header}\n{zoe}\n{bo}\n"));
    assert_eq!(run.feedback(), "Team A_12_assignsubmission_file/feedback.txt 50%");
    run.edit("reports/marks-HW4.csv", "Bo Ek,,", "Bo Ek,,-3");
    run.again("--each folder");
    assert_has(&run.said, "their team's reports differ");
    assert_eq!(run.feedback(), "");
}

#[test]
fn the_gradebook_keeps_what_it_has_unless_that_is_to_be_replaced() {
    let roster = "Student,ID,Section,HW4 (1)\nPoints Possible,,,10\nAl,1,,EX\nBo,2,,8.5\nCy,3,,10.00\nDi,4,,7";
    let files = ["al_1_11_a.py", "bo_2_12_a.py", "cy_3_13_a.py"].map(|name| (name, right()));
    let mut run = grade(roster, &files, "");
    assert_eq!(run.text("upload.csv"), "Student,ID,Section,HW4\nCy,3,,10\n");
    assert_has(&run.said, "the gradebook has EX, and the new mark is 10: 1 Al");
    assert_eq!(run.feedback(), "cy_3_13_feedback.txt 100%");
    run.again("--each folder --replace 2");
    assert_eq!(run.text("upload.csv"), "Student,ID,Section,HW4\nBo,2,,10\nCy,3,,10\n");
    run.again("--each folder --replace all");
    assert_eq!(run.text("upload.csv"), "Student,ID,Section,HW4\nAl,1,,10\nBo,2,,10\nCy,3,,10\n");
    assert_has(&run.said, "Replaces EX with 10: 1 Al");
    // After that import, a regrade changes Bo's mark and Cy's, and somebody has given Cy 7.
    run.write("roster.csv", roster.replace("10.00", "7").replace("8.5", "10.00"));
    run.write("reports/marks-HW4.csv", "student,adjust\n1,-1\n2,-1\n3,-1");
    run.again("--each folder --replace own");
    assert_eq!(run.text("upload.csv"), "Student,ID,Section,HW4\nBo,2,,9\n");
    assert!(!run.path("upload.old1.csv").exists());
    run.again("--each folder --replace 22");
    assert_has(&run.said, "cannot use --replace 22");
}

#[test]
fn no_groups_mark_is_uploaded_while_it_could_overwrite_a_members_value() {
    let roster = "Student,ID,Section,HW4 (1)\nAl,1,,\nBo,2,,EX\nCy,3,,";
    let mut run = grade(roster, &[("tigers_1_11_a.py", right()), ("cy_3_13_a.py", half())], "");
    assert_eq!(run.text("upload.csv"), "Student,ID,Section,HW4\nCy,3,,50\n");
    assert_has(&run.said, "nothing handed in, and the gradebook has EX: 2 Bo");
    assert_has(&run.said, "To upload anyway, add --replace 2.");
    let with_group = "Student,ID,Section,HW4\nAl,1,,100\nCy,3,,50\n";
    run.again("--each folder --replace 2");
    assert_eq!(run.text("upload.csv"), with_group);
    run.write("roster.csv", roster.replace("1,,\nBo,2,,EX", "1,,100\nBo,2,,100"));
    run.again("--each folder");
    assert_eq!(run.text("upload.csv"), with_group);
}

#[test]
fn another_assignments_worksheet_stops_the_run_before_it_changes_anything() {
    let worksheet = |first: u8| {
        format!(
            "Identifier,Full name,Grade\nParticipant {first},Al Oh,\nParticipant {},Bo Ek,",
            first + 1
        )
    };
    let names = |first: u8| {
        [format!("Al Oh_{first}"), format!("Bo Ek_{}", first + 1)]
            .map(|it| it + "_assignsubmission_file/a.py")
    };
    let (this, next) = (names(10), names(20));
    let mut run = grade(&worksheet(10), &this.each_ref().map(|it| (&**it, right())), "");
    let before = ["upload.csv", "reports/marks-HW4.csv"].map(|it| run.text(it));
    run.write("roster.csv", worksheet(20));
    run.again("--each download.zip");
    assert_has(&run.said, "the grading worksheet and the download are for different assignments");
    run.write("next.zip", zip_of(&next.map(|it| (it, half())), 0o644).unwrap());
    run.again("--each next.zip");
    assert_has(&run.said, "If this is a new homework, name it with --item");
    assert_eq!(["upload.csv", "reports/marks-HW4.csv"].map(|it| run.text(it)), before);
    run.again("--each next.zip --item HW5");
    assert_eq!(run.sheet(&["score"]), "50 | 50");
}

#[test]
fn a_roster_from_before_yesterdays_upload_is_refused() {
    let roster = "Student,ID,Section,HW4 (1)\nAl,1,,\nBo,2,,";
    let mut run = grade(roster, &[("al_1_11_a.py", right())], "");
    let age = |run: &Run, file: &str, hours| {
        let time = SystemTime::now() - Duration::from_hours(hours);
        fs::File::open(run.path(file)).unwrap().set_modified(time).unwrap();
    };
    // The first upload from an old roster is written, and can be corrected at once.
    age(&run, "roster.csv", 48);
    run.again("--each folder");
    assert_has(&run.said, "upload.csv has marks for 1");
    // The reminder is for this item's upload, even if another item has used the file since.
    run.again("--each folder --item HW5");
    assert!(!run.said.contains("The roster is older"), "{}", run.said);
    run.again("--each folder");
    assert_has(&run.said, "The roster is older than the last upload");
    let record = "reports/.bullpen/class-hw4/last-run.json";
    let mut last: serde_json::Value = serde_json::from_str(&run.text(record)).unwrap();
    let written = &mut last["upload"]["written"]["secs_since_epoch"];
    *written = (written.as_u64().unwrap() - 24 * 3600).into();
    run.write(record, last.to_string());
    for _ in 0..2 {
        run.again("--each folder");
        assert_has(&run.said, "nothing was written, because the roster is older than");
    }
    run.write("roster.csv", roster);
    run.again("--each folder");
    assert_has(&run.said, "upload.csv has marks for 1");
}

#[test]
fn brightspace() {
    let roster = "OrgDefinedId,Username,Last Name,First Name,Email,End-of-Line Indicator\n\
        #00123,#zli,Li,Zoë,z@x,#\n#00124,#bek,Ek,Bo,b@x,#\n#00125,#coh,Oh,Cy,c@x,#\n#00126,#dum,Um,Di,d@x,#\n";
    let files = [
        ("152700-351700 - Zoë Li - May 9, 2027 1124 PM/main.py", half()),
        ("152700-351700 - Zoë Li - May 18, 2027 1224 PM/main.py", right()),
        ("152701-351700 - Bo Ek - May 18, 2027 1224 AM/main.py", right()),
        ("152701-351700 - Bo Ek - May 18, 2027 905 AM/main.py", half()),
        ("152702-351700 - Cy Oh - May 1, 2027 905 AM/a.pdf", vec![]),
        ("index.html", vec![]),
    ];
    let run = grade(roster, &files, "--item HW5 --due '2027-05-18 12:00 America/Toronto'");
    assert_eq!(
        run.text("upload.csv"),
        "OrgDefinedId,HW5 Points Grade,End-of-Line Indicator\n00123,100,#\n00124,50,#\n"
    );
    assert_eq!(run.sheet(&["student", "late"]), "00123 true | 00124 false | 00125 false");
    assert_has(&run.feedback(), "152700-351700 - Zoë Li - May 18, 2027 1224 PM/feedback.txt 100%");
}

#[test]
fn blackboard() {
    let roster = "Last Name\tFirst Name\tUsername\tStudent ID\tLast Access\tAvailability\tHW_5 [Total Pts: 10] |664600\n\
        Li\tZoë\tz_li\t00123\t\tYes\t\nEk\tBo\tbek\t\t\tYes\t\nOh\tCy\tcoh\t00125\t\tYes\t\nUm\tDi\tdum\t00126\t\tYes\t\n";
    let files = [
        ("HW_5_z_li_attempt_2027-01-14-22-10-03_old.py", half()),
        ("HW_5_z_li_attempt_2027-01-15-22-10-03_main.py", right()),
        (
            "HW_5_z_li_attempt_2027-01-15-22-10-03.txt",
            "Name: Zoë Li (z_li)\r\nAssignment: HW_5".into(),
        ),
        ("HW_5_bek_attempt_2027-01-15-22-10-04_main.py", half()),
        ("HW_5_coh_attempt_2027-01-15-22-10-05_a.pdf", vec![]),
    ];
    let run = grade(roster, &files, "--item HW_5 --points 10 -- PYTHON -IS {}");
    assert_eq!(run.text("upload.csv"), "Username,HW_5 [Total Pts: 10] |664600\nz_li,10\nbek,5\n");
    assert_eq!(run.feedback(), "00123.txt 100% | bek.txt 50%");
}

#[test]
fn gradescope() {
    let roster = "First Name,Last Name,SID,Email,Role\nPat,Ng,,p@x,Instructor\nZoë,Li,00123,z@x,Student\n\
        Bo,Ek,00124,b@x,Student\nCy,Oh,00125,c@x,Student\nDi,Um,00126,d@x,Student\n";
    let entry = |number, name| {
        format!("submission_{number}:\n  :submitters:\n  - :name: {name}\n    :sid: '00{number}'\n")
    };
    let metadata = [entry(123, "Zoë Li"), entry(124, "Bo Ek"), entry(125, "Cy Oh")].concat();
    let files = [
        ("export/submission_metadata.yml", metadata.into()),
        ("export/submission_123/main.py", right()),
        ("export/submission_124/hw/main-2.py", half()),
        ("export/submission_125/a.pdf", vec![]),
    ];
    let run = grade(roster, &files, "-- PYTHON -IS main.py");
    assert_eq!(run.text("upload.csv"), "SID,HW4\n00123,100\n00124,50\n");
}

#[test]
fn a_second_run_grades_only_what_changed() {
    let mut run = grade(
        "id\nann\nbo\ncy",
        &[("ann/a.py", right()), ("bo/a.py", half()), ("cy/b.py", half())],
        "",
    );
    assert_has(&run.said, ", reusing 2 earlier results");
    let seeds = run.sheet(&["seed"]);
    fs::write(run.path("folder/bo/a.py"), [right(), "# mended".into()].concat()).unwrap();
    run.again("--each folder");
    assert_has(&run.said, ", reusing 2 earlier results");
    assert_eq!(
        (run.sheet(&["score"]), run.sheet(&["seed"])),
        ("100 | 100 | 50".into(), seeds.clone())
    );
    fs::write(run.path("rubric.toml"), "[weights]\nwin = 15").unwrap();
    run.again("--each folder --rubric rubric.toml");
    assert_eq!(run.sheet(&["score"]), "100 | 100 | 25");
    run.again("--each folder --fresh");
    assert!(!run.said.contains("reusing") && run.sheet(&["seed"]) != seeds, "{}", run.said);
}

#[test]
fn a_change_to_the_teachers_own_file_grades_everybody_again() {
    let work = folder_of(&[("class/ann/a.txt", ""), ("own.py", &read("program.py"))]);
    let arguments = format!(
        "program --each class --case win -- PYTHON -IS {}",
        work.path().join("own.py").display()
    );
    assert_has(&grade_in(work.path(), &arguments).report, "\nann,100,");
    fs::write(work.path().join("own.py"), half()).unwrap();
    assert_has(&grade_in(work.path(), &arguments).report, "\nann,0,");
}

#[test]
fn the_page_shows_the_class_and_students_text_stays_text() {
    let shouts = b"print('</pre><script>alert(1)</script>')".to_vec();
    let files = [
        ("ann_1_11_a.py", half()),
        ("bo_LATE_2_12_other.py", half()),
        ("cy_3_13_<img src=x>.py", shouts),
        ("di_4_14_a.py", right()),
        ("di_4_15_b.py", half()),
        ("ed_5_16_a.zip", zip_of(&[("../../a.py", right())], 0o644).unwrap()),
    ];
    let run =
        grade("Student,ID,Section\nAnn,1,\nBo,2,\n<b>Cy,3,\nDi,4,\nEd,5,\nFlo,6,", &files, "");
    let page = run.text("reports/index.html");
    for part in [
        "Needs reading (3)",
        "Late (1)",
        "Nothing handed in (1)",
        "Identical submissions (1)",
        "&lt;b&gt;Cy",
        "&lt;script&gt;",
    ] {
        assert_has(&page, part);
    }
    assert!(
        !["<script", "<img", "<b>", "http:", "https:"].iter().any(|it| page.contains(it)),
        "{page}"
    );
    assert_has(&run.said, "4 Di: a.py was graded, but the program may be b.py");
    assert_has(&run.said, "../../a.py leads out of its folder");
    assert_eq!(run.text("upload.csv"), "Student,ID,Section,HW4\nAnn,1,,50\nBo,2,,50\n");
}

#[test]
fn the_page_shows_the_uploads_warnings() {
    let roster = "Student,ID,Section,<i>HW5 (1)\nPoints Possible,,,10\nAnn,1,,\nBo,2,,";
    let mut run = grade(roster, &[("ann_1_11_a.py", right())], "");
    let assert_warns = |run: &Run, warnings: &[&str]| {
        let page = run.text("reports/index.html");
        for warning in warnings {
            assert_has(&run.said, warning);
            assert_has(&page, warning);
        }
        assert!(!page.contains("<i>"), "{page}");
    };
    assert_warns(
        &run,
        &["has no column HW4", "Left out, nothing handed in: 2 Bo", "so the marks are out of 100"],
    );
    run.again("--each folder --item <i>HW5");
    assert_warns(&run, &["Each mark is out of 10.", "kept as upload.old1.csv"]);
    run.again("--each folder --item <i>HW5 --points 20");
    assert_warns(&run, &["the marks are out of 20, and"]);
}

#[test]
fn an_output_never_replaces_the_roster() {
    let work = folder_of(&[("class/ann/a.py", ""), ("r.csv", "id\nann")]);
    let graded = grade_in(work.path(), "program --each class --roster r.csv --upload ./r.csv");
    assert_eq!(
        (graded.status, fs::read_to_string(work.path().join("r.csv")).unwrap()),
        (2, "id\nann".into())
    );
}

#[test]
fn bots_play_the_same_codes_and_are_ranked() {
    let bot = |quirk: &str| {
        read("bot.py").replace("import sys\n", &format!("import sys\nsys.argv += [{quirk}]\n"))
    };
    let bots = [
        ("ann/bot.py", bot("")),
        ("bo/b.py", bot("") + "#"),
        ("cy/b.py", bot("'crashes'")),
        ("di/b.py", "1".into()),
    ];
    let work = folder_of(&bots.iter().map(|(name, text)| (*name, &**text)).collect_vec());
    let options = "client --games 3 --seed 1 --case wins";
    grade_in(work.path(), &format!("{options} --each . --output reports/sheet.csv"));
    let rows = csv_rows(&fs::read_to_string(work.path().join("reports/sheet.csv")).unwrap());
    assert_eq!(rows.iter().map(|it| &*it["rank"]).collect_vec(), ["1", "1", "3", ""]);
    assert!(rows[0]["average_tries"] == rows[1]["average_tries"] && !rows[2]["margin"].is_empty());
    let results = grade_in(&work.path().join("ann"), &format!("{options} --gradescope -")).report;
    let results: serde_json::Value = serde_json::from_str(&results).unwrap();
    assert_eq!(results["leaderboard"][0]["value"].as_f64(), rows[0]["average_tries"].parse().ok());
    assert_eq!(results["leaderboard"][0]["order"], "asc");
}

#[test]
fn a_bot_that_comes_later_does_not_play_the_codes_that_the_reports_gave_away() {
    let work = folder_of(&[("class/ann/bot.py", &read("bot.py")), ("class/bo/bot.py", "1")]);
    let seeds = |options: &str| {
        let command = format!("client --games 1 --case wins --each class --output s.csv {options}");
        grade_in(work.path(), &command);
        let rows = csv_rows(&fs::read_to_string(work.path().join("s.csv")).unwrap());
        rows.iter().map(|it| it["seed"].clone()).collect_vec()
    };
    let first = seeds("");
    assert_eq!(first[0], first[1]);
    fs::write(work.path().join("class/bo/bot.py"), read("bot.py") + "# Bo's").unwrap();
    let second = seeds("");
    assert!(second[0] == first[0] && second[1] != first[1], "{first:?} {second:?}");
    assert_eq!(seeds(""), second);
    assert_eq!(seeds("--seed 7"), ["7", "7"]);
    assert!(seeds("--fresh").iter().all_equal());
}

#[test]
fn a_program_that_won_by_its_name_is_reviewed_if_it_loses_marks() {
    let files = [
        ("ann/hw4.py", half()),
        ("ann/final.py", right()),
        ("bo/hw4.py", right()),
        ("bo/notes.py", half()),
        ("cy.py", right()),
    ];
    let mut run = grade("id\nann\nbo\ncy", &files, "-- PYTHON -IS {}");
    assert_eq!(
        run.sheet(&["student", "score", "review"]),
        "ann 50 true | bo 100 false | cy 100 false"
    );
    let filled_in = run.text("upload.csv") + "ann,55\n";
    fs::write(run.path("upload.csv"), &filled_in).unwrap();
    run.again("--each folder --forget-options");
    assert_eq!(run.text("upload.old1.csv"), filled_in);
}

#[test]
fn a_username_that_could_start_in_two_places_is_not_guessed() {
    let files = [("HW4_a_smith_attempt_2027-01-15-22-10-03_a.py", right())];
    assert_eq!(
        grade("Username,Last Access\na_smith,\nsmith,", &files, "").text("upload.csv"),
        "Username,HW4\n"
    );
    assert_eq!(
        grade("Username,Last Access\na_smith,", &files, "").text("upload.csv"),
        "Username,HW4\na_smith,100\n"
    );
}
