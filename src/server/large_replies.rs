//! Limits on long tables and exports: one table is rendered at a time, and their memory is capped.

use bullpen_core::protocol::{Cause, Refusal};
use tokio::sync::{Semaphore, SemaphorePermit};

use super::turns::Turns;

/// The memory for long tables and for exports, across the whole server, in KiB.
const FOR_TABLES: usize = 96 << 10;
const FOR_EXPORTS: usize = 96 << 10;
/// A table under this many bytes is never refused. A class's table is smaller than this.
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
    /// Reserves memory for a table. Returns `None` if unread replies have used up that memory.
    pub fn reserve(&self, bytes: usize) -> Option<SemaphorePermit<'_>> {
        self.tables.try_acquire_many((bytes.saturating_sub(SMALL) >> 10).try_into().ok()?).ok()
    }

    /// Waits until there is memory to replay a journal of this size.
    pub async fn reserve_for_export(&self, bytes: usize) -> Option<SemaphorePermit<'_>> {
        // A replay takes less memory than the journal's size. One export reserves at most three
        // quarters of the total, so that other rooms can still be exported.
        self.exports.acquire_many((bytes >> 10).min(FOR_EXPORTS * 3 / 4) as u32).await.ok()
    }
}

pub fn busy() -> Refusal {
    Cause::Busy.because("Too many long tables are being sent. Ask for fewer rows, or try again.")
}
