//! Tracks each address's connections and recent requests.
//!
//! An address runs up a debt, measured in time, when it guesses room codes or abandons places. A
//! place is a seat in a room, or the role of host. An address with too much debt is slowed. It is
//! never refused, because a whole class may share it.

use std::collections::{HashMap, HashSet};
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bullpen_core::protocol::RoomCode;
use tokio::time::Instant;

use super::memory::{Budget, Share};
use super::permits::Permits;
use super::{Limits, lock};

/// The debt for one wrong room code, or for one abandoned place.
const COST: Duration = Duration::from_millis(500);
/// The debt for taking a place or keeping a game. It is small enough that an address can take 7,500
/// at once, and 50 a second after that.
const COST_OF_A_PLACE: Duration = Duration::from_millis(20);
/// An address is slowed once a debt exceeds this, which is 300 wrong codes or 300 abandoned places.
const ALLOWANCE: Duration = Duration::from_secs(150);
/// A debt can exceed the allowance by only this much, so the slowing ends this long after the
/// address stops adding to the debt.
const RECOVERY: Duration = Duration::from_secs(10);
/// A slowed request waits this long for each waiting request from its address, itself included, up
/// to `LONG_WAIT`.
const WAIT_FOR_EACH: Duration = Duration::from_millis(250);
const LONG_WAIT: Duration = Duration::from_secs(5);
/// The least wait for each waiting request, even past `LONG_WAIT`. However many connections a
/// slowed address opens, it averages at most one request in this time.
const LEAST_FOR_EACH: Duration = Duration::from_millis(5);
const MAX_KNOWN_ROOMS: usize = 1000;

/// The permits that busy connections from one address queue for. Each kind of work has its own
/// queue, so that a flood of one kind does not delay other work from the same address.
#[derive(Clone, Default)]
pub struct PeerPermits {
    pub lines: Permits,
    pub tables: Permits,
    pub frames: Permits,
}

pub struct Peers {
    limits: Limits,
    all: Mutex<Addresses>,
    memory: Budget,
}

#[derive(Default)]
struct Addresses {
    records: HashMap<IpAddr, Record>,
    connections: usize,
    /// When there are this many records, those that no longer matter are removed.
    next_sweep: usize,
}

#[derive(Default)]
struct Record {
    connections: usize,
    codes: Debt,
    places: Debt,
    kept_games: Debt,
    waiting: u32,
    memory: Option<Budget>,
    permits: PeerPermits,
    /// The rooms that this address has entered. Asking for one again does not count as a guess.
    known_rooms: HashSet<RoomCode>,
}

/// A debt of time, stored as the moment when it will have been paid off.
#[derive(Default)]
struct Debt(Option<Instant>);

impl Debt {
    fn owed(&self) -> Duration {
        self.0.map_or(Duration::ZERO, |end| end.saturating_duration_since(Instant::now()))
    }

    fn add(&mut self, cost: Duration) {
        self.0 = Some(Instant::now() + (self.owed() + cost).min(ALLOWANCE + RECOVERY));
    }
}

/// One connection, which counts against its address and the server until this is dropped.
pub struct Peer {
    peers: Arc<Peers>,
    pub address: IpAddr,
    /// Whether the connection has taken a place and not yet seen a round end there. Leaving now
    /// counts as abandoning the place.
    has_unused_place: bool,
    pub memory: Share,
    pub permits: PeerPermits,
}

/// How long a slowed request must wait. The request counts as waiting until this is dropped.
pub struct Delay {
    peers: Arc<Peers>,
    address: IpAddr,
    pub time: Duration,
}

impl Peers {
    pub fn new(limits: Limits) -> Arc<Self> {
        Arc::new(Self { limits, all: Mutex::default(), memory: Budget::default() })
    }

    pub fn connections(&self) -> usize {
        lock(&self.all).connections
    }

    /// Counts a new connection, or returns `None` if the server is full. If another address holds
    /// more than half of the limit, this connection may use the reserve.
    pub fn admit(self: &Arc<Self>, address: IpAddr) -> Option<Peer> {
        let address = match address.to_canonical() {
            // One machine can choose the last 64 bits at will, so only the first 64 identify it.
            IpAddr::V6(it) => Ipv6Addr::from_bits(it.to_bits() & !u128::from(u64::MAX)).into(),
            other => other,
        };
        let (mut all, limit) = (lock(&self.all), self.limits.connections);
        let is_crowded_out = || {
            let mut others = all.records.iter().filter(|it| *it.0 != address);
            all.connections < limit + self.limits.reserve()
                && others.any(|it| 2 * it.1.connections > limit)
        };
        if all.connections >= limit && !is_crowded_out() {
            return None;
        }
        if all.records.len() >= all.next_sweep {
            all.records.retain(|_, it| {
                it.connections > 0
                    || it.memory.as_ref().is_some_and(Budget::is_in_use)
                    || !(it.codes.owed() + it.places.owed() + it.kept_games.owed()).is_zero()
            });
            all.next_sweep = 2 * all.records.len() + 100;
        }
        all.connections += 1;
        let record = all.records.entry(address).or_default();
        record.connections += 1;
        let permits = record.permits.clone();
        let memory = record.memory.get_or_insert_with(|| self.memory.for_another_address()).share();
        Some(Peer { peers: self.clone(), address, has_unused_place: false, memory, permits })
    }

    fn update<T>(&self, address: IpAddr, change: impl FnOnce(&mut Record) -> T) -> T {
        change(lock(&self.all).records.entry(address).or_default())
    }
}

impl Peer {
    /// Charges the address for a request to enter a room, and returns any wait that must come
    /// first. `room` is the code that was typed, if any, and whether a room with that code is in
    /// use.
    ///
    /// A right guess waits as long as a wrong one. Otherwise the wait would reveal which it was.
    pub fn delay(&self, room: Option<(RoomCode, bool)>, takes_place: bool) -> Option<Delay> {
        self.delay_if(|record| {
            let guess = room.filter(|(code, _)| !record.known_rooms.contains(code));
            let is_slowed = guess.is_some() && record.codes.owed() > ALLOWANCE
                || takes_place && record.places.owed() > ALLOWANCE;
            if guess.is_some_and(|(_, is_in_use)| !is_in_use) {
                record.codes.add(COST);
            }
            if takes_place {
                record.places.add(COST_OF_A_PLACE);
            }
            is_slowed
        })
    }

    /// Charges the address for keeping one more game, and returns any wait that must come first.
    pub fn delay_to_keep(&self) -> Option<Delay> {
        self.delay_if(|record| {
            record.kept_games.add(COST_OF_A_PLACE);
            record.kept_games.owed() > ALLOWANCE
        })
    }

    /// Returns a short wait for a request that would join a long queue of work. If the sender hangs
    /// up during the wait, the work is never queued.
    pub fn delay_to_queue(&self) -> Option<Delay> {
        let mut delay = self.delay_if(|_| true)?;
        delay.time = WAIT_FOR_EACH;
        Some(delay)
    }

    fn delay_if(&self, is_slowed: impl FnOnce(&mut Record) -> bool) -> Option<Delay> {
        let time = self.peers.update(self.address, |record| {
            (is_slowed(record) && self.peers.limits.rate > 0).then(|| {
                record.waiting += 1;
                (WAIT_FOR_EACH * record.waiting).min(LONG_WAIT).max(LEAST_FOR_EACH * record.waiting)
            })
        })?;
        Some(Delay { peers: self.peers.clone(), address: self.address, time })
    }

    pub fn enter(&mut self, room: RoomCode) {
        self.leave();
        self.peers.update(self.address, |record| {
            if record.known_rooms.len() >= MAX_KNOWN_ROOMS {
                record.known_rooms.clear();
            }
            record.known_rooms.insert(room);
        });
    }

    pub fn take_place(&mut self) {
        self.has_unused_place = true;
    }

    pub fn use_place(&mut self) {
        self.has_unused_place = false;
    }

    pub fn leave(&mut self) {
        if std::mem::take(&mut self.has_unused_place) {
            self.peers.update(self.address, |record| record.places.add(COST));
        }
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.leave();
        self.peers.update(self.address, |record| record.connections -= 1);
        lock(&self.peers.all).connections -= 1;
    }
}

impl Drop for Delay {
    fn drop(&mut self) {
        self.peers.update(self.address, |record| record.waiting = record.waiting.saturating_sub(1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCHOOL: [u8; 4] = [10, 0, 0, 1];
    const ELSEWHERE: [u8; 4] = [10, 0, 0, 2];

    fn peers(connections: usize, rate: u32) -> Arc<Peers> {
        Peers::new(Limits { connections, rate })
    }

    fn code(number: u32) -> RoomCode {
        format!("{number:09}").parse().unwrap()
    }

    #[tokio::test(start_paused = true)]
    async fn guessing_slows_only_new_codes_from_that_address_and_only_for_a_while() {
        let peers = peers(10, 1);
        let [mut pupil, teacher] = [SCHOOL, ELSEWHERE].map(|it| peers.admit(it.into()).unwrap());
        pupil.enter(code(0));
        let delays: Vec<_> =
            (1..=5000).map(|it| pupil.delay(Some((code(it), false)), false)).collect();
        let seconds = |at: usize| delays[at].as_ref().map(|it| it.time.as_secs_f64());
        assert_eq!([300, 301, 400, 4300].map(seconds), [None, Some(0.25), Some(5.0), Some(20.0)]);
        assert!(pupil.delay(Some((code(1), true)), true).is_some());
        assert!(pupil.delay(Some((code(0), true)), true).is_none());
        assert!(teacher.delay(Some((code(1), true)), true).is_none());
        tokio::time::advance(RECOVERY).await;
        assert!(pupil.delay(Some((code(1), true)), true).is_none());
    }

    #[tokio::test(start_paused = true)]
    async fn thousands_may_join_at_once_but_not_abandon_their_seats() {
        for (rate, is_slowed) in [(1, true), (0, false)] {
            let peers = peers(10_000, rate);
            let join = |_| {
                let mut pupil = peers.admit(SCHOOL.into()).unwrap();
                assert!(pupil.delay(Some((code(0), true)), true).is_none());
                pupil.take_place();
                pupil
            };
            drop((0..5000).map(join).collect::<Vec<_>>());
            assert_eq!(peers.admit(SCHOOL.into()).unwrap().delay(None, true).is_some(), is_slowed);
        }
    }

    #[tokio::test(start_paused = true)]
    async fn keeping_thousands_of_games_slows_only_that() {
        let pupil = peers(10, 1).admit(SCHOOL.into()).unwrap();
        assert_eq!((0..10_000).position(|_| pupil.delay_to_keep().is_some()), Some(7500));
        assert!(pupil.delay(Some((code(0), true)), true).is_none());
    }

    #[test]
    fn one_address_cannot_fill_the_server_for_others() {
        let peers = peers(100, 1);
        let admit =
            |address: [u8; 4]| Vec::from_iter(std::iter::from_fn(|| peers.admit(address.into())));
        let (school, elsewhere) = (admit(SCHOOL), admit(ELSEWHERE));
        assert_eq!((school.len(), elsewhere.len(), peers.connections()), (100, 10, 110));
    }
}
