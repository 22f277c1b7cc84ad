//! The bound on what rooms, long games, screens and unread messages take: for an address, and in all.
//!
//! Past a limit, only holders with under half their fair share of it may grow. A flood then stops
//! while a lesson beside it goes on, and no mix of holders takes more than the limit and a half.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

const FOR_AN_ADDRESS: usize = 128 << 20;
const FOR_THE_SERVER: usize = 512 << 20;
/// Holders count in whole units, so that most moves touch no shared number.
const UNIT: usize = 1024;

#[derive(Debug, Default)]
struct Usage {
    bytes: AtomicUsize,
    /// Those of the holders.
    connections: AtomicUsize,
}

/// What one address holds, and what the whole server does.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    address: Arc<Usage>,
    server: Arc<Usage>,
}

/// What one room or one connection holds, which it gives back by dropping this.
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
    /// Notes about how many bytes are held, and for how many connections. Returns whether they may grow.
    pub fn hold(&mut self, bytes: usize, connections: usize) -> bool {
        let (bytes, connections) =
            if bytes < UNIT { (0, 0) } else { (bytes / UNIT * UNIT, connections) };
        if (bytes, connections) != (self.bytes, self.connections) {
            for usage in [&self.budget.address, &self.budget.server] {
                // The sums wrap, which subtracts when a share has shrunk.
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
