//! Writes one student's files into a folder of their own, within limits.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use super::archive::{Archive, ArchiveEntry, Kind, require_at_most, require_shallow};
use super::clutter;

pub const MAX_FILES: usize = 20_000;
/// The limit on a student's documents. Their other files have a separate limit of the same size.
pub const MAX_BYTES: u64 = 100 << 20;
const MAX_NESTED_ZIPS: u32 = 3;
/// Characters that are replaced in a file's name, because they are special in a command or on
/// Windows. Otherwise a name could make a command refer to a different file.
const UNSAFE: [char; 14] = ['=', ':', ';', '*', '?', '"', '<', '>', '|', '&', '{', '}', '%', '\\'];

/// The files that were not unpacked with the program.
#[derive(Debug, Default)]
pub struct LeftOut {
    pub documents: Vec<String>,
    /// Links, and archives that are not zips. Either may hold some of the program.
    pub unread: Vec<String>,
}

#[derive(Default)]
pub struct Unpacker<'a> {
    pub left_out: LeftOut,
    /// Where documents go, if they are wanted.
    documents: Option<&'a Path>,
    bytes: u64,
    document_bytes: u64,
    /// How many files and folders have been counted so far.
    entries: usize,
}

/// A folder to unpack into, with how many folders and zips deep it lies.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    folder: &'a Path,
    depth: usize,
    zips: u32,
}

impl<'a> Target<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, depth: 0, zips: 0 }
    }
}

impl<'a> Unpacker<'a> {
    pub fn new(documents: Option<&'a Path>) -> Self {
        Self { documents, ..Self::default() }
    }

    /// `name` is the student's own name for the entry. A zip becomes a folder of that name.
    pub fn add(
        &mut self,
        (archive, entry): (&Archive, &ArchiveEntry),
        name: &str,
        target: Target,
    ) -> io::Result<()> {
        let depth = target.depth + name.split('/').count();
        require_shallow(depth)?;
        let path = inside(target.folder, name)?;
        self.count(1)?;
        match entry.kind {
            Kind::Folder => {}
            Kind::Special => self.left_out.unread.push(name.into()),
            _ if clutter::is_other_archive(name) => self.left_out.unread.push(name.into()),
            _ if clutter::is_document(name) => {
                self.left_out.documents.push(name.into());
                // No mark depends on a document, so one that is damaged or too large is only
                // listed.
                drop(self.add_document(archive, entry, &path));
            }
            _ if name.split('/').any(clutter::is_clutter) => {}
            Kind::File { .. } => {
                let written = match clutter::is_zip(name) {
                    true => {
                        let inner = Target { folder: &path, depth, zips: target.zips + 1 };
                        self.add_zip(archive, entry, inner)
                    }
                    false => self.add_file(archive, entry, &path),
                };
                written.map_err(|error| io::Error::other(format!("{name}: {error}")))?;
            }
        }
        Ok(())
    }

    fn add_zip(&mut self, outer: &Archive, entry: &ArchiveEntry, target: Target) -> io::Result<()> {
        if target.zips > MAX_NESTED_ZIPS {
            return Err(io::Error::other(format!("zips are nested over {MAX_NESTED_ZIPS} deep")));
        }
        let mut file = tempfile::tempfile()?;
        self.copy(outer, entry, &mut file)?;
        file.rewind()?;
        let zip = Archive::of_zip(file, MAX_FILES)?;
        zip.entries.iter().try_for_each(|it| self.add((&zip, it), &it.path, target))
    }

    fn add_file(&mut self, archive: &Archive, entry: &ArchiveEntry, path: &Path) -> io::Result<()> {
        let folder = path.parent().unwrap_or(path);
        // A zip need not list the folders that its paths pass through.
        self.count(folder.ancestors().take_while(|it| !it.exists()).count())?;
        fs::create_dir_all(folder)?;
        self.copy(archive, entry, &mut entry.kind.create(path)?)
    }

    /// Writes a document under the last part of its name, with a number in front if that is taken.
    fn add_document(
        &mut self,
        archive: &Archive,
        entry: &ArchiveEntry,
        path: &Path,
    ) -> io::Result<()> {
        let Some((folder, name)) = self.documents.zip(path.file_name()) else { return Ok(()) };
        let numbered = folder.join(format!("{}-{}", self.left_out.documents.len(), name.display()));
        let path = Some(folder.join(name)).filter(|it| !it.exists()).unwrap_or(numbered);
        let (left, mut bytes) = (MAX_BYTES.saturating_sub(self.document_bytes), Vec::new());
        let read = archive.copy(entry, left + 1, &mut bytes);
        self.document_bytes += bytes.len() as u64;
        if read? <= left { fs::write(path, bytes) } else { Ok(()) }
    }

    fn count(&mut self, entries: usize) -> io::Result<()> {
        self.entries += entries;
        require_at_most(MAX_FILES, self.entries)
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
