//! What long tables and exports share: a turn to be rendered in, and a bound on their memory.

use bullpen_core::protocol::{Cause, Refusal};
use tokio::sync::{Semaphore, SemaphorePermit};

use super::turns::Turns;

/// Both are in KiB.
const FOR_TABLES: usize = 96 << 10;
const FOR_EXPORTS: usize = 96 << 10;
/// A class's table is under this many bytes, and is never refused.
pub const SMALL: usize = 32 << 10;

pub struct LargeReplies {
    pub turns: Turns<1>,
    tables: Semaphore,
    exports: Semaphore,
}

impl Default for LargeReplies {
    fn default() -> Self {
        Self {
            turns: Turns::default(),
            tables: Semaphore::new(FOR_TABLES),
            exports: Semaphore::new(FOR_EXPORTS),
        }
    }
}

impl LargeReplies {
    /// Returns `None` if replies that have yet to be read hold all that they may.
    pub fn reserve(&self, bytes: usize) -> Option<SemaphorePermit<'_>> {
        self.tables.try_acquire_many((bytes.saturating_sub(SMALL) >> 10).try_into().ok()?).ok()
    }

    /// Waits until a journal of this size may be replayed.
    pub async fn reserve_for_export(&self, bytes: usize) -> Option<SemaphorePermit<'_>> {
        // That takes less than the journal's size. Some is always left for other rooms.
        self.exports.acquire_many((bytes >> 10).min(FOR_EXPORTS * 3 / 4) as u32).await.ok()
    }
}

pub fn busy() -> Refusal {
    Cause::Busy.because("Too many long tables are being sent. Ask for fewer rows, or try again.")
}
