//! Goes through one run, and notes what each answer shows about each case.

use std::mem::discriminant;

use bullpen_core::games::bulls::Code;

use super::answer::{Expected, WinFault, Wrong, check_for, is_win};
use super::cases::Check;
use super::codes::CodeReader;
use super::control::Controls;
use super::conversation::{Role, Transcript, Turn};
use super::fault::{Fault, Observations, Place, Symptom};
use super::reader::Reader;
use super::scores::Counts;
use super::script::Opening;
use crate::draws::is_padded;
use crate::process::Ending;

struct Judge<'a> {
    transcript: &'a Transcript,
    reader: &'a Reader,
    controls: &'a Controls,
    seen: &'a mut Observations,
    place: Place,
    code: Option<Code>,
    /// The cases about the code, once the program has printed a wrong one.
    causes: Vec<Check>,
    /// The cases about the code and the earlier guesses, whose faults could spoil later answers.
    suspects: Vec<Check>,
    /// For each earlier guess, its score if that can be trusted.
    scores: Vec<Option<Counts>>,
    /// Whether a guess of the kind that this run is about has been rightly refused.
    has_refused: bool,
}

/// `run` is the transcript's number.
pub fn judge(
    (run, transcript): (usize, &Transcript),
    reader: &Reader,
    controls: &Controls,
    seen: &mut Observations,
) {
    let (code, is_random) = (transcript.code(&reader.codes), transcript.script.opening.is_random());
    let suspects = [
        code.is_some_and(is_padded).then_some(Check::LeadingZero),
        is_random.then_some(Check::RandomPlay),
    ];
    let mut judge = Judge {
        transcript,
        reader,
        controls,
        seen,
        place: Place::new(run, 0, &transcript.script),
        code,
        causes: Vec::new(),
        suspects: suspects.into_iter().flatten().collect(),
        scores: Vec::new(),
        has_refused: false,
    };
    for turn in &transcript.turns {
        let goes_on = match turn.role {
            Role::Guess => code.is_some_and(|code| judge.guess(turn, code)),
            Role::LastChoice => judge.code(turn),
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
    fn fault(&mut self, check: Check, symptom: Symptom, suspects: &[Check], wanted: String) {
        let fault = Fault::new(check, symptom, self.place, wanted);
        self.seen.faults.push(Fault { suspects: suspects.into(), ..fault });
    }

    /// The case that this run's code counts for, and those that could explain a wrong one.
    fn code_checks(&self) -> (Check, Vec<Check>) {
        let script = &self.transcript.script;
        let mut suspects = match script.opening {
            Opening::Chosen(code) if is_padded(code) => vec![Check::LeadingZero, Check::ChosenCode],
            Opening::Chosen(_) => vec![Check::ChosenCode],
            Opening::Random(_) => vec![Check::RandomLength],
        };
        suspects.extend(self.code.filter(|&it| is_padded(it)).map(|_| Check::LeadingZero));
        match script.check {
            _ if !script.bad_lengths.is_empty() => (Check::RefusedLengths, suspects),
            Check::Samples => (Check::Samples, suspects),
            _ => (suspects[0], suspects),
        }
    }

    fn question(&mut self, turn: &Turn) -> bool {
        let is_waiting = turn.ending == Ending::Waiting;
        if turn.role == Role::BadLength && !self.reader.asks_again(turn) {
            let wanted =
                format!("After a length of {}, it should ask for the length again.", turn.typed);
            self.fault(Check::RefusedLengths, Symptom::NoQuestion, &[], wanted);
            return false;
        }
        if !is_waiting {
            let (check, suspects) = self.code_checks();
            let wanted = "It should ask its questions, and then print the code.".into();
            self.fault(check, Symptom::NoQuestion, &suspects, wanted);
        }
        is_waiting
    }

    fn code(&mut self, turn: &Turn) -> bool {
        let (script, (check, suspects)) = (&self.transcript.script, self.code_checks());
        let digits = self.transcript.printed_code(&self.reader.codes).map(|it| it.len());
        let (is_right, wanted) = match script.opening {
            Opening::Chosen(code) => {
                (CodeReader::shows(&turn.printed, code), format!("the code as {code}"))
            }
            Opening::Random(length) => {
                (digits == Some(length.get()), format!("a code of {length} digits"))
            }
        };
        if !is_right {
            let (length, ending) = (script.opening.length(), discriminant(&turn.ending));
            let symptom = Symptom::BadCode { length, digits, ending };
            self.fault(check, symptom, &suspects, format!("It should print {wanted}."));
            // It may well be playing the code that it printed.
            if digits.is_some() {
                self.causes = suspects;
            }
            return true;
        }
        let plays = self.code.is_some_and(|code| !script.guesses_against(code).is_empty());
        if check != Check::Samples || !plays {
            self.seen.show(check);
        }
        if turn.ending != Ending::Waiting && plays {
            let suspects = [&self.suspects[..], &[Check::BullsAndCows]].concat();
            let wanted = "After the code it should ask for a guess.".into();
            self.fault(script.check, Symptom::NoQuestion, &suspects, wanted);
        }
        true
    }

    fn guess(&mut self, turn: &Turn, code: Code) -> bool {
        let expected = Expected::of(&turn.typed, code);
        let own = expected.checks(&turn.typed, code);
        if matches!(expected, Expected::Refusal(_)) {
            self.suspects.extend(&own);
        }
        let wrong = expected.judge(turn, code, self.reader);
        if let Some(wrong) = wrong {
            self.blame(turn, code, wrong);
        }
        let is_trusted = wrong.is_none() || self.controls.agree_at(self.place) == Some(true);
        self.scores.push(self.reader.score(turn).filter(|_| is_trusted));
        let is_own =
            matches!(expected, Expected::Refusal(_)) && own[0] == self.transcript.script.check;
        self.has_refused |= is_own && wrong.is_none();
        if is_own && self.causes.is_empty() && turn.ending == Ending::Waiting {
            self.seen.note_refusal(own[0], &turn.typed, wrong.is_none());
        }
        self.note_proof(turn, code, wrong);
        match (expected, wrong) {
            (Expected::Win, _) => false,
            (_, None) | (Expected::Score(_), Some(Wrong::Counts | Wrong::Refused(_))) => true,
            (_, Some(_)) => {
                self.seen.cut_short.push(self.place);
                false
            }
        }
    }

    /// Notes an answer that a program could not have given without what this run is about.
    fn note_proof(&mut self, turn: &Turn, code: Code, wrong: Option<Wrong>) {
        let (check, expected) = (self.transcript.script.check, Expected::of(&turn.typed, code));
        let is_scored =
            matches!((expected, wrong), (Expected::Score(_), None | Some(Wrong::Counts)));
        let is_won = expected == Expected::Win && is_win(turn, wrong);
        let is_shown = match check {
            Check::BullsAndCows => {
                if let (Expected::Score(score), None) = (expected, wrong) {
                    self.seen.show_score(score);
                }
                false
            }
            // At a code with no zero, the first two guesses trade scores if the padding changes sides.
            Check::ShortGuesses => {
                let is_start = self.transcript.script.skipped == 0 && !code.digits().contains(&0);
                is_start
                    && matches!(self.scores[..], [Some(first), Some(second)] if first != second)
            }
            // A silent program seems to refuse everything, so a refusal counts once a score follows.
            Check::Repeats
            | Check::LongGuesses
            | Check::RepeatsAfterPadding
            | Check::LongWithRepeats => self.has_refused && is_scored,
            Check::Win => is_won && self.scores.len() > 1,
            Check::RandomPlay => match (expected, wrong) {
                // A program that holds back its output is played blind, so it can only be scored.
                (Expected::Score(score), None) => score != (0, 0),
                _ => is_won || matches!(wrong, Some(Wrong::AtWin(_))),
            },
            Check::Samples | Check::RefusedLengths => is_scored,
            _ => false,
        };
        if is_shown {
            self.seen.show(check);
        }
    }

    fn blame(&mut self, turn: &Turn, code: Code, wrong: Wrong) {
        let (check, expected) = (self.transcript.script.check, Expected::of(&turn.typed, code));
        let (own, symptom) =
            (expected.checks(&turn.typed, code), self.symptom(turn, expected, wrong));
        let mut wanted = expected.describe(&turn.typed, code);
        if let Wrong::AtWin(detail) = wrong {
            wanted = format!("{wanted} {detail}");
        }
        if matches!(expected, Expected::Score(_)) && wrong == Wrong::Other {
            wanted += " The game should then go on.";
        }
        let other = match (expected, wrong) {
            (_, Wrong::Counts) => Some(Check::BullsAndCows),
            (_, Wrong::EarlyWin) => Some(Check::Win),
            (Expected::Score(_) | Expected::Win, Wrong::Refused(why)) => Some(check_for(why)),
            _ => None,
        };
        let mut suspects = [&self.suspects[..], &own, other.as_slice()].concat();
        if self.controls.agree_at(self.place) == Some(false) {
            suspects.retain(|&it| it != Check::BullsAndCows);
        }
        // A refused guess that ends the program is this case's fault, whatever others also end it.
        if matches!(expected, Expected::Refusal(_))
            && own[0] == check
            && turn.ending != Ending::Waiting
        {
            suspects.retain(|it| !own.contains(it));
        }
        // A run holds some guesses that another case is about, and they may go wrong in any way.
        let form = match (expected, wrong) {
            (_, Wrong::AtWin(_)) => None,
            (_, Wrong::Refused(why)) if check_for(why) == check => None,
            (Expected::Refusal(_), _) => own.first(),
            _ => own.iter().find(|&&it| it == Check::ShortGuesses),
        };
        let causes: Vec<_> = self.causes.iter().chain(form).copied().collect();
        // Some faults belong to another case, whichever run they show in. A plain guess that wins
        // or is refused is a fault in winning or refusing, and not in counting.
        let also = match wrong {
            Wrong::AtWin(WinFault::DropsZero) => Some(Check::LeadingZero),
            // A refusal may have changed the code, and this guess may be the new one.
            Wrong::EarlyWin if self.has_refused => None,
            _ => other.filter(|_| wrong != Wrong::Counts && own == [Check::BullsAndCows]),
        };
        let has_other_code = matches!(check, Check::LeadingZero | Check::RandomPlay)
            && expected == Expected::Win
            && !matches!(wrong, Wrong::AtWin(_) | Wrong::Refused(_))
            && !is_win(turn, Some(wrong));
        self.seen.faults.extend(also.into_iter().chain([check]).map(|check| Fault {
            causes: causes.clone(),
            suspects: suspects.clone(),
            has_other_code,
            ..Fault::new(check, symptom, self.place, wanted.clone())
        }));
    }

    fn symptom(&self, turn: &Turn, expected: Expected, wrong: Wrong) -> Symptom {
        let ending = discriminant(&turn.ending);
        match (expected, wrong) {
            // Whether a valid guess would have won has no bearing on its being refused.
            (Expected::Win, Wrong::Refused(_)) => {
                Symptom::BadAnswer { guess: Check::BullsAndCows, wrong, ending }
            }
            (Expected::Score(_), Wrong::Counts) => Symptom::Miscount,
            // Counts that are carried over from earlier guesses can bring a win early, or never.
            (_, Wrong::Counts | Wrong::EarlyWin) if !self.scores.is_empty() => Symptom::Miscount,
            _ => Symptom::BadAnswer { guess: expected.check(), wrong, ending },
        }
    }
}
