//! The private copy that a submission is built and run in.

mod commands;
mod mentions;
mod needed;

use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use sha2::{Digest, Sha256};
use tempfile::TempDir;
use walkdir::WalkDir;

pub use self::needed::Needed;
use super::sandbox::Readable;
use super::shell::quoted;
use crate::lms::download::require_shallow;
use crate::shell::Commands;

/// A placeholder for the name of a single-file submission. Identical submissions share their
/// results but not their names, so the real name is filled in when each report is written.
pub const OWN_FILE: &str = "YOUR_FILE";
const MAX_FILES: usize = 100_000;
const MAX_BYTES: u64 = 1 << 30;

/// Where a submission's files are.
#[derive(Clone, Debug)]
pub enum Source {
    /// A student's folder, all of which is theirs.
    Folder(PathBuf),
    /// A student's single file, in a folder that also holds other students' files.
    File(PathBuf),
    /// The folder that `bullpen` was run in. The submission is whichever files its commands need.
    Caller(PathBuf),
}

/// A temporary folder, with the copy and a scratch folder in it.
#[derive(Debug)]
pub struct Workspace {
    root: TempDir,
    /// The path of the submission's original folder.
    original: PathBuf,
    /// The file's name, if the submission is a single file.
    file_name: Option<String>,
    /// How many bytes were copied.
    copied: u64,
    /// The submission's commands, with each private path replaced by that of its copy.
    pub commands: Commands,
}

impl Source {
    pub fn path(&self) -> &Path {
        let (Self::Folder(path) | Self::File(path) | Self::Caller(path)) = self;
        path
    }

    fn folder(&self) -> &Path {
        match self {
            Self::Folder(path) | Self::Caller(path) => path,
            Self::File(path) => path.parent().unwrap_or(path),
        }
    }

    /// What `{}` stands for in this submission's commands.
    pub fn placeholder(&self) -> String {
        match self {
            Self::File(path) => format!("./{}", path.file_name().unwrap_or_default().display()),
            Self::Folder(_) | Self::Caller(_) => ".".into(),
        }
    }

    /// What [`OWN_FILE`] stands for in this submission's report.
    pub fn own_file(&self) -> Option<String> {
        let Self::File(path) = self else { return None };
        Some(path.file_name()?.display().to_string())
    }

    /// A path relative to the submission's folder, or only its file name if it lies elsewhere.
    pub fn short_path(&self, path: &Path) -> String {
        match (self, path.strip_prefix(self.folder())) {
            (_, Ok(inside)) => Path::new(".").join(inside).display().to_string(),
            (Self::Caller(_), _) if path.is_relative() => path.display().to_string(),
            _ => path.file_name().unwrap_or_default().display().to_string(),
        }
    }

    /// A hash that is equal for two submissions that hold the same files.
    pub fn digest(&self) -> io::Result<Vec<u8>> {
        let (path, mut digest) = (self.path(), Sha256::new());
        for file in entries_in(path)? {
            // A single file is named after its student, so hash only its extension. Java is the
            // exception, because the name must match the class.
            let name = match self {
                Self::File(_) => {
                    file.extension().filter(|&it| it != "java").or(file.file_name()).map(Path::new)
                }
                _ => file.strip_prefix(path).ok(),
            };
            add_file(&mut digest, name.unwrap_or(&file), &file)?;
        }
        Ok(digest.finalize().to_vec())
    }

    /// A hash that is equal for two submissions that would be built and run alike. It covers their
    /// files, their commands, and the teacher's files that the commands name.
    pub fn fingerprint(&self, commands: &Commands, readable: &Readable) -> io::Result<Vec<u8>> {
        let mut digest = Sha256::new_with_prefix(self.digest()?);
        let mut general = commands.clone();
        if let Self::File(_) = self {
            general.replace(&quoted([&*self.placeholder()]), "{}");
            general.replace(&self.placeholder(), "{}");
        }
        digest.update(format!("{general:?}"));
        for path in self.named_outside(&commands.words().collect::<Vec<_>>(), readable) {
            entries_in(&path)?.iter().try_for_each(|file| add_file(&mut digest, file, file))?;
        }
        Ok(digest.finalize().to_vec())
    }

    /// Copies the submission into a folder, with the teacher's files that the commands name. Each
    /// file goes to its [`short_path`](Self::short_path). Symbolic links inside a folder are left
    /// out.
    pub fn copy(&self, commands: &Commands, readable: &Readable, to: &Path) -> io::Result<()> {
        let named = self.named_outside(&commands.words().collect::<Vec<_>>(), readable);
        let named = named.iter().map(|path| (&**path, path.parent().unwrap_or(path)));
        for (path, outer) in [(self.path(), self.folder())].into_iter().chain(named) {
            for file in entries_in(path)?
                .iter()
                .filter(|it| it.is_file() && (!it.is_symlink() || *it == path))
            {
                let copy = to.join(file.strip_prefix(outer).map_err(io::Error::other)?);
                fs::create_dir_all(copy.parent().unwrap_or(to))?;
                fs::copy(file, copy)?;
            }
        }
        Ok(())
    }

    /// The teacher's files and folders that the words name.
    fn named_outside(&self, words: &[String], readable: &Readable) -> Vec<PathBuf> {
        let mut named = needed::named(self.folder(), words, readable);
        // Skip the submission's own folder. For a single file, `*.cpp` would match every student's
        // file.
        named.retain(|path| !path.starts_with(self.folder()) && !self.path().starts_with(path));
        named
    }
}

impl Workspace {
    /// `handouts` has the text of each source that will be added, which may mention the caller's
    /// files.
    pub fn new(
        source: &Source,
        commands: &Commands,
        handouts: &[&str],
        readable: &Readable,
    ) -> io::Result<Self> {
        let (root, original) = (TempDir::with_prefix("bullpen-")?, source.folder().to_owned());
        let file_name = source.own_file().filter(|it| it.contains('.'));
        let mut workspace =
            Self { root, original, file_name, copied: 0, commands: commands.clone() };
        fs::create_dir_all(workspace.folder())?;
        fs::create_dir(workspace.scratch())?;
        let words: Vec<_> = commands.words().collect();
        let typed = match source {
            Source::Caller(folder) => needed::named(folder, &words, readable),
            Source::Folder(_) | Source::File(_) => Vec::new(),
        };
        let is_typed = |file: &PathBuf| file.is_file() && typed.contains(file);
        let files = match source {
            Source::Caller(folder) => {
                let texts = words.iter().cloned().chain(handouts.iter().map(|&it| it.into()));
                needed::with_mentioned(folder, typed.clone(), &texts.collect::<Vec<_>>())?
            }
            Source::Folder(own) | Source::File(own) => {
                let named = source.named_outside(&words, readable);
                let all = named.iter().chain([own]).map(|path| entries_in(path));
                all.collect::<io::Result<Vec<_>>>()?.concat()
            }
        };
        for file in files {
            workspace.copy(&file, is_typed(&file))?;
        }
        let is_private = |path: &&Path| !path.ancestors().any(|it| readable.has(it));
        for path in commands.absolute_paths().iter().map(Path::new).filter(is_private) {
            // Create the folder, since the build may write its output there.
            let folder = path.parent().filter(|_| !path.is_dir()).unwrap_or(path);
            fs::create_dir_all(workspace.copy_of(folder))?;
        }
        workspace.commands = commands.with_absolute_paths(|path| match is_private(&path) {
            true => workspace.copy_of(path).display().to_string(),
            false => path.display().to_string(),
        });
        Ok(workspace)
    }

    /// The only folder that the submission may write to.
    pub fn root(&self) -> &Path {
        self.root.path()
    }

    /// The folder that the commands run in.
    pub fn folder(&self) -> PathBuf {
        self.copy_of(&self.original)
    }

    pub fn scratch(&self) -> PathBuf {
        self.root().join("scratch")
    }

    /// Every file in the workspace. No link is listed or followed.
    pub fn files(&self) -> Vec<PathBuf> {
        let entries = WalkDir::new(self.root()).sort_by_file_name().into_iter().flatten();
        entries.filter(|it| it.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
    }

    /// Changes when a run makes, changes or removes a file or a folder.
    pub fn state(&self) -> Vec<(PathBuf, Option<(u64, SystemTime)>)> {
        let entries = WalkDir::new(self.root()).sort_by_file_name().into_iter().flatten();
        let stamp = |entry: &walkdir::DirEntry| {
            let file = entry.metadata().ok().filter(|it| !it.is_dir())?;
            Some((file.len(), file.modified().ok()?))
        };
        entries.map(|it| (it.path().to_owned(), stamp(&it))).collect()
    }

    /// Whether the command names this file of the workspace.
    pub fn runs(&self, file: &Path) -> bool {
        self.commands.run.iter().any(|word| needed::normalize(&self.folder().join(word)) == file)
    }

    /// Copies a file to a `place` in the workspace, and removes whatever is in its way. A student's
    /// link there could otherwise lead the copy out of the workspace.
    pub fn put(&mut self, file: &Path, place: &Path) -> io::Result<()> {
        let inside = place.ancestors().take_while(|it| *it != self.root());
        for path in inside.collect::<Vec<_>>().into_iter().rev() {
            match path.symlink_metadata() {
                Ok(it) if !it.is_dir() => fs::remove_file(path)?,
                Ok(_) if path == place => fs::remove_dir_all(path)?,
                _ => {}
            }
        }
        fs::create_dir_all(place.parent().unwrap_or(place))?;
        self.copied += fs::copy(file, place)?;
        Ok(())
    }

    /// How many bytes the workspace has grown by since the files were copied.
    pub fn growth(&self) -> u64 {
        let files = WalkDir::new(self.root()).into_iter().flatten();
        let size: u64 = files.filter_map(|file| Some(file.metadata().ok()?.len())).sum();
        size.saturating_sub(self.copied)
    }

    /// Rewrites the paths in text such as a traceback, to be relative to the submission.
    pub fn without_paths(&self, text: &str) -> String {
        let mut text =
            self.file_name.as_ref().map_or(text.into(), |name| text.replace(name, OWN_FILE));
        if !text.contains(&*self.root().to_string_lossy()) {
            return text;
        }
        text = text.replace(&format!("{}/", self.folder().display()), "");
        // Replace the longest path first, and work up to the workspace's root.
        for folder in self.folder().ancestors().take_while(|it| it.starts_with(self.root())) {
            text = text.replace(&*folder.to_string_lossy(), ".");
        }
        text
    }

    /// The path of a file's copy. Copies keep their original layout, so a path with `..` still
    /// works.
    fn copy_of(&self, path: &Path) -> PathBuf {
        let names = path
            .components()
            .filter(|it| matches!(it, Component::Normal(_) | Component::ParentDir));
        self.root().join("copy").join(needed::normalize(&names.collect::<PathBuf>()))
    }

    fn copy(&mut self, file: &Path, follow_links: bool) -> io::Result<()> {
        let copy = self.copy_of(file);
        fs::create_dir_all(copy.parent().unwrap_or(&copy))?;
        match fs::symlink_metadata(file)? {
            _ if copy.symlink_metadata().is_ok() => {}
            // Copy a link as a link, unless the teacher named it. Otherwise a student could link to
            // a private file and be given a copy of it.
            kind if kind.is_symlink() && !follow_links => {
                #[cfg(unix)]
                std::os::unix::fs::symlink(fs::read_link(file)?, copy)?;
            }
            kind if kind.is_dir() => fs::create_dir(copy)?,
            _ if file.is_file() => self.copied += fs::copy(file, copy)?,
            _ => {}
        }
        Ok(())
    }
}

fn add_file(digest: &mut Sha256, name: &Path, file: &Path) -> io::Result<()> {
    digest.update(Sha256::digest(name.as_os_str().as_encoded_bytes()));
    let is_plain = file.is_file() && !file.is_symlink();
    digest.update(Sha256::digest(if is_plain { fs::read(file)? } else { Vec::new() }));
    Ok(())
}

/// A file, or a folder and all that it holds, in order. Links are not followed.
fn entries_in(path: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut files, mut bytes) = (Vec::new(), 0);
    for entry in WalkDir::new(path).sort_by_file_name() {
        let entry = entry?;
        bytes += entry.metadata()?.len();
        require_shallow(entry.depth())?;
        if files.len() >= MAX_FILES || bytes > MAX_BYTES {
            let limit = format!("it holds over {MAX_FILES} files or {} GiB", MAX_BYTES >> 30);
            return Err(io::Error::other(limit));
        }
        files.push(entry.into_path());
    }
    Ok(files)
}
