//! Finds an entry that rules itself out through a chain of forced steps.

use super::Pattern;
use super::patterns::Found;
use crate::games::sudoku::board::{Board, Constraint};
use crate::games::sudoku::{Cells, Digit, Digits, Entry, Unit};

const ENTRIES: usize = 81 * 9;

fn index(entry: Entry) -> usize {
    entry.cell.index() * 9 + entry.digit.index()
}

fn are_rivals(a: Entry, b: Entry) -> bool {
    if a.digit == b.digit { a.cell.peers().has(b.cell) } else { a.cell == b.cell }
}

pub fn shortest(board: &Board) -> Found {
    let links = Links::new(board);
    let mut best: Option<Vec<Entry>> = None;
    for start in board.among((Cells::ALL, Digits::ALL)) {
        best = links.refute(start, best.as_ref().map_or(usize::MAX, Vec::len)).or(best);
    }
    let chain = best?;
    let ruled_out = vec![*chain.first()?];
    Some((Pattern::Chain(chain), ruled_out))
}

/// For each entry, the pairs `[wrong, right]` that follow if the entry is right. `wrong` is a rival
/// that the entry rules out, and `right` is the only alternative to that rival.
struct Links(Vec<Vec<[Entry; 2]>>);

impl Links {
    fn new(board: &Board) -> Self {
        let mut links = vec![Vec::new(); ENTRIES];
        let places =
            Unit::all().flat_map(|unit| Digit::all().map(move |d| Constraint::Place(unit, d)));
        for constraint in board.open().iter().map(Constraint::Digit).chain(places) {
            let mut options = board.options(constraint);
            let (Some(a), Some(b), None) = (options.next(), options.next(), options.next()) else {
                continue;
            };
            for [wrong, right] in [[a, b], [b, a]] {
                let in_cell = (Cells::of(wrong.cell), Digits::ALL - Digits::of(wrong.digit));
                let in_peers = (wrong.cell.peers(), Digits::of(wrong.digit));
                for rival in board.among(in_cell).chain(board.among(in_peers)) {
                    links[index(rival)].push([wrong, right]);
                }
            }
        }
        Self(links)
    }

    /// The shortest chain from `start` to a rival of it, if that is shorter than `limit`.
    fn refute(&self, start: Entry, limit: usize) -> Option<Vec<Entry>> {
        /// A step of the search: a `[wrong, right]` link, the index of the step that it follows
        /// from, and the length of the chain so far.
        struct Reached {
            link: [Entry; 2],
            from: usize,
            length: usize,
        }
        let mut seen = [false; ENTRIES];
        seen[index(start)] = true;
        let mut reached = vec![Reached { link: [start; 2], from: 0, length: 1 }];
        let mut at = 0;
        while !are_rivals(reached.get(at)?.link[1], start) {
            let Reached { link: [_, right], length, .. } = reached[at];
            for &link in self.0[index(right)].iter().filter(|_| length + 2 < limit) {
                if !std::mem::replace(&mut seen[index(link[1])], true) {
                    reached.push(Reached { link, from: at, length: length + 2 });
                }
            }
            at += 1;
        }
        let mut chain = Vec::new();
        while at > 0 {
            chain.extend(reached[at].link.iter().rev());
            at = reached[at].from;
        }
        chain.push(start);
        chain.reverse();
        Some(chain)
    }
}
