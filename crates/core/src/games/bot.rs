//! How well a bot plays.

use strum::{EnumString, IntoStaticStr, VariantNames};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Strength {
    Easy,
    #[default]
    Medium,
    Hard,
}
