//! A thousand drawn screens in one running round: what they cost, and how soon a move is drawn.

mod support;

use std::time::Duration;

use support::{Client, Process, all, field, percentiles};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::{Instant, sleep_until, timeout_at};

const SCREENS: u32 = 1000;
const MOVES: u32 = 4;

/// Reads until this text has been drawn.
async fn drawn(screen: &mut Client, text: &str) {
    let mut bytes = Vec::new();
    while !bytes.windows(text.len()).any(|it| it == text.as_bytes()) {
        assert!(screen.stream.read_buf(&mut bytes).await.unwrap() > 0, "{text} was not drawn");
    }
}

/// `nth_move` gives a line, and the text that shows it on the screen.
async fn round(game: &str, pace: Duration, nth_move: fn(u32) -> (String, String)) {
    let folder = support::scratch();
    let server = Process::bullpen(&folder, &[]);
    let address = server.address;
    let mut host = Client::connect(address).await;
    let room = field(host.ask(&format!("HOST {game}")).await, "room");
    let memory_before = server.kilobytes("VmRSS");
    let seated = all((0..SCREENS).map(|number| {
        let lines = format!("PLAY\nJOIN {room} player{number}\n");
        async move {
            let mut screen = Client::connect(address).await;
            screen.stream.write_all(lines.as_bytes()).await.unwrap();
            drawn(&mut screen, "You are in").await;
            screen
        }
    }))
    .await;
    host.ask("START").await;
    let playing = all(seated.into_iter().map(|mut screen| async move {
        drawn(&mut screen, "GIVEUP").await;
        screen
    }))
    .await;

    let (start, cpu) = (Instant::now(), server.cpu());
    let played = all(playing.into_iter().zip(0..).map(|(mut screen, number)| async move {
        let (mut waits, mut ticks) = (Vec::new(), vec![0; 4096]);
        for index in 0..MOVES {
            let due = start + pace * index + pace * number / SCREENS;
            while timeout_at(due, screen.stream.read(&mut ticks)).await.is_ok() {}
            let ((line, shown), sent) = (nth_move(index), Instant::now());
            screen.stream.write_all(line.as_bytes()).await.unwrap();
            drawn(&mut screen, &shown).await;
            waits.push(sent.elapsed());
        }
        sleep_until(start + pace * MOVES).await;
        (screen, waits)
    }))
    .await;
    let share = (server.cpu() - cpu).as_secs_f64() / start.elapsed().as_secs_f64();
    let memory = (server.kilobytes("VmHWM") - memory_before) as f64 / f64::from(SCREENS);
    println!("{SCREENS} screens, {game}, a move every {pace:?} on each");
    println!("  {:.1}% of one core, and {memory:.1} kB each at the peak", 100.0 * share);
    println!("  a move is drawn in {}", percentiles(played.into_iter().flat_map(|it| it.1)));
}

fn main() {
    let guess = |index| ("1234\n".into(), format!("{} tries left", 19 - index));
    let entry = |index: u32| {
        (
            format!("{}\n", ["126", "141", "159", "162"][index as usize]),
            format!("{} empty", 52 - index),
        )
    };
    support::run(round("code=2894", Duration::from_secs(5), guess));
    support::run(round("puzzle=puzzle1", Duration::from_secs(5), entry));
}
