//! Listening sockets, and TLS on them.

mod listener;
mod tls;

pub use self::listener::{accept, bind};
pub use self::tls::Tls;
