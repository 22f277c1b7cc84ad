//! Finds the code in what a program printed, whatever its label and its spacing.

use bullpen_core::games::bulls::{Code, Length};
use itertools::Itertools;

use super::tokens::{OutputToken, tokens};
use crate::process::Printed;

#[derive(Clone, Debug, Default)]
pub struct CodeReader {
    /// The word before the code, when the tester chose it.
    label: Option<String>,
    /// Numbers that were printed with that code, and so are part of the wording.
    others: Vec<String>,
}

/// Digits that may be a code, and the word before them.
type PossibleCode = (String, Option<String>);

impl CodeReader {
    pub fn learn(printed: &Printed, code: Code) -> Self {
        let (own, others): (Vec<_>, Vec<_>) =
            candidates(&printed.all()).into_iter().partition(|it| it.0 == code.to_string());
        Self {
            label: own.into_iter().next().and_then(|it| it.1),
            others: others.into_iter().map(|it| it.0).collect(),
        }
    }

    /// The likeliest digits, which need not make a code.
    pub fn read(&self, printed: &Printed, length: Length) -> Option<String> {
        [printed.output.clone(), printed.all()].iter().find_map(|text| {
            let likelihood = |(digits, label): &PossibleCode| {
                let is_labelled = label.is_some() && *label == self.label;
                let fits = digits.len() == length.get();
                let is_wording = self.others.contains(digits) && !(is_labelled && fits);
                (!is_wording).then_some((
                    is_labelled,
                    fits,
                    digits.chars().all_unique(),
                    digits.len(),
                ))
            };
            let likely = candidates(text).into_iter().rev().filter(|it| likelihood(it).is_some());
            likely.max_by_key(likelihood).map(|it| it.0)
        })
    }

    pub fn shows(printed: &Printed, code: Code) -> bool {
        candidates(&printed.all()).iter().any(|it| it.0 == code.to_string())
    }
}

/// Each number of several digits. Single digits make one if only gaps part them.
fn candidates(text: &str) -> Vec<PossibleCode> {
    let all = tokens(text);
    let is_digit = |token: &OutputToken| token.number().is_some_and(|it| it.len() == 1);
    // A line end parts digits too, unless each has a line to itself.
    let is_alone = |line: &[OutputToken]| matches!(line, [only] if is_digit(only));
    let lines: Vec<_> = all.split(|it| *it == OutputToken::LineEnd).collect();
    let (mut found, mut label) = (Vec::new(), None);
    for line in lines.chunk_by(|a, b| is_alone(a) && is_alone(b)).map(<[_]>::concat) {
        for run in line.chunk_by(|a, b| is_digit(a) && is_digit(b)) {
            let digits: String = run.iter().filter_map(OutputToken::number).collect();
            if digits.len() > 1 {
                found.push((digits, label.take()));
            }
            label = run[0].word().map(String::from).or(label);
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_found_in_any_wording() {
        let print = |wording: &str, code: &str| {
            let digits =
                code.chars().zip('a'..).fold(wording.replace('%', code), |text, (digit, name)| {
                    text.replace(&format!("<{name}>"), &digit.to_string())
                });
            Printed { output: digits, errors: String::new() }
        };
        for wording in [
            "Number to guess: %\nEnter guess: ",
            "You have 1000 tries. Secret = [<a>, <b>, <c>, <d>]\n1. Guess: ",
            "<a>-<b>-<c>-<d>\n",
            "A 4-digit code:\n<a>\n<b>\n<c>\n<d>\nGuess (0123 to 9876): ",
        ] {
            let reader = CodeReader::learn(&print(wording, "2894"), "2894".parse().unwrap());
            for code in ["0291", "7715"] {
                assert_eq!(
                    reader.read(&print(wording, code), Length::Four).unwrap(),
                    code,
                    "{wording}"
                );
            }
        }
    }
}
