//! Sockets: listening, turning bytes into lines, and the one loop that serves a connection.

mod codec;
mod connection;
mod ending;
mod listener;
mod scheduling;
mod server;
mod telnet;
mod throttle;
mod tls;
mod wire;

pub use self::codec::{Frame, LineCodec};
pub use self::listener::{accept, bind};
pub use self::server::{Limits, Server};
pub use self::tls::Tls;
pub use self::wire::{Stream, Wire};
