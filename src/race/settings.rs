//! How a room's next round is played.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::{Kind, Recipe, bulls};
use crate::protocol::{Codes, Fault, Late, Names, Rank, Refusal, Setup, Switch};

const DEFAULT_TRIES: u32 = 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub recipe: Recipe,
    /// The length of a match.
    pub rounds: u32,
    /// `None` is the game's own default.
    seconds: Option<u32>,
    pub rank: Rank,
    pub late: Late,
    pub codes: Codes,
    pub names: Names,
    pub hints: Switch,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            recipe: default_recipe(),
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

fn default_recipe() -> Recipe {
    Recipe::Bulls(bulls::Recipe { tries: Some(DEFAULT_TRIES), ..bulls::Recipe::default() })
}

impl Settings {
    /// These settings, changed where the host said so.
    pub fn with(&self, setup: Setup) -> Result<Self, Refusal> {
        let recipe = match setup.recipe {
            Some(recipe) => recipe.or(&self.recipe).or(&default_recipe()),
            None => self.recipe.clone(),
        };
        // A time that suits one game does not suit another.
        let seconds = self.seconds.filter(|_| recipe.kind() == self.recipe.kind());
        let codes = setup.codes.unwrap_or(self.codes);
        if codes == Codes::Each && recipe.tells_secret() {
            return Err(
                Fault::BadOption.because("One code= cannot be codes=each. Give codes=same.")
            );
        }
        Ok(Self {
            recipe,
            codes,
            names: setup.names.unwrap_or(self.names),
            hints: setup.hints.unwrap_or(self.hints),
            rounds: setup.rounds.unwrap_or(self.rounds),
            seconds: setup.seconds.or(seconds),
            rank: setup.rank.unwrap_or(self.rank),
            late: setup.late.unwrap_or(self.late),
        })
    }

    pub fn time_allowed(&self) -> Duration {
        let default = match self.recipe.kind() {
            Kind::Bulls => 5 * 60,
            Kind::Sudoku => 20 * 60,
        };
        Duration::from_secs(self.seconds.unwrap_or(default).into())
    }
}
