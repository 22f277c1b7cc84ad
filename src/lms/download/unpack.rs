//! Writes one student's files into a folder of their own, within limits.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use super::archive::{Archive, ArchiveEntry, Kind, require_at_most};
use super::clutter;

pub const MAX_FILES: usize = 20_000;
const MAX_BYTES: u64 = 100 << 20;
const MAX_NESTED_ZIPS: u32 = 3;
/// These mean something in a command or on Windows. A name must not make a command name another file.
const UNSAFE: [char; 14] = ['=', ':', ';', '*', '?', '"', '<', '>', '|', '&', '{', '}', '%', '\\'];

/// What was not written.
#[derive(Debug, Default)]
pub struct LeftOut {
    pub documents: Vec<String>,
    /// Links, and archives that are not zips. Either may hold some of the program.
    pub unread: Vec<String>,
}

#[derive(Default)]
pub struct Unpacker {
    pub left_out: LeftOut,
    bytes: u64,
    files: usize,
}

impl Unpacker {
    /// `name` is the student's own name for the entry. A zip becomes a folder of that name.
    pub fn add(
        &mut self,
        (archive, entry): (&Archive, &ArchiveEntry),
        name: &str,
        folder: &Path,
        depth: u32,
    ) -> io::Result<()> {
        let path = inside(folder, name)?;
        self.files += 1;
        require_at_most(MAX_FILES, self.files)?;
        match entry.kind {
            Kind::Folder => {}
            Kind::Special => self.left_out.unread.push(name.into()),
            _ if clutter::is_other_archive(name) => self.left_out.unread.push(name.into()),
            _ if clutter::is_document(name) => self.left_out.documents.push(name.into()),
            _ if name.split('/').any(clutter::is_clutter) => {}
            Kind::File { is_executable } => {
                let written = match clutter::is_zip(name) {
                    true => self.add_zip(archive, entry, &path, depth),
                    false => self.add_file(archive, entry, &path, is_executable),
                };
                written.map_err(|error| io::Error::other(format!("{name}: {error}")))?;
            }
        }
        Ok(())
    }

    fn add_zip(
        &mut self,
        outer: &Archive,
        entry: &ArchiveEntry,
        path: &Path,
        depth: u32,
    ) -> io::Result<()> {
        if depth >= MAX_NESTED_ZIPS {
            return Err(io::Error::other(format!("zips are nested over {MAX_NESTED_ZIPS} deep")));
        }
        let mut file = tempfile::tempfile()?;
        self.copy(outer, entry, &mut file)?;
        file.rewind()?;
        let zip = Archive::of_zip(file, MAX_FILES)?;
        zip.entries.iter().try_for_each(|it| self.add((&zip, it), &it.path, path, depth + 1))
    }

    fn add_file(
        &mut self,
        archive: &Archive,
        entry: &ArchiveEntry,
        path: &Path,
        is_executable: bool,
    ) -> io::Result<()> {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(
            &mut options,
            if is_executable { 0o755 } else { 0o644 },
        );
        #[cfg(not(unix))]
        let _ = is_executable;
        self.copy(archive, entry, &mut options.write(true).create_new(true).open(path)?)
    }

    /// Counts the bytes as they are written, since a zip may misstate its sizes.
    fn copy(&mut self, archive: &Archive, entry: &ArchiveEntry, to: &mut File) -> io::Result<()> {
        self.bytes += archive.copy(entry, MAX_BYTES + 1 - self.bytes, to)?;
        if self.bytes > MAX_BYTES {
            return Err(io::Error::other(format!(
                "the files come to over {} MiB",
                MAX_BYTES >> 20
            )));
        }
        Ok(())
    }
}

pub fn leaves_its_folder(name: &str) -> bool {
    name.starts_with('/') || name.split('/').any(|part| part == "..")
}

fn inside(folder: &Path, name: &str) -> io::Result<PathBuf> {
    if leaves_its_folder(name) {
        return Err(io::Error::other(format!("{name} leads out of its folder")));
    }
    let safe = name.replace(|c: char| c.is_control() || UNSAFE.contains(&c), "_");
    Ok(safe.split('/').fold(folder.to_owned(), |path, part| path.join(part)))
}
