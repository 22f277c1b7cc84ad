//! Gives a run its own clock, through libfaketime. Most students seed their generator from the
//! clock, so runs in the same second would otherwise all draw the same code.

use std::collections::BTreeMap;
use std::env;

/// Where systems install the library. A toolchain on `PATH` may have it too.
const SYSTEM_FOLDERS: [&str; 4] =
    ["/usr/lib/*-linux-*", "/usr/lib64", "/usr/lib", "/usr/local/lib"];
const LIBRARY: &str = "faketime/libfaketime.so.1";

pub struct FakeClock {
    preload: String,
}

impl FakeClock {
    /// Looks for libfaketime. `variables` is the submissions' environment. If that already sets
    /// `LD_PRELOAD`, this returns `None` so as not to replace it.
    pub fn find(variables: &BTreeMap<String, String>) -> Option<Self> {
        let search = env::split_paths(variables.get("PATH")?);
        let beside = search.map(|folder| folder.with_file_name("lib").display().to_string());
        let folders = SYSTEM_FOLDERS.map(String::from).into_iter().chain(beside);
        let mut found =
            folders.flat_map(|it| glob::glob(&format!("{it}/{LIBRARY}"))).flatten().flatten();
        let library = found.next().filter(|_| !variables.contains_key("LD_PRELOAD"))?;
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
