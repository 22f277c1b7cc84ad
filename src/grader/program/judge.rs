//! Goes through one run, and notes what each answer shows about each case.

use super::answer::{Expected, Wrong, check_for};
use super::cases::Check;
use super::codes::CodeReader;
use super::conversation::{Role, Transcript, Turn};
use super::fault::{Fault, Observations, Place};
use super::reader::Reader;
use super::script::Opening;
use crate::games::bulls::Code;
use crate::grader::draws::is_padded;
use crate::grader::process::Ending;

struct Judge<'a> {
    transcript: &'a Transcript,
    reader: &'a Reader,
    seen: &'a mut Observations,
    place: Place,
    code: Option<Code>,
    /// The cases whose fault could spoil the rest of this run.
    suspects: Vec<Check>,
}

/// `run` is the transcript's number.
pub fn judge(run: usize, transcript: &Transcript, reader: &Reader, seen: &mut Observations) {
    let (code, is_random) = (transcript.code(&reader.codes), transcript.script.opening.is_random());
    let is_inferred = transcript.printed_code(&reader.codes) != code.map(|it| it.to_string());
    let suspects = [
        (code.is_some_and(is_padded), Check::LeadingZero),
        (is_random, Check::RandomPlay),
        (is_random && is_inferred, Check::RandomLength),
    ];
    let suspects = suspects.into_iter().filter(|it| it.0).map(|it| it.1).collect();
    let place = Place { run, turn: 0, is_random };
    let mut judge = Judge { transcript, reader, seen, place, code, suspects };
    for turn in &transcript.turns {
        let goes_on = match turn.role {
            Role::Guess => code.is_some_and(|code| judge.guess(turn, code)),
            Role::Length => judge.code(turn),
            _ => judge.question(turn),
        };
        if !goes_on {
            break;
        }
        judge.place.turn += 1;
    }
}

/// Each method that takes a turn returns whether the later ones can still be judged.
impl Judge<'_> {
    fn fault(&mut self, check: Check, causes: &[Check], wanted: String) {
        self.seen.faults.push(Fault::new(check, causes, self.place, wanted));
    }

    /// The case that this run's code counts for, and those that could explain a wrong one.
    fn code_checks(&self) -> (Check, Vec<Check>) {
        let script = &self.transcript.script;
        let own = match script.opening {
            Opening::Chosen(code) if is_padded(code) => Check::LeadingZero,
            Opening::Chosen(_) => Check::ChosenCode,
            Opening::Random(_) => Check::RandomLength,
        };
        let mut causes = vec![own, Check::ChosenCode];
        causes.extend(self.suspects.iter().filter(|&&it| it == Check::LeadingZero));
        match script.check {
            _ if !script.bad_lengths.is_empty() => (Check::RefusedLengths, causes),
            Check::Samples => (Check::Samples, causes),
            _ => (own, causes),
        }
    }

    fn question(&mut self, turn: &Turn) -> bool {
        let is_waiting = turn.ending == Ending::Waiting;
        if turn.role == Role::BadLength && !self.reader.asks_again(turn) {
            let wanted = format!("A length of {} should be asked again.", turn.typed);
            self.fault(Check::RefusedLengths, &[], wanted);
            return false;
        }
        if !is_waiting {
            let (check, causes) = self.code_checks();
            self.fault(
                check,
                &causes,
                "It should ask its questions, and then print the code.".into(),
            );
        }
        is_waiting
    }

    fn code(&mut self, turn: &Turn) -> bool {
        let (script, (check, causes)) = (&self.transcript.script, self.code_checks());
        let (is_right, wanted) = match script.opening {
            Opening::Chosen(code) => {
                (CodeReader::shows(&turn.printed, code), format!("the code as {code}"))
            }
            Opening::Random(length) => {
                let digits = self.transcript.printed_code(&self.reader.codes);
                (
                    digits.is_some_and(|it| it.len() == length.get()),
                    format!("a code of {length} digits"),
                )
            }
        };
        if is_right {
            self.seen.pass(check);
        } else {
            self.fault(check, &causes, format!("It should print {wanted}."));
            // It may well be playing the code that it printed.
            if self.transcript.printed_code(&self.reader.codes).is_some() {
                self.suspects.extend(causes);
            }
        }
        let plays = |code| !script.guesses.against(code, script.seed).is_empty();
        if is_right && turn.ending != Ending::Waiting && self.code.is_some_and(plays) {
            let causes = [&self.suspects[..], &[Check::BullsAndCows]].concat();
            self.fault(script.check, &causes, "After the code it should ask for a guess.".into());
        }
        true
    }

    fn guess(&mut self, turn: &Turn, code: Code) -> bool {
        let (check, expected) = (self.transcript.script.check, Expected::of(&turn.typed, code));
        let own = expected.checks(&turn.typed, code);
        let is_refused = matches!(expected, Expected::Refusal(_));
        if is_refused && !self.suspects.contains(&own[0]) {
            self.suspects.extend(&own);
        }
        // A silent program seems to refuse everything, so only a score after a refusal shows a
        // case to work.
        let shows_case = match check {
            Check::LeadingZero => false,
            Check::Win => expected == Expected::Win,
            _ => !is_refused,
        };
        let Some(wrong) = expected.judge(turn, code, self.reader) else {
            if shows_case {
                self.seen.pass(check);
            }
            return expected != Expected::Win;
        };
        let mut wanted = expected.describe(&turn.typed, code);
        if let Wrong::AfterWin(detail) = wrong {
            wanted = format!("{wanted} {detail}");
        }
        let is_valid = matches!(expected, Expected::Score(_));
        let other = match wrong {
            Wrong::Counts => Some(Check::BullsAndCows),
            Wrong::EarlyWin => Some(Check::Win),
            Wrong::Refused(why) => (!is_refused).then_some(check_for(why)),
            Wrong::AfterWin(_) | Wrong::Unreadable | Wrong::Other => None,
        };
        // A plain guess that wins or is refused is a fault in winning or refusing, and not in counting.
        if let Some(other) =
            other.filter(|_| wrong != Wrong::Counts && own == [Check::BullsAndCows])
        {
            self.fault(other, &[&self.suspects[..], &own].concat(), wanted.clone());
        }
        let causes = [&self.suspects, &own, &Vec::from_iter(other)].map(Vec::as_slice).concat();
        let is_answered = is_valid && wrong == Wrong::Counts
            || matches!(wrong, Wrong::AfterWin(_))
            || check == Check::RandomPlay
                && matches!(turn.ending, Ending::Exited(it) if it.success());
        self.seen.faults.push(Fault {
            shows_case: shows_case && is_answered,
            is_unreadable: wrong == Wrong::Unreadable,
            ..Fault::new(check, &causes, self.place, wanted)
        });
        is_valid && matches!(wrong, Wrong::Counts | Wrong::Refused(_))
    }
}
