//! A blocking client. It waits for lines, never for time to pass.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::time::Duration;

use serde_json::Value;

/// Only a test that is failing waits this long.
pub const TIMEOUT: Duration = Duration::from_secs(60);

/// A reply or an event in text mode.
#[derive(Clone, Debug)]
pub struct Received {
    /// The `| ` lines, without their mark.
    pub body: String,
    pub line: String,
}

impl Received {
    fn words(&self) -> impl Iterator<Item = &str> {
        self.line.split(" -- ").next().unwrap().split(' ')
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.words().find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
    }

    #[track_caller]
    pub fn field(&self, key: &str) -> String {
        self.get(key).unwrap_or_else(|| panic!("no {key}= in {:?}", self.line)).into()
    }

    /// Asserts the status and word of `pattern`, and each of its fields.
    #[track_caller]
    pub fn like(self, pattern: &str) -> Self {
        let same_start = self.words().take(2).eq(pattern.split(' ').take(2));
        let has_fields = pattern.split(' ').skip(2).all(|field| self.words().any(|w| w == field));
        assert!(same_start && has_fields, "expected {pattern:?}, got {:?}", self.line);
        self
    }
}

pub struct Client {
    stream: BufReader<TcpStream>,
    /// Events that arrived while a reply was awaited.
    events: VecDeque<Received>,
    /// Every line received so far.
    pub transcript: String,
}

impl Client {
    pub fn connect(address: SocketAddr) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        Self { stream: BufReader::new(stream), events: VecDeque::new(), transcript: String::new() }
    }

    pub fn socket(&self) -> &TcpStream {
        self.stream.get_ref()
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) {
        self.stream.get_mut().write_all(bytes.as_ref()).unwrap();
    }

    pub fn send(&mut self, line: &str) {
        self.write(format!("{line}\n"));
    }

    #[track_caller]
    pub fn line(&mut self) -> String {
        let mut line = String::new();
        self.stream.read_line(&mut line).unwrap_or_else(|e| panic!("{e}:\n{}", self.transcript));
        self.transcript.push_str(&line);
        line.strip_suffix("\r\n").unwrap_or_else(|| panic!("no CRLF:\n{}", self.transcript)).into()
    }

    /// The next reply or event off the wire.
    #[track_caller]
    pub fn next(&mut self) -> Received {
        let mut body = String::new();
        loop {
            let line = self.line();
            match line.strip_prefix("| ") {
                Some(text) => body += &format!("{text}\n"),
                None => return Received { body, line },
            }
        }
    }

    /// Asserts what comes next off the wire.
    #[track_caller]
    pub fn expect(&mut self, pattern: &str) -> Received {
        self.next().like(pattern)
    }

    /// The next reply, setting events aside for [`event`](Self::event).
    #[track_caller]
    pub fn reply(&mut self) -> Received {
        loop {
            let received = self.next();
            if !received.line.starts_with("* ")
                && !received.line.starts_with(r#"{"status":"event""#)
            {
                return received;
            }
            self.events.push_back(received);
        }
    }

    #[track_caller]
    pub fn ask(&mut self, line: &str, pattern: &str) -> Received {
        self.send(line);
        self.reply().like(pattern)
    }

    /// The last line of the reply, or `None` if the connection ends first.
    pub fn try_ask(&mut self, line: &str) -> Option<Received> {
        self.stream.get_mut().write_all(format!("{line}\n").as_bytes()).ok()?;
        let mut lines = self.stream.by_ref().lines().map_while(Result::ok);
        let line = lines.find(|line| line.starts_with("OK ") || line.starts_with("ERR "))?;
        Some(Received { body: String::new(), line })
    }

    /// Asserts the next event with the word of `pattern`, passing over others.
    #[track_caller]
    pub fn event(&mut self, pattern: &str) -> Received {
        loop {
            let received = match self.events.pop_front() {
                Some(received) => received,
                None => self.next(),
            };
            if received.words().take(2).eq(pattern.split(' ').take(2)) {
                return received.like(pattern);
            }
        }
    }

    /// The reply to one command in JSON mode, which is then left again.
    #[track_caller]
    pub fn json(&mut self, line: &str) -> Value {
        self.send(&format!("mode json\n{line}\nmode text"));
        let [_, reply, _] = [(); 3].map(|()| self.reply());
        serde_json::from_str(&reply.line).unwrap()
    }

    /// Some columns of a reply's rows, as `a b, a b`.
    #[track_caller]
    pub fn rows(&mut self, line: &str, columns: &str) -> String {
        let reply = self.json(line);
        let rows =
            reply["rows"].as_array().unwrap_or_else(|| panic!("{reply}")).iter().map(|row| {
                let cells =
                    columns.split(' ').map(|column| row[column].to_string().replace('"', ""));
                cells.collect::<Vec<_>>().join(" ")
            });
        rows.collect::<Vec<_>>().join(", ")
    }

    #[track_caller]
    pub fn expect_bytes(&mut self, expected: impl AsRef<[u8]>) {
        let mut bytes = vec![0; expected.as_ref().len()];
        self.stream.read_exact(&mut bytes).unwrap();
        assert_eq!(bytes.escape_ascii().to_string(), expected.as_ref().escape_ascii().to_string());
    }

    /// Everything up to and including `end`.
    #[track_caller]
    pub fn read_through(&mut self, end: &str) -> String {
        let mut bytes = Vec::new();
        while !bytes.ends_with(end.as_bytes()) {
            let read = self.stream.read_until(*end.as_bytes().last().unwrap(), &mut bytes);
            assert!(read.is_ok_and(|size| size > 0), "{}", String::from_utf8_lossy(&bytes));
        }
        String::from_utf8(bytes).unwrap()
    }

    pub fn half_close(&self) {
        self.socket().shutdown(Shutdown::Write).unwrap();
    }

    /// Everything until the server closes the connection.
    #[track_caller]
    pub fn rest(&mut self) -> String {
        let mut text = String::new();
        self.stream.read_to_string(&mut text).unwrap();
        text
    }
}

/// Bulls and cows, counted without the server's code.
pub fn score(code: &str, guess: &str) -> (usize, usize) {
    let bulls = code.chars().zip(guess.chars()).filter(|(a, b)| a == b).count();
    (bulls, guess.chars().filter(|&digit| code.contains(digit)).count() - bulls)
}

pub fn all_codes(digits: usize) -> Vec<String> {
    let codes = (0..10usize.pow(digits as u32)).map(|number| format!("{number:0digits$}"));
    codes.filter(|code| code.chars().all(|digit| code.matches(digit).count() == 1)).collect()
}

/// Wins the game in hand by guessing only codes that fit the clues. Returns the winning reply.
pub fn solve(client: &mut Client, digits: usize) -> Received {
    let mut codes = all_codes(digits);
    loop {
        let guess = codes[0].clone();
        client.send(&guess);
        let reply = client.reply();
        if reply.line.starts_with("OK won") {
            return reply;
        }
        let clue = (reply.field("bulls").parse().unwrap(), reply.field("cows").parse().unwrap());
        codes.retain(|code| score(code, &guess) == clue);
    }
}
