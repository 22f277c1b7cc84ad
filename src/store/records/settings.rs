//! The record of how a room's rounds are played.

use serde::{Deserialize, Serialize};

use super::games::OptionsRecord;
use super::{damaged, word_record};
use crate::protocol::Switch;
use crate::room::{Codes, Late, Names, Rank, Settings};
use crate::store::Result;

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

word_record!(RankRecord for Rank { "tries" => Tries, "time" => Time, });
word_record!(LateRecord for Late { "wait" => Wait, "play" => Play, });
word_record!(CodesRecord for Codes { "same" => Same, "each" => Each, });
word_record!(NamesRecord for Names { "checked" => Checked, "any" => Any, "random" => Random, });
word_record!(SwitchRecord for Switch { "off" => Off, "on" => On, });

impl SettingsRecord {
    pub fn encode(settings: &Settings) -> Self {
        // Naming every field makes a new setting a compile error here.
        let Settings { ref game, rounds, seconds, rank, late, codes, names, hints } = *settings;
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
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::records::examples::pin_words;

    #[test]
    fn every_variant_is_pinned() {
        pin_words::<RankRecord>("tries time");
        pin_words::<LateRecord>("wait play");
        pin_words::<CodesRecord>("same each");
        pin_words::<NamesRecord>("checked any random");
        pin_words::<SwitchRecord>("off on");
    }
}
