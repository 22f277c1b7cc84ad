//! A course's own weights, limits and wording, and what it marks beside the grader's cases.

mod late;
mod source;

use std::collections::BTreeMap;
use std::time::Duration;

use itertools::Itertools;
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

pub use self::late::{LatePolicy, Penalty, TIME_FORMAT};
use self::source::SourceCheck;
use super::program::Wording;
use super::{Case, Limits};

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rubric {
    seconds: Option<f64>,
    output_kb: Option<usize>,
    memory_mb: Option<u64>,
    #[serde(default)]
    pub wording: Wording,
    #[serde(default)]
    weights: BTreeMap<String, f64>,
    /// What each case checks, in the teacher's words.
    #[serde(default)]
    about: BTreeMap<String, String>,
    /// Names of cases, in which `*` stands for any text.
    #[serde(default)]
    hidden: Vec<String>,
    #[serde(default)]
    by_hand: BTreeMap<String, f64>,
    pub late: Option<LatePolicy>,
    #[serde(default)]
    pub source: Vec<SourceCheck>,
}

impl Rubric {
    pub fn parse(text: &str) -> Result<Self, String> {
        let rubric: Self = toml::from_str(text).map_err(|error| error.to_string())?;
        if rubric.seconds.is_some_and(|seconds| !(0.1..=600.0).contains(&seconds)) {
            return Err("seconds takes a number from 0.1 to 600".into());
        }
        if rubric.output_kb.is_some_and(|size| !(64..=16_384).contains(&size)) {
            return Err("output_kb takes a number from 64 to 16384".into());
        }
        if rubric.memory_mb.is_some_and(|size| !(16..=1_048_576).contains(&size)) {
            return Err("memory_mb takes a number from 16 to 1048576".into());
        }
        rubric.wording.check()?;
        if rubric.late.is_some_and(|it| !(0.0..=100.0).contains(&it.percent_per_day)) {
            return Err("percent_per_day takes a number from 0 to 100".into());
        }
        // Each becomes a header in a spreadsheet, which would take `=a` for a formula.
        let mut names = rubric.by_hand.keys().chain(rubric.source.iter().map(|it| &it.name));
        if let Some(name) = names.find(|it| !it.starts_with(char::is_alphanumeric)) {
            return Err(format!("the name {name:?} must start with a letter or a digit"));
        }
        let of_sources = rubric.source.iter().map(|it| (&it.name, &it.weight));
        let mut weights = rubric.weights.iter().chain(&rubric.by_hand).chain(of_sources);
        match weights.find(|(_, weight)| !(0.0..=1e6).contains(*weight)) {
            Some((name, _)) => Err(format!("the weight of {name} must be from 0 to 1000000")),
            None => Ok(rubric),
        }
    }

    pub fn limits(&self, usual_time: Duration) -> Limits {
        let time = self.seconds.map_or(usual_time, Duration::from_secs_f64);
        Limits {
            time,
            output: self.output_kb.unwrap_or(256) << 10,
            memory: self.memory_mb.unwrap_or(1024) << 20,
        }
    }

    /// The items that a person marks, each with its full points as its weight.
    pub fn by_hand(&self) -> Vec<Case> {
        let items = self.by_hand.iter().filter(|it| *it.1 > 0.0);
        items.map(|(name, &points)| Case::named(name.trim(), points, "A person marks it")).collect()
    }

    pub fn source_check(&self, case: &Case) -> Option<&SourceCheck> {
        self.source.iter().find(|it| it.name == case.name)
    }

    /// If none of the hidden cases is among `cases`, as in a student's copy of the folder, this
    /// drops all that the rubric says about them. Returns their names as the rubric gives them.
    pub fn drop_absent_hidden(&mut self, cases: &[Case]) -> Vec<String> {
        let is_hidden = |name: &str| self.hidden.iter().any(|it| fits(it, name));
        if cases.iter().any(|it| is_hidden(it.name)) {
            return Vec::new();
        }
        let stays = |name: &str| {
            !is_hidden(name) || self.source.iter().any(|it| key(&it.name) == key(name))
        };
        self.weights.retain(|name, _| stays(name));
        self.about.retain(|name, _| stays(name));
        std::mem::take(&mut self.hidden)
    }

    /// The names of those among `cases` that are hidden.
    pub fn hidden(&self, cases: &[Case]) -> Result<Vec<&'static str>, String> {
        let matching = |name: &String| {
            let names = cases.iter().map(|it| it.name).filter(|it| fits(name, it)).collect_vec();
            match names.is_empty() {
                true => Err(format!("the rubric hides {name}, but no .in file has such a name")),
                false => Ok(names),
            }
        };
        self.hidden.iter().map(matching).flatten_ok().collect()
    }

    /// The cases to run, with their weights: those in `only`, or else all that weigh anything.
    /// The grader's `own` cases come first, and then those of `[[source]]`.
    pub fn choose(&self, own: &[Case], only: &[String]) -> Result<Vec<Case>, String> {
        let cases =
            own.iter().copied().chain(self.source.iter().map(SourceCheck::case)).collect_vec();
        let names = cases.iter().map(|it| it.name).chain(self.by_hand.keys().map(String::as_str));
        if let Some(name) = names.clone().find(|it| it.contains(char::is_control)) {
            return Err(format!("the name {name:?} holds a control character. Rename it"));
        }
        if let Some(name) = names.duplicates_by(|it| key(it)).next() {
            return Err(format!("two cases or items are called {name}. Rename one of them"));
        }
        let is = |case: &Case, name: &str| key(case.name) == key(name);
        let in_rubric = self.weights.keys().chain(self.about.keys()).map(|it| (it, "the rubric"));
        let mut named = in_rubric.chain(only.iter().map(|it| (it, "--case")));
        if let Some((name, place)) = named.find(|it| !cases.iter().any(|case| is(case, it.0))) {
            let names: Vec<_> = cases.iter().map(|case| case.name).collect();
            return Err(format!(
                "there is no case {name}, which {place} names. The cases are {}",
                names.join(", ")
            ));
        }
        let weighed = cases.iter().map(|case| {
            let weight = self.weights.iter().find(|(name, _)| is(case, name));
            let about = self.about.iter().find(|(name, _)| is(case, name));
            Case::named(
                case.name,
                weight.map_or(case.weight, |it| *it.1),
                about.map_or(case.about, |it| it.1),
            )
        });
        let is_wanted = |case: &Case| only.is_empty() || only.iter().any(|name| is(case, name));
        let chosen: Vec<_> = weighed.filter(|case| case.weight > 0.0 && is_wanted(case)).collect();
        if chosen.is_empty() { Err("every case has a weight of 0".into()) } else { Ok(chosen) }
    }
}

/// Whether a name fits a pattern in which `*` stands for any text.
fn fits(pattern: &str, name: &str) -> bool {
    let pattern = glob::Pattern::escape(&key(pattern)).replace("[*]", "*");
    glob::Pattern::new(&pattern).is_ok_and(|it| it.matches(&key(name)))
}

/// The same for two spellings of one name.
fn key(name: &str) -> String {
    name.trim().nfc().collect::<String>().to_lowercase().replace(['_', ' '], "-")
}
