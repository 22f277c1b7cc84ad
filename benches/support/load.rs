//! A load generator that costs less than any server: one read and one write for each request.

use std::io::{Read, Write};
use std::time::{Duration, Instant};

use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};

use super::Client;

/// Connections that each keep one request of `lines` lines in flight.
pub struct Load {
    streams: Vec<TcpStream>,
    lines: usize,
}

impl Load {
    pub fn new(clients: Vec<Client>, lines: usize) -> Self {
        let stream = |it: Client| TcpStream::from_std(it.stream.into_inner().into_std().unwrap());
        Self { streams: clients.into_iter().map(stream).collect(), lines }
    }

    /// Sends `first` on each connection, and then whatever `next` makes of the start of each reply,
    /// until the time is up or it has sent `most`. Returns how long each request waited.
    pub fn run<'a>(
        &mut self,
        (time, most): (Duration, usize),
        first: &'a [u8],
        mut next: impl FnMut(&[u8]) -> &'a [u8],
    ) -> Vec<Duration> {
        struct Flight<'a> {
            sent_at: Instant,
            sent: usize,
            lines: usize,
            next: Option<&'a [u8]>,
        }
        let (mut poll, mut events) = (Poll::new().unwrap(), Events::with_capacity(1024));
        let (start, mut flights) = (Instant::now(), Vec::new());
        for (index, stream) in self.streams.iter_mut().enumerate() {
            poll.registry().register(stream, Token(index), Interest::READABLE).unwrap();
            stream.write_all(first).unwrap();
            flights.push(Flight { sent_at: Instant::now(), sent: 1, lines: 0, next: None });
        }
        let (mut open, mut waits, mut buffer) = (flights.len(), Vec::new(), vec![0; 1 << 16]);
        while open > 0 {
            poll.poll(&mut events, Some(Duration::from_secs(30))).unwrap();
            assert!(!events.is_empty(), "the server has stopped replying");
            for Token(index) in events.iter().map(|event| event.token()) {
                let (stream, flight) = (&mut self.streams[index], &mut flights[index]);
                let Ok(size) = stream.read(&mut buffer) else { continue };
                assert!((1..buffer.len()).contains(&size));
                let request = *flight.next.get_or_insert_with(|| next(&buffer[..size]));
                flight.lines += memchr::memchr_iter(b'\n', &buffer[..size]).count();
                if flight.lines >= self.lines {
                    let now = Instant::now();
                    waits.push(now - flight.sent_at);
                    *flight = Flight { sent_at: now, sent: flight.sent + 1, lines: 0, next: None };
                    match now - start < time && flight.sent <= most {
                        true => stream.write_all(request).unwrap(),
                        false => open -= 1,
                    }
                }
            }
        }
        waits
    }
}
