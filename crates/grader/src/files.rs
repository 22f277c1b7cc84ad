//! The files that commands read and write, and the `--output` option.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf, absolute};
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

const MAX_BYTES: u64 = 64 << 20;

#[derive(Debug, clap::Args)]
pub struct Output {
    /// Write to this file instead of standard output. In Windows PowerShell, use this and not >, which changes the encoding
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl Output {
    pub fn write(&self, text: &str) -> Result<()> {
        self.write_parts([text])
    }

    /// For text that is too long to be in memory whole.
    pub fn write_parts(&self, parts: impl IntoIterator<Item: AsRef<[u8]>>) -> Result<()> {
        match &self.output {
            Some(path) => write_parts(path, parts),
            None => Ok(unless_reader_left(copy(parts, io::stdout().lock()))?),
        }
    }

    /// For what only its owner may read, and what cannot be made again if it is replaced.
    pub fn write_secret(&self, text: &str) -> Result<()> {
        let Some(path) = &self.output else {
            let printed = copy([text], io::stdout().lock());
            return printed.context("cannot print the new codes, so nothing was changed");
        };
        let is_filled = path.metadata().is_ok_and(|it| it.len() > 0);
        ensure!(!is_filled, "{} exists, and may hold tokens. Choose a new name", path.display());
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.append(true).create(true).open(path);
        let written = file.and_then(|mut file| file.write_all(text.as_bytes()));
        written.with_context(|| format!("cannot write {}", path.display()))
    }
}

/// Prints a text on standard output. The command carries on if nobody reads it.
pub fn print(text: &str) -> Result<()> {
    Output { output: None }.write(text)
}

/// As [`print`], with a line break at the end.
pub fn print_line(text: impl Display) -> Result<()> {
    print(&format!("{text}\n"))
}

/// Takes a closed pipe for success, since a reader such as `head` stops once it has seen enough.
pub fn unless_reader_left(printed: io::Result<()>) -> io::Result<()> {
    printed.or_else(|it| if it.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(it) })
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let size = File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    let size = size.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(size as u64 <= MAX_BYTES, "{} is over {} MiB", path.display(), MAX_BYTES >> 20);
    Ok(bytes)
}

/// When a file was last changed, if it exists.
pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|it| it.modified()).ok()
}

/// A file's name made from a digest, which is short but never the same for two inputs in practice.
pub fn name_from(digest: &[u8]) -> String {
    digest.iter().take(16).map(|byte| format!("{byte:02x}")).join("")
}

pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    write_parts(path, [contents])
}

fn write_parts(path: &Path, parts: impl IntoIterator<Item: AsRef<[u8]>>) -> Result<()> {
    let file = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(path));
    let written = file.and_then(|file| copy(parts, file));
    written.with_context(|| format!("cannot write {}", path.display()))
}

fn copy(parts: impl IntoIterator<Item: AsRef<[u8]>>, to: impl Write) -> io::Result<()> {
    let mut to = BufWriter::new(to);
    parts.into_iter().try_for_each(|part| to.write_all(part.as_ref()))?;
    to.flush()
}

/// Refuses to let one of a command's files be written over another.
pub fn require_different<'a>(paths: impl IntoIterator<Item = Option<&'a PathBuf>>) -> Result<()> {
    let real = |path: &&PathBuf| path.canonicalize().or_else(|_| absolute(path)).ok();
    match paths.into_iter().flatten().duplicates_by(real).next() {
        Some(path) => {
            bail!(
                "{} would be used for two things, such as the download and the reports. Check the name after each option",
                path.display()
            )
        }
        None => Ok(()),
    }
}
