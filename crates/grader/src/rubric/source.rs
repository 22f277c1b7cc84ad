//! `[[source]]`: a case that passes if the student's code matches a pattern.

use regex::{Regex, RegexBuilder};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::language::{Language, SourceFile};
use crate::{Case, Failure, Verdict};

const USUAL_ABOUT: &str = "The code has what the homework requires";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SourceCheck {
    pub name: String,
    #[serde(deserialize_with = "read_pattern")]
    pattern: Regex,
    pub(super) weight: f64,
    /// What the pattern looks for, in the teacher's words.
    about: Option<String>,
}

fn read_pattern<'de, D: Deserializer<'de>>(from: D) -> Result<Regex, D::Error> {
    let text = String::deserialize(from)?;
    let pattern = RegexBuilder::new(&text).multi_line(true).build().map_err(Error::custom)?;
    match pattern.is_match("") {
        true => Err(Error::custom("this pattern matches even an empty file")),
        false => Ok(pattern),
    }
}

impl SourceCheck {
    pub(super) fn case(&self) -> Case {
        Case::named(&self.name, self.weight, self.about.as_deref().unwrap_or(USUAL_ABOUT))
    }

    /// `names` lists the `sources` for the student.
    pub fn judge(&self, sources: &[SourceFile], names: &str) -> Verdict {
        if sources.iter().any(|it| self.pattern.is_match(&it.code())) {
            return Ok(());
        }
        let happened = if sources.is_empty() {
            &format!("There is no source in {} to search.", Language::names())
        } else if sources.iter().any(|it| self.pattern.is_match(&it.text)) {
            "The only match is in a comment or a string, and those do not count."
        } else {
            "Nothing in the code matches."
        };
        Err(Box::new(Failure {
            why: format!("The code should match the pattern {}. {happened}", self.pattern),
            input: names.into(),
            expected: self.about.clone().unwrap_or_default(),
            happened: format!("{happened}\nThe pattern is {}", self.pattern),
            credit: 0.0,
            needs_review: sources.is_empty(),
        }))
    }
}
