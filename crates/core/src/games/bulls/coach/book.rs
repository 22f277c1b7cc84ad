//! The books, which are precomputed strategies. `cargo run --release --example strategy` writes
//! them.
//!
//! A book lists the guess for each position that has three or more codes left, after a first guess
//! of 012, 0123 or 01234. The positions are in depth-first order, by outcome. The codes that are
//! left in each position are not stored, and are worked out when the book is read.

use std::sync::LazyLock;

use super::search::Search;
use super::space::{CodeSpace, Id, Outcome};
use super::symmetry::Symmetry;
use crate::games::bulls::{Code, Length};

/// The five-digit book is optimal for positions with up to this many codes left.
pub const EXACT_IN_FIVE: usize = 20;

static BOOKS: [LazyLock<Node>; 3] = [
    LazyLock::new(|| Node::parse(Length::Three, include_str!("books/3.txt"))),
    LazyLock::new(|| Node::parse(Length::Four, include_str!("books/4.txt"))),
    LazyLock::new(|| Node::parse(Length::Five, include_str!("books/5.txt"))),
];

/// A position in a book.
#[derive(Debug)]
pub struct Node {
    pub guess: Id,
    pub remaining: u32,
    /// The tries needed from here, summed over all the remaining codes.
    pub total: u32,
    next: Box<[(Outcome, Node)]>,
}

impl Node {
    pub fn first(length: Length) -> &'static Self {
        &BOOKS[length.get() - 3]
    }

    /// Whether a book has been parsed yet. The first use of a book takes some milliseconds.
    pub fn is_ready(length: Length) -> bool {
        LazyLock::get(&BOOKS[length.get() - 3]).is_some()
    }

    pub fn parse(length: Length, text: &str) -> Self {
        let space = CodeSpace::of(length);
        let guesses = text.split_whitespace().filter_map(|word| word.parse().ok());
        Self::read(space, &space.all(), &mut [0].into_iter().chain(guesses.map(|it| space.id(it))))
    }

    fn read(space: &CodeSpace, set: &[Id], guesses: &mut impl Iterator<Item = Id>) -> Self {
        let guess = (set.len() > 2).then(|| guesses.next()).flatten().unwrap_or(set[0]);
        let parts = space.split(set, guess).into_iter();
        let next: Box<[_]> =
            parts.map(|(outcome, part)| (outcome, Self::read(space, &part, guesses))).collect();
        let remaining = set.len() as u32;
        Self {
            guess,
            remaining,
            total: remaining + next.iter().map(|(_, node)| node.total).sum::<u32>(),
            next,
        }
    }

    pub fn after(&self, outcome: Outcome) -> Option<&Self> {
        self.next.iter().find(|(key, _)| *key == outcome).map(|(_, node)| node)
    }

    /// The most tries that any code takes from here.
    pub fn depth(&self) -> usize {
        1 + self.next.iter().map(|(_, node)| node.depth()).max().unwrap_or(0)
    }
}

/// The codes that are left after one outcome of the first guess. Subtrees can be searched in
/// parallel.
pub struct Subtree {
    length: Length,
    set: Vec<Id>,
}

impl Subtree {
    pub fn all(length: Length) -> Vec<Self> {
        let space = CodeSpace::of(length);
        space.split(&space.all(), 0).into_iter().map(|(_, set)| Self { length, set }).collect()
    }

    pub fn size(&self) -> usize {
        self.set.len()
    }

    /// Searches for this subtree's guesses, in the book's order. With five digits, a large position
    /// tries only the most promising guesses.
    pub fn write(&self) -> Vec<Code> {
        let breadth = match self.length {
            Length::Three | Length::Four => |_| usize::MAX,
            Length::Five => |size| match size {
                0..=EXACT_IN_FIVE => usize::MAX,
                _ if size < 100 => 6,
                _ => 8,
            },
        };
        let space = CodeSpace::of(self.length);
        let (mut search, mut guesses) = (Search::new(space, breadth, u64::MAX), Vec::new());
        let mut open = vec![(self.set.clone(), Symmetry::new(self.length).after(space.code(0)))];
        while let Some((set, symmetry)) = open.pop() {
            let Some(plan) = search.best(&set, &symmetry).filter(|_| set.len() > 2) else {
                continue;
            };
            let guess = space.code(plan.guess);
            guesses.push(guess);
            open.extend(
                space
                    .split(&set, plan.guess)
                    .into_iter()
                    .rev()
                    .map(|(_, part)| (part, symmetry.after(guess))),
            );
        }
        guesses
    }
}
