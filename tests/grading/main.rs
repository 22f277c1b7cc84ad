//! The graders, on the submissions in `tests/submissions/`.

#[path = "../support/mod.rs"]
mod support;

mod client;
mod program;
mod server;

use std::sync::LazyLock;

use support::*;

/// The interpreter itself, since a launcher in front of it can be slower than the program.
static PYTHON: LazyLock<String> = LazyLock::new(|| {
    stdout(run(interpreter().args(["-c", "import sys; print(sys.executable)"]), "")).trim().into()
});

struct Graded {
    status: i32,
    report: String,
}

/// Runs `bullpen grade` in the project's folder, with `PYTHON` standing for the interpreter.
fn grade(arguments: &str) -> Graded {
    let arguments =
        arguments.split_whitespace().map(|it| if it == "PYTHON" { &PYTHON } else { it });
    let mut command = bullpen();
    command
        .arg("grade")
        .args(arguments)
        .current_dir(project_file(""))
        .env("SECRET_OF_THE_GRADER", "1");
    let output = run(&mut command, "");
    let report = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    Graded { status: output.status.code().unwrap(), report }
}

impl Graded {
    /// Asserts exactly which cases failed, in any order.
    #[track_caller]
    fn fails(self, cases: &str) -> Self {
        let failed =
            self.report.lines().filter_map(|line| line.strip_prefix("--- ")?.split(':').next());
        let sorted = |names: Vec<&str>| {
            std::collections::BTreeSet::from_iter(names.into_iter().map(String::from))
        };
        assert_eq!(
            sorted(failed.collect()),
            sorted(cases.split_whitespace().collect()),
            "{}",
            self.report
        );
        assert_eq!(self.status, i32::from(!cases.is_empty()), "{}", self.report);
        assert_eq!(self.report.contains("Score: 100%"), cases.is_empty());
        self
    }
}
