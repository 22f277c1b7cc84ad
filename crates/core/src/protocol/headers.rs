//! What the headers of a class list mean. Each is given as [`plain`] writes it.

pub const ID: &[&str] =
    &["id", "studentid", "idnumber", "studentnumber", "studentno", "userid", "sid", "orgdefinedid"];
pub const SIS_ID: &[&str] = &["sisuserid"];
pub const FULL_NAME: &[&str] = &["name", "fullname", "studentname", "student"];
pub const FIRST_NAME: &[&str] = &["firstname", "givenname", "forename"];
pub const LAST_NAME: &[&str] = &["lastname", "surname", "familyname"];

/// A header without its letter case, spaces or punctuation.
pub fn plain(text: &str) -> String {
    text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}
