//! How games and rooms are written in the data file, as JSON.
//!
//! These types belong to the file. They are separate from the types that play and from the
//! protocol, so renaming either changes nothing that is stored. Three rules keep old files whole:
//!
//! - A released record never changes. To store something new, add a variant and a migration.
//! - Every key is required and no other is allowed, so what cannot be read is never a default.
//! - Every variant has a pinned example, which a test checks.

mod abridgement;
mod class_list;
mod games;
mod journal;
mod settings;

pub use self::class_list::{apply_class_list, encode_class_list};
pub use self::games::{
    decode_continued_game, decode_game, decode_options, encode_game, encode_move, encode_options,
};
#[cfg(test)]
pub use self::journal::decode_journal;
pub use self::journal::{encode_page, read_entries, read_journal};

/// Why a record cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Damaged(pub String);

pub type Result<T, E = Damaged> = std::result::Result<T, E>;

impl From<serde_json::Error> for Damaged {
    /// Keeps only the column, since the parser's message could quote a secret.
    fn from(error: serde_json::Error) -> Self {
        Self(format!("bad JSON at column {}", error.column()))
    }
}

fn damaged(what: &str) -> Damaged {
    Damaged(what.into())
}

/// Declares the record of an enum that has no fields, from each variant's stored word.
macro_rules! word_record {
    ($record:ident for $value:ty { $($word:literal => $variant:ident,)+ }) => {
        #[derive(serde::Serialize, serde::Deserialize, strum::EnumCount)]
        pub enum $record {
            $(#[serde(rename = $word)] $variant,)+
        }

        impl From<$value> for $record {
            fn from(value: $value) -> Self {
                match value { $(<$value>::$variant => Self::$variant,)+ }
            }
        }

        impl From<$record> for $value {
            fn from(record: $record) -> Self {
                match record { $($record::$variant => Self::$variant,)+ }
            }
        }
    };
}
use word_record;

#[cfg(test)]
mod examples;
