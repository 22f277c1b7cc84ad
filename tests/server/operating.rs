//! What an operator uses.

use std::fs;

use crate::support::*;
use crate::web::get;

#[test]
fn the_health_page_counts_connections_and_rooms() {
    let server = Server::start();
    let (_host, _player) = (server.host(""), server.connect());
    assert_has(&get(&server, "/healthz", "localhost"), r#"{"connections":2,"rooms":1,"tasks":"#);
}

#[test]
fn the_log_can_be_json() {
    let server = Server::with(&["--log-format", "json"]);
    server.connect();
    let first: serde_json::Value =
        serde_json::from_str(server.log_with("level").lines().next().unwrap()).unwrap();
    assert!(first["level"].is_string());
}

#[test]
fn a_backup_of_a_running_server_opens_and_replaces_nothing() {
    let (server, folder) = (Server::start(), folder_of(&[]));
    let mut player = server.connect();
    player.ask("new code=123", "OK started");
    let code = player.ask("keep", "OK kept").field("resume");
    let copy = folder.path().join("bullpen.db");
    stdout(server.command(&["backup", text_of(&copy)]));
    assert_has(&stderr(server.command(&["backup", text_of(&server.data())])), "exists");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    Server::in_folder(folder, &[]).resume(&code, "OK resumed").ask("123", "OK won");
}

#[test]
fn kept_games_are_counted_and_only_old_ones_are_deleted() {
    let server = Server::start();
    let mut player = server.connect();
    player.ask("new", "OK started");
    let code = player.ask("keep", "OK kept").field("resume");
    let kept = |options: &[&str]| stdout(server.command(&[&["kept"], options].concat()));
    assert_eq!(kept(&[]), "1 kept game\n");
    assert_eq!(kept(&["delete", "--older-than", "1"]), "Deleted 0 kept games\n");
    server.resume(&code, "OK resumed");
    assert_eq!(kept(&["delete", "--older-than", "0"]), "Deleted 1 kept game\n");
    server.resume(&code, "ERR bad-resume");
}
