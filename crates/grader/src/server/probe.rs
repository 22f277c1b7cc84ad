//! One connection to a student's server, which keeps the evidence as it goes.

use std::cell::RefCell;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

use crate::report::excerpt;
use crate::{Failure, Verdict};

const MAX_LINE: u64 = 64 * 1024;
/// The most events and `|` lines that may come before a reply.
const MAX_OTHER_LINES: usize = 200;
/// Long enough that the pieces of a line are read one at a time.
const GAP: Duration = Duration::from_millis(20);

/// The server under test, and what one case has sent to it and received over all its connections.
pub struct Target<'a> {
    pub address: &'a str,
    pub time_limit: Duration,
    pub sent: RefCell<String>,
    pub received: RefCell<String>,
}

pub struct Probe<'a> {
    target: &'a Target<'a>,
    /// Tells the connections apart in the evidence.
    label: String,
    stream: BufReader<TcpStream>,
    /// Whether every line must end in CRLF and follow the grammar exactly.
    pub is_strict: bool,
}

/// A reply or an event without its prose.
pub struct Received(String);

impl Received {
    pub fn field(&self, key: &str) -> Option<&str> {
        self.0.split_whitespace().find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
    }

    /// Whether this has a pattern's status, word and fields. In the pattern, `key=` matches any
    /// value.
    fn is_like(&self, pattern: &str) -> bool {
        let has = |field: &str| match field.split_once('=') {
            Some((key, "")) => self.field(key).is_some(),
            Some((key, value)) => self.field(key) == Some(value),
            None => false,
        };
        self.0.split_whitespace().take(2).eq(pattern.split(' ').take(2))
            && pattern.split(' ').skip(2).all(has)
    }
}

impl<'a> Target<'a> {
    pub fn failure(&self, why: impl Into<String>, expected: impl Into<String>) -> Box<Failure> {
        let (input, happened) = (self.sent.take(), excerpt(&self.received.take()));
        Box::new(Failure {
            why: why.into(),
            input,
            expected: expected.into(),
            happened,
            ..Failure::default()
        })
    }

    async fn open_socket(&self) -> std::io::Result<TcpStream> {
        let stream = timeout(self.time_limit, TcpStream::connect(self.address)).await??;
        stream.set_nodelay(true).map(|()| stream)
    }

    /// Opens a connection. The greeting is left unread, and `expect` skips it like any other event.
    pub async fn connect(&'a self, label: &str) -> Result<Probe<'a>, Box<Failure>> {
        let refused = |error| {
            self.failure(format!("Could not connect: {error}."), "The server still running")
        };
        let stream = BufReader::new(self.open_socket().await.map_err(refused)?);
        Ok(Probe { target: self, label: label.into(), stream, is_strict: false })
    }
}

impl Probe<'_> {
    pub async fn send(&mut self, bytes: impl AsRef<[u8]>) {
        let bytes = bytes.as_ref();
        *self.target.sent.borrow_mut() += &format!("{}{}\n", self.label, bytes.escape_ascii());
        // Ignore a failure. If the server has stopped reading, the missing reply will show it.
        let _ = timeout(self.target.time_limit, self.stream.write_all(bytes)).await;
    }

    pub async fn send_in_pieces(&mut self, pieces: &[&str]) {
        for piece in pieces {
            self.send(piece).await;
            sleep(GAP).await;
        }
    }

    pub async fn ask(&mut self, line: &str, pattern: &str) -> Result<Received, Box<Failure>> {
        self.send(format!("{line}\r\n")).await;
        self.expect(pattern).await
    }

    /// Sends each line, and checks its reply before sending the next.
    pub async fn converse(&mut self, exchanges: &[(impl AsRef<str>, impl AsRef<str>)]) -> Verdict {
        for (line, pattern) in exchanges {
            self.ask(line.as_ref(), pattern.as_ref()).await?;
        }
        Ok(())
    }

    /// Reads the next reply and checks it against `pattern`. If the pattern is an event, this reads
    /// the next event instead.
    pub async fn expect(&mut self, pattern: &str) -> Result<Received, Box<Failure>> {
        let target = self.target;
        let fail = |why: &str| target.failure(why, pattern);
        let reading = async {
            for _ in 0..MAX_OTHER_LINES {
                let line = self.line().await?.ok_or("The server closed the connection.")?;
                let is_other =
                    line.starts_with('|') || line.starts_with('*') && !pattern.starts_with('*');
                // Skip lines that are not replies, so that a wrong greeting fails only its own
                // case.
                let is_reply = ["OK", "ERR"].iter().any(|status| line.starts_with(status));
                if !is_other && (is_reply || self.is_strict || pattern.starts_with('*')) {
                    return Ok(Received(line.split(" -- ").next().unwrap_or_default().into()));
                }
            }
            Err("The server sent many lines, and no reply.")
        };
        let received = timeout(target.time_limit, reading)
            .await
            .unwrap_or(Err("No reply came in time."))
            .map_err(fail)?;
        match received.is_like(pattern) {
            true => Ok(received),
            false => Err(fail(&format!("Expected {pattern}, and got {}", excerpt(&received.0)))),
        }
    }

    pub async fn expect_close(&mut self) -> Verdict {
        match timeout(self.target.time_limit, self.line()).await {
            Ok(Ok(None)) => Ok(()),
            _ => Err(self.target.failure("The connection stayed open.", "The server closes it")),
        }
    }

    async fn line(&mut self) -> Result<Option<String>, &'static str> {
        let mut bytes = Vec::new();
        if !(&mut self.stream)
            .take(MAX_LINE)
            .read_until(b'\n', &mut bytes)
            .await
            .is_ok_and(|size| size > 0)
        {
            return Ok(None);
        }
        let text = String::from_utf8_lossy(&bytes);
        let line = text.trim_end_matches(['\r', '\n']);
        *self.target.received.borrow_mut() += &format!("{}{line}\n", self.label);
        match self.is_strict {
            true if !text.ends_with("\r\n") => Err("A line did not end in CRLF."),
            true if !is_grammatical(line) => Err("A line broke the grammar in protocol.md."),
            _ => Ok(Some(line.into())),
        }
    }
}

fn is_grammatical(line: &str) -> bool {
    let mut words = line.split(" -- ").next().unwrap_or_default().split(' ');
    let is_field = |word: &str| {
        word.split_once('=').is_some_and(|(key, value)| !key.is_empty() && !value.is_empty())
    };
    line.starts_with("| ")
        || matches!(words.next(), Some("OK" | "ERR" | "*"))
            && words.next().is_some_and(|word| !word.is_empty() && !word.contains('='))
            && words.all(is_field)
}
