//! Text styles. A style is never the only sign of a meaning, since a terminal may not show it.

use crate::room::Team;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Strong,
    Faint,
    Accent,
    Heading,
    Good,
    Bad,
    Gold,
    Team(Team),
    /// In reverse video.
    Selected,
}

impl Style {
    /// The style's parameters for the SGR escape sequence. They follow the `0` that resets the
    /// style.
    pub(super) fn codes(self, has_color: bool) -> &'static str {
        let (weight, colored) = match self {
            Self::Plain => ("", ""),
            Self::Strong => (";1", ";1"),
            Self::Faint => (";2", ";2"),
            Self::Accent => ("", ";36"),
            Self::Heading => (";1", ";1;36"),
            Self::Good => (";1", ";1;32"),
            Self::Bad => (";1", ";1;31"),
            Self::Gold => (";1", ";1;33"),
            Self::Team(team) => (";1", team_codes(team.color())),
            Self::Selected => (";7", ";1;7;36"),
        };
        if has_color { colored } else { weight }
    }
}

fn team_codes(color: &str) -> &'static str {
    match color {
        "red" => ";1;38;5;196",
        "blue" => ";1;38;5;33",
        "green" => ";1;38;5;34",
        "yellow" => ";1;38;5;178",
        "purple" => ";1;38;5;135",
        "orange" => ";1;38;5;208",
        "cyan" => ";1;38;5;44",
        "pink" => ";1;38;5;205",
        "brown" => ";1;38;5;130",
        "lime" => ";1;38;5;112",
        "teal" => ";1;38;5;30",
        _ => ";1;38;5;245",
    }
}
