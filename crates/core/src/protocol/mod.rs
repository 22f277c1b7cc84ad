//! The grammar that `protocol.md` describes: lines, arguments, fields, tables and refusals.
//!
//! Nothing here knows a game or a room. They list their commands as [`CommandSpec`]s, and answer
//! with a typed value in an [`Envelope`], or with a [`Refusal`].

mod arguments;
mod cause;
mod command;
mod envelope;
mod fields;
pub mod headers;
mod line;
mod name;
mod offensive_names;
mod refusal;
mod room_code;
mod sheet;
mod table;
mod terminal;
mod title;
mod token;
mod typing;
mod value;

pub(crate) use self::arguments::choices;
pub use self::arguments::{Arguments, Mode, Switch, choice, first_word, number, optional, trim};
pub use self::cause::Cause;
pub use self::command::{CommandHelp, CommandSpec, Parser};
pub use self::envelope::{Drawing, Envelope, count};
pub use self::fields::{
    Maybe, TrueOrNull, cells, columns, fields_text, write_fields, write_json_fields,
};
pub use self::line::{BadLine, Line, MAX_LINE};
pub use self::name::Name;
pub use self::refusal::{ErrorCode, ErrorWord, Fault, Refusal, quote};
pub use self::room_code::RoomCode;
pub use self::sheet::{Sheet, csv, spreadsheet_cell};
pub use self::table::{AnyTable, Row, Table, Tabular, WeakTable};
pub use self::terminal::{Direction, Key, Size};
pub use self::title::Title;
pub use self::token::{Token, TokenHash};
pub use self::typing::{normalize, pattern, tidy};
pub use self::value::{Value, joined, margin, seconds, two_places};

/// The `proto=` of the greeting.
pub const VERSION: u32 = 1;
