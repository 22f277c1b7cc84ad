//! Who a download says that a submission is from.

use serde::{Deserialize, Serialize};

/// A student as a download gives them. Everything but the ID may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Author {
    /// An ID that is unique within the download. If no LMS's layout was recognised, this is the
    /// name of the student's folder or file.
    pub id: String,
    pub name: String,
    pub email: String,
    /// What else the ID may be, if the path can be read in several ways.
    pub other_ids: Vec<String>,
    /// The prefix that every ID in the download shares, such as `hw5-` in `hw5-zoeli`.
    pub title: String,
}

impl Author {
    pub fn new(id: &str, name: &str) -> Self {
        Self { id: id.into(), name: name.into(), ..Self::default() }
    }
}
