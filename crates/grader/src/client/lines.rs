//! A bot's lines, read as leniently as the real server reads them.

use std::io;

use bullpen_core::protocol::{BadLine, Line, MAX_LINE};
use bytes::BytesMut;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio_util::codec::{Decoder, LinesCodec, LinesCodecError};

pub struct LineReader {
    codec: LinesCodec,
    input: BytesMut,
    has_ended: bool,
}

impl Default for LineReader {
    fn default() -> Self {
        let codec = LinesCodec::new_with_max_length(MAX_LINE);
        Self { codec, input: BytesMut::new(), has_ended: false }
    }
}

impl LineReader {
    /// The next line that is not empty, or `None` at the end of the input.
    pub async fn read_line(
        &mut self,
        source: &mut (impl AsyncRead + Unpin),
    ) -> io::Result<Option<Line>> {
        loop {
            match self.codec.decode(&mut self.input) {
                Ok(Some(line)) if line.is_empty() => {}
                Ok(Some(line)) => return Ok(Some(Ok(line.trim_start_matches('\u{feff}').into()))),
                Err(LinesCodecError::MaxLineLengthExceeded) => {
                    return Ok(Some(Err(BadLine::TooLong)));
                }
                Err(LinesCodecError::Io(_)) => return Ok(Some(Err(BadLine::NotUtf8))),
                Ok(None) if self.has_ended => return Ok(None),
                Ok(None) => self.receive(source).await?,
            }
        }
    }

    async fn receive(&mut self, source: &mut (impl AsyncRead + Unpin)) -> io::Result<()> {
        let mut bytes = [0; MAX_LINE];
        let size = source.read(&mut bytes).await?;
        self.has_ended = size == 0;
        // A last line needs no line end.
        let bytes = if self.has_ended { b"\n" } else { &bytes[..size] };
        // A program in C may well send the zero at the end of its string.
        self.input.extend(bytes.iter().filter_map(|&byte| match byte {
            b'\r' | b'\n' => Some(b'\n'),
            b'\t' => Some(b' '),
            _ => (!byte.is_ascii_control()).then_some(byte),
        }));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use futures::executor::block_on;

    use super::*;

    #[test]
    fn any_line_end_will_do_and_a_bad_line_costs_only_itself() {
        let long = "x".repeat(3 * MAX_LINE);
        let bytes = ["\u{feff}a\r\nb\r\0c\n\0".as_bytes(), long.as_bytes(), b"\n\xff\nd"].concat();
        let (mut source, mut reader) = (&bytes[..], LineReader::default());
        let lines: Vec<_> =
            std::iter::from_fn(|| block_on(reader.read_line(&mut source)).unwrap()).collect();
        let [a, b, c, d] = ["a", "b", "c", "d"].map(|it| Ok(it.into()));
        assert_eq!(lines, [a, b, c, Err(BadLine::TooLong), Err(BadLine::NotUtf8), d]);
    }
}
