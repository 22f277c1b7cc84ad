//! A class's grading that is stopped part-way, and run again.

use std::io::{BufRead, BufReader};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::{fs, thread};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::*;
use crate::{grader, read};

/// The line that each connection sends first, with the connection, which stays open until dropped.
fn first_lines(listener: TcpListener) -> Receiver<(String, TcpStream)> {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        listener.incoming().flatten().try_for_each(|stream| {
            let line = BufReader::new(&stream).lines().next()?.ok()?;
            sender.send((line, stream)).ok()
        })
    });
    lines
}

/// The exit status, the sheet, and what else was said.
fn finish(grader: Child) -> (Option<i32>, String, String) {
    let output = grader.wait_with_output().unwrap();
    let [sheet, said] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code(), sheet, said)
}

#[test]
fn the_same_command_keeps_the_seed_and_grades_only_the_rest() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    // Each build sends its student's name, and ends when the test closes the connection.
    let build = format!(
        "import socket\nlink = socket.create_connection(('127.0.0.1', {}))\n\
         link.sendall(open('name.txt', 'rb').read())\nlink.recv(1)",
        listener.local_addr().unwrap().port()
    );
    let (builds, program, work) = (first_lines(listener), read("program.py"), folder_of(&[]));
    for student in ["ann", "bob", "cy"] {
        let (folder, name) = (work.path().join("class").join(student), format!("{student}\n"));
        fs::create_dir_all(&folder).unwrap();
        for (file, text) in [("hw.py", &program), ("build.py", &build), ("name.txt", &name)] {
            fs::write(folder.join(file), text).unwrap();
        }
    }
    let start = || {
        // A confined build could not reach the test. Elsewhere, `grader` gives the option itself.
        let unconfined = if cfg!(target_os = "linux") { "--no-sandbox" } else { "" };
        let options = "--each class --jobs 1 --case win --build 'PYTHON -IS build.py'";
        let mut command =
            grader(work.path(), &format!("program {unconfined} {options} -- PYTHON -IS hw.py"));
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    let expect_build = |student: &str| {
        let (name, connection) = builds.recv_timeout(TIMEOUT).unwrap();
        assert_eq!(name, student);
        connection
    };

    let first = start();
    drop(expect_build("ann"));
    let unfinished = expect_build("bob");
    kill_process(Pid::from_child(&first), Signal::INT).unwrap();
    let (status, sheet, said) = finish(first);
    drop(unfinished);
    assert_eq!((status, &*sheet), (Some(2), ""), "{said}");
    assert_has(&said, "1 of 3 submissions are graded. To grade the rest, run the same command.");
    let first_report = fs::read_to_string(work.path().join("reports/ann.txt")).unwrap();

    let second = start();
    drop(expect_build("bob"));
    drop(expect_build("cy"));
    let (status, sheet, said) = finish(second);
    assert_eq!(status, Some(0), "{said}");
    assert_has(&said, ", reusing 1 earlier result");
    let rows = csv_rows(&sheet);
    assert_eq!(rows.len(), 3);
    for row in rows {
        assert_eq!(row["score"], "100");
        assert_has(&first_report, &format!("seed {}\n", row["seed"]));
    }
}
