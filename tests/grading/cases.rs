//! `grade cases`, the files that a student names, and `--with`.

use std::fs;

use crate::support::*;
use crate::{grade, grade_in};

const SUM: &str = "print(sum(map(int, input('Numbers: ').split())))\n";
const CASE: [(&str, &str); 2] = [("t/1.in", "1 2\n"), ("t/1.out", "Numbers: 3\n")];

#[test]
fn the_example_passes_with_its_model() {
    grade("cases examples/coins/cases --strict examples/coins/model.py").fails("");
    grade("cases examples/coins/cases -- examples/coins/model.py").fails("");
}

#[test]
fn cases_are_read_however_they_were_saved_and_run_in_natural_order() {
    let work = folder_of(&[
        ("hw.py", SUM),
        ("t/a_10.IN", "\u{feff}1 2\r\n"),
        ("t/A_10.ans", "Numbers: 3"),
        ("t/a_2.in", "5"),
    ]);
    assert_has(&grade_in(work.path(), "cases t hw.py").report, "a_2.in has no right output");
    let utf16 = "\u{feff}Numbers: 5\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    fs::write(work.path().join("t/a_2.out"), Vec::from_iter(utf16)).unwrap();
    let report = grade_in(work.path(), "cases t --strict hw.py").fails("").report;
    assert!(report.find("a_2") < report.find("a_10"), "{report}");
    fs::write(work.path().join("t/a_2.ans"), "6").unwrap();
    assert_has(&grade_in(work.path(), "cases t hw.py").report, "a_2.ans and a_2.out differ");
    assert_has(&grade_in(work.path(), "cases . hw.py").report, "it holds no case");
}

#[test]
fn each_way_to_fail_is_named() {
    let work =
        folder_of(&[CASE[0], CASE[1], ("r.toml", "seconds = 1"), ("h.toml", "hidden = ['*']")]);
    let report = |program: &str, rubric| {
        fs::write(work.path().join("hw.py"), program).unwrap();
        grade_in(work.path(), &format!("cases t --rubric {rubric} -- PYTHON -IS hw.py"))
            .fails("1")
            .report
    };
    for (program, cause) in [
        ("print('\\n\\x1b[1m3')", r#"Line 2 should be "Numbers: 3", but is "\u{1b}[1m3"."#),
        ("", "The program printed nothing. Line 1 should be"),
        ("open('gone')", "Its last error message was: FileNotFoundError"),
        ("print('Numbers: 3'); raise SystemExit(3)", "The output is right. The program failed"),
        ("while True: print('Numbers: 3')", "printed without end"),
        ("while True: pass", "timed out"),
    ] {
        assert_has(&report(program, "r.toml"), cause);
    }
    let hidden = report("print(input())", "h.toml");
    assert!(!hidden.contains("1 2") && !hidden.contains("Numbers"), "{hidden}");
}

#[test]
fn a_run_sees_neither_the_answers_nor_an_earlier_runs_files() {
    let program = "import glob\nprint(glob.glob('**/*.out', recursive=True))\nopen('x.out', 'w')";
    let cases = [("t/1.in", ""), ("t/1.out", "[]"), ("t/2.in", ""), ("t/2.out", "[]")];
    let work = folder_of(&[&cases[..], &[("hw.py", program)]].concat());
    grade_in(work.path(), "cases t").fails("");
    assert!(!work.path().join("x.out").exists());
}

#[test]
#[cfg(unix)]
fn a_class_gets_the_handouts_and_no_stale_mark() {
    let (own, adder) = ("import adder\nadder.run()\n", format!("def run():\n    {SUM}"));
    let work = folder_of(&[
        ("t/score.in", CASE[0].1),
        ("t/score.out", CASE[1].1),
        ("adder.py", &adder),
        ("class/ann/hw.py", own),
        ("class/bob/src/hw.py", &format!("{own}# Bob")),
        ("class/bob/adder.py", "def run(): pass"),
        ("class/cy/adder.py", &adder),
    ]);
    let sheet = || grade_in(work.path(), "cases t --each class --with adder.py").report;
    let first = sheet();
    for part in ["seed,score (case),name", "\nann,100,", "\nbob,100,", "\ncy,0,0,true,"] {
        assert_has(&first, part);
    }
    fs::write(work.path().join("t/score.out"), "Numbers: 2").unwrap();
    let second = sheet();
    assert_has(&second, "\nann,0,");
    assert_has(&second, "Changed since the last run: score.out.");
    let report = fs::read_to_string(work.path().join("reports/ann.txt")).unwrap();
    let repeat = report.lines().find_map(|it| it.trim().strip_prefix("bullpen grade cases ../"));
    let own_folder = work.path().join("reports/sources/ann");
    let again = grade_in(&own_folder, &format!("cases ../{}", repeat.unwrap())).fails("score");
    assert_has(&again.report, ">   1 | Numbers: 3");
    fs::write(work.path().join("adder.py"), adder.replace("sum", "max")).unwrap();
    assert_has(&sheet(), "\nann,100,");
    assert_has(&grade_in(work.path(), "cases t --with no.py").report, "cannot use --with no.py");
    assert_has(&grade_in(work.path(), "cases t --with .").report, "could then read t");
}

#[test]
#[cfg(unix)]
fn a_handout_is_linked_and_is_the_program_only_if_the_student_has_none() {
    let main = |call| {
        format!("#include <stdio.h>\nint f(void);\nint main(void) {{ printf(\"%d\", {call}); }}")
    };
    let work = folder_of(&[
        ("t/1.in", ""),
        ("t/1.out", "3"),
        ("f.c", "int f(void) { return 3; }"),
        ("main.c", &main("f()")),
        ("demo.c", &main("4444")),
    ]);
    grade_in(work.path(), "cases t main.c f.c").fails("");
    grade_in(work.path(), "cases t main.c --with f.c --with demo.c").fails("");
    grade_in(work.path(), "cases t f.c --with main.c").fails("");
}

#[test]
fn a_bot_gets_its_library() {
    grade("client --games 1 --case wins scripts/bot.py --with scripts/bullpen_client.py").fails("");
}

#[test]
#[cfg(unix)]
fn a_self_check_brings_in_what_the_program_uses_and_says_so() {
    let work = folder_of(&[
        ("t/1.in", ""),
        ("t/1.out", "3"),
        (
            "shop.c",
            "#include <stdio.h>\n#include \"money.h\"\nint main(void) { printf(\"%d\", f()); }",
        ),
        ("money.h", "int f(void);"),
        ("money.c", "int f(void) { return 3; }"),
        ("shop.py", "import money\nprint(money.price)\nmarks = 'marks.csv'"),
        ("money.py", "price = open('data/prices.txt').read()"),
        ("data/prices.txt", "3"),
        ("marks.csv", "id,name\n1,Al Oh"),
    ]);
    let check = |files| grade_in(work.path(), &format!("cases t {files}")).fails("").report;
    assert_has(&check("shop.c"), "beside it: money.c, money.h. Hand them in");
    assert!(!check("shop.c money.c --with money.h").contains("beside it"));
    let report = check("shop.py").replace('\\', "/");
    assert_has(&report, "beside it: data/prices.txt, money.py. Hand them in");
    assert_has(&report, "a class's data: marks.csv.");
}

#[test]
fn composed_and_decomposed_letters_are_equal() {
    let program = "print('e\\u0301 \\u00e9')";
    let work = folder_of(&[("t/1.in", ""), ("t/1.out", "\u{e9} e\u{301}"), ("hw.py", program)]);
    grade_in(work.path(), "cases t --strict hw.py").fails("");
}

#[test]
#[cfg(unix)]
fn a_class_is_not_graded_with_a_forgotten_option_or_with_a_source_as_its_command() {
    let work = folder_of(&[CASE[0], CASE[1], ("class/ann/hw.py", SUM), ("data.txt", "")]);
    let grade = |options| grade_in(work.path(), &format!("cases t --each class {options}"));
    for command in ["-- hw4.cpp", "-- hw.py"] {
        assert_has(&grade(command).report, &format!("Leave out `{command}`"));
    }
    assert_eq!(grade("--strict --with data.txt --points 5").status, 0);
    for (options, cause) in [
        ("--with data.txt --points 5", "lacks: --strict\n"),
        ("--strict", "lacks: --points 5 --with data.txt\n"),
        ("--strict --with data.txt --points 5 --case 1", "--case would replace"),
    ] {
        let refused = grade(options);
        assert_has(&refused.report, cause);
        assert_eq!(refused.status, 2);
    }
    assert_eq!(["--forget-options", ""].map(|it| grade(it).status), [0, 0]);
}

#[test]
#[cfg(unix)]
fn another_folder_of_cases_with_the_same_name_is_not_taken_for_a_regrade() {
    let work = folder_of(&[
        CASE[0],
        CASE[1],
        ("w2/t/1.in", "2"),
        ("w2/t/1.out", "2"),
        ("one/ann/hw.py", SUM),
    ]);
    let grade = |options| grade_in(work.path(), &format!("cases {options} --each one")).report;
    assert_has(&grade("t"), "Graded 1");
    assert_has(&grade("w2/t"), "If it is a new homework, name it with --item");
    assert_has(&grade("w2/t --item week2"), "other-homework/t");
}

#[test]
fn a_second_homework_leaves_the_reports_and_sources_of_the_first() {
    let work = folder_of(&[
        CASE[0],
        CASE[1],
        ("one/ann/hw.py", SUM),
        ("one/bo/hw.py", SUM),
        ("two/ann/hw.py", "print(0)"),
        ("reports/notes.txt", "mine"),
    ]);
    let grade = |options| grade_in(work.path(), &format!("cases t {options}")).report;
    let text = |name: &str| fs::read_to_string(work.path().join("reports").join(name)).ok();
    let evidence = |folder: &str| {
        ["index.html", "ann.txt", "bo.txt", "sources/ann/hw.py", "sources/bo/hw.py"]
            .map(|name| text(&format!("{folder}/{name}")))
    };
    grade("--each one --item HW1");
    let first = evidence(".");
    assert!(first.iter().all(Option::is_some));

    assert_has(&grade("--each two --item HW2"), "moved to reports/other-homework/hw1/index.html");
    assert_eq!(evidence("other-homework/hw1"), first);
    assert_eq!((text("sources/ann/hw.py").unwrap(), text("bo.txt")), ("print(0)".into(), None));
    assert!(!grade("--each two --item hw2").contains("moved"));
    let second = evidence(".");
    let refused = grade("--each reports/other-homework/hw1/sources --item HW1");
    assert_has(&refused, "Copy it to another place");

    grade("--each one --item HW1");
    assert_eq!(evidence("other-homework/hw2"), second);
    assert_eq!(evidence(".")[1..], first[1..]);
    assert!(!work.path().join("reports/other-homework/hw1").exists());
    assert_eq!(text("notes.txt").unwrap(), "mine");
}

#[test]
#[cfg(unix)]
fn reports_that_do_not_say_which_homework_they_are_for_are_kept() {
    let old = [("reports/index.html", "page"), ("reports/ann.txt", "report")];
    let work = folder_of(&[CASE[0], CASE[1], ("class/ann/hw.py", SUM), old[0], old[1]]);
    assert_eq!(grade_in(work.path(), "cases t --each class").status, 0);
    for (name, text) in old {
        let moved = work.path().join(name.replace('/', "/other-homework/unknown/"));
        assert_eq!(fs::read_to_string(moved).unwrap(), text);
    }
}
