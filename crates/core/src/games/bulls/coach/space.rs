//! Every code of one length, laid out so that all guesses can be tried on a set of codes at once.

use std::ops::AddAssign;
use std::sync::LazyLock;

use crate::games::bulls::{Code, Length, Score};

/// How many guesses are scored side by side. Loops of this length compile to vector instructions.
const LANES: usize = 128;
/// One more than the largest [`Outcome`].
pub const OUTCOMES: usize = 31;

/// A code's place in [`CodeSpace::codes`].
pub type Id = u16;
/// A score as one number: six for each bull, and one for each cow.
pub type Outcome = u8;

const BULL: Outcome = 6;

pub struct CodeSpace {
    pub codes: Vec<Code>,
    pub win: Outcome,
    /// The outcomes that can occur, other than the win.
    outcomes: Vec<Outcome>,
    /// For each code, the five rows of a block to add up, one for each of its places.
    rows: Vec<[u8; 5]>,
    /// Scoring tables, each for a block of `LANES` guesses. Row `10 * place + digit` holds what
    /// that digit in that place of a code adds to each guess's outcome. Row 50 is zeros, and is
    /// used for the places that a shorter code lacks.
    blocks: Vec<[[Outcome; LANES]; 51]>,
    /// The most codes that can be found in one guess, in two, and so on.
    reach: [u16; 4],
}

pub fn outcome(score: Score) -> Outcome {
    BULL * score.bulls + score.cows
}

impl CodeSpace {
    pub fn of(length: Length) -> &'static Self {
        static SPACES: [LazyLock<CodeSpace>; 3] = [
            LazyLock::new(|| CodeSpace::new(Length::Three)),
            LazyLock::new(|| CodeSpace::new(Length::Four)),
            LazyLock::new(|| CodeSpace::new(Length::Five)),
        ];
        &SPACES[length.get() - 3]
    }

    fn new(length: Length) -> Self {
        let codes: Vec<_> = Code::all(length).collect();
        let row = |code: &Code, place: usize| {
            code.digits().get(place).map_or(50, |it| 10 * place as u8 + it)
        };
        let mut blocks = vec![[[0; LANES]; 51]; codes.len().div_ceil(LANES)];
        for (id, guess) in codes.iter().enumerate() {
            for (own_place, &digit) in guess.digits().iter().enumerate() {
                for place in 0..length.get() {
                    blocks[id / LANES][10 * place + usize::from(digit)][id % LANES] =
                        if place == own_place { BULL } else { 1 };
                }
            }
        }
        let mut outcomes: Vec<_> = codes.iter().map(|code| outcome(code.score(codes[0]))).collect();
        outcomes.sort_unstable();
        outcomes.dedup();
        let win = outcomes.pop().unwrap_or_default();
        let mut reach = [1u16; 4];
        (1..4).for_each(|guesses| reach[guesses] = 1 + reach[guesses - 1] * outcomes.len() as u16);
        let rows = codes.iter().map(|code| std::array::from_fn(|place| row(code, place))).collect();
        Self { codes, win, outcomes, rows, blocks, reach }
    }

    pub fn id(&self, code: Code) -> Id {
        self.codes.partition_point(|&other| other < code) as Id
    }

    pub fn code(&self, id: Id) -> Code {
        self.codes[usize::from(id)]
    }

    pub fn all(&self) -> Vec<Id> {
        (0..self.codes.len() as Id).collect()
    }

    pub fn score(&self, code: Id, guess: Id) -> Outcome {
        let (block, lane) = (&self.blocks[usize::from(guess) / LANES], usize::from(guess) % LANES);
        self.rows[usize::from(code)].iter().map(|&row| block[usize::from(row)][lane]).sum()
    }

    /// The codes of `set` grouped by what `guess` would score, in the order of their outcomes.
    pub fn split(&self, set: &[Id], guess: Id) -> Vec<(Outcome, Vec<Id>)> {
        let mut parts: [Vec<Id>; OUTCOMES] = Default::default();
        set.iter().for_each(|&code| parts[usize::from(self.score(code, guess))].push(code));
        (0..)
            .zip(parts)
            .filter(|(outcome, part)| *outcome != self.win && !part.is_empty())
            .collect()
    }

    /// How many outcomes a wrong guess can have.
    pub fn branches(&self) -> usize {
        self.outcomes.len()
    }

    /// A lower bound on the total tries for a set of `size` codes. It assumes perfect splits.
    pub fn floor(&self, size: u16) -> u16 {
        floor(size, self.reach)
    }

    /// For every guess, the sum of [`floor`](Self::floor) over the parts that it leaves of `set`.
    pub fn floors(&self, set: &[Id]) -> Vec<u16> {
        let reach = self.reach;
        self.sum_over_parts(set, move |size| floor(size, reach))
    }

    /// For every guess, the sum of `cost` over the sizes of the parts that it leaves of `set`.
    pub fn sum_over_parts<T: Cost>(&self, set: &[Id], cost: impl Fn(u16) -> T) -> Vec<T> {
        // This compiles the kernel for AVX2 too, and picks that where the processor has it.
        pulp::Arch::new().dispatch(Kernel { space: self, set, cost })
    }
}

pub trait Cost: Copy + Default + AddAssign {}

impl Cost for u16 {}

impl Cost for u32 {}

/// The terms are written out on purpose. The compiler would vectorize a loop here instead of the
/// caller's loop over the lanes.
#[inline(always)]
fn floor(size: u16, [one, two, three, four]: [u16; 4]) -> u16 {
    let beyond = |found| size.saturating_sub(found);
    size + beyond(one) + beyond(two) + beyond(three) + beyond(four)
}

struct Kernel<'a, F> {
    space: &'a CodeSpace,
    set: &'a [Id],
    cost: F,
}

impl<T: Cost, F: Fn(u16) -> T> pulp::WithSimd for Kernel<'_, F> {
    type Output = Vec<T>;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> Vec<T> {
        let Self { space, set, cost } = self;
        let mut all = Vec::with_capacity(space.blocks.len() * LANES);
        let mut scored = vec![[0; LANES]; set.len()];
        for block in &space.blocks {
            for (scores, &code) in scored.iter_mut().zip(set) {
                let mut sum = [0u8; LANES];
                for &row in &space.rows[usize::from(code)] {
                    let row = &block[usize::from(row)];
                    for lane in 0..LANES {
                        sum[lane] = sum[lane].wrapping_add(row[lane]);
                    }
                }
                *scores = sum;
            }
            let mut sums = [T::default(); LANES];
            for &outcome in &space.outcomes {
                let sizes = tally(&scored, outcome);
                for lane in 0..LANES {
                    sums[lane] += cost(sizes[lane]);
                }
            }
            all.extend_from_slice(&sums);
        }
        all.truncate(space.codes.len());
        all
    }
}

/// How often each lane holds `outcome`. Counting in bytes, 255 rows at a time, doubles the speed.
#[inline(always)]
fn tally(scored: &[[Outcome; LANES]], outcome: Outcome) -> [u16; LANES] {
    let mut sizes = [0u16; LANES];
    for chunk in scored.chunks(u8::MAX.into()) {
        let mut counts = [0u8; LANES];
        for scores in chunk {
            for lane in 0..LANES {
                counts[lane] = counts[lane].wrapping_add((scores[lane] == outcome).into());
            }
        }
        for lane in 0..LANES {
            sizes[lane] = sizes[lane].wrapping_add(counts[lane].into());
        }
    }
    sizes
}
