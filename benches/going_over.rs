//! How long `WALL` takes to put a class's round on the wall, and how long a bystander waits meanwhile.

mod support;

use std::time::{Duration, Instant};

use bullpen_core::games::bulls::{Code, Length};
use bullpen_core::random;
use support::{Client, Process, field, percentiles};

const PUPILS: usize = 30;
const ROUNDS: u64 = 5;

/// The moves of a pupil who ignores every clue, or fills a Sudoku with ones. Such games are off the
/// coach's book from the second guess, so they are the slowest to review.
fn careless_moves(start: &str, length: Option<Length>, seed: u64) -> Vec<String> {
    let mut rng = random::seeded(seed);
    match length {
        Some(length) => (0..15).map(|_| Code::random(length, &mut rng).to_string()).collect(),
        None => (field(start, "grid").match_indices('.'))
            .map(|(at, _)| format!("{}{}1", at / 9 + 1, at % 9 + 1))
            .collect(),
    }
}

/// Sends a line, while a bystander pings. Returns the reply's time, and adds the pings' to `pings`.
async fn time(
    host: &mut Client,
    line: &str,
    bystander: &mut Client,
    pings: &mut Vec<Duration>,
) -> Duration {
    let is_done = std::cell::Cell::new(false);
    let ask = async {
        let start = Instant::now();
        host.ask(line).await;
        is_done.set(true);
        start.elapsed()
    };
    let ping = async {
        while !is_done.get() {
            let start = Instant::now();
            bystander.ask("PING").await;
            pings.push(start.elapsed());
            tokio::time::sleep(Duration::from_millis(2)).await;
        }
    };
    tokio::join!(ask, ping).0
}

async fn lesson(options: &str, length: Option<Length>) {
    let folder = support::scratch();
    let server = Process::bullpen(&folder, &[]);
    let mut host = Client::connect(server.address).await;
    let mut bystander = Client::connect(server.address).await;
    let room = field(host.ask(&format!("HOST {options} codes=each")).await, "room");
    let mut pupils = Vec::new();
    for number in 0..PUPILS {
        let mut pupil = Client::connect(server.address).await;
        pupil.ask(&format!("JOIN {room} pupil{number}")).await;
        pupils.push(pupil);
    }
    let (mut summaries, mut mistakes, mut pings) = (Vec::new(), Vec::new(), Vec::new());
    for round in 0..ROUNDS {
        host.ask("START").await;
        let games = pupils.into_iter().zip(round * 100..).map(|(mut pupil, seed)| async move {
            let start = pupil.until(&["* start"]).await.unwrap().to_owned();
            for made in careless_moves(&start, length, seed) {
                // A lucky guess ends the game, and the rest are refused.
                pupil.try_ask(&made).await;
            }
            pupil
        });
        pupils = support::all(games).await;
        host.ask("END").await;
        summaries.push(time(&mut host, "WALL summary", &mut bystander, &mut pings).await);
        if length.is_some() {
            mistakes.push(time(&mut host, "WALL mistake", &mut bystander, &mut pings).await);
        }
    }
    println!("{options}, {PUPILS} pupils\n  summary: {}", percentiles(summaries));
    if length.is_some() {
        println!("  typical mistake: {}", percentiles(mistakes));
    }
    println!("  a bystander's PING: {}", percentiles(pings));
}

fn main() {
    support::run(async {
        lesson("digits=4", Some(Length::Four)).await;
        lesson("digits=5", Some(Length::Five)).await;
        lesson("sudoku level=expert", None).await;
    });
}
