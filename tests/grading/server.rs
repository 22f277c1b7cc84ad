//! `grade server`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::*;
use crate::{Graded, grade};

fn student(fault: &str) -> Graded {
    let mut server = python("tests/submissions/server.py");
    let mut child = server
        .args(fault.split_whitespace())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let port = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let graded = grade(&format!("server --seed 1 127.0.0.1:{port}"));
    child.kill().unwrap();
    child.wait().unwrap();
    graded
}

#[test]
fn bullpen_and_a_right_server_in_other_words_get_full_marks() {
    let server = Server::start();
    grade(&format!("server {}", server.address)).fails("");
    student("").fails("");
}

#[test]
fn each_fault_fails_the_cases_that_name_it() {
    for (fault, cases) in [
        ("no-hello", "greeting grammar"),
        ("bare-lf", "grammar"),
        ("swaps", "scoring"),
        ("shows-code", "random-code"),
        ("allows-repeats", "bad-guesses"),
        ("one-recv", "split-lines"),
        ("one-game", "several-clients"),
    ] {
        student(fault).fails(cases);
    }
}

#[test]
fn a_server_that_has_gone_cannot_be_graded() {
    // A socket that is bound and not listening keeps the port, and refuses connections.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    assert_eq!(grade(&format!("server {}", socket.local_addr().unwrap())).status, 2);
}
