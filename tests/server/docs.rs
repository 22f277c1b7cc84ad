//! The documents stay true: their transcripts are replayed, and their lists are complete.

use std::collections::HashMap;
use std::fs;

use bullpen_core::games::{bulls, sudoku};
use bullpen_core::protocol::{Cause, ErrorCode};
use bullpen_core::session::command_names;
use strum::VariantNames;

use crate::support::*;

/// Fields whose values differ from run to run.
const RANDOM: [&str; 2] = ["room", "resume"];

fn document(path: &str) -> String {
    fs::read_to_string(project_file(path)).unwrap().replace("\r\n", "\n")
}

/// Replays a transcript, in which `name> ` before a line says whose terminal it is on.
fn replay(transcript: &str) {
    let server = Server::start();
    let mut clients = HashMap::new();
    let mut stand_ins: Vec<(String, String)> = Vec::new();
    let mut body: Vec<(&str, String)> = Vec::new();
    for line in transcript.lines().filter(|line| !line.starts_with("$ ")) {
        let (who, text) = match line.split_once("> ") {
            Some((who, text)) if !who.trim().contains(' ') => (who.trim(), text),
            _ => ("", line),
        };
        let client = clients.entry(who).or_insert_with(|| match who {
            "" => Client::connect(server.address),
            _ => server.connect(),
        });
        let fill = |text: &str, stand_ins: &[(String, String)]| {
            stand_ins.iter().fold(text.to_owned(), |text, (shown, real)| text.replace(shown, real))
        };
        if !["OK ", "ERR ", "* ", "|", "{"].iter().any(|start| text.starts_with(start)) {
            client.send(&fill(text, &stand_ins));
            continue;
        }
        body.push((text, client.line()));
        if text.starts_with('|') {
            continue;
        }
        let received = |line: &str| Received { body: String::new(), line: line.into() };
        let (shown, real) = (received(text), received(&body.last().unwrap().1));
        let pairs = RANDOM.iter().filter_map(|key| shown.get(key).zip(real.get(key)));
        stand_ins.extend(pairs.map(|(shown, real)| (shown.into(), real.into())));
        for (shown, real) in body.drain(..) {
            assert_eq!(fill(shown, &stand_ins), real.trim_end());
        }
    }
}

#[test]
fn every_transcript_is_what_the_server_says() {
    for path in ["README.md", "protocol.md"] {
        let text = document(path);
        let transcripts: Vec<_> = text.split("```transcript\n").skip(1).collect();
        assert!(!transcripts.is_empty());
        transcripts.iter().for_each(|rest| replay(rest.split("```").next().unwrap()));
    }
}

#[test]
fn the_reference_lists_every_command_and_error() {
    let reference = document("protocol.md");
    let errors = [ErrorCode::VARIANTS, bulls::ErrorCode::VARIANTS, sudoku::ErrorCode::VARIANTS];
    for word in command_names().chain(errors.concat()) {
        let is_listed = ["`", " "].iter().any(|end| reference.contains(&format!("`{word}{end}")));
        assert!(is_listed, "{word}");
    }
}

#[test]
fn the_reference_lists_every_reason() {
    let reference = document("protocol.md");
    for reason in Cause::VARIANTS {
        assert_has(&reference, &format!("`{reason}`"));
    }
}
