//! The tables that a room shows: of the latest round, of the match, for the host, and to download.

mod bracket;
mod cache;
mod export;
mod faults;
mod flags;
mod match_table;
mod pair_wording;
mod player_list;
mod round_table;
mod sentences;
mod situation;
mod summary;
mod team_table;
mod term;
mod top_five;

pub use self::bracket::bracket;
pub use self::cache::{ViewCache, WATCHED_ROWS};
pub use self::export::{Export, ExportRequest};
pub use self::match_table::{final_words, match_winner};
pub use self::pair_wording::why_for_player;
pub use self::player_list::{check_admission, no_round, player_list, removed_players};
pub use self::situation::Reader;
pub use self::summary::{next_round, round_game};
pub use self::team_table::{next_teams, no_teams, team_table};
pub use self::top_five::TOP;
