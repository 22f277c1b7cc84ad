//! The one loop that serves a connection: answer every line that has arrived, then write once.

use std::convert::Infallible;
use std::io;
use std::pin::{Pin, pin};
use std::time::Duration;

use bytes::BytesMut;
use futures::FutureExt;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_util::sync::CancellationToken;

use super::ending::{End, IDLE, WRITE_DEADLINE};
use super::scheduling::{Seldom, let_others_run};
use super::throttle::Throttle;
use super::{Frame, LineCodec, Wire};
use crate::hub::{Flow, Session};
use crate::player::Errand;
use crate::protocol::{Message, Output};

/// When to test a peer that has stopped sending while a `WAIT` is open. Only a write can tell a
/// half-closed socket from a closed one, and only the second write fails.
const FIRST_PROBES: [Duration; 2] = [Duration::from_secs(1), Duration::from_millis(500)];
const LATER_PROBES: Duration = Duration::from_secs(60);

/// Buffers start this small, and grow only for a connection that fills them.
const SMALL_BUFFER: usize = 64;
const LARGE_BUFFER: usize = 16 * 1024;
/// Against the rate, this much of replies counts as one more line.
const BYTES_TO_A_LINE: usize = 1024;

const HTTP_REFUSAL: &str = "HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\n\
    Connection: close\r\n\r\nThis is Bullpen's game port, for netcat or telnet. \
    It is not a web page.\r\n";

pub struct Connection<W> {
    wire: W,
    session: Session,
    codec: LineCodec,
    input: BytesMut,
    read_size: usize,
    /// A line that arrived while an earlier one is still with the room or the coach.
    queued: Option<Frame>,
    input_ended: bool,
    probes_sent: usize,
    throttle: Throttle,
    last_active: Instant,
}

impl<W: Wire> Connection<W> {
    pub fn new(wire: W, session: Session, rate: u32) -> Self {
        let now = Instant::now();
        Self {
            wire,
            session,
            codec: LineCodec::default(),
            input: BytesMut::new(),
            read_size: SMALL_BUFFER,
            queued: None,
            input_ended: false,
            probes_sent: 0,
            throttle: Throttle::new(rate, now),
            last_active: now,
        }
    }

    /// Serves lines until there is a reason to stop. This borrows the connection because a future
    /// that owned it would hold it twice, as its argument and as its variable.
    pub async fn run(&mut self, shutdown: &CancellationToken) -> End {
        let stopping = pin!(shutdown.cancelled());
        tokio::select! {
            biased;
            () = Seldom::new(stopping) => End::Shutdown,
            Err(end) = self.serve() => end,
        }
    }

    /// Says goodbye. It is boxed, like every rare path here, to keep an idle connection's task small.
    pub fn part(self, end: End) -> Pin<Box<impl Future<Output = ()>>> {
        Box::pin(end.part(self.wire, self.session.into_output()))
    }

    async fn serve(&mut self) -> Result<Infallible, End> {
        let timer = pin!(sleep_until(self.last_active + IDLE));
        let mut alarm = Seldom::new(timer);
        loop {
            self.answer().await?;
            if !self.session.player.output.bytes.is_empty() {
                // Writes cost less back to back, so every connection that is ready answers first.
                let_others_run().await;
                self.flush().await?;
            }
            if self.input_ended {
                alarm.future.as_mut().reset(self.alarm_time());
            }
            self.input.reserve(self.read_size.saturating_sub(self.input.len()));
            // Reading on behind a line that waits is how a closed socket is noticed.
            let wants_input = !self.input_ended && self.input.len() < LARGE_BUFFER;
            let expects_news = self.session.expects_news();
            tokio::select! {
                biased;
                heard = self.session.listen(), if expects_news => heard?,
                received = self.wire.receive(&mut self.input), if wants_input => {
                    self.note_received(received?).await;
                }
                () = &mut alarm => {
                    self.ring()?;
                    alarm.future.as_mut().reset(self.alarm_time());
                    continue;
                }
            }
            self.last_active = Instant::now();
            while expects_news && let Some(heard) = self.session.listen().now_or_never() {
                heard?;
            }
        }
    }

    /// Deals with the input that has arrived, until it runs out or a line has to wait.
    async fn answer(&mut self) -> Result<(), End> {
        while let Some(frame) = self.next_frame() {
            let output = &mut self.session.player.output.bytes;
            match frame {
                Frame::Refuse(bytes) => output.extend_from_slice(&bytes),
                Frame::Http => {
                    output.extend_from_slice(HTTP_REFUSAL.as_bytes());
                    return Err(End::Finished);
                }
                Frame::Interrupt => self.session.player.interrupt(),
                Frame::EndOfInput => {
                    self.input.clear();
                    self.input_ended = true;
                }
                Frame::Line(_) if self.session.is_busy() => {
                    self.queued = Some(frame);
                    return Ok(());
                }
                Frame::Line(line) => {
                    let errand = self.session.player.handle(line, &mut rand::rng());
                    if let Some(errand) = errand {
                        Box::pin(self.run_errand(errand)).await?;
                    }
                }
            }
            self.throttle.charge(1, self.last_active);
            let is_full = self.session.player.output.bytes.len() >= LARGE_BUFFER;
            if is_full || self.throttle.pause(self.last_active).is_some() {
                Box::pin(self.give_way()).await?;
            }
        }
        if self.input_ended && !self.session.is_busy() { Err(End::Finished) } else { Ok(()) }
    }

    async fn run_errand(&mut self, errand: Errand) -> Result<(), End> {
        // An errand may be slow, and the replies before it should not wait.
        self.flush().await?;
        match self.session.run(errand).await {
            Flow::Continue => Ok(()),
            Flow::Close => Err(End::Finished),
        }
    }

    fn next_frame(&mut self) -> Option<Frame> {
        self.queued.take().or_else(|| match self.input_ended {
            true => self.codec.last(&mut self.input),
            false => self.codec.next(&mut self.input),
        })
    }

    /// Sends what is ready and lets other connections run, for longer if this one is over its rate.
    async fn give_way(&mut self) -> io::Result<()> {
        self.flush().await?;
        match self.throttle.pause(self.last_active) {
            Some(until) => sleep_until(until).await,
            None => tokio::task::yield_now().await,
        }
        self.last_active = Instant::now();
        Ok(())
    }

    async fn flush(&mut self) -> io::Result<()> {
        let Output { bytes: output, replied, .. } = &mut self.session.player.output;
        let size = output.len();
        self.throttle.charge((std::mem::take(replied) / BYTES_TO_A_LINE) as u32, self.last_active);
        while !output.is_empty() {
            // Most writes finish at once, and need no timer.
            match self.wire.send(output).now_or_never() {
                Some(sent) => sent?,
                None => Box::pin(timeout(WRITE_DEADLINE, self.wire.send(output))).await??,
            }
        }
        if size > 2 * LARGE_BUFFER {
            *output = Vec::new();
        }
        Ok(())
    }

    async fn note_received(&mut self, size: usize) {
        self.input_ended = size == 0;
        if size >= LARGE_BUFFER {
            tokio::task::yield_now().await;
        } else if size >= self.read_size {
            self.read_size = (2 * self.read_size).min(LARGE_BUFFER);
        }
    }

    fn alarm_time(&self) -> Instant {
        match self.input_ended {
            true => Instant::now() + *FIRST_PROBES.get(self.probes_sent).unwrap_or(&LATER_PROBES),
            false => self.last_active + IDLE,
        }
    }

    fn ring(&mut self) -> Result<(), End> {
        if self.last_active.elapsed() >= IDLE {
            return Err(End::Idle);
        }
        if self.input_ended && self.session.is_in_room() {
            self.probes_sent += 1;
            self.session.player.output.send(&Message::event("notice").saying("Still waiting."));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream, duplex};

    use super::*;
    use crate::hub::Hub;
    use crate::net::Stream;
    use crate::player::Language;

    fn connect(rate: u32) -> DuplexStream {
        let (client, server) = duplex(4096);
        let session = Session::new(Hub::in_memory(), Language::Commands);
        let mut connection = Connection::new(Stream(server), session, rate);
        tokio::spawn(async move {
            let end = connection.run(&CancellationToken::new()).await;
            connection.part(end).await;
        });
        client
    }

    async fn rest(client: &mut DuplexStream) -> String {
        let mut text = String::new();
        client.read_to_string(&mut text).await.unwrap();
        text
    }

    #[tokio::test(start_paused = true)]
    async fn an_idle_connection_is_told_before_it_is_closed() {
        let (start, mut client) = (Instant::now(), connect(0));
        tokio::time::sleep(IDLE / 2).await;
        client.write_all(b"ping\n").await.unwrap();
        assert!(rest(&mut client).await.contains("OK pong\r\n* bye reason=idle"));
        assert_eq!(start.elapsed().as_secs(), (IDLE / 2 + IDLE).as_secs());
    }

    #[tokio::test(start_paused = true)]
    async fn a_flood_is_slowed_and_every_line_is_answered() {
        let (start, mut client) = (Instant::now(), connect(10));
        client.write_all(("ping\n".repeat(60) + "quit\n").as_bytes()).await.unwrap();
        assert_eq!(rest(&mut client).await.matches("OK pong").count(), 60);
        assert_eq!(start.elapsed().as_secs(), 5);
    }

    #[tokio::test(start_paused = true)]
    async fn a_client_that_never_reads_is_dropped_at_the_write_deadline() {
        let (start, mut client) = (Instant::now(), connect(0));
        assert!(client.write_all("help\n".repeat(100_000).as_bytes()).await.is_err());
        assert_eq!(start.elapsed().as_secs(), WRITE_DEADLINE.as_secs());
    }
}
