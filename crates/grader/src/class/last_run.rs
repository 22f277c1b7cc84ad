//! What the earlier runs for an item did, so that a run can notice an option that was forgotten.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::files::{item_folder, read_json, write_json};
use super::{Assigned, Settings};
use crate::gradebook::LastUpload;
use crate::lms::uploaded::Uploaded;

const FILE: &str = "last-run.json";

#[derive(Default, Serialize, Deserialize)]
pub struct LastRun {
    pub settings: Option<Settings>,
    /// The marks file, if `--marks` named one.
    pub marks: Option<PathBuf>,
    /// What `--assign` has said, in any run.
    pub assigned: Assigned,
    pub upload: Option<LastUpload>,
    pub uploaded: Uploaded,
}

impl LastRun {
    pub fn read(reports: &Path, item: &str) -> io::Result<Self> {
        Ok(read_json(&item_folder(reports, item).join(FILE))?.unwrap_or_default())
    }

    pub fn save(&self, reports: &Path, item: &str) -> io::Result<()> {
        write_json(&item_folder(reports, item).join(FILE), self)
    }
}
