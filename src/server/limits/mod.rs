//! The defences against floods. Their numbers are in [`bullpen_core::limits`].
//!
//! | Tool | Job |
//! |---|---|
//! | [`RateLimit`] | Slows whoever asks too often |
//! | [`Budget`] | Bounds what everybody holds, and keeps a reserve for addresses that hold little |
//! | [`Queues`] | Lets a few through at a time for each key, so that no key's work delays another's |
//!
//! Each [`Address`] has its own rates and queues, and its own count of what it holds from each
//! budget. A whole school may use one address, so these tools cannot fully protect a class from a
//! flood that starts in the same school. For that, `rooms::memory` sets memory aside for each
//! connection that enters a room, and nobody else can use that memory.

mod address;
mod budget;
mod queues;
mod rate;

pub use self::address::{Address, Addresses, Work};
pub use self::budget::{Budget, Lease};
pub use self::queues::Queues;
pub use self::rate::RateLimit;

/// The two limits that whoever runs the server can set.
#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    pub connections: usize,
    /// The lines a second that each connection may send. Zero turns off every rate.
    pub rate: u32,
}

impl Capacity {
    /// How many connections to the web port may be open without having become a WebSocket.
    pub(super) fn http_connections(self) -> usize {
        (self.connections / 5).clamp(64, 4096)
    }

    pub fn open_files(self) -> usize {
        budget::with_reserve(self.connections) + self.http_connections()
    }
}
