//! The paths that a submission's build and command name.

use std::path::Path;

use itertools::Itertools;
use regex::{Captures, Regex};

use super::needed;
use crate::shell::{Commands, quoted};

impl Commands {
    /// Every word of the build and of the command.
    pub(super) fn words(&self) -> impl Iterator<Item = String> {
        let script =
            self.build.as_deref().unwrap_or_default().replace([';', '&', '|', '<', '>'], " ");
        shlex::split(&script).unwrap_or_default().into_iter().chain(self.run.iter().cloned())
    }

    /// Every file, folder or module name that the commands might refer to. `src/a.b` gives `src`,
    /// `a`, `b` and `a.b`.
    pub fn names(&self) -> Vec<String> {
        let words: Vec<_> = self.words().collect();
        let names = words.iter().flat_map(|word| word.split(['/', '\\', '=', ':']));
        names.flat_map(|name| name.split('.').chain([name])).map(String::from).collect()
    }

    /// Whether the commands contain the placeholder `{}`.
    pub fn takes_file(&self) -> bool {
        self.run.iter().chain(&self.build).any(|it| it.contains("{}"))
    }

    /// Fills in `{}` with a file, except where it stands for the folder, as in `{}/hw.py`.
    pub fn for_main_file(&self, file: &str) -> Self {
        let mut commands = self.clone();
        commands.replace("{}/", "./");
        commands.for_submission(file)
    }

    /// Replaces a text wherever it occurs.
    pub fn replace(&mut self, from: &str, to: &str) {
        self.run.iter_mut().for_each(|word| *word = word.replace(from, to));
        self.build = self.build.take().map(|script| script.replace(from, to));
    }

    /// Fills in `{}`.
    pub fn for_submission(&self, own: &str) -> Self {
        Self {
            build: self.build.as_ref().map(|script| script.replace("{}", &quoted([own]))),
            run: self.run.iter().map(|word| word.replace("{}", own)).collect(),
        }
    }

    /// The absolute paths in the commands, longest first. A file need not exist yet.
    pub(super) fn absolute_paths(&self) -> Vec<String> {
        let is_path = |text: &String| {
            let (path, folder) = (Path::new(text), Path::new(text).parent());
            let is_in_folder = folder.is_some_and(|it| it.parent().is_some() && it.is_dir());
            path.is_absolute()
                && !path.starts_with("/dev")
                && (is_in_folder || folder.is_some() && path.exists())
        };
        let paths = self.words().flat_map(|word| needed::paths_in(&word)).filter(is_path);
        paths.sorted_by_key(String::len).rev().collect()
    }

    /// These commands with `replace` applied to each absolute path.
    pub fn with_absolute_paths(&self, replace: impl Fn(&Path) -> String) -> Self {
        let pattern = self.absolute_paths().iter().map(|path| regex::escape(path)).join("|");
        let Some(Ok(paths)) = (!pattern.is_empty()).then(|| Regex::new(&pattern)) else {
            return self.clone();
        };
        let replaced =
            |text: &String| paths.replace_all(text, |it: &Captures| replace(it[0].as_ref())).into();
        Self {
            build: self.build.as_ref().map(replaced),
            run: self.run.iter().map(replaced).collect(),
        }
    }
}
