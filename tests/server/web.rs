//! The web port, without a browser.

use std::net::TcpStream;
use std::time::Duration;

use tungstenite::client::IntoClientRequest;
use tungstenite::{ClientRequestBuilder, Message, WebSocket};

use crate::support::*;

const PAGES: &str = "Pages on http://";

pub fn get(server: &Server, path: &str, host: &str) -> String {
    request(server, &format!("GET {path}"), &format!("Host: {host}"))
}

fn request(server: &Server, line: &str, headers: &str) -> String {
    let mut client = Client::connect(server.address_of(PAGES));
    client.write(format!("{line} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n"));
    client.rest()
}

fn socket(server: &Server, origin: Option<&str>) -> Option<WebSocket<TcpStream>> {
    socket_with(server, origin.map(|it| ("origin", it)))
}

pub fn socket_with(server: &Server, header: Option<(&str, &str)>) -> Option<WebSocket<TcpStream>> {
    let address = server.address_of(PAGES);
    let mut request = format!("ws://{address}/ws").into_client_request().unwrap();
    request.headers_mut().extend(header.map(|(name, value)| {
        (name.parse::<tungstenite::http::HeaderName>().unwrap(), value.parse().unwrap())
    }));
    tungstenite::client(request, TcpStream::connect(address).unwrap())
        .ok()
        .map(|(socket, _)| socket)
}

#[test]
fn a_websocket_carries_the_same_lines_one_to_a_message() {
    let server = Server::start();
    let mut socket = socket(&server, None).unwrap();
    for line in ["new code=123", &"x".repeat(2000), "", "456\r\n", "history", "quit"] {
        socket.send(Message::text(line)).unwrap();
    }
    for start in [
        "* hello",
        "OK started",
        "ERR line-too-long",
        "OK scored",
        "| try",
        "| 1",
        "OK history",
        "OK bye",
    ] {
        let line = socket.read().unwrap().into_text().unwrap();
        assert!(line.starts_with(start) && !line.contains(['\r', '\n']), "{line}");
    }
    assert!(socket.read().unwrap().is_close());
    assert!(!server.log().contains("code=123") && !server.log().contains("payload"));
}

#[test]
fn long_replies_come_whole_between_pongs() {
    let server = Server::with(&["--rate", "0"]);
    let mut socket = socket(&server, None).unwrap();
    for line in ["mode json", "new code=123"].into_iter().chain(std::iter::repeat_n("456", 20_000))
    {
        socket.send(Message::text(line)).unwrap();
        while socket.read().unwrap().to_text().unwrap().starts_with('*') {}
    }
    for _ in 0..10 {
        socket.send(Message::text("history")).unwrap();
        socket.send(Message::Ping("there?".into())).unwrap();
    }
    let texts = std::iter::repeat_with(|| socket.read().unwrap()).filter(|it| !it.is_pong());
    for text in texts.take(10) {
        let reply: serde_json::Value = serde_json::from_str(text.to_text().unwrap()).unwrap();
        assert_eq!(reply["rows"][19_999]["try"], 20_000);
    }
    assert_has(&get(&server, "/ws", "localhost"), "400 Bad Request");
}

#[test]
fn a_websocket_that_reads_no_pongs_is_no_longer_read() {
    let server = Server::start();
    let mut socket = socket(&server, None).unwrap();
    socket.get_ref().set_write_timeout(Some(Duration::from_millis(500))).unwrap();
    // Far more than the buffers of both sockets hold.
    let mut pings = std::iter::repeat_n(Message::Ping(vec![0; 125].into()), 1_000_000);
    assert!(pings.any(|ping| socket.write(ping).is_err()));
    server.connect().ask("ping", "OK pong");
}

#[test]
fn other_sites_and_rebound_names_are_refused() {
    let server = Server::with(&["--allow-host", "games.example"]);
    let own = format!("http://{}", server.address_of(PAGES));
    for (origin, is_let_in) in [
        (&*own, true),
        ("http://evil.example", false),
        ("null", false),
        ("http://127.0.0.1:1", false),
    ] {
        assert_eq!(socket(&server, Some(origin)).is_some(), is_let_in, "{origin}");
    }
    for (host, status) in [
        ("localhost:1", "200"),
        ("[::1]", "200"),
        ("Games.example", "200"),
        ("evil.example", "403"),
    ] {
        assert!(get(&server, "/", host).starts_with(&format!("HTTP/1.1 {status}")), "{host}");
    }
}

#[test]
fn pages_come_with_a_strict_policy_and_directions_for_the_class() {
    let server = Server::start();
    for path in ["/", "/host", "/screen?room=KM47PX", "/qr/KM47PX"] {
        let page = get(&server, path, "localhost");
        assert!(page.starts_with("HTTP/1.1 200"), "{page}");
        assert_has(&page, "content-security-policy: default-src 'none'; script-src 'self';");
    }
    let policy = "connect-src 'self' ws://10.0.0.7:81 wss://10.0.0.7:81\r\n";
    assert_has(&get(&server, "/", "a;b@10.0.0.7:81"), policy);
    assert!(get(&server, "/../mod.rs", "localhost").starts_with("HTTP/1.1 404"));
    for path in ["/../Cargo.toml", "/protocol.d.ts"] {
        assert!(get(&server, path, "localhost").starts_with("HTTP/1.1 404"), "{path}");
    }
    assert_has(
        &get(&server, "/where", "localhost"),
        &format!(r#""port":{},"shared":false"#, server.port()),
    );
    assert_has(&get(&server, "/where", "192.0.2.1:80"), r#""url":"http://192.0.2.1:80/""#);
}

/// The version that a page's HTML says that it has.
fn version_of(server: &Server, path: &str) -> String {
    let html = get(server, path, "localhost");
    html.split_once("data-version=\"").unwrap().1.split_once('"').unwrap().0.into()
}

#[test]
fn a_page_is_checked_on_each_visit_and_its_compressed_files_are_kept_for_good() {
    let server = Server::start();
    let head = |path: &str, header: &str| {
        request(&server, &format!("HEAD {path}"), &format!("Host: localhost\r\n{header}"))
    };
    for path in ["/", "/host", "/screen"] {
        let version = version_of(&server, path);
        let unchanged = head(path, &format!("If-None-Match: W/\"{version}\""));
        assert!(unchanged.starts_with("HTTP/1.1 304"), "{unchanged}");
        assert_has(&unchanged, "cache-control: no-cache");
        assert!(head(path, "If-None-Match: W/\"player-0\"").starts_with("HTTP/1.1 200"));
        for extension in ["js", "css", "svg"] {
            let asset = format!("/assets/{version}.{extension}");
            assert_has(&get(&server, path, "localhost"), &asset);
            let compressed = head(&asset, "Accept-Encoding: br, gzip;q=0.8");
            assert!(
                compressed.contains("content-encoding: gzip") && compressed.contains("immutable")
            );
            assert!(!head(&asset, "Accept-Encoding: gzip;q=0").contains("content-encoding"));
        }
    }
    assert!(get(&server, "/assets/player-0.js", "localhost").starts_with("HTTP/1.1 404"));
}

#[test]
fn a_page_of_another_version_is_told_to_reload() {
    let server = Server::start();
    let version = version_of(&server, "/host");
    for (offered, answer) in [(&*version, &*version), ("host-0", "reload")] {
        let address = server.address_of(PAGES);
        let request = ClientRequestBuilder::new(format!("ws://{address}/ws").parse().unwrap())
            .with_sub_protocol(offered)
            .with_sub_protocol("reload");
        let (_, response) =
            tungstenite::client(request, TcpStream::connect(address).unwrap()).unwrap();
        assert_eq!(response.headers()["sec-websocket-protocol"], answer);
    }
}

#[test]
fn a_rooms_code_is_an_address_even_with_a_slip_in_it() {
    let server = Server::start();
    for path in ["/KM4PX7RT3", "/km4-px7-rt3/", "/KM4%20PX7%20RT3", "/KM4PX7R0", "/KM47PX"] {
        assert_eq!(version_of(&server, path), version_of(&server, "/"), "{path}");
    }
    assert!(get(&server, "/favicon.ico", "localhost").starts_with("HTTP/1.1 404"));
}
