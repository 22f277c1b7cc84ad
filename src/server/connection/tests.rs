//! The limits on a connection's time, rate and memory, on a pipe in memory.

use std::future::ready;
use std::sync::Arc;
use std::time::Duration;

use bullpen_core::limits::LIMITS;
use bullpen_core::session::Protocol;
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream, duplex};
use tokio::time::{Instant, timeout};

use crate::server::limits::{Address, Lease};
use crate::server::{Capacity, Server, Services, Stream};

const SCHOOL: [u8; 4] = [10, 0, 0, 1];
const ELSEWHERE: [u8; 4] = [10, 0, 0, 2];

fn server(rate: u32) -> Arc<Server> {
    Server::new(Services::in_memory(), Capacity { connections: 100, rate })
}

fn connect_to(server: &Arc<Server>, address: [u8; 4]) -> DuplexStream {
    let (client, accepted) = duplex(4096);
    server.admit(ready(Ok(Stream(accepted))), address.into(), Protocol::Commands);
    client
}

fn connect(rate: u32) -> DuplexStream {
    connect_to(&server(rate), SCHOOL)
}

/// Stands for thousands of connections at the school, which have used up every shared budget.
fn flood(server: &Server) -> (Arc<Address>, [Lease; 3]) {
    let (school, _) = server.addresses.admit(SCHOOL.into()).unwrap();
    let budgets = [
        (&school.budgets.solo, LIMITS.solo_memory),
        (&school.budgets.class, LIMITS.class_memory),
        (&school.budgets.exports, LIMITS.export_memory),
    ];
    let leases = budgets.map(|(budget, all)| budget.lease(all - budget.held()).unwrap());
    (school, leases)
}

fn field<'a>(replies: &'a str, key: &str) -> &'a str {
    replies.split_once(&format!(" {key}=")).unwrap().1.split([' ', '\r']).next().unwrap()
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
    tokio::time::sleep(LIMITS.idle / 2).await;
    client.write_all(b"ping\n").await.unwrap();
    assert!(rest(&mut client).await.contains("OK pong\r\n* bye reason=idle"));
    assert_eq!(start.elapsed().as_secs(), (LIMITS.idle / 2 + LIMITS.idle).as_secs());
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
    assert_eq!(start.elapsed().as_secs(), LIMITS.write_deadline.as_secs());
}

#[tokio::test]
async fn a_long_solo_game_waits_while_its_address_is_short_of_memory() {
    let server = server(0);
    let flood = flood(&server);
    let mut players = [SCHOOL, ELSEWHERE].map(|it| connect_to(&server, it));
    for (player, is_refused) in players.iter_mut().zip([true, false]) {
        let replies = answers(player, &format!("new code=2894\n{}", "4698\n".repeat(3000))).await;
        assert!(replies.contains("tries=500\r\n"));
        assert_eq!(replies.contains("ERR limit-reached reason=memory"), is_refused);
    }
    drop(flood);
    for player in &mut players {
        assert!(answers(player, "2894").await.contains("OK won"));
    }
}

#[tokio::test]
async fn a_class_plays_thirty_rounds_at_an_address_that_has_used_up_every_budget() {
    let server = server(0);
    let (flood, mut host) = (flood(&server), connect_to(&server, SCHOOL));
    let join = format!("join {}", field(&answers(&mut host, "host rounds=40").await, "room"));
    let mut class = Vec::new();
    for number in 0..15 {
        class.push(connect_to(&server, SCHOOL));
        assert!(answers(&mut class[number], &join).await.contains("OK joined"));
        // Those who drop keep their seats, and newcomers still get others.
        class.iter_mut().take(number / 4).for_each(|it| *it = duplex(1).0);
    }
    for _ in 0..LIMITS.most_spare_rounds {
        assert!(answers(&mut host, "start code=2894").await.contains("players=15"));
        for player in &mut class[3..] {
            assert!(answers(player, "4698\n2894").await.contains("OK won"));
        }
        let replies = answers(&mut host, "pause\nlock\nplayers\nend").await;
        assert!(!replies.contains("ERR"), "{replies}");
    }
    assert!(answers(&mut host, "export").await.contains("OK export"));
    assert!(answers(&mut host, "start").await.contains("ERR limit-reached reason=memory"));
    drop(flood);
    assert!(answers(&mut host, "start").await.contains("OK round"));
}

#[tokio::test]
async fn a_race_of_long_games_is_paused_until_there_is_memory_for_them() {
    let server = server(0);
    let (flood, mut host) = (flood(&server), connect_to(&server, SCHOOL));
    let join = format!("join {}", field(&answers(&mut host, "host tries=5000").await, "room"));
    let mut script = connect_to(&server, SCHOOL);
    answers(&mut script, &join).await;
    answers(&mut host, "start code=2894").await;
    let replies = answers(&mut script, &"4698\n".repeat(LIMITS.seat_moves + 1)).await;
    assert_eq!(replies.matches("OK scored").count(), LIMITS.seat_moves);
    assert!(replies.contains("ERR paused") && replies.contains("reason=store"));
    drop(flood);
    ask(&mut script, "", "Play on.\r\n").await;
    assert!(answers(&mut script, "2894").await.contains("OK won"));
}

#[tokio::test]
async fn a_lesson_that_has_begun_goes_on_when_no_other_room_can_open() {
    let server = server(0);
    let mut host = connect_to(&server, SCHOOL);
    let join = format!("join {}", field(&answers(&mut host, "host").await, "room"));
    answers(&mut host, &join).await;
    let (school, _leases) = flood(&server);
    let _seats = Vec::from_iter(std::iter::from_fn(|| school.budgets.seats.lease(1000)));
    for (address, reply) in [(SCHOOL, "ERR limit-reached reason=rooms"), (ELSEWHERE, "OK hosting")]
    {
        assert!(answers(&mut connect_to(&server, address), "host").await.contains(reply));
    }
    assert!(!answers(&mut host, "start\n1234\nend\nstart").await.contains("ERR"));
}

#[tokio::test]
async fn a_large_screen_goes_back_to_lines_while_memory_is_short_and_keeps_its_game() {
    let server = server(0);
    let mut player = connect_to(&server, SCHOOL);
    answers(&mut player, &format!("new code=2894\n{}", "4698\n".repeat(499))).await;
    ask(&mut player, "play 400x120\n", "4698").await;
    let _flood = flood(&server);
    ask(&mut player, "history\n", "short of memory").await;
    assert!(answers(&mut player, "2894").await.contains("bulls=4 cows=0 tries=500"));
}

#[tokio::test(start_paused = true)]
async fn a_client_that_never_reads_is_dropped_soon_while_memory_is_short() {
    let (server, start) = (server(0), Instant::now());
    let (_flood, mut client) = (flood(&server), connect_to(&server, SCHOOL));
    assert!(client.write_all("help\n".repeat(100_000).as_bytes()).await.is_err());
    assert_eq!(start.elapsed(), LIMITS.unpaid_write_deadline);
}

#[tokio::test]
async fn a_round_that_nobody_is_in_is_paused_and_left_on_disk_while_memory_is_short() {
    let server = server(0);
    let (_flood, mut host) = (flood(&server), connect_to(&server, SCHOOL));
    let replies = answers(&mut host, "host\nbot\nstart").await;
    drop(host);
    while server.rooms.count() > 0 {
        tokio::task::yield_now().await;
    }
    let resume = format!("resume {}", field(&replies, "resume"));
    assert!(answers(&mut connect_to(&server, SCHOOL), &resume).await.contains("state=paused"));
}
