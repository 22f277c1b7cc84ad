//! Gives a run its own clock, through libfaketime. Most students seed their generator from the
//! clock, so runs in the same second would otherwise all draw the same code.

use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;

/// Where systems install the library. A toolchain on `PATH` may have it too.
const SYSTEM_FOLDERS: [&str; 4] =
    ["/usr/lib/*-linux-*", "/usr/lib64", "/usr/lib", "/usr/local/lib"];
/// Debian, Arch and Alpine give the library a folder of its own. Fedora does not.
const LIBRARY: [&str; 2] = ["faketime/libfaketime.so.1", "libfaketime.so.1"];

pub struct FakeClock {
    preload: String,
}

impl FakeClock {
    /// Looks for libfaketime. `variables` is the submissions' environment. If that already sets
    /// `LD_PRELOAD`, this returns `None` so as not to replace it.
    pub fn find(variables: &BTreeMap<String, String>) -> Option<Self> {
        let search = env::split_paths(variables.get("PATH")?);
        let beside = search
            .map(|folder| glob::Pattern::escape(&folder.with_file_name("lib").to_string_lossy()));
        let folders = SYSTEM_FOLDERS.map(String::from).into_iter().chain(beside);
        let library = library_in(folders).filter(|_| !variables.contains_key("LD_PRELOAD"))?;
        Some(Self { preload: library.display().to_string() })
    }

    /// The variables that put a run's date forward, and leave its timers and its files' times
    /// alone.
    pub fn variables(&self, seconds: u32) -> [(String, String); 7] {
        [
            ("LD_PRELOAD", &*self.preload),
            ("FAKETIME", &format!("+{seconds}")),
            ("FAKETIME_DONT_FAKE_MONOTONIC", "1"),
            ("FAKETIME_FORCE_MONOTONIC_FIX", "0"),
            ("FAKETIME_DISABLE_SHM", "1"),
            ("NO_FAKE_STAT", "1"),
            // AddressSanitizer otherwise refuses to start behind another library.
            ("ASAN_OPTIONS", "verify_asan_link_order=0"),
        ]
        .map(|(name, value)| (name.into(), value.into()))
    }

    /// Removes what the library leaves when an unconfined process is killed.
    #[cfg(unix)]
    pub fn clean_up(process: u32) {
        for name in ["faketime_shm", "sem.faketime_sem"] {
            // Most runs leave nothing.
            std::fs::remove_file(format!("/dev/shm/{name}_{process}")).ok();
        }
    }
}

/// The first copy of the library in the folders that these patterns match.
fn library_in(folders: impl Iterator<Item = String>) -> Option<PathBuf> {
    let patterns = folders.flat_map(|folder| LIBRARY.map(|name| format!("{folder}/{name}")));
    patterns.flat_map(|it| glob::glob(&it)).flatten().flatten().next()
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_library_is_found_where_each_system_puts_it() {
        for folder in [
            "usr/lib64",
            "usr/lib64/faketime",
            "usr/lib/faketime",
            "usr/lib/aarch64-linux-gnu/faketime",
            "usr/lib/arm-linux-gnueabihf/faketime",
        ] {
            let root = tempfile::tempdir().unwrap();
            let library = root.path().join(folder).join("libfaketime.so.1");
            fs::create_dir_all(root.path().join(folder)).unwrap();
            fs::write(&library, "").unwrap();
            let folders = SYSTEM_FOLDERS.iter().map(|it| format!("{}{it}", root.path().display()));
            assert_eq!(library_in(folders), Some(library));
        }
    }
}
