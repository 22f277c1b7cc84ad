//! The commands of Bulls & Cows, and their replies.

use itertools::Itertools;
use strum::{IntoStaticStr, VariantNames};

use super::messages::{Description, Guess, Guessed, HistoryRow, Reply};
use super::{BadCode, Clue, Code, Game};
use crate::games::interface::{self, Game as _, Puzzle as _};
use crate::games::{State, Visibility};
use crate::protocol::{CommandHelp, CommandSpec, Envelope, Maybe, Parser, Refusal, Table};

/// How many of the latest guesses an outline has. This is more than a projector shows.
const OUTLINED: usize = 50;

/// The words of this game's own `ERR` replies.
#[derive(Clone, Copy, Debug, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum ErrorCode {
    RepeatedDigit,
    TooManyDigits,
    NotANumber,
}

impl Game {
    #[inline]
    pub fn latest_guess(&self) -> Option<Guessed> {
        let Guess { guess, bulls, cows } = (*self.clues().last()?).into();
        let summary = self.summary();
        Some(Guessed { guess, bulls, cows, tries: summary.tries, hints: summary.hints_at_end() })
    }
}

impl interface::Commands for Game {
    type Description = Description;
    type HistoryRow = HistoryRow;

    const NAMES: &[&str] = &["Bulls & Cows", "bulls and cows", "bulls&cows", "bulls"];

    const RULES: &[&str] = &[
        "Find a secret code whose digits are all different. Each guess is scored:",
        "a bull is a right digit in the right place, and a cow is one out of place.",
        "  If the code is  2 8 9 4",
        "  and you guess   4 6 9 8  you get 1 bull (the 9) and 2 cows (the 4 and 8).",
        "All bulls wins. To play, type NEW, and then a guess such as 4698.",
    ];

    const COMMANDS: &[CommandSpec<()>] = &[CommandSpec {
        help: CommandHelp {
            name: "GUESS",
            arguments: "digits",
            about: "Makes a guess. You can leave out GUESS and type only the digits.",
            example: "GUESS 4698",
        },
        parser: Parser::Optional(|_| Ok(())),
    }];

    const HELP: &[(&str, &str)] = &[
        (
            "NEW",
            "For Bulls & Cows: NEW [bulls] [digits=3|4|5] [code=] [seed=] [tries=].\n\
             code= chooses the secret code, and seed= gives the same code every time.\n\
             Either one makes it a practice game, in which the code is shown.",
        ),
        (
            "REVIEW",
            "In Bulls & Cows, the columns are:\n\
             after: how many codes still fitted your clues after this guess.\n\
             average: how many codes this guess leaves on average. Fewer is better.\n\
             coach: the guess that HINT would have suggested.\n\
             its_average: how many codes the coach's guess leaves on average.\n\
             verdict: best, good, weak or mistake. Best is as good as the coach's guess.\n\
             A mistake could not be the code, and is also worse than the coach's guess.\n\
             ignores: the earlier try that had ruled your guess out.",
        ),
    ];

    fn view(&self, _: &str) -> Option<Envelope<Reply>> {
        None
    }

    #[inline]
    fn read_move(&self, _: Option<&str>, text: &str) -> Result<Code, Refusal> {
        Ok(Code::read(text, self.length())?)
    }

    #[inline]
    fn report(&self, made: Option<Code>, answer: Visibility) -> Envelope<Reply> {
        let code = self.code();
        match (self.state(), made.and(self.latest_guess())) {
            (State::Playing, Some(last)) => Envelope::new(Reply::Scored(last)),
            (State::Won, Some(last)) => Envelope::new(Reply::Won { last, score: None })
                .with_prose(format!("{} bulls - {code} is Correct!", self.length())),
            (_, last) => {
                let lost = Envelope::new(Reply::Lost {
                    last: Maybe(last.as_ref().map(Guess::from)),
                    tries: self.clues().len(),
                    code: (answer == Visibility::Revealed).then_some(code),
                    hints: self.summary().hints_at_end(),
                    score: None,
                });
                match answer {
                    Visibility::Revealed => lost.with_prose(format!("The code was {code}.")),
                    Visibility::Hidden => lost.with_prose("The code comes at the round's end."),
                }
            }
        }
    }

    fn history(&self) -> Table<HistoryRow> {
        let row = |(number, &clue): (usize, &Clue)| HistoryRow { number, guess: clue.into() };
        (1..).zip(self.clues()).map(row).collect()
    }

    /// The bulls and cows of each guess, as `1:2,0:3`.
    fn outline(&self) -> String {
        let latest = &self.clues()[self.clues().len().saturating_sub(OUTLINED)..];
        latest.iter().map(|clue| format!("{}:{}", clue.score.bulls, clue.score.cows)).join(",")
    }

    fn describe(&self) -> Envelope<Description> {
        let (tries, rows) = (self.clues().len(), self.history());
        self.puzzle().introduce().map(|intro| Description { intro, tries, rows })
    }
}

impl From<BadCode> for Refusal {
    fn from(bad: BadCode) -> Self {
        let prose = bad.to_string();
        match bad {
            BadCode::NotANumber => Self::new(ErrorCode::NotANumber, prose),
            BadCode::TooManyDigits(_) | BadCode::BadLength => {
                Self::new(ErrorCode::TooManyDigits, prose)
            }
            BadCode::RepeatedDigit { padded } => {
                Self::new(ErrorCode::RepeatedDigit, prose).with_guess(padded)
            }
        }
    }
}
