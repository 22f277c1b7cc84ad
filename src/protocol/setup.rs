//! The options that a host gives a room.

use strum::{EnumString, IntoStaticStr, VariantNames};

use super::options::Options;
use super::{Fault, Refusal};
use crate::game::Recipe;

pub const MAX_ROUNDS: u32 = 100;
pub const MAX_SECONDS: u32 = 4 * 60 * 60;

/// Declares the values of an option. The first is the default.
macro_rules! choices {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $value:ident,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "lowercase")]
        #[strum(serialize_all = "lowercase", ascii_case_insensitive)]
        pub enum $name {
            #[default]
            $($(#[$about])* $value,)+
        }
    };
}
pub(super) use choices;

choices! {
    /// What orders the solvers.
    Rank {
        /// Fewest tries, then earliest.
        Tries,
        Time,
    }
}

choices! {
    /// What a seat taken during a round does.
    Late {
        Wait,
        Play,
    }
}

choices! {
    /// Whether a round's players share one secret.
    Codes {
        Same,
        Each,
    }
}

choices! {
    /// Which names players may take.
    Names {
        /// Any that is not plainly offensive.
        Checked,
        Any,
        /// Only the one that they are given.
        Random,
    }
}

choices! {
    Export {
        Csv,
        Json,
    }
}

choices! {
    Switch {
        Off,
        On,
    }
}

/// What a host asked for. What they left open is `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    pub recipe: Option<Recipe>,
    pub rounds: Option<u32>,
    pub seconds: Option<u32>,
    pub rank: Option<Rank>,
    pub late: Option<Late>,
    pub codes: Option<Codes>,
    pub names: Option<Names>,
    pub hints: Option<Switch>,
}

impl Setup {
    pub(super) fn parse(command: &'static str, text: &str) -> Result<Box<Self>, Refusal> {
        let mut options = Options::parse(command, text)?;
        if options.text("seed").is_some() {
            let why = "A room takes no seed=, since anyone could replay it. Leave it out.";
            return Err(Fault::BadOption.because(why));
        }
        let setup = Self {
            recipe: options.recipe()?,
            rounds: options.number("rounds", 1..=MAX_ROUNDS)?,
            seconds: options.number("seconds", 1..=MAX_SECONDS)?,
            rank: options.choice("rank")?,
            late: options.choice("late")?,
            codes: options.choice("codes")?,
            names: options.choice("names")?,
            hints: options.choice("hints")?,
        };
        options.finish()?;
        Ok(Box::new(setup))
    }
}
