//! Searches for the coach's strategy for one length, and prints it as a book:
//! `cargo run --release --example strategy 4 > new.txt`.

use std::process::ExitCode;
use std::time::Instant;

use bullpen_core::games::bulls::Length;
use bullpen_core::games::bulls::coach::{Node, Subtree};
use indicatif::ProgressBar;
use itertools::Itertools;
use rayon::prelude::*;

fn main() -> ExitCode {
    let digits = std::env::args().nth(1).and_then(|digits| digits.parse().ok());
    let Some(length) = digits.and_then(Length::new) else {
        eprintln!("Give the number of digits: 3, 4 or 5.");
        return ExitCode::FAILURE;
    };
    let (start, subtrees) = (Instant::now(), Subtree::all(length));
    let bar = ProgressBar::new(subtrees.iter().map(|subtree| subtree.size() as u64).sum());
    let write = |subtree: &Subtree| {
        let guesses = subtree.write();
        bar.inc(subtree.size() as u64);
        guesses
    };
    let guesses: Vec<_> = subtrees.par_iter().with_max_len(1).flat_map_iter(write).collect();
    bar.finish_and_clear();
    let book = guesses.chunks(16).map(|line| line.iter().join(" ")).join("\n");
    let first = Node::parse(length, &book);
    println!("{book}");
    eprintln!(
        "{} tries in all, {} at most, found in {:.1?}",
        first.total,
        first.depth(),
        start.elapsed()
    );
    ExitCode::SUCCESS
}
