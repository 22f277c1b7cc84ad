//! `[[source]]`: a case that passes if the student's code matches a pattern.

use itertools::Itertools;
use regex::{Regex, RegexBuilder};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::language::{LANGUAGES, Language, SourceFile};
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
    /// The names of the languages that the check is for. With none, it is for all.
    #[serde(default, deserialize_with = "read_languages")]
    languages: Vec<&'static str>,
}

fn read_pattern<'de, D: Deserializer<'de>>(from: D) -> Result<Regex, D::Error> {
    let text = String::deserialize(from)?;
    let pattern = RegexBuilder::new(&text).multi_line(true).build().map_err(Error::custom)?;
    match pattern.is_match("") {
        true => Err(Error::custom("this pattern matches even an empty file")),
        false => Ok(pattern),
    }
}

/// Reads each language by its name or its extension, as in `C++` or `cpp`.
fn read_languages<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<&'static str>, D::Error> {
    let find = |name: &String| {
        let named = LANGUAGES.iter().copied().find(|it| it.name.eq_ignore_ascii_case(name.trim()));
        let language = named.or_else(|| Language::of(&format!(".{name}")));
        language.map(|it| it.name).ok_or_else(|| {
            Error::custom(format!(
                "{name:?} is not a language that the grader can search. Give {}",
                Language::names()
            ))
        })
    };
    Vec::<String>::deserialize(from)?.iter().map(find).collect()
}

impl SourceCheck {
    pub(super) fn case(&self) -> Case {
        Case::named(&self.name, self.weight, self.about.as_deref().unwrap_or(USUAL_ABOUT))
    }

    fn is_for(&self, source: &SourceFile) -> bool {
        // The name of a header does not tell C from C++.
        let fits =
            |it: &&&Language| **it == source.language || source.is_header() && it.is_c_family();
        self.languages.is_empty()
            || LANGUAGES.iter().filter(fits).any(|it| self.languages.contains(&it.name))
    }

    /// What to tell the student, if all their program is in languages that this check is not for.
    pub fn why_left_out(&self, sources: &[SourceFile]) -> Option<String> {
        let program = sources.iter().filter(|it| !it.is_header());
        (program.map(|it| self.is_for(it)).all_equal_value() == Ok(false)).then(|| {
            format!(
                "The case {} is only for {}. It is left out, so it neither raises nor lowers this score.",
                self.name,
                self.languages.join(" and ")
            )
        })
    }

    /// `names` lists all the `sources` for the student.
    pub fn judge(&self, sources: &[SourceFile], names: &str) -> Verdict {
        let (sources, others): (Vec<_>, Vec<_>) = sources.iter().partition(|it| self.is_for(it));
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
        let required = match &self.about {
            Some(about) => format!("The homework requires this: {}", about.trim_end_matches('.')),
            None => format!("The code should match the pattern {}", self.pattern),
        };
        Err(Box::new(Failure {
            why: format!("{required}. {happened}"),
            input: names.into(),
            expected: self.about.clone().unwrap_or_default(),
            happened: format!("{happened}\nThe pattern is {}", self.pattern),
            credit: 0.0,
            // With sources in several languages, the check may not be meant for this program.
            needs_review: sources.is_empty() || !others.is_empty(),
        }))
    }
}
