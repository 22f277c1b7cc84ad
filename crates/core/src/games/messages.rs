//! Turns each game's `messages` module into enums that hold any game's fields.

macro_rules! messages {
    ($($name:ident($module:ident),)+) => {
        use serde::Serialize;

        use crate::protocol::{AnyTable, Table, Tabular};

        /// What a room's watchers may know of its game.
        #[derive(Clone, Debug, Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(tag = "game", rename_all = "lowercase")]
        pub enum Setup {
            $($name($module::messages::Setup),)+
        }

        /// What a player may know at the start.
        #[derive(Clone, Debug, Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(tag = "game", rename_all = "lowercase")]
        pub enum Intro {
            $($name($module::messages::Intro),)+
        }

        /// All that a player can see of their game.
        #[derive(Clone, Debug, Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(tag = "game", rename_all = "lowercase")]
        pub enum Description {
            $($name($module::messages::Description),)+
        }

        /// Everything about a puzzle, for a JSON export.
        #[derive(Clone, Debug, Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(tag = "game", rename_all = "lowercase")]
        pub enum PuzzleExport {
            $($name($module::messages::Export),)+
        }

        /// The picture on a slide, when a class goes over a round.
        #[derive(Clone, Debug, Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(tag = "game", rename_all = "lowercase")]
        pub enum Figure {
            $($name($module::messages::Figure),)+
        }

        /// A puzzle's answer.
        #[derive(Clone, Debug, Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(untagged)]
        pub enum Solution {
            $($name($module::messages::Answer),)+
        }

        /// The moves of a game so far.
        #[derive(Clone, Debug)]
        #[cfg_attr(test, derive(ts_rs::TS), ts(untagged))]
        pub enum History {
            $($name(Table<$module::messages::HistoryRow>),)+
        }

        /// What a returning player needs.
        #[derive(Clone, Debug, Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        pub struct Recap {
            pub outcome: State,
            #[serde(flatten)]
            pub description: Description,
            /// From this, a client that lost a reply can tell whether its move counted.
            pub moves: usize,
            pub last_move: Option<String>,
        }

        /// The reply to an action on a game.
        #[derive(Clone, Debug, Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(tag = "word", rename_all = "lowercase")]
        pub enum GameReply {
            History {
                tries: usize,
                #[serde(skip_serializing)]
                rows: History,
            },
            /// Only the terminal screen asks for this.
            #[cfg_attr(test, ts(skip))]
            Game(Box<Recap>),
            $(
                #[serde(untagged)]
                $name($module::messages::Reply),
            )+
        }

        $(impl From<$module::messages::Reply> for GameReply {
            fn from(reply: $module::messages::Reply) -> Self {
                Self::$name(reply)
            }
        })+

        impl Setup {
            pub fn kind(&self) -> GameKind {
                match self { $(Self::$name(_) => GameKind::$name,)+ }
            }

            /// The game's size or level, in words.
            pub fn difficulty(&self) -> Option<String> {
                match self { $(Self::$name(it) => it.difficulty(),)+ }
            }

            /// Says which solver wins a round that is not ranked by time.
            pub fn goal(&self) -> &'static str {
                match self { $(Self::$name(_) => $module::messages::Setup::GOAL,)+ }
            }
        }

        impl Tabular for Description {
            fn table(&self) -> Option<&dyn AnyTable> {
                match self { $(Self::$name(it) => it.table(),)+ }
            }
        }

        impl Tabular for Figure {
            fn table(&self) -> Option<&dyn AnyTable> {
                match self { $(Self::$name(it) => it.rows.table(),)+ }
            }
        }

        impl Tabular for History {
            fn table(&self) -> Option<&dyn AnyTable> {
                match self { $(Self::$name(it) => it.table(),)+ }
            }
        }

        impl Tabular for GameReply {
            #[inline]
            fn table(&self) -> Option<&dyn AnyTable> {
                match self {
                    Self::History { rows, .. } => rows.table(),
                    Self::Game(recap) => recap.description.table(),
                    $(Self::$name(it) => it.table(),)+
                }
            }
        }
    };
}

pub(super) use messages;
