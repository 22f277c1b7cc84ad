//! Graded guesses beside race guesses, each from 1,000 bots.

mod support;

use std::time::{Duration, Instant};

use support::{Client, Load, Process, all, field};

const BOTS: usize = 1000;
const RUN_TIME: Duration = Duration::from_secs(4);

/// Returns the guesses a second. A bot whose game has ended types `NEW`.
fn guess(bots: Vec<Client>) -> f64 {
    let (mut load, start, mut deals) = (Load::new(bots, 1), Instant::now(), 0);
    let requests = load.run((RUN_TIME, usize::MAX), b"4698\n", |reply| {
        assert!(reply.starts_with(b"OK"), "{}", String::from_utf8_lossy(reply));
        deals += usize::from(reply.starts_with(b"OK started"));
        match reply.starts_with(b"OK won") || reply.starts_with(b"OK lost") {
            true => b"NEW\n",
            false => b"4698\n",
        }
    });
    (requests.len() - deals) as f64 / start.elapsed().as_secs_f64()
}

async fn bots(server: &Process, openings: impl Iterator<Item = Vec<String>>) -> Vec<Client> {
    let address = server.address;
    all(openings.map(|lines| async move {
        let mut bot = Client::connect(address).await;
        for line in lines {
            bot.ask(&line).await;
        }
        bot
    }))
    .await
}

async fn graded() -> f64 {
    let folder = support::scratch();
    let server = Process::bullpen(&folder, &[]);
    let opening = |token| vec![format!("LOGIN {token}"), "ATTEMPT".into(), "NEW".into()];
    guess(bots(&server, support::enrol(&folder, BOTS).into_iter().map(opening)).await)
}

async fn race() -> f64 {
    let folder = support::scratch();
    let server = Process::bullpen(&folder, &[]);
    let mut host = Client::connect(server.address).await;
    let room = field(host.ask("HOST code=2894 tries=50000").await, "room");
    let mut bots = bots(&server, std::iter::repeat_n(vec![format!("JOIN {room}")], BOTS)).await;
    host.ask("START").await;
    for bot in &mut bots {
        bot.until(&["* start"]).await.unwrap();
    }
    guess(bots)
}

fn main() {
    for _ in 0..3 {
        let (graded, race) = (support::run(graded()), support::run(race()));
        println!("{graded:.0} graded guesses a second, {race:.0} in a race: {:.2}", graded / race);
    }
}
