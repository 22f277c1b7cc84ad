//! Symmetries of a position: the relabellings of places and digits that leave every guess so far
//! unchanged. If a symmetry turns one guess into another, the two are equally good, and only one
//! needs to be searched.

use itertools::Itertools;

use crate::games::bulls::{Code, Length};

#[derive(Clone, Copy)]
struct Relabelling {
    /// Where each place's digit is taken from.
    places: [u8; 5],
    /// What each digit that has been guessed becomes.
    digits: [Option<u8>; 10],
}

#[derive(Clone)]
pub struct Symmetry(Vec<Relabelling>);

impl Symmetry {
    pub fn new(length: Length) -> Self {
        let orders = (0..length as u8).permutations(length.get());
        let places =
            |order: Vec<u8>| std::array::from_fn(|place| order.get(place).copied().unwrap_or(0));
        Self(
            orders.map(|order| Relabelling { places: places(order), digits: [None; 10] }).collect(),
        )
    }

    /// The symmetries that remain after one more guess.
    pub fn after(&self, guess: Code) -> Self {
        let guess = &guess.digits()[..];
        let fixing = |&Relabelling { places, mut digits }: &Relabelling| {
            for (&from, &wanted) in places.iter().zip(guess) {
                let digit = usize::from(guess[usize::from(from)]);
                let is_free = digits[digit].is_none() && !digits.contains(&Some(wanted));
                if !is_free && digits[digit] != Some(wanted) {
                    return None;
                }
                digits[digit] = Some(wanted);
            }
            Some(Relabelling { places, digits })
        };
        Self(self.0.iter().filter_map(fixing).collect())
    }

    /// Whether a guess is the smallest of all the guesses that are symmetric to it.
    pub fn is_first(&self, guess: Code) -> bool {
        let guess = &guess.digits()[..];
        self.0.iter().all(|Relabelling { places, digits }| {
            // Digits that have never been guessed are interchangeable, so use the smallest first.
            let mut unused = (0..10).filter(|&digit| digits[usize::from(digit)].is_none());
            let moved = places[..guess.len()].iter().map(|&from| guess[usize::from(from)]);
            let image =
                moved.filter_map(|digit| digits[usize::from(digit)].or_else(|| unused.next()));
            image.ge(guess.iter().copied())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_digits_have_one_first_guess_and_twenty_second_ones() {
        let distinct = |symmetry: &Symmetry| {
            Code::all(Length::Four).filter(|&it| symmetry.is_first(it)).count()
        };
        let start = Symmetry::new(Length::Four);
        assert_eq!((distinct(&start), distinct(&start.after("0123".parse().unwrap()))), (1, 20));
    }
}
