//! Turns the bytes that a terminal or a script sends into lines.

mod codec;
mod options;
mod reader;
mod telnet;

pub use self::codec::{Frame, FrameDecoder};
pub use self::options::Options;
pub use self::reader::LineReader;
