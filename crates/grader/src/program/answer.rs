//! What a guess should get, and how an answer to it is wrong.

use bullpen_core::games::bulls::{BadCode, Code};
use itertools::Itertools;

use super::cases::Check;
use super::codes::CodeReader;
use super::conversation::Turn;
use super::reader::{Reader, Refused, counts};
use super::scores::Counts;
use super::tokens::{OutputToken, tokens};
use crate::process::Ending;

/// What a guess should get.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expected {
    Score(Counts),
    Refusal(Refused),
    Win,
}

/// How an answer to a guess was wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wrong {
    /// The guess was scored and the game goes on.
    Counts,
    /// A valid guess was refused, or a bad one was refused for the other reason.
    Refused(Refused),
    EarlyWin,
    /// The right guess got all bulls or a win, but the rest of the answer is wrong.
    AtWin(WinFault),
    /// No score can be found in the answer, though it may have one.
    Unreadable,
    Other,
}

/// Each is shown as what should have happened.
#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum WinFault {
    #[strum(to_string = "The code keeps its zero.")]
    DropsZero,
    #[strum(to_string = "The program should then end cleanly.")]
    Crashes,
    #[strum(to_string = "The program should say so, and end the game.")]
    OnlyScores,
    #[strum(to_string = "The game should end there.")]
    GoesOn,
    #[strum(to_string = "Every digit is a bull.")]
    MiscountsBulls,
}

impl Expected {
    pub fn of(guess: &str, code: Code) -> Self {
        match Code::read(guess, code.length()) {
            Ok(guess) if guess == code => Self::Win,
            Ok(guess) => Self::Score(counts(code.score(guess))),
            Err(BadCode::TooManyDigits(_)) => Self::Refusal(Refused::TooLong),
            Err(_) => Self::Refusal(Refused::Repeated),
        }
    }

    /// The case that is about such an answer.
    pub fn check(self) -> Check {
        match self {
            Self::Win => Check::Win,
            Self::Score(_) => Check::BullsAndCows,
            Self::Refusal(why) => check_for(why),
        }
    }

    /// The case that is about such a guess, and then those that it builds on.
    pub fn checks(self, guess: &str, code: Code) -> Vec<Check> {
        let is_short = guess.trim_start_matches('0').len() < code.length().get();
        match self {
            Self::Win if is_short => vec![Check::Win, Check::ShortGuesses],
            Self::Score(_) if is_short => vec![Check::ShortGuesses, Check::BullsAndCows],
            Self::Refusal(Refused::Repeated) if is_short => {
                vec![Check::RepeatsAfterPadding, Check::Repeats, Check::ShortGuesses]
            }
            Self::Refusal(Refused::TooLong) if !guess.chars().all_unique() => {
                vec![Check::LongWithRepeats, Check::LongGuesses]
            }
            _ => vec![self.check()],
        }
    }

    pub fn describe(self, guess: &str, code: Code) -> String {
        match self {
            Self::Score((bulls, cows)) => {
                let size = code.length().get();
                let padded = (guess.len() < size).then(|| format!(" ({guess:0>size$})"));
                let padded = padded.unwrap_or_default();
                format!("Against {code}, {guess}{padded} is {bulls} bulls and {cows} cows.")
            }
            Self::Refusal(Refused::TooLong) => {
                format!(
                    "{guess} should be refused as too long, since the code has {} digits.",
                    code.length()
                )
            }
            Self::Refusal(Refused::Repeated) => {
                let size = code.length().get();
                format!("{guess} should be refused, since {guess:0>size$} repeats a digit.")
            }
            Self::Win => format!("Guessing {code} should win."),
        }
    }

    /// What is wrong with an answer, if anything.
    pub fn judge(self, turn: &Turn, code: Code, reader: &Reader) -> Option<Wrong> {
        let (is_waiting, text) = (turn.ending == Ending::Waiting, turn.printed.all());
        match (self, reader.score(turn), reader.refusal(turn)) {
            (Self::Win, _, Some(said)) if is_waiting => Some(Wrong::Refused(said)),
            (Self::Win, ..) => judge_win(turn, code, reader),
            (Self::Refusal(why), _, Some(said)) if said != why => Some(Wrong::Refused(said)),
            (Self::Refusal(_), ..) => (!reader.refuses(turn)).then_some(Wrong::Other),
            (_, _, Some(said)) if is_waiting => Some(Wrong::Refused(said)),
            (Self::Score(right), Some(printed), _) if is_waiting && printed == right => None,
            _ if reader.says_won(&text) && !reader.asks_for_guess(turn) => Some(Wrong::EarlyWin),
            _ if !is_waiting => Some(Wrong::Other),
            (_, Some(_), _) => Some(Wrong::Counts),
            (_, None, _) => Some(Wrong::Unreadable),
        }
    }
}

pub fn check_for(refused: Refused) -> Check {
    match refused {
        Refused::TooLong => Check::LongGuesses,
        Refused::Repeated => Check::Repeats,
    }
}

/// A win may be in any words. The game must end, and what it says of the bulls and the code be true.
fn judge_win(turn: &Turn, code: Code, reader: &Reader) -> Option<Wrong> {
    let (text, size) = (turn.printed.all(), code.length().get() as u32);
    let (said_won, score) = (reader.says_won(&text), reader.score(turn));
    let has_all_bulls = score.is_some_and(|(bulls, _)| bulls == size);
    let has_own_words =
        !reader.new_words(&turn.printed.output).is_empty() && reader.refusal(turn).is_none();
    let (has_ended, has_crashed) = match turn.ending {
        Ending::Waiting => (has_own_words && !reader.asks_for_guess(turn), false),
        // Some programs return 1 and say nothing of it.
        Ending::Exited(status) => (
            true,
            status
                .code()
                .is_none_or(|code| code > 127 || code != 0 && !turn.printed.errors.is_empty()),
        ),
        Ending::TimedOut => (has_own_words, false),
        Ending::OverLimit(_) => (true, true),
    };
    let (bulls, unpadded) =
        (reader.bulls_in_win(&text), code.to_string().strip_prefix('0').map(String::from));
    let drops_zero = unpadded.is_some_and(|digits| {
        let echoes_guess = |line: &&str| !reader.says_won(line) || line.contains("guess");
        text.lines()
            .filter(|line| !echoes_guess(line))
            .any(|line| tokens(line).contains(&OutputToken::Number(digits.clone())))
    });
    match () {
        () if !(said_won
            || has_all_bulls
            || has_own_words && score.is_none() && has_ended && !has_crashed) =>
        {
            Some(if score.is_some() && !has_crashed { Wrong::Counts } else { Wrong::Other })
        }
        // This comes first, since the faults below also show at codes that have no zero.
        () if drops_zero && !CodeReader::shows(&turn.printed, code) => {
            Some(Wrong::AtWin(WinFault::DropsZero))
        }
        () if has_crashed => Some(Wrong::AtWin(WinFault::Crashes)),
        () if !has_ended && !said_won && !has_own_words => Some(Wrong::AtWin(WinFault::OnlyScores)),
        () if !has_ended => Some(Wrong::AtWin(WinFault::GoesOn)),
        () if !bulls.is_empty() && !bulls.contains(&size) => {
            Some(Wrong::AtWin(WinFault::MiscountsBulls))
        }
        () => None,
    }
}

/// Whether the right guess was taken as the win, even if the program then said so badly.
pub fn is_win(turn: &Turn, wrong: Option<Wrong>) -> bool {
    match wrong {
        None => true,
        Some(Wrong::AtWin(fault)) => fault != WinFault::OnlyScores,
        Some(Wrong::Other) => matches!(turn.ending, Ending::Exited(status) if status.success()),
        Some(_) => false,
    }
}
