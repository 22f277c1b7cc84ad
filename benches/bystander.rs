//! How long a bystander's `PING` waits under each heavy load, and what one address can make the
//! server hold. It needs `openssl`.

mod support;

use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use support::{Client, Process, all, field};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::{sleep, timeout};

const NO_LIMIT: [&str; 2] = ["--rate", "0"];

/// Prints the longest that `ping` took while the load ran. It has a thread of its own.
async fn beside(
    server: &Process,
    name: &str,
    mut ping: impl FnMut() + Send + 'static,
    load: impl Future,
) {
    let (is_over, start) = (Arc::new(AtomicBool::new(false)), Instant::now());
    let stop = is_over.clone();
    let bystander = std::thread::spawn(move || {
        let mut worst = Duration::ZERO;
        while !stop.load(Ordering::Relaxed) {
            let sent = Instant::now();
            ping();
            worst = worst.max(sent.elapsed());
            std::thread::sleep(Duration::from_millis(1));
        }
        worst
    });
    let _held = load.await;
    is_over.store(true, Ordering::Relaxed);
    let (worst, peak) = (bystander.join().unwrap(), server.kilobytes("VmHWM") / 1000);
    println!(
        "{name}: worst wait {worst:.1?}, in {:.1?}, with a peak of {peak} MB",
        start.elapsed()
    );
}

fn asking(address: SocketAddr, line: &'static str) -> impl FnMut() + Send + use<> {
    let mut stream = BufReader::new(TcpStream::connect(address).unwrap());
    move || {
        stream.get_mut().write_all(line.as_bytes()).unwrap();
        assert!((&mut stream).lines().any(|it| it.unwrap().starts_with("OK")));
    }
}

async fn room(
    server: &Process,
    options: &str,
    names: impl Iterator<Item = String>,
) -> (Client, String, Vec<Client>) {
    let address = server.address;
    let mut host = Client::connect(address).await;
    let room = field(host.ask(&format!("HOST {options}")).await, "room");
    let players = names.map(|name| entering(address, format!("JOIN {room} {name}")));
    let players = all(players).await;
    (host, room, players)
}

async fn entering(address: SocketAddr, line: String) -> Client {
    let mut client = Client::connect(address).await;
    client.ask(&line).await;
    client
}

fn numbered(count: usize) -> impl Iterator<Item = String> {
    (0..count).map(|number| format!("p{number}"))
}

async fn each_asks(clients: Vec<Client>, line: &'static str) -> Vec<Client> {
    all(clients.into_iter().map(|mut client| async move {
        client.ask(line).await;
        client
    }))
    .await
}

async fn tables() {
    let folder = support::scratch();
    let server = Process::bullpen(&folder, &NO_LIMIT);
    let ping = || asking(server.address, "PING\n");
    let (mut host, _, mut players) = room(&server, "rounds=100", numbered(5000)).await;
    for _ in 0..100 {
        host.ask("START code=123").await;
        players = each_asks(players, "123").await;
    }
    beside(&server, "EXPORT json of 5,000 seats and 100 rounds", ping(), host.ask("EXPORT json"))
        .await;
    beside(
        &server,
        "STANDINGS from 1,000 of 5,000",
        ping(),
        each_asks(players.split_off(4000), "STANDINGS"),
    )
    .await;
}

/// `view` is the line that chooses how they are shown the room.
async fn watchers(view: &'static str) {
    let folder = support::scratch();
    let server = Process::bullpen(&folder, &NO_LIMIT);
    let (mut host, code, mut players) = room(&server, "code=123", numbered(500)).await;
    for mut watcher in
        all((0..2000).map(|_| entering(server.address, format!("WATCH {code}")))).await
    {
        tokio::spawn(async move {
            watcher.stream.write_all(format!("{view}\n").as_bytes()).await.unwrap();
            tokio::io::copy(&mut watcher.stream, &mut tokio::io::sink()).await
        });
    }
    host.ask("START").await;
    let play = async {
        for player in &mut players {
            player.ask("456").await;
            sleep(Duration::from_millis(5)).await;
        }
    };
    let name = format!("2,000 watchers of 500 seats, with {view}");
    beside(&server, &name, asking(server.address, "PING\n"), play).await;
}

async fn names_and_bots() {
    let folder = support::scratch();
    let server = Process::bullpen(&folder, &NO_LIMIT);
    let (address, ping) = (server.address, || asking(server.address, "PING\n"));
    let names = (1..9900).map(|it| if it == 1 { "Zoë".into() } else { format!("Zoë{it}") });
    let (_host, code, _) = room(&server, "", names).await;
    let refused = (0..20).map(|_| format!("JOIN {code} Zoë")).map(|line| async move {
        assert!(
            Client::connect(address).await.try_ask(&line).await.unwrap().contains("name-taken")
        );
    });
    sleep(Duration::from_secs(1)).await;
    beside(&server, "20 refused joins among 9,899 like names", ping(), all(refused)).await;
    let (mut host, ..) = room(&server, "sudoku level=expert rounds=5 auto=0", numbered(0)).await;
    for _ in 0..20 {
        host.ask("BOT hard").await;
    }
    host.ask("START").await;
    beside(&server, "20 bots in five expert Sudokus", ping(), host.until(&["* match"])).await;
}

async fn puzzle_files() {
    let (folder, puzzles) = (support::scratch(), support::scratch());
    let grid = "530070000600195000098000060800060003400803001700020006060000280000419005000080079";
    (0..20_000)
        .for_each(|it| std::fs::write(puzzles.path().join(format!("p{it}.txt")), grid).unwrap());
    let server = Process::bullpen(&folder, &["--puzzles", puzzles.path().to_str().unwrap()]);
    sleep(Duration::from_secs(3)).await;
    let class = all((0..30).map(|it| entering(server.address, format!("NEW sudoku puzzle=p{it}"))));
    let name = "NEW sudoku, while 30 choose among 20,000 files";
    beside(&server, name, asking(server.address, "NEW sudoku level=easy\n"), class).await;
}

async fn handshakes() {
    let folder = support::scratch();
    let options = support::tls_options(&folder);
    let server = Process::bullpen(&folder, &options.each_ref().map(String::as_str));
    let connect = |address: SocketAddr| {
        let mut client = Command::new("openssl");
        client.args(["s_client", "-quiet", "-connect", &address.to_string()]);
        client.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
    };
    // A real client's first message is sent 300 times, which costs the server a signature each.
    let recorder = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (mut recorded, mut hello) =
        (connect(recorder.local_addr().unwrap()), Vec::with_capacity(4096));
    recorder.accept().await.unwrap().0.read_buf(&mut hello).await.unwrap();
    recorded.wait().unwrap();
    let mut bystander = connect(server.address);
    let (mut input, mut output) =
        (bystander.stdin.take().unwrap(), BufReader::new(bystander.stdout.take().unwrap()));
    output.read_line(&mut String::new()).unwrap();
    let ping = move || {
        input.write_all(b"PING\n").unwrap();
        output.read_line(&mut String::new()).unwrap();
    };
    let address = server.address;
    let handshakes = std::iter::repeat_n(hello, 300).map(|hello| async move {
        let mut client = Client::connect(address).await;
        client.stream.write_all(&hello).await.unwrap();
        client.stream.read_u8().await.unwrap();
        client
    });
    beside(&server, "300 TLS handshakes", ping, all(handshakes)).await;
    bystander.kill().unwrap();
    bystander.wait().unwrap();
}

/// The rate is off, so that this shows the bound on memory and not the slowing.
async fn abandoned_seats() {
    let folder = support::scratch();
    let server = Process::bullpen(&folder, &NO_LIMIT);
    let (mut host, _, players) = room(&server, "sudoku codes=each", numbered(9900)).await;
    let hang_up = async {
        drop(players);
        while server.open_files() > 100 {
            sleep(Duration::from_millis(50)).await;
        }
    };
    beside(&server, "9,900 players hang up", asking(server.address, "PING\n"), hang_up).await;
    let rounds = async {
        while host.try_ask("START").await.unwrap().starts_with("OK") {
            host.ask("END").await;
        }
    };
    let name = "START and END of 9,900 Sudokus, until the room is full";
    beside(
        &server,
        name,
        asking(server.address, "PING\n"),
        timeout(Duration::from_secs(60), rounds),
    )
    .await;
}

fn main() {
    support::run(tables());
    support::run(watchers("MODE json"));
    support::run(watchers("PLAY 160x50"));
    support::run(names_and_bots());
    support::run(puzzle_files());
    support::run(handshakes());
    support::run(abandoned_seats());
}
