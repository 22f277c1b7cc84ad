//! What an operator uses.

use std::fs;

use qrcode::QrCode;
use qrcode::render::svg;

use crate::support::*;
use crate::web::get;

#[test]
fn the_health_page_counts_connections_and_rooms() {
    let server = Server::start();
    let (_host, _player) = (server.host(""), server.connect());
    assert_has(&get(&server, "/healthz", "localhost"), r#"{"connections":2,"rooms":1,"tasks":"#);
}

const BEHIND_PROXY: [&str; 4] =
    ["--public-url", "https://games.example.edu:8443", "--proxy", "127.0.0.1"];

/// What the web port answers to a proxy that sends this `Host`, and any headers after it.
fn through_proxy(server: &Server, path: &str, host: &str) -> String {
    let mut proxy = Client::connect(server.address_of("Web port on "));
    proxy.write(format!("GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n"));
    proxy.rest()
}

#[test]
fn the_public_url_is_given_out_whichever_host_the_proxy_sends() {
    let server = Server::with(&BEHIND_PROXY);
    assert_has(&server.banner, "open: https://games.example.edu:8443/host");
    let link = QrCode::new("https://games.example.edu:8443/?room=KM4PX7RT3").unwrap();
    for host in ["127.0.0.1:2895", "192.0.2.1:2895", "games.example.edu", "games.example.edu:8443"]
    {
        let get = |path| through_proxy(&server, path, host);
        assert_has(&get("/"), "connect-src 'self' wss://games.example.edu:8443\r\n");
        assert_has(&get("/where"), r#""url":"https://games.example.edu:8443/""#);
        assert_has(&get("/qr/KM4PX7RT3"), &link.render::<svg::Color>().build());
    }
}

#[test]
fn only_the_public_urls_own_pages_get_through_a_proxy() {
    let server = Server::with(&BEHIND_PROXY);
    for (origin, status) in [
        ("https://games.example.edu:8443", "200 OK"),
        ("https://games.example.edu:9443", "403 Forbidden"),
        ("http://games.example.edu:8443", "403 Forbidden"),
        ("https://other.example.edu:8443", "403 Forbidden"),
    ] {
        for host in ["127.0.0.1:2895", "games.example.edu"] {
            let headers = format!("{host}\r\nOrigin: {origin}");
            assert_has(&through_proxy(&server, "/where", &headers), status);
        }
    }
}

#[test]
fn a_line_port_on_loopback_is_not_given_out_behind_a_proxy() {
    let server = Server::with(&BEHIND_PROXY);
    let local = format!("To play on this machine, type: nc 127.0.0.1 {}", server.port());
    assert_has(&server.banner, &local);
    assert_has(&through_proxy(&server, "/bots", "localhost"), "no address for bots");
    assert_has(&through_proxy(&server, "/where", "localhost"), r#""host":null"#);
}

#[test]
fn a_line_port_that_the_proxy_passes_on_is_given_out() {
    let public = ["--public-tcp", "tls://lines.example.edu:992"];
    let server = Server::with(&[&BEHIND_PROXY[..], &public].concat());
    let get = |path| through_proxy(&server, path, "localhost");
    assert_has(&server.banner, "type: openssl s_client -quiet -connect lines.example.edu:992");
    assert_has(&get("/bots"), "python3 bot.py lines.example.edu 992 --tls");
    assert_has(&get("/bots"), "OPENSSL:lines.example.edu:992 &amp;\n./bot 127.0.0.1 2894<");
    assert_has(&get("/where"), r#""host":"lines.example.edu","port":992,"shared":true,"tls":true"#);
}

#[test]
fn without_a_public_url_links_follow_the_proxys_headers() {
    let server = Server::with(&["--allow-host", "games.example.edu", "--proxy", "127.0.0.1"]);
    let get = |path| get(&server, path, "games.example.edu\r\nX-Forwarded-Proto: https");
    assert_has(&get("/where"), r#""url":"https://games.example.edu/""#);
    assert_has(&get("/bots"), "no address for bots");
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
