//! One address does its worst for a minute, under the default limits, while a teacher at another
//! runs lessons. An argument chooses the floods whose names have it.

mod support;

use std::net::SocketAddr;
use std::time::Duration;

use support::{Client, Process, all, field};
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpSocket, TcpStream};
use tokio::time::{Instant, sleep, timeout_at};

const TIME: Duration = Duration::from_secs(60);
const CLASS: usize = 30;
const UPGRADE: &[u8] = b"GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n\
    Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";

/// What each of the pupil's connections does. `ROOM` stands for a room that they host elsewhere.
#[derive(Clone, Copy)]
struct Flood {
    name: &'static str,
    connections: usize,
    opening: &'static str,
    /// It is sent for as long as the server takes it. If it is empty, they hang up and come again.
    repeated: &'static str,
    /// What the host of `ROOM` repeats.
    by_host: &'static [&'static str],
    reads: bool,
    is_browser: bool,
    /// The host asks for the results once the room is full.
    exports: bool,
}

const PLAIN: Flood = Flood {
    name: "",
    connections: 9900,
    opening: "",
    repeated: "",
    by_host: &[],
    reads: true,
    is_browser: false,
    exports: false,
};

const FLOODS: [Flood; 13] = [
    Flood { name: "Solo guesses", opening: "NEW code=2894\n", repeated: "4698\n", ..PLAIN },
    Flood { name: "Replies that are never read", repeated: "HELP\n", reads: false, ..PLAIN },
    Flood {
        name: "Events that are never read",
        connections: 7000,
        opening: "JOIN ROOM\n",
        repeated: "HELP\n",
        by_host: &["START", "PAUSE", "CONTINUE", "END"],
        reads: false,
        ..PLAIN
    },
    Flood {
        name: "Long tables, to browsers",
        connections: 7000,
        opening: "MODE json\nJOIN ROOM\n",
        repeated: "STANDINGS 500\n",
        is_browser: true,
        ..PLAIN
    },
    Flood {
        name: "The largest screens, on a full room",
        connections: 7000,
        opening: "JOIN ROOM\nPLAY 400x120\n",
        repeated: "STANDINGS\n",
        ..PLAIN
    },
    Flood {
        name: "Rounds of Sudoku in thousands of rooms",
        connections: 7000,
        opening: "HOST puzzle=puzzle1 codes=each\nBOT\nBOT\nBOT\nBOT\nBOT\nBOT\nBOT\nBOT\n",
        repeated: "START\nEND\n",
        ..PLAIN
    },
    Flood {
        name: "Rooms that are left",
        connections: 500,
        repeated: "HOST seconds=14400\nBOT\nSTART\nLEAVE\n",
        ..PLAIN
    },
    Flood {
        name: "Seats that are dropped",
        connections: 500,
        opening: "JOIN ROOM\n",
        by_host: &["START sudoku codes=each", "END"],
        ..PLAIN
    },
    Flood {
        name: "Exports of a full room",
        connections: 7000,
        opening: "JOIN ROOM\n",
        by_host: &["START sudoku codes=each", "END"],
        exports: true,
        ..PLAIN
    },
    Flood {
        name: "Long tables that are never read",
        connections: 7000,
        opening: "MODE json\nJOIN ROOM\nWATCH ROOM\n",
        repeated: "STANDINGS\nTOTALS\n",
        by_host: &["START", "END"],
        reads: false,
        ..PLAIN
    },
    Flood { name: "New expert Sudokus", repeated: "NEW sudoku level=expert\n", ..PLAIN },
    Flood { name: "Wrong room codes", connections: 500, opening: "WATCH KM4PX7RT3\n", ..PLAIN },
    Flood { name: "Kept games", connections: 500, opening: "NEW\nKEEP\n", ..PLAIN },
];

async fn from_the_pupil(address: SocketAddr) -> TcpStream {
    let socket = TcpSocket::new_v4().unwrap();
    // With larger buffers, the replies that are not read would all stay in the kernel.
    socket.set_recv_buffer_size(4096).unwrap();
    socket.set_send_buffer_size(4096).unwrap();
    socket.set_reuseaddr(true).unwrap();
    socket.bind("127.0.0.2:0".parse().unwrap()).unwrap();
    socket.connect(address).await.unwrap()
}

/// A text frame for each line, with a mask that changes nothing.
fn frames(lines: &[u8]) -> Vec<u8> {
    let frame = |line: &[u8]| [&[0x81, 0x80 | line.len() as u8, 0, 0, 0, 0], line].concat();
    lines.split_inclusive(|&byte| byte == b'\n').flat_map(frame).collect()
}

async fn flood_with(address: SocketAddr, flood: Flood, opening: String) {
    while flood.repeated.is_empty() {
        let mut client = Client::over(from_the_pupil(address).await);
        for line in opening.lines() {
            client.try_ask(line).await;
        }
        // A reset leaves no port waiting, so the pupil does not run out of them.
        client.stream.get_ref().set_zero_linger().unwrap();
    }
    let (mut input, mut output) = from_the_pupil(address).await.into_split();
    let (mut opening, mut repeated) =
        (opening.into_bytes(), flood.repeated.repeat(200).into_bytes());
    if flood.is_browser {
        (opening, repeated) = ([UPGRADE, &frames(&opening)].concat(), frames(&repeated));
    }
    let mut nowhere = tokio::io::sink();
    let write = async {
        let mut lines = &opening;
        while output.write_all(lines).await.is_ok() {
            lines = &repeated;
        }
    };
    tokio::select! {
        () = write => {}
        _ = tokio::io::copy(&mut input, &mut nowhere), if flood.reads => {}
    }
}

async fn pupil([address, web]: [SocketAddr; 2], flood: Flood, end: Instant) {
    let mut host = Client::over(from_the_pupil(address).await);
    let opening = flood.opening.replace("ROOM", &field(host.ask("HOST").await, "room"));
    for _ in 0..flood.connections {
        tokio::spawn(flood_with(
            if flood.is_browser { web } else { address },
            flood,
            opening.clone(),
        ));
    }
    let hosting = async {
        for line in flood.by_host.iter().cycle() {
            let is_full = host.try_ask(line).await.is_some_and(|it| it.contains("holds all"));
            if is_full && flood.exports {
                host.try_ask("EXPORT json").await;
            }
        }
        std::future::pending::<()>().await;
    };
    timeout_at(end, hosting).await.unwrap_err();
}

/// Hosts a room, seats a class, has a Sudoku made and plays a round. Returns how long that took.
async fn lesson(address: SocketAddr) -> Duration {
    let (start, mut host) = (Instant::now(), Client::connect(address).await);
    let join = format!("JOIN {}", field(host.ask("HOST code=2894").await, "room"));
    let class = all(std::iter::repeat_n(join, CLASS).map(|join| async move {
        let mut player = Client::connect(address).await;
        player.ask(&join).await;
        player
    }))
    .await;
    host.ask("SETTINGS sudoku").await;
    host.ask("START code=2894").await;
    all(class.into_iter().map(|mut player| async move {
        player.ask("2894").await;
        player.until(&["* finish"]).await.unwrap();
    }))
    .await;
    start.elapsed()
}

fn main() {
    for flood in FLOODS.into_iter().filter(|it| it.name.contains(&support::filter())) {
        let folder = support::scratch();
        let (server, end) = (Process::bullpen(&folder, &["--web", "0"]), Instant::now() + TIME);
        let (address, web) = (server.address, server.web.unwrap());
        let flooding = std::thread::spawn(move || support::run(pupil([address, web], flood, end)));
        let slowest = support::run(async {
            let mut slowest = Duration::ZERO;
            while Instant::now() < end {
                slowest = slowest.max(lesson(address).await);
                sleep(Duration::from_secs(2)).await;
            }
            slowest
        });
        flooding.join().unwrap();
        let files = std::fs::read_dir(&folder).unwrap();
        let disk: u64 = files.map(|it| it.unwrap().metadata().unwrap().len()).sum();
        println!(
            "{}, on {} connections: a peak of {} MB, {} MB on disk, and the slowest lesson took {slowest:.1?}",
            flood.name,
            flood.connections,
            server.kilobytes("VmHWM") / 1000,
            disk / 1_000_000
        );
    }
}
