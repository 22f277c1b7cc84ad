//! Reads a teacher's folder of inputs and right outputs.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use bullpen_core::protocol::pattern;
use itertools::Itertools;
use regex::{Captures, Regex};
use sha2::{Digest, Sha256};

use crate::{Case, files};

const MAX_CASES: usize = 10_000;
const MAX_BYTES: usize = 256 << 20;

/// Matches the name of a case's file, with any `.txt` that an editor added.
static FILE_NAME: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?is)^(?<case>[^.].*)\.(?:(?<input>in)|out|ans)(?:\.txt)?$"));
static NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern("[0-9]+"));

/// The cases, in the order of their names, in which `2` comes before `10`.
#[derive(Default)]
pub struct CaseFolder(Vec<CaseFiles>);

pub(super) struct CaseFiles {
    name: String,
    pub input: String,
    pub answer: String,
}

/// A file that belongs to a case.
struct Found {
    case: String,
    is_input: bool,
    path: PathBuf,
}

impl CaseFolder {
    pub fn read(folder: &Path) -> Result<Self> {
        ensure!(
            !folder.is_file(),
            "it is a file. Give the folder of cases first, and then your program"
        );
        let paths: Vec<_> = folder.read_dir()?.map_ok(|it| it.path()).try_collect()?;
        let found = paths.iter().sorted().filter_map(|it| Found::at(it));
        let groups = found.into_group_map_by(|it| it.case.to_lowercase());
        ensure!(groups.len() <= MAX_CASES, "it holds over {MAX_CASES} cases");
        let in_order = groups.into_iter().sorted_by_cached_key(|(name, _)| {
            let padded = NUMBER.replace_all(name, |it: &Captures| format!("{:0>20}", &it[0]));
            (padded.into_owned(), name.clone())
        });
        let (mut cases, mut bytes) = (Vec::new(), 0);
        // `a.out` on its own is a compiler's output.
        let is_built = |group: &[Found]| matches!(group, [it] if it.path.ends_with("a.out"));
        for (_, group) in in_order.filter(|it| !is_built(&it.1)) {
            let case = CaseFiles::read(&group)?;
            bytes += case.input.len() + case.answer.len();
            ensure!(bytes <= MAX_BYTES, "its cases come to over {} MiB", MAX_BYTES >> 20);
            cases.push(case);
        }
        ensure!(
            !cases.is_empty(),
            "it holds no case. A case is two files in that folder itself, such as 1.in and 1.out"
        );
        Ok(Self(cases))
    }

    pub fn cases(&self) -> Vec<Case> {
        self.0.iter().map(|it| Case::named(&it.name, 1.0, "The expected output")).collect()
    }

    pub(super) fn get(&self, name: &str) -> Option<&CaseFiles> {
        self.0.iter().find(|it| it.name == name)
    }

    /// The name and the text of each file, for a copy of the folder.
    pub fn files(&self) -> impl Iterator<Item = (String, &str)> {
        self.0.iter().flat_map(|CaseFiles { name, input, answer }| {
            [(format!("{name}.in"), &**input), (format!("{name}.out"), &**answer)]
        })
    }

    /// Changes whenever a case does.
    pub fn digest(&self) -> String {
        let mut digest = Sha256::new();
        for (name, text) in self.files() {
            digest.update(Sha256::digest(name));
            digest.update(Sha256::digest(text));
        }
        files::name_from(&digest.finalize())
    }

    /// Whether a file is a copy of one of the answers.
    pub fn is_answer(&self, path: &Path) -> bool {
        Found::at(path).filter(|it| !it.is_input).is_some_and(|found| {
            let case = self.0.iter().find(|it| it.name.to_lowercase() == found.case.to_lowercase());
            case.is_some_and(|case| found.text().is_ok_and(|text| text == case.answer))
        })
    }
}

impl CaseFiles {
    /// `group` has all the files of one case.
    fn read(group: &[Found]) -> Result<Self> {
        let (inputs, answers): (Vec<_>, Vec<_>) = group.iter().partition(|it| it.is_input);
        let names = |files: &[&Found]| files.iter().map(|it| it.name()).join(" and ");
        let name = inputs.iter().chain(&answers).next().map_or("", |it| &it.case);
        let input = match inputs[..] {
            [input] => input.text()?,
            [] => bail!("{} has no input. Add {name}.in, even if it is empty", names(&answers)),
            _ => bail!("{} are inputs for the same case. Rename one", names(&inputs)),
        };
        let texts: Vec<_> = answers.iter().map(|it| it.text()).try_collect()?;
        let mut texts = texts.into_iter().dedup();
        let answer = texts.next().with_context(|| {
            format!("{} has no right output. Add {name}.out or {name}.ans", names(&inputs))
        })?;
        ensure!(texts.next().is_none(), "{} differ. Remove the wrong one", names(&answers));
        Ok(Self { name: name.into(), input, answer })
    }
}

impl Found {
    fn at(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy();
        let parts = FILE_NAME.captures(&name)?;
        let is_input = parts.name("input").is_some();
        Some(Self { case: parts["case"].into(), is_input, path: path.into() })
    }

    fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().display().to_string()
    }

    /// The same whichever system or editor saved the file.
    fn text(&self) -> Result<String> {
        let bytes = files::read(&self.path)?;
        let (text, _, has_errors) = encoding_rs::UTF_8.decode(&bytes);
        ensure!(
            !has_errors && !text.contains('\0'),
            "{} is not in UTF-8. Save it as UTF-8",
            self.name()
        );
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    }
}
