//! The server's limits on long tables and exports: how many are rendered at once, and their memory.

use bullpen_core::protocol::{Cause, Refusal};
use tokio::sync::{Semaphore, SemaphorePermit};

use super::permits::Permits;

/// How many KiB the tables that are being sent may hold between them.
const FOR_TABLES: usize = 96 << 10;
/// The same, for the journals that are being replayed for large exports.
const FOR_EXPORTS: usize = 96 << 10;
/// A table under this many bytes is never refused. A class's table is smaller than this.
pub const SMALL: usize = 32 << 10;

pub struct LargeReplies {
    pub permits: Permits<1>,
    tables: Semaphore,
    exports: Semaphore,
}

impl Default for LargeReplies {
    fn default() -> Self {
        Self {
            permits: Permits::default(),
            tables: Semaphore::new(FOR_TABLES),
            exports: Semaphore::new(FOR_EXPORTS),
        }
    }
}

impl LargeReplies {
    /// Reserves memory for a reply. Returns `None` if unread replies have used it all.
    pub fn reserve(&self, bytes: usize) -> Option<SemaphorePermit<'_>> {
        self.tables.try_acquire_many((bytes.saturating_sub(SMALL) >> 10).try_into().ok()?).ok()
    }

    /// Waits until there is memory to replay a journal of this size.
    pub async fn reserve_for_export(&self, bytes: usize) -> Option<SemaphorePermit<'_>> {
        // A replay takes less memory than its journal's size. One export never takes the whole
        // allowance, so that another room's can run beside it.
        self.exports.acquire_many((bytes >> 10).min(FOR_EXPORTS * 3 / 4) as u32).await.ok()
    }
}

pub fn busy() -> Refusal {
    Cause::Busy.because("Too many long tables are being sent. Ask for fewer rows, or try again.")
}
