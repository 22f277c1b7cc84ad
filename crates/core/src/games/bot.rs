//! How well a bot plays.

use strum::{EnumString, IntoStaticStr, VariantNames};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    EnumString,
    IntoStaticStr,
    VariantNames,
    serde::Serialize,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Strength {
    Easy,
    #[default]
    Medium,
    Hard,
}
