//! A class that lasts the term: its list, its codes, its privacy and its table.

use std::fs;

use bullpen_core::games::sudoku::{PUZZLE1, Puzzle};
use itertools::Itertools;

use crate::support::*;

const ROSTER: &str = "ID,First name,Last name\n007,Zoë,Lee\n008,Zoë,Ray\nS-4417,Quentin,Abara\n";

struct Class {
    host: Client,
    host_code: String,
    room: String,
    codes: Vec<String>,
}

fn create(server: &Server) -> Class {
    let roster = server.folder.path().join("roster.csv");
    fs::write(&roster, ROSTER).unwrap();
    let made =
        server.command(&["rooms", "create", "--title", "Year 9", "--roster", text_of(&roster)]);
    let host_code =
        String::from_utf8_lossy(&made.stderr).split_whitespace().last().unwrap().to_owned();
    let rows = csv_rows(&stdout(made));
    assert_eq!(rows.iter().map(|it| &it["name"]).join(" "), "Zoë_L Zoë_R Quentin");
    assert_eq!(
        rows.iter().map(|it| &it["full_name"]).join(", "),
        "Zoë Lee, Zoë Ray, Quentin Abara"
    );
    let mut host = server.connect();
    let room = host.ask(&format!("resume {host_code}"), "OK resumed title=Year_9").field("room");
    Class { host, host_code, room, codes: rows.iter().map(|it| it["resume"].clone()).collect() }
}

/// Plays a round of a race, which the pupils solve in this order.
fn race(host: &mut Client, pupils: &mut [Client]) {
    host.ask("start code=2894", "OK round");
    pupils.iter_mut().for_each(|pupil| _ = pupil.ask("2894", "OK won"));
}

/// The term's CSV, with `D` for each date.
fn term(host: &mut Client) -> String {
    let csv = host.ask("export term", "OK export table=term").body;
    regex::Regex::new(r"\d{4}-\d\d-\d\d").unwrap().replace_all(&csv, "D").into()
}

#[test]
fn a_class_keeps_its_codes_and_adds_up_its_matches() {
    let mut server = Server::start();
    let Class { mut host, host_code, room, codes } = create(&server);
    let come =
        |server: &Server, who: [usize; 2]| who.map(|it| server.resume(&codes[it], "OK resumed"));
    let mut pupils = come(&server, [0, 2]);
    race(&mut host, &mut pupils);
    pupils[0].ask("leave", "OK left");
    host.ask("clear", "OK cleared removed=0");
    host.ask("close", "OK closed");
    pupils[1].event("* closed reason=lesson");

    server.crash_and_restart();
    let mut host = server.resume(&host_code, "OK resumed state=lobby");
    assert_eq!(host.rows("cards", "resume"), codes.join(", "));
    let mut pupils = come(&server, [1, 0]);
    host.ask("settings rounds=3", "OK settings");
    race(&mut host, &mut pupils);
    pupils.reverse();
    race(&mut host, &mut pupils);
    host.ask("void round=3", "OK voided");
    let rows = "007,Zoë_L,Zoë Lee,2,2,3,2,1\n008,Zoë_R,Zoë Ray,1,1,2,,2\nS-4417,Quentin,Quentin Abara,1,1,1,1,\n";
    let header = "student,name,full_name,matches,solved,points,1 (D)";
    assert_eq!(term(&mut host), format!("{header},2 (D unfinished)\n{rows}"));
    host.ask("close", "OK closed");
    let mut host = server.resume(&host_code, "OK resumed");
    assert_eq!(term(&mut host), format!("{header},2 (D)\n{rows}"));
    assert_eq!(csv_rows(&stdout(server.command(&["export", &room, "--term"])))[0]["points"], "3");
    assert_ne!(
        host.rows("export totals offset=840", "date"),
        host.rows("export totals offset=-720", "date")
    );
    assert_has(&stdout(server.command(&["rooms"])), "Year 9");
}

#[test]
fn the_term_counts_ties_latecomers_teams_and_removals() {
    let server = Server::start();
    let Class { mut host, codes, .. } = create(&server);
    let mut pupils = Vec::from([0, 1].map(|it| server.resume(&codes[it], "OK resumed")));
    let points = |host: &mut Client| host.rows("export term", "name matches points");
    host.ask("settings rounds=2", "OK settings");
    race(&mut host, &mut pupils);
    pupils.reverse();
    race(&mut host, &mut pupils);
    assert_eq!(points(&mut host), "Zoë_L 1 2, Zoë_R 1 2, Quentin 0 0");

    // Quentin misses the first round, and is last in the second.
    race(&mut host, &mut pupils);
    pupils.push(server.resume(&codes[2], "OK resumed"));
    race(&mut host, &mut pupils);
    assert_eq!(points(&mut host), "Zoë_L 2 4, Zoë_R 2 5, Quentin 1 1");

    host.ask("bot easy", "OK bot");
    host.ask("settings rounds=1 teams=2 codes=same", "OK settings");
    race(&mut host, &mut pupils);
    host.ask("end", "OK ended");
    assert_eq!(points(&mut host), "Zoë_L 3 6, Zoë_R 3 8, Quentin 2 2");

    host.ask("kick Quentin", "OK kicked");
    assert_eq!(points(&mut host), "Zoë_L 3 4, Zoë_R 3 6");
    host.ask("admit Quentin", "OK admitted");
    server.resume(&codes[2], "OK resumed");
    pupils[0].ask("quit", "OK bye");
    server.resume(&codes[1], "OK resumed");
    host.ask("forget Quentin", "OK erased");
    assert_eq!(points(&mut host), "Zoë_L 3 6, Zoë_R 3 8");
}

#[test]
fn only_the_host_learns_of_an_absent_pupil() {
    let mut server = Server::start();
    let Class { mut host, host_code, room, codes } = create(&server);
    race(&mut host, &mut [2, 0].map(|it| server.resume(&codes[it], "OK resumed")));
    server.crash_and_restart();
    let (mut host, mut wall) = (server.resume(&host_code, "OK resumed"), server.connect());
    assert_eq!(host.rows("totals", "name"), "Quentin, Zoë_L");
    // Those who have played in this lesson keep their names, unless they are erased.
    wall.ask(&format!("watch {room}"), "OK watching players=2 winner=Quentin");
    host.ask("forget Zoë_L", "OK erased");
    assert_eq!(wall.rows("totals", "name"), "Quentin, Absent_pupil");
    for name in ["Quentin", "Nobody"] {
        wall.ask(&format!("join {room} {name}"), "ERR room-locked reason=needs-card");
    }
    wall.ask("cards", "ERR not-host");
    host.ask("unlock", "OK unlocked");
    wall.ask(&format!("join {room} Quentin"), "ERR name-taken");
    wall.ask(&format!("join {room} Zoë_R"), "OK joined name=Zoë_R");
    server.resume(&codes[1], "OK resumed name=Zoë_R2");
}

#[test]
fn a_lesson_that_was_never_ended_is_over_next_week() {
    let mut server = Server::start();
    let Class { mut host, host_code, room, codes } = create(&server);
    host.ask("settings rounds=3", "OK settings");
    let mut pupils = [2, 0].map(|it| server.resume(&codes[it], "OK resumed"));
    race(&mut host, &mut pupils);
    assert_has(&pupils[0].json("1234").to_string(), "The round has ended");
    server.crash_and_restart();
    server.age_room(&room, 7);
    let mut host = server.resume(&host_code, "OK resumed state=lobby");
    host.ask("standings", "OK standings players=0 absent=3");
    assert_eq!(host.rows("export term", "name points"), "Zoë_L 1, Zoë_R 0, Quentin 2");
    server.resume(&codes[2], "OK resumed state=lobby");
}

#[test]
fn an_added_name_is_said_to_be_public_and_outlasts_a_rename() {
    let server = Server::start();
    let (mut host, _) = server.host("");
    assert_has(&host.json("add Tom Hill").to_string(), "Everybody will see");
    host.ask("add Aad", "OK added");
    host.ask("rename Tom_Hill Tom", "OK renamed");
    host.ask("rename Aad Ada", "OK renamed");
    assert_eq!(host.rows("export term", "name full_name"), "Tom Tom Hill, Ada Ada");
}

#[test]
fn a_class_gets_a_new_host_code_only_by_force() {
    let server = Server::start();
    let Class { host_code, room, codes, .. } = create(&server);
    assert_has(&stderr(server.command(&["rooms", "reissue", &room])), "I have a host code");
    server.resume(&host_code, "OK resumed");
    stdout(server.command(&["rooms", "reissue", &room, "--force"]));
    server.resume(&host_code, "ERR bad-resume");
    server.resume(&codes[0], "OK resumed");
}

#[test]
fn a_pasted_list_adds_each_pupil_once() {
    let server = Server::start();
    let (mut host, _) = server.host("title=\"=1+1 \x07<b>\" digits=3");
    assert_eq!(host.json("settings")["title"], "=1+1 <b>");
    host.ask("add Mary Ann", "OK added name=Mary_Ann");
    for (options, added) in [("preview", 0), ("", 3), ("", 0)] {
        for line in ["Name", "1. Lee, Ann", "2. Lee, Ann", "3. Hitler, Adolf"] {
            host.ask(&format!("paste {line}"), "OK pasted");
        }
        host.ask(&format!("enrol {options}"), &format!("OK enrolled added={added}"));
    }
    assert_eq!(
        host.rows("players", "name absent"),
        "Mary_Ann true, Ann_L true, Ann_L2 true, Adolf true"
    );
}

#[test]
fn an_erased_pupil_is_in_none_of_the_servers_files() {
    let mut server = Server::start();
    let Class { mut host, host_code, codes, .. } = create(&server);
    race(&mut host, &mut [0, 2].map(|it| server.resume(&codes[it], "OK resumed")));
    host.ask("rename Quentin Quentino", "OK renamed");
    let code = host.ask("reissue Quentino", "OK reissued").field("resume");
    server.connect().ask(&format!("resume {}", codes[2]), "ERR bad-resume");
    host.ask("forget Quentino", "OK erased");
    for file in ["bullpen.db", "bullpen.db-wal", "log"] {
        let bytes = fs::read(server.folder.path().join(file)).unwrap();
        for secret in ["Quentin", "Abara", "S-4417", &codes[0]] {
            assert!(!String::from_utf8_lossy(&bytes).contains(secret), "{secret} is in {file}");
        }
    }
    server.crash_and_restart();
    server.connect().ask(&format!("resume {code}"), "ERR bad-resume");
    let mut host = server.resume(&host_code, "OK resumed");
    assert_eq!(host.rows("export term", "name points"), "Zoë_L 2, Zoë_R 0");
}

#[test]
fn an_abridged_journal_gives_the_same_results() {
    let mut server = Server::with(&["--rate", "0"]);
    let Class { mut host, host_code, codes, .. } = create(&server);
    // Absent pupils are dealt in too, which makes the journal large in few rounds.
    (0..400).for_each(|it| _ = host.ask(&format!("add p{it}"), "OK added"));
    let mut pupils = [0, 1].map(|it| server.resume(&codes[it], "OK resumed"));
    let data = rusqlite::Connection::open(server.data()).unwrap();
    let parts =
        || data.query_row("SELECT count(*) FROM abridged_journal", [], |it| it.get::<_, u32>(0));
    for number in 0.. {
        assert!(number < 500, "the journal is never abridged");
        race(&mut host, &mut pupils);
        pupils.rotate_left(number % 2);
        if parts().unwrap() >= 4 {
            break;
        }
    }
    let results = |host: &mut Client| {
        ["export term", "export totals"].map(|it| host.ask(it, "OK export").body)
    };
    let abridged = results(&mut host);
    server.crash_and_restart();
    assert!(results(&mut server.resume(&host_code, "OK resumed")) == abridged);
    data.execute("DELETE FROM abridged_journal", []).unwrap();
    assert!(results(&mut server.resume(&host_code, "OK resumed")) == abridged);
}

#[test]
fn an_average_of_tries_leaves_out_sudoku_in_a_mixed_match() {
    let server = Server::start();
    let (mut host, room) = server.host("rounds=2");
    let mut ada = [server.join(&room, "Ada")];
    race(&mut host, &mut ada);
    let puzzle = Puzzle::new(PUZZLE1.parse().unwrap());
    let grid = format!("..{}", &puzzle.unwrap().solution().to_string()[2..]);
    host.ask(&format!("start sudoku grid={grid}"), "OK round");
    ada[0].ask("118", "OK placed");
    ada[0].ask("126", "OK won");
    assert_eq!(host.rows("totals", "solved average_tries"), "2 1.0");
}

#[test]
fn a_host_on_a_screen_sees_the_title_and_who_is_absent() {
    let server = Server::start();
    let Class { host_code, codes, .. } = create(&server);
    let mut host = Screen::open(&server);
    assert_has(&host.enter(&host_code, "0 players, 3 absent"), "Year 9");
    Screen::open(&server).enter(&codes[2], "You are in, Quentin");
    host.sees("1 player, 2 absent");
}
