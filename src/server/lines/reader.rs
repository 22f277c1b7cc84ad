//! Buffers input, and hands it out a frame at a time until it ends.

use std::io;

use bullpen_core::protocol::Line;
use bytes::BytesMut;
use tokio::io::{AsyncRead, AsyncReadExt};

use super::{Frame, FrameDecoder, Options};

/// The buffer starts this small, and grows only for a sender who fills it.
const SMALL_BUFFER: usize = 64;
const MAX_READ: usize = 4 * 1024;

#[derive(Debug)]
pub struct LineReader {
    codec: FrameDecoder,
    input: BytesMut,
    /// A frame that was decoded and could not be taken yet.
    held: Option<Frame>,
    frames_taken: u32,
    read_size: usize,
    was_flooded: bool,
    has_ended: bool,
}

impl Default for LineReader {
    fn default() -> Self {
        let (codec, input) = (FrameDecoder::default(), BytesMut::new());
        Self {
            codec,
            input,
            held: None,
            frames_taken: 0,
            read_size: SMALL_BUFFER,
            was_flooded: false,
            has_ended: false,
        }
    }
}

impl LineReader {
    /// The next line from a source that needs no telnet replies, or `None` at its end.
    pub async fn read_line(
        &mut self,
        source: &mut (impl AsyncRead + Unpin),
    ) -> io::Result<Option<Line>> {
        loop {
            match self.next_frame_if(|_| true) {
                Some(Frame::Line(line)) => return Ok(Some(line)),
                Some(_) => {}
                None if self.has_ended => return Ok(None),
                None => {
                    let size = source.read_buf(self.buffer()).await?;
                    self.note_received(size);
                }
            }
        }
    }

    /// The next frame in what has arrived, if `is_wanted` agrees. Otherwise that frame stays next.
    #[inline]
    pub fn next_frame_if(&mut self, is_wanted: impl FnOnce(&Frame) -> bool) -> Option<Frame> {
        let frame = self.held.take().or_else(|| self.decode())?;
        if !is_wanted(&frame) {
            self.held = Some(frame);
            return None;
        }
        self.frames_taken = self.frames_taken.saturating_add(1);
        Some(frame)
    }

    /// How many frames have been taken since the last call.
    pub fn take_count(&mut self) -> u32 {
        std::mem::take(&mut self.frames_taken)
    }

    #[inline]
    fn decode(&mut self) -> Option<Frame> {
        let frame = match self.has_ended {
            true => self.codec.last(&mut self.input),
            false => self.codec.next(&mut self.input),
        };
        if matches!(frame, Some(Frame::EndOfInput)) {
            self.input.clear();
            self.has_ended = true;
        }
        frame
    }

    /// Where to append input. Call [`note_received`](Self::note_received) afterwards.
    pub fn buffer(&mut self) -> &mut BytesMut {
        self.input.reserve(self.read_size.saturating_sub(self.input.len()));
        &mut self.input
    }

    /// Records that a read gave `size` bytes. Zero means that the input has ended.
    pub fn note_received(&mut self, size: usize) {
        self.has_ended = size == 0;
        self.was_flooded = size >= MAX_READ;
        if size >= self.read_size {
            self.read_size = (2 * self.read_size).min(MAX_READ);
        }
    }

    /// Whether the latest read was as large as a read can be. It answers yes once for each such read.
    pub fn take_was_flooded(&mut self) -> bool {
        std::mem::take(&mut self.was_flooded)
    }

    pub fn options(&mut self) -> &mut Options {
        &mut self.codec.options
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub fn wants_input(&self) -> bool {
        !self.has_ended && self.input.len() < MAX_READ
    }
}
