//! Limits the memory that rooms, long games, screens and unread messages take. There is one limit
//! for each address, and one for the whole server.
//!
//! A holder is a room or a connection. Its fair share of a limit is in proportion to the
//! connections that it serves. Once a limit is exceeded, a holder may grow only while it has less
//! than half its fair share. A flood therefore stops growing while a lesson at the same address
//! goes on, and the total stays under one and a half times the limit.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

const FOR_AN_ADDRESS: usize = 128 << 20;
const FOR_THE_SERVER: usize = 512 << 20;
/// Sizes are rounded down to a multiple of this, so that most moves update no shared counter.
const UNIT: usize = 1024;

#[derive(Debug, Default)]
struct Usage {
    bytes: AtomicUsize,
    /// How many connections share this memory.
    connections: AtomicUsize,
}

/// The memory in use by one address, and by the whole server.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    address: Arc<Usage>,
    server: Arc<Usage>,
}

/// The memory that one room or one connection holds. Dropping the share gives the memory back.
#[derive(Debug)]
pub struct Share {
    budget: Budget,
    bytes: usize,
    connections: usize,
}

impl Budget {
    pub fn for_another_address(&self) -> Self {
        Self { address: Arc::default(), server: self.server.clone() }
    }

    pub fn share(&self) -> Share {
        Share { budget: self.clone(), bytes: 0, connections: 0 }
    }

    pub fn is_in_use(&self) -> bool {
        self.address.bytes.load(Relaxed) > 0
    }

    pub fn is_exceeded(&self) -> bool {
        self.exceeded().next().is_some()
    }

    fn exceeded(&self) -> impl Iterator<Item = (&Usage, usize)> {
        let limits = [(&*self.address, FOR_AN_ADDRESS), (&*self.server, FOR_THE_SERVER)];
        limits.into_iter().filter(|(usage, limit)| usage.bytes.load(Relaxed) > *limit)
    }
}

impl Share {
    /// Records that the holder now has about `bytes` in use, on behalf of `connections`
    /// connections. Returns whether the holder may grow further.
    pub fn hold(&mut self, bytes: usize, connections: usize) -> bool {
        let (bytes, connections) =
            if bytes < UNIT { (0, 0) } else { (bytes / UNIT * UNIT, connections) };
        if (bytes, connections) != (self.bytes, self.connections) {
            for usage in [&self.budget.address, &self.budget.server] {
                // If the share has shrunk, the difference wraps around, and adding it subtracts.
                usage.bytes.fetch_add(bytes.wrapping_sub(self.bytes), Relaxed);
                usage.connections.fetch_add(connections.wrapping_sub(self.connections), Relaxed);
            }
            (self.bytes, self.connections) = (bytes, connections);
        }
        let is_fair = |(usage, limit): (&Usage, usize)| {
            bytes <= limit / 2 / usage.connections.load(Relaxed).max(1) * connections
        };
        bytes == 0 || self.budget.exceeded().all(is_fair)
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.hold(0, 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_stops_at_its_addresss_limit_and_a_lesson_there_goes_on() {
        let school = Budget::default();
        let (mut flood, mut lesson) = (school.share(), school.share());
        assert!(flood.hold(FOR_AN_ADDRESS, 1000));
        assert!(lesson.hold(1 << 20, 30) && !flood.hold(FOR_AN_ADDRESS, 1000));
        assert!(!lesson.hold(1 << 20, 1));
        assert!(school.for_another_address().share().hold(FOR_AN_ADDRESS, 1));
        drop(flood);
        assert!(lesson.hold(1 << 20, 1));
    }

    #[test]
    fn many_addresses_stop_at_the_servers_limit() {
        let server = Budget::default();
        let mut shares = [(); 5].map(|()| server.for_another_address().share());
        let may_grow = shares.each_mut().map(|it| it.hold(FOR_AN_ADDRESS, 1));
        assert_eq!(may_grow, [true, true, true, true, false]);
    }
}
