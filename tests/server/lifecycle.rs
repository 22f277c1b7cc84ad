//! Starting and stopping the server.

use crate::support::*;

#[test]
fn the_banner_gives_the_line_to_type() {
    let server = Server::start();
    assert_has(&server.banner, &format!("nc 127.0.0.1 {}\n", server.port()));
}

#[test]
fn lan_listens_everywhere_and_names_an_address_that_can_be_typed() {
    let server = Server::with(&["serve", "--lan"]);
    assert_has(&server.banner, "Listening on 0.0.0.0:");
    assert!(!server.banner.contains("nc 0.0.0.0"));
    server.connect();
}

#[test]
fn a_port_in_use_gets_advice() {
    let server = Server::start();
    let complaint = stderr(run(bullpen().args(["--listen", &server.address.to_string()]), ""));
    assert_has(&complaint, "already in use");
    assert_has(&complaint, "--listen");
}

#[cfg(unix)]
#[test]
fn a_signal_says_goodbye_to_everybody() {
    for signal in ["INT", "TERM"] {
        let mut server = Server::start();
        let (host, room) = server.host("");
        let mut waiting = server.join(&room, "Ann");
        waiting.send("wait");
        let clients = [server.connect(), host, waiting];
        server.signal(signal);
        for mut client in clients {
            client.event("* bye reason=shutdown");
            assert_eq!(client.rest(), "");
        }
        assert!(server.wait().success());
    }
}

#[test]
fn the_log_holds_no_secret() {
    let server = Server::start();
    let (mut host, room) = server.host("code=97531");
    let mut ann = server.join(&room, "Ann");
    host.ask("start", "OK round");
    ann.ask("97531", "OK won");
    let log = server.log_with("connected");
    assert_has(&log, "connected");
    assert!(!log.split([' ', '=', '"', '(', ')']).any(|word| word.trim() == "97531"), "{log}");
}

#[cfg(unix)]
#[test]
fn a_stopped_servers_file_holds_everything_on_its_own() {
    let (mut server, elsewhere) = (Server::start(), folder_of(&[]));
    let mut player = server.connect();
    player.ask("new code=123", "OK started");
    let code = player.ask("keep", "OK kept").field("resume");
    drop(player);
    server.signal("TERM");
    server.wait();
    std::fs::copy(server.data(), elsewhere.path().join("bullpen.db")).unwrap();
    Server::in_folder(elsewhere, &[]).resume(&code, "OK resumed");
}
