//! Numbers and names as the screen writes them.

use crate::message::Reply;
use crate::protocol::{Name, fields_text};

/// What to say of a reply that has nothing to draw.
pub fn confirmation(reply: &Reply, prose: &str) -> String {
    let shown = |name: &Name| spaced(name.as_str());
    match reply {
        Reply::Admitted { name } => format!("{} is in this round now.", shown(name)),
        Reply::Bot { name, .. } => format!("{} has joined.", shown(name)),
        Reply::Kicked { name } => format!("{} has been removed.", shown(name)),
        Reply::Renamed { name, was } => format!("{} is {} now.", shown(was), shown(name)),
        Reply::Team { name, team } => format!("{} is with the {}.", shown(name), team.name()),
        Reply::Reissued { name, resume } => {
            format!("{} can return with RESUME {resume}", shown(name))
        }
        Reply::Extended(time) => {
            format!("The round has {} left now.", clock(time.seconds.unwrap_or(0) as usize))
        }
        Reply::Locked => "Nobody else can join. UNLOCK undoes that.".into(),
        Reply::Unlocked => "Players can join again.".into(),
        Reply::Settings(next) => format!("{} (SETTINGS seconds=90 changes one)", fields_text(next)),
        Reply::Rematch { .. } => prose.into(),
        other => format!("OK {} {prose}", fields_text(other)).trim_end().into(),
    }
}

/// A name with its underscores shown as spaces.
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
