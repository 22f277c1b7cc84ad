//! How long a hint takes over a socket, on the book and off it, and what a flood of them costs others.

mod support;

use std::time::{Duration, Instant};

use bullpen_core::games::bulls::{Code, Length};
use bullpen_core::random;
use support::{Client, Process, field, percentiles};

const GAMES: u64 = 200;

/// Plays `strays` random guesses and then follows hints. Returns each hint's time and reply.
async fn play(
    player: &mut Client,
    length: Length,
    strays: u64,
    seed: u64,
) -> Vec<(Duration, String)> {
    let mut rng = random::seeded(seed);
    player.ask(&format!("NEW code={}", Code::random(length, &mut rng))).await;
    let mut hints = Vec::new();
    for turn in 0.. {
        let mut guess = Code::random(length, &mut rng).to_string();
        if turn >= strays {
            let start = Instant::now();
            let reply = player.ask("HINT").await.to_owned();
            guess = field(&reply, "guess");
            hints.push((start.elapsed(), reply));
        }
        if player.ask(&guess).await.starts_with("OK won") {
            break;
        }
    }
    hints
}

fn main() {
    let folder = support::scratch();
    let server = Process::bullpen(&folder, &["--rate", "0"]);
    let address = server.address;
    support::run(async {
        let mut player = Client::connect(address).await;
        for length in Length::ALL {
            let mut hints = Vec::new();
            for seed in 0..3 * GAMES {
                hints.extend(play(&mut player, length, 1 + seed % 3, seed).await);
            }
            let (on, off): (Vec<_>, Vec<_>) =
                hints.into_iter().partition(|(_, it)| field(it, "basis") == "book");
            let exact =
                100 * off.iter().filter(|(_, it)| field(it, "exact") == "true").count() / off.len();
            println!("{length} digits, on the book:  {}", percentiles(on.iter().map(|it| it.0)));
            println!(
                "{length} digits, off it:       {}; {exact}% exact",
                percentiles(off.iter().map(|it| it.0))
            );
        }
        for seed in 0..100 {
            tokio::spawn(async move {
                play(&mut Client::connect(address).await, Length::Five, 2, seed).await
            });
        }
        let mut waits = Vec::new();
        for _ in 0..500 {
            let start = Instant::now();
            player.ask("NEW sudoku").await;
            waits.push(start.elapsed());
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
        println!("NEW sudoku while 100 others ask for hints: {}", percentiles(waits));
    });
}
