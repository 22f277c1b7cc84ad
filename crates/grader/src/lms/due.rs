//! Reads a due time. The time must name its zone, since the server's zone may not be the course's.

use jiff::civil::{Date, DateTime};
use jiff::fmt::temporal::Pieces;
use jiff::tz::{Offset, TimeZone};
use jiff::{Timestamp, ZonedDateTime};

const HINT: &str = "give a date, a time and a zone, such as \"2027-01-15 23:59 Europe/London\" or \
    2027-01-15T23:59-05:00";

pub fn parse(text: &str) -> Result<Timestamp, String> {
    parse_with_zone(text).map(|it| it.timestamp())
}

/// As [`parse_with_zone`], but a date that names no zone is in `zone`, if there is one.
pub fn parse_in(text: &str, zone: Option<&TimeZone>) -> Result<ZonedDateTime, String> {
    parse_with_zone(text).or_else(|hint| {
        zone.zip(local_time(text))
            .and_then(|(zone, it)| it.to_zoned_datetime(zone.clone()).ok())
            .ok_or(hint)
    })
}

/// A date alone means the end of that day.
fn local_time(text: &str) -> Option<DateTime> {
    match text.contains(':') {
        true => text.trim().parse().ok(),
        false => Some(text.trim().parse::<Date>().ok()?.at(23, 59, 59, 0)),
    }
}

pub fn parse_with_zone(text: &str) -> Result<ZonedDateTime, String> {
    let text = text.trim();
    if let Ok(exact) = text.parse::<Timestamp>() {
        let offset = Pieces::parse(text).ok().and_then(|it| it.to_numeric_offset());
        return Ok(exact.to_zoned_datetime(TimeZone::fixed(offset.unwrap_or(Offset::UTC))));
    }
    let (local, zone) = text.trim_end_matches(']').rsplit_once([' ', '[']).ok_or(HINT)?;
    let local = local_time(local).ok_or(HINT)?;
    if zone.starts_with(['+', '-']) {
        let exact = format!("{local}{zone}");
        exact.parse::<Timestamp>().or(Err(HINT))?;
        return parse_with_zone(&exact);
    }
    // Refuse an abbreviation such as EST. It is a fixed offset, so it is an hour out for half the
    // year.
    let is_place = zone.contains('/') || zone.eq_ignore_ascii_case("UTC");
    Ok(local.in_tz(zone).ok().filter(|_| is_place).ok_or(HINT)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_needs_its_zone() {
        for text in [
            "2027-07-15 23:59:59 Europe/London",
            "2027-07-15 Europe/London",
            "2027-07-15T23:59:59[Europe/London]",
            "2027-07-15 23:59:59 +01:00",
            "2027-07-15T22:59:59Z",
            "2027-07-15 22:59:59 utc",
        ] {
            assert_eq!(parse(text).unwrap().to_string(), "2027-07-15T22:59:59Z", "{text}");
        }
        for text in
            ["2027-07-15 23:59", "2027-07-15", "01/02/2027 9:00 UTC", "2027-07-15 09:00 EST"]
        {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
