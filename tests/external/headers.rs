//! Programs whose header lines suit Visual Studio or a Mac, built by the grader's own choice.

use std::fs;
use std::path::Path;

use crate::support::*;

fn read(name: &str) -> String {
    fs::read_to_string(project_file("tests/submissions").join(name)).unwrap()
}

fn grade_in(folder: &Path, arguments: &[String]) -> String {
    let output = bullpen().args(arguments).current_dir(folder).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn grade(files: &[(&str, &str)]) -> String {
    grade_in(folder_of(files).path(), &shlex::split("grade program --case win").unwrap())
}

/// The right program, with these lines above it and these statements at the start of `main`.
fn homework(lines: &str, statements: &str) -> String {
    format!(
        "{lines}\n{}",
        read("homework.cpp").replace("main() {", &format!("main() {{ {statements}"))
    )
}

#[track_caller]
fn assert_supplied(files: &[(&str, &str)], supplies: &str) {
    let report = grade(files);
    assert!(report.starts_with("Score: 100%"), "{report}");
    assert_has(&report, &format!("with these supplied: {supplies}.\n"));
}

#[test]
fn microsofts_headers_get_stand_ins() {
    let source = homework(
        "#include <Windows.h>\n#include <conio.h>\n#include <process.h>\n#include <tchar.h>",
        "SetConsoleTextAttribute(GetStdHandle(STD_OUTPUT_HANDLE), 7); Sleep(9000); \
         if (!_getpid()) _getch();",
    );
    let names = ["Windows.h", "conio.h", "process.h", "tchar.h"];
    let supplies = names.map(|it| format!("a stand-in for {it}")).join(", ");
    assert_supplied(&[("hw.cpp", &source.replace("main()", "_tmain(int, _TCHAR *[])"))], &supplies);
    let source =
        format!("#include <conio.h>\n{}", read("homework.c").replace("scanf(", "scanf_s("));
    assert_supplied(&[("hw.c", &source)], "a stand-in for conio.h, scanf for scanf_s");
}

#[test]
fn standard_headers_are_supplied_for_the_names_in_use() {
    let source = homework("", "vector<int> all(1, numeric_limits<int>::max());");
    assert_supplied(&[("hw.cpp", &source)], "<limits>, <vector>");
    let source = read("homework.cpp").replace("<iostream>", "\"pch.h\"");
    assert_supplied(&[("hw.cpp", &source)], "a stand-in for pch.h, <iostream>");
}

#[test]
fn a_header_is_found_in_any_letter_case_and_with_either_slash() {
    let source = homework(
        "#include <String.h>\n#include \"..\\Lib\\Game.h\"\n#include <RULES.H>",
        "a(); b();",
    );
    assert_supplied(
        &[("src/hw.cpp", &source), ("lib/Game.h", "void a() {}"), ("src/rules.h", "void b() {}")],
        "<string.h> for String.h, lib/Game.h for ..\\Lib\\Game.h, src/rules.h for RULES.H",
    );
}

#[test]
fn a_program_that_builds_is_given_nothing() {
    let source =
        homework("#if __has_include(<windows.h>)\n#include <windows.h>\n#error\n#endif", "");
    let report = grade(&[("main.cpp", "#include \"game.h\""), ("game.h", &source)]);
    assert!(report.starts_with("Score: 100%") && !report.contains("supplied"), "{report}");
}

#[test]
fn a_real_error_still_fails_the_build() {
    for (lines, statements, error) in [
        ("#include \"stdafx.h\"", "undeclared();", "undeclared"),
        ("#include \"stdafx.h\"\n#include \"game.h\"", "", "game.h: No such file"),
        ("#include <windows.h>", "CreateWindow();", "CreateWindow"),
        ("", "char c; int n; scanf_s(\"%c %d\", &c, 1, &n);", "scanf_s"),
    ] {
        let report = grade(&[("hw.cpp", &homework(lines, statements))]);
        assert_has(&report, "Could not grade: the build");
        assert_has(&report, error);
    }
}

#[test]
fn the_reports_command_repeats_a_build_that_needed_supplies() {
    let source = homework("#include \"stdafx.h\"", "").replace("cout << length <<", "cout << 9 <<");
    let folder = folder_of(&[("hw.cpp", &source)]);
    let report = grade_in(folder.path(), &shlex::split("grade program --case win").unwrap());
    let command = report.lines().find_map(|it| it.strip_prefix("    bullpen ")).unwrap();
    assert_eq!(grade_in(folder.path(), &shlex::split(command).unwrap()), report);
}
