//! A few threads for slow work, so that no connection's lines wait for another's search.

use std::num::NonZero;
use std::sync::Arc;

use tokio::sync::Semaphore;

use crate::protocol::{Fault, Refusal};

/// A connection has one job at most, and jobs start in turn, so none can crowd the others out.
#[derive(Debug)]
pub struct Workers(Arc<Semaphore>);

impl Default for Workers {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(Self::size())))
    }
}

impl Workers {
    /// One core is left for the connections.
    pub fn size() -> usize {
        (std::thread::available_parallelism().map_or(1, NonZero::get) - 1).max(1)
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let turn = self.0.clone().acquire_owned().await;
        let job = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            work()
        });
        job.await.unwrap_or_else(|_| Err(Fault::Failed.because("That met an error. Try again.")))
    }
}
