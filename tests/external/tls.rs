//! TLS on both ports, through `openssl` and Python's `ssl`.

use std::process::Command;

use crate::support::*;

const PYTHON_CLIENT: &str = "
import socket, ssl, sys, urllib.request
context = ssl.create_default_context(cafile=sys.argv[1])
lines = context.wrap_socket(socket.create_connection(('127.0.0.1', sys.argv[2])), server_hostname='127.0.0.1')
lines.sendall(b'new code=123\\n123\\nquit\\n')
print(lines.makefile().read())
opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=context))
print(opener.open(f'https://{sys.argv[3]}/where').read())
";

/// The paths of a new certificate for these names, and of its key.
pub fn certificate(folder: &tempfile::TempDir, names: &str) -> [String; 2] {
    let [cert, key] = ["cert.pem", "key.pem"].map(|it| text_of(&folder.path().join(it)).to_owned());
    let request = format!(
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName={names} \
         -addext basicConstraints=CA:FALSE"
    );
    let mut openssl = Command::new("openssl");
    stdout(run(openssl.args(request.split(' ')).args(["-out", &cert, "-keyout", &key]), ""));
    [cert, key]
}

#[test]
fn the_banner_gives_a_name_that_the_certificate_is_valid_for() {
    let folder = folder_of(&[]);
    let [cert, key] = certificate(&folder, "DNS:*.example.edu,DNS:example.edu");
    for (allowed, name) in
        [("games.example.edu", "games.example.edu"), ("other.test", "example.edu")]
    {
        let server =
            Server::with(&["--tls-cert", &cert, "--tls-key", &key, "--allow-host", allowed]);
        assert_has(&server.banner, &format!("Pages on https://{name}:"));
        assert_has(&server.banner, &format!("-connect {name}:{}", server.port()));
    }
}

#[test]
fn both_ports_speak_tls() {
    let folder = folder_of(&[]);
    let paths = certificate(&folder, "IP:127.0.0.1");
    let [cert, key] = paths.each_ref().map(String::as_str);
    let server = Server::with(&["--tls-cert", cert, "--tls-key", key]);

    let mut plain = Client::connect(server.address);
    assert!(plain.try_ask("ping\nping").is_none());
    let typed = server.banner.split("To play, type: openssl ").nth(1).unwrap().split_whitespace();
    let shown = stdout(run(
        Command::new("openssl").args(typed).args(["-CAfile", cert, "-verify_return_error"]),
        "ping\nquit\n",
    ));
    assert_has(&shown, "OK pong\r\nOK bye");

    let web = server.address_of("Pages on https://").to_string();
    let shown =
        stdout(run(interpreter().args(["-c", PYTHON_CLIENT, cert, &server.port(), &web]), ""));
    assert_has(&shown, "OK won");
    assert_has(&shown, r#""tls":true"#);
    let mut bot = python("scripts/bot.py");
    bot.args(["127.0.0.1", &server.port(), "--tls", "--games", "1"]).env("SSL_CERT_FILE", cert);
    assert_has(&stdout(run(&mut bot, "")), "won in");
    let swapped = ["--listen", "0", "--web", "off", "--tls-cert", key, "--tls-key", cert];
    assert_has(&stderr(server.command(&swapped)), "no PEM certificate in");
}
