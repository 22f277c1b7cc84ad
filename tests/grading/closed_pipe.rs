//! Commands whose reader has left, as in `bullpen ... 2>&1 | head -1`.

use std::path::Path;
use std::process::Command;
use std::{fs, io};

use crate::support::*;
use crate::{grader, read};

/// The exit status of a command whose output and errors go to a pipe that nobody reads.
fn status_unread(command: &mut Command) -> Option<i32> {
    let (_, pipe) = io::pipe().unwrap();
    command.stdout(pipe.try_clone().unwrap()).stderr(pipe).status().unwrap().code()
}

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = bullpen();
    command.args(arguments.split(' ')).current_dir(folder).stdin(std::process::Stdio::null());
    command
}

#[test]
fn grading_goes_on_to_its_end() {
    let work = folder_of(&[("class/ann/hw4.py", &read("program.py"))]);
    for what in ["class/ann/hw4.py", "--each class --feedback feedback.zip"] {
        let mut grader = grader(work.path(), &format!("program --case win {what}"));
        assert_eq!(status_unread(&mut grader), Some(0), "{what}");
    }
    assert!(work.path().join("feedback.zip").exists());
    assert_has(&fs::read_to_string(work.path().join("reports/ann.txt")).unwrap(), "Score: 100%");
}

#[test]
fn other_commands_finish_but_keep_no_token_that_nobody_saw() {
    let work = folder_of(&[("roster.csv", "id,name\n1,Ann Lee\n")]);
    let status = |arguments| status_unread(&mut command(work.path(), arguments));
    assert_eq!(status("assignment create hw --roster roster.csv --data a.db"), Some(1));
    for arguments in [
        "assignment create hw --roster roster.csv --data a.db --output tokens.csv",
        "assignment list --data a.db",
        "assignment export hw --data a.db",
        "rooms --data a.db",
        "kept --data a.db",
        "backup b.db --data a.db",
        "classic bulls",
        "classic sudoku",
        "puzzles new new --count 2",
        "puzzles check new",
    ] {
        assert_eq!(status(arguments), Some(0), "{arguments}");
    }
    assert!(work.path().join("new/easy2.txt").exists());
}
