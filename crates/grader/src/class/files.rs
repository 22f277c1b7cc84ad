//! Naming, reading and writing the files in the reports folder.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The hidden folder for what one run keeps for the next.
pub const OWN_FOLDER: &str = ".bullpen";
pub const PAGE: &str = "index.html";
/// Has a folder for each item but the one that was graded last.
pub const OTHER_ITEMS: &str = "other-homework";
/// Most file systems allow 255.
const MAX_NAME_BYTES: usize = 200;

/// Where the runs for one item keep what the next run needs.
pub fn item_folder(reports: &Path, item: &str) -> PathBuf {
    reports.join(OWN_FOLDER).join(format!("class-{}", safe_name(&item.to_lowercase())))
}

/// A name that any system takes for a file or a folder.
pub fn safe_name(text: &str) -> String {
    let mut name = text.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
    name.truncate(name.floor_char_boundary(MAX_NAME_BYTES));
    // `..` would be the folder above, and any other name that starts with a dot would be hidden.
    if name.is_empty() || name.starts_with('.') { format!("_{name}") } else { name }
}

/// Leaves the old file as it was if the run is stopped half way.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    // The file may be a link to one that several assistants share.
    let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
    file.write_all(bytes)?;
    file.commit()
}

/// Succeeds also if there is no such folder.
pub fn remove_folder(path: &Path) -> io::Result<()> {
    if path.exists() { fs::remove_dir_all(path) } else { Ok(()) }
}

/// Nothing if there is no such file.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> io::Result<Option<T>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        bytes => serde_json::from_slice(&bytes?)
            .map_err(|error| io::Error::other(format!("{} is damaged: {error}", path.display()))),
    }
}

pub fn write_json(path: &Path, value: &impl Serialize) -> io::Result<()> {
    write_atomically(path, &serde_json::to_vec(value)?)
}

pub fn is_reports_folder(folder: &Path) -> bool {
    folder.join(OWN_FOLDER).is_dir() && folder.join(PAGE).is_file()
}
