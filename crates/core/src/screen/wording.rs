//! Numbers and names as the screen writes them.

use crate::protocol::{Fields, Message};

/// What to say of a reply that has nothing to draw.
pub fn confirmation(reply: &Message) -> String {
    let name = spaced(reply.word_in("name"));
    match reply.word() {
        "admitted" => format!("{name} is in this round now."),
        "bot" => format!("{name} has joined."),
        "kicked" => format!("{name} has been removed."),
        "renamed" => format!("{} is {name} now.", spaced(reply.word_in("was"))),
        "team" => format!("{name} is with the {}.", reply.word_in("team")),
        "reissued" => format!("{name} can return with RESUME {}", reply.word_in("resume")),
        "extended" => {
            format!("The round has {} left now.", clock(reply.count("seconds").unwrap_or(0)))
        }
        "locked" => "Nobody else can join. UNLOCK undoes that.".into(),
        "unlocked" => "Players can join again.".into(),
        "settings" => format!("{} (SETTINGS seconds=90 changes one)", reply.fields_text()),
        "rematch" => reply.prose().into(),
        word => format!("OK {word} {} {}", reply.fields_text(), reply.prose()).trim_end().into(),
    }
}

/// A name with its spaces back.
pub fn spaced(name: &str) -> String {
    name.replace('_', " ")
}

pub fn clock(seconds: usize) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

pub fn ordinal(place: usize) -> String {
    let suffix = match (place % 100, place % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{place}{suffix}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_and_places_read_as_people_write_them() {
        assert_eq!([5, 300, 3661].map(clock), ["0:05", "5:00", "1:01:01"]);
        assert_eq!(
            [1, 2, 3, 4, 11, 22, 113].map(ordinal).join(" "),
            "1st 2nd 3rd 4th 11th 22nd 113th"
        );
    }
}
