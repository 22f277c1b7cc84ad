//! What kind of room it is, and how its next round is played.

use std::time::Duration;

use super::{Codes, Format, HostOptions, Late, Names, Rank};
use crate::games::{GameKind, GameOptions};
use crate::protocol::{Cause, ErrorCode, Refusal, Switch, fields_text};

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
    /// If set, a player who makes no move for this many seconds loses the round.
    pub move_seconds: Option<u32>,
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
            move_seconds: None,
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
        // Each format has its own defaults, which replace those of the one before.
        let rules = format.rules();
        let old = match format == self.format {
            true => self.clone(),
            false => rules.defaults(self.format.rules().without_defaults(self.clone())),
        };
        let has_rounds = options.rounds.is_some();
        // Turning teams on switches to `codes=each`, or team-mates would tell each other the code.
        let begins_teams = teams.is_some() && self.teams.is_none() && !game.reveals_answer();
        let codes = if begins_teams && old.codes == Codes::Same { Codes::Each } else { old.codes };
        // A new game resets the time allowed.
        let seconds = old.seconds.filter(|_| game.kind() == self.game.kind());
        let settings = Self {
            game,
            format,
            teams,
            codes: options.codes.unwrap_or(codes),
            names: options.names.unwrap_or(old.names),
            hints: options.hints.unwrap_or(old.hints),
            rounds: options.rounds.unwrap_or(old.rounds),
            seconds: options.seconds.or(seconds),
            rank: options.rank.unwrap_or(old.rank),
            late: options.late.unwrap_or(old.late),
            auto: options.auto.unwrap_or(old.auto),
            move_seconds: options.move_seconds.unwrap_or(old.move_seconds),
        };
        let conflict = |it: &Self| it.conflict().or(rules.conflict(it, has_rounds));
        let Some(why) = conflict(&settings) else { return Ok(settings) };
        Err(match conflict(&Self { game: settings.game.without_puzzle(), ..settings }) {
            None => Cause::ChosenCode.because(why),
            Some(_) => ErrorCode::BadOption.because(why),
        })
    }

    /// Explains a conflict between two of the options, if there is one.
    fn conflict(&self) -> Option<&'static str> {
        let is_chosen = self.game.reveals_answer();
        Some(match self.codes {
            Codes::Each if is_chosen => {
                "With codes=each, you cannot choose the answer. Give codes=same."
            }
            Codes::Players if is_chosen => {
                "With codes=players, the players choose the codes. Leave out code=."
            }
            Codes::Players if !self.game.kind().can_be_chosen() => {
                "Players cannot choose this game's answer. Give codes=same or codes=each."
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
