//! Reads a date and time that an LMS wrote for people, in the site's language.

use std::sync::LazyLock;

use bullpen_core::protocol::pattern;
use itertools::Itertools;
use jiff::civil::DateTime;
use regex::Regex;

/// In English, German, French, Spanish, Italian, Portuguese and Dutch.
const MONTHS: [&str; 12] = [
    "january januar jänner janvier enero gennaio janeiro januari",
    "february februar février febrero febbraio fevereiro februari",
    "march märz mars marzo março maart",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août agosto augustus",
    "september septembre septiembre setiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dicembre dezembro",
];
const SHORTEST_ABBREVIATION: usize = 3;

/// Matches a date and a time. A file's name cannot hold a colon, so the hour and the minute may run
/// together.
static DATE_AND_TIME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x)^(?<date>.*[0-9]) ,? \s (?:(?:à|um|at)\s)?
          (?<hour>[0-9]{1,2}) (?:[:_.]|\s?h\s?)? (?<minute>[0-9]{2}) (?::(?<second>[0-9]{2}))?
          \s? (?: (?<half>[ap]) (?:\.?\s?m\.?)? | uhr )?$",
    )
});

/// Reads text such as `Freitag, 15. Januar 2027, 22:10` or `May 18, 2027 1224 PM`.
pub fn read(text: &str) -> Option<DateTime> {
    let text = text.to_lowercase();
    let found = DATE_AND_TIME.captures(&text)?;
    let number = |name| found.name(name).and_then(|it| it.as_str().parse::<i8>().ok());
    let hour = match found.name("half").map(|it| it.as_str()) {
        None => number("hour")?,
        Some("a") => number("hour")? % 12,
        Some(_) => number("hour")? % 12 + 12,
    };
    let date = &found["date"];
    let numbers = date.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
    // A date such as 01/02/2027 is not read, since countries differ on which number is the month.
    let (year, month, day) = match numbers.collect_vec()[..] {
        [day, year] if year.len() == 4 => (year, month(date)?, day),
        [year, month, day] if year.len() == 4 => (year, month.parse().ok()?, day),
        _ => return None,
    };
    let (minute, second) = (number("minute")?, number("second").unwrap_or(0));
    DateTime::new(year.parse().ok()?, month, day.parse().ok()?, hour, minute, second, 0).ok()
}

/// The number of the only month that a word of `date` names or abbreviates.
fn month(date: &str) -> Option<i8> {
    let words = date.split(|c: char| !c.is_alphabetic());
    let words = words.filter(|it| it.chars().count() >= SHORTEST_ABBREVIATION).collect_vec();
    let is_in_date = |name: &str| words.iter().any(|word| name.starts_with(word));
    let named = (1..).zip(MONTHS).filter(|(_, names)| names.split(' ').any(is_in_date));
    named.map(|(number, _)| number).exactly_one().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_in_each_spelling() {
        for (text, expected) in [
            ("May 18, 2027 1224 PM", Some("2027-05-18T12:24:00")),
            ("May 18, 2027 1224 AM", Some("2027-05-18T00:24:00")),
            ("Sept. 8, 2027 905\u{202f}PM", Some("2027-09-08T21:05:00")),
            ("8 September, 2027 21_05", Some("2027-09-08T21:05:00")),
            ("2027-09-08 2105", Some("2027-09-08T21:05:00")),
            ("Friday, 15 January 2027, 10:10 PM", Some("2027-01-15T22:10:00")),
            ("Dienstag, 2. März 2027, 09:05", Some("2027-03-02T09:05:00")),
            ("mardi 3 août 2027, 22:10", Some("2027-08-03T22:10:00")),
            ("martes, 7 de diciembre de 2027, 1:10 p. m.", Some("2027-12-07T13:10:00")),
            ("tiistai, 2. marraskuuta 2027, 22:10", None),
            ("01/02/2027 22:10", None),
            ("15 January 2027", None),
            ("30 February 2027, 22:10", None),
            ("-", None),
        ] {
            assert_eq!(read(text).map(|it| it.to_string()).as_deref(), expected, "{text}");
        }
    }
}
