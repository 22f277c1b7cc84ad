//! Judges the codes that a program draws, and says when more are needed.

use std::ops::RangeInclusive;

use bullpen_core::games::bulls::Length;
use itertools::{Itertools, iproduct};

use super::cases::Check;
use super::codes::CodeReader;
use super::conversation::{Role, Transcript};
use super::fault::{Fault, Observations, Place, Symptom};

/// A feature counts as missing only if a right program's draws would lack it with less than this
/// chance. Over about 250 features, a right program then fails less than once in 10^9.
const MAX_CHANCE: f64 = 4e-12;
/// Enough for the rarest of those, a digit in a place: 0.9^250 is below `MAX_CHANCE`.
const MAX_DRAWS: usize = 250;
/// For how many seconds a program that follows the real clock is sampled, and for how many if it
/// has ignored a clock of its own too.
const SECONDS: usize = 11;
const SECONDS_IF_CONSTANT: usize = 3;
/// Chance cannot explain fewer different codes than this in 45 draws, even of three digits.
const FEWEST_CODES: usize = 20;

/// One run's code, with a missing leading zero put back.
struct Draw<'a> {
    digits: Vec<u8>,
    place: Place,
    transcript: &'a Transcript,
}

/// The codes of each length, and how many runs were asked for one.
pub struct Draws<'a>([(Length, Vec<Draw<'a>>, usize); 3]);

pub enum Next {
    Done,
    Draw(Length),
    /// One of each length, in the next second.
    Wait,
}

/// Something that a random code sometimes does.
struct Feature {
    /// What follows "never".
    name: String,
    /// The chance that one random code does not.
    miss: f64,
    holds: Box<Test>,
}

type Test = dyn Fn(&[u8]) -> bool;

fn features(size: usize) -> Vec<Feature> {
    fn feature(name: String, miss: f64, holds: impl Fn(&[u8]) -> bool + 'static) -> Feature {
        Feature { name, miss, holds: Box::new(holds) }
    }
    let (sorted, absent) = (1.0 / (1..=size).product::<usize>() as f64, 1.0 - size as f64 / 10.0);
    let gap = |pair: &[u8]| (10 + pair[1] - pair[0]) % 10;
    let mut all = vec![
        feature("does anything but count up by one, as in 3456".into(), 1.0 / 72.0, move |it| {
            it.windows(2).any(|it| gap(it) != 1)
        }),
        feature("has a digit that is smaller than the digit before it".into(), sorted, |it| {
            !it.is_sorted()
        }),
        feature("has a digit that is larger than the digit before it".into(), sorted, |it| {
            !it.iter().rev().is_sorted()
        }),
    ];
    all.extend((0..10).map(|digit| {
        feature(format!("contains the digit {digit}"), absent, move |it| it.contains(&digit))
    }));
    all.extend(iproduct!(0..size, 0..10).map(|(place, digit)| {
        let name = if place == 0 {
            format!("starts with {digit}")
        } else {
            format!("has {digit} in place {}", place + 1)
        };
        feature(name, 0.9, move |it| it[place] == digit)
    }));
    all.extend(iproduct!(0..size, 0..size).filter(|(a, b)| a != b).map(|(a, b)| {
        feature(
            format!("has a larger digit in place {} than in place {}", a + 1, b + 1),
            0.5,
            move |it| it[a] > it[b],
        )
    }));
    all.extend((1..10).map(|step| {
        let name = format!(
            "has a digit that is {step} more than the digit before it (counting on from 9 to 0)"
        );
        feature(name, 8.0 / 9.0, move |it| it.windows(2).any(|it| gap(it) == step))
    }));
    all
}

impl<'a> Draws<'a> {
    pub fn new(transcripts: &'a [Transcript], codes: &CodeReader) -> Self {
        Self(Length::ALL.map(|length| {
            let is_own = |it: &(usize, &Transcript)| {
                it.1.script.opening.is_random() && it.1.script.opening.length() == length
            };
            let runs: Vec<_> = transcripts.iter().enumerate().filter(is_own).collect();
            // What follows a bad length may be no code of the program's choosing.
            let plain = runs.iter().filter(|it| it.1.script.bad_lengths.is_empty());
            let printed = plain.clone().filter_map(|it| it.1.printed_code(codes));
            // If no code has the length, a short one is not a code that has lost its zero.
            let has_length = printed.map(|it| it.len()).contains(&length.get());
            let draws = plain.filter_map(|&(run, transcript)| {
                let mut digits: Vec<_> =
                    transcript.printed_code(codes)?.bytes().map(|it| it - b'0').collect();
                if has_length && digits.len() + 1 == length.get() && !digits.contains(&0) {
                    digits.insert(0, 0);
                }
                let turn =
                    transcript.turns.iter().position(|turn| turn.role == Role::LastChoice)?;
                Some(Draw { digits, place: Place::new(run, turn, &transcript.script), transcript })
            });
            (length, draws.collect(), runs.len())
        }))
    }

    fn all(&self) -> impl Iterator<Item = &Draw<'a>> {
        self.0.iter().flat_map(|it| &it.1)
    }

    /// Whether codes repeat, and no two runs within one second have differed.
    pub fn follow_real_clock(&self) -> bool {
        let second = |draw: &Draw| {
            Some(*draw.transcript.seconds.start()).filter(|it| it == draw.transcript.seconds.end())
        };
        let differ = |[a, b]: [&Draw; 2]| {
            second(a).is_some() && second(a) == second(b) && a.digits != b.digits
        };
        let repeats = 4 * self.all().unique_by(|it| &it.digits).count() < 3 * self.all().count();
        repeats && !self.0.iter().any(|it| it.1.iter().array_combinations().any(differ))
    }

    pub fn are_constant(&self) -> bool {
        self.0.iter().all(|it| it.1.iter().map(|it| &it.digits).all_equal())
    }

    /// In how many different seconds each length has certainly been drawn.
    fn seconds(&self) -> usize {
        let drawn = self.0.iter().filter(|it| !it.1.is_empty());
        let seconds = drawn.map(|it| count_apart(it.1.iter().map(|it| &it.transcript.seconds)));
        seconds.min().unwrap_or(0)
    }

    pub fn next(&self, has_fake_clock: bool) -> Next {
        if self.follow_real_clock() {
            let enough =
                if has_fake_clock && self.are_constant() { SECONDS_IF_CONSTANT } else { SECONDS };
            return if self.seconds() < enough && self.0.iter().all(|it| it.2 < MAX_DRAWS) {
                Next::Wait
            } else {
                Next::Done
            };
        }
        if self.missing().is_some() {
            return Next::Done;
        }
        let lacks = |(length, draws, runs): &&(Length, Vec<Draw>, usize)| {
            let codes = valid(draws, *length);
            // A program that seldom prints a valid code has lost a case for it already, and drawing
            // on might never end. Five digits that are drawn freely differ three times in ten.
            let is_hopeful = codes.len() < MAX_DRAWS && 8 * codes.len() > *runs;
            is_hopeful
                && features(length.get())
                    .iter()
                    .any(|feature| !codes.iter().any(|it| (feature.holds)(&it.digits)))
        };
        self.0.iter().find(lacks).map_or(Next::Done, |it| Next::Draw(it.0))
    }

    /// What the codes lack beyond doubt, and one of them.
    fn missing(&self) -> Option<(String, Place)> {
        let follow_clock = self.follow_real_clock();
        self.0.iter().find_map(|(length, draws, _)| {
            let codes = valid(draws, *length);
            let (count, place) = (codes.len(), codes.first()?.place);
            let different = codes.iter().unique_by(|it| &it.digits).count();
            let independent = if follow_clock { different } else { count };
            let has_had_chances = match follow_clock {
                true => {
                    self.seconds()
                        >= if self.are_constant() { SECONDS_IF_CONSTANT } else { SECONDS }
                }
                false => count >= FEWEST_CODES,
            };
            let is_missing = |feature: &Feature| {
                feature.miss.powi(independent as i32) < MAX_CHANCE
                    && !codes.iter().any(|it| (feature.holds)(&it.digits))
            };
            let lack = match features(length.get()).into_iter().find(is_missing) {
                _ if different == 1 && has_had_chances => "never changed".into(),
                Some(feature) => format!("never {}", feature.name),
                None if !follow_clock && count >= 2 * FEWEST_CODES && different < FEWEST_CODES => {
                    format!("had only {different} different values")
                }
                None => return None,
            };
            Some((
                format!("In {count} runs, the random code of {length} digits {lack}. Here is one of those runs."),
                place,
            ))
        })
    }

    pub fn judge(&self, seen: &mut Observations) {
        if self.all().next().is_some() {
            [Check::RandomDistinct, Check::RandomVaries].into_iter().for_each(|it| seen.show(it));
        }
        if let Some(draw) = self.all().find(|it| !it.digits.iter().all_unique()) {
            let wanted = "The digits of a random code should all differ.".into();
            seen.faults.push(Fault::new(
                Check::RandomDistinct,
                Symptom::BadDraws,
                draw.place,
                wanted,
            ));
        }
        if let Some((wanted, place)) = self.missing() {
            seen.faults.push(Fault::new(Check::RandomVaries, Symptom::BadDraws, place, wanted));
        }
    }
}

/// The most of these spans that share no second. Runs that overlap may have read the same time.
fn count_apart<'a>(spans: impl Iterator<Item = &'a RangeInclusive<i64>>) -> usize {
    let (mut count, mut last) = (0, i64::MIN);
    for span in spans.sorted_by_key(|it| it.end()) {
        if *span.start() > last {
            (count, last) = (count + 1, *span.end());
        }
    }
    count
}

/// The draws whose variety is judged. A repeated digit could stand in a place that the program
/// otherwise never gives it, so those draws count only if there are no others.
fn valid<'a, 'b>(draws: &'b [Draw<'a>], length: Length) -> Vec<&'b Draw<'a>> {
    let of_length = draws.iter().filter(|it| it.digits.len() == length.get());
    let (distinct, repeating): (Vec<_>, _) =
        of_length.partition(|it| it.digits.iter().all_unique());
    if distinct.is_empty() { repeating } else { distinct }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slow_runs_that_overlap_count_as_one_second() {
        assert_eq!(count_apart([1..=3, 2..=3, 3..=4].iter()), 1);
        assert_eq!(count_apart([1..=9, 2..=2, 2..=2, 3..=4, 5..=5].iter()), 3);
    }
}
