//! Reads bulls and cows from an answer, whatever its wording.
//!
//! The wording is learnt from answers whose right scores are known. The course's own words come
//! first, so a program that swaps bulls and cows is not mistaken for one with its own wording.

use itertools::{Itertools, iproduct};

use super::tokens::{OutputToken, tokens, words};
use crate::process::Printed;

/// How many words may stand between a label and its number: "bulls you have: 2".
const LABEL_REACH: usize = 4;
/// How many numbers may stand before or after a score that has no known label.
const NUMBER_REACH: usize = 6;

/// Bulls and cows as printed, which need not be a possible score.
pub type Counts = (u32, u32);

#[derive(Clone, Debug)]
pub struct ScoreReader {
    style: Style,
    /// The words of an answer such as "Nothing matches", which has no number.
    nothing: Option<Vec<String>>,
    /// The fewest numbers that an answer with a score has had.
    fewest_numbers: usize,
}

#[derive(Clone, Debug)]
enum Style {
    /// "2 bulls", or with `label_first` "Bulls: 2". With `from_end`, earlier scores are listed first.
    Labels { label_first: bool, from_end: bool },
    /// The places of the two among an answer's numbers, and what tells such an answer from others:
    /// the words that they all have, and their count of numbers if it is always the same.
    Places { places: [usize; 2], from_end: bool, words: Vec<String>, numbers: Option<usize> },
}

impl ScoreReader {
    pub fn learn(answers: &[(&Printed, Counts)]) -> Self {
        let agreed =
            |style: &Style| answers.iter().filter(|it| style.read(it.0) == Some(it.1)).count();
        let whole = |style: &Style| {
            let halves = answers.iter().map(|it| style.halves(&tokens(&it.0.all())));
            halves.filter(|halves| halves.iter().all(Option::is_some)).count()
        };
        let labels = iproduct!([true, false], [true, false])
            .map(|(label_first, from_end)| Style::Labels { label_first, from_end })
            .max_by_key(|style| (whole(style), agreed(style)))
            .unwrap_or(Style::Labels { label_first: false, from_end: false });
        let is_labelled = 2 * whole(&labels) > answers.len();
        let by_place =
            (!is_labelled).then(|| Style::all_places(answers).max_by_key(agreed)).flatten();
        let is_better = |style: &Style| agreed(style) > agreed(&labels).max(answers.len() / 2);
        let style = by_place.filter(is_better).unwrap_or(labels);
        let nothing = answers.iter().find(|it| it.1 == (0, 0) && style.read(it.0).is_none());
        let is_read = 2 * agreed(&style) > answers.len();
        let nothing = nothing.filter(|_| is_read).map(|it| words(&it.0.all()));
        let scored = answers.iter().filter(|it| nothing.is_some() || style.read(it.0).is_some());
        Self {
            fewest_numbers: scored.map(|it| count_numbers(it.0)).min().unwrap_or(0),
            nothing,
            style,
        }
    }

    /// Whether it has a whole score, and is not a message such as "no bulls or cows are counted".
    pub fn is_score(&self, answer: &Printed) -> bool {
        self.read(answer).is_some() && count_numbers(answer) >= self.fewest_numbers
    }

    pub fn read(&self, answer: &Printed) -> Option<Counts> {
        let is_nothing = || self.nothing.as_ref().is_some_and(|it| *it == words(&answer.all()));
        self.style.read(answer).or_else(|| is_nothing().then_some((0, 0)))
    }
}

impl Style {
    fn all_places(answers: &[(&Printed, Counts)]) -> impl Iterator<Item = Self> {
        let all: Vec<_> = answers.iter().map(|it| tokens(&it.0.all())).collect();
        let count =
            |answer: &Vec<OutputToken>| answer.iter().filter_map(OutputToken::number).count();
        let scored: Vec<_> = all.iter().filter(|it| count(it) >= 2).collect();
        let numbers = scored.iter().map(|it| count(it)).all_equal_value().ok();
        let is_in_all = |token: &&OutputToken| scored.iter().all(|answer| answer.contains(token));
        let common = scored.first().into_iter().copied().flatten().filter(is_in_all);
        let words: Vec<_> = common.filter_map(OutputToken::word).map(String::from).collect();
        iproduct!(0..NUMBER_REACH, 0..NUMBER_REACH, [true, false]).map(
            move |(bulls, cows, from_end)| Self::Places {
                places: [bulls, cows],
                from_end,
                words: words.clone(),
                numbers,
            },
        )
    }

    /// Standard error may hold the score, but more often holds what a student prints to debug.
    fn read(&self, answer: &Printed) -> Option<Counts> {
        [answer.output.clone(), answer.all()].iter().find_map(|text| {
            match self.halves(&tokens(text)) {
                [None, None] => None,
                // Some programs say nothing of a count that is 0.
                [bulls, cows] => Some((bulls.unwrap_or(0), cows.unwrap_or(0))),
            }
        })
    }

    fn halves(&self, answer: &[OutputToken]) -> [Option<u32>; 2] {
        match *self {
            Self::Labels { label_first, from_end } => ["bull", "cow"].map(|label| {
                let mut counts = labelled(answer, label, label_first);
                if from_end { counts.last() } else { counts.next() }
            }),
            Self::Places { places, from_end, ref words, numbers } => {
                let mut all: Vec<_> = answer.iter().filter(|it| it.number().is_some()).collect();
                let has = |word: &String| answer.iter().any(|it| it.word() == Some(word));
                if from_end {
                    all.reverse();
                }
                let is_score = numbers.is_none_or(|it| it == all.len()) && words.iter().all(has);
                places.map(|place| all.get(place).filter(|_| is_score)?.count())
            }
        }
    }
}

fn count_numbers(answer: &Printed) -> usize {
    tokens(&answer.all()).iter().filter_map(OutputToken::number).count()
}

/// The counts that go with a label.
pub fn labelled<'a>(
    answer: &'a [OutputToken],
    label: &'a str,
    label_first: bool,
) -> impl Iterator<Item = u32> + 'a {
    answer.iter().positions(move |it| it.word() == Some(label)).filter_map(move |at| {
        let is_filler = |it: &&OutputToken| {
            it.count().is_none() && it.word().is_some_and(|it| it != "cow" && it != "bull")
        };
        match label_first {
            true => answer[at + 1..].iter().take(LABEL_REACH).find(|it| !is_filler(it))?.count(),
            false => answer[..at].last()?.count(),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCORES: [Counts; 5] = [(1, 2), (0, 3), (2, 0), (0, 0), (0, 1)];

    fn read_back(wording: impl Fn(u32, u32, usize) -> String) -> Vec<Option<Counts>> {
        let print = |output| Printed { output, errors: String::new() };
        let answers: Vec<_> =
            SCORES.iter().zip(1..).map(|(it, n)| print(wording(it.0, it.1, n))).collect();
        let reader = ScoreReader::learn(&answers.iter().zip(SCORES).collect::<Vec<_>>());
        assert_eq!(reader.read(&print("You can only enter 4 digits.\nGuess 2: ".into())), None);
        answers.iter().map(|it| reader.read(it)).collect()
    }

    #[test]
    fn any_wording_is_read() {
        let wordings: [fn(u32, u32, usize) -> String; 8] = [
            |b, c, _| format!("{b} bulls\n{c} cows\nEnter guess: "),
            |b, c, n| format!("Guess {n} Bulls: {b}, Cows: {c}\n"),
            |b, c, n| format!("{c} cow(s) and {b} Bull(s)\nTry #{n}, 4 digits> "),
            |b, c, n| format!("{b} toros\n\n{c} vacas\nIntento {n}"),
            |b, c, _| format!("The number of bulls is {b}\nThe number of cows is {c}\n"),
            |b, c, _| format!("{b}A{c}B\n"),
            |b, c, _| format!("{b} bulls {c} cows").replace('0', "No").replace('1', "one"),
            |b, c, _| {
                format!("{b} bulls {c} cows")
                    .replace("0 bulls 0 cows", "Nothing")
                    .replace("0 cows", "")
            },
        ];
        for wording in wordings {
            assert_eq!(read_back(wording), SCORES.map(Some), "{}", wording(1, 2, 1));
        }
    }

    #[test]
    fn swapped_counts_are_no_wording() {
        assert_eq!(read_back(|b, c, _| format!("{c} bulls {b} cows"))[0], Some((2, 1)));
    }
}
