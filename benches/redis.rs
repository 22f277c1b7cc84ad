//! Bullpen beside Redis, which must be installed. One client drives each in turn.

mod support;

use std::net::{SocketAddr, TcpListener};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use itertools::Itertools;
use support::{Client, Process, all, field, percentiles};
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

const CONNECTIONS: usize = 100;
/// A shared machine's speed drifts, so the runs are short, and each is compared with its neighbour.
const RUNS: usize = 41;
const RUN_TIME: Duration = Duration::from_millis(500);
/// A game holds 50,000 guesses.
const MOST_COMMANDS: usize = 49_000;
const IDLE_CONNECTIONS: u64 = 10_000;

#[derive(Clone, Copy, PartialEq)]
enum Load {
    Guess,
    RaceGuess,
    Ping,
    Set,
}

struct Figures {
    per_second: f64,
    per_cpu_second: f64,
    latency: String,
}

async fn redis(folder: &TempDir, durable: bool) -> Process {
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let child = Command::new("redis-server")
        .args(["--bind", "127.0.0.1", "--port", &address.port().to_string(), "--save", ""])
        .args([
            "--maxclients",
            "11000",
            "--appendfsync",
            "always",
            "--auto-aof-rewrite-percentage",
            "0",
        ])
        .args(["--appendonly", if durable { "yes" } else { "no" }])
        .current_dir(folder)
        .stdout(Stdio::null())
        .spawn();
    let process = Process { address, child: child.expect("install redis-server") };
    for _ in 0..500 {
        if tokio::net::TcpStream::connect(address).await.is_ok() {
            break;
        }
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    process
}

impl Load {
    async fn start(self, folder: &TempDir) -> Process {
        match self {
            Self::Guess | Self::RaceGuess => {
                Process::bullpen(folder, &["--rate", "0", "--max-connections", "11000"])
            }
            Self::Ping | Self::Set => redis(folder, self == Self::Set).await,
        }
    }

    /// Connections that are ready for the command.
    async fn connect(self, address: SocketAddr, count: usize) -> Vec<Client> {
        let (mut clients, mut host) = (Vec::new(), Client::connect(address).await);
        let opening = match self {
            Self::Guess => "NEW code=2894".into(),
            Self::RaceGuess => {
                format!("JOIN {}", field(host.ask("HOST code=2894 tries=50000").await, "room"))
            }
            Self::Ping | Self::Set => "PING".into(),
        };
        for _ in 0..count {
            let mut client = Client::connect(address).await;
            client.stream.write_all(format!("{opening}\r\n").as_bytes()).await.unwrap();
            client.until(&["OK", "+PONG"]).await.unwrap();
            clients.push(client);
        }
        if self == Self::RaceGuess {
            host.ask("START").await;
            for client in &mut clients {
                client.until(&["* start"]).await.unwrap();
            }
        }
        clients
    }

    /// The command, and how its reply starts.
    fn exchange(self) -> (&'static str, &'static [u8]) {
        match self {
            Self::Guess | Self::RaceGuess => ("4698\r\n", b"OK scored"),
            Self::Ping => ("PING\r\n", b"+PONG"),
            Self::Set => ("SET key 4698\r\n", b"+OK"),
        }
    }

    async fn run(self, pipelined: usize) -> Figures {
        let folder = support::scratch();
        let server = self.start(&folder).await;
        let clients = self.connect(server.address, CONNECTIONS).await;
        let (command, reply) = self.exchange();
        let (cpu, start) = (server.cpu(), Instant::now());
        let driven = all(clients.into_iter().map(|client| async move {
            let (mut stream, batch) = (client.stream.into_inner(), command.repeat(pipelined));
            let (mut waits, mut replies) = (Vec::new(), Vec::with_capacity(4096));
            while start.elapsed() < RUN_TIME && (waits.len() + 1) * pipelined <= MOST_COMMANDS {
                let sent = Instant::now();
                stream.write_all(batch.as_bytes()).await.unwrap();
                replies.clear();
                while replies.iter().filter(|&&byte| byte == b'\n').count() < pipelined {
                    assert!(stream.read_buf(&mut replies).await.unwrap() > 0);
                }
                assert!(replies.starts_with(reply), "{}", String::from_utf8_lossy(&replies));
                waits.push(sent.elapsed());
            }
            (waits, stream)
        }))
        .await;
        let (time, cpu) = (start.elapsed(), server.cpu() - cpu);
        let waits = driven.into_iter().map(|(waits, _)| waits).concat();
        let commands = (waits.len() * pipelined) as f64;
        Figures {
            per_second: commands / time.as_secs_f64(),
            per_cpu_second: commands / cpu.as_secs_f64(),
            latency: percentiles(waits),
        }
    }

    async fn bytes_for_each_connection(self) -> u64 {
        let folder = support::scratch();
        let server = self.start(&folder).await;
        drop(self.connect(server.address, 1).await);
        let before = server.kilobytes("VmRSS");
        let _clients = self.connect(server.address, IDLE_CONNECTIONS as usize).await;
        (server.kilobytes("VmRSS") - before) * 1000 / IDLE_CONNECTIONS
    }
}

/// The lower quartile, the median and the upper quartile.
fn quartiles(figures: impl Iterator<Item = f64>) -> [f64; 3] {
    let sorted = figures.sorted_by(f64::total_cmp).collect_vec();
    [1, 2, 3].map(|quarter| sorted[sorted.len() * quarter / 4])
}

async fn compare(title: &str, loads: [Load; 2], pipelined: usize) {
    let mut runs = [Vec::new(), Vec::new()];
    for side in [0, 1].repeat(RUNS) {
        runs[side].push(loads[side].run(pipelined).await);
    }
    let ratios = |figure: fn(&Figures) -> f64| {
        quartiles(runs[0].iter().zip(&runs[1]).map(|(ours, theirs)| figure(ours) / figure(theirs)))
    };
    let ([low, by_cpu, high], [_, by_clock, _]) =
        (ratios(|it| it.per_cpu_second), ratios(|it| it.per_second));
    println!(
        "{title}: {by_cpu:.2} x Redis by CPU (middle half {low:.2} to {high:.2}), {by_clock:.2} x by the clock"
    );
    for (name, runs) in ["Bullpen", "Redis"].into_iter().zip(&runs) {
        let [_, by_cpu, _] = quartiles(runs.iter().map(|run| run.per_cpu_second));
        let [_, by_clock, _] = quartiles(runs.iter().map(|run| run.per_second));
        let latency = &runs.iter().find(|run| run.per_second == by_clock).unwrap().latency;
        println!(
            "  {name:8}{:6.0}k a CPU second {:6.0}k a second  {latency}",
            by_cpu / 1e3,
            by_clock / 1e3
        );
    }
}

fn main() {
    support::run(async {
        compare("A guess and PING, one at a time", [Load::Guess, Load::Ping], 1).await;
        compare("A guess and PING, 32 pipelined", [Load::Guess, Load::Ping], 32).await;
        compare("A race guess and SET, each synced", [Load::RaceGuess, Load::Set], 1).await;
        let ours = Load::Guess.bytes_for_each_connection().await;
        let theirs = Load::Ping.bytes_for_each_connection().await;
        println!(
            "Bytes for each of {IDLE_CONNECTIONS} connections: Bullpen {ours}, Redis {theirs}"
        );
    });
}
