//! Every reply and event, each defined once as a type.
//!
//! Code in the server matches on [`Reply`] and [`Event`]. Only [`Output`] turns them into text or
//! JSON. A variant's name is the message's word, and its fields are sent in the order written.
//!
//! The pages' types in `web/protocol.d.ts` are generated from these, so run the tests after a
//! change here.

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
mod words;

pub use self::event::*;
pub use self::fields::*;
pub use self::options::*;
pub use self::output::{Output, stream};
pub use self::payload::{Message, Payload};
pub use self::reply::*;
pub use self::rows::*;
pub use self::team::{MAX_TEAMS, Team};
pub use self::words::*;
