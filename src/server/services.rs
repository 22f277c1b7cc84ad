//! What connections and rooms share: the store, the puzzles, and the workers for slow jobs.

use std::io;
use std::num::NonZero;
use std::sync::Arc;

use bullpen_core::games::{GameOptions, Puzzle, Question};
use bullpen_core::limits::LIMITS;
use bullpen_core::message::Message;
use bullpen_core::protocol::{Cause, Refusal};
use tokio::runtime::Handle;
use tokio::sync::Semaphore;
use tokio::time::Instant;

use super::limits::Queues;
use super::owners::Owners;
use super::public_address::PublicAddress;
use super::puzzle_source::PuzzleSource;
use super::workers::{Origin, Workers, leave_one_core, start_runtime};
use crate::store::{self, Database, Store};

/// How many writes from one queue may wait for the store at once. More would share a sync no better.
const WRITES_AT_ONCE: usize = 128;

pub struct Services {
    pub store: Store,
    writers: Queues<Origin>,
    pub owners: Arc<Owners>,
    pub address: PublicAddress,
    pub started: Instant,
    puzzles: Arc<PuzzleSource>,
    /// For new puzzles and bots' moves. Jobs of different lengths have separate pools, so that a
    /// short job never waits for a long one.
    pub quick_workers: Workers,
    /// For hints, reviews and small exports.
    pub slow_workers: Workers,
    folder_worker: Workers,
    /// For loading and exporting large rooms.
    pub journal_worker: Workers,
    /// Runs the turns that start or end a round for hundreds of players.
    pub slow_turns: Handle,
    /// One permit, for the connection that is rendering a part of a table.
    pub rendering: Semaphore,
    pub large_exports: Semaphore,
}

/// The quick and the slow pool each get half of the cores that the connections do not need.
fn pool_size() -> usize {
    (std::thread::available_parallelism().map_or(1, NonZero::get).saturating_sub(1) / 2).max(1)
}

impl Services {
    pub fn new(
        store: Store,
        puzzles: PuzzleSource,
        address: PublicAddress,
    ) -> io::Result<Arc<Self>> {
        let slow_turns = start_runtime("turns")?;
        slow_turns.spawn(async { leave_one_core() });
        Ok(Arc::new(Self {
            store,
            writers: Queues::default(),
            owners: Arc::default(),
            address,
            started: Instant::now(),
            puzzles: Arc::new(puzzles),
            quick_workers: Workers::new(pool_size()),
            slow_workers: Workers::new(pool_size()),
            folder_worker: Workers::new(1),
            journal_worker: Workers::new(1),
            slow_turns,
            rendering: Semaphore::new(1),
            large_exports: Semaphore::new(LIMITS.large_exports),
        }))
    }

    /// How many blocking threads the pools use between them.
    pub fn threads() -> usize {
        2 * pool_size() + 2
    }

    #[cfg(test)]
    pub fn in_memory() -> Arc<Self> {
        let store = Store::start(Database::in_memory().unwrap()).unwrap();
        Self::new(store, PuzzleSource::default(), PublicAddress::default()).unwrap()
    }

    /// Writes to the store, behind only a few of each other queue's writes.
    pub async fn write<T: Send + 'static>(
        &self,
        origin: Origin,
        work: impl FnOnce(&Database) -> store::Result<T> + Send + 'static,
    ) -> store::Result<T> {
        let _permit = self.writers.wait(origin, WRITES_AT_ONCE).await;
        self.store.write(work).await
    }

    pub async fn deal(&self, origin: Origin, options: GameOptions) -> Result<Puzzle, Refusal> {
        if options.spells_out_puzzle() {
            self.refuse_copy(origin, options.clone()).await?;
        }
        let puzzle = options.deal_at_once(&mut rand::rng());
        let workers =
            if options.puzzle_name().is_some() { &self.folder_worker } else { &self.quick_workers };
        match puzzle {
            Some(puzzle) => puzzle,
            None => {
                let puzzles = self.puzzles.clone();
                workers.run(origin, move || puzzles.deal(&options)).await
            }
        }
    }

    /// Refuses a puzzle that was copied from a running round. This must come before any other check
    /// of the puzzle. Otherwise a player could add entries to the copy, and learn from the result
    /// of that check whether they are right.
    async fn refuse_copy(&self, origin: Origin, options: GameOptions) -> Result<(), Refusal> {
        let store = self.store.clone();
        let check = move || {
            // The list can be long, so it is read only once the job has a worker.
            let live = Handle::current().block_on(store.read(Database::live_puzzles))?;
            if live.iter().any(|fingerprint| options.is_copy_of(fingerprint)) {
                let prose = "That puzzle is in use in a race or an assignment. Try again when that is over.";
                return Err(Cause::PuzzleInRace.because(prose));
            }
            Ok(())
        };
        self.quick_workers.run(origin, check).await
    }

    pub async fn ask_coach(
        &self,
        origin: Origin,
        question: Box<Question>,
    ) -> Result<Message, Refusal> {
        match question.answer_at_once() {
            Some(answer) => Ok(answer.into()),
            None => self.slow_workers.run(origin, move || Ok(question.answer().into())).await,
        }
    }

    /// Runs `work` on a worker, because the puzzle source solves puzzles and reads the disk.
    pub async fn with_puzzles<T: Send + 'static>(
        &self,
        origin: Origin,
        work: impl FnOnce(&PuzzleSource) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let puzzles = self.puzzles.clone();
        self.folder_worker.run(origin, move || work(&puzzles)).await
    }
}
