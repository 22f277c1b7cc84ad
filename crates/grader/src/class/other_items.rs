//! Keeps one item's page, reports and sources when another item is graded into the same folder.
//!
//! The item that was graded last is always at the top of the folder, where scripts look for it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::files::{
    OTHER_ITEMS, OWN_FOLDER, PAGE, read_json, remove_folder, safe_name, write_json,
};
use super::sources;

/// Stands for the item of a page from 0.2.0, which did not record its item.
const UNKNOWN: &str = "unknown";

#[derive(Default, Serialize, Deserialize)]
struct Record {
    /// The item whose files are at the top of the folder.
    item: Option<String>,
    /// The name of every report, for any item. Any other text file in the folder is the user's.
    reports: BTreeSet<String>,
}

/// Moves another item's files out of the way, and brings this item's back. `names` is the students'
/// file names. Returns where the other item's page now is.
pub fn make_room<'a>(
    reports: &Path,
    item: &str,
    names: impl Iterator<Item = &'a str>,
) -> io::Result<Option<PathBuf>> {
    let (path, item) = (reports.join(OWN_FOLDER).join("reports.json"), item.to_lowercase());
    let folder_of = |item: &str| reports.join(OTHER_ITEMS).join(safe_name(item));
    let mut record: Record = read_json(&path)?.unwrap_or_default();
    record.reports.extend(names.map(|it| format!("{it}.txt")));
    let last = record.item.replace(item.clone());
    let last = last.or_else(|| reports.join(PAGE).is_file().then(|| UNKNOWN.into()));
    let Some(other) = last.map(|it| folder_of(&it)).filter(|it| *it != folder_of(&item)) else {
        return write_json(&path, &record).map(|()| None);
    };
    record.move_files(reports, &other)?;
    // If the run is stopped before this line, the next run finishes the move.
    write_json(&path, &record)?;
    record.move_files(&folder_of(&item), reports)?;
    // This fails, as it should, if the user has put a file of their own there.
    drop(fs::remove_dir(folder_of(&item)));
    Ok(Some(other.join(PAGE)).filter(|it| it.exists()))
}

impl Record {
    fn move_files(&self, from: &Path, to: &Path) -> io::Result<()> {
        let names = self.reports.iter().map(String::as_str).chain([PAGE, sources::FOLDER]);
        for name in names.filter(|it| from.join(it).exists()) {
            fs::create_dir_all(to)?;
            if name == sources::FOLDER {
                remove_folder(&to.join(name))?;
            }
            fs::rename(from.join(name), to.join(name))?;
        }
        Ok(())
    }
}
