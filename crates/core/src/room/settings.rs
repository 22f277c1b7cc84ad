//! What kind of room it is, and how its next round is played.

use std::time::Duration;

use super::{Codes, Format, HostOptions, Late, Names, Rank};
use crate::games::{GameKind, GameOptions};
use crate::protocol::{ErrorCode, Refusal, Switch, fields_text};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RoomKind {
    #[default]
    Hosted,
    /// For two who typed `RACE`.
    Strangers,
    /// For one who typed `RACE`, and whoever they give the code.
    Friends,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub game: GameOptions,
    /// How many rounds a match has.
    pub rounds: u32,
    /// The length of a round. `None` means the game's own default.
    pub seconds: Option<u32>,
    pub rank: Rank,
    pub late: Late,
    pub codes: Codes,
    pub names: Names,
    pub hints: Switch,
    pub format: Format,
    pub teams: Option<u8>,
    /// If set, each round of a match starts by itself this many seconds after the one before ends.
    pub auto: Option<u32>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            game: GameKind::default().for_rooms(),
            rounds: 1,
            seconds: None,
            rank: Rank::default(),
            late: Late::default(),
            codes: Codes::default(),
            names: Names::default(),
            hints: Switch::Off,
            format: Format::default(),
            teams: None,
            auto: None,
        }
    }
}

impl Settings {
    /// Returns these settings with the host's options applied, or refuses options that conflict.
    pub fn with(&self, options: HostOptions) -> Result<Self, Refusal> {
        let game = match options.game {
            Some(game) => {
                let defaults = game.kind().for_rooms();
                game.with_defaults(&self.game).with_defaults(&defaults)
            }
            None => self.game.clone(),
        };
        let (format, teams) =
            (options.format.unwrap_or(self.format), options.teams.unwrap_or(self.teams));
        if format == Format::Knockout && options.rounds.is_some() {
            let why = "A knockout has as many rounds as it takes. Leave out rounds=.";
            return Err(ErrorCode::BadOption.because(why));
        }
        // Turning teams on switches to `codes=each`, or team-mates would tell each other the code.
        let begins_teams = teams.is_some() && self.teams.is_none() && !game.reveals_answer();
        let codes =
            if begins_teams && self.codes == Codes::Same { Codes::Each } else { self.codes };
        // A new game resets the time allowed, and a new format resets `rounds` and `late`.
        let seconds = self.seconds.filter(|_| game.kind() == self.game.kind());
        let (rounds, late) =
            if format == self.format { (self.rounds, self.late) } else { (1, Late::Wait) };
        let settings = Self {
            game,
            format,
            teams,
            codes: options.codes.unwrap_or(codes),
            names: options.names.unwrap_or(self.names),
            hints: options.hints.unwrap_or(self.hints),
            rounds: options.rounds.unwrap_or(rounds),
            seconds: options.seconds.or(seconds),
            rank: options.rank.unwrap_or(self.rank),
            late: options.late.unwrap_or(late),
            auto: options.auto.unwrap_or(self.auto),
        };
        settings.conflict().map_or(Ok(settings), |why| Err(ErrorCode::BadOption.because(why)))
    }

    /// Explains a conflict between two of the options, if there is one.
    fn conflict(&self) -> Option<&'static str> {
        let (is_chosen, is_knockout) =
            (self.game.reveals_answer(), self.format == Format::Knockout);
        Some(match self.codes {
            Codes::Each if is_chosen => {
                "An answer that you chose cannot be codes=each. Give codes=same."
            }
            Codes::Players if is_chosen => {
                "With codes=players the players choose. Leave out code=."
            }
            Codes::Players if !self.game.kind().can_be_chosen() => {
                "Players cannot choose this game's answer. Give codes=same or codes=each."
            }
            _ if !is_knockout => return None,
            _ if is_chosen => "In a knockout each pair has its own code. Leave out code=.",
            _ if self.teams.is_some() => {
                "A knockout is played in pairs, so it has no teams. Give teams=none."
            }
            _ if self.late == Late::Play => {
                "In a knockout a latecomer has no opponent until the next round. Give late=wait."
            }
            _ => return None,
        })
    }

    /// A key for matchmaking. Two races have the same key if they play alike, whether an option was
    /// typed or left to its default.
    pub fn key(&self) -> String {
        format!("{} codes={}", fields_text(&self.game.setup(None)), <&str>::from(self.codes))
    }

    pub fn time_allowed(&self) -> Duration {
        self.seconds.map_or(self.game.kind().round_time(), |it| Duration::from_secs(it.into()))
    }
}
