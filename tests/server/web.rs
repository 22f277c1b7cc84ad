//! The web port, without a browser.

use std::net::TcpStream;
use std::time::Duration;

use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use crate::support::*;

const PAGES: &str = "Pages on http://";

pub fn get(server: &Server, path: &str, host: &str) -> String {
    let mut client = Client::connect(server.address_of(PAGES));
    client.write(format!("GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n"));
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
