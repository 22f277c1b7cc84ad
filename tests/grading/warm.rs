//! Warm starts: a Python program cannot tell them from fresh ones, and gets the same marks.

use crate::support::*;
use crate::{Graded, grade_in, grader, read};

const BOTH_WAYS: [&str; 2] = ["", "--no-warm-start"];
/// Python that sets `is_warm`. Only a warm run has the same executable as its parent.
const DETECT: &str = r#"import os
is_warm = open("/proc/self/comm").read() == open(f"/proc/{os.getppid()}/comm").read()
"#;

fn grade_python(source: &str, options: &str) -> Graded {
    let folder = folder_of(&[("hw.py", source)]);
    grade_in(folder.path(), &format!("program --seed 1 {options} -- PYTHON hw.py"))
}

/// The right program, after some lines that can use `is_warm`.
fn after(lines: &str) -> String {
    format!("{DETECT}{lines}\n{}", read("program.py"))
}

#[test]
fn a_fault_loses_the_same_case_with_and_without_a_warm_start() {
    let right = read("program.py");
    for (case, old, new) in [
        ("bulls-and-cows", "- bulls\n", "- bulls - ('7' in guess and '7' in code)\n"),
        ("repeats", "len(set(guess)) <", "len(set(guess)) + guess.count('99') <"),
        ("refused-lengths", "        5,", "5, 6,"),
        ("win", "    play(secret)", "    play(secret)\n    raise SystemExit('Exception')"),
        (
            "win",
            "    play(secret)",
            "    play(secret)\n    import atexit; atexit.register(os.abort)",
        ),
        ("leading-zero", "guess: {secret}", "guess: {int(secret)}"),
        ("random-varies", "0123456789", "012345678"),
        ("random-varies", "secret = ", "random.seed(7)\nsecret = "),
    ] {
        assert_eq!(right.matches(old).count(), 1, "{old}");
        for way in BOTH_WAYS {
            grade_python(&right.replace(old, new), &format!("--case {case} {way}")).fails(case);
        }
    }
}

/// Each fresh run fails, so full marks show that the warm runs were enough.
#[test]
fn warm_runs_differ_in_their_random_codes_however_they_are_seeded() {
    for seed in ["None", "int(time.time())", "os.getpid()"] {
        let lines = format!("assert is_warm\nimport random, time\nif {seed}: random.seed({seed})");
        let report = grade_python(&after(&lines), "--case random-varies").fails("").report;
        assert!(!report.contains("few random codes"), "{report}");
    }
    grade_python(&after("assert is_warm"), "--case win --no-warm-start").fails("win");
}

#[test]
fn a_failure_that_only_a_warm_run_has_costs_nothing() {
    grade_python(&after("assert not is_warm"), "--case win").fails("");
    let miscounts = after("").replace("- bulls\n", "- bulls + is_warm\n");
    grade_python(&miscounts, "--case samples").fails("");
    let repeats_itself = after("import random\nif is_warm: random.seed(1)");
    grade_python(&repeats_itself, "--part hw3 --case random-varies").fails("");
}

#[test]
fn a_program_that_sleeps_loses_nothing() {
    for way in BOTH_WAYS {
        let options = format!("--case refused-lengths {way}");
        grade_python(&after("import time\ntime.sleep(0.001)"), &options).fails("");
    }
}

#[test]
fn few_runs_share_a_hash_seed() {
    let lines = r#"
with open(f"hash{hash('cows')}", "a") as runs:
    runs.write("x")
    assert is_warm and runs.tell() <= 23
"#;
    grade_python(&after(lines), "--case bulls-and-cows --jobs 1").fails("");
}

/// The program compares each warm run with a fresh process, which it starts itself.
#[test]
fn a_warm_run_starts_as_a_fresh_one_does_and_sees_nothing_of_an_earlier_run() {
    let lines = r#"
import builtins, random, resource, signal, subprocess, sys
state = repr([
    sorted(globals()), __name__, __file__, __spec__, type(__builtins__), sys.argv, sys.path,
    sys.flags, os.getcwd(), sorted(os.environ), sorted(os.listdir("/proc/self/fd")),
    [(it.isatty(), it.line_buffering, it.encoding) for it in (sys.stdin, sys.stdout, sys.stderr)],
    os.get_blocking(0), signal.getsignal(signal.SIGINT), resource.getrlimit(resource.RLIMIT_FSIZE),
    hasattr(builtins, "seen"), hasattr(random, "seen"), sys.modules["__main__"].is_warm == is_warm,
])
if os.path.exists(f"ask-{os.getppid()}"):
    with open(f"ask-{os.getppid()}", "w") as answer:
        answer.write(state)
    sys.exit()
assert is_warm
open(f"ask-{os.getpid()}", "w").close()
subprocess.run([sys.executable, "hw.py"], check=True)
assert open(f"ask-{os.getpid()}").read() == state
assert not {"FAKETIME_NO_CACHE", "PYTHONUSERBASE"} & set(os.environ) and os.get_blocking(0)
builtins.seen = random.seen = True
"#;
    grade_python(&after(lines), "--case win --jobs 1").fails("");
}

#[test]
fn a_warm_run_cannot_reach_its_parent_or_leave_the_sandbox() {
    let lines = r#"
import socket
assert is_warm
parent = os.getppid()
for attempt in (
    lambda: os.kill(parent, 0),
    lambda: open(f"/proc/{parent}/mem", "rb"),
    lambda: os.readlink(f"/proc/{parent}/fd/0"),
    lambda: os.listdir("/tmp"),
    socket.socket,
):
    try:
        attempt()
    except PermissionError:
        continue
    raise SystemExit("allowed")
os.makedirs(f"a/{os.getpid()}")
os.rename(f"a/{os.getpid()}", f"moved-{os.getpid()}")
"#;
    let folder = folder_of(&[("hw.py", &after(lines))]);
    for abi in ["2", "6"] {
        let mut command = grader(folder.path(), "program --case samples -- PYTHON hw.py");
        Graded::by(command.env("BULLPEN_MAX_LANDLOCK_ABI", abi)).fails("");
    }
}

/// A new virtual environment has no package that imports `random` while Python starts.
#[test]
fn a_students_own_module_hides_the_librarys() {
    let tools = folder_of(&[]);
    stdout(run(interpreter().args(["-m", "venv", "--without-pip"]).arg(tools.path()), ""));
    let folder = folder_of(&[("hw.py", &read("program.py")), ("random.py", "")]);
    for way in BOTH_WAYS {
        let options = format!("--case random-length --env PATH={}/bin", text_of(tools.path()));
        let graded = grade_in(folder.path(), &format!("program {way} {options} hw.py random.py"));
        assert_has(&graded.fails("random-length").report, "has no attribute 'sample'");
    }
}
