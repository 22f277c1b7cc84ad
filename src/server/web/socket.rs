//! A WebSocket as a transport of lines, one to a message.

use std::future::poll_fn;
use std::io;

use axum::extract::ws::{Message, WebSocket};
use bytes::{BufMut, Bytes, BytesMut};
use futures::{SinkExt, StreamExt};

use crate::server::Transport;

pub struct Socket(pub Box<WebSocket>);

impl Transport for Socket {
    const IS_STREAM: bool = false;

    async fn receive(&mut self, input: &mut BytesMut) -> io::Result<usize> {
        loop {
            // Each ping queues a pong. A peer that reads none must not be able to pile them up.
            self.0.flush().await.map_err(io::Error::other)?;
            let line: Bytes = match self.0.next().await.transpose().map_err(io::Error::other)? {
                Some(Message::Text(text)) => text.into(),
                Some(Message::Binary(bytes)) => bytes,
                Some(Message::Ping(_) | Message::Pong(_)) => continue,
                // A WebSocket has no half-close: nothing more can be sent either.
                Some(Message::Close(_)) | None => {
                    let _ = self.0.flush().await;
                    return Err(io::ErrorKind::ConnectionAborted.into());
                }
            };
            input.extend_from_slice(line.trim_ascii_end());
            input.put_u8(b'\n');
            return Ok(line.len() + 1);
        }
    }

    async fn send(&mut self, output: &mut Vec<u8>) -> io::Result<()> {
        poll_fn(|context| self.0.poll_ready_unpin(context)).await.map_err(io::Error::other)?;
        for line in String::from_utf8_lossy(&std::mem::take(output)).lines() {
            // This only adds to the socket's buffer, so no line is lost if the flush is cancelled.
            self.0.start_send_unpin(Message::text(line)).map_err(io::Error::other)?;
        }
        self.0.flush().await.map_err(io::Error::other)
    }

    async fn close(&mut self) -> io::Result<()> {
        SinkExt::close(&mut self.0).await.map_err(io::Error::other)?;
        while let Some(Ok(_)) = self.0.next().await {}
        Ok(())
    }
}
