//! One large room, with storage on: everybody joins at once and guesses every two seconds.

mod support;

use std::time::Duration;

use support::{Client, Process, all, field, percentiles};
use tokio::time::{Instant, sleep_until};

const PACE: Duration = Duration::from_secs(2);
const GUESSES: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Class {
    Terminals,
    /// And a watcher who never reads.
    StalledWatcher,
    /// Each asks for the leaders after every guess, as the player's page does.
    Browsers,
}

async fn lesson(players: u32, class: Class) {
    let folder = support::scratch();
    let server = Process::bullpen(&folder, &[]);
    let address = server.address;
    let mut host = Client::connect(address).await;
    let room = field(host.ask("HOST code=2894").await, "room");
    let mut watcher = Client::connect(address).await;
    if class == Class::StalledWatcher {
        watcher.ask(&format!("WATCH {room}\nMODE json")).await;
    }
    let mut cpu = server.cpu();
    let mut cost = |count: u32| {
        let before = std::mem::replace(&mut cpu, server.cpu());
        (cpu - before) / count
    };

    let start = Instant::now();
    let seated = all((0..players).map(|number| {
        let join = format!("JOIN {room} player{number}");
        async move {
            let mut player = Client::connect(address).await;
            player.ask(&join).await;
            player
        }
    }))
    .await;
    let (joining, join_cost) = (start.elapsed(), cost(players));

    let start = Instant::now();
    host.ask("START").await;
    let playing = all(seated.into_iter().map(|mut player| async move {
        player.until(&["* start"]).await.unwrap();
        player
    }))
    .await;
    let (starting, start_cost) = (start.elapsed(), cost(players));

    let start = Instant::now();
    let played = all(playing.into_iter().zip(0..).map(|(mut player, number)| async move {
        let mut waits = Vec::new();
        for guess in 0..GUESSES {
            sleep_until(start + PACE * guess + PACE * number / players).await;
            let sent = Instant::now();
            player.ask("1234").await;
            waits.push(sent.elapsed());
            if class == Class::Browsers {
                player.ask("STANDINGS 10").await;
            }
        }
        (player, waits)
    }))
    .await;
    let guess_cost = cost(players * GUESSES);

    let (playing, waits): (Vec<_>, Vec<_>) = played.into_iter().unzip();
    host.ask("END").await;
    let _finished = all(playing.into_iter().map(|mut player| async move {
        player.until(&["* finish"]).await.unwrap();
        player
    }))
    .await;
    let end_cost = cost(players);

    println!("{players} players: {class:?}");
    println!("  all joined in {joining:.0?}; the start reached everybody in {starting:.0?}");
    println!("  a guess: {}", percentiles(waits.concat()));
    println!(
        "  server CPU for each player: join {join_cost:.0?}, start {start_cost:.0?}, guess {guess_cost:.0?}, end {end_cost:.0?}"
    );
    println!("  peak memory {} MB", server.kilobytes("VmHWM") / 1000);
}

fn main() {
    for class in [Class::Terminals, Class::StalledWatcher, Class::Browsers] {
        for players in [500, 5000] {
            support::run(lesson(players, class));
        }
    }
}
