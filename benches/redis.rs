//! Bullpen beside Redis, which must be installed. One client drives each in turn.

mod support;

use std::net::{SocketAddr, TcpListener};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use itertools::Itertools;
use support::{Client, Load, Process, field, percentiles};
use tempfile::TempDir;
use tokio::io::AsyncWriteExt;

const CONNECTIONS: usize = 100;
/// A shared machine's speed drifts, so the runs are short, and each is compared with its neighbour.
const RUNS: usize = 41;
const RUN_TIME: Duration = Duration::from_millis(500);
/// A game holds 50,000 guesses.
const MOST_COMMANDS: usize = 49_000;
const IDLE_CONNECTIONS: u64 = 10_000;

#[derive(Clone, Copy, PartialEq)]
enum Job {
    Guess,
    NamedGuess,
    JsonGuess,
    Ping,
    RaceGuess,
    RedisPing,
    RedisSet,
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
    let process = Process { address, web: None, child: child.expect("install redis-server") };
    for _ in 0..500 {
        if tokio::net::TcpStream::connect(address).await.is_ok() {
            break;
        }
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    process
}

impl Job {
    async fn start(self, folder: &TempDir) -> Process {
        match self {
            Self::RedisPing | Self::RedisSet => redis(folder, self == Self::RedisSet).await,
            _ => Process::bullpen(folder, &["--rate", "0", "--max-connections", "11000"]),
        }
    }

    /// Connections that are ready for the command.
    async fn connect(self, address: SocketAddr, count: usize) -> Vec<Client> {
        let (mut clients, mut host) = (Vec::new(), Client::connect(address).await);
        let opening = match self {
            Self::Guess | Self::NamedGuess | Self::JsonGuess => "NEW code=2894".into(),
            Self::RaceGuess => {
                format!("JOIN {}", field(host.ask("HOST code=2894 tries=50000").await, "room"))
            }
            Self::Ping | Self::RedisPing | Self::RedisSet => "PING".into(),
        };
        for _ in 0..count {
            let mut client = Client::connect(address).await;
            client.stream.write_all(format!("{opening}\r\n").as_bytes()).await.unwrap();
            client.until(&["OK", "+PONG"]).await.unwrap();
            if self == Self::JsonGuess {
                client.stream.write_all(b"MODE json\r\n").await.unwrap();
                client.until(&[r#"{"status":"ok""#]).await.unwrap();
            }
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
            Self::NamedGuess => ("GUESS 4698\r\n", b"OK scored"),
            Self::JsonGuess => ("GUESS 4698\r\n", br#"{"status":"ok","word":"scored""#),
            Self::Ping => ("PING\r\n", b"OK pong"),
            Self::RedisPing => ("PING\r\n", b"+PONG"),
            Self::RedisSet => ("SET key 4698\r\n", b"+OK"),
        }
    }

    async fn run(self, pipelined: usize) -> Figures {
        let folder = support::scratch();
        let server = self.start(&folder).await;
        let mut load = Load::new(self.connect(server.address, CONNECTIONS).await, pipelined);
        let (command, expected) = self.exchange();
        let batch = command.repeat(pipelined).into_bytes();
        let (cpu, start) = (server.cpu(), Instant::now());
        let waits = load.run((RUN_TIME, MOST_COMMANDS / pipelined), &batch, |reply| {
            assert!(reply.starts_with(expected), "{}", String::from_utf8_lossy(reply));
            &batch
        });
        let (time, cpu) = (start.elapsed(), server.cpu() - cpu);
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

async fn compare(title: &str, jobs: [Job; 2], pipelined: usize) {
    let mut runs = [Vec::new(), Vec::new()];
    for side in [0, 1].repeat(RUNS) {
        runs[side].push(jobs[side].run(pipelined).await);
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

/// An argument chooses the comparisons whose titles have it.
fn main() {
    let wanted = support::filter();
    support::run(async {
        for (title, jobs, pipelined) in [
            ("4698, one at a time", [Job::Guess, Job::RedisPing], 1),
            ("4698, 32 pipelined", [Job::Guess, Job::RedisPing], 32),
            ("GUESS 4698, 32 pipelined", [Job::NamedGuess, Job::RedisPing], 32),
            ("PING, 32 pipelined", [Job::Ping, Job::RedisPing], 32),
            ("A guess in JSON mode, 32 pipelined", [Job::JsonGuess, Job::RedisPing], 32),
            ("A race guess and SET, each synced", [Job::RaceGuess, Job::RedisSet], 1),
        ] {
            if title.contains(&wanted) {
                compare(title, jobs, pipelined).await;
            }
        }
        let title = format!("Bytes for each of {IDLE_CONNECTIONS} connections");
        if title.contains(&wanted) {
            let ours = Job::Guess.bytes_for_each_connection().await;
            let theirs = Job::RedisPing.bytes_for_each_connection().await;
            println!("{title}: Bullpen {ours}, Redis {theirs}");
        }
    });
}
