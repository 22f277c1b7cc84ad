//! A fixed amount of something, such as connections or bytes, that all addresses share.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// The most that a budget with this limit ever gives out.
pub fn with_reserve(limit: usize) -> usize {
    limit + limit / 10
}

/// One address's view of a budget.
///
/// Anybody may take from a budget until it reaches its limit. Beyond that is a reserve, from which
/// an address may take only if as much as it then holds is still left. Each address that floods
/// can therefore take at most half of what remains.
#[derive(Debug)]
pub struct Budget {
    limit: usize,
    held_by_all: Arc<AtomicUsize>,
    held_by_address: AtomicUsize,
}

/// A part of a budget, which nobody can take away. Dropping the lease gives it back.
#[derive(Debug)]
pub struct Lease {
    budget: Arc<Budget>,
    amount: usize,
}

impl Budget {
    pub fn new(limit: usize) -> Arc<Self> {
        Arc::new(Self { limit, held_by_all: Arc::default(), held_by_address: 0.into() })
    }

    pub fn for_another_address(&self) -> Arc<Self> {
        let held_by_all = self.held_by_all.clone();
        Arc::new(Self { limit: self.limit, held_by_all, held_by_address: 0.into() })
    }

    pub fn empty_lease(self: &Arc<Self>) -> Lease {
        Lease { budget: self.clone(), amount: 0 }
    }

    pub fn lease(self: &Arc<Self>, amount: usize) -> Option<Lease> {
        let mut lease = self.empty_lease();
        lease.resize(amount).then_some(lease)
    }

    pub fn held(&self) -> usize {
        self.held_by_all.load(Relaxed)
    }

    fn can_give(&self, more: usize) -> bool {
        let left = with_reserve(self.limit).saturating_sub(self.held());
        let would_hold = self.held_by_address.load(Relaxed) + more;
        // Half of what is left is rounded up, so that the last unit can be given out too.
        self.held() + more <= self.limit || would_hold + more <= left + 1
    }
}

impl Lease {
    /// Returns whether the lease now has this amount. If the budget refuses, nothing changes.
    pub fn resize(&mut self, amount: usize) -> bool {
        if amount > self.amount && !self.budget.can_give(amount - self.amount) {
            return false;
        }
        if amount != self.amount {
            // If the lease shrinks, the difference wraps around, and adding it subtracts.
            let change = amount.wrapping_sub(std::mem::replace(&mut self.amount, amount));
            self.budget.held_by_all.fetch_add(change, Relaxed);
            self.budget.held_by_address.fetch_add(change, Relaxed);
        }
        true
    }

    pub fn amount(&self) -> usize {
        self.amount
    }

    /// Whether over half of the budget is in use, so that whatever is only a cache should go.
    pub fn is_in_demand(&self) -> bool {
        self.budget.held() > self.budget.limit / 2
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.resize(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_address_that_floods_leaves_some_for_the_next_and_the_total_is_bounded() {
        let budget = Budget::new(10_000);
        let take = |most| {
            let address = budget.for_another_address();
            Vec::from_iter(std::iter::from_fn(|| address.lease(1)).take(most))
        };
        let held = [5000, 5000, 9999, 9999, 9999].map(take);
        assert_eq!(held.each_ref().map(Vec::len), [5000, 5000, 500, 250, 125]);
        let rest = [9999; 100].map(take);
        assert_eq!(budget.held(), 11_000);
        drop((held, rest));
        assert_eq!(budget.held(), 0);
    }

    #[test]
    fn one_large_lease_cannot_take_the_whole_reserve() {
        let budget = Budget::new(10_000);
        assert!(budget.lease(10_001).is_none());
        let (_flood, other) = (budget.lease(10_000).unwrap(), budget.for_another_address());
        assert!(other.lease(501).is_none() && other.lease(500).is_some());
    }

    #[test]
    fn a_lease_keeps_what_it_has_and_can_always_shrink() {
        let budget = Budget::new(100);
        let (mut lesson, _flood) = (budget.lease(30).unwrap(), budget.lease(70).unwrap());
        assert!(!lesson.resize(31) && lesson.amount() == 30);
        assert!(lesson.resize(20) && lesson.resize(30));
    }
}
