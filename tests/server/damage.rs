//! A stored record that cannot be read is an error for whoever asks for it, and for nobody else.

use std::fs;

use rusqlite::Connection;

use crate::support::*;

/// Two lessons in the fixture. The first has a running Sudoku round.
const DAMAGED: &str = "PV39PP";
const SOUND: &str = "NC34JM";

fn damaged_by(sql: &str) -> Server {
    let folder = fixture("0.1.0/bullpen.db");
    let database = Connection::open(folder.path().join("bullpen.db")).unwrap();
    let sql = sql.replace("$room", &format!("(SELECT id FROM rooms WHERE code = '{DAMAGED}')"));
    assert!(database.execute(&sql, []).unwrap() > 0, "{sql}");
    drop(database);
    Server::in_folder(folder, &[])
}

#[test]
fn a_damaged_room_is_refused_harms_no_other_and_can_be_deleted() {
    let replacing = |from: &str, to: &str| {
        format!(
            "UPDATE journal SET changes = replace(changes, '{from}', '{to}') WHERE room = $room"
        )
    };
    for sql in [
        replacing("\"recipe\"", "\"game\""),
        replacing("\"seconds\":null,", ""),
        replacing("\"hints\":\"on\"", "\"hints\":\"yes\""),
        replacing("\"dealt\":[1,", "\"dealt\":[9,"),
        replacing("put 122", "put 112"),
        replacing("865192437", "865192434"),
        "UPDATE journal SET changes = CAST(x'ff00' AS TEXT) WHERE room = $room AND page = 3".into(),
        "DELETE FROM journal WHERE room = $room AND page = 8".into(),
        "DELETE FROM journal WHERE room = $room".into(),
        "UPDATE journal SET changes = '[]' WHERE room = $room AND page = 8".into(),
        "UPDATE rooms SET last_seen = -1, players = -1, opened_at = 1 << 62 WHERE id = $room"
            .into(),
    ] {
        let server = damaged_by(&sql);
        let mut client = server.connect();
        client.ask(&format!("watch {DAMAGED}"), "ERR store-failed reason=damaged");
        client.ask(&format!("watch {SOUND}"), "OK watching state=over");
        assert_has(&stderr(server.command(&["export", DAMAGED])), "damaged");
        assert_has(&stdout(server.command(&["export", SOUND])), "Zoë");
        assert_has(&stdout(server.command(&["rooms"])), DAMAGED);
        stdout(server.command(&["rooms", "delete", &DAMAGED.to_lowercase()]));
        client.ask(&format!("watch {DAMAGED}"), "ERR no-room");
    }
}

#[test]
fn the_loss_of_a_journals_last_page_is_noticed() {
    let server = Server::start();
    let (mut host, room) = server.host("");
    host.ask("lock", "OK locked");
    let sql = "DELETE FROM journal WHERE page = (SELECT max(page) FROM journal)";
    assert_eq!(Connection::open(server.data()).unwrap().execute(sql, []), Ok(1));
    assert_has(&stderr(server.command(&["export", &room])), "a page of it is missing");
}

#[test]
fn a_room_whose_code_is_damaged_can_be_deleted() {
    let server = damaged_by("UPDATE rooms SET code = 'junk' WHERE id = $room");
    stdout(server.command(&["rooms", "delete", "junk"]));
    assert!(!stdout(server.command(&["rooms"])).contains("junk"));
}

#[test]
fn a_damaged_graded_game_costs_only_its_own_students_row() {
    for change in ["game = replace(game, 'limit', 'tries')", "times = times || ' x'", "times = '1'"]
    {
        let server = damaged_by(&format!("UPDATE graded_games SET {change} WHERE student = 1"));
        let output = server.command(&["assignment", "export", "hw3"]);
        let sheet = String::from_utf8(output.stdout.clone()).unwrap();
        assert!(sheet.contains("042,Bo Ek") && !sheet.contains("007"), "{sheet}");
        assert_has(&stderr(output), "007 is left out, because a stored record is damaged");
    }
}

#[test]
fn a_backup_upgrades_neither_the_file_nor_the_copy() {
    for (name, version) in [("version1.db", 1), ("0.1.0/bullpen.db", 3)] {
        let folder = fixture(name);
        let [data, copy] = ["bullpen.db", "copy.db"].map(|name| folder.path().join(name));
        let before = fs::read(&data).unwrap();
        stdout(run(bullpen().args(["backup", text_of(&copy), "--data", text_of(&data)]), ""));
        assert!(fs::read(&data).unwrap() == before, "the file was changed");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
        let copied =
            Connection::open(copy)
                .unwrap()
                .pragma_query_value(None, "user_version", |row| row.get(0));
        assert_eq!(copied, Ok(version));
    }
}

#[test]
fn a_backup_after_a_crash_has_every_move_and_leaves_the_log_unmerged() {
    let (mut server, folder) = (Server::start(), folder_of(&[]));
    let mut player = server.connect();
    player.ask("new code=123", "OK started");
    let code = player.ask("keep", "OK kept").field("resume");
    server.kill();
    let stored = || ["db", "db-wal"].map(|it| fs::read(server.data().with_extension(it)).unwrap());
    let before = stored();
    stdout(server.command(&["backup", text_of(&folder.path().join("bullpen.db"))]));
    assert!(stored() == before, "the file was changed");
    Server::in_folder(folder, &[]).resume(&code, "OK resumed");
}
