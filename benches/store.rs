//! What commands cost as the number of stored games grows, and how soon a year-old class opens.
//! `cargo bench --bench store -- year` runs only the second.

mod support;

use std::time::Instant;

use bullpen_core::games::sudoku::Puzzle;
use futures::future::join_all;
use itertools::Itertools;
use support::{Client, Process, all, field, percentiles};

const SAMPLES: usize = 300;
/// Under one connection's limit on kept games.
const EACH: usize = 500;

const PUPILS: usize = 30;
const MATCHES: usize = 3 * 52;

fn main() {
    if support::filter() != "year" {
        stored_games();
    }
    support::run(a_year_of_lessons());
}

/// Plays a pupil's game to its end. Bulls & Cows takes six guesses.
async fn play(pupil: &mut Client) {
    let start = pupil.until(&["* start"]).await.unwrap().to_owned();
    let moves = match start.contains("grid=") {
        false => ["1234", "5678", "9012", "3456", "7890", "2894"].map(String::from).to_vec(),
        true => {
            let puzzle = Puzzle::new(field(&start, "grid").parse().unwrap()).unwrap();
            let missing =
                puzzle.solution().entries().filter(|it| puzzle.givens()[it.cell].is_none());
            missing.map(|entry| entry.to_string()).collect_vec()
        }
    };
    for made in moves {
        pupil.ask(&made).await;
    }
}

/// Ten-round matches of each game in turn, all played through the server.
async fn a_year_of_lessons() {
    let folder = support::scratch();
    let server = Process::bullpen(&folder, &["--rate", "0"]);
    let mut host = Client::connect(server.address).await;
    let resume = format!("RESUME {}", field(host.ask("HOST title=9B rounds=10").await, "resume"));
    let mut pupils = Vec::new();
    for number in 0..PUPILS {
        let code = field(host.ask(&format!("ADD pupil{number}")).await, "resume");
        pupils.push_mut(Client::connect(server.address).await).ask(&format!("RESUME {code}")).await;
    }
    for number in 0..MATCHES {
        for _ in 0..10 {
            host.ask(["START bulls code=2894", "START sudoku level=easy"][number % 2]).await;
            // In a real lesson each move is saved alone. That is slow to play, and it affects the
            // loading only in the latest matches, which are not abridged.
            let at_once = if number + 2 < MATCHES { PUPILS } else { 1 };
            for group in pupils.chunks_mut(at_once) {
                join_all(group.iter_mut().map(play)).await;
            }
        }
    }
    // The reply waits for the worker that abridges the last match.
    host.ask("EXPORT term").await;
    host.ask("CLOSE").await;
    drop(server);
    let megabytes = folder.path().join("bullpen.db").metadata().unwrap().len() / 1_000_000;
    println!("A class of {PUPILS} after {} rounds, in a file of {megabytes} MB:", 10 * MATCHES);
    let mut times = [const { Vec::new() }; 2];
    for _ in 0..9 {
        let server = Process::bullpen(&folder, &[]);
        let mut host = Client::connect(server.address).await;
        for (line, times) in [&resume, "EXPORT term"].into_iter().zip(&mut times) {
            let start = Instant::now();
            host.ask(line).await;
            times.push(start.elapsed());
        }
    }
    for (name, times) in ["RESUME after a restart", "EXPORT term"].into_iter().zip(times) {
        println!("  {name:24}{}", percentiles(times));
    }
}

fn stored_games() {
    let folder = support::scratch();
    let mut stored = 0;
    for wanted in [1000, 100_000] {
        let filler = Process::bullpen(&folder, &["--rate", "0"]);
        let address = filler.address;
        support::run(all((0..(wanted - stored) / EACH).map(|_| async move {
            let mut player = Client::connect(address).await;
            for line in ["NEW code=2894", "1234", "5678", "KEEP"].repeat(EACH) {
                player.ask(line).await;
            }
        })));
        stored = wanted;
        drop(filler);

        let start = Instant::now();
        let server = Process::bullpen(&folder, &["--rate", "0"]);
        println!("{stored} stored games: the server starts in {:.0?}", start.elapsed());
        support::run(async {
            let mut times = [const { Vec::new() }; 4];
            for _ in 0..SAMPLES {
                let [mut player, mut host] =
                    [Client::connect(server.address).await, Client::connect(server.address).await];
                player.ask("NEW").await;
                let mut time = async |client: &mut Client, kind: usize, line: &str| {
                    let start = Instant::now();
                    let reply = client.ask(line).await.to_owned();
                    times[kind].push(start.elapsed());
                    reply
                };
                let code = field(&time(&mut player, 0, "KEEP").await, "resume");
                time(&mut player, 1, &format!("RESUME {code}")).await;
                let room = field(&time(&mut host, 2, "HOST").await, "room");
                time(&mut player, 3, &format!("JOIN {room}")).await;
            }
            for (name, times) in ["KEEP", "RESUME", "HOST", "JOIN"].into_iter().zip(times) {
                println!("  {name:7}{}", percentiles(times));
            }
        });
    }
}
