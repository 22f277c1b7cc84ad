//! What a run's marks depend on, so that the next run can tell what was forgotten or changed.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::files::name_from;
use crate::prepare::listed;

#[derive(Default, Serialize, Deserialize)]
pub struct Settings {
    /// Such as `grade program`.
    pub command: String,
    /// Each option that was given, by its name.
    options: BTreeMap<String, Setting>,
    /// Each case's files, by the case's name.
    cases: BTreeMap<String, Setting>,
    /// What `--case` named.
    pub only: Vec<String>,
    /// The folder of cases as it was typed, if it is all that names the item.
    pub folder: Option<String>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Setting {
    /// How a message names it.
    shown: String,
    /// Of its value, which may be large or secret.
    digest: String,
}

impl Setting {
    fn new(shown: String, value: &[u8]) -> Self {
        Self { shown, digest: name_from(&Sha256::digest(value)) }
    }
}

impl Settings {
    pub fn add_option(&mut self, name: &str, typed: &str, value: impl AsRef<[u8]>) {
        self.options.insert(name.into(), Setting::new(typed.into(), value.as_ref()));
    }

    pub fn add_case_file(&mut self, name: &str, text: &str) {
        self.cases.insert(name.into(), Setting::new(name.into(), text.as_bytes()));
    }

    /// Refuses a run that lacks an option of the `last` one, or leaves out cases that it had.
    pub fn require_all_of(&self, last: &Self) -> Result<()> {
        ensure!(
            self.command == last.command,
            "nothing was graded, because this item was graded with \"{}\" last time.\n\
             If it is a new homework, name it with --item. If it is the same homework, add \
             --forget-options",
            last.command
        );
        if let Some((now, then)) = self.folder.as_ref().zip(last.folder.as_ref()) {
            ensure!(
                now == then || self.cases == last.cases,
                "nothing was graded, because {now} has the same name as {then}, but other cases.\n\
                 If it is a new homework, name it with --item. If it is the same homework, add \
                 --forget-options"
            );
        }
        let missing = last.options.iter().filter(|it| !self.options.contains_key(it.0));
        let missing = missing.map(|it| &it.1.shown).join(" ");
        ensure!(
            missing.is_empty(),
            "nothing was graded, because the last run had options that this one lacks: {missing}\n\
             Add them again. If you mean to grade without them, add --forget-options"
        );
        ensure!(
            self.only.is_empty() || !last.only.is_empty(),
            "nothing was graded, because --case would replace the class's marks with marks for \
             only some of the cases.\nTo try a case, choose another --reports folder and leave out \
             --upload. If you mean to replace the marks, add --forget-options"
        );
        Ok(())
    }

    /// Says what differs from the `last` run, if anything does.
    pub fn changes_since(&self, last: &Self) -> Option<String> {
        let changed = |now: &BTreeMap<String, Setting>, then: &BTreeMap<String, Setting>| {
            let differs = |name: &&String| {
                now.get(*name).map(|it| &it.digest) != then.get(*name).map(|it| &it.digest)
            };
            let names = now.keys().chain(then.keys()).unique().filter(differs);
            let describe = |name: &String| match now.get(name) {
                Some(setting) => setting.shown.clone(),
                None => format!("{name} is gone"),
            };
            names.map(describe).collect_vec()
        };
        let mut all = changed(&self.options, &last.options);
        all.extend((self.only != last.only).then(|| "--case".into()));
        all.extend(changed(&self.cases, &last.cases));
        (!all.is_empty()).then(|| {
            format!("Changed since the last run: {}. Marks may have changed too.", listed(&all))
        })
    }
}
