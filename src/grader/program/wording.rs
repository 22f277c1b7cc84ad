//! Reads a program's output as a code and scores, whatever its wording and spacing.
//!
//! The wording is learnt from one run whose right answers are known. The course's own words come
//! first, so a program that swaps bulls and cows is not mistaken for one with its own wording.

use std::collections::BTreeSet;

use super::tokens::{Token, tokens};

/// Words that say a guess was refused for a repeated digit.
pub const REPEAT_WORDS: [&str; 5] = ["different", "repeat", "unique", "distinct", "duplicate"];
/// How many words may stand between a label and its number: "bulls you have: 2".
const LABEL_REACH: usize = 3;

/// Bulls and cows as printed, which need not be a possible score.
pub type Counts = (u32, u32);

/// A score that the program printed, and the words since the one before.
#[derive(Debug)]
pub struct Scored {
    pub score: Counts,
    pub before: Vec<String>,
    /// Where its last token ends.
    end: usize,
}

#[derive(Debug)]
pub struct Reading {
    pub code: Option<String>,
    pub scores: Vec<Scored>,
    /// Everything after the code.
    play: Vec<Token>,
}

impl Reading {
    /// What follows the first `scores` scores.
    pub fn after(&self, scores: usize) -> &[Token] {
        let start =
            scores.checked_sub(1).and_then(|last| self.scores.get(last)).map_or(0, |it| it.end);
        &self.play[start..]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wording {
    /// What came before the code. A run that starts the same way has no code in that part.
    preamble: Vec<Token>,
    /// The last few words before the code, on its line.
    code_label: Vec<Token>,
    /// "Bulls: 2" as opposed to "2 bulls".
    label_first: bool,
    bulls: String,
    cows: String,
    /// The run that this was learnt from has shown all that it has to teach.
    pub is_certain: bool,
}

impl Wording {
    pub fn learn(output: &str, code: &str, scores: &[Counts]) -> Self {
        let all = tokens(output);
        // A program may echo what the tester typed before it prints the code.
        let places = || {
            (0..all.len())
                .filter_map(|at| Some((at, code_at(&all, at).filter(|it| it.0 == code)?.1)))
        };
        let usual = tokens("to guess");
        let labelled = places().find(|&(at, _)| all[..at].ends_with(&usual));
        let place = labelled.or(places().next());
        let is_past_code = labelled.is_some() || place.is_some() && !scores.is_empty();
        let code_label = place.map_or(usual.clone(), |(at, _)| {
            let words = all[..at].iter().rev().take(3).take_while(|token| token.word().is_some());
            all[at - words.count()..at].to_vec()
        });
        let preamble = &all[..place.map_or(0, |(at, _)| at)];
        let play = &all[place.map_or(0, |(_, end)| end)..];
        let (bulls, cows): (Vec<_>, Vec<_>) = scores.iter().copied().unzip();
        let guess = |label_first| {
            let (bulls, bulls_agreed) = find_label(play, label_first, ["bull", "cow"], &bulls);
            let (cows, cows_agreed) = find_label(play, label_first, ["cow", "bull"], &cows);
            let agreed = bulls_agreed + cows_agreed;
            let usual = ["bull", "cow"]
                .into_iter()
                .filter(|it| values(play, it, label_first).len() >= scores.len());
            let is_certain = is_past_code && agreed == 2 * scores.len();
            (
                (usual.count(), agreed),
                Self {
                    preamble: preamble.into(),
                    code_label: code_label.clone(),
                    label_first,
                    bulls,
                    cows,
                    is_certain,
                },
            )
        };
        let (usual, other) = (guess(false), guess(true));
        if other.0 > usual.0 { other.1 } else { usual.1 }
    }

    pub fn read(&self, output: &str) -> Reading {
        let all = tokens(output);
        let (code, end) = self.find_code(&all).unzip();
        let play = all[end.unwrap_or(0)..].to_vec();
        let (mut scores, mut start) = (Vec::new(), 0);
        let (mut bulls, mut cows) = (None, None);
        for (at, token) in play.iter().enumerate() {
            let half = match token.word() {
                Some(word) if word == self.bulls => &mut bulls,
                Some(word) if word == self.cows => &mut cows,
                _ => continue,
            };
            *half = number_by(&play, at, self.label_first).or(*half);
            if let (Some((b, b_at)), Some((c, c_at))) = (bulls, cows) {
                let end = 1 + at.max(b_at).max(c_at);
                let before = play[start.min(at)..at]
                    .iter()
                    .filter_map(Token::word)
                    .map(String::from)
                    .collect();
                scores.push(Scored { score: (b, c), before, end });
                (start, bulls, cows) = (end, None, None);
            }
        }
        Reading { code, scores, play }
    }

    /// The digits that one line may be giving as bulls. A win need not be worded as a score is.
    pub fn bulls_on(&self, line: &[Token]) -> Vec<u32> {
        let both = [false, true].map(|label_first| values(line, &self.bulls, label_first));
        both.into_iter().flatten().filter(|&bulls| bulls < 10).collect()
    }

    pub fn is_label(&self, word: &str) -> bool {
        word == self.bulls || word == self.cows
    }

    /// Whether the code has surely come, so that a run need go on no longer.
    pub fn has_labelled_code(&self, output: &str) -> bool {
        self.labelled_code(&tokens(output)).is_some()
    }

    /// The number after the longest ending of the label that occurs.
    fn labelled_code(&self, all: &[Token]) -> Option<(String, usize)> {
        (0..self.code_label.len()).find_map(|skipped| {
            let mut places =
                self.places(all).filter(|&at| all[..at].ends_with(&self.code_label[skipped..]));
            places.find_map(|at| code_at(all, at).filter(|(code, _)| code.len() > 1))
        })
    }

    fn find_code(&self, all: &[Token]) -> Option<(String, usize)> {
        let long = |at: usize| Some((all[at].number().filter(|it| it.len() > 2)?.into(), at + 1));
        self.labelled_code(all).or_else(|| self.places(all).find_map(long))
    }

    fn places(&self, all: &[Token]) -> std::ops::Range<usize> {
        all.iter().zip(&self.preamble).take_while(|(a, b)| a == b).count()..all.len()
    }
}

/// A number, which may be written with gaps between its digits, and where it ends.
fn code_at(all: &[Token], at: usize) -> Option<(String, usize)> {
    let first = all[at].number()?;
    let digits: String =
        all[at..].iter().map_while(|it| it.number().filter(|it| it.len() == 1)).take(12).collect();
    Some(if first.len() > 1 { (first.into(), at + 1) } else { (digits.clone(), at + digits.len()) })
}

/// The number that belongs to the label at `at`, and where it is.
fn number_by(play: &[Token], at: usize, label_first: bool) -> Option<(u32, usize)> {
    let place = match label_first {
        true => (at + 1..play.len()).take(LABEL_REACH).find(|&it| play[it].word().is_none())?,
        false => at.checked_sub(1)?,
    };
    Some((play[place].number()?.parse().ok()?, place))
}

fn values(play: &[Token], label: &str, label_first: bool) -> Vec<u32> {
    let places = (0..play.len()).filter(|&at| play[at].word() == Some(label));
    places.filter_map(|at| Some(number_by(play, at, label_first)?.0)).collect()
}

/// The word that labels `expected`, and how many of those values it has right.
fn find_label(
    play: &[Token],
    label_first: bool,
    [usual, other]: [&str; 2],
    expected: &[u32],
) -> (String, usize) {
    let found = values(play, usual, label_first);
    // Only so much can belong to the scores, and a program may go on printing for ever.
    let words: BTreeSet<_> =
        play.iter().take(400).filter_map(Token::word).filter(|&it| it != other).collect();
    let learnt =
        words.into_iter().find(|word| values(play, word, label_first).starts_with(expected));
    match learnt.filter(|_| found.len() < expected.len()) {
        Some(word) => (word.into(), expected.len()),
        None => (usual.into(), found.iter().zip(expected).filter(|(a, b)| a == b).count()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCORES: [(u32, u32); 3] = [(1, 2), (0, 3), (2, 0)];

    fn output(code: &str, score: &str) -> String {
        let line = |((b, c), n): ((u32, u32), u32)| {
            score
                .replace("%b", &b.to_string())
                .replace("%c", &c.to_string())
                .replace("%n", &n.to_string())
        };
        format!(
            "CS 101, 2026\nDigits (3, 4, 5): {code}\n{}",
            SCORES.into_iter().zip(1..).map(line).collect::<String>()
        )
    }

    #[test]
    fn any_wording_is_read() {
        for (code, score) in [
            ("Number to guess: 0291", "Enter guess: %b bulls\n%c cows\n"),
            ("Secret = [0, 2, 9, 1]", "Guess %n: Bulls: %b, Cows: %c\n"),
            (
                "The code is 0 2 9 1.",
                "Try #%n, 4 digits> \x1b[32m%c\x1b[0m cow(s) and %b Bull(s)\n",
            ),
            ("Código: 0291", "%b toros\n\n%c vacas\n"),
            ("Code: 0291", "The number of bulls is %b\nThe number of cows is %c\n"),
        ] {
            let text = output(code, score);
            let wording = Wording::learn(&text, "0291", &SCORES);
            let reading = wording.read(&text);
            assert!(wording.is_certain && reading.code.as_deref() == Some("0291"), "{wording:?}");
            assert_eq!(reading.scores.iter().map(|it| it.score).collect::<Vec<_>>(), SCORES);
        }
    }

    #[test]
    fn a_number_in_a_banner_is_not_the_code_even_before_the_code_has_come() {
        let wording = Wording::learn(&output("Code: 0291", "%b bulls %c cows\n"), "0291", &SCORES);
        assert_eq!(wording.read("CS 101, 2026").code, None);
    }

    #[test]
    fn swapped_counts_are_no_wording() {
        let text = output("Number to guess: 0291", "Guess: %c bulls\n%b cows\n") + "4 bulls - 0291";
        assert_eq!(Wording::learn(&text, "0291", &SCORES).read(&text).scores[0].score, (2, 1));
    }
}
