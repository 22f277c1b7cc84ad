//! Two long checks: a hundred crashes under load, and ten minutes of every kind of client at once.
//! `SOAK_SECONDS` shortens the second.

mod support;

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};

use support::{Client, Process, all, field};
use tokio::io::AsyncWriteExt;
use tokio::time::{sleep, timeout};

const KILLS: u64 = 100;
const RACERS: usize = 50;
const WAVE: Duration = Duration::from_secs(10);

async fn crashes() {
    let folder = support::scratch();
    let mut server = Process::bullpen(&folder, &[]);
    let mut host = Client::connect(server.address).await;
    let hosting = host.ask("HOST code=2894 tries=50000 seconds=14400").await.to_owned();
    let mut racers = Vec::new();
    for _ in 0..RACERS {
        let mut racer = Client::connect(server.address).await;
        racers.push((
            field(racer.ask(&format!("JOIN {}", field(&hosting, "room"))).await, "resume"),
            0,
        ));
    }
    host.ask("START").await;
    for kill in 0..=KILLS {
        let mut clients = Vec::new();
        for (code, told) in &racers {
            let mut racer = Client::connect(server.address).await;
            let stored: u32 =
                field(racer.ask(&format!("RESUME {code}")).await, "tries").parse().unwrap();
            // One more may have reached the disk with its reply still on the way.
            assert!([*told, told + 1].contains(&stored), "told of {told}, and {stored} are stored");
            clients.push((racer, code.clone(), stored));
        }
        host = Client::connect(server.address).await;
        host.ask(&format!("RESUME {}", field(&hosting, "resume"))).await;
        host.ask("CONTINUE").await;
        let racing = all(clients.into_iter().map(|(mut racer, code, mut told)| async move {
            while let Some(reply) = racer.try_ask("1234").await {
                told = field(reply, "tries").parse().unwrap();
            }
            (code, told)
        }));
        let crashing = async {
            sleep(Duration::from_micros(5000 + kill * 7919 % 40_000)).await;
            drop(server);
        };
        racers = tokio::join!(racing, crashing).0;
        server = Process::bullpen(&folder, &[]);
    }
    println!(
        "{KILLS} kills lost none of {} acknowledged moves",
        racers.iter().map(|(_, told)| told).sum::<u32>()
    );
}

/// One visit of one kind of client.
async fn visit(address: SocketAddr, kind: usize) {
    let mut client = Client::connect(address).await;
    let script: &[&str] = match kind {
        0 => {
            let room = field(client.ask("HOST code=2894 hints=on").await, "room");
            let mut racers = Vec::new();
            for opening in ["JOIN"; 12].into_iter().chain(["WATCH"]) {
                racers.push(Client::connect(address).await);
                racers.last_mut().unwrap().ask(&format!("{opening} {room}")).await;
            }
            client.ask("BOT").await;
            client.ask("START").await;
            // The first two vanish in the middle of the round.
            for racer in &mut racers.split_off(2)[..10] {
                for line in ["1234", "HINT", "2894", "STANDINGS"] {
                    racer.ask(line).await;
                }
            }
            &["EXPORT json", "END"]
        }
        1 => &[
            "NEW digits=5 code=97531",
            "01234",
            "56789",
            "HINT",
            "KEEP",
            "GIVEUP",
            "REVIEW",
            "QUIT",
        ],
        2 => &["NEW sudoku level=hard", "HINT", "CHECK", "KEEP", "PUZZLES"],
        3 => &["RACE", "QUIT"],
        // A flood that never reads, and an endless line.
        _ => {
            let noise = if kind == 4 { "HELP\n" } else { "x" }.repeat(200_000);
            let _ =
                timeout(Duration::from_secs(1), client.stream.write_all(noise.as_bytes())).await;
            return sleep(Duration::from_secs(1)).await;
        }
    };
    for line in script {
        client.ask(line).await;
    }
}

/// Tasks, open files and kB of memory, once every connection and room has gone. The memory leaves
/// out the program's own pages, which the system drops and reloads as it likes.
async fn at_rest(server: &Process, web: SocketAddr) -> (u64, usize, u64) {
    for _ in 0..200 {
        let (mut probe, mut page) = (TcpStream::connect(web).unwrap(), String::new());
        probe.write_all(b"GET /healthz HTTP/1.0\r\nHost: localhost\r\n\r\n").unwrap();
        probe.read_to_string(&mut page).unwrap();
        let health: serde_json::Value =
            serde_json::from_str(page.split("\r\n\r\n").nth(1).unwrap()).unwrap();
        sleep(Duration::from_millis(500)).await;
        if health["connections"] == 0 && health["rooms"] == 0 {
            return (
                health["tasks"].as_u64().unwrap(),
                server.open_files(),
                server.kilobytes("RssAnon"),
            );
        }
    }
    panic!("the server never came to rest");
}

async fn soak(length: Duration) {
    let folder = support::scratch();
    let web = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let server = Process::bullpen(&folder, &["--web", &web.to_string()]);
    let (address, start, cold) = (server.address, Instant::now(), at_rest(&server, web).await);
    let (mut visits, mut rests) = (0, Vec::new());
    while start.elapsed() < length {
        let wave = Instant::now();
        let client = |kind: usize| async move {
            let mut visits = 0;
            while wave.elapsed() < WAVE {
                visit(address, kind % 6).await;
                sleep(Duration::from_millis(400)).await;
                visits += 1;
            }
            visits
        };
        visits += all((0..24).map(client)).await.iter().sum::<usize>();
        rests.push(at_rest(&server, web).await);
    }
    println!("{visits} visits in {:.0?}. Tasks, open files and kB at rest:", start.elapsed());
    let [first, middle, last] = [0, rests.len() / 2, rests.len() - 1].map(|wave| rests[wave]);
    println!("  cold {cold:?}, after one wave {first:?}, halfway {middle:?}, at the end {last:?}");
    println!("  kB after each wave: {:?}", rests.iter().map(|rest| rest.2).collect::<Vec<_>>());
    assert_eq!((last.0, last.1), (first.0, first.1));
    // The first wave builds the coach's tables and the list of rude words, which are then kept.
    assert!(last.2 < first.2 + first.2 / 5, "memory was not given back");
    assert!(last.2 < middle.2 + middle.2 / 10, "memory is still growing");
}

fn main() {
    let seconds = std::env::var("SOAK_SECONDS").map_or(600, |seconds| seconds.parse().unwrap());
    support::run(crashes());
    support::run(soak(Duration::from_secs(seconds)));
}
