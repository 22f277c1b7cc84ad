//! How long each command takes through each interface, at the usual size and at ten times that.
//! It needs `openssl`.

mod support;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant};

use itertools::Itertools;
use support::{Process, field};
use tempfile::TempDir;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use tungstenite::WebSocket;

const REPEATS: usize = 31;
const INTERFACES: [&str; 5] = ["text", "JSON", "screen", "WebSocket", "TLS"];

/// A title, the lines that set it up, and the lines that are repeated, of which those that start
/// with `>` are timed. `*` repeats a line for each move of the size. `+` gives a room its class,
/// `+play` has that class play a round, `+move` has one of them guess, and `$KEY` is the latest
/// value of a field.
const JOBS: [(&str, &str, &str); 14] = [
    ("", "", ">PING|>HELP|>RULES|>PUZZLES|>COLOR off|>NEW|GIVEUP|>AGAIN|>GIVEUP"),
    ("Bulls & Cows", "NEW code=2894|*4698", ">HISTORY|>HINT"),
    ("Bulls & Cows", "NEW code=2894|*4698|2894", ">REVIEW"),
    ("Bulls & Cows", "NEW code=2894|*4698", ">KEEP|>1235"),
    ("Bulls & Cows", "NEW code=2894|*4698|KEEP|2894", ">PEEK $resume|>RESUME $resume"),
    ("Sudoku", "", ">NEW sudoku|GIVEUP|>NEW sudoku level=expert|GIVEUP"),
    (
        "Sudoku",
        "NEW puzzle=puzzle1|*126",
        ">141|>UNDO|>REDO|>NOTE 15 12|>ERASE 14|>SHOW|>CHECK|>HINT|>HISTORY",
    ),
    ("Sudoku", "NEW puzzle=puzzle1|*126|GIVEUP", ">REVIEW"),
    ("Room", "", ">HOST|>BOT|>CLOSE|>RACE with=bot|GIVEUP|>LEAVE"),
    ("Room", "HOST|+", ">JOIN $room Ada|LEAVE"),
    (
        "Room",
        "HOST teams=4 rounds=100|+|+play|+play|+play",
        ">STANDINGS|>TOTALS|>TEAMS|>PLAYERS|>EXPORT|>EXPORT json|>EXPORT totals|>WATCH $room",
    ),
    (
        "Room",
        "HOST teams=4 rounds=100|+",
        ">SETTINGS seconds=90|>START|>PAUSE|>CONTINUE|>EXTEND 5|>END|>LOCK|UNLOCK|>RENAME p1 p1|\
         >TEAM p1 2|>CLEAR",
    ),
    ("Knockout", "HOST format=knockout|+", ">START|+move|>END|>BRACKET"),
    ("Graded", "LOGIN $token|ATTEMPT|*NEW;GIVEUP", ">NEW|>HISTORY|>GIVEUP|>SCORE|>LOGIN $token"),
];

trait Duplex: Read + Write {}
impl<T: Read + Write> Duplex for T {}

enum Connection {
    Lines(BufReader<Box<dyn Duplex>>),
    Socket(Box<WebSocket<TcpStream>>),
}

fn tcp(address: SocketAddr) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_nodelay(true).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    stream
}

impl Connection {
    /// It uses TLS if the folder has a certificate.
    fn open(server: &Process, folder: &TempDir) -> Self {
        let Ok(cert) = CertificateDer::from_pem_file(folder.path().join("cert.pem")) else {
            return Self::Lines(BufReader::new(Box::new(tcp(server.address))));
        };
        let mut roots = RootCertStore::empty();
        roots.add(cert).unwrap();
        #[allow(deprecated, reason = "it is the provider that the server has")]
        let config = ClientConfig::builder_with_provider(ring::default_provider().into());
        let config = config.with_safe_default_protocol_versions().unwrap();
        let config = config.with_root_certificates(roots).with_no_client_auth();
        let tls = ClientConnection::new(Arc::new(config), server.address.ip().into()).unwrap();
        Self::Lines(BufReader::new(Box::new(StreamOwned::new(tls, tcp(server.address)))))
    }

    fn send(&mut self, line: &str) {
        match self {
            Self::Lines(it) => it.get_mut().write_all(format!("{line}\n").as_bytes()).unwrap(),
            Self::Socket(it) => it.send(line.into()).unwrap(),
        }
    }

    /// The last line of the next reply, in text or JSON.
    fn reply(&mut self) -> String {
        let is_reply = |line: &String| {
            ["OK", "ERR", r#"{"status":"ok""#, r#"{"status":"err""#]
                .iter()
                .any(|start| line.starts_with(start))
        };
        let next = || match self {
            Self::Lines(it) => it.lines().next().unwrap().unwrap(),
            Self::Socket(it) => it.read().unwrap().to_string(),
        };
        std::iter::repeat_with(next).find(is_reply).unwrap()
    }

    fn ask(&mut self, line: &str) -> String {
        self.send(line);
        let reply = self.reply();
        assert!(reply.starts_with("OK") || reply.contains(r#""ok""#), "{line}: {reply}");
        reply
    }

    /// A screen has no line that ends a reply, so this goes until it is quiet, and returns when it
    /// last drew.
    fn drawn(&mut self, socket: &TcpStream, quiet: Duration) -> Instant {
        let (Self::Lines(it), mut last) = (self, Instant::now()) else { unreachable!() };
        socket.set_read_timeout(Some(quiet)).unwrap();
        while it.read(&mut [0; 1 << 16]).is_ok_and(|size| size > 0) {
            last = Instant::now();
        }
        last
    }
}

/// Returns the median time of each line that is timed.
fn time(interface: &str, (_, set_up, repeated): (&str, &str, &str), scale: usize) -> Vec<Duration> {
    let folder = support::scratch();
    let tls = (interface == "TLS").then(|| support::tls_options(&folder));
    let options = tls.iter().flatten().map(String::as_str).chain(["--rate", "0", "--web", "0"]);
    let server = Process::bullpen(&folder, &options.collect_vec());
    let screen = (interface == "screen").then(|| tcp(server.address));
    let mut own = match (&screen, server.web) {
        (Some(it), _) => Connection::Lines(BufReader::new(Box::new(it.try_clone().unwrap()))),
        (_, Some(web)) if interface == "WebSocket" => {
            let socket = tungstenite::client(format!("ws://{web}/ws"), tcp(web)).unwrap().0;
            Connection::Socket(Box::new(socket))
        }
        _ => Connection::open(&server, &folder),
    };
    let (mut fields, mut class) = (format!("token={}", support::enrol(&folder, 1)[0]), Vec::new());
    let fill = |line: &str, fields: &str| match line.split_once('$') {
        Some((start, rest)) => {
            let (key, end) = rest.split_once(' ').unwrap_or((rest, ""));
            format!("{start}{} {end}", field(fields, key))
        }
        None => line.into(),
    };
    for line in set_up.split_terminator('|') {
        if line == "+" {
            class.extend((0..30 * scale).map(|number| {
                let mut player = Connection::open(&server, &folder);
                player.ask(&format!("JOIN {} p{number}", field(&fields, "room")));
                player
            }));
        } else if line == "+play" {
            own.ask("START code=2894 codes=same");
            for guess in ["1235", "4698", "7890", "3456", "2894"] {
                class.iter_mut().for_each(|player| _ = player.ask(guess));
            }
        } else {
            let times = if line.starts_with('*') { 10 * scale } else { 1 };
            for line in
                std::iter::repeat_n(line.trim_start_matches('*').split(';'), times).flatten()
            {
                fields = format!("{} {fields}", own.ask(&fill(line, &fields)));
            }
        }
    }
    match &screen {
        Some(socket) => {
            own.send("PLAY");
            own.drawn(socket, Duration::from_millis(50));
        }
        None if matches!(interface, "JSON" | "WebSocket") => _ = own.ask("MODE json"),
        None => {}
    }
    let lines = repeated.split('|').collect_vec();
    let mut times = vec![Vec::new(); lines.len()];
    for _ in 0..REPEATS {
        for (line, times) in lines.iter().zip(&mut times) {
            if *line == "+move" {
                class[0].ask("1234");
                continue;
            }
            let (line, start) = (fill(line.trim_start_matches('>'), &fields), Instant::now());
            times.push(match &screen {
                Some(socket) => {
                    own.send(&line);
                    own.drawn(socket, Duration::from_millis(12)) - start
                }
                None => {
                    own.ask(&line);
                    start.elapsed()
                }
            });
        }
    }
    let timed = lines.iter().zip(times).filter(|(line, _)| line.starts_with('>'));
    timed.map(|(_, times)| times.into_iter().sorted().nth(REPEATS / 2).unwrap()).collect()
}

fn main() {
    println!("{:36}{}", "Microseconds", INTERFACES.iter().map(|it| format!("{it:>14}")).join(""));
    for job in JOBS.into_iter().filter(|job| job.0.contains(&support::filter())) {
        // A screen's START counts three seconds down, and `screens` measures its rounds.
        let applies = |interface| interface != "screen" || !job.2.contains(">START");
        let columns =
            INTERFACES.map(|it| applies(it).then(|| [1, 10].map(|scale| time(it, job, scale))));
        for (row, line) in job.2.split('|').filter_map(|it| it.strip_prefix('>')).enumerate() {
            let cell = |column: &Option<[Vec<Duration>; 2]>| match column {
                Some([usual, tenfold]) => {
                    format!("{:>8}{:>6}", usual[row].as_micros(), tenfold[row].as_micros())
                }
                None => " ".repeat(14),
            };
            println!(
                "{:36}{}",
                format!("{} {line}", job.0).trim(),
                columns.iter().map(cell).join("")
            );
        }
    }
}
