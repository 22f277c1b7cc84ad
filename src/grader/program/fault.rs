//! What the runs showed, and which case each fault is charged to.
//!
//! One mistake spoils answers in many cases: a program that miscounts also miscounts a padded
//! guess. So a fault lists the cases that could explain it, and is not charged if one of them has
//! already failed. A case that nothing is charged to must still be shown to work.

use std::collections::{BTreeMap, BTreeSet};

use super::cases::Check;

/// An answer, by its run and its turn.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub run: usize,
    pub turn: usize,
    pub is_random: bool,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub check: Check,
    /// The other cases whose failure would explain it.
    pub causes: Vec<Check>,
    pub place: Place,
    /// What should have happened.
    pub wanted: String,
    /// Whether the answer still shows its own case to work, if the fault is charged to a cause.
    pub shows_case: bool,
    /// The grader may have misread the answer.
    pub is_unreadable: bool,
}

#[derive(Default)]
pub struct Observations {
    pub faults: Vec<Fault>,
    /// The cases that some answer has shown to work.
    passed: BTreeSet<Check>,
}

/// How a case ends.
pub enum CaseOutcome<'a> {
    Passed,
    /// Its only faults were charged to another case.
    Excused(Check),
    Failed(&'a Fault),
    /// No run got far enough to show that it works.
    NotReached,
}

impl Fault {
    pub fn new(check: Check, causes: &[Check], place: Place, wanted: String) -> Self {
        let causes = causes.iter().copied().filter(|&it| it != check).collect();
        Self { check, causes, place, wanted, shows_case: false, is_unreadable: false }
    }

    /// Faults with the fewest other explanations are charged first.
    fn order(&self) -> impl Ord + use<> {
        // These cases come early in `Check`, but their runs also hold guesses that a later one is
        // about. A near miss at a random code may start with a zero, and so be a short guess.
        let is_late = match self.check {
            Check::BullsAndCows => self.causes.iter().any(|&it| it != Check::RandomPlay),
            Check::Win => self.causes.contains(&Check::ShortGuesses),
            _ => false,
        };
        let Place { run, turn, is_random } = self.place;
        let has_padded_code = self.causes.contains(&Check::LeadingZero);
        (
            self.check == Check::Samples,
            is_random,
            has_padded_code,
            is_late,
            self.check,
            self.causes.len(),
            turn,
            run,
        )
    }
}

impl Observations {
    pub fn pass(&mut self, check: Check) {
        self.passed.insert(check);
    }

    /// The mark for each of `checks`. No other case is charged, or explains anything.
    pub fn marks(&mut self, checks: &[Check]) -> Vec<CaseOutcome<'_>> {
        self.faults.sort_by_key(Fault::order);
        let (mut charged, mut excused) = (BTreeMap::new(), Vec::new());
        for fault in self.faults.iter().filter(|it| checks.contains(&it.check)) {
            match fault.causes.iter().find(|&it| charged.contains_key(it)) {
                Some(&cause) => excused.push((fault, cause)),
                None => drop(charged.entry(fault.check).or_insert(fault)),
            }
        }
        let mark = |check: &Check| {
            let own: Vec<_> = excused.iter().filter(|it| it.0.check == *check).collect();
            let is_shown = self.passed.contains(check) || own.iter().any(|it| it.0.shows_case);
            // The samples are whole games, so they forgive only one fault.
            let has_several = *check == Check::Samples && own.iter().any(|it| it.1 != own[0].1);
            match (charged.get(check), own.first()) {
                (Some(fault), _) => CaseOutcome::Failed(fault),
                (None, Some((_, cause))) if is_shown && !has_several => {
                    CaseOutcome::Excused(*cause)
                }
                (None, Some((fault, _))) => CaseOutcome::Failed(fault),
                (None, None) if is_shown => CaseOutcome::Passed,
                (None, None) => CaseOutcome::NotReached,
            }
        };
        checks.iter().map(mark).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Check::{BullsAndCows, RandomPlay, ShortGuesses, Win};
    use super::*;

    #[test]
    fn a_fault_at_a_short_near_miss_costs_win_only_if_short_guesses_work() {
        let fault = |check| {
            let place = Place { run: 0, turn: 0, is_random: true };
            Fault::new(check, &[RandomPlay, ShortGuesses, BullsAndCows], place, String::new())
        };
        let mut seen =
            Observations { faults: vec![fault(Win)], passed: [Win, ShortGuesses].into() };
        assert!(matches!(
            seen.marks(&[Win, ShortGuesses])[..],
            [CaseOutcome::Failed(_), CaseOutcome::Passed]
        ));
        seen.faults.push(fault(ShortGuesses));
        assert!(matches!(
            seen.marks(&[Win, ShortGuesses])[..],
            [CaseOutcome::Excused(ShortGuesses), CaseOutcome::Failed(_)]
        ));
    }
}
