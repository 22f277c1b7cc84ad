//! The graders, on the submissions in `tests/submissions/`.

#[path = "../support/mod.rs"]
mod support;

mod cases;
mod class;
#[cfg(unix)]
mod class_run;
mod client;
mod closed_pipe;
#[cfg(unix)]
mod decisions;
#[cfg(unix)]
mod late_downloads;
#[cfg(unix)]
mod lms;
#[cfg(unix)]
mod marks;
mod program;
#[cfg(unix)]
mod rubric;
#[cfg(target_os = "linux")]
mod sandbox;
mod self_check;
mod server;
#[cfg(unix)]
mod stopping;
#[cfg(target_os = "linux")]
mod warm;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use support::*;

/// The interpreter itself, since a launcher in front of it can be slower than the program.
static PYTHON: LazyLock<String> = LazyLock::new(|| {
    stdout(run(interpreter().args(["-c", "import sys; print(sys.executable)"]), "")).trim().into()
});

struct Graded {
    status: i32,
    /// Standard output, and then standard error.
    report: String,
}

fn read(submission: &str) -> String {
    fs::read_to_string(project_file("tests/submissions").join(submission)).unwrap()
}

/// `bullpen grade` and these shell words, with `PYTHON` standing for the interpreter.
fn grader(folder: &Path, arguments: &str) -> Command {
    let mut arguments = shlex::split(&arguments.replace('\\', "/")).unwrap();
    if !cfg!(target_os = "linux") && arguments[0] != "server" {
        arguments.insert(1, "--no-sandbox".into());
    }
    let mut command = bullpen();
    command.arg("grade").args(arguments.iter().map(|it| it.replace("PYTHON", &PYTHON)));
    command.current_dir(folder).env("SECRET_OF_THE_GRADER", "1");
    command
}

fn grade_in(folder: &Path, arguments: &str) -> Graded {
    Graded::by(&mut grader(folder, arguments))
}

fn grade(arguments: &str) -> Graded {
    grade_in(&project_file(""), arguments)
}

/// The cases that a report says were lost.
fn lost(report: &str) -> BTreeSet<&str> {
    if report.contains(" for every case: ") {
        let rows = report.lines().filter(|it| it.starts_with("FAIL ") || it.starts_with("READ "));
        return rows.filter_map(|row| row.split_whitespace().nth(2)).collect();
    }
    let lines = report.lines().filter_map(|line| line.strip_prefix("Lost "));
    lines.filter_map(|line| line.split_once(" for ")?.1.split(':').next()).collect()
}

impl Graded {
    fn by(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let report = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        Self { status: output.status.code().unwrap(), report }
    }

    /// Asserts exactly which cases failed, in any order.
    #[track_caller]
    fn fails(self, cases: &str) -> Self {
        assert_eq!(lost(&self.report), cases.split_whitespace().collect(), "{}", self.report);
        assert_eq!(self.status, i32::from(!cases.is_empty()), "{}", self.report);
        assert_eq!(self.report.starts_with("Score: 100%"), cases.is_empty());
        self
    }
}
