//! Rosters: whatever is accepted has students, each with a printable ID of their own.

#![no_main]

use std::collections::HashSet;

use bullpen_grader::lms::roster;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(roster) = roster::read(text, None) else { return };
    let ids: HashSet<_> = roster.entries.iter().map(|entry| &entry.student.id).collect();
    assert!(!ids.is_empty() && ids.len() == roster.entries.len());
    assert!(ids.iter().all(|id| !id.is_empty() && !id.contains(char::is_control)));
});
