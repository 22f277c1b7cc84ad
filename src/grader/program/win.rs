//! Whether a program announced a win, in whatever words.

use super::mismatch::Mismatch;
use super::tokens::Token;
use super::wording::{REPEAT_WORDS, Reading, Wording};

const WIN_WORDS: [&str; 9] =
    ["correct", "win", "won", "winner", "right", "congratulation", "congrat", "guessed", "solved"];
const REFUSAL_WORDS: [&str; 8] =
    ["not", "no", "wrong", "incorrect", "invalid", "error", "only", "too"];
/// How many lines after the right guess may hold its answer.
const REACH: usize = 8;

/// A line that follows the right guess.
struct Line<'a> {
    tokens: &'a [Token],
    /// Its words that no ordinary turn has.
    new_words: Vec<&'a str>,
    /// The numbers that it may be giving as bulls.
    bulls: Vec<u32>,
}

/// Any one part of "4 bulls - 2894 is Correct!" announces a win, and none may be wrong. `turns` is
/// how many guesses were scored before the right one.
pub fn check(
    wording: &Wording,
    reading: &Reading,
    turns: usize,
    code: &str,
) -> Result<(), Mismatch> {
    let ordinary: Vec<_> = reading.scores.iter().take(turns).map(|turn| &turn.before).collect();
    let prompt = ordinary.iter().min_by_key(|words| words.len());
    let is_new = |word: &&str| {
        !wording.is_label(word) && !ordinary.iter().copied().flatten().any(|it| it == word)
    };
    let was_scored = reading.scores.len() > turns;
    let (mut had_new_words, mut had_all_bulls) = (false, false);
    for tokens in reading.after(turns).split(|token| *token == Token::LineEnd).take(REACH) {
        let new_words = tokens.iter().filter_map(Token::word).filter(is_new).collect();
        let line = Line { tokens, new_words, bulls: wording.bulls_on(tokens) };
        had_all_bulls |= line.has_all_bulls(code);
        if line.new_words.is_empty() {
            continue;
        }
        // Some programs score the guess as any other, and then announce the win in place of asking again.
        let follows_score = had_all_bulls && !prompt.is_some_and(|prompt| line.has_words(prompt));
        // Others answer it with words of their own, and no score.
        let replaces_score = !was_scored && !had_new_words && !line.refuses();
        if line.says_won()
            || line.has_all_bulls(code)
            || line.shows(code)
            || follows_score
            || replaces_score
        {
            return line.check_details(code);
        }
        had_new_words = true;
    }
    let why = format!("Guessing {code} should win. No win was announced.");
    Err(if had_new_words { Mismatch::Unclear(why) } else { Mismatch::Missing(why) })
}

impl Line<'_> {
    fn says_won(&self) -> bool {
        !self.new_words.contains(&"not")
            && self.new_words.iter().any(|word| WIN_WORDS.contains(word))
    }

    fn refuses(&self) -> bool {
        self.new_words
            .iter()
            .any(|word| REFUSAL_WORDS.contains(word) || REPEAT_WORDS.contains(word))
    }

    fn has_all_bulls(&self, code: &str) -> bool {
        self.bulls.contains(&(code.len() as u32))
    }

    fn shows(&self, code: &str) -> bool {
        self.tokens.iter().filter_map(Token::number).collect::<String>().contains(code)
    }

    fn has_words(&self, words: &[String]) -> bool {
        words.iter().all(|word| self.tokens.iter().any(|token| token.word() == Some(word)))
    }

    fn check_details(&self, code: &str) -> Result<(), Mismatch> {
        if !self.bulls.is_empty() && !self.has_all_bulls(code) {
            return Err(Mismatch::Wrong(format!("The win should give {} bulls.", code.len())));
        }
        let unpadded = code.strip_prefix('0').map(|short| Token::Number(short.into()));
        if unpadded.is_some_and(|number| self.tokens.contains(&number)) {
            return Err(Mismatch::Wrong(format!("The win should give the code as {code}.")));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(answer: &str) -> &'static str {
        let turn = "Enter guess: 1 bulls\n2 cows\n";
        let start = format!("Number to guess: 0291\n{turn}{turn}");
        let wording = Wording::learn(&start, "0291", &[(1, 2); 2]);
        match check(&wording, &wording.read(&format!("{start}Enter guess: {answer}")), 2, "0291") {
            Ok(()) => "win",
            Err(Mismatch::Wrong(_)) => "wrong",
            Err(Mismatch::Missing(_)) => "missing",
            Err(Mismatch::Unclear(_)) => "unclear",
        }
    }

    #[test]
    fn a_win_is_known_in_any_words_and_nothing_else_passes_for_one() {
        for (answer, expected) in [
            ("4 bulls - 0291 is Correct!\n", "win"),
            ("You got it in 3 tries!\n", "win"),
            ("4 bulls\n0 cows\nHooray\n", "win"),
            ("\n*****\nYOU WIN\n", "win"),
            ("5 bulls - 0291 is Correct!\n", "wrong"),
            ("4 bulls - 291 is Correct!\n", "wrong"),
            ("4 bulls\n0 cows\nEnter guess: ", "missing"),
            ("", "missing"),
            ("That is not correct.\nEnter guess: ", "unclear"),
            ("Each number must be different.\nEnter guess: ", "unclear"),
        ] {
            assert_eq!(verdict(answer), expected, "{answer:?}");
        }
    }
}
