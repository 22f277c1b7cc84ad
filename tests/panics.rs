//! A panic ends one connection or one room, and is logged. No input causes one, so this runs the
//! server as a library and plants them. The panic hook is global, so it has a process to itself.

mod support;

use std::future::ready;
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Wake};
use std::{fs, io, panic, thread};

use bullpen::server::{Capacity, Transport};
use bullpen_core::session::{Effect, Protocol};
use bytes::BytesMut;
use support::{InProcess, folder_of};

const SECRET: &str = "a secret in a panic's message";

/// Panics in whichever task reads from it or wakes it.
struct Trap;

impl Transport for Trap {
    const IS_STREAM: bool = true;

    async fn receive(&mut self, _: &mut BytesMut) -> io::Result<usize> {
        panic!("{SECRET}")
    }

    async fn send(&mut self, output: &mut Vec<u8>) -> io::Result<()> {
        output.clear();
        Ok(())
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Wake for Trap {
    fn wake(self: Arc<Self>) {
        panic!("{SECRET}")
    }
}

#[test]
fn a_panic_ends_only_its_own_connection_or_room_and_is_logged() {
    let folder = folder_of(&[]);
    let log = folder.path().join("log");
    tracing_subscriber::fmt().with_writer(fs::File::create(&log).unwrap()).init();
    let usual_hook = panic::take_hook();
    bullpen::cli::log_panics();
    let (server_hook, test_thread) = (panic::take_hook(), thread::current().id());
    panic::set_hook(Box::new(move |panic| match thread::current().id() == test_thread {
        true => usual_hook(panic),
        false => server_hook(panic),
    }));

    // There is a place for each of the five clients only if the trap gives its own back.
    let running = InProcess::start(Capacity { connections: 5, rate: 0 });
    let (server, handle) = (&running.server, &running.runtime);
    let _inside = handle.enter();
    server.admit(ready(Ok(Trap)), [127, 0, 0, 1].into(), Protocol::Commands);

    let [(mut host, mut ann, room, code), (_other_host, mut bob, ..)] = [(); 2].map(|()| {
        let [mut host, mut player] = [(); 2].map(|()| running.connect());
        let room = host.ask("host code=123", "OK hosting").field("room");
        let code = player.ask(&format!("join {room}"), "OK joined").field("resume");
        host.ask("start", "OK round");
        player.ask("456", "OK scored");
        (host, player, room, code)
    });
    let mut watcher = server.new_driver([127, 0, 0, 1].into(), Protocol::Commands).unwrap();
    assert!(handle.block_on(watcher.perform(Effect::Watch(room.parse().unwrap()))).is_continue());
    let trap = Arc::new(Trap).into();
    while pin!(watcher.listen()).poll(&mut Context::from_waker(&trap)).is_ready() {}
    host.send("extend 1");

    host.event("* closed reason=failed");
    ann.event("* closed reason=failed");
    bob.ask("123", "OK won tries=2");
    ann.ask(&format!("resume {code}"), "OK resumed state=paused tries=1");
    let log = fs::read_to_string(log).unwrap();
    assert_eq!(log.matches("a task panicked").count(), 2, "{log}");
    assert!(log.contains("panics.rs") && !log.contains(SECRET), "{log}");
}
