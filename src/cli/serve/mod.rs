//! `bullpen serve`: the game server.

mod address;
mod banner;
mod logs;

use std::io::{self, Write};
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use bullpen_core::games::classic::Program;
use bullpen_core::limits::LIMITS;
use bullpen_core::session::Protocol;
use clap::builder::BoolishValueParser;

use self::address::Port;
pub use self::logs::log_panics;
use super::data::Data;
use super::puzzles;
use super::signal::stop_signal;
use crate::server::tcp::Tls;
use crate::server::web::{LineAddress, Site};
use crate::server::{
    Capacity, PublicAddress, PublicUrl, PuzzleSource, Server, Services, leave_one_core,
};
use crate::store::{Database, Store};

/// Open files needed besides connections: listeners, and clients being told the server is full.
const SPARE_FILES: u64 = 64;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The address and port where terminals and bots connect
    #[arg(long, env = "BULLPEN_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:2894")]
    #[arg(value_parser = address::parse)]
    listen: SocketAddr,
    /// The address and port where browsers connect. Give `off` to serve no web pages
    #[arg(long, env = "BULLPEN_WEB", value_name = "ADDR", default_value = "127.0.0.1:2895")]
    #[arg(value_parser = address::parse_optional)]
    web: address::Optional,
    /// A host name that browsers may use for this server. localhost and IP addresses always work
    #[arg(long, env = "BULLPEN_ALLOW_HOST", value_name = "NAME", value_delimiter = ',')]
    allow_host: Vec<String>,
    /// The web address that players are shown. Set it behind a proxy, as in
    /// https://games.example.edu
    #[arg(long, env = "BULLPEN_PUBLIC_URL", value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// The address that players are shown for terminals and bots: tcp://HOST:PORT or
    /// tls://HOST:PORT
    #[arg(long, env = "BULLPEN_PUBLIC_TCP", value_name = "URL")]
    public_tcp: Option<LineAddress>,
    /// The IP address of a proxy in front of the web port. Its X-Forwarded-For header is trusted
    #[arg(long, env = "BULLPEN_PROXY", value_name = "IP")]
    proxy: Option<IpAddr>,
    /// Open an extra port that behaves like the finished Bulls & Cows homework program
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
    /// Use TLS for --listen and --web, with the certificate chain in this PEM file
    #[arg(long, env = "BULLPEN_TLS_CERT", value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// The PEM file that holds the certificate's private key
    #[arg(long, env = "BULLPEN_TLS_KEY", value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// Slow down a connection that sends lines faster than this. 0 turns off the speed limits of
    /// every connection and IP address
    #[arg(long, env = "BULLPEN_RATE", value_name = "LINES_PER_SECOND")]
    #[arg(default_value_t = LIMITS.lines_per_second)]
    rate: u32,
    /// How many connections may be open at once
    #[arg(long, env = "BULLPEN_MAX_CONNECTIONS", value_name = "N")]
    #[arg(default_value_t = LIMITS.connections)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    max_connections: u32,
    /// The format of the log on standard error. Set RUST_LOG to choose how much is logged
    #[arg(long, env = "BULLPEN_LOG_FORMAT", value_name = "FORMAT", value_enum, default_value_t)]
    log_format: logs::Format,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let _log = logs::start(args.log_format);
    // One thread serves every connection, which costs less than waking several. The disk and the
    // workers have threads of their own. The blocking pool is capped at what the workers use,
    // because spare threads would only hold on to memory.
    let mut builder = tokio::runtime::Builder::new_current_thread();
    builder.enable_all().event_interval(256).max_blocking_threads(Services::threads());
    let runtime = builder.on_thread_start(leave_one_core).build()?;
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

    let tls = args.tls_cert.zip(args.tls_key).map(|(cert, key)| Tls::load(&cert, &key));
    let tls = tls.transpose().context("cannot set up TLS")?;
    let source = PuzzleSource::new(args.puzzles.clone());
    if let Some(dir) = &args.puzzles {
        let library = puzzles::read(&source, dir)?;
        let (puzzles, skipped) = (library.items().len(), library.skipped().len());
        tracing::info!(
            puzzles,
            skipped,
            "read the folder. `bullpen puzzles check` lists any faults"
        );
    }
    let (_lock, database) = args.data.open_for_server()?;
    if let Err(error) = database.note_restart() {
        // Solo play needs no disk, so the server starts anyway.
        tracing::error!(%error, "the store failed");
    }
    let store = Store::start(database)?;
    let public_name = args.public_url.iter().map(|url| url.host.clone());
    let preferred_names = Vec::from_iter(public_name.chain(args.allow_host.clone()));
    let address = PublicAddress {
        lines: lines.address,
        web: web.as_ref().map(|port| port.address),
        has_tls: tls.is_some(),
        url: args.public_url,
        tcp: args.public_tcp,
        proxy: args.proxy,
        name: tls.as_ref().and_then(|it| it.name(&preferred_names)),
    };
    let banner = banner::text(&address, classic.as_ref().map(|it| it.address), &args.data.path()?);
    let services = Services::new(store.clone(), source, address.clone())?;
    let server = Server::new(services, raise_file_limit(args.max_connections, args.rate));

    if let Some(port) = web {
        let names = args.allow_host.into_iter().chain(address.name.clone()).collect();
        Site { server: server.clone(), address, names, tls: tls.clone() }.listen(port.listener);
    }
    server.listen(lines.listener, Protocol::Commands, tls);
    if let Some(port) = classic {
        server.listen(port.listener, Protocol::Classic(Program::Bulls), None);
    }
    // Standard output may be closed, and the server should still run.
    let _ = writeln!(io::stdout(), "{banner}");
    stop.await;
    tracing::info!("stopping");
    server.stop().await;
    // Merge the write-ahead log into the file, because people copy the file without its log. A
    // failure here loses no data, and the store logs it.
    let _ = store.read(Database::checkpoint).await;
    Ok(())
}

/// Raises the open-file limit, and returns a capacity that keeps every kind of connection within it.
fn raise_file_limit(connections: u32, rate: u32) -> Capacity {
    let wanted = 2 * (u64::from(connections) + SPARE_FILES) + 1024;
    let files = rlimit::increase_nofile_limit(wanted).unwrap_or(wanted);
    let files = files - SPARE_FILES.min(files / 2);
    let mut capacity = Capacity { connections: connections as usize, rate };
    while capacity.connections > 1 && capacity.open_files() as u64 > files {
        capacity.connections -= 1;
    }
    if capacity.connections < connections as usize {
        tracing::warn!("the open-file limit allows only {} connections", capacity.connections);
    }
    #[cfg(target_os = "linux")]
    grow_file_table(capacity.open_files());
    capacity
}

/// Makes Linux enlarge the process's table of open files now, by briefly using a high descriptor.
/// Otherwise the table doubles while a class connects, and each time that stops every connection for
/// about 10 ms.
#[cfg(target_os = "linux")]
fn grow_file_table(files: usize) {
    if let Ok(highest) = files.try_into() {
        // If this fails, the table still grows when it is needed.
        let _ = rustix::io::fcntl_dupfd_cloexec(std::io::stdin(), highest);
    }
}
