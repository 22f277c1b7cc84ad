//! A depth-first branch and bound search for the best guess. That is the guess with the lowest
//! total: the number of tries needed, summed over every code in a set.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use super::space::{CodeSpace, Id, OUTCOMES};
use super::symmetry::Symmetry;

/// A set smaller than this has its guesses ordered by their lower bounds. For such sets that works
/// as well as `estimates`.
const ESTIMATED_FROM: usize = 20;

/// A guess, and the total of tries over a set's codes if play starts with that guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub guess: Id,
    pub total: u32,
}

#[derive(Clone, Copy, Debug)]
enum Known {
    AtLeast(u32),
    Best(Plan),
}

impl Known {
    fn total(self) -> u32 {
        let (Self::AtLeast(total) | Self::Best(Plan { total, .. })) = self;
        total
    }
}

pub struct Search {
    space: &'static CodeSpace,
    /// How many guesses to try on a set of a given size. With no limit, the result is optimal.
    breadth: fn(usize) -> usize,
    /// How many more scores may be worked out.
    budget: u64,
    /// What is known of each set, keyed by the sum of its codes' hashes. This saves work because
    /// many orders of guesses lead to the same set.
    known: HashMap<u64, Known>,
}

/// The codes that give one outcome for a guess, and what is known so far of their total.
struct Part {
    codes: Vec<Id>,
    key: u64,
    known: Known,
}

impl Search {
    pub fn new(space: &'static CodeSpace, breadth: fn(usize) -> usize, budget: u64) -> Self {
        Self { space, breadth, budget, known: HashMap::new() }
    }

    /// The best plan for a set, or `None` if the budget runs out.
    pub fn best(&mut self, set: &[Id], symmetry: &Symmetry) -> Option<Plan> {
        let mut part = self.part(set.into());
        self.solve(&mut part, symmetry, u32::MAX)?;
        if let Known::Best(plan) = part.known { Some(plan) } else { None }
    }

    fn spend(&mut self, scores: usize) -> Option<()> {
        self.budget.checked_sub(scores as u64).map(|left| self.budget = left)
    }

    fn floors(&mut self, set: &[Id]) -> Option<Vec<u16>> {
        // Summing over the parts costs as much as scoring a dozen more codes.
        self.spend((set.len() + 12) * self.space.codes.len())?;
        Some(self.space.floors(set))
    }

    fn part(&self, codes: Vec<Id>) -> Part {
        let key = codes.iter().fold(0u64, |key, &code| key.wrapping_add(hash(code.into())));
        let size = codes.len() as u32;
        let known = match codes[..] {
            [guess] | [guess, _] => Known::Best(Plan { guess, total: 2 * size - 1 }),
            _ => self
                .known
                .get(&key)
                .copied()
                .unwrap_or(Known::AtLeast(self.space.floor(size as u16).into())),
        };
        Part { codes, key, known }
    }

    /// The cheapest bound: in a small set, tries only the codes themselves as guesses.
    fn quick_bound(&self, part: &mut Part) {
        let (set, size) = (&part.codes, part.codes.len() as u32);
        if set.len() > self.space.branches()
            || part.known.total() >= 2 * size
            || matches!(part.known, Known::Best(_))
        {
            return;
        }
        // A guess from outside the set needs at least two tries for each code.
        part.known = Known::AtLeast(2 * size);
        for &guess in set {
            let outcomes =
                set.iter().fold(0u32, |seen, &code| seen | 1 << self.space.score(code, guess));
            let total = 3 * size - 1 - outcomes.count_ones();
            if total < 2 * size {
                return part.known = Known::Best(Plan { guess, total });
            } else if total == 2 * size {
                part.known = Known::Best(Plan { guess, total });
            }
        }
    }

    /// A costlier bound: tries every guess, and supposes that all later splits are perfect.
    fn look_ahead(&mut self, part: &mut Part) -> Option<()> {
        if matches!(part.known, Known::AtLeast(_)) && !self.known.contains_key(&part.key) {
            let least = self.floors(&part.codes)?.into_iter().min().map_or(0, u32::from);
            part.known = Known::AtLeast(part.known.total().max(part.codes.len() as u32 + least));
            self.known.insert(part.key, part.known);
        }
        Some(())
    }

    /// Finds a part's best plan, or else proves that its total is at least `ceiling`.
    fn solve(&mut self, part: &mut Part, symmetry: &Symmetry, mut ceiling: u32) -> Option<()> {
        self.quick_bound(part);
        let (Known::AtLeast(floor), true) = (part.known, part.known.total() < ceiling) else {
            return Some(());
        };
        let (set, size) = (&part.codes, part.codes.len() as u32);
        let floors = self.floors(set)?;
        let floor_of = |guess: Id| size + u32::from(floors[usize::from(guess)]);
        let mut guesses: Vec<(u32, Id)> = match set.len() < ESTIMATED_FROM {
            true => floors
                .iter()
                .map(|&floor| floor.into())
                .zip(0..)
                .filter(|&(_, it)| floor_of(it) < ceiling)
                .collect(),
            false => estimates(self.space, set)
                .into_iter()
                .zip(0..)
                .filter(|&(_, it)| floor_of(it) < ceiling)
                .collect(),
        };
        // Try the most promising guess before sorting the rest. It usually lowers the ceiling so
        // far that few are left to sort.
        let mut queue: Vec<_> = guesses.iter().copied().min().into_iter().collect();
        let (mut best, mut splits, mut tries_left) =
            (None, HashSet::new(), (self.breadth)(set.len()));
        while let Some((_, guess)) = queue.pop() {
            if floor_of(guess) < ceiling
                && (splits.is_empty() || symmetry.is_first(self.space.code(guess)))
                && splits.insert(self.signature(set, guess))
            {
                if let Some(total) = self.try_guess(set, guess, symmetry, ceiling)? {
                    (best, ceiling) = (Some(Plan { guess, total }), total);
                }
                tries_left -= 1;
            }
            if tries_left == 0 || ceiling <= floor {
                break;
            }
            if queue.is_empty() {
                queue.extend(guesses.drain(..).filter(|&(_, it)| floor_of(it) < ceiling));
                queue.sort_unstable_by(|a, b| b.cmp(a));
            }
        }
        part.known = best.map_or(Known::AtLeast(ceiling), Known::Best);
        self.known.insert(part.key, part.known);
        Some(())
    }

    /// A hash of how a guess splits a set, so that each split is tried once. For example, two
    /// guesses split a set alike if they differ only in digits that no code in the set has.
    fn signature(&self, set: &[Id], guess: Id) -> u64 {
        let mut keys = [0u64; OUTCOMES];
        for &code in set.iter().filter(|&&code| code != guess) {
            let key = &mut keys[usize::from(self.space.score(code, guess))];
            *key = key.wrapping_add(hash(code.into()));
        }
        keys.into_iter().filter(|&key| key != 0).fold(0, |sum, key| sum.wrapping_add(hash(key)))
    }

    /// A guess's total, if that is below `ceiling`. The outer `None` means that the budget ran out.
    ///
    /// Three passes raise the lower bounds of the guess's parts, each costlier than the last. The
    /// guess is dropped as soon as the bounds add up to the ceiling.
    fn try_guess(
        &mut self,
        set: &[Id],
        guess: Id,
        symmetry: &Symmetry,
        ceiling: u32,
    ) -> Option<Option<u32>> {
        self.spend(400 * set.len())?;
        let split = self.space.split(set, guess).into_iter();
        let mut parts: Vec<_> = split.map(|(_, codes)| self.part(codes)).collect();
        if parts.iter().any(|part| part.codes.len() == set.len()) {
            return Some(None);
        }
        parts.sort_unstable_by_key(|part| std::cmp::Reverse(part.codes.len()));
        let mut total = set.len() as u32 + parts.iter().map(|part| part.known.total()).sum::<u32>();
        let symmetry = symmetry.after(self.space.code(guess));
        for pass in 0..3 {
            if pass == 2 {
                // Solve the small parts first. They are cheap, and their totals lower the ceiling
                // for the large ones.
                parts.reverse();
            }
            for part in &mut parts {
                if total >= ceiling {
                    return Some(None);
                }
                let others = total - part.known.total();
                match pass {
                    0 => self.quick_bound(part),
                    1 => self.look_ahead(part)?,
                    _ => self.solve(part, &symmetry, ceiling - others)?,
                }
                total = others + part.known.total();
            }
        }
        Some(Some(total).filter(|&total| total < ceiling))
    }
}

/// For every guess, an estimate of the total tries for the parts that it leaves, in sixteenths of a
/// try.
pub fn estimates(space: &CodeSpace, set: &[Id]) -> Vec<u32> {
    /// The estimated total for a set of each size, from a curve fitted to the optimal totals.
    static TRIES: LazyLock<Vec<u32>> = LazyLock::new(|| {
        let each =
            |size: f64| if size <= 2.0 { 2.0 - 1.0 / size } else { 1.17 + 0.455 * size.ln() };
        (0..1 << 15)
            .map(|size| (16.0 * f64::from(size) * each(f64::from(size).max(1.0))) as u32)
            .collect()
    });
    let tries = &TRIES[..];
    space.sum_over_parts(set, |size| tries[usize::from(size)])
}

/// The finalizer of SplitMix64.
fn hash(value: u64) -> u64 {
    let mixed = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::bulls::Length;
    use crate::random;

    /// The optimal total, found by trying every guess in every position with no pruning.
    fn brute_force(space: &CodeSpace, set: &[Id], memo: &mut HashMap<Vec<Id>, u32>) -> u32 {
        if set.len() <= 2 || memo.contains_key(set) {
            return memo.get(set).copied().unwrap_or(2 * set.len() as u32 - 1);
        }
        let splits = space.all().into_iter().map(|guess| space.split(set, guess));
        let useful = splits.filter(|parts| parts.iter().all(|(_, part)| part.len() < set.len()));
        let totals = useful
            .map(|parts| parts.iter().map(|(_, part)| brute_force(space, part, memo)).sum::<u32>());
        let total = set.len() as u32 + totals.min().unwrap();
        memo.insert(set.into(), total);
        total
    }

    #[test]
    fn the_search_agrees_with_brute_force() {
        let (space, mut rng) = (CodeSpace::of(Length::Three), random::seeded(1));
        for _ in 0..12 {
            let (mut set, mut symmetry) = (space.all(), Symmetry::new(Length::Three));
            let code = random::below(720, &mut rng) as Id;
            while set.len() > 16 {
                let guess = random::below(720, &mut rng) as Id;
                set.retain(|&other| space.score(other, guess) == space.score(code, guess));
                symmetry = symmetry.after(space.code(guess));
            }
            let plan = Search::new(space, |_| usize::MAX, u64::MAX).best(&set, &symmetry).unwrap();
            assert_eq!(plan.total, brute_force(space, &set, &mut HashMap::new()));
        }
    }
}
