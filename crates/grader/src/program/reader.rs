//! Understands a program's answers, from a few first runs whose right answers are known.

use bullpen_core::games::bulls::{Code, Score};

use super::codes::CodeReader;
use super::conversation::{Role, Transcript, Turn};
use super::scores::{Counts, ScoreReader, labelled};
use super::tokens::{OutputToken, tokens, words};
use crate::process::Ending;

const WIN_WORDS: [&str; 10] = [
    "correct",
    "win",
    "won",
    "winner",
    "congratulation",
    "congrat",
    "guessed",
    "solved",
    "cracked",
    "victory",
];

/// Why a guess is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refused {
    TooLong,
    Repeated,
}

pub struct Reader {
    pub codes: CodeReader,
    scores: ScoreReader,
    /// The words that end its answer when it wants a guess, unless it asks for a length with the same.
    guess_prompt: Vec<String>,
    /// Every word of its answers to wrong guesses.
    ordinary: Vec<String>,
    /// Its answer to each kind of refused guess, if it tells them apart.
    refusals: Vec<(Refused, Vec<String>)>,
}

pub fn counts(Score { bulls, cows }: Score) -> Counts {
    (bulls.into(), cows.into())
}

impl Reader {
    /// Learns from a game of wrong guesses at a chosen code.
    pub fn learn(game: &Transcript, code: Code) -> Self {
        let guesses = game.turns.iter().filter(|turn| turn.role == Role::Guess);
        let guesses: Vec<_> = guesses.filter(|turn| turn.ending == Ending::Waiting).collect();
        let score =
            |turn: &Turn| Some(counts(code.score(Code::read(&turn.typed, code.length()).ok()?)));
        let answers: Vec<_> =
            guesses.iter().filter_map(|it| Some((&it.printed, score(it)?))).collect();
        let said = |turn: &Turn| words(&turn.printed.all());
        let prompt = guesses.iter().copied().chain(game.code_turn()).map(said).reduce(common_end);
        let is_own =
            |prompt: &Vec<_>| game.turns.first().is_some_and(|it| !said(it).ends_with(prompt));
        Self {
            codes: game
                .code_turn()
                .map(|it| CodeReader::learn(&it.printed, code))
                .unwrap_or_default(),
            scores: ScoreReader::learn(&answers),
            guess_prompt: prompt.filter(|it| !guesses.is_empty() && is_own(it)).unwrap_or_default(),
            ordinary: guesses.iter().flat_map(|turn| said(turn)).collect(),
            refusals: Vec::new(),
        }
    }

    /// Learns from a game with one refused guess of each kind.
    pub fn learn_refusals(&mut self, games: [(Refused, Transcript); 2]) {
        let message = |(why, game): (Refused, Transcript)| {
            let turn = game.turns.last().filter(|it| it.role == Role::Guess && self.refuses(it))?;
            Some((why, words(&turn.printed.all())))
        };
        let messages: Vec<_> = games.into_iter().filter_map(message).collect();
        if !matches!(&messages[..], [first, second] if first.1 == second.1) {
            self.refusals = messages;
        }
    }

    pub fn score(&self, turn: &Turn) -> Option<Counts> {
        self.scores.read(&turn.printed)
    }

    /// Whether the guess was not scored and the game goes on. A message is only wording.
    pub fn refuses(&self, turn: &Turn) -> bool {
        turn.ending == Ending::Waiting
            && !self.scores.is_score(&turn.printed)
            && !self.says_won(&turn.printed.all())
    }

    /// Which refusal an answer is, if that can be told.
    pub fn refusal(&self, turn: &Turn) -> Option<Refused> {
        let said = words(&turn.printed.all());
        self.refusals.iter().find(|it| it.1 == said).map(|it| it.0)
    }

    pub fn asks_for_guess(&self, turn: &Turn) -> bool {
        let is_prompt = !self.guess_prompt.is_empty()
            && words(&turn.printed.all()).ends_with(&self.guess_prompt);
        turn.ending == Ending::Waiting && is_prompt
    }

    /// Whether a bad length was asked again, and so neither ended the program nor began a game.
    pub fn asks_again(&self, turn: &Turn) -> bool {
        turn.ending == Ending::Waiting && !self.asks_for_guess(turn)
    }

    /// The words of a text that no answer to a wrong guess has.
    pub fn new_words(&self, text: &str) -> Vec<String> {
        words(text).into_iter().filter(|word| !self.ordinary.contains(word)).collect()
    }

    pub fn says_won(&self, text: &str) -> bool {
        let (new, is_refusal) =
            (self.new_words(text), |said| self.refusals.iter().any(|it| it.1 == said));
        let denies = new.iter().any(|word| word == "not" || word == "t");
        new.iter().any(|word| WIN_WORDS.contains(&word.as_str()))
            && !denies
            && !is_refusal(words(text))
    }

    /// The counts of bulls in the lines that announce a win, which need not be worded as a score is.
    pub fn bulls_in_win(&self, text: &str) -> Vec<u32> {
        let lines: Vec<Vec<OutputToken>> =
            text.lines().filter(|line| self.says_won(line)).map(tokens).collect();
        let both = |line| [false, true].map(|label_first| labelled(line, "bull", label_first));
        lines.iter().flat_map(|line| both(line)).flatten().filter(|&bulls| bulls < 10).collect()
    }
}

fn common_end(mut first: Vec<String>, second: Vec<String>) -> Vec<String> {
    let shared = first.iter().rev().zip(second.iter().rev()).take_while(|(a, b)| a == b).count();
    first.split_off(first.len() - shared)
}
