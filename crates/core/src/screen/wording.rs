//! Numbers and names as the screen writes them.

use super::games::game_settings;
use crate::message::{AttemptStage, Codes, Late, Names, NextRound, Peek, Rank, Reply};
use crate::protocol::{Name, count};

/// What to say of a reply that has no view of its own.
pub fn confirmation(reply: &Reply, prose: &str) -> String {
    let shown = |name: &Name| spaced(name.as_str());
    match reply {
        Reply::Admitted { name, resume: Some(code), .. } => {
            format!("{} is back, and can return with RESUME {code}", shown(name))
        }
        Reply::Admitted { restored: Some(_), .. } => spaced(prose),
        Reply::Admitted { name, .. } => format!("{} is in this round now.", shown(name)),
        Reply::Bot { name, .. } => format!("{} has joined.", shown(name)),
        Reply::Kicked { name } => {
            format!("{} has been removed. ADMIT {name} undoes that.", shown(name))
        }
        Reply::Renamed { name, was } => format!("{} is {} now.", shown(was), shown(name)),
        Reply::Team { name, team } => format!("{} is with the {}.", shown(name), team.name()),
        Reply::Reissued { name, resume } | Reply::Added { name, resume } => {
            format!("{} can return with RESUME {resume}", shown(name))
        }
        Reply::Extended(time) => {
            format!("The round has {} left now.", clock(time.seconds.unwrap_or(0) as usize))
        }
        Reply::Locked => "Nobody else can join. UNLOCK undoes that.".into(),
        Reply::Unlocked => "Players can join again.".into(),
        Reply::Cleared { removed, players } => format!(
            "{} removed, and {players} left.",
            count(*removed, "absent player was", "absent players were")
        ),
        Reply::Settings(_) => "To change a setting, type it as in SETTINGS seconds=90.".into(),
        Reply::Export { room, .. } => format!(
            "For a file, run  bullpen export {room}  on the server, or use the host's page."
        ),
        Reply::Welcome(it) => {
            let due =
                it.due.as_ref().map(|due| format!(" It is due at {due}.")).unwrap_or_default();
            format!("Welcome, {}, to the assignment {}.{due} {prose}", it.student, it.assignment)
        }
        Reply::Attempt(AttemptStage { games, dealt, attempt, attempts }) => format!(
            "This is attempt {attempt} of {attempts}. You have begun {dealt} of its {}. {prose}",
            count(*games as usize, "game", "games")
        ),
        Reply::Opponent(it) => {
            format!("{} has made {}.", shown(&it.name), count(it.tries, "try", "tries"))
        }
        Reply::Peek(peek) => match &**peek {
            Peek::Game { game, .. } => format!("That code is for a game of {}.", game.full_name()),
            Peek::Host(it) => format!("That code is for the host of room {}.", it.place.room),
            Peek::Seat(it) => format!("That code is for a seat in room {}.", it.room),
        },
        Reply::Pasted { .. } => "PASTE the next pupil, or type ENROL to make their seats.".into(),
        Reply::Pong => "The server is there.".into(),
        Reply::Mode { .. } => "You are on the drawn screen. MODE text goes back to lines.".into(),
        _ => prose.into(),
    }
}

/// The settings of the next round, each with the option that changes it.
pub fn settings(next: &NextRound) -> Vec<String> {
    let either = |is_so: bool, yes: &str, no: &str| String::from(if is_so { yes } else { no });
    let secrets = match next.codes {
        Codes::Same => "the same for everybody",
        Codes::Each => "one for each player",
        Codes::Players => "chosen by the players",
    };
    let names = match next.names {
        Names::Checked => "any that is not offensive",
        Names::Any => "any",
        Names::Random => "given at random",
    };
    let auto = |seconds| format!("starts by itself after {}", clock(seconds as usize));
    let game = ("Game", next.setup.kind().full_name().into(), "its name");
    let room = [
        ("Format", <&str>::from(next.format).into(), "format="),
        ("Rounds", next.rounds.to_string(), "rounds="),
        ("Time", format!("{} for each round", clock(next.seconds as usize)), "seconds="),
        ("Winner", either(next.rank == Rank::Time, "the fastest", "the best result"), "rank="),
        ("Teams", next.teams.map_or("none".into(), |it| it.to_string()), "teams="),
        ("Secrets", secrets.into(), "codes="),
        ("Hints", <&str>::from(next.hints).into(), "hints="),
        ("Latecomers", either(next.late == Late::Play, "play at once", "wait a round"), "late="),
        ("Next round", next.auto.map_or("starts when you say".into(), auto), "auto="),
        ("Names", names.into(), "names="),
    ];
    let rows = [game].into_iter().chain(game_settings(&next.setup)).chain(room);
    rows.map(|(label, value, option)| format!("{label:<12}{value:<34}{option}")).collect()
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
