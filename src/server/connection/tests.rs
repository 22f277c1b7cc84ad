//! The limits on a connection's time, rate and memory, on a pipe in memory.

use std::future::ready;
use std::sync::Arc;
use std::time::Duration;

use bullpen_core::session::Protocol;
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream, duplex};
use tokio::time::{Instant, timeout};

use super::ending::WRITE_DEADLINE;
use super::silence::IDLE;
use super::writing::SHORT_DEADLINE;
use crate::server::peers::Peer;
use crate::server::{Limits, Server, Services, Stream};

const SCHOOL: [u8; 4] = [10, 0, 0, 1];
const ELSEWHERE: [u8; 4] = [10, 0, 0, 2];

fn server(rate: u32) -> Arc<Server> {
    Server::new(Services::in_memory(), Limits { connections: 10, rate })
}

fn connect_to(server: &Arc<Server>, address: [u8; 4]) -> DuplexStream {
    let (client, accepted) = duplex(4096);
    server.admit(ready(Ok(Stream(accepted))), address.into(), Protocol::Commands);
    client
}

fn connect(rate: u32) -> DuplexStream {
    connect_to(&server(rate), SCHOOL)
}

/// Stands for thousands of connections that hold all that their address may.
fn flood(server: &Server, connections: usize) -> Peer {
    let mut flood = server.peers.admit(SCHOOL.into()).unwrap();
    assert!(!flood.memory.hold(200 << 20, connections));
    flood
}

/// Sends lines, and returns what comes up to and including `end`.
async fn ask(client: &mut DuplexStream, lines: &str, end: &str) -> String {
    let ((mut input, mut output), mut text) = (tokio::io::split(client), Vec::new());
    let read = async {
        while !text.ends_with(end.as_bytes()) {
            text.push(input.read_u8().await.unwrap());
        }
    };
    let both = async { tokio::join!(output.write_all(lines.as_bytes()), read) };
    let is_done = timeout(Duration::from_secs(20), both).await.is_ok();
    let text = String::from_utf8_lossy(&text).into_owned();
    assert!(is_done, "{end} never came:\n{text}");
    text
}

async fn answers(client: &mut DuplexStream, lines: &str) -> String {
    ask(client, &format!("{lines}\nping\n"), "OK pong\r\n").await
}

async fn rest(client: &mut DuplexStream) -> String {
    let mut text = String::new();
    client.read_to_string(&mut text).await.unwrap();
    text
}

#[tokio::test(start_paused = true)]
async fn an_idle_connection_is_told_before_it_is_closed() {
    let (start, mut client) = (Instant::now(), connect(0));
    tokio::time::sleep(IDLE / 2).await;
    client.write_all(b"ping\n").await.unwrap();
    assert!(rest(&mut client).await.contains("OK pong\r\n* bye reason=idle"));
    assert_eq!(start.elapsed().as_secs(), (IDLE / 2 + IDLE).as_secs());
}

#[tokio::test(start_paused = true)]
async fn a_flood_is_slowed_and_every_line_is_answered() {
    let (start, mut client) = (Instant::now(), connect(10));
    client.write_all(("ping\n".repeat(60) + "quit\n").as_bytes()).await.unwrap();
    assert_eq!(rest(&mut client).await.matches("OK pong").count(), 60);
    assert_eq!(start.elapsed().as_secs(), 5);
}

#[tokio::test(start_paused = true)]
async fn a_client_that_never_reads_is_dropped_at_the_write_deadline() {
    let (start, mut client) = (Instant::now(), connect(0));
    assert!(client.write_all("help\n".repeat(100_000).as_bytes()).await.is_err());
    assert_eq!(start.elapsed().as_secs(), WRITE_DEADLINE.as_secs());
}

#[tokio::test]
async fn a_long_game_or_a_large_room_waits_while_its_address_is_short_of_memory() {
    for start in ["new code=2894", "host code=2894 tries=50000"] {
        let server = server(0);
        let flood = flood(&server, 5000);
        let mut players = Vec::new();
        for (address, is_refused) in [(SCHOOL, true), (ELSEWHERE, false)] {
            let [mut first, mut player] = [address; 2].map(|it| connect_to(&server, it));
            match answers(&mut first, start).await.split_once("hosting room=") {
                Some((_, room)) => {
                    answers(&mut player, &format!("join {}", &room[..9])).await;
                    answers(&mut first, "start").await;
                }
                None => _ = answers(&mut player, start).await,
            }
            let replies = answers(&mut player, &"4698\n".repeat(3000)).await;
            assert!(replies.contains("tries=100\r\n"));
            assert_eq!(
                replies.contains("ERR limit-reached reason=memory -- The server has no memory"),
                is_refused
            );
            players.push((first, player));
        }
        drop(flood);
        for (_, player) in &mut players {
            assert!(answers(player, "2894").await.contains("OK won"));
        }
    }
}

#[tokio::test]
async fn a_large_screen_goes_back_to_lines_while_memory_is_short_and_keeps_its_game() {
    let server = server(0);
    let mut player = connect_to(&server, SCHOOL);
    answers(&mut player, &format!("new code=2894\n{}", "4698\n".repeat(499))).await;
    let _flood = flood(&server, 5000);
    ask(&mut player, "play 400x120\n", "4698").await;
    ask(&mut player, "history\n", "short of memory").await;
    assert!(answers(&mut player, "2894").await.contains("bulls=4 cows=0 tries=500"));
}

#[tokio::test(start_paused = true)]
async fn a_client_that_never_reads_is_dropped_soon_while_memory_is_short() {
    let (server, start) = (server(0), Instant::now());
    let (_flood, mut client) = (flood(&server, 20_000), connect_to(&server, SCHOOL));
    assert!(client.write_all("help\n".repeat(100_000).as_bytes()).await.is_err());
    assert_eq!(start.elapsed(), SHORT_DEADLINE);
}

#[tokio::test]
async fn a_round_that_nobody_is_in_is_paused_and_left_on_disk_while_memory_is_short() {
    let server = server(0);
    let (_flood, mut host) = (flood(&server, 5000), connect_to(&server, SCHOOL));
    let replies = answers(&mut host, "host\nbot\nstart").await;
    drop(host);
    while server.rooms.count() > 0 {
        tokio::task::yield_now().await;
    }
    let resume = format!("resume {}", &replies.split_once("resume=").unwrap().1[..17]);
    assert!(answers(&mut connect_to(&server, SCHOOL), &resume).await.contains("state=paused"));
}
