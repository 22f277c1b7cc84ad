//! Random draws that depend only on a generator's raw output.
//!
//! rand's own ranges and shuffles may change between releases, and a `seed=` in a course's test
//! must give the same game for ever.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

/// The generator that a `seed=` stands for.
pub fn seeded(seed: u64) -> ChaCha8Rng {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    ChaCha8Rng::from_seed(key)
}

/// A number below `bound`, each equally likely. A bound of 0 gives 0.
pub fn below(bound: usize, rng: &mut dyn Rng) -> usize {
    let bound = bound.max(1) as u64;
    let fair = u64::MAX - u64::MAX % bound;
    loop {
        let raw = rng.next_u64();
        if raw < fair {
            return (raw % bound) as usize;
        }
    }
}

/// One item of a fixed list.
pub fn pick<T: Copy, const N: usize>(items: &[T; N], rng: &mut dyn Rng) -> T {
    const { assert!(N > 0) };
    items[below(N, rng)]
}

/// Puts `items` in a random order, each order equally likely.
pub fn shuffle<T>(items: &mut [T], rng: &mut dyn Rng) {
    for last in (1..items.len()).rev() {
        items.swap(last, below(last + 1, rng));
    }
}
