//! Keeps what was found in each submission, so that a second run grades only what changed.

use std::collections::HashMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::files::{OWN_FOLDER, read_json, remove_folder, write_atomically, write_json};
use crate::files::name_from;
use crate::{AverageTries, CannotGrade, Case, Findings, Verdict};

type Outcome = Arc<Result<Findings, CannotGrade>>;

pub struct Cache {
    /// One for each choice of cases, limits and wording.
    folder: PathBuf,
    pub seed: u64,
    /// The seed of each bot, by its submission's digest.
    bot_seeds: HashMap<String, u64>,
    reused: AtomicUsize,
    /// Identical files are graded once, so that chance cannot give them different marks.
    outcomes: Mutex<HashMap<Vec<u8>, Arc<OnceLock<Outcome>>>>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    verdicts: Vec<(String, Verdict)>,
    notes: Vec<String>,
    doubt: Option<String>,
    had_few_draws: bool,
    tries: Option<AverageTries>,
}

impl Cache {
    /// `settings` is all but the seed that a mark depends on. Unless `chosen`, the seed is that of
    /// the last run with these settings, or else `random`.
    pub fn open(
        reports: &Path,
        settings: &str,
        chosen: Option<u64>,
        random: u64,
        is_fresh: bool,
    ) -> io::Result<Self> {
        let name = hex(format!("{} {settings}", env!("CARGO_PKG_VERSION")).as_bytes());
        let folder = reports.join(OWN_FOLDER).join(name);
        if is_fresh {
            remove_folder(&folder)?;
        }
        fs::create_dir_all(&folder)?;
        let last = || fs::read_to_string(folder.join("seed")).ok()?.parse().ok();
        let seed = chosen.or_else(last).unwrap_or(random);
        write_atomically(&folder.join("seed"), seed.to_string().as_bytes())?;
        let (bot_seeds, reused, outcomes) = Default::default();
        Ok(Self { folder, seed, bot_seeds, reused, outcomes })
    }

    /// Reports show the seed, and the seed gives away the codes. So a bot that no earlier run has
    /// seen gets the `later` seed. With none, every bot gets the class's seed.
    pub fn seed_later_bots<'a>(
        &mut self,
        digests: impl Iterator<Item = &'a str>,
        later: Option<u64>,
    ) -> io::Result<()> {
        let path = self.folder.join("bot-seeds.json");
        self.bot_seeds = read_json(&path)?.filter(|_| later.is_some()).unwrap_or_default();
        let seed = later.filter(|_| !self.bot_seeds.is_empty()).unwrap_or(self.seed);
        for digest in digests {
            self.bot_seeds.entry(digest.into()).or_insert(seed);
        }
        write_json(&path, &self.bot_seeds)
    }

    pub fn seed_of(&self, digest: &str) -> u64 {
        self.bot_seeds.get(digest).copied().unwrap_or(self.seed)
    }

    /// How many outcomes came from an earlier run.
    pub fn reused(&self) -> usize {
        self.reused.load(Ordering::Relaxed)
    }

    /// What could not be graded is tried again by the next run, which may have the missing compiler.
    pub fn get_or_grade(
        &self,
        (seed, fingerprint): (u64, &[u8]),
        cases: &[Case],
        grade: impl FnOnce() -> Result<Findings, CannotGrade>,
    ) -> Outcome {
        let key = [&seed.to_le_bytes(), fingerprint].concat();
        let path = self.folder.join(hex(&key));
        let slot = self.outcomes.lock().map(|mut all| Arc::clone(all.entry(key).or_default()));
        let find = || {
            if let Some(findings) = load(&path, cases) {
                self.reused.fetch_add(1, Ordering::Relaxed);
                return Ok(findings);
            }
            // If it cannot be kept, the next run grades it again.
            grade().inspect(|findings| drop(save(&path, findings)))
        };
        Arc::clone(slot.unwrap_or_default().get_or_init(|| Arc::new(find())))
    }
}

fn load(path: &Path, cases: &[Case]) -> Option<Findings> {
    let Stored { verdicts, notes, doubt, had_few_draws, tries } = read_json(path).ok()??;
    let with_case = |(name, verdict)| Some((*cases.iter().find(|it| it.name == name)?, verdict));
    let verdicts = verdicts.into_iter().map(with_case).collect::<Option<_>>()?;
    Some(Findings { verdicts, notes, doubt, had_few_draws, tries })
}

fn save(path: &Path, findings: &Findings) -> io::Result<()> {
    let Findings { ref verdicts, ref notes, ref doubt, had_few_draws, tries } = *findings;
    let verdicts =
        verdicts.iter().map(|(case, verdict)| (case.name.into(), verdict.clone())).collect();
    write_json(
        path,
        &Stored { verdicts, notes: notes.clone(), doubt: doubt.clone(), had_few_draws, tries },
    )
}

fn hex(bytes: &[u8]) -> String {
    name_from(&Sha256::digest(bytes))
}
