//! Which connection owns each kept game. Only the owner's moves are saved.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex};

use bullpen_core::protocol::{Token, TokenHash};
use tokio_util::sync::CancellationToken;

use super::lock;

/// Returns a new ID for a connection's hold on a kept game or on a place in a room. The IDs start
/// at a random number, so that a client does not mistake a new ID for one that it had before a
/// restart.
pub fn next_holder() -> u64 {
    static NEXT: LazyLock<AtomicU64> =
        LazyLock::new(|| AtomicU64::new(rand::random::<u32>().into()));
    NEXT.fetch_add(1, Ordering::Relaxed)
}

#[derive(Debug, Default)]
pub struct Owners(Mutex<HashMap<TokenHash, (u64, CancellationToken)>>);

/// One connection's hold on a kept game. Dropping it gives the game up.
#[derive(Debug)]
pub struct Ownership {
    owners: Arc<Owners>,
    pub code: Token,
    /// Cancelled when another connection takes the game.
    pub lost: CancellationToken,
    /// How many of the game's moves are on disk.
    pub moves: usize,
}

impl Owners {
    /// Takes a game from its current owner, if it has one.
    ///
    /// Every write checks `lost` on the store's thread. The earlier owner therefore saves nothing
    /// more, and a read that is queued after this call sees all of that owner's saved moves.
    pub fn take(self: &Arc<Self>, code: Token) -> Ownership {
        let lost = CancellationToken::new();
        let mut owners = lock(&self.0);
        owners
            .insert(code.hash(), (next_holder(), lost.clone()))
            .inspect(|(_, lost)| lost.cancel());
        Ownership { owners: self.clone(), code, lost, moves: 0 }
    }

    pub fn holder(&self, code: Token) -> Option<u64> {
        lock(&self.0).get(&code.hash()).map(|&(holder, _)| holder)
    }
}

impl Drop for Ownership {
    fn drop(&mut self) {
        let mut owners = lock(&self.owners.0);
        if !self.lost.is_cancelled() {
            owners.remove(&self.code.hash());
            // A write that is still queued must not land after the next owner has read the game.
            self.lost.cancel();
        }
    }
}
