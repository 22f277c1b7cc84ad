//! What connections and rooms share: the store, the puzzles, and the workers for slow jobs.

use std::net::IpAddr;
use std::sync::Arc;

use bullpen_core::games::{GameOptions, Puzzle, Question};
use bullpen_core::message::Message;
use bullpen_core::protocol::{Cause, Refusal};
use tokio::time::Instant;

use super::large_replies::LargeReplies;
use super::owners::Owners;
use super::public_address::PublicAddress;
use super::puzzle_source::PuzzleSource;
use super::workers::Workers;
use crate::store::{Database, Store};

const LONG_QUEUE: usize = 200;

pub struct Services {
    pub store: Store,
    pub owners: Arc<Owners>,
    pub address: PublicAddress,
    pub started: Instant,
    puzzles: Arc<PuzzleSource>,
    /// Each kind of slow work has its own pool, so that none holds up another.
    puzzle_workers: Workers,
    folder_workers: Workers,
    coach_workers: Workers,
    pub bot_workers: Workers,
    pub room_workers: Workers,
    pub turn_workers: Workers,
    pub large_replies: Arc<LargeReplies>,
}

impl Services {
    pub fn new(store: Store, puzzles: PuzzleSource, address: PublicAddress) -> Arc<Self> {
        Arc::new(Self {
            store,
            owners: Arc::default(),
            address,
            started: Instant::now(),
            puzzles: Arc::new(puzzles),
            puzzle_workers: Workers::default(),
            folder_workers: Workers::default(),
            coach_workers: Workers::default(),
            bot_workers: Workers::default(),
            room_workers: Workers::default(),
            turn_workers: Workers::default(),
            large_replies: Arc::default(),
        })
    }

    /// How many blocking threads the pools use between them.
    pub fn threads() -> usize {
        6 * Workers::size()
    }

    #[cfg(test)]
    pub fn in_memory() -> Arc<Self> {
        let store = Store::start(Database::in_memory().unwrap()).unwrap();
        Self::new(store, PuzzleSource::default(), PublicAddress::default())
    }

    /// Whether an address has so many jobs waiting for puzzles or the coach that another would be
    /// slow.
    pub fn has_long_queue(&self, address: IpAddr) -> bool {
        let pools = [&self.puzzle_workers, &self.folder_workers, &self.coach_workers];
        pools.iter().any(|pool| pool.jobs_of(address) > LONG_QUEUE)
    }

    pub async fn deal(&self, address: IpAddr, options: GameOptions) -> Result<Puzzle, Refusal> {
        if options.spells_out_puzzle() {
            self.refuse_copy(address, options.clone()).await?;
        }
        let puzzle = options.deal_at_once(&mut rand::rng());
        let workers =
            if options.names_puzzle() { &self.folder_workers } else { &self.puzzle_workers };
        match puzzle {
            Some(puzzle) => puzzle,
            None => {
                let puzzles = self.puzzles.clone();
                workers.run(address, move || puzzles.deal(&options)).await
            }
        }
    }

    /// Refuses a puzzle that was copied from a running round. This must come before any other check
    /// of the puzzle. Otherwise a player could add entries to the copy, and learn from the result
    /// of that check whether they are right.
    async fn refuse_copy(&self, address: IpAddr, options: GameOptions) -> Result<(), Refusal> {
        let live = self.store.read(Database::live_puzzles).await?;
        let check = move || match live.iter().any(|fingerprint| options.is_copy_of(fingerprint)) {
            true => {
                Err(Cause::PuzzleInRace.because("That puzzle is in a race. Try after its round."))
            }
            false => Ok(()),
        };
        self.puzzle_workers.run(address, check).await
    }

    pub async fn ask_coach(
        &self,
        address: IpAddr,
        question: Box<Question>,
    ) -> Result<Message, Refusal> {
        match question.answer_at_once() {
            Some(answer) => Ok(answer.into()),
            None => self.coach_workers.run(address, move || Ok(question.answer().into())).await,
        }
    }

    /// Runs `work` on a worker, because the puzzle source solves puzzles and reads the disk.
    pub async fn with_puzzles<T: Send + 'static>(
        &self,
        address: IpAddr,
        work: impl FnOnce(&PuzzleSource) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let puzzles = self.puzzles.clone();
        self.folder_workers.run(address, move || work(&puzzles)).await
    }
}
