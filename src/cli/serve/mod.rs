//! `bullpen serve`: the game server.

mod address;

use std::io::{self, IsTerminal};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::BoolishValueParser;
use tracing_subscriber::EnvFilter;

use self::address::{Port, reachable};
use super::data::Data;
use super::puzzles;
use crate::hub::Hub;
use crate::net::{Limits, Server};
use crate::player::Language;
use crate::shelf::Shelf;
use crate::store::Store;
use crate::web::Site;

/// Open files needed besides connections: listeners, and clients being told the server is full.
const SPARE_FILES: u64 = 128;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Where players connect
    #[arg(long, env = "BULLPEN_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:2894")]
    #[arg(value_parser = address::parse)]
    listen: SocketAddr,
    /// Where browsers connect, or `off`
    #[arg(long, env = "BULLPEN_WEB", value_name = "ADDR", default_value = "127.0.0.1:2895")]
    #[arg(value_parser = address::parse_optional)]
    web: address::Optional,
    /// A name that the pages may be asked for by, besides localhost and any IP address
    #[arg(long, env = "BULLPEN_ALLOW_HOST", value_name = "NAME", value_delimiter = ',')]
    allow_host: Vec<String>,
    /// Also open a port that speaks only the Bulls & Cows homework
    #[arg(long, env = "BULLPEN_CLASSIC_BULLS", value_name = "ADDR", value_parser = address::parse)]
    classic_bulls: Option<SocketAddr>,
    /// Let other machines connect
    #[arg(long, env = "BULLPEN_LAN", value_parser = BoolishValueParser::new())]
    lan: bool,
    #[command(flatten)]
    data: Data,
    /// Serve this folder's Sudoku puzzles in place of the built-in ones
    #[arg(long, env = "BULLPEN_PUZZLES", value_name = "DIR")]
    puzzles: Option<PathBuf>,
    /// Slow each connection to this rate; 0 is unlimited
    #[arg(long, env = "BULLPEN_RATE", value_name = "LINES_PER_SECOND", default_value_t = 1000)]
    rate: u32,
    /// The most connections at once
    #[arg(long, env = "BULLPEN_MAX_CONNECTIONS", value_name = "N", default_value_t = 10_000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    max_connections: u32,
}

pub fn run(args: Args) -> Result<ExitCode> {
    tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::try_from_default_env().unwrap_or_else(|_| "info".into()))
        .with_ansi(io::stderr().is_terminal())
        .with_writer(io::stderr)
        .init();
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(serve(args));
    runtime.shutdown_background();
    outcome.map(|()| ExitCode::SUCCESS)
}

async fn serve(args: Args) -> Result<()> {
    let stop = stop_signal()?;
    let lines = Port::open(args.listen, args.lan, "--listen")?;
    let open =
        |address: Option<_>, option| address.map(|it| Port::open(it, args.lan, option)).transpose();
    let web = open(args.web.0, "--web")?;
    let classic = open(args.classic_bulls, "--classic-bulls")?;

    let shelf = Shelf::new(args.puzzles.clone());
    if let Some(dir) = &args.puzzles {
        let puzzles = puzzles::read(&shelf, dir)?.items().len();
        tracing::info!(puzzles, "read the folder. `bullpen puzzles check` lists any faults");
    }
    let (_claim, database) = args.data.claim()?;
    let hub = Hub::new(Store::start(database)?, shelf);

    let limits = Limits { connections: room_for(args.max_connections), rate: args.rate };
    let server = Server::new(hub, limits);
    let mut banner = vec![format!("Listening on {}", lines.address)];
    banner.extend(classic.iter().map(|port| format!("Classic Bulls & Cows on {}", port.address)));
    banner.push(format!("Keeping games in {}", args.data.path()?.display()));
    let play = reachable(lines.address);
    if let Some(port) = web {
        let web = reachable(port.address);
        banner.push(format!("Pages on http://{web}/"));
        banner.push(format!("To run a lesson, open: http://{web}/host"));
        Site { server: server.clone(), web, lines: play, names: args.allow_host }
            .listen(port.listener);
    }
    banner.push(format!("To play, type: nc {} {}", play.ip(), play.port()));
    if lines.address.ip().is_loopback() {
        banner.push("Only this machine can connect. Add --lan to let others in.".into());
    }

    server.listen(lines.listener, Language::Commands);
    if let Some(port) = classic {
        server.listen(port.listener, Language::ClassicBulls);
    }
    println!("{}", banner.join("\n"));
    stop.await;
    tracing::info!("stopping");
    server.stop().await;
    Ok(())
}

/// Raises the open-file limit, and returns how many of the connections it allows.
fn room_for(connections: u32) -> usize {
    let wanted = u64::from(connections) + SPARE_FILES;
    let files = rlimit::increase_nofile_limit(2 * wanted).unwrap_or(wanted);
    let allowed = files.saturating_sub(SPARE_FILES.min(files / 2)).min(connections.into());
    if allowed < connections.into() {
        tracing::warn!("the open-file limit allows only {allowed} connections");
    }
    allowed as usize
}

/// Resolves at Ctrl-C or SIGTERM. The handlers are in place as soon as this returns.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
