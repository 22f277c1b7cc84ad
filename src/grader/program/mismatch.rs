//! How what a program printed can differ from what was expected.

#[derive(Debug, PartialEq, Eq)]
pub enum Mismatch {
    Wrong(String),
    /// Something has not appeared, and might yet.
    Missing(String),
    /// Like `Missing`, but there is other text in its place.
    Unclear(String),
}
