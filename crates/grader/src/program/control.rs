//! Control runs, which tell a fault in counting from a fault in anything else.
//!
//! A short guess that gets a wrong score may have been miscounted, or padded on the wrong side.
//! The control plays the same game with full-length guesses. If it gets the same wrong score, the
//! padding was right. Likewise a control leaves out the refused guesses, or most of a long game.

use std::collections::{HashMap, HashSet};

use bullpen_core::games::bulls::Code;
use itertools::Itertools;

use super::answer::{Expected, Wrong};
use super::cases::Check;
use super::conversation::{Role, Transcript, Turn};
use super::fault::Place;
use super::guesses::Guesses;
use super::reader::Reader;
use super::script::{Opening, Script};
use super::whole_game::makes_up_scores;

/// The control for a long game has this many of its first guesses, in reverse, and then as many of
/// its last.
const FROM_EACH_END: usize = 10;

/// For each wrong score that has a control, by its run and turn, whether counting explains it.
pub struct Controls(HashMap<(usize, usize), bool>);

impl Controls {
    pub fn compare(transcripts: &[Transcript], reader: &Reader) -> Self {
        let mut agreements = HashMap::new();
        // Such scores differ from their controls for no reason that is another case's fault.
        if makes_up_scores(transcripts.iter(), reader) {
            return Self(agreements);
        }
        for control in transcripts {
            let Some(run) = control.script.control_for else { continue };
            let Some(code) = control.code(&reader.codes) else { continue };
            let original = &transcripts[run];
            let answers = control.turns.iter().filter(|it| it.role == Role::Guess);
            let compare = |((at, _), again): ((usize, _), &Turn)| {
                Some((at, Some(reader.score(again)?) == reader.score(&original.turns[at])))
            };
            let compared =
                guesses(original, code).into_iter().zip(answers).filter_map(compare).collect_vec();
            // If a long game's first guesses score otherwise in reverse, its counts carry over from
            // guess to guess. That explains any wrong score in it.
            let carries_over = original.script.guesses == Guesses::Fifty
                && compared.iter().take(FROM_EACH_END).any(|it| !it.1);
            let wrong =
                compared.iter().filter(|it| is_miscounted(&original.turns[it.0], code, reader));
            agreements.extend(wrong.map(|&(at, is_same)| ((run, at), is_same || carries_over)));
        }
        // A control has a chosen code. It says nothing about random codes if they are counted by
        // another part of the program.
        let script = |run: usize| &transcripts[run].script;
        let counts_apart = agreements
            .iter()
            .any(|(&(run, _), agrees)| script(run).check == Check::BullsAndCows && !agrees);
        agreements.retain(|&(run, _), _| !(counts_apart && script(run).opening.is_random()));
        Self(agreements)
    }

    pub fn agree_at(&self, place: Place) -> Option<bool> {
        self.0.get(&(place.run, place.turn)).copied()
    }
}

/// A control for each run that has a wrong score and no control yet.
pub fn scripts(transcripts: &[Transcript], reader: &Reader) -> Vec<Script> {
    let done: HashSet<_> = transcripts.iter().filter_map(|it| it.script.control_for).collect();
    let control = |(run, transcript): (usize, &Transcript)| {
        let (script, code) = (&transcript.script, transcript.code(&reader.codes)?);
        let is_possible = match script.check {
            Check::Samples | Check::Format => false,
            Check::BullsAndCows => script.opening.is_random(),
            // The zero that pads a guess would itself be counted.
            Check::ShortGuesses => !code.digits().contains(&0),
            _ => true,
        };
        if !is_possible || done.contains(&run) {
            return None;
        }
        let guesses = guesses(transcript, code);
        let is_wrong = |it: &(usize, _)| is_miscounted(&transcript.turns[it.0], code, reader);
        guesses.iter().any(is_wrong).then(|| Script {
            check: Check::BullsAndCows,
            bad_lengths: Vec::new(),
            opening: Opening::Chosen(code),
            guesses: Guesses::Listed(guesses.into_iter().map(|it| it.1).collect()),
            skipped: 0,
            control_for: Some(run),
            seed: script.seed,
        })
    };
    transcripts.iter().enumerate().filter_map(control).collect()
}

/// The control's guesses, each with the turn of the run that it stands for.
fn guesses(run: &Transcript, code: Code) -> Vec<(usize, String)> {
    let is_scored = |turn: &Turn| {
        turn.role == Role::Guess && matches!(Expected::of(&turn.typed, code), Expected::Score(_))
    };
    let guess = |at: usize| match run.script.check {
        Check::ShortGuesses => (at, at_full_length(&run.turns[at].typed, code)),
        _ => (at, run.turns[at].typed.clone()),
    };
    let mut guesses = run.turns.iter().positions(is_scored).map(guess).collect_vec();
    if run.script.guesses == Guesses::Fifty && guesses.len() > 2 * FROM_EACH_END {
        guesses.drain(FROM_EACH_END..guesses.len() - FROM_EACH_END);
        guesses[..FROM_EACH_END].reverse();
    }
    guesses
}

/// A short guess, led by a digit that scores nothing, as its zero would.
fn at_full_length(guess: &str, code: Code) -> String {
    let used = format!("{code}{guess}");
    let unused = ('1'..='9').find(|&it| !used.contains(it)).unwrap_or('0');
    format!("{unused}{}", guess.trim_start_matches('0'))
}

fn is_miscounted(turn: &Turn, code: Code, reader: &Reader) -> bool {
    Expected::of(&turn.typed, code).judge(turn, code, reader) == Some(Wrong::Counts)
}
