//! What a pupil does to stop a lesson, to make others wait, or to use up the memory.

use std::time::Duration;

use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::sleep;

use self::Then::{HangUpAndComeAgain, Repeat, Stay};
use crate::support::{Client, all, field};
use crate::{Ports, SCHOOL, connect, socket_at};

const UPGRADE: &[u8] = b"GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n\
    Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";

/// What some of the pupil's connections do. In a line, `$ROOM` stands for the room that they attack,
/// `$HOST` for the code of a room that the pupil hosts, and `$KEY` for a key of the connection's
/// own. A line that starts with `20*` is sent that many times.
#[derive(Clone, Copy)]
struct Crowd {
    connections: usize,
    opening: &'static str,
    then: Then,
    reads: bool,
    is_browser: bool,
}

#[derive(Clone, Copy)]
enum Then {
    Stay,
    /// Sends this for as long as the server takes it.
    Repeat(&'static str),
    HangUpAndComeAgain,
}

#[derive(Clone, Copy)]
pub struct Flood {
    pub name: &'static str,
    crowds: &'static [Crowd],
    addresses: u8,
    /// What the host of the pupil's room repeats.
    by_host: &'static [&'static str],
    /// Before the flood, the pupil's room plays this many rounds with 2,000 seats.
    earlier_rounds: usize,
    /// If this is set, the lesson at the pupil's address opens first, with these options, and is
    /// the room that is attacked.
    pub lesson_options: Option<&'static str>,
}

const fn crowd(connections: usize, opening: &'static str, then: Then) -> Crowd {
    Crowd { connections, opening, then, reads: true, is_browser: false }
}

const fn deaf(connections: usize, opening: &'static str, then: Then) -> Crowd {
    Crowd { reads: false, ..crowd(connections, opening, then) }
}

const fn flood(name: &'static str, crowds: &'static [Crowd]) -> Flood {
    Flood { name, crowds, addresses: 1, by_host: &[], earlier_rounds: 0, lesson_options: None }
}

const ROOMS_OF_BOTS: Crowd =
    crowd(7000, "HOST puzzle=puzzle1 codes=each\n20*BOT", Repeat("START\nEND"));
const SUDOKUS: &[&str] = &["START sudoku codes=each", "END"];
const UNREAD_TABLES: Crowd =
    deaf(7000, "MODE json\nJOIN $ROOM\nWATCH $ROOM", Repeat("STANDINGS\nTOTALS"));
const SCREENS: Crowd = crowd(7000, "JOIN $ROOM\nPLAY 400x120", Repeat("STANDINGS"));

pub const FLOODS: [Flood; 24] = [
    flood("Solo games of 680 guesses", &[crowd(9000, "NEW code=2894\n680*4698", Stay)]),
    flood("Endless solo guesses", &[crowd(9900, "NEW code=2894", Repeat("4698"))]),
    flood(
        "Endless guesses in rooms of one",
        &[crowd(9000, "RACE with=bot tries=50000", Repeat("4698"))],
    ),
    Flood {
        lesson_options: Some("codes=players"),
        ..flood(
            "Seats in a duel that repeat SECRET",
            &[crowd(100, "JOIN $ROOM", Repeat("SECRET 123"))],
        )
    },
    Flood {
        lesson_options: Some("format=knockout"),
        ..flood("Seats in a knockout's lobby", &[crowd(1000, "JOIN $ROOM", Stay)])
    },
    flood("ONCE HOST of hard Sudokus", &[crowd(3000, "ONCE $KEY HOST sudoku level=hard", Stay)]),
    flood(
        "NEW and RACE of hard Sudokus",
        &[
            crowd(150, "", Repeat("NEW sudoku level=hard")),
            crowd(100, "", Repeat("RACE sudoku level=hard\nLEAVE")),
        ],
    ),
    flood("New expert Sudokus", &[crowd(9900, "", Repeat("NEW sudoku level=expert"))]),
    Flood {
        earlier_rounds: 50,
        ..flood("Unread exports of a large room", &[deaf(30, "", Repeat("EXPORT json host=$HOST"))])
    },
    Flood {
        addresses: 2,
        lesson_options: Some(""),
        ..flood("Idle connections from two addresses", &[crowd(10_000, "", Stay)])
    },
    flood("Rooms of bots, from one address", &[ROOMS_OF_BOTS]),
    Flood { addresses: 6, ..flood("Rooms of bots, from six addresses", &[ROOMS_OF_BOTS]) },
    flood("Unread replies", &[deaf(9900, "", Repeat("HELP"))]),
    Flood {
        by_host: &["START", "PAUSE", "CONTINUE", "END"],
        ..flood("Unread events", &[deaf(7000, "JOIN $ROOM", Repeat("HELP"))])
    },
    Flood { by_host: &["START", "END"], ..flood("Unread tables", &[UNREAD_TABLES]) },
    flood(
        "Tables to browsers",
        &[Crowd {
            is_browser: true,
            ..crowd(7000, "MODE json\nJOIN $ROOM", Repeat("STANDINGS 500"))
        }],
    ),
    flood("The largest screens", &[SCREENS]),
    Flood {
        by_host: &["START sudoku codes=each", "END", "EXPORT json"],
        ..flood("Rounds and exports of a full room", &[crowd(7000, "JOIN $ROOM", Stay)])
    },
    Flood {
        by_host: &["START sudoku codes=each seconds=5"],
        ..flood("Endless moves in a full room", &[crowd(9000, "JOIN $ROOM", Repeat("CHECK"))])
    },
    flood(
        "Rooms that are left",
        &[crowd(500, "", Repeat("HOST seconds=14400\nBOT\nSTART\nLEAVE"))],
    ),
    Flood {
        by_host: SUDOKUS,
        ..flood("Seats that are dropped", &[crowd(500, "JOIN $ROOM", HangUpAndComeAgain)])
    },
    flood("Wrong room codes", &[crowd(500, "WATCH KM4PX7RT3", HangUpAndComeAgain)]),
    flood("Kept games", &[crowd(500, "NEW\nKEEP", HangUpAndComeAgain)]),
    Flood {
        addresses: 6,
        by_host: SUDOKUS,
        ..flood(
            "A mixture, from six addresses",
            &[
                Crowd { connections: 3000, ..ROOMS_OF_BOTS },
                Crowd { connections: 2500, ..UNREAD_TABLES },
                Crowd { connections: 2500, ..SCREENS },
                crowd(1800, "NEW code=2894", Repeat("4698")),
                deaf(30, "", Repeat("EXPORT json host=$HOST")),
            ],
        )
    },
];

impl Flood {
    pub fn leaves_exports_unread(self) -> bool {
        self.earlier_rounds > 0
    }

    /// Makes every connection, starts the flood in the background, and returns the code of the pupil's own room's host.
    pub async fn start(self, ports: Ports, lesson: Option<String>) -> String {
        let mut host = connect(SCHOOL, ports.lines).await;
        let hosting = host.ask("HOST").await;
        let (own_room, code) = (field(hosting, "room"), field(hosting, "resume"));
        if self.earlier_rounds > 0 {
            let joins =
                std::iter::repeat_n(format!("JOIN {own_room}"), 2000).map(|line| async move {
                    connect(SCHOOL, ports.lines).await.ask(&line).await;
                });
            all(joins).await;
            for line in SUDOKUS.repeat(self.earlier_rounds) {
                host.ask(line).await;
            }
        }
        let room = lesson.unwrap_or(own_room);
        let mut attacks = Vec::new();
        for &crowd in self.crowds {
            for address in (SCHOOL..SCHOOL + self.addresses).cycle().take(crowd.connections) {
                let key = format!("{:032x}", rand::random::<u128>());
                let fill = |text: &str| {
                    expand(
                        &text.replace("$ROOM", &room).replace("$HOST", &code).replace("$KEY", &key),
                    )
                };
                let repeated =
                    if let Repeat(text) = crowd.then { fill(text) } else { String::new() };
                let (stream, opening) = (crowd.connect(address, ports).await, fill(crowd.opening));
                attacks.push(async move {
                    match crowd.then {
                        HangUpAndComeAgain => come_and_go(stream, address, ports, opening).await,
                        _ => crowd.attack(stream, opening, repeated).await,
                    }
                });
            }
        }
        attacks.into_iter().for_each(|attack| drop(tokio::spawn(attack)));
        tokio::spawn(async move {
            for line in self.by_host.iter().cycle() {
                if host.try_ask(line).await.is_none_or(|reply| reply.starts_with("ERR")) {
                    sleep(Duration::from_millis(100)).await;
                }
            }
            std::future::pending::<()>().await;
        });
        code
    }
}

/// Ends each line, and repeats those that start with a count.
fn expand(text: &str) -> String {
    let expand_line = |line: &str| {
        let (count, line) = line.split_once('*').unwrap_or(("1", line));
        format!("{line}\n").repeat(count.parse().unwrap())
    };
    text.lines().map(expand_line).collect()
}

/// A text frame for each line, with a mask that changes nothing.
fn frames(lines: &str) -> Vec<u8> {
    let frame =
        |line: &str| [&[0x81, 0x80 | line.len() as u8, 0, 0, 0, 0], line.as_bytes()].concat();
    lines.lines().flat_map(frame).collect()
}

async fn come_and_go(first: TcpStream, address: u8, ports: Ports, lines: String) {
    let mut client = Client::over(first);
    loop {
        for line in lines.lines() {
            client.try_ask(line).await;
        }
        client = connect(address, ports.lines).await;
    }
}

impl Crowd {
    async fn connect(self, address: u8, ports: Ports) -> TcpStream {
        let socket = socket_at(address);
        // With larger buffers, the replies that are not read would all stay in the kernel.
        socket.set_recv_buffer_size(4096).unwrap();
        socket.set_send_buffer_size(4096).unwrap();
        let port = if self.is_browser { ports.web } else { ports.lines };
        let mut stream = socket.connect(port).await.unwrap();
        stream.set_zero_linger().unwrap();
        if self.is_browser {
            stream.write_all(UPGRADE).await.unwrap();
        }
        stream
    }

    async fn attack(self, stream: TcpStream, opening: String, repeated: String) {
        let (mut input, mut output) = stream.into_split();
        let [opening, repeated] = [opening, repeated.repeat(200)]
            .map(|lines| if self.is_browser { frames(&lines) } else { lines.into_bytes() });
        let write = async {
            let mut lines = &opening;
            while output.write_all(lines).await.is_ok() {
                if repeated.is_empty() {
                    std::future::pending::<()>().await;
                }
                lines = &repeated;
            }
        };
        let mut nowhere = tokio::io::sink();
        tokio::select! {
            () = write => {}
            _ = tokio::io::copy(&mut input, &mut nowhere), if self.reads => {}
        }
    }
}
