//! A course's own weights, limits and wording.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Deserialize;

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
        match rubric.weights.iter().find(|(_, weight)| !(0.0..=1e6).contains(*weight)) {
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

    /// The cases to run, with their weights: those in `only`, or else all that weigh anything.
    pub fn choose(&self, cases: &[Case], only: &[String]) -> Result<Vec<Case>, String> {
        let is = |case: &Case, name: &str| case.name.eq_ignore_ascii_case(&name.replace('_', "-"));
        let mut named = self.weights.keys().chain(only);
        if let Some(name) = named.find(|name| !cases.iter().any(|case| is(case, name))) {
            let names: Vec<_> = cases.iter().map(|case| case.name).collect();
            return Err(format!("there is no case {name}. The cases are {}", names.join(", ")));
        }
        let weighed = cases.iter().map(|case| {
            let weight = self.weights.iter().find(|(name, _)| is(case, name));
            Case { weight: weight.map_or(case.weight, |(_, &weight)| weight), ..*case }
        });
        let is_wanted = |case: &Case| only.is_empty() || only.iter().any(|name| is(case, name));
        let chosen: Vec<_> = weighed.filter(|case| case.weight > 0.0 && is_wanted(case)).collect();
        if chosen.is_empty() { Err("every case has a weight of 0".into()) } else { Ok(chosen) }
    }
}
