//! The built binary as a server on port 0, and a client that reads like a transcript.

#![allow(dead_code, reason = "each suite uses its own part")]

mod client;
mod in_process;
mod puzzle;
mod screen;
pub mod tutorial;

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, ExitStatus, Output, Stdio};

use tempfile::TempDir;

pub use self::client::*;
#[allow(unused_imports, reason = "each suite uses its own part")]
pub use self::in_process::*;
#[allow(unused_imports, reason = "each suite uses its own part")]
pub use self::puzzle::*;
#[allow(unused_imports, reason = "each suite uses its own part")]
pub use self::screen::*;

pub fn bullpen() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bullpen"));
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("BULLPEN_")) {
        command.env_remove(name);
    }
    command
}

pub fn interpreter() -> Command {
    Command::new(if cfg!(windows) { "python" } else { "python3" })
}

pub fn python(script: &str) -> Command {
    let mut command = interpreter();
    command.arg("-B").arg(project_file(script));
    command
}

pub fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A temporary folder that holds these files.
pub fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// A temporary folder whose `bullpen.db` is a copy of a file in `tests/fixtures`.
pub fn fixture(name: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::copy(project_file("tests/fixtures").join(name), folder.path().join("bullpen.db")).unwrap();
    folder
}

pub fn text_of(path: &Path) -> &str {
    path.to_str().unwrap()
}

/// Runs a command to its end with `input` typed in.
pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Output {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    // A program may end before it has read everything.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    child.wait_with_output().unwrap()
}

/// What a command printed, given that it succeeded.
#[track_caller]
pub fn stdout(output: Output) -> String {
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{text}{}", String::from_utf8_lossy(&output.stderr));
    text
}

/// What a command complained of, given that it failed.
#[track_caller]
pub fn stderr(output: Output) -> String {
    assert!(!output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    String::from_utf8(output.stderr).unwrap()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

pub struct Server {
    pub address: SocketAddr,
    pub banner: String,
    pub folder: TempDir,
    options: Vec<String>,
    child: Child,
    _stdout: BufReader<ChildStdout>,
}

impl Server {
    pub fn start() -> Self {
        Self::with(&[])
    }

    pub fn with(options: &[&str]) -> Self {
        Self::in_folder(TempDir::new().unwrap(), options)
    }

    /// A server whose data file is `bullpen.db` in `folder`.
    pub fn in_folder(folder: TempDir, options: &[&str]) -> Self {
        let options: Vec<_> = options.iter().map(|&option| option.into()).collect();
        let (child, stdout, banner) = launch(folder.path(), &options);
        let address = address_after(&banner, "Listening on ");
        Self { address, banner, folder, options, child, _stdout: stdout }
    }

    /// Ends the server as `kill -9` does.
    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.wait();
    }

    /// Kills the server, and starts another on the same data.
    pub fn crash_and_restart(&mut self) {
        self.kill();
        (self.child, self._stdout, self.banner) = launch(self.folder.path(), &self.options);
        self.address = self.address_of("Listening on ");
    }

    /// Like [`crash_and_restart`](Self::crash_and_restart), for clients that come back by themselves.
    pub fn crash_and_restart_on_its_port(&mut self) {
        self.options.extend(["--listen".into(), self.address.to_string()]);
        self.crash_and_restart();
    }

    pub fn data(&self) -> PathBuf {
        self.folder.path().join("bullpen.db")
    }

    /// Another `bullpen` command on this server's data.
    pub fn command(&self, arguments: &[&str]) -> Output {
        run(bullpen().args(arguments).env("BULLPEN_DATA", self.data()), "")
    }

    /// Makes it seem that the clock has jumped forward since a room was opened.
    pub fn age_room(&self, room: &str, days: i64) {
        let jump = days * 86_400_000;
        let aging = format!(
            "UPDATE rooms SET opened_at = opened_at - {jump}, expires_at = expires_at - {jump}
             WHERE code = '{room}'; COMMIT"
        );
        self.lock_data().execute_batch(&aging).unwrap();
    }

    /// Holds the data file's write lock, as another program might.
    pub fn lock_data(&self) -> rusqlite::Connection {
        let rival = rusqlite::Connection::open(self.data()).unwrap();
        rival.execute_batch("BEGIN IMMEDIATE").unwrap();
        rival
    }

    /// The address that the banner gives after `label`.
    pub fn address_of(&self, label: &str) -> SocketAddr {
        address_after(&self.banner, label)
    }

    pub fn port(&self) -> String {
        self.address.port().to_string()
    }

    /// A client that has been greeted.
    pub fn connect(&self) -> Client {
        let mut client = Client::connect(self.address);
        client.expect("* hello proto=1");
        client
    }

    /// A host, and their room's code.
    pub fn host(&self, options: &str) -> (Client, String) {
        let mut host = self.connect();
        let room = host.ask(&format!("host {options}"), "OK hosting").field("room");
        (host, room)
    }

    pub fn join(&self, room: &str, name: &str) -> Client {
        self.seat(room, name).0
    }

    /// A player, and their resume code.
    pub fn seat(&self, room: &str, name: &str) -> (Client, String) {
        let mut player = self.connect();
        let code = player.ask(&format!("join {room} {name}"), "OK joined").field("resume");
        (player, code)
    }

    pub fn resume(&self, code: &str, reply: &str) -> Client {
        let mut client = self.connect();
        client.ask(&format!("resume {code}"), reply);
        client
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    /// The log once it holds `text`, which a thread of its own writes.
    pub fn log_with(&self, text: &str) -> String {
        let start = std::time::Instant::now();
        loop {
            let log = self.log();
            if log.contains(text) && log.ends_with('\n') {
                return log;
            }
            assert!(start.elapsed().as_secs() < 30, "{text:?} is not in:\n{log}");
            std::thread::yield_now();
        }
    }

    pub fn signal(&self, name: &str) {
        stdout(run(Command::new("kill").args(["-s", name, &self.child.id().to_string()]), ""));
    }

    pub fn wait(&mut self) -> ExitStatus {
        self.child.wait().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        if !std::thread::panicking() {
            assert!(!self.log().contains("panicked"), "{}", self.log());
        }
    }
}

fn launch(folder: &Path, options: &[String]) -> (Child, BufReader<ChildStdout>, String) {
    let log = File::options().create(true).append(true).open(folder.join("log")).unwrap();
    let mut child = bullpen()
        .args(options)
        .env("BULLPEN_LISTEN", "127.0.0.1:0")
        .env("BULLPEN_DATA", folder.join("bullpen.db"))
        .env("BULLPEN_WEB", "127.0.0.1:0")
        .env("RUST_LOG", "trace")
        .stdout(Stdio::piped())
        .stderr(log)
        .spawn()
        .unwrap();
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    let mut banner = String::new();
    while !banner.contains("To play") {
        let ended = stdout.read_line(&mut banner).unwrap() == 0;
        assert!(!ended, "{}", fs::read_to_string(folder.join("log")).unwrap());
    }
    (child, stdout, banner)
}

fn address_after(banner: &str, label: &str) -> SocketAddr {
    let (_, rest) = banner.split_once(label).expect(banner);
    let port = rest.split(['\n', '/']).next().unwrap().parse::<SocketAddr>().unwrap().port();
    ([127, 0, 0, 1], port).into()
}

/// Each row of a CSV, by its columns' names.
pub fn csv_rows(text: &str) -> Vec<std::collections::HashMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}
