//! A knockout of 1,024, and a contest of 30 programs, of which five hang, crash or loop.

mod support;

use bullpen_core::games::bulls::{Code, Length, Score};
use support::{Client, Process, all, field};
use tokio::time::Instant;

async fn seat(server: &Process, options: &str, players: usize) -> (Client, Vec<Client>) {
    let address = server.address;
    let mut host = Client::connect(address).await;
    let room = field(host.ask(&format!("HOST {options}")).await, "room");
    let join = |number| {
        let line = format!("JOIN {room} player{number}");
        async move {
            let mut player = Client::connect(address).await;
            player.ask(&line).await;
            player
        }
    };
    (host, all((0..players).map(join)).await)
}

async fn reach(players: Vec<Client>, start: &'static str) -> Vec<Client> {
    all(players.into_iter().map(|mut player| async move {
        player.until(&[start]).await.unwrap();
        player
    }))
    .await
}

async fn knockout(game: &str, a_move: &'static str) {
    let folder = support::scratch();
    let server = Process::bullpen(&folder, &[]);
    let (mut host, mut players) = seat(&server, &format!("format=knockout {game}"), 1024).await;
    let (mut starts, mut ends) = (Vec::new(), Vec::new());
    for _ in 0..10 {
        let sent = Instant::now();
        host.ask("START").await;
        players = reach(players, "* start").await;
        starts.push(sent.elapsed());
        players = all(players.into_iter().map(|mut player| async move {
            player.ask(a_move).await;
            player
        }))
        .await;
        let sent = Instant::now();
        host.ask("END").await;
        players = reach(players, "* finish").await;
        ends.push(sent.elapsed());
    }
    host.until(&["* match"]).await.unwrap();
    let [start, end] = [starts, ends].map(|times| times.into_iter().max().unwrap());
    println!(
        "1,024 at {game}: at worst, a start reached everybody in {start:.0?} and an end in {end:.0?}"
    );
}

/// Plays every round by guessing the first code that fits the clues.
async fn play_well(mut script: Client) {
    while script.try_ask("WAIT").await.unwrap().starts_with("OK") {
        let mut codes: Vec<_> = Code::all(Length::Four).collect();
        while let Some(&guess) = codes.first() {
            let reply = script.ask(&guess.to_string()).await;
            let [bulls, cows] = ["bulls", "cows"].map(|key| field(reply, key).parse().unwrap());
            codes.retain(|&code| code != guess && code.score(guess) == Score { bulls, cows });
        }
    }
}

/// Sends a guess that is always refused, as fast as it is answered.
async fn loop_for_ever(mut script: Client) {
    while script.try_ask("1123").await.is_some() {}
}

async fn contest() {
    let folder = support::scratch();
    let server = Process::bullpen(&folder, &[]);
    let (mut host, mut good) = seat(&server, "format=contest move=2", 30).await;
    let (_hanging, looping, crashing) =
        (good.split_off(28), good.split_off(26), good.split_off(25));
    let sent = Instant::now();
    host.ask("START").await;
    drop(crashing);
    tokio::select! {
        _ = all(good.into_iter().map(play_well)) => {}
        _ = all(looping.into_iter().map(loop_for_ever)) => panic!("a looping program was cut off"),
    }
    let elapsed = sent.elapsed();
    assert_eq!(field(host.ask("TOTALS 0").await, "points"), "100");
    println!("30 programs, of which 5 were faulty, played 100 rounds in {elapsed:.1?}");
}

fn main() {
    // Nobody solves it, so every pair takes the slowest rule: who is nearer.
    support::run(knockout("digits=4", "1234"));
    support::run(knockout("digits=5", "12345"));
    support::run(knockout("sudoku", "CHECK"));
    support::run(contest());
}
