//! A WebSocket as a transport of lines, one to a message.

use std::io;

use bytes::{BufMut, BytesMut};
use futures::{SinkExt, StreamExt};
use hyper::upgrade::{OnUpgrade, Upgraded};
use hyper_util::rt::TokioIo;
use tokio::io::AsyncWriteExt;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use crate::server::Transport;

/// Several times the longest line, so that a line that is too long gets the usual `ERR`, and does
/// not close the WebSocket.
const MAX_MESSAGE: usize = 8 * 1024;

pub struct Socket {
    stream: Box<WebSocketStream<TokioIo<Upgraded>>>,
    /// How many bytes at the start of the output have been made into frames.
    framed: usize,
    has_more_to_come: bool,
    /// The last frame was a fragment, which the next one continues.
    is_mid_message: bool,
}

impl Socket {
    pub async fn open(upgrade: OnUpgrade) -> io::Result<Self> {
        let upgraded = TokioIo::new(upgrade.await.map_err(io::Error::other)?);
        let config = WebSocketConfig::default()
            .read_buffer_size(1024)
            .max_frame_size(Some(MAX_MESSAGE))
            .max_message_size(Some(MAX_MESSAGE));
        let stream = WebSocketStream::from_raw_socket(upgraded, Role::Server, Some(config)).await;
        Ok(Self {
            stream: Box::new(stream),
            framed: 0,
            has_more_to_come: false,
            is_mid_message: false,
        })
    }
}

impl Transport for Socket {
    const IS_STREAM: bool = false;

    async fn receive(&mut self, input: &mut BytesMut) -> io::Result<usize> {
        loop {
            // Each ping queues a pong. A peer that reads none must not be able to pile them up.
            self.stream.flush().await.map_err(io::Error::other)?;
            let line = match self.stream.next().await.transpose().map_err(io::Error::other)? {
                Some(Message::Text(text)) => text.into(),
                Some(Message::Binary(bytes)) => bytes,
                Some(Message::Ping(_) | Message::Pong(_) | Message::Frame(_)) => continue,
                // A WebSocket has no half-close: nothing more can be sent either.
                Some(Message::Close(_)) | None => {
                    let _ = self.stream.flush().await;
                    return Err(io::ErrorKind::ConnectionAborted.into());
                }
            };
            input.extend_from_slice(line.trim_ascii_end());
            input.put_u8(b'\n');
            return Ok(line.len() + 1);
        }
    }

    /// Writes each line as a frame, straight to the socket. This bypasses tungstenite's write
    /// buffer, which would stay as large as the longest message ever sent.
    async fn send(&mut self, output: &mut Vec<u8>) -> io::Result<()> {
        if self.framed == 0 {
            // Finish any half-sent pong first, so that the frames are not interleaved.
            self.stream.flush().await.map_err(io::Error::other)?;
        }
        for line in String::from_utf8_lossy(&output.split_off(self.framed)).split_inclusive('\n') {
            let is_final = line.ends_with('\n') || !self.has_more_to_come;
            let continues = std::mem::replace(&mut self.is_mid_message, !is_final);
            let opcode = OpCode::Data(if continues { Data::Continue } else { Data::Text });
            let header = FrameHeader { opcode, is_final, ..FrameHeader::default() };
            let line = line.trim_end_matches(['\r', '\n']);
            header.format(line.len() as u64, output).map_err(io::Error::other)?;
            output.extend_from_slice(line.as_bytes());
        }
        self.framed = output.len();
        let sent = self.stream.get_mut().write(output).await?;
        if sent == 0 && !output.is_empty() {
            return Err(io::ErrorKind::WriteZero.into());
        }
        self.framed -= sent;
        output.drain(..sent);
        self.stream.get_mut().flush().await
    }

    fn set_more_to_come(&mut self, has_more: bool) {
        self.has_more_to_come = has_more;
    }

    async fn close(&mut self) -> io::Result<()> {
        SinkExt::close(&mut self.stream).await.map_err(io::Error::other)?;
        while let Some(Ok(_)) = self.stream.next().await {}
        Ok(())
    }
}
