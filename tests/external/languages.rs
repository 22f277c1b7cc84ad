//! The grader on each usual toolchain, confined, and with libfaketime.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::support::*;

fn read(name: &str) -> String {
    fs::read_to_string(project_file("tests/submissions").join(name)).unwrap()
}

/// The report, and then whatever else was said.
fn grade(files: &[(&str, &str)], abi: &str, arguments: &str) -> String {
    let (folder, mut command) = (folder_of(files), bullpen());
    command.args(["grade", "program"]).args(shlex::split(arguments).unwrap());
    let output =
        command.current_dir(&folder).env("BULLPEN_MAX_LANDLOCK_ABI", abi).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn each_language_gets_full_marks_as_on_an_old_kernel_and_a_new() {
    let makefile = "run: hw\n\t./hw\nhw: homework.cpp\n\t$(CXX) -o $@ $^\n";
    for (file, arguments) in [
        ("homework.cpp", "-- make run"),
        ("homework.c", "--build 'cc *.c' -- sh -c './a.out | cat'"),
        ("homework.mjs", "-- node homework.mjs"),
        ("Main.java", "--build 'javac Main.java' -- java Main"),
        ("program.py", "-- python3 program.py clock-seed"),
    ] {
        let files = [(file, &*read(file)), ("Makefile", makefile)];
        for (abi, cases) in [("1", "--case samples --case win"), ("6", "")] {
            let report = grade(&files, abi, &format!("{cases} {arguments}"));
            assert!(
                report.starts_with("Score: 100%") && !report.contains("libfaketime"),
                "{file}: {report}"
            );
        }
    }
}

#[test]
fn a_fault_in_few_codes_is_found_in_a_program_that_seeds_from_the_clock() {
    let source = read("homework.cpp").replace(
        "    if (length == 0) {",
        "    if (length && rand() % 8 == 0) code[0] = code[1];\n    if (length == 0) {",
    );
    let report = grade(&[("hw.cpp", &source)], "6", "--build 'g++ hw.cpp' -- ./a.out");
    assert!(
        report.starts_with("Score: 95% (95 of 100 points)\nLost 5 for random-distinct"),
        "{report}"
    );
}

#[test]
fn each_language_is_built_and_run_by_what_a_download_holds() {
    let with_header = format!("#include \"Game.h\"\n{}", read("homework.cpp"));
    let files = [
        ("a_1_11_hw4-1.CPP", with_header),
        ("a_1_12_game-1.h", "// Declarations".into()),
        ("a_1_13_hw3.cpp", "int main() {}".into()),
        ("b_2_14_homework.c.txt", read("homework.c")),
        ("c_3_15_Main-2.java", format!("\u{feff}package edu.hw;\n{}", read("Main.java"))),
        ("d_4_16_homework.mjs", read("homework.mjs")),
        ("e_5_17_my program.py", read("program.py")),
    ];
    let said = grade(
        &files.each_ref().map(|(name, text)| (*name, &**text)),
        "6",
        "--each . --case samples --case win",
    );
    assert_eq!(said.matches(",100,").count(), 5, "{said}");
    assert!(!said.contains("To review"), "{said}");
}

#[test]
fn a_toolchain_that_cannot_run_gives_no_score_and_a_broken_program_gives_zero() {
    let tools = folder_of(&[("node", "#!/bin/sh\nexit 1"), ("g++", "#!/bin/sh\nexit 1")]);
    for tool in ["node", "g++"] {
        fs::set_permissions(tools.path().join(tool), PermissionsExt::from_mode(0o755)).unwrap();
    }
    let broken = format!("--case win --env PATH={}:/usr/bin:/bin", tools.path().display());
    for name in ["homework.mjs", "homework.cpp"] {
        let said =
            |options: &str| grade(&[(name, &read(name))], "6", &format!("{broken} {options}"));
        assert!(said("").starts_with("No score"), "{}", said(""));
        let results = said("--gradescope -");
        assert!(results.contains("does not work") && !results.contains("\"score\""), "{results}");
        assert_has(&said("--each ."), "homework,,");
        assert!(grade(&[(name, "int main() { ? }")], "6", "--case win").starts_with("Score: 0%"));
    }
}

#[test]
fn only_a_thread_that_waits_on_the_input_is_taken_for_reading() {
    let python = |input: &str| {
        let imports = "import queue, select, sys, threading, time";
        format!("{imports}\n{input}\n{}", read("program.py"))
    };
    let waiting = |wait: &str| {
        python(&format!(
            "def input(prompt=''):\n print(prompt, end='', flush=True)\n {wait}\n return sys.stdin.readline().strip()"
        ))
    };
    let in_background = python(
        "lines = queue.Queue()\n\
         threading.Thread(target=lambda: [lines.put(it) for it in open(0)], daemon=True).start()\n\
         def input(prompt=''):\n print(prompt, end='', flush=True)\n line = lines.get()\n time.sleep(0.005)\n return line.strip()",
    );
    for (name, source) in [
        ("hw.c", read("threads.h") + &read("homework.c")),
        ("selecting.py", waiting("select.select([0], [], [])")),
        ("poll.py", waiting("it = select.poll(); it.register(0, select.POLLIN); it.poll()")),
        ("background.py", in_background),
    ] {
        let report = grade(&[(name, &source)], "6", "--case samples --case win");
        assert!(report.starts_with("Score: 100%"), "{name}: {report}");
    }
}
