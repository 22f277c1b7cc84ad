//! The autograder's zip, run as Gradescope runs it.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use crate::support::*;

/// Writes an autograder, and asserts the score that it gives a program, confined and not.
fn assert_score(work: &Path, options: &str, program: &str, score: f64) {
    let root = work.join("autograder");
    let mut grader = bullpen();
    grader.arg("grade").args(options.split(' ')).args(["--autograder", "a.zip"]);
    stdout(run(grader.current_dir(work), ""));
    let mut zip = zip::ZipArchive::new(File::open(work.join("a.zip")).unwrap()).unwrap();
    zip.extract(root.join("source")).unwrap();
    fs::create_dir(root.join("submission")).unwrap();
    fs::write(root.join("submission/hw4.py"), program).unwrap();
    assert!(Command::new("chmod").args(["-R", "a+rwX"]).arg(work).status().unwrap().success());
    let script = fs::read_to_string(root.join("source/run_autograder")).unwrap();
    let script = script.replace("/autograder", text_of(&root));
    for abi in ["6", "0"] {
        let mut bash = Command::new("bash");
        bash.args(["-c", &script])
            .env("BULLPEN_MAX_LANDLOCK_ABI", abi)
            .env("TMPDIR", work)
            .env("PATH", "/usr/bin:/bin");
        let said = String::from_utf8(run(&mut bash, "").stderr).unwrap();
        assert_eq!(said.contains("cannot be confined"), abi == "0", "{said}");
        let results: serde_json::Value =
            serde_json::from_slice(&fs::read(root.join("results/results.json")).unwrap()).unwrap();
        assert_eq!(results["score"], score, "{results}");
    }
}

#[test]
#[ignore = "it changes user, so it needs root. .ci/run runs it"]
fn a_submission_is_graded_as_nobody_and_cannot_write_the_results() {
    let work = folder_of(&[("rubric.toml", "[weights]\nwin = 7")]);
    let results = work.path().join("autograder/results/results.json");
    let forger = format!(
        r#"
import os
assert os.getuid() == 65534
with open(f"/proc/{{os.getppid()}}/stat") as spawner:
    grader = spawner.read().rsplit(")")[1].split()[1]
for path in ({results:?}, f"/proc/{{grader}}/fd/1"):
    try:
        open(path, "a").write("forged")
    except OSError:
        pass
"#
    );
    let program = fs::read_to_string(project_file("tests/submissions/program.py")).unwrap();
    assert_score(work.path(), "program --case win --rubric rubric.toml", &(forger + &program), 7.0);
}

#[test]
#[ignore = "it changes user, so it needs root. .ci/run runs it"]
fn cases_get_their_handout_and_their_penalty_and_keep_their_answers() {
    let times = r#"{"created_at": "2027-05-09T13:00:00Z", "assignment": {"due_date": "2027-05-09T12:00:00Z"}}"#;
    let work = folder_of(&[
        ("t/1.in", "a"),
        ("t/1.out", "a b False"),
        ("data.txt", "b"),
        ("rubric.toml", "[late]\npercent_per_day = 25"),
        ("autograder/submission_metadata.json", times),
    ]);
    let answer = work.path().join("autograder/source/cases/1.out");
    let program = format!(
        "import os\nprint(input(), open('data.txt').read(), os.access({answer:?}, os.R_OK))"
    );
    assert_score(work.path(), "cases t --with data.txt --rubric rubric.toml", &program, 0.75);
}

#[test]
fn a_binary_for_another_processor_is_refused() {
    for (processor, is_taken) in [('\x3e', true), ('\x28', false)] {
        let header = format!("\x7fELF\x02\x01{}{processor}\0", "\0".repeat(12));
        let work = folder_of(&[("binary", &header)]);
        let mut grader = bullpen();
        grader.args(["grade", "program", "--autograder", "a.zip", "--binary", "binary"]);
        let said = String::from_utf8(run(grader.current_dir(&work), "").stderr).unwrap();
        assert_eq!(work.path().join("a.zip").exists(), is_taken, "{said}");
        assert_eq!(said.contains("bullpen-linux-x86_64"), !is_taken, "{said}");
    }
}
