//! The server's log, on standard error.

use std::io::{self, IsTerminal, Write};

use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;

const WAITING_LINES: usize = 4096;

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

/// Starts logging on a thread of its own. Lines are dropped if that thread fails or falls behind,
/// so that the log never delays play. Dropping the guard writes the lines that are still waiting.
pub fn start(format: Format) -> WorkerGuard {
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(WAITING_LINES).finish(Unfailing);
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| "info".into());
    // At the trace level tungstenite logs every message, including resume codes and tokens.
    let filter = "tungstenite=off".parse().into_iter().fold(filter, EnvFilter::add_directive);
    let logs = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(writer)
        .log_internal_errors(false);
    match format {
        Format::Text => logs.with_ansi(io::stderr().is_terminal()).init(),
        Format::Json => logs.json().init(),
    }
    log_panics();
    guard
}

/// Standard error, with write failures ignored. Reporting a failure to standard error would panic.
struct Unfailing;

impl Write for Unfailing {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        Ok(io::stderr().write(line).unwrap_or(line.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Logs only the source location of a panic, because its message could quote a secret.
pub fn log_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        tracing::error!(place, "a task panicked, which ends only its own connection, room or job");
    }));
}
