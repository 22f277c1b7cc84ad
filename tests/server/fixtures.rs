//! Files that a release wrote open whole, and give the answers that the release gave.
//! `tests/fixtures/record.py` makes them.

use std::fs;

use serde_json::{Value, json};

use crate::support::*;

/// The protocol promises nothing about these.
const PROSE: [&str; 2] = ["message", "lines"];

/// The lines of 0.1.0's answers that `CHANGELOG.md` says have changed. A test below has their values.
const CHANGED_SINCE_0_1_0: [(&[usize], &str); 5] = [
    (&[5, 6, 120], "a removed player keeps their rows, and the others move up"),
    (&[7, 8, 143], "the export ranks bots, as the players were told"),
    (&[142], "PLAYERS lists those who left"),
    (&[44], "a guess that did no worse ignores no clue"),
    (&[155, 156, 157, 158, 170, 171, 172, 173], "the host's code opens a closed room's results"),
];

/// Asserts that `now` has all that `then` had. It may have more fields and columns.
#[track_caller]
fn assert_holds(then: &Value, now: &Value, place: &str) {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => {
            for (key, value) in then.iter().filter(|(key, _)| !PROSE.contains(&key.as_str())) {
                let place = format!("{place}: {key}");
                assert_holds(value, now.get(key).unwrap_or_else(|| panic!("{place}")), &place);
            }
        }
        (Value::Array(then), Value::Array(now)) => {
            assert_eq!(then.len(), now.len(), "{place}");
            for (index, (then, now)) in then.iter().zip(now).enumerate() {
                assert_holds(then, now, &format!("{place} {index}"));
            }
        }
        _ => assert_eq!(then, now, "{place}"),
    }
}

/// A command's output as JSON, whether it is JSON, CSV or text.
fn parse(output: &str) -> Value {
    let Some(csv) = output.strip_prefix('\u{feff}') else {
        return serde_json::from_str(output).unwrap_or_else(|_| json!(output));
    };
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let header = reader.headers().unwrap().clone();
    let object = |row: csv::StringRecord| Value::from_iter(header.iter().zip(&row));
    reader.records().map(|row| object(row.unwrap())).collect()
}

#[test]
fn a_file_from_0_1_0_gives_every_answer_that_0_1_0_gave() {
    assert_same_answers("0.1.0", &CHANGED_SINCE_0_1_0);
}

#[test]
fn a_file_from_0_2_0_gives_every_answer_that_0_2_0_gave() {
    assert_same_answers("0.2.0", &[]);
}

fn assert_same_answers(release: &str, changed: &[(&[usize], &str)]) {
    let path = project_file(&format!("tests/fixtures/{release}/answers.jsonl"));
    let answers = fs::read_to_string(path).unwrap();
    let answers = answers.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let is_changed = |line| changed.iter().any(|(lines, _)| lines.contains(&line));
    let (commands, sessions): (Vec<_>, Vec<_>) =
        answers.zip(1..).partition(|(it, _)| it["run"].is_array());
    assert!(commands.len() > 30 && sessions.len() > 200);

    let folder = fixture(&format!("{release}/bullpen.db"));
    for (answer, _) in commands.into_iter().filter(|it| !is_changed(it.1)) {
        let words: Vec<String> = serde_json::from_value(answer["run"].clone()).unwrap();
        let mut command = bullpen();
        command.args(&words).env("BULLPEN_DATA", folder.path().join("bullpen.db")).env("TZ", "UTC");
        let now = parse(&stdout(run(&mut command, "")));
        assert_holds(&parse(answer["stdout"].as_str().unwrap()), &now, &words.join(" "));
    }

    let (server, mut clients) = (Server::in_folder(folder, &[]), Vec::new());
    for (answer, number) in sessions {
        let Some(line) = answer["send"].as_str() else {
            clients.push(server.connect());
            continue;
        };
        let now = clients.last_mut().unwrap().json(line);
        if !is_changed(number) {
            assert_holds(&answer["reply"], &now, &format!("line {number}, {line}"));
        }
    }
}

#[test]
fn a_lesson_from_0_1_0_keeps_the_points_that_its_players_were_told() {
    let server = Server::in_folder(fixture("0.1.0/bullpen.db"), &[]);
    let mut with_removals = server.resume("C4H7W-37CFD-MW6DR", "OK resumed");
    assert_eq!(
        with_removals.rows("export", "round rank name tries points flag"),
        "1 1 Bob 3 3 null, 1 2 Di 0 0 null, 1 null Ann 1 null lucky removed, \
         1 null Cy 0 null removed, 2 1 Bob 3 2 null, 2 2 Di 0 0 null, \
         2 null Cy 1 null lucky removed"
    );
    let mut with_bots = server.resume("NN7P9-VTHHK-66VFK", "OK resumed");
    assert_eq!(with_bots.rows("export", "rank name points"), "2 Ann 5, 3 Teacher 0, 3 Late 0");
    assert_eq!(with_bots.rows("totals 2", "name points"), "hard_bot 6, Ann 5");
    assert_has(&with_bots.rows("players", "name state"), "Teacher left");
    for code in ["F943T-VNCHD-3R4WH", "KN4X4-XWFVP-44WNT"] {
        server.resume(code, "OK resumed state=closed").ask("export", "OK export");
    }
    let mut player = server.resume("CD3XW-P4R3X-9DFMR", "OK resumed");
    player.ask("029", "OK won");
    assert_eq!(player.rows("review", "ignores verdict"), "null best, null best, null won");
}

/// Takes over every seat of a stored room, in the order of joining.
fn take_seats(server: &Server, host: &mut Client) -> Vec<Client> {
    let names = host.rows("players", "name");
    let seat = |name| {
        let code = host.ask(&format!("reissue {name}"), "OK reissued").field("resume");
        server.resume(&code, "OK resumed")
    };
    names.split(", ").map(seat).collect()
}

#[test]
fn a_knockout_that_0_2_0_began_can_be_finished() {
    let server = Server::in_folder(fixture("0.2.0/bullpen.db"), &[]);
    for code in ["4P3HH-K4MKD-4NXXK", "3MWNT-6T3KF-J7D4M"] {
        let mut host = server.resume(code, "OK resumed round=2 rounds=4");
        let mut players = take_seats(&server, &mut host);
        host.json("end");
        for round in 3..=4 {
            host.ask("start", &format!("OK round round={round} players=10"));
            players.iter_mut().for_each(|player| _ = solve(player, 3));
        }
        host.event("* match winner=Ann points=4");
        assert_eq!(host.rows("bracket 1", "stake winner"), "final Ann");
    }
}

#[test]
fn a_team_match_that_0_2_0_began_is_finished_by_its_own_rule() {
    let server = Server::in_folder(fixture("0.2.0/bullpen.db"), &[]);
    let mut host = server.resume("3PTFW-T9DTR-4D4PJ", "OK resumed state=between");
    let mut players = take_seats(&server, &mut host);
    for _ in 2..=3 {
        host.ask("start code=123", "OK round");
        players[1].ask("123", "OK won");
        host.ask("end", "OK ended");
    }
    host.event("* match winner=Bob points=11 winning_team=Whales");
    assert_eq!(host.rows("teams", "team points players"), "Whales 5.5 2, Foxes 2.0 3");
}

#[test]
fn a_version_1_file_opens_whole() {
    let server = Server::in_folder(fixture("version1.db"), &[]);
    let mut player = server.connect();
    player.ask("resume F6KJC-CTKWV-P6NNT", "OK resumed game=bulls limit=9 tries=2");
    player.ask("029", "OK won tries=3");
    player
        .ask("resume HHCFV-99TXT-4JN7C", "OK resumed puzzle=puzzle1 score=-1 notes=14:13 tries=3");
    player.ask("redo", "OK redone empty=51");
}

#[test]
fn a_version_3_file_opens_whole() {
    let server = Server::in_folder(fixture("version3.db"), &[]);
    let mut host = server.resume("7TM4W-XPCTN-4JVR3", "OK resumed state=paused round=2 rounds=3");
    assert_eq!(
        host.rows("export", "round name tries hints flag"),
        "1 Zoë 2 1 lucky, 1 Cy 0 0 null, 1 Bob 0 0 removed, 2 Zoë 1 1 unfinished"
    );
    assert_eq!(host.rows("standings", "name points bot"), "Zoë 4 null, hard_bot 0 true");
    server.resume("6K9JT-X6WT3-FFDDH", "OK resumed game=sudoku empty=52");
    server.connect().ask("login WRPNJ-CWX76-D6JHN", "OK welcome student=007 dealt=2 game=bulls");
    assert_has(&stdout(server.command(&["assignment", "export", "hw"])), "007,Zoë,1,50,");
    let [roster, upload] = ["roster.csv", "upload.csv"].map(|it| server.folder.path().join(it));
    std::fs::write(&roster, "Student,ID,SIS User ID,Section\nZoë,91,007,A").unwrap();
    stdout(server.command(&[
        "assignment",
        "export",
        "hw",
        "--roster",
        text_of(&roster),
        "--upload",
        text_of(&upload),
    ]));
    assert!(
        std::fs::read_to_string(upload).unwrap().ends_with("Section,hw\r\nZoë,91,007,A,50\r\n")
    );
}
