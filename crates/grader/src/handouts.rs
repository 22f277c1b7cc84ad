//! `--with`: the course's own files, which go into every submission's copy.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::files;
use crate::language::{SourceFile, is_source};
use crate::lms::download::is_clutter;
use crate::workspace::Workspace;

const MAX_FILES: usize = 10_000;
const MAX_BYTES: usize = 256 << 20;

#[derive(Default)]
pub struct Handouts {
    /// What each file or folder that was given is called in a copy.
    pub names: Vec<String>,
    pub files: Vec<Handout>,
    /// Those of the files that are source code.
    pub sources: Vec<SourceFile>,
    /// Changes whenever one of the files does.
    pub digest: String,
}

pub struct Handout {
    /// Its path in a copy, with `/` between the parts.
    pub path: String,
    pub original: PathBuf,
    digest: String,
}

impl Handouts {
    /// A folder is refused if it holds anything `private`.
    pub fn read(given: &[PathBuf], private: &[&PathBuf]) -> Result<Self> {
        let mut all = Self::default();
        for path in given {
            all.add(path, private)
                .with_context(|| format!("cannot use --with {}", path.display()))?;
        }
        let (mut digest, mut size) = (Sha256::new(), 0);
        for Handout { path, original, digest: own } in &mut all.files {
            let bytes = files::read(original)?;
            size += bytes.len();
            ensure!(size <= MAX_BYTES, "the files for --with come to over {} MiB", MAX_BYTES >> 20);
            *own = files::name_from(
                &Sha256::new_with_prefix(Sha256::digest(&*path)).chain_update(bytes).finalize(),
            );
            digest.update(&*own);
            let source = SourceFile::read(original, path.clone())?;
            all.sources.extend(source.map(SourceFile::into_handout));
        }
        Ok(Self { digest: files::name_from(&digest.finalize()), ..all })
    }

    fn add(&mut self, given: &Path, private: &[&PathBuf]) -> Result<()> {
        let real = given.canonicalize()?;
        let is_inside =
            |path: &&&PathBuf| path.canonicalize().is_ok_and(|it| it.starts_with(&real));
        if let Some(path) = private.iter().find(is_inside) {
            bail!("every submission could then read {}", path.display());
        }
        let name = given.file_name().or(real.file_name()).context("it has no name")?;
        let name = name.display().to_string();
        ensure!(!self.names.contains(&name), "another file for --with is called {name} too");
        let entries = WalkDir::new(given).follow_links(true).sort_by_file_name().into_iter();
        for entry in entries
            .filter_entry(|it| it.depth() == 0 || !is_clutter(&it.file_name().to_string_lossy()))
        {
            let original = entry?.into_path();
            if original.is_file() {
                let inner = original.strip_prefix(given)?.iter().map(|it| it.display().to_string());
                let path = [name.clone()].into_iter().chain(inner).join("/");
                self.files.push(Handout { path, original, digest: String::new() });
                ensure!(self.files.len() <= MAX_FILES, "that makes over {MAX_FILES} files");
            }
        }
        ensure!(
            self.files.iter().any(|it| Path::new(&it.path).starts_with(&name)),
            "it holds no file"
        );
        self.names.push(name);
        Ok(())
    }

    /// Changes whenever the file or the folder that is called `name` does.
    pub fn digest_of(&self, name: &str) -> String {
        self.files
            .iter()
            .filter(|it| Path::new(&it.path).starts_with(name))
            .map(|it| &it.digest)
            .join("")
    }

    /// Whether a student's file has the name of a handout, which then takes its place.
    pub fn replaces(&self, path: &Path) -> bool {
        self.files.iter().any(|it| path.ends_with(&it.path))
    }

    /// Whether a source that was handed in is the student's own work, and no copy of a handout.
    pub fn is_own_work(&self, source: &SourceFile) -> bool {
        let is_same = |it: &SourceFile| it.text.lines().eq(source.text.lines());
        !self.replaces(source.path.as_ref()) && !self.sources.iter().any(is_same)
    }

    /// Puts each file where the commands run, beside the script that they run, and in place of
    /// each file of its name. Returns the handouts of which the student had another version.
    pub fn put_into(&self, workspace: &mut Workspace) -> io::Result<Vec<&Handout>> {
        let (own, mut changed) = (workspace.files(), Vec::new());
        let scripts =
            own.iter().filter(|it| workspace.runs(it) && is_source(&it.to_string_lossy()));
        let folders = scripts.filter_map(|it| it.parent()).map(Path::to_owned);
        let folders = folders.chain([workspace.folder()]).collect_vec();
        let text = |path: &Path| fs::read(path).map(|it| files::decode(&it).replace('\r', "")).ok();
        for handout in &self.files {
            let namesakes = own.iter().filter(|it| it.ends_with(&handout.path)).cloned();
            if namesakes.clone().any(|it| text(&it) != text(&handout.original)) {
                changed.push(handout);
            }
            for place in folders.iter().map(|it| it.join(&handout.path)).chain(namesakes).unique() {
                workspace.put(&handout.original, &place)?;
            }
        }
        Ok(changed)
    }
}
