//! What a whole class did in a round, and an example of its most common mistake.

use std::cmp::Reverse;

use itertools::Itertools;

use super::review::is_worse_than_coach;
use super::slides::{first_clues, slide_before_clue};
use crate::games::bulls::messages::Figure;
use crate::games::bulls::{Clue, Code, Game};
use crate::games::{Mistake, Slide, of_you};

/// How many examples are put to the coach. Each takes a search of up to some tens of milliseconds.
const EXAMPLES_CHECKED: usize = 8;

/// How a guess goes against an earlier clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Slip {
    Repeat,
    AbsentDigit,
    TooManyDigits,
    TooFewDigits,
    WrongPlaces,
}

impl Slip {
    /// `None` if the clue allows the guess.
    fn of(guess: Code, earlier: Clue) -> Option<Self> {
        let [kept, right] =
            [guess.score(earlier.guess), earlier.score].map(|it| it.bulls + it.cows);
        Some(match right {
            _ if earlier.allows(guess) => return None,
            _ if guess == earlier.guess => Self::Repeat,
            0 => Self::AbsentDigit,
            _ if kept > right => Self::TooManyDigits,
            _ if kept < right => Self::TooFewDigits,
            _ => Self::WrongPlaces,
        })
    }

    fn words(self) -> &'static str {
        match self {
            Self::Repeat => "made the same guess twice",
            Self::AbsentDigit => "used a digit that could not be in the code",
            Self::TooManyDigits => "reused too many digits from an earlier guess",
            Self::TooFewDigits => "kept fewer digits of a guess than its clue called for",
            Self::WrongPlaces => "put digits in places that a clue had ruled out",
        }
    }
}

/// The first time that a player made one kind of slip.
struct Example {
    slip: Slip,
    game: usize,
    guess: usize,
}

fn examples(game: usize, clues: &[Clue]) -> impl Iterator<Item = Example> {
    let example = move |guess: usize| {
        let slip = clues[..guess].iter().find_map(|&it| Slip::of(clues[guess].guess, it))?;
        Some(Example { slip, game, guess })
    };
    (0..clues.len()).filter_map(example).unique_by(|it| it.slip)
}

pub fn summarize(games: &[&Game]) -> (Slide<Figure>, Option<Mistake>) {
    let mut all: Vec<_> =
        games.iter().zip(0..).flat_map(|(game, at)| examples(at, first_clues(game))).collect();
    let players = all.iter().map(|it| it.game).dedup().count();
    let counts = all.iter().counts_by(|it| it.slip);
    // An early example is the easiest to follow, because it has the fewest clues before it.
    all.sort_by_key(|it| (Reverse(counts[&it.slip]), it.slip, it.guess));

    let mut sentences =
        vec![format!("{} made a guess that an earlier clue had ruled out.", of_you(players))];
    let commonest = all.first().map(|it| (counts[&it.slip], it.slip)).filter(|it| it.0 > 1);
    sentences.extend(commonest.map(|(count, slip)| format!("{} {}.", of_you(count), slip.words())));

    // A guess that cannot be the code is sometimes the best one, and then it is no mistake.
    let is_mistake = |it: &&Example| {
        let game = games[it.game];
        is_worse_than_coach(game.length(), &game.clues()[..it.guess], game.clues()[it.guess].guess)
    };
    let typical = all.iter().take(EXAMPLES_CHECKED).find(is_mistake);
    let mistake = typical.map(|it| Mistake { game: it.game, slide: slide_before_clue(it.guess) });
    (Slide { sentences, figure: None }, mistake)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_slip_is_told_from_the_others() {
        let code: Code = "2894".parse().unwrap();
        for (earlier, guess, slip) in [
            ("1234", "1234", Some(Slip::Repeat)),
            ("1356", "1789", Some(Slip::AbsentDigit)),
            ("1234", "1235", Some(Slip::TooManyDigits)),
            ("1234", "1567", Some(Slip::TooFewDigits)),
            ("1234", "1256", Some(Slip::WrongPlaces)),
            ("1234", "1356", None),
        ] {
            let earlier: Code = earlier.parse().unwrap();
            let clue = Clue { guess: earlier, score: code.score(earlier) };
            assert_eq!(Slip::of(guess.parse().unwrap(), clue), slip, "{guess}");
        }
    }
}
