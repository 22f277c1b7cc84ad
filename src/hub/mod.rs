//! What connections share: the rooms, each in a task of its own, the store and the workers.

mod directory;
mod link;
mod outbox;
mod room_task;
mod session;
mod workers;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use self::directory::Directory;
pub use self::session::{Cut, Flow, Session};
use self::workers::Workers;
use crate::game::{Puzzle, Recipe};
use crate::play::Question;
use crate::protocol::{Message, Refusal, RoomCode};
use crate::shelf::Shelf;
use crate::store::Store;

pub struct Hub {
    rooms: Directory,
    /// The room that the next `RACE` tries first. It is held across the try, to pair in turn.
    open_race: tokio::sync::Mutex<Option<RoomCode>>,
    store: Store,
    shelf: Arc<Shelf>,
    /// Apart, so that no number of hints holds up a new game.
    dealers: Workers,
    coaches: Workers,
}

impl Hub {
    pub fn new(store: Store, shelf: Shelf) -> Arc<Self> {
        Arc::new(Self {
            rooms: Directory::default(),
            open_race: None.into(),
            store,
            shelf: Arc::new(shelf),
            dealers: Workers::default(),
            coaches: Workers::default(),
        })
    }

    /// How many blocking threads the dealers and the coaches use between them.
    pub fn threads() -> usize {
        2 * Workers::size()
    }

    #[cfg(test)]
    pub fn in_memory() -> Arc<Self> {
        Self::new(
            Store::start(crate::store::Database::in_memory().unwrap()).unwrap(),
            Shelf::default(),
        )
    }

    async fn deal(&self, recipe: Recipe) -> Result<Puzzle, Refusal> {
        let puzzle = recipe.deal_at_once(&mut rand::rng());
        match puzzle {
            Some(puzzle) => Ok(puzzle),
            None => self.consult(move |shelf| shelf.deal(&recipe)).await,
        }
    }

    async fn coach(&self, question: Box<Question>) -> Result<Message, Refusal> {
        match question.answer_at_once() {
            Some(answer) => Ok(answer),
            None => self.coaches.run(move || Ok(question.answer())).await,
        }
    }

    /// Has a worker use the shelf, which solves puzzles and reads the disk.
    async fn consult<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Shelf) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let shelf = self.shelf.clone();
        self.dealers.run(move || work(&shelf)).await
    }
}

/// No update under these locks can be left half done, so a panic elsewhere spoils nothing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
