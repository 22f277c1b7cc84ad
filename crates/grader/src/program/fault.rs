//! What the runs showed, and which case each fault is charged to.
//!
//! One mistake spoils answers in many cases: a program that miscounts also miscounts a padded
//! guess. Such a fault is charged to one case and excused in the others. Two rules keep a second
//! mistake from hiding behind the first. A failed case excuses only faults that look like its own,
//! and an excused case must still be seen to work.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::Discriminant;

use bullpen_core::games::bulls::Length;
use itertools::Itertools;

use super::answer::Wrong;
use super::cases::Check;
use super::scores::Counts;
use super::script::Script;
use crate::process::Ending;

/// There are 19 scores short of a win, and a program must get most of them right.
const SCORES_NEEDED: usize = 10;

/// An answer, by its run and its turn.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub run: usize,
    pub turn: usize,
    pub is_random: bool,
    /// Its run was made because of a fault in another, so it is poorer evidence and harder to repeat.
    pub is_follow_up: bool,
}

/// What a fault looks like. One mistake gives the same symptom in every case that it spoils.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symptom {
    /// The program stopped, or went on, when it should have asked a question.
    NoQuestion,
    /// The code was missing or wrong. `digits` is how many it had.
    BadCode {
        length: Length,
        digits: Option<usize>,
        ending: Discriminant<Ending>,
    },
    Miscount,
    /// `guess` is the case that is about guesses which should get such an answer.
    BadAnswer {
        guess: Check,
        wrong: Wrong,
        ending: Discriminant<Ending>,
    },
    BadDraws,
    /// A slip in the line or prompt of this name.
    Wording(&'static str),
}

pub struct Fault {
    pub check: Check,
    pub symptom: Symptom,
    /// The cases that excuse this fault if they failed in any way.
    pub causes: Vec<Check>,
    /// The cases that excuse it if they failed with the same symptom.
    pub suspects: Vec<Check>,
    /// The printed code does not win, so any answer in a game like this one may be wrong.
    pub has_other_code: bool,
    pub place: Place,
    /// What should have happened.
    pub wanted: String,
}

#[derive(Default)]
pub struct Observations {
    pub faults: Vec<Fault>,
    /// For each run that went wrong before its last guess, the turn at which it did.
    pub cut_short: Vec<Place>,
    /// The cases that some answer has shown to work.
    shown: BTreeSet<Check>,
    right_scores: BTreeSet<Counts>,
    /// The guesses that each case about refusals has tried, and whether each was ever refused.
    refusals: BTreeMap<Check, BTreeMap<String, bool>>,
}

/// How a case ends.
pub enum CaseOutcome<'a> {
    Passed,
    /// It works, and its only faults were charged to this other case.
    Excused(Check),
    /// The first fault with each symptom.
    Charged(Vec<&'a Fault>),
    /// Nothing is charged to it, but it was never seen to work. This fault of its own was excused.
    NotShown(Option<&'a Fault>),
    /// The samples show faults that were charged to all of these cases. This fault is the first.
    Several(&'a Fault, Vec<Check>),
}

impl Place {
    /// `script` is that of run number `run`.
    pub fn new(run: usize, turn: usize, script: &Script) -> Self {
        let is_follow_up = script.skipped > 0 || script.control_for.is_some();
        Self { run, turn, is_random: script.opening.is_random(), is_follow_up }
    }
}

impl Fault {
    pub fn new(check: Check, symptom: Symptom, place: Place, wanted: String) -> Self {
        let (causes, suspects) = (Vec::new(), Vec::new());
        Self { check, symptom, causes, suspects, has_other_code: false, place, wanted }
    }

    /// Whether the grader may have misread the answer.
    pub fn is_unreadable(&self) -> bool {
        matches!(self.symptom, Symptom::BadAnswer { wrong: Wrong::Unreadable, .. })
    }

    fn explanations(&self) -> impl Iterator<Item = Check> {
        self.causes.iter().chain(&self.suspects).copied().filter(|&it| it != self.check).unique()
    }

    /// The failed case that explains this fault, if one does.
    fn excuse(&self, charged: &BTreeMap<Check, Vec<&Self>>) -> Option<Check> {
        let is_alike = |it: &&Self| it.symptom == self.symptom || it.has_other_code;
        self.explanations().find(|check| {
            let faults = charged.get(check);
            faults.is_some_and(|it| self.causes.contains(check) || it.iter().any(is_alike))
        })
    }

    /// Faults with the fewest other explanations are charged first.
    fn order(&self) -> impl Ord + use<> {
        let may_be = |check| self.explanations().contains(&check);
        // These cases come early in `Check`, but their runs also hold guesses that a later one is
        // about. A near miss at a random code may start with a zero, and so be a short guess.
        let is_late = match self.check {
            Check::BullsAndCows => self.explanations().any(|it| it != Check::RandomPlay),
            Check::Win => may_be(Check::ShortGuesses),
            _ => false,
        };
        let Place { run, turn, is_random, is_follow_up } = self.place;
        (
            self.check == Check::Samples,
            is_random,
            may_be(Check::LeadingZero),
            is_late,
            self.check,
            is_follow_up,
            self.explanations().count(),
            turn,
            run,
        )
    }
}

impl Observations {
    pub fn show(&mut self, check: Check) {
        self.shown.insert(check);
    }

    /// Takes back what single answers seemed to show, when the runs as a whole do not bear it out.
    pub fn doubt(&mut self, check: Check) {
        self.shown.remove(&check);
    }

    pub fn show_score(&mut self, score: Counts) {
        self.right_scores.insert(score);
        if self.right_scores.len() >= SCORES_NEEDED {
            self.show(Check::BullsAndCows);
        }
    }

    pub fn note_refusal(&mut self, check: Check, guess: &str, is_refused: bool) {
        *self.refusals.entry(check).or_default().entry(guess.into()).or_default() |= is_refused;
    }

    /// A program may refuse a few bad guesses by accident, so it must refuse over three in four.
    fn is_shown(&self, check: Check) -> bool {
        let refuses_most = |tried: &BTreeMap<_, bool>| {
            4 * tried.values().filter(|&&is_refused| is_refused).count() > 3 * tried.len()
        };
        self.shown.contains(&check) && self.refusals.get(&check).is_none_or(refuses_most)
    }

    /// The outcome of each of `checks`. No other case is charged, or explains anything.
    pub fn outcomes(&self, checks: &[Check]) -> Vec<CaseOutcome<'_>> {
        let (mut charged, mut excused) = (BTreeMap::<_, Vec<&Fault>>::new(), Vec::new());
        let faults = self.faults.iter().filter(|it| checks.contains(&it.check));
        for fault in faults.sorted_by_cached_key(|it| it.order()) {
            if let Some(cause) = fault.excuse(&charged) {
                excused.push((fault, cause));
                continue;
            }
            let own = charged.entry(fault.check).or_default();
            if own.iter().all(|it| it.symptom != fault.symptom) {
                own.push(fault);
            }
        }
        // A program that does not pad fails both cases about padding, through one mistake.
        let mistake = |excuse: &&(_, Check)| match excuse.1 {
            Check::RepeatsAfterPadding => Check::ShortGuesses,
            other => other,
        };
        let outcome = |check: &Check| {
            let own = excused.iter().filter(|it| it.0.check == *check).collect_vec();
            let mistakes = own.iter().map(mistake).sorted().dedup().collect_vec();
            match (charged.remove(check), own.first()) {
                (Some(faults), _) => CaseOutcome::Charged(faults),
                // The samples are whole games, so they forgive only one fault.
                (None, Some((first, _))) if *check == Check::Samples && mistakes.len() > 1 => {
                    CaseOutcome::Several(first, mistakes)
                }
                (None, first) if !self.is_shown(*check) => {
                    CaseOutcome::NotShown(first.map(|it| it.0))
                }
                (None, Some((_, cause))) => CaseOutcome::Excused(*cause),
                (None, None) => CaseOutcome::Passed,
            }
        };
        checks.iter().map(outcome).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::CaseOutcome::{Charged, Excused, NotShown, Passed};
    use super::Check::{BullsAndCows, RandomPlay, ShortGuesses, Win};
    use super::*;

    fn fault(check: Check, symptom: Symptom, suspects: &[Check]) -> Fault {
        let place = Place { run: 0, turn: 0, is_random: true, is_follow_up: false };
        Fault { suspects: suspects.into(), ..Fault::new(check, symptom, place, String::new()) }
    }

    #[test]
    fn a_fault_at_a_short_near_miss_costs_win_only_if_short_guesses_work() {
        let miscount =
            |check| fault(check, Symptom::Miscount, &[RandomPlay, ShortGuesses, BullsAndCows]);
        let (mut seen, checks) = (Observations::default(), [Win, ShortGuesses]);
        seen.shown.extend(checks);
        seen.faults.push(miscount(Win));
        assert!(matches!(seen.outcomes(&checks)[..], [Charged(_), Passed]));
        seen.faults.push(miscount(ShortGuesses));
        assert!(matches!(seen.outcomes(&checks)[..], [Excused(ShortGuesses), Charged(_)]));
    }

    #[test]
    fn an_excuse_needs_the_same_symptom_and_a_case_that_was_seen_to_work() {
        let (mut seen, checks) = (Observations::default(), [BullsAndCows, Win]);
        seen.faults.extend(checks.map(|it| fault(it, Symptom::Miscount, &[BullsAndCows])));
        assert!(matches!(seen.outcomes(&checks)[1], NotShown(Some(_))));
        seen.show(Win);
        assert!(matches!(seen.outcomes(&checks)[1], Excused(BullsAndCows)));
        seen.faults.push(fault(Win, Symptom::NoQuestion, &[BullsAndCows]));
        assert!(matches!(seen.outcomes(&checks)[1], Charged(_)));
    }
}
