//! A room's format, and how its next round is played.

use std::time::Duration;

use super::{Codes, HostOptions, Late, Names, Rank};
use crate::games::{GameKind, GameOptions};
use crate::protocol::{ErrorCode, Message, Refusal, Switch};

/// Who plays whom. Each has its rules in `formats/`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Race,
    Strangers,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub game: GameOptions,
    /// The length of a match.
    pub rounds: u32,
    /// `None` is the game's own default.
    pub seconds: Option<u32>,
    pub rank: Rank,
    pub late: Late,
    pub codes: Codes,
    pub names: Names,
    pub hints: Switch,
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
        }
    }
}

impl Settings {
    /// These settings, changed where the host said so.
    pub fn with(&self, options: HostOptions) -> Result<Self, Refusal> {
        let game = match options.game {
            Some(game) => {
                let defaults = game.kind().for_rooms();
                game.with_defaults(&self.game).with_defaults(&defaults)
            }
            None => self.game.clone(),
        };
        // A time that suits one game does not suit another.
        let seconds = self.seconds.filter(|_| game.kind() == self.game.kind());
        let codes = options.codes.unwrap_or(self.codes);
        if codes == Codes::Each && game.reveals_answer() {
            return Err(ErrorCode::BadOption
                .because("An answer that you chose cannot be codes=each. Give codes=same."));
        }
        Ok(Self {
            game,
            codes,
            names: options.names.unwrap_or(self.names),
            hints: options.hints.unwrap_or(self.hints),
            rounds: options.rounds.unwrap_or(self.rounds),
            seconds: options.seconds.or(seconds),
            rank: options.rank.unwrap_or(self.rank),
            late: options.late.unwrap_or(self.late),
        })
    }

    /// Equal for settings that play alike, whether an option was given or left to its default.
    pub fn key(&self) -> String {
        self.game.describe(Message::ok("settings"), None).fields_text()
    }

    pub fn time_allowed(&self) -> Duration {
        self.seconds.map_or(self.game.kind().round_time(), |it| Duration::from_secs(it.into()))
    }
}
