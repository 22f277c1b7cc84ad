//! The release binary on loopback, what it costs, and a client that can be had by the thousand.
//! Costs are read from `/proc`, so the benchmarks run on Linux only.

#![allow(dead_code, reason = "each benchmark uses its own part")]

mod load;

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use hdrhistogram::Histogram;
use itertools::Itertools;
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

#[allow(unused_imports, reason = "each benchmark uses its own part")]
pub use self::load::Load;

pub struct Process {
    pub address: SocketAddr,
    pub web: Option<SocketAddr>,
    pub child: Child,
}

/// A folder on the same disk as the build, since `/tmp` may be in memory and never sync.
pub fn scratch() -> TempDir {
    TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

/// Makes a certificate for 127.0.0.1 with `openssl`, and returns the options that serve with it.
pub fn tls_options(folder: &TempDir) -> [String; 4] {
    let [cert, key] =
        ["cert.pem", "key.pem"].map(|it| folder.path().join(it).display().to_string());
    let request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=bench \
                   -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
    let mut openssl = Command::new("openssl");
    openssl.args(request.split_whitespace()).args(["-out", &cert, "-keyout", &key]);
    assert!(openssl.output().unwrap().status.success());
    ["--tls-cert".into(), cert, "--tls-key".into(), key]
}

/// Makes an assignment in the folder's data file, and returns its students' tokens.
pub fn enrol(folder: &TempDir, students: usize) -> Vec<String> {
    let roster = format!("id\n{}", (0..students).join("\n"));
    fs::write(folder.path().join("roster.csv"), roster).unwrap();
    let arguments = "assignment create hw --games 1000 --roster roster.csv --data bullpen.db";
    let mut create = Command::new(env!("CARGO_BIN_EXE_bullpen"));
    let sheet = create.args(arguments.split(' ')).current_dir(folder).output().unwrap().stdout;
    let token = |row: &str| row.split(',').nth(1).unwrap().to_owned();
    String::from_utf8(sheet).unwrap().lines().skip(1).map(token).collect()
}

impl Process {
    pub fn bullpen(folder: &TempDir, options: &[&str]) -> Self {
        let mut child = Command::new(env!("CARGO_BIN_EXE_bullpen"))
            .env("BULLPEN_WEB", "off")
            .args(["--listen", "127.0.0.1:0", "--data"])
            .arg(folder.path().join("bullpen.db"))
            .args(options)
            .env("RUST_LOG", "error")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut banner = BufReader::new(child.stdout.as_mut().unwrap()).lines();
        let address = banner.next().unwrap().unwrap().rsplit(' ').next().unwrap().parse().unwrap();
        let mut rest = banner.map(Result::unwrap).take_while(|line| !line.starts_with("To play"));
        let web = rest.find_map(|line| {
            line.split('/').nth(2).filter(|_| line.starts_with("Pages"))?.parse().ok()
        });
        Self { address, web, child }
    }

    /// A figure in kB from the process's status: such as `VmRSS` now or `VmHWM` at its peak.
    pub fn kilobytes(&self, name: &str) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with(name)).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap() * 1024 / 1000
    }

    /// The processor time of all its threads, in the kernel and out.
    pub fn cpu(&self) -> Duration {
        let threads = fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap();
        let times =
            threads.filter_map(|it| fs::read_to_string(it.ok()?.path().join("schedstat")).ok());
        Duration::from_nanos(
            times.map(|it| it.split(' ').next().unwrap().parse::<u64>().unwrap()).sum(),
        )
    }

    pub fn open_files(&self) -> usize {
        fs::read_dir(format!("/proc/{}/fd", self.child.id())).unwrap().count()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// What follows `--` in `cargo bench`, if anything.
pub fn filter() -> String {
    std::env::args().skip(1).find(|it| !it.starts_with("--")).unwrap_or_default()
}

pub fn run<T>(work: impl Future<Output = T>) -> T {
    rlimit::increase_nofile_limit(20_000).unwrap();
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(work)
}

/// Runs each job as a task of its own.
pub async fn all<T: Send + 'static>(
    jobs: impl IntoIterator<Item = impl Future<Output = T> + Send + 'static>,
) -> Vec<T> {
    futures::future::try_join_all(jobs.into_iter().map(tokio::spawn)).await.unwrap()
}

pub struct Client {
    pub stream: tokio::io::BufReader<TcpStream>,
    line: String,
}

impl Client {
    pub async fn connect(address: SocketAddr) -> Self {
        Self::over(TcpStream::connect(address).await.unwrap())
    }

    pub fn over(stream: TcpStream) -> Self {
        stream.set_nodelay(true).unwrap();
        Self { stream: tokio::io::BufReader::with_capacity(4096, stream), line: String::new() }
    }

    /// The next line that starts with one of these, unless the connection ends first.
    pub async fn until(&mut self, starts: &[&str]) -> Option<&str> {
        loop {
            self.line.clear();
            self.stream.read_line(&mut self.line).await.ok()?;
            if !self.line.ends_with('\n') {
                return None;
            }
            if starts.iter().any(|start| self.line.starts_with(start)) {
                return Some(self.line.trim_end());
            }
        }
    }

    pub async fn try_ask(&mut self, line: &str) -> Option<&str> {
        self.stream.write_all(format!("{line}\n").as_bytes()).await.ok()?;
        self.until(&["OK", "ERR"]).await
    }

    /// The reply, which must be `OK`.
    pub async fn ask(&mut self, line: &str) -> &str {
        let reply = self.try_ask(line).await.unwrap();
        assert!(reply.starts_with("OK"), "{line}: {reply}");
        reply
    }
}

pub fn field(line: &str, key: &str) -> String {
    let value = line.split(' ').find_map(|word| word.strip_prefix(key)?.strip_prefix('='));
    value.unwrap_or_else(|| panic!("no {key} in {line}")).into()
}

/// The median, the 99th percentile and the worst.
pub fn percentiles(times: impl IntoIterator<Item = Duration>) -> String {
    let mut histogram = Histogram::<u64>::new(3).unwrap();
    times.into_iter().for_each(|time| histogram.record(time.as_nanos() as u64).unwrap());
    let [p50, p99, max] =
        [0.5, 0.99, 1.0].map(|it| Duration::from_nanos(histogram.value_at_quantile(it)));
    format!("p50 {p50:.2?}, p99 {p99:.2?}, max {max:.2?}")
}
