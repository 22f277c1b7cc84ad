//! The reply to `WALL`: what a class that is going over a round is shown.

use serde::Serialize;

use crate::games::Figure;
use crate::protocol::{Maybe, Name};

/// What is being gone over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum WallView {
    Summary,
    Best,
    Mistake,
    /// A game that the host chose.
    Game,
}

/// The message's prose is the slide's heading, and its lines are the slide's sentences.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Wall {
    /// It has no value unless a round is being gone over. Nor have `view` and `step`.
    pub round: Option<u32>,
    pub view: Option<WallView>,
    /// Which slide is shown, counted from 1.
    pub step: Option<usize>,
    /// Whose game it is, if the wall may say so.
    pub name: Option<Name>,
    #[serde(flatten)]
    pub controls: Maybe<WallControls>,
    #[serde(flatten)]
    pub figure: Maybe<Figure>,
}

/// What only the host is told.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WallControls {
    /// How many slides there are. A class that knew this could tell which guess wins.
    pub steps: usize,
    /// Whose game it is, even if the wall does not say.
    pub player: Option<Name>,
    /// Whether the round's games can be put on the wall.
    pub has_games: bool,
    pub has_best: bool,
    pub has_mistake: bool,
}
