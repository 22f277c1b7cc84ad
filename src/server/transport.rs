//! What the connection loop needs from whatever carries its lines.

use std::io;

use bytes::BytesMut;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

/// A TCP stream, a TLS stream or a WebSocket. Every method is safe to cancel.
pub trait Transport: Send {
    /// Whether it carries arbitrary bytes, which the screen needs. A WebSocket carries only lines.
    const IS_STREAM: bool;

    /// Appends what has arrived, and returns how much. Zero is the end of input.
    fn receive(&mut self, input: &mut BytesMut) -> impl Future<Output = io::Result<usize>> + Send;

    /// Sends some of `output`, and removes what was sent. The transport may rewrite the remaining
    /// bytes, so call this until `output` is empty before calling `receive` again.
    fn send(&mut self, output: &mut Vec<u8>) -> impl Future<Output = io::Result<()>> + Send;

    /// While this is set, output that stops in the middle of a line is continued by the next `send`.
    fn set_more_to_come(&mut self, _: bool) {}

    /// Ends the output and waits for the peer to end theirs.
    fn close(&mut self) -> impl Future<Output = io::Result<()>> + Send;
}

/// A transport of plain bytes.
#[derive(Debug)]
pub struct Stream<S>(pub S);

impl<S: AsyncRead + AsyncWrite + Send + Unpin> Transport for Stream<S> {
    const IS_STREAM: bool = true;

    async fn receive(&mut self, input: &mut BytesMut) -> io::Result<usize> {
        self.0.read_buf(input).await
    }

    async fn send(&mut self, output: &mut Vec<u8>) -> io::Result<()> {
        if !output.is_empty() {
            match self.0.write(output).await? {
                0 => return Err(io::ErrorKind::WriteZero.into()),
                sent => drop(output.drain(..sent)),
            }
        }
        self.0.flush().await
    }

    async fn close(&mut self) -> io::Result<()> {
        self.0.shutdown().await?;
        // Closing with input unread sends a reset, which can destroy the goodbye on its way.
        tokio::io::copy(&mut self.0, &mut tokio::io::sink()).await.map(drop)
    }
}
