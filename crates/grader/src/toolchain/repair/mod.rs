//! A second build for a program whose header lines suit Visual Studio or a Mac, and not GCC.
//!
//! It is tried only after the usual build has failed, so it cannot change a program that builds. It
//! adds headers and edits no source, so a real error is still reported at its own line.

mod includes;
mod names;

use std::path::Path;
use std::{fs, io};

use itertools::Itertools;
use tempfile::TempDir;

use crate::language::SourceFile;
use crate::{CannotGrade, Commands, Findings, quoted};

/// The most headers and options to supply. No homework needs this many, and each may be a file to
/// write.
const MAX_SUPPLIES: usize = 100;

#[derive(Debug)]
pub struct Repair(Vec<Supply>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Supply {
    /// How the report describes this supply.
    description: String,
    means: Means,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Means {
    /// A header that the compiler finds if there is no other of that name.
    Header { name: String, text: String },
    /// Options for the compiler.
    Options(String),
}

impl Repair {
    /// Returns `None` if these files lack nothing that can be supplied.
    pub(super) fn new(files: &[&SourceFile], is_cpp: bool) -> Option<Self> {
        let supplies = includes::supplies(files).chain(names::supplies(files, is_cpp));
        let supplies = supplies.unique().take(MAX_SUPPLIES).collect_vec();
        (!supplies.is_empty()).then_some(Self(supplies))
    }

    /// Grades again with the supplies added to the build, and lists them in the findings or the
    /// error.
    pub fn retry(
        &self,
        commands: &Commands,
        grade: impl FnOnce(&Commands) -> Result<Findings, CannotGrade>,
    ) -> Result<Findings, CannotGrade> {
        let folder = TempDir::with_prefix("bullpen-supplied-")?;
        let options = self.write(folder.path())?;
        let build = commands.build.as_ref().map(|it| format!("{it} {options}"));
        let note = format!(
            "It did not build as it was, so it was built again with these supplied: {}.",
            self.0.iter().map(|it| &it.description).join(", ")
        );
        match grade(&Commands { build, run: commands.run.clone() }) {
            Ok(mut findings) => {
                findings.notes.insert(0, note);
                Ok(findings)
            }
            Err(CannotGrade::Build(why)) => Err(CannotGrade::Build(format!("{why}\n{note}"))),
            Err(other) => Err(other),
        }
    }

    /// Writes the headers into an empty folder, and returns the compiler's options.
    fn write(&self, folder: &Path) -> io::Result<String> {
        let mut options = quoted(["-iquote", ".", "-idirafter", &folder.to_string_lossy()]);
        for supply in &self.0 {
            match &supply.means {
                Means::Header { name, text } => {
                    let path = folder.join(name);
                    fs::create_dir_all(path.parent().unwrap_or(folder))?;
                    fs::write(path, text)?;
                }
                Means::Options(more) => options = format!("{options} {more}"),
            }
        }
        Ok(options)
    }
}
