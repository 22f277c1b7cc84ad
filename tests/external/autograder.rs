//! The autograder's zip, run as Gradescope runs it.

use std::fs::{self, File};
use std::process::Command;

use crate::support::*;

#[test]
#[ignore = "it changes user, so it needs root. .ci/run runs it"]
fn a_submission_is_graded_as_nobody_and_cannot_write_the_results() {
    let work = folder_of(&[("rubric.toml", "[weights]\nwin = 7")]);
    let (root, options) =
        (work.path().join("autograder"), "--case win --rubric rubric.toml --autograder a.zip");
    stdout(run(
        bullpen().args(["grade", "program"]).args(options.split(' ')).current_dir(&work),
        "",
    ));
    let mut zip = zip::ZipArchive::new(File::open(work.path().join("a.zip")).unwrap()).unwrap();
    zip.extract(root.join("source")).unwrap();
    let results = root.join("results/results.json");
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
    fs::create_dir(root.join("submission")).unwrap();
    let program = fs::read_to_string(project_file("tests/submissions/program.py")).unwrap();
    fs::write(root.join("submission/hw4.py"), forger + &program).unwrap();
    assert!(
        Command::new("chmod").args(["-R", "a+rwX"]).arg(work.path()).status().unwrap().success()
    );
    let script = fs::read_to_string(root.join("source/run_autograder")).unwrap();
    let script = script.replace("/autograder", text_of(&root));
    for abi in ["6", "0"] {
        let mut bash = Command::new("bash");
        bash.args(["-c", &script])
            .env("BULLPEN_MAX_LANDLOCK_ABI", abi)
            .env("TMPDIR", work.path())
            .env("PATH", "/usr/bin:/bin");
        let said = String::from_utf8(run(&mut bash, "").stderr).unwrap();
        assert_eq!(said.contains("cannot be confined"), abi == "0", "{said}");
        let results: serde_json::Value =
            serde_json::from_slice(&fs::read(&results).unwrap()).unwrap();
        assert_eq!(results["score"], 7.0, "{results}");
    }
}
