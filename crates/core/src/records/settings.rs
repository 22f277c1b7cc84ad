//! The record of how a room's rounds are played.

use serde::{Deserialize, Serialize};

use super::games::OptionsRecord;
use super::{damaged, word_record};
use crate::protocol::Switch;
use crate::records::Result;
use crate::room::{Codes, Format, Late, MAX_TEAMS, Names, Rank, Settings};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SettingsRecord {
    #[serde(rename = "recipe")]
    game: OptionsRecord,
    rounds: u32,
    #[serde(deserialize_with = "Option::deserialize")]
    seconds: Option<u32>,
    rank: RankRecord,
    late: LateRecord,
    codes: CodesRecord,
    names: NamesRecord,
    hints: SwitchRecord,
}

/// Since version 4.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MatchSettingsRecord {
    rounds: SettingsRecord,
    format: FormatRecord,
    #[serde(deserialize_with = "Option::deserialize")]
    teams: Option<u8>,
    #[serde(deserialize_with = "Option::deserialize")]
    auto: Option<u32>,
}

word_record!(RankRecord for Rank { "tries" => Tries, "time" => Time, });
word_record!(LateRecord for Late { "wait" => Wait, "play" => Play, });
word_record!(CodesRecord for Codes { "same" => Same, "each" => Each, "players" => Players, });
word_record!(FormatRecord for Format { "race" => Race, "knockout" => Knockout, "contest" => Contest, });
word_record!(NamesRecord for Names { "checked" => Checked, "any" => Any, "random" => Random, });
word_record!(SwitchRecord for Switch { "off" => Off, "on" => On, });

impl SettingsRecord {
    pub fn encode(settings: &Settings) -> Self {
        // Every field is named, so that adding a setting causes a compile error here.
        let Settings {
            ref game,
            rounds,
            seconds,
            rank,
            late,
            codes,
            names,
            hints,
            format: _,
            teams: _,
            auto: _,
            move_seconds: _,
        } = *settings;
        Self {
            game: OptionsRecord::encode(game),
            rounds,
            seconds,
            rank: rank.into(),
            late: late.into(),
            codes: codes.into(),
            names: names.into(),
            hints: hints.into(),
        }
    }

    pub fn decode(self) -> Result<Settings> {
        if self.rounds == 0 || self.seconds == Some(0) {
            return Err(damaged("it allows no rounds, or no time"));
        }
        Ok(Settings {
            game: self.game.decode()?,
            rounds: self.rounds,
            seconds: self.seconds,
            rank: self.rank.into(),
            late: self.late.into(),
            codes: self.codes.into(),
            names: self.names.into(),
            hints: self.hints.into(),
            format: Format::Race,
            teams: None,
            auto: None,
            move_seconds: None,
        })
    }
}

impl MatchSettingsRecord {
    /// Whether these settings have more than a plain [`SettingsRecord`] can hold.
    pub fn is_needed_for(settings: &Settings) -> bool {
        (settings.format, settings.teams, settings.auto) != (Format::Race, None, None)
    }

    pub fn encode(settings: &Settings) -> Self {
        let Settings { format, teams, auto, .. } = *settings;
        Self { rounds: SettingsRecord::encode(settings), format: format.into(), teams, auto }
    }

    pub fn decode(self) -> Result<Settings> {
        let Self { rounds, format, teams, auto } = self;
        if teams.is_some_and(|teams| !(2..=MAX_TEAMS).contains(&teams)) {
            return Err(damaged("it has too few teams, or too many"));
        }
        Ok(Settings { format: format.into(), teams, auto, ..rounds.decode()? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::records::examples::pin_words;

    #[test]
    fn every_variant_is_pinned() {
        pin_words::<RankRecord>("tries time");
        pin_words::<LateRecord>("wait play");
        pin_words::<CodesRecord>("same each players");
        pin_words::<FormatRecord>("race knockout contest");
        pin_words::<NamesRecord>("checked any random");
        pin_words::<SwitchRecord>("off on");
    }
}
