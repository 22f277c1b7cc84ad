//! The replies and events of connections and rooms, each defined once as a type. A game's own
//! replies, such as `OK scored`, are in that game's `messages.rs`, and [`Reply::Game`] wraps them.
//!
//! Code in the server matches on [`Reply`] and [`Event`]. Only [`Output`] turns them into text or
//! JSON. The word after `OK` or `*` is the variant's name in lower case, unless `#[serde(rename)]`
//! gives another. Fields are sent in the order written.
//!
//! After a change here, run `UPDATE_TYPES=1 cargo test --lib typescript` to generate the pages'
//! types in `web/protocol.d.ts` again.

mod event;
mod fields;
mod options;
mod output;
mod payload;
mod reply;
mod rows;
mod team;
#[cfg(test)]
mod typescript;
mod wall;
mod words;

pub use self::event::*;
pub use self::fields::*;
pub use self::options::*;
pub use self::output::{Output, stream};
pub use self::payload::{Message, Payload};
pub use self::reply::*;
pub use self::rows::*;
pub use self::team::{MAX_TEAMS, Team};
pub use self::wall::*;
pub use self::words::*;
