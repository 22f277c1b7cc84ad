//! Puts the server under each load with the default limits. Meanwhile one class has a lesson at the
//! load's own address, and another has one elsewhere.
//!
//! `cargo bench --bench floods -- 'Solo,Exports' --seconds=20` runs the loads whose names have one of
//! those words, for 20 seconds each.

mod honest;
mod hostile;
mod lesson;
#[path = "../support/mod.rs"]
mod support;

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use futures::future::LocalBoxFuture;
use support::{Client, Process};
use tokio::net::{TcpSocket, TcpStream};
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep, sleep_until};

use self::lesson::Lesson;

/// The last byte of the load's first address. Any further addresses follow it.
const SCHOOL: u8 = 2;
const ELSEWHERE: u8 = 1;

#[derive(Clone, Copy)]
struct Ports {
    lines: SocketAddr,
    web: SocketAddr,
}

fn socket_at(address: u8) -> TcpSocket {
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind((Ipv4Addr::new(127, 0, 0, address), 0).into()).unwrap();
    socket
}

async fn connect(address: u8, port: SocketAddr) -> Client {
    let stream: TcpStream = socket_at(address).connect(port).await.unwrap();
    // A reset leaves no port waiting, so the benchmark does not run out of them.
    stream.set_zero_linger().unwrap();
    Client::over(stream)
}

/// Starts a server, and runs `load` on a thread of its own for as long as `lessons` takes. The load
/// is not stopped before it has returned.
fn measure(
    name: &str,
    load: impl FnOnce(Ports, Vec<String>) -> LocalBoxFuture<'static, ()> + Send + 'static,
    lessons: impl AsyncFnOnce(Ports) -> [String; 2],
) {
    let folder = support::scratch();
    let tokens = support::enrol(&folder, 400);
    let server = Process::bullpen(&folder, &["--web", "0"]);
    let ports = Ports { lines: server.address, web: server.web.unwrap() };
    let (stop, stopped) = oneshot::channel::<()>();
    let loading = std::thread::spawn(move || {
        support::run(async {
            load(ports, tokens).await;
            stopped.await.unwrap_err();
        })
    });
    let [at_school, elsewhere] = support::run(lessons(ports));
    drop(stop);
    loading.join().unwrap();
    let files = std::fs::read_dir(&folder).unwrap();
    let disk: u64 = files.map(|it| it.unwrap().metadata().unwrap().len()).sum();
    let (peak, disk) = (server.kilobytes("VmHWM") / 1000, disk / 1_000_000);
    println!("{name}: a peak of {peak} MB, and {disk} MB on disk");
    println!("  at its address: {at_school}\n  elsewhere: {elsewhere}");
}

async fn lesson_at(address: u8, ports: Ports) -> String {
    Lesson::open(address, ports.lines, "").await.play().await
}

fn main() {
    let seconds = std::env::args().find_map(|it| it.strip_prefix("--seconds=")?.parse().ok());
    let time = Duration::from_secs(seconds.unwrap_or(60));
    let is_chosen = |name: &str| support::filter().split(',').any(|word| name.contains(word));

    for flood in hostile::FLOODS.into_iter().filter(|it| is_chosen(it.name)) {
        let (ready, is_ready) = oneshot::channel();
        let (begin, has_begun) = oneshot::channel();
        let load = move |ports, _| -> LocalBoxFuture<'static, ()> {
            Box::pin(async move {
                ready.send(flood.start(ports, has_begun.await.unwrap()).await).unwrap()
            })
        };
        measure(flood.name, load, async |ports| {
            let early = match flood.lesson_options {
                Some(options) => Some(Lesson::open(SCHOOL, ports.lines, options).await),
                None => None,
            };
            begin.send(early.as_ref().map(|lesson| lesson.room.clone())).unwrap();
            let (host_code, end) = (is_ready.await.unwrap(), Instant::now() + time);
            // The lessons start once the flood has had time to take whatever it can.
            let at_school = async {
                let Some(mut lesson) = early else {
                    sleep(time / 2).await;
                    return lesson_at(SCHOOL, ports).await;
                };
                lesson.endure(time / 2).await;
                lesson.play().await
            };
            let elsewhere = async {
                sleep(time / 2).await;
                let mut lesson = Lesson::open(ELSEWHERE, ports.lines, "").await;
                if flood.leaves_exports_unread() {
                    lesson.export_another_room(&host_code).await;
                }
                lesson.play().await
            };
            let (at_school, elsewhere, ()) = tokio::join!(at_school, elsewhere, sleep_until(end));
            [at_school, elsewhere]
        });
    }

    for (name, load) in honest::LOADS.into_iter().filter(|it| is_chosen(it.0)) {
        let timed = move |ports: Ports, tokens| -> LocalBoxFuture<'static, ()> {
            Box::pin(async move {
                let start = Instant::now();
                load(ports.lines, tokens).await;
                println!("Met no limit, and took {:.1?}:", start.elapsed());
            })
        };
        measure(name, timed, async |ports| {
            tokio::join!(lesson_at(SCHOOL, ports), lesson_at(ELSEWHERE, ports)).into()
        });
    }
}
