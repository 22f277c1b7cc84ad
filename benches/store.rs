//! What commands cost as the number of stored games grows.

mod support;

use std::time::Instant;

use support::{Client, Process, all, field, percentiles};

const SAMPLES: usize = 300;
/// Under one connection's limit on kept games.
const EACH: usize = 500;

fn main() {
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
