//! What connections and rooms share: the store, the puzzles, and the workers for slow jobs.

use std::sync::Arc;

use super::puzzle_source::PuzzleSource;
use super::workers::Workers;
use crate::games::{GameOptions, Puzzle, Question};
use crate::protocol::{Message, Refusal};
use crate::store::Store;

pub struct Services {
    pub store: Store,
    puzzles: Arc<PuzzleSource>,
    /// There are two pools, so that no number of hints holds up a new game.
    pub puzzle_workers: Workers,
    coach_workers: Workers,
}

impl Services {
    pub fn new(store: Store, puzzles: PuzzleSource) -> Arc<Self> {
        Arc::new(Self {
            store,
            puzzles: Arc::new(puzzles),
            puzzle_workers: Workers::default(),
            coach_workers: Workers::default(),
        })
    }

    /// How many blocking threads the two pools use between them.
    pub fn threads() -> usize {
        2 * Workers::size()
    }

    #[cfg(test)]
    pub fn in_memory() -> Arc<Self> {
        let store = Store::start(crate::store::Database::in_memory().unwrap()).unwrap();
        Self::new(store, PuzzleSource::default())
    }

    pub async fn deal(&self, options: GameOptions) -> Result<Puzzle, Refusal> {
        let puzzle = options.deal_at_once(&mut rand::rng());
        match puzzle {
            Some(puzzle) => puzzle,
            None => self.with_puzzles(move |puzzles| puzzles.deal(&options)).await,
        }
    }

    pub async fn ask_coach(&self, question: Box<Question>) -> Result<Message, Refusal> {
        match question.answer_at_once() {
            Some(answer) => Ok(answer),
            None => self.coach_workers.run(move || Ok(question.answer())).await,
        }
    }

    /// Has a worker use the puzzle source, which solves puzzles and reads the disk.
    pub async fn with_puzzles<T: Send + 'static>(
        &self,
        work: impl FnOnce(&PuzzleSource) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let puzzles = self.puzzles.clone();
        self.puzzle_workers.run(move || work(&puzzles)).await
    }
}
