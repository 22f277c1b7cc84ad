//! The tables that a room shows: of the latest round, of the match, for the host, and to download.

mod bracket;
mod cache;
mod export;
mod flags;
mod match_table;
mod player_list;
mod round_table;
mod summary;
mod team_table;

pub use self::bracket::with_bracket;
pub use self::cache::{ViewCache, WATCHED_ROWS};
pub use self::export::{Export, ExportFormat, ExportTable, LargeExport};
pub use self::player_list::player_list;
pub use self::summary::{Snapshot, with_game, with_settings, with_stage};
pub use self::team_table::{no_teams, with_teams};
