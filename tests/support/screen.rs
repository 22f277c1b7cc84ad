//! A terminal emulator, through which tests read the drawn screen.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};

use super::{Server, TIMEOUT};

pub struct Screen {
    emulator: vt100::Parser,
    input: Box<dyn Write>,
    output: Receiver<Vec<u8>>,
    /// A bare socket has no terminal driver to echo what is typed.
    socket: Option<TcpStream>,
    has_keys: bool,
    /// Every byte received so far.
    pub received: Vec<u8>,
}

impl Screen {
    pub fn on(
        mut output: impl Read + Send + 'static,
        input: impl Write + 'static,
        (columns, rows): (u16, u16),
    ) -> Self {
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 65536];
            while let Ok(size @ 1..) = output.read(&mut buffer)
                && sender.send(buffer[..size].to_vec()).is_ok()
            {}
        });
        let emulator = vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0);
        Self {
            emulator,
            input: Box::new(input),
            output: receiver,
            socket: None,
            has_keys: false,
            received: Vec::new(),
        }
    }

    /// A connection that behaves as netcat does, and has been greeted.
    pub fn connect(server: &Server, size: (u16, u16)) -> Self {
        let socket = TcpStream::connect(server.address).unwrap();
        let mut screen = Self::on(socket.try_clone().unwrap(), socket.try_clone().unwrap(), size);
        screen.socket = Some(socket);
        screen.sees("HELP.");
        screen
    }

    /// One that is at the menu, at 80 by 24.
    pub fn open(server: &Server) -> Self {
        let mut screen = Self::connect(server, (80, 24));
        screen.enter("play", "Type a number");
        screen
    }

    /// One that sends single keys as telnet does, and is at the menu.
    pub fn with_keys(server: &Server, play: &str) -> Self {
        let mut screen = Self::connect(server, (80, 24));
        screen.enter(play, "Type a number");
        // Telnet's DO ECHO leaves the echo to the server.
        screen.send(b"\xff\xfd\x01");
        screen.has_keys = true;
        screen
    }

    /// Types without pressing Enter. Netcat's terminal shows that, and sends nothing yet.
    pub fn hold(&mut self, text: &str) {
        self.emulator.process(text.as_bytes());
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.input.write_all(bytes.as_ref()).unwrap();
    }

    /// Types a line, and waits for some text.
    #[track_caller]
    pub fn enter(&mut self, line: &str, expected: &str) -> String {
        match self.socket {
            Some(_) if !self.has_keys => {
                self.hold(&format!("{line}\r\n"));
                self.send(format!("{line}\n"));
            }
            _ => self.send(format!("{line}\r")),
        }
        self.sees(expected)
    }

    /// Waits until the screen has this text, and returns all of it.
    #[track_caller]
    pub fn sees(&mut self, expected: &str) -> String {
        self.waits_for(expected, |screen| screen.text().contains(expected));
        self.text()
    }

    #[track_caller]
    pub fn waits_for(&mut self, what: &str, is_there: impl Fn(&Self) -> bool) {
        let deadline = std::time::Instant::now() + TIMEOUT;
        while !is_there(self) {
            match self
                .output
                .recv_timeout(deadline.saturating_duration_since(std::time::Instant::now()))
            {
                Ok(bytes) => {
                    self.emulator.process(&bytes);
                    self.received.extend(bytes);
                }
                Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => {
                    panic!("{what:?} is not on the screen:\n{}", self.text());
                }
            }
        }
    }

    pub fn text(&self) -> String {
        let screen = self.emulator.screen();
        screen.rows(0, screen.size().1.into()).map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    pub fn state(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    /// The word that follows a label.
    #[track_caller]
    pub fn word_after(&mut self, label: &str) -> String {
        let text = self.sees(label);
        let rest = text.split_once(label).unwrap().1;
        rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').next().unwrap().into()
    }

    pub fn half_close(&self) {
        self.socket.as_ref().unwrap().shutdown(Shutdown::Write).unwrap();
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.socket.iter().for_each(|socket| _ = socket.shutdown(Shutdown::Both));
    }
}
