//! The best next guess from any position. The coach is given the clues, and never the code.

use rand::Rng;

use super::book::{EXACT_IN_FIVE, Node};
use super::search::{Search, estimates};
use super::space::{CodeSpace, Id, outcome};
use super::symmetry::Symmetry;
use crate::games::bulls::messages::Basis;
use crate::games::bulls::{Clue, Code, Length};
use crate::random;

/// The most scores that the search for one hint may compute. That takes some tens of milliseconds.
const BUDGET: u64 = 90_000_000;
/// Past this many codes the search would not finish within the budget.
const SEARCHED_UP_TO: usize = 260;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Advice {
    pub guess: Code,
    /// How many codes fit the clues.
    pub remaining: usize,
    /// The tries still to come on average, counting this one.
    pub tries: f64,
    pub basis: Basis,
    /// No other guess does better on average.
    pub is_exact: bool,
}

/// The codes that still fit the clues so far.
#[derive(Clone)]
pub struct Position {
    length: Length,
    /// The clues that ruled anything out. There are few, however long the game.
    informative: Vec<Clue>,
    set: Vec<Id>,
}

impl Position {
    pub fn new(length: Length, clues: &[Clue]) -> Self {
        let mut position =
            Self { length, informative: Vec::new(), set: CodeSpace::of(length).all() };
        for &clue in clues {
            position.learn(clue);
        }
        position
    }

    fn space(&self) -> &'static CodeSpace {
        CodeSpace::of(self.length)
    }

    /// Applies a clue, and returns whether it ruled out any code.
    pub fn learn(&mut self, clue: Clue) -> bool {
        if self.informative.contains(&clue) {
            return false;
        }
        let (space, before) = (self.space(), self.set.len());
        let guess = space.id(clue.guess);
        self.set.retain(|&code| space.score(code, guess) == outcome(clue.score));
        self.informative.extend((self.set.len() < before).then_some(clue));
        self.set.len() < before
    }

    pub fn remaining(&self) -> usize {
        self.set.len()
    }

    /// A random code that fits the clues.
    pub fn pick(&self, rng: &mut dyn Rng) -> Option<Code> {
        self.set.get(random::below(self.set.len(), rng)).map(|&id| self.space().code(id))
    }

    /// How many codes would be left after a guess, on average. A win leaves none.
    pub fn average_left(&self, guess: Code) -> f64 {
        let parts = self.space().split(&self.set, self.space().id(guess));
        parts.iter().map(|(_, part)| part.len().pow(2)).sum::<usize>() as f64
            / self.set.len().max(1) as f64
    }

    /// The best guess that the coach can find. This may search for some tens of milliseconds.
    pub fn advise(&self) -> Advice {
        if let Some(advice) = look_up(self.length, &self.informative) {
            return advice;
        }
        let (space, remaining) = (self.space(), self.set.len());
        let symmetry = self
            .informative
            .iter()
            .fold(Symmetry::new(self.length), |it, clue| it.after(clue.guess));
        let mut search = Search::new(space, |_| usize::MAX, BUDGET);
        let (guess, total, basis) = match (remaining <= SEARCHED_UP_TO)
            .then(|| search.best(&self.set, &symmetry))
            .flatten()
        {
            Some(plan) => (plan.guess, plan.total as f64, Basis::Search),
            None => {
                let (later, guess) =
                    estimates(space, &self.set).into_iter().zip(0..).min().unwrap_or_default();
                (guess, remaining as f64 + f64::from(later) / 16.0, Basis::Estimate)
            }
        };
        let tries = total / remaining.max(1) as f64;
        Advice {
            guess: space.code(guess),
            remaining,
            tries,
            basis,
            is_exact: basis == Basis::Search,
        }
    }
}

/// The book's advice, if the player has followed the book since their first guess. This is fast.
pub fn look_up(length: Length, clues: &[Clue]) -> Option<Advice> {
    let space = CodeSpace::of(length);
    // Any first guess equals the book's first guess once the digits are renamed.
    let mut names = clues.first().map_or(Vec::new(), |clue| clue.guess.digits().to_vec());
    names.extend((0..10).filter(|digit| !names.contains(digit)).collect::<Vec<_>>());
    let renamed = |node: &Node| {
        let digits = space.code(node.guess);
        let number = digits
            .digits()
            .iter()
            .fold(0, |number, &it| 10 * number + u32::from(names[usize::from(it)]));
        Code::split(number, length).ok()
    };
    let mut node = Node::first(length);
    for clue in clues {
        node = node.after(outcome(clue.score)).filter(|_| renamed(node) == Some(clue.guess))?;
    }
    let remaining = node.remaining as usize;
    Some(Advice {
        guess: renamed(node)?,
        remaining,
        tries: f64::from(node.total) / f64::from(node.remaining),
        basis: Basis::Book,
        is_exact: length != Length::Five || remaining <= EXACT_IN_FIVE,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::bulls::coach::Subtree;

    /// The tries that the book takes to find each code, using the game's own scoring.
    fn follow(length: Length, first: Option<&str>) -> Vec<usize> {
        let tries = |code: Code| {
            let mut clues = Vec::new();
            let mut guess =
                first.map_or(look_up(length, &[]).unwrap().guess, |it| it.parse().unwrap());
            while guess != code {
                clues.push(Clue { guess, score: code.score(guess) });
                guess = look_up(length, &clues).unwrap().guess;
            }
            clues.len() + 1
        };
        Code::all(length).map(tries).collect()
    }

    #[test]
    fn the_books_reach_their_totals_over_every_code_from_any_first_guess() {
        for (length, first, total, most) in [
            (Length::Three, None, 3575, 7),
            (Length::Four, None, 26_274, 7),
            (Length::Four, Some("9250"), 26_274, 7),
            (Length::Five, None, 171_992, 8),
        ] {
            let tries = follow(length, first);
            assert_eq!((tries.iter().sum::<usize>(), tries.into_iter().max()), (total, Some(most)));
        }
    }

    #[test]
    fn the_search_finds_the_three_digit_optimum_again() {
        let guesses = Subtree::all(Length::Three).into_iter().flat_map(|subtree| subtree.write());
        let text: String = guesses.map(|guess| format!("{guess} ")).collect();
        assert_eq!(Node::parse(Length::Three, &text).total, 3575);
    }

    #[test]
    fn advice_off_the_book_counts_right_and_wins() {
        let mut rng = random::seeded(2);
        for length in Length::ALL.into_iter().cycle().take(9) {
            let code = Code::random(length, &mut rng);
            let clue = |guess| Clue { guess, score: code.score(guess) };
            let mut clues =
                vec![clue(Code::random(length, &mut rng)), clue(Code::random(length, &mut rng))];
            while clues.last().unwrap().guess != code {
                let advice = Position::new(length, &clues).advise();
                let fitting =
                    Code::all(length).filter(|&it| clues.iter().all(|clue| clue.allows(it)));
                assert_eq!(advice.remaining, fitting.count());
                assert!(advice.is_exact || advice.remaining > 8);
                clues.push(clue(advice.guess));
                assert!(clues.len() <= 9);
            }
        }
    }
}
