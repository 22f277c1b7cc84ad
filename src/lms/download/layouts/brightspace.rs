//! Brightspace: `152700-351700 - Zoë Li - May 18, 2027 1224 PM/Main.java`, for each attempt.

use std::sync::LazyLock;

use jiff::civil::{Date, DateTime};
use regex::Regex;

use crate::lms::download::label::{Author, Label, Time};
use crate::protocol::pattern;

static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?s)^(([0-9]+)-[0-9]+ - ([^/]+?) - ([^/]*?[0-9]{4}[^/]*?)(?:/| - |$))(.*)$")
});
static TIME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)^(.*[0-9]),?\s([0-9]{1,2})[:_.]?([0-9]{2})\s?([ap]?)(?:\.?m\.?)?$")
});

pub fn label(path: &str) -> Option<Label> {
    let (_, [prefix, id, name, when, own_name]) = ENTRY.captures(path)?.extract();
    Some(Label {
        attempt: when.into(),
        time: time(when).map(Time::Local),
        version: u64::from(!own_name.is_empty()),
        ..Label::after_prefix(Author::new(id, name), prefix, own_name)
    })
}

fn time(text: &str) -> Option<DateTime> {
    let (_, [date, hour, minute, half]) = TIME.captures(text)?.extract();
    let date = date.replace([',', '.'], "").replace("Sept ", "Sep ");
    let forms = ["%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y", "%F"];
    let date = forms.iter().find_map(|form| Date::strptime(form, &date).ok())?;
    let hour: i8 = hour.parse().ok()?;
    let hour = match half {
        "" => hour,
        "a" | "A" => hour % 12,
        _ => hour % 12 + 12,
    };
    Some(date.to_datetime(jiff::civil::Time::new(hour, minute.parse().ok()?, 0, 0).ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_in_each_spelling() {
        for (text, expected) in [
            ("May 18, 2027 1224 PM", Some("2027-05-18T12:24:00")),
            ("May 18, 2027 1224 AM", Some("2027-05-18T00:24:00")),
            ("Sep 8, 2027 905\u{202f}PM", Some("2027-09-08T21:05:00")),
            ("8 September, 2027 21_05", Some("2027-09-08T21:05:00")),
            ("8 mei 2027 2105", None),
        ] {
            assert_eq!(time(text).map(|it| it.to_string()).as_deref(), expected, "{text}");
        }
    }
}
