//! The nginx and Caddy configurations in `docs/operating.md`, run on loopback with other ports.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use socket2::{Domain, Socket, Type};
use tempfile::TempDir;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use tungstenite::{ClientRequestBuilder, Message, WebSocket};

use crate::support::*;
use crate::tls::certificate;

const NAME: &str = "games.example.edu";

type TlsStream = StreamOwned<ClientConnection, TcpStream>;

/// The document's code blocks in this language.
fn blocks(language: &str) -> Vec<String> {
    let page = fs::read_to_string(project_file("docs/operating.md")).unwrap();
    let fence = format!("```{language}\n");
    page.split(&fence).skip(1).map(|rest| rest.split("```").next().unwrap().into()).collect()
}

/// Makes each replacement, and fails if the text has nothing for one to replace.
fn adapt(text: &str, replacements: &[(&str, &str)]) -> String {
    replacements.iter().fold(text.into(), |text, (old, new)| {
        assert_has(&text, old);
        text.replace(old, new)
    })
}

/// A server, and the proxy in front of it once that has been started.
struct Site {
    server: Server,
    folder: TempDir,
    cert: String,
    key: String,
    /// The proxy's addresses for HTTP, HTTPS and the line port.
    addresses: [SocketAddr; 3],
    url: String,
    proxy: Option<Child>,
}

impl Site {
    fn new() -> Self {
        // Neither proxy can be given port 0, so these ports are found first and then let go.
        let listeners = [(); 3].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let addresses = listeners.each_ref().map(|it| it.local_addr().unwrap());
        let url = format!("https://{NAME}:{}", addresses[1].port());
        let options = format!("--public-url {url} --proxy 127.0.0.1 --max-connections 10");
        let server = Server::with(&Vec::from_iter(options.split(' ')));
        let folder = folder_of(&[]);
        let [cert, key] = certificate(&folder, &format!("DNS:{NAME}"));
        Self { server, folder, cert, key, addresses, url, proxy: None }
    }

    fn web_port(&self) -> String {
        self.server.address_of("Web port on ").to_string()
    }

    /// Starts the proxy on a file named `config`, and waits until its log says `ready`.
    fn start(&mut self, command: &mut Command, config: &str, ready: &str) {
        fs::write(self.folder.path().join("config"), config).unwrap();
        command.current_dir(&self.folder).env_clear().env("HOME", self.folder.path());
        let proxy = self.proxy.insert(command.stderr(Stdio::piped()).spawn().unwrap());
        let (mut reader, mut log) = (BufReader::new(proxy.stderr.as_mut().unwrap()), String::new());
        while !log.contains(ready) {
            assert!(reader.read_line(&mut log).unwrap() > 0, "{log}");
        }
    }

    /// A TLS connection to the proxy from the address 127.0.0.`client`.
    fn connect(&self, client: u8, address: SocketAddr) -> TlsStream {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.bind(&SocketAddr::from(([127, 0, 0, client], 0)).into()).unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        socket.connect(&address.into()).unwrap();
        let mut roots = RootCertStore::empty();
        roots.add(CertificateDer::from_pem_file(&self.cert).unwrap()).unwrap();
        #[allow(deprecated, reason = "this is the provider that the server uses")]
        let config = ClientConfig::builder_with_provider(ring::default_provider().into())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_root_certificates(roots)
            .with_no_client_auth();
        let tls = ClientConnection::new(Arc::new(config), NAME.try_into().unwrap()).unwrap();
        StreamOwned::new(tls, socket.into())
    }

    /// A page's WebSocket, which claims to come from the address 192.0.2.`claimed`.
    fn socket(&self, client: u8, claimed: u8) -> WebSocket<TlsStream> {
        let address = format!("{}/ws", self.url.replace("https", "wss"));
        let request = ClientRequestBuilder::new(address.parse().unwrap())
            .with_header("Origin", &self.url)
            .with_header("X-Forwarded-For", format!("192.0.2.{claimed}"));
        tungstenite::client(request, self.connect(client, self.addresses[1])).unwrap().0
    }

    fn check_pages(&self) {
        let request = format!("GET /where HTTP/1.0\r\nHost: {NAME}\r\n\r\n");
        let reply = exchange(self.connect(2, self.addresses[1]), &request, "}");
        assert_has(&reply, &format!(r#""url":"{}/""#, self.url));
        assert_has(&reply, &format!("connect-src 'self' {}\r\n", self.url.replace("https", "wss")));

        let hears = |socket: &mut WebSocket<_>, text| {
            assert_has(socket.read().unwrap().to_text().unwrap(), text);
        };
        let mut sockets = Vec::from_iter((0..10).map(|claimed| self.socket(2, claimed)));
        sockets.iter_mut().for_each(|socket| hears(socket, "* hello"));
        for (line, reply) in [("new code=123", "OK started"), ("123", "OK won")] {
            sockets[0].send(Message::text(line)).unwrap();
            hears(&mut sockets[0], reply);
        }
        // One client has filled the server, whatever it claimed, and another gets the reserve.
        hears(&mut self.socket(2, 10), "* bye reason=full");
        hears(&mut self.socket(3, 0), "* hello");
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        if let Some(proxy) = &mut self.proxy {
            let _ = proxy.kill();
            let _ = proxy.wait();
        }
    }
}

/// Sends the request, and reads until the reply holds `end`.
fn exchange(mut stream: impl Read + Write, request: &str, end: &str) -> String {
    stream.write_all(request.as_bytes()).unwrap();
    let (mut reply, mut buffer) = (String::new(), [0; 4096]);
    while !reply.contains(end) {
        let count = stream.read(&mut buffer).expect(&reply);
        assert!(count > 0, "{reply}");
        reply += &String::from_utf8_lossy(&buffer[..count]);
    }
    reply
}

#[test]
fn the_documented_nginx_configuration_works() {
    let mut site = Site::new();
    let [http, https, lines] = site.addresses;
    let [pages, stream] = &blocks("nginx")[..] else { panic!("expected two nginx blocks") };
    let own_files = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|kind| format!("{kind}_temp_path {kind};"))
        .concat();
    let whole = format!(
        "load_module /usr/lib/nginx/modules/ngx_stream_module.so;
         daemon off; master_process off; pid pid; error_log stderr notice; events {{}}
         http {{ access_log off; {own_files}\n{pages} }}\n{stream}"
    );
    let config = adapt(
        &whole,
        &[
            ("listen [::]", "# listen [::]"),
            ("listen 80;", &format!("listen {http};")),
            ("listen 443 ", &format!("listen {https} ")),
            ("listen 2894 ", &format!("listen {lines} ")),
            ("127.0.0.1:2895;", &format!("{};", site.web_port())),
            ("127.0.0.1:2893;", &format!("{};", site.server.address)),
            (&format!("/etc/letsencrypt/live/{NAME}/fullchain.pem"), &site.cert),
            (&format!("/etc/letsencrypt/live/{NAME}/privkey.pem"), &site.key),
        ],
    );
    site.start(Command::new("/usr/sbin/nginx").args(["-p", ".", "-c", "config"]), &config, "OS: ");

    let moved = format!("Location: https://{NAME}/host");
    exchange(TcpStream::connect(http).unwrap(), "GET /host HTTP/1.0\r\n\r\n", &moved);
    site.check_pages();
    exchange(site.connect(2, lines), "new code=123\n123\n", "OK won");
}

#[test]
fn the_documented_caddy_configuration_works() {
    let mut site = Site::new();
    let [pages] = &blocks("caddyfile")[..] else { panic!("expected one Caddy block") };
    // Caddy is given a certificate, and everything that would make a request elsewhere is off.
    let start = format!(
        "{{\nadmin off\nauto_https off\nocsp_stapling off\n}}\n{} {{\nbind 127.0.0.1\ntls {} {}",
        site.url, site.cert, site.key
    );
    let config =
        adapt(pages, &[("127.0.0.1:2895", &site.web_port()), (&format!("{NAME} {{"), &start)]);
    let mut caddy = Command::new("/usr/bin/caddy");
    caddy.args(["run", "--adapter", "caddyfile", "--config", "config"]);
    site.start(&mut caddy, &config, "serving initial configuration");
    site.check_pages();
}
