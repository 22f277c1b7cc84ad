//! The documents stay true: their transcripts are replayed, their lists are complete, and their
//! links lead somewhere.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use bullpen_core::games::{bulls, sudoku};
use bullpen_core::protocol::{Cause, ErrorCode};
use bullpen_core::session::command_names;
use regex::Regex;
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

/// A page without its fenced code, in which nothing is a link or a heading.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// The anchors that GitHub gives to a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let is_kept = |c: char| c.is_alphanumeric() || "-_ ".contains(c);
    let anchor = |heading: &str| heading.replace(|c| !is_kept(c), "").trim().replace(' ', "-");
    prose(page).to_lowercase().lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_relative_link_leads_to_a_file_and_a_heading() {
    // An address with a colon, such as `https://example.com`, is not relative.
    let link = Regex::new(r"\]\(([^:#)\s]*)#?([^:)\s]*)\)").unwrap();
    let files = ["", "docs"].into_iter().flat_map(|it| fs::read_dir(project_file(it)).unwrap());
    let files = files.map(|entry| entry.unwrap().path());
    let (mut links, mut broken) = (0, Vec::new());
    for page in files.filter(|path| path.extension().is_some_and(|it| it == "md")) {
        for (text, [file, anchor]) in link.captures_iter(&prose(&page)).map(|it| it.extract()) {
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_anchor = || anchor.is_empty() || anchors(&target).iter().any(|it| it == anchor);
            if !(target.exists() && has_anchor()) {
                broken.push(format!("{}: {text}", page.display()));
            }
            links += 1;
        }
    }
    assert!(links > 0 && broken.is_empty(), "{broken:#?}");
}
