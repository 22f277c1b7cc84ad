//! The grammar that `protocol.md` describes: lines, arguments and messages, as text, JSON or CSV.
//!
//! Nothing here knows a game or a room. They list their commands as [`CommandSpec`]s, and answer
//! with a [`Message`] or a [`Refusal`].

mod arguments;
mod command;
mod fields;
mod line;
mod message;
mod name;
mod offensive_names;
mod output;
mod refusal;
mod room_code;
mod table;
mod terminal;
mod token;
mod typing;
mod value;

pub(crate) use self::arguments::choices;
pub use self::arguments::{Arguments, Switch, choice, first_word, number, optional};
pub use self::command::{CommandHelp, CommandSpec, Parser};
pub use self::fields::Fields;
pub use self::line::{BadLine, Line, MAX_LINE};
pub use self::message::{Drawing, Message, Status, count};
pub use self::name::Name;
pub use self::output::{Mode, Output, stream};
pub use self::refusal::{ErrorCode, Refusal, quote};
pub use self::room_code::RoomCode;
pub use self::table::{Row, Table, WeakTable, csv, spreadsheet_cell};
pub use self::terminal::{Direction, Key, Size};
pub use self::token::{Token, TokenHash};
pub use self::typing::{normalize, pattern};
pub use self::value::{Value, joined, two_places};

/// The `proto=` of the greeting.
pub const VERSION: u32 = 1;
