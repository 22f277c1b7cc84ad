//! The data file, and what it keeps through a crash.

use std::fs;
use std::path::Path;

use crate::support::*;

#[test]
fn both_games_survive_a_crash_whole() {
    let mut server = Server::start();
    let mut player = server.connect();
    player.ask("keep", "ERR no-game");
    player.ask("new code=2894 tries=3", "OK started");
    player.ask("1234", "OK scored");
    let bulls = player.ask("keep", "OK kept").field("resume");
    player.ask("new puzzle=puzzle1", "OK started");
    let sudoku = player.ask("keep", "OK kept").field("resume");
    player.send("122\ncheck\nnote 14 13\n159\nundo\nshow");
    let before = [(); 6].map(|()| player.reply())[5].clone();
    player.ask("keep", &format!("OK kept resume={sudoku}"));
    server.crash_and_restart();

    let mut player = server.connect();
    player.ask(&format!("resume {}", sudoku.to_lowercase().replace('-', " ")), "OK resumed");
    assert_eq!(player.ask("show", "OK board score=-1 notes=14:13").line, before.line);
    player.ask("redo", "OK redone empty=51");
    player.ask("undo 9", &format!("OK undone moves=3 grid={PUZZLE1}"));
    let resumed = player.ask(&format!("resume {bulls}"), "OK resumed digits=4 limit=3 tries=1");
    assert_eq!(resumed.get("code"), None);
    player.ask("resume CCCCC-CCCCC-CCCCC", "ERR bad-resume");
    player.ask("2894", "OK won tries=2");
    let stored = ["db", "db-wal"].map(|it| fs::read(server.data().with_extension(it)).unwrap());
    let written = String::from_utf8_lossy(&stored.concat()).replace('-', "") + &server.log();
    assert!(!written.contains(&bulls.replace('-', "")) && !written.contains(&bulls));
}

#[test]
fn a_locked_file_is_an_error_and_play_goes_on() {
    let server = Server::start();
    let mut player = server.connect();
    player.ask("new code=123", "OK started");
    let code = player.ask("keep", "OK kept").field("resume");
    let lock = server.lock_data();
    assert_has(&player.ask("keep", "ERR store-failed").line, "locked");
    player.ask("new code=123", "OK started");
    player.ask("456", "OK scored");
    let mut other = server.resume(&code, "OK resumed tries=0");
    drop(lock);
    other.ask("keep", &format!("OK kept resume={code}"));
}

fn refusal(data: &Path) -> String {
    let before = fs::read(data).unwrap();
    let mut serve = bullpen();
    let complaint =
        stderr(run(serve.args(["--listen", "0", "--web", "off", "--data", text_of(data)]), ""));
    assert!(fs::read(data).unwrap() == before, "the file was changed");
    assert_has(&complaint, text_of(data));
    assert_has(&complaint, "--data");
    complaint
}

#[test]
fn a_file_that_cannot_be_used_is_named_and_left_as_it_is() {
    let folder = fixture("version1.db");
    let data = folder.path().join("bullpen.db");
    let sound = fs::read(&data).unwrap();
    let mut torn = sound.clone();
    torn[4096..8192].fill(0x55);
    for bytes in [&torn, &sound[..6000], b"Dear diary, this is no database at all."] {
        fs::write(&data, bytes).unwrap();
        assert_has(&refusal(&data), "damaged");
    }
    for (sql, cause) in [("user_version = 99", "newer"), ("application_id = 7", "not a Bullpen")] {
        fs::write(&data, &sound).unwrap();
        rusqlite::Connection::open(&data).unwrap().execute_batch(&format!("PRAGMA {sql}")).unwrap();
        assert_has(&refusal(&data), cause);
    }
    assert_has(&refusal(&Server::start().data()), "another Bullpen server");
}
