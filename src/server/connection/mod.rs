//! The one loop that serves a connection: answer every line that has arrived, then write once.

mod backlog;
mod ending;
mod scheduling;
mod throttle;

use std::convert::Infallible;
use std::io;
use std::pin::{Pin, pin};
use std::time::Duration;

use bullpen_core::message::Event;
use bullpen_core::protocol::Cause;
use bullpen_core::session::{Effect, ScreenOptions};
use futures::FutureExt;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_util::sync::CancellationToken;

pub use self::ending::{End, LINGER};
use self::ending::{IDLE, WRITE_DEADLINE};
use self::scheduling::{PollOnWake, let_others_run};
use self::throttle::Throttle;
use super::Transport;
use super::driver::{Driver, Flow};
use super::lines::{Frame, LineReader, MAX_READ};
use super::peers::PeerTurns;
use super::turns::Turns;

/// When to test a peer that has stopped sending while a `WAIT` is open. Only a write can tell a
/// half-closed socket from a closed one, and only the second write fails.
const FIRST_PROBES: [Duration; 2] = [Duration::from_secs(1), Duration::from_millis(500)];
const LATER_PROBES: Duration = Duration::from_secs(60);

/// After this much output at once, other connections get a turn.
const LARGE_BUFFER: usize = 8 * 1024;
/// A buffer is kept for the next replies unless it grew past this.
const KEPT_BUFFER: usize = 4 * 1024;
/// How long a write may make no progress while there is no memory for what it holds.
const SHORT_DEADLINE: Duration = Duration::from_millis(250);
/// Against the rate, this much of replies counts as one more line.
const BYTES_TO_A_LINE: usize = 1024;

const HTTP_REFUSAL: &str = "HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\n\
    Connection: close\r\n\r\nThis is Bullpen's game port, for netcat or telnet. \
    It is not a web page.\r\n";

/// Moves bytes between a transport and a [`Driver`], within the limits on rate and time.
pub struct Connection<T> {
    transport: T,
    driver: Driver,
    reader: LineReader,
    /// A line or key that arrived while an earlier one is still with the room or the coach.
    queued: Option<Frame>,
    probes_sent: usize,
    throttle: Throttle,
    last_active: Instant,
}

impl<T: Transport> Connection<T> {
    pub fn new(transport: T, driver: Driver, rate: u32) -> Self {
        let now = Instant::now();
        Self {
            transport,
            driver,
            reader: LineReader::default(),
            queued: None,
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
            () = PollOnWake::new(stopping) => End::Shutdown,
            Err(end) = self.serve() => end,
        }
    }

    /// Says goodbye. It is boxed, like every rare path here, to keep an idle connection's task small.
    pub fn close(self, end: End) -> Pin<Box<impl Future<Output = ()>>> {
        Box::pin(end.close(self.transport, self.driver.into_output()))
    }

    async fn serve(&mut self) -> Result<Infallible, End> {
        let sleep = pin!(sleep_until(self.last_active + IDLE));
        let mut timer = PollOnWake::new(sleep);
        loop {
            self.answer().await?;
            if !self.driver.output().unsent().is_empty() {
                // Writes cost less back to back, so every connection that is ready answers first.
                let_others_run().await;
                self.flush().await?;
            }
            if self.reader.has_ended() {
                timer.future.as_mut().reset(self.next_timeout());
            }
            // Reading on behind a line that waits is how a closed socket is noticed.
            let (wants_input, is_listening) =
                (self.reader.wants_input(), self.driver.is_listening());
            tokio::select! {
                biased;
                outcome = self.driver.listen(), if is_listening => outcome?,
                size = self.transport.receive(self.reader.buffer()), if wants_input => {
                    let size = size?;
                    self.reader.note_received(size);
                    if size >= MAX_READ {
                        Box::pin(self.flush_and_yield(|it| &it.lines)).await?;
                    }
                }
                () = &mut timer => {
                    self.on_timeout()?;
                    timer.future.as_mut().reset(self.next_timeout());
                    continue;
                }
            }
            self.last_active = Instant::now();
            if self.driver.has_screen() {
                // A frame costs as much as hundreds of lines.
                Box::pin(self.flush_and_yield(|it| &it.frames)).await?;
            }
            while is_listening && let Some(outcome) = self.driver.listen().now_or_never() {
                outcome?;
            }
        }
    }

    /// Deals with the input that has arrived, until it runs out or a line has to wait.
    async fn answer(&mut self) -> Result<(), End> {
        loop {
            if self.driver.has_screen() {
                Box::pin(self.run_screen()).await?;
            }
            if self.driver.has_backlog() {
                Box::pin(self.send_backlog()).await?;
                Box::pin(self.flush_and_yield(|it| &it.tables)).await?;
                continue;
            }
            let Some(frame) = self.queued.take().or_else(|| self.reader.next_frame()) else {
                break;
            };
            let must_wait = match &frame {
                Frame::Line(line) => !self.driver.accepts(line),
                Frame::Key(_) => !self.driver.accepts_key(),
                _ => false,
            };
            match frame {
                _ if must_wait => {
                    self.queued = Some(frame);
                    break;
                }
                Frame::Telnet(bytes) => self.driver.output().unsent().extend(bytes),
                Frame::Http => {
                    self.driver.output().unsent().extend(HTTP_REFUSAL.as_bytes());
                    return Err(End::Finished);
                }
                Frame::Interrupt => self.driver.interrupt(),
                Frame::EndOfInput => {}
                Frame::Key(key) => self.driver.press(key),
                Frame::Size(size) => self.driver.resize(size),
                Frame::Line(line) => {
                    if let Some(effect) = self.driver.handle(line) {
                        Box::pin(self.perform(effect)).await?;
                    }
                }
            }
            self.throttle.charge(1, self.last_active);
            let is_full = self.driver.output().unsent().len() >= LARGE_BUFFER;
            if is_full || self.throttle.pause(self.last_active).is_some() {
                Box::pin(self.flush_and_yield(|it| &it.lines)).await?;
            }
        }
        self.driver.draw(self.reader.options().sends_keys());
        if self.reader.has_ended() && !self.driver.is_busy() { Err(End::Finished) } else { Ok(()) }
    }

    async fn run_screen(&mut self) -> Result<(), End> {
        loop {
            let effect = self.driver.run_screen();
            if !self.driver.has_screen() {
                self.driver.output().unsent().extend(self.reader.options().withdraw());
            }
            match effect {
                Some(effect) => Box::pin(self.perform(effect)).await?,
                None => return Ok(()),
            }
        }
    }

    async fn perform(&mut self, effect: Effect) -> Result<(), End> {
        if let (Effect::OpenScreen(options), true) = (&effect, T::IS_STREAM) {
            self.driver.open_screen(ScreenOptions::clone(options));
            // Netcat shows these bytes, and the first frame then clears them.
            self.driver.output().unsent().extend(self.reader.options().ask());
            return Ok(());
        }
        // An effect may be slow, and the replies before it should not wait.
        self.flush().await?;
        if let Some(delay) = self.driver.delay_before(&effect)
            && !self.wait(delay.time).await?
        {
            let prose =
                "Your address is being slowed. Keep the connection open until the reply comes.";
            self.driver.output().send(&Cause::Slowed.because(prose).into());
            return Ok(());
        }
        match self.driver.perform(effect).await {
            Flow::Continue => Ok(()),
            Flow::Close => Err(End::Finished),
        }
    }

    /// Returns `false` if the input ends first. Those who hang up would otherwise fill the server.
    async fn wait(&mut self, time: Duration) -> io::Result<bool> {
        let end = Instant::now() + time;
        while !self.reader.has_ended() {
            let wants_input = self.reader.wants_input();
            tokio::select! {
                () = sleep_until(end) => return Ok(true),
                size = self.transport.receive(self.reader.buffer()), if wants_input => {
                    self.reader.note_received(size?);
                }
            }
        }
        Ok(false)
    }

    /// Sends what is ready and lets other connections run, for longer if this one is over its rate.
    async fn flush_and_yield(&mut self, queue: fn(&PeerTurns) -> &Turns) -> io::Result<()> {
        self.flush().await?;
        if let Some(until) = self.throttle.pause(self.last_active) {
            sleep_until(until).await;
        }
        let _turn = queue(self.driver.turns()).take().await;
        tokio::task::yield_now().await;
        self.last_active = Instant::now();
        Ok(())
    }

    async fn flush(&mut self) -> io::Result<()> {
        let replied = self.driver.output().take_tally().bytes;
        self.throttle.charge((replied / BYTES_TO_A_LINE) as u32, self.last_active);
        while !self.driver.output().unsent().is_empty() {
            // Most writes finish at once, and need no timer.
            match self.transport.send(self.driver.output().unsent()).now_or_never() {
                Some(sent) => sent?,
                None => Box::pin(self.send_when_read()).await?,
            }
        }
        if self.driver.output().unsent().capacity() > KEPT_BUFFER {
            *self.driver.output().unsent() = Vec::new();
        }
        self.driver.count_memory(0);
        Ok(())
    }

    /// Waits for a write to make progress, and counts what is held meanwhile.
    async fn send_when_read(&mut self) -> io::Result<()> {
        let unsent = self.driver.output().unsent();
        if unsent.capacity() > unsent.len() * 3 / 2 {
            unsent.shrink_to_fit();
        }
        let held = unsent.capacity();
        let deadline = if self.driver.count_memory(held) { WRITE_DEADLINE } else { SHORT_DEADLINE };
        timeout(deadline, self.transport.send(self.driver.output().unsent())).await?
    }

    fn next_timeout(&self) -> Instant {
        match self.reader.has_ended() {
            true => Instant::now() + *FIRST_PROBES.get(self.probes_sent).unwrap_or(&LATER_PROBES),
            false => self.last_active + IDLE,
        }
    }

    fn on_timeout(&mut self) -> Result<(), End> {
        if self.last_active.elapsed() >= IDLE {
            return Err(End::Idle);
        }
        if self.reader.has_ended() && self.driver.is_in_room() {
            self.probes_sent += 1;
            self.driver.output().send(&Event::Notice.with_prose("Still waiting."));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
