//! What the connections from one address share: their rates, budgets and queues.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};

use bullpen_core::limits::LIMITS;
use bullpen_core::protocol::RoomCode;
use tokio::time::sleep;

use super::queues::Permit;
use super::{Budget, Capacity, Lease, Queues, RateLimit};
use crate::server::lock;

const MAX_KNOWN_ROOMS: usize = 1000;

/// Work that an address may do only a little of at once. Each kind has its own queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Work {
    /// Answering more lines from a connection that has had to give way.
    Lines,
    /// Rendering a part of a long table.
    Tables,
    /// Drawing a terminal screen again.
    Redraws,
    /// Reading a kept game, or saving a long one.
    KeptGames,
    /// Replaying a small journal for an export.
    SmallExport,
    /// Running an export that the export budget cannot pay for.
    LargeExport,
    /// Letting through a request that is over one of the address's rates.
    Slowed,
}

pub struct Budgets {
    connections: Arc<Budget>,
    /// Pays for the memory that is set aside for each seat. `Limits` describes the next three
    /// budgets as `solo_memory`, `class_memory` and `export_memory`.
    pub seats: Arc<Budget>,
    pub solo: Arc<Budget>,
    pub class: Arc<Budget>,
    pub exports: Arc<Budget>,
}

struct Rates {
    wrong_codes: RateLimit,
    rooms_opened: RateLimit,
    games_kept: RateLimit,
    /// The rooms that this address has entered, each with its own rate for `JOIN`. Entering one of
    /// them again never counts as a wrong room code.
    known_rooms: HashMap<RoomCode, RateLimit>,
}

/// An address is slowed and never banned, because a whole class may share it.
pub struct Address {
    pub ip: IpAddr,
    pub budgets: Budgets,
    /// `None` if the rates are turned off.
    rates: Option<Mutex<Rates>>,
    queues: Queues<Work>,
    queues_of_rooms: Queues<(Work, Option<RoomCode>)>,
}

pub struct Addresses {
    all: Mutex<HashMap<IpAddr, Arc<Address>>>,
    budgets: Budgets,
    has_rates: bool,
}

impl Addresses {
    pub fn new(capacity: Capacity) -> Self {
        let seats = capacity.connections.max(LIMITS.connections as usize);
        let budgets = Budgets {
            connections: Budget::new(capacity.connections),
            seats: Budget::new(seats.saturating_mul(LIMITS.seat_memory)),
            solo: Budget::new(LIMITS.solo_memory),
            class: Budget::new(LIMITS.class_memory),
            exports: Budget::new(LIMITS.export_memory),
        };
        Self { all: Mutex::default(), budgets, has_rates: capacity.rate > 0 }
    }

    pub fn connections(&self) -> usize {
        self.budgets.connections.held()
    }

    /// Counts a connection until the lease is dropped. Returns `None` if the server is full.
    pub fn admit(&self, ip: IpAddr) -> Option<(Arc<Address>, Lease)> {
        let ip = match ip.to_canonical() {
            // One machine can choose the last 64 bits at will, so only the first 64 identify it.
            IpAddr::V6(it) => Ipv6Addr::from_bits(it.to_bits() & !u128::from(u64::MAX)).into(),
            other => other,
        };
        let mut all = lock(&self.all);
        if all.len() == all.capacity() {
            all.retain(|_, address| Arc::strong_count(address) > 1 || !address.is_rested());
            // Leave space, so that the next sweep is far off.
            let kept = all.len();
            all.reserve(kept + 1);
        }
        let address = all.entry(ip).or_insert_with(|| Arc::new(self.new_address(ip)));
        Some((address.clone(), address.budgets.connections.lease(1)?))
    }

    fn new_address(&self, ip: IpAddr) -> Address {
        let budgets = Budgets {
            connections: self.budgets.connections.for_another_address(),
            seats: self.budgets.seats.for_another_address(),
            solo: self.budgets.solo.for_another_address(),
            class: self.budgets.class.for_another_address(),
            exports: self.budgets.exports.for_another_address(),
        };
        let rates = Rates {
            wrong_codes: RateLimit::new(LIMITS.wrong_codes),
            rooms_opened: RateLimit::new(LIMITS.rooms_opened),
            games_kept: RateLimit::new(LIMITS.games_kept),
            known_rooms: HashMap::new(),
        };
        let rates = self.has_rates.then(|| rates.into());
        Address {
            ip,
            budgets,
            rates,
            queues: Queues::default(),
            queues_of_rooms: Queues::default(),
        }
    }
}

impl Address {
    /// Waits in the address's queue for some work. The connections in each room first queue among
    /// themselves, so that a crowd in one room does not keep a class in another waiting.
    pub async fn wait_for(&self, work: Work, room: Option<RoomCode>) -> [Permit; 2] {
        // Eight connections may do quick work at once, but only one may do slow work.
        let permits =
            if matches!(work, Work::Lines | Work::Tables | Work::Redraws) { 8 } else { 1 };
        let in_room = self.queues_of_rooms.wait((work, room), permits).await;
        [in_room, self.queues.wait(work, permits).await]
    }

    /// The wait of a request that is over one of the address's rates.
    pub async fn slow_down(&self) {
        sleep(LIMITS.slowed_wait).await;
        let _permit = self.queues.wait(Work::Slowed, 1).await;
        sleep(LIMITS.slowed_interval).await;
    }

    /// Counts a `JOIN` or a `WATCH`, and returns whether it must be slowed. If the address has not
    /// been in the room, the code counts as wrong unless the room is loaded. After too many wrong
    /// codes, right ones are slowed too, so that the wait does not reveal them.
    pub fn count_entry(&self, room: RoomCode, is_loaded: bool, takes_seat: bool) -> bool {
        self.with_rates(|rates| match rates.known_rooms.get_mut(&room) {
            Some(seats) => takes_seat && seats.check_and_charge(1),
            None => rates.wrong_codes.check_and_charge((!is_loaded).into()),
        })
    }

    /// Counts a wrong resume code or token, and returns whether its refusal must be slowed.
    pub fn count_wrong_code(&self) -> bool {
        self.with_rates(|rates| rates.wrong_codes.check_and_charge(1))
    }

    /// Counts a `HOST` or a `RACE`, and returns whether it must be slowed.
    pub fn count_new_room(&self) -> bool {
        self.with_rates(|rates| rates.rooms_opened.check_and_charge(1))
    }

    /// Counts a game's first `KEEP`, and returns whether it must be slowed.
    pub fn count_kept_game(&self) -> bool {
        self.with_rates(|rates| rates.games_kept.check_and_charge(1))
    }

    /// Notes that the address has entered a room, so that its wrong codes no longer slow entry to
    /// that room. At `MAX_KNOWN_ROOMS`, the earlier rooms are forgotten.
    pub fn remember(&self, room: RoomCode) {
        self.with_rates(|Rates { known_rooms, .. }| {
            if known_rooms.len() >= MAX_KNOWN_ROOMS {
                known_rooms.clear();
            }
            known_rooms.entry(room).or_insert_with(|| RateLimit::new(LIMITS.seats_taken));
        });
    }

    fn is_rested(&self) -> bool {
        !self.with_rates(|rates| {
            let own = [&rates.wrong_codes, &rates.rooms_opened, &rates.games_kept];
            own.into_iter().chain(rates.known_rooms.values()).any(|rate| !rate.is_rested())
        })
    }

    fn with_rates<T: Default>(&self, count: impl FnOnce(&mut Rates) -> T) -> T {
        self.rates.as_ref().map(|rates| count(&mut lock(rates))).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use futures::FutureExt;

    use super::*;

    fn school_and_elsewhere() -> [Arc<Address>; 2] {
        let addresses = Addresses::new(Capacity { connections: 10, rate: 1 });
        [1, 2].map(|last| addresses.admit([10, 0, 0, last].into()).unwrap().0)
    }

    fn code(number: u32) -> RoomCode {
        format!("{number:09}").parse().unwrap()
    }

    #[tokio::test(start_paused = true)]
    async fn guessing_slows_only_new_codes_from_that_address_and_only_while_it_lasts() {
        let [school, elsewhere] = school_and_elsewhere();
        school.remember(code(0));
        let slowed = (1..=5000).filter(|&it| school.count_entry(code(it), false, true)).count();
        assert_eq!(slowed, 5000 - 301);
        assert!(school.count_entry(code(1), true, true));
        assert!(!school.count_entry(code(0), true, true) && !school.count_new_room());
        assert!(!elsewhere.count_entry(code(1), true, true));
        tokio::time::advance(Duration::from_millis(500)).await;
        assert!(!school.count_entry(code(1), true, true));
    }

    #[tokio::test(start_paused = true)]
    async fn a_flood_of_seats_rooms_or_kept_games_does_not_slow_joining_another_room() {
        let [school, _] = school_and_elsewhere();
        [0, 1].into_iter().for_each(|room| school.remember(code(room)));
        let first_slowed = |count: &dyn Fn() -> bool| (0..20_000).position(|_| count());
        assert_eq!(first_slowed(&|| school.count_entry(code(0), true, true)), Some(10_001));
        assert_eq!(first_slowed(&|| school.count_new_room()), Some(7501));
        assert_eq!(first_slowed(&|| school.count_kept_game()), Some(7501));
        assert!(!school.count_entry(code(1), true, true));
    }

    #[tokio::test]
    async fn a_crowd_in_one_room_has_only_one_place_ahead_of_another_room() {
        let [school, _] = school_and_elsewhere();
        let wait = |room| school.wait_for(Work::SmallExport, Some(code(room))).boxed();
        let first = wait(0).await;
        let mut waiting = [wait(0), wait(0), wait(1)];
        assert!(waiting.iter_mut().all(|it| it.now_or_never().is_none()));
        drop(first);
        let gone_ahead = waiting.each_mut().map(|it| it.now_or_never());
        assert_eq!(gone_ahead.each_ref().map(Option::is_some), [false, false, true]);
    }
}
