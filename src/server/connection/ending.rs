//! Why a connection ends, and how it says goodbye.

use std::io;
use std::time::Duration;

use bullpen_core::limits::LIMITS;
use bullpen_core::message::{Event, Farewell, Output};
use tokio::time::timeout;

use crate::server::Transport;
use crate::server::driver::Eviction;

/// How long a goodbye may take.
pub const LINGER: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub enum End {
    /// The client quit or ended its input, and every reply is in the output.
    Finished,
    Broken(io::Error),
    Idle,
    Evicted(Eviction),
    Full,
    Shutdown,
}

impl From<io::Error> for End {
    fn from(error: io::Error) -> Self {
        Self::Broken(error)
    }
}

impl From<Eviction> for End {
    fn from(eviction: Eviction) -> Self {
        Self::Evicted(eviction)
    }
}

impl End {
    /// Sends the last bytes and closes, without waiting long for a peer that will not listen.
    pub async fn close(self, mut transport: impl Transport, mut output: Output) {
        let deadline = if matches!(self, Self::Finished) { LIMITS.write_deadline } else { LINGER };
        let goodbye = match self {
            Self::Broken(error) => return tracing::debug!(%error, "connection broke"),
            Self::Finished | Self::Evicted(Eviction::Replaced) => None,
            Self::Idle => Some((Farewell::Idle, "Nothing has happened for 12 hours.")),
            Self::Evicted(Eviction::TooSlow) => Some((
                Farewell::Slow,
                "Your connection was closed because it read the server's lines too slowly.",
            )),
            Self::Full => Some((Farewell::Full, "The server is full. Try again in a minute.")),
            Self::Shutdown => Some((Farewell::Shutdown, "The server is stopping.")),
        };
        if let Some((reason, prose)) = goodbye {
            output.send(&Event::Bye { reason, cause: None }.with_prose(prose));
        }
        output.render_all();
        while !output.unsent().is_empty() {
            if !matches!(timeout(deadline, transport.send(output.unsent())).await, Ok(Ok(()))) {
                return;
            }
        }
        // There is nobody left to tell if this fails.
        let _ = timeout(LINGER, transport.close()).await;
    }
}
