//! A class of 30 that plays ten rounds of Sudoku, and notes every refusal and its longest wait.

use std::net::SocketAddr;
use std::time::Duration;

use futures::future::join_all;
use tokio::io::AsyncWriteExt;
use tokio::time::{Instant, sleep};

use crate::connect;
use crate::support::{Client, field};

const CLASS: usize = 30;
const ROUNDS: usize = 10;
const MOVES: usize = 10;

struct Person {
    client: Client,
    longest_wait: (Duration, String),
    refusals: Vec<String>,
}

impl Person {
    async fn new(address: u8, port: SocketAddr) -> Self {
        let client = connect(address, port).await;
        Self { client, longest_wait: Default::default(), refusals: Vec::new() }
    }

    async fn ask(&mut self, line: &str) -> String {
        let start = Instant::now();
        let reply = self.client.try_ask(line).await.unwrap_or("ERR dropped").to_owned();
        self.note_wait(start, line);
        if reply.starts_with("ERR") {
            self.refusals.push(format!("{line}: {reply}"));
        }
        reply
    }

    fn note_wait(&mut self, start: Instant, line: &str) {
        let command = line.split(' ').nth(if line.starts_with("ONCE") { 2 } else { 0 });
        if start.elapsed() > self.longest_wait.0 {
            self.longest_wait = (start.elapsed(), command.unwrap().into());
        }
    }

    /// Makes some moves in the first empty cell. In a knockout, a player may have no game.
    async fn play(&mut self) {
        let Some(board) = self.client.try_ask("SHOW").await.filter(|it| it.starts_with("OK"))
        else {
            return self.refusals.push("SHOW: no game".into());
        };
        let cell = field(board, "grid").find('.').unwrap();
        for digit in (1..=9).cycle().take(MOVES) {
            self.ask(&format!("PUT {}{}{digit}", cell / 9 + 1, cell % 9 + 1)).await;
        }
    }
}

pub struct Lesson {
    pub room: String,
    host: Person,
    class: Vec<Person>,
    address: u8,
    port: SocketAddr,
}

/// A line as the pages send it.
fn once(line: &str) -> String {
    format!("ONCE {:032x} {line}", rand::random::<u128>())
}

impl Lesson {
    pub async fn open(address: u8, port: SocketAddr, options: &str) -> Self {
        let mut host = Person::new(address, port).await;
        let room = field(&host.ask(&once(&format!("HOST {options}"))).await, "room");
        let join = async |number| {
            let mut pupil = Person::new(address, port).await;
            pupil.ask(&once(&format!("JOIN {room} pupil{number}"))).await;
            pupil
        };
        let class = join_all((0..CLASS).map(join)).await;
        Self { room, host, class, address, port }
    }

    /// Keeps starting rounds while a flood goes on, and then removes any seats that it has taken.
    pub async fn endure(&mut self, time: Duration) {
        let end = Instant::now() + time;
        while Instant::now() < end {
            // A knockout refuses to start until the seats have been removed.
            let has_started = self.host.client.try_ask("START").await.unwrap().starts_with("OK");
            sleep(Duration::from_secs(1)).await;
            if has_started {
                self.host.ask("END").await;
            }
        }
        self.host.ask("LOCK").await;
        let client = &mut self.host.client;
        client.stream.write_all(b"PLAYERS\n").await.unwrap();
        let mut names = Vec::new();
        while let Some(row) = client.until(&["| ", "OK"]).await.unwrap().strip_prefix("| ") {
            names.push(row.split(' ').next().unwrap().to_owned());
        }
        if let [first, .., last] = &names[1 + CLASS..] {
            self.host.ask(&format!("CLEAR {first} {last}")).await;
        }
        self.host.ask("SETTINGS format=race codes=same").await;
    }

    /// Waits for the first line of the export of the room whose host has this code.
    pub async fn export_another_room(&mut self, code: &str) {
        let (mut client, start) = (connect(self.address, self.port).await, Instant::now());
        client.stream.write_all(format!("EXPORT host={code}\n").as_bytes()).await.unwrap();
        assert!(client.until(&["| ", "ERR"]).await.unwrap().starts_with("| round"));
        self.host.note_wait(start, "EXPORT");
    }

    /// Plays the rounds, and then has two pupils race each other. Returns a report.
    pub async fn play(mut self) -> String {
        let start = Instant::now();
        for _ in 0..ROUNDS {
            self.host.ask("START sudoku level=easy").await;
            join_all(self.class.iter_mut().map(Person::play)).await;
            for line in ["PAUSE", "CONTINUE", "STANDINGS", "END"] {
                self.host.ask(line).await;
            }
        }
        for line in ["LOCK", "KICK pupil29", "CLEAR", "EXPORT", "CLOSE"] {
            self.host.ask(line).await;
        }
        for pupil in &mut self.class[..2] {
            pupil.ask("RACE sudoku level=hard").await;
        }
        let everybody = || self.class.iter().chain([&self.host]);
        let (wait, command) = everybody().map(|it| &it.longest_wait).max().unwrap();
        let refusals: Vec<_> = everybody().flat_map(|it| &it.refusals).collect();
        let first = refusals.first().map(|it| format!(", such as {it}")).unwrap_or_default();
        format!(
            "{:.1?} in all, the longest wait {wait:.0?} for {command}, and {} refusals{first}",
            start.elapsed(),
            refusals.len()
        )
    }
}
