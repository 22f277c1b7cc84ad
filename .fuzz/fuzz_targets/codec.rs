//! The telnet filter with the codec: any bytes give the same frames however they are split.

#![no_main]

use bullpen::server::lines::{Frame, FrameDecoder};
use bullpen_core::protocol::MAX_LINE;
use bytes::BytesMut;

fn frames(bytes: &[u8], size: usize) -> Vec<Frame> {
    let (mut codec, mut input, mut frames) = (FrameDecoder::default(), BytesMut::new(), Vec::new());
    for piece in bytes.chunks(size) {
        input.extend_from_slice(piece);
        frames.extend(std::iter::from_fn(|| codec.next(&mut input)));
    }
    frames.extend(std::iter::from_fn(|| codec.last(&mut input)));
    // The connection ends there.
    let end = frames.iter().position(|frame| matches!(frame, Frame::Http | Frame::EndOfInput));
    frames.truncate(end.map_or(frames.len(), |end| end + 1));
    frames
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let whole = frames(bytes, usize::MAX);
    assert_eq!(whole, frames(bytes, 1));
    for frame in whole {
        assert!(
            !matches!(frame, Frame::Line(Ok(line)) if line.len() > MAX_LINE || line.contains(['\r', '\n']))
        );
    }
});
