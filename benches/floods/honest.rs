//! Heavy loads that honest users bring from one address. Any refusal ends the benchmark.

use std::net::SocketAddr;

use futures::future::LocalBoxFuture;
use itertools::Itertools;
use tokio::io::AsyncWriteExt;

use crate::support::{Client, all, field};
use crate::{SCHOOL, connect};

/// A load is given the server's port, and the tokens of an assignment's students.
type Load = fn(SocketAddr, Vec<String>) -> LocalBoxFuture<'static, ()>;

pub const LOADS: [(&str, Load); 9] = [
    ("Honest: 40 lessons of 30, with 100 rounds each", |port, _| {
        Box::pin(
            async move { drop(all((0..40).map(|_| play(port, 30, 100, "code=2894", 2))).await) },
        )
    }),
    ("Honest: 5,000 join together", |port, _| {
        Box::pin(async move { drop(seat(port, 5000).await) })
    }),
    ("Honest: 600 join with 200 typos, drop, resume, and move to another room", |port, _| {
        Box::pin(lecture(port))
    }),
    ("Honest: five contests of 30 scripts, with 100 rounds each", |port, _| {
        Box::pin(async move {
            for _ in 0..5 {
                play(port, 30, 100, "code=2894", 5).await;
            }
        })
    }),
    ("Honest: a class of 30 plays 1,600 rounds in one room", |port, _| {
        Box::pin(play(port, 30, 1600, "code=2894", 1))
    }),
    ("Honest: a solver tries all 30,240 codes", |port, _| Box::pin(solver(port))),
    ("Honest: 400 bots at an assignment's deadline", |port, tokens| {
        Box::pin(async move { drop(all(tokens.into_iter().map(|it| homework(port, it))).await) })
    }),
    ("Honest: a room of 2,000 plays 30 Sudokus", |port, _| {
        Box::pin(play(port, 2000, 30, "sudoku codes=each", 5))
    }),
    ("Honest: 100 scripts race twice with tries=5000", |port, _| {
        Box::pin(play(port, 100, 2, "code=2894 tries=5000", 4999))
    }),
];

/// Sends a line, and hangs up its own half at once. The server refuses such a request if it would
/// have to wait, so this shows that the address is not being slowed.
async fn ask_unslowed(port: SocketAddr, line: &str) {
    let mut client = connect(SCHOOL, port).await;
    client.stream.write_all(format!("{line}\n").as_bytes()).await.unwrap();
    client.stream.shutdown().await.unwrap();
    let reply = client.until(&["OK", "ERR"]).await.unwrap();
    assert!(!reply.contains("limit-reached"), "{line}: {reply}");
}

/// Returns the host, the room's code, and each player with their resume code.
async fn seat(port: SocketAddr, players: usize) -> (Client, String, Vec<(Client, String)>) {
    let mut host = connect(SCHOOL, port).await;
    let room = field(host.ask("HOST").await, "room");
    let players =
        all(std::iter::repeat_n(format!("JOIN {room}"), players).map(|line| async move {
            let mut player = connect(SCHOOL, port).await;
            let code = field(player.ask(&line).await, "resume");
            (player, code)
        }))
        .await;
    ask_unslowed(port, &format!("WATCH {room}")).await;
    (host, room, players)
}

async fn play(port: SocketAddr, players: usize, rounds: usize, options: &str, moves: usize) {
    let (mut host, _, mut players) = seat(port, players).await;
    let line = if options.starts_with("sudoku") { "CHECK" } else { "4698" };
    for _ in 0..rounds {
        host.ask(&format!("START {options}")).await;
        players = all(players.into_iter().map(|(mut player, code)| async move {
            for _ in 0..moves {
                player.ask(line).await;
            }
            (player, code)
        }))
        .await;
        host.ask("END").await;
    }
    host.ask("EXPORT").await;
}

async fn lecture(port: SocketAddr) {
    for _ in 0..2 {
        for typo in 0..100 {
            ask_unslowed(port, &format!("JOIN {typo:09}")).await;
        }
        let (mut host, room, players) = seat(port, 600).await;
        let codes = players.into_iter().map(|(_, code)| code).collect_vec();
        let _resumed = all(codes.into_iter().map(|code| async move {
            let mut player = connect(SCHOOL, port).await;
            player.ask(&format!("RESUME {code}")).await;
            player
        }))
        .await;
        ask_unslowed(port, &format!("JOIN {room} Latecomer")).await;
        host.ask("CLOSE").await;
    }
}

async fn solver(port: SocketAddr) {
    let mut solver = connect(SCHOOL, port).await;
    solver.ask("NEW code=98765").await;
    for code in (0..10).permutations(5) {
        solver.ask(&code.iter().join("")).await;
    }
}

async fn homework(port: SocketAddr, token: String) {
    let mut bot = connect(SCHOOL, port).await;
    bot.ask(&format!("LOGIN {token}")).await;
    bot.ask("ATTEMPT").await;
    for _ in 0..50 {
        bot.ask("NEW").await;
        if bot.ask("4698").await.starts_with("OK scored") {
            bot.ask("GIVEUP").await;
        }
    }
}
