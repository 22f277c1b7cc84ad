//! From what a student handed in to files and commands that can be graded.

use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use sha2::{Digest, Sha256};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::language::{SourceFile, Toolchain, is_source};
use super::toolchain::{Hints, Repair, sources};
use super::{CannotGrade, Commands, Source, quoted, toolchain};
use crate::handouts::Handouts;
use crate::lms::download::LeftOut;

const MAX_NAMES_SHOWN: usize = 8;

/// What is the same for every submission.
pub struct Preparation<'a> {
    /// The teacher's own, or none if they are to be chosen.
    pub commands: Option<Commands>,
    pub hints: Hints,
    /// What a chosen command ends with.
    pub arguments: &'a [&'a str],
    pub handouts: &'a Handouts,
}

pub struct Prepared {
    pub source: Source,
    /// With `{}` filled in.
    pub commands: Commands,
    pub remarks: Remarks,
    /// What to supply if the build that the grader chose fails.
    pub repair: Option<Repair>,
    /// The sources that make up the program, if the grader chose it among the files.
    pub parts: Option<Vec<SourceFile>>,
    /// Holds the files, if they were unpacked.
    _folder: Option<TempDir>,
}

/// What a report says about the files.
#[derive(Clone, Debug, Default)]
pub struct Remarks {
    pub notes: Vec<String>,
    /// Reasons for a person to look.
    pub doubts: Vec<String>,
    /// A reason to look only if marks are lost.
    pub doubt_if_faulty: Option<String>,
}

impl Prepared {
    /// For files that are graded as they lie.
    pub fn in_place(source: Source, commands: &Commands) -> Self {
        let commands = commands.for_submission(&source.placeholder());
        Self {
            source,
            commands,
            remarks: Remarks::default(),
            repair: None,
            parts: None,
            _folder: None,
        }
    }

    /// The same for two submissions with the same sources of their own, whatever they are called.
    pub fn contents(&self, handouts: &Handouts) -> Option<Vec<u8>> {
        let sources = sources::read(self.source.path()).ok()?;
        let texts =
            sources.iter().filter(|it| handouts.is_own_work(it) && !it.text.trim().is_empty());
        let digests = texts.map(|it| Sha256::digest(&it.text).to_vec()).sorted().dedup().concat();
        if sources.is_empty() { self.source.digest().ok() } else { Some(digests) }
            .filter(|it| !it.is_empty())
    }
}

impl Preparation<'_> {
    /// A student's own folder or file, if it can be graded without being unpacked.
    pub fn in_place(&self, place: &Path) -> Option<Prepared> {
        let commands = self.commands.as_ref()?;
        let source = match place.is_dir() {
            true if inner_folder(place, &commands.names()) != place => return None,
            true if runs_no_file(commands, place) => return None,
            true => Source::Folder(place.into()),
            false => Source::File(place.into()),
        };
        Some(Prepared::in_place(source, commands))
    }

    /// `unpack` writes the files into an empty folder.
    pub fn unpacked(
        &self,
        unpack: impl FnOnce(&Path) -> io::Result<LeftOut>,
    ) -> Result<Prepared, CannotGrade> {
        let outer = TempDir::with_prefix("bullpen-")?;
        let LeftOut { documents, unread } = unpack(outer.path()).map_err(CannotGrade::Unpack)?;
        let words = self.commands.as_ref().map(Commands::names).unwrap_or_default();
        let folder = inner_folder(outer.path(), &words);
        let mut sources = sources::read(&folder).map_err(CannotGrade::Unpack)?;
        let handed_out = &self.handouts.sources;
        let wanted =
            handed_out.iter().flat_map(|it| it.needs.iter().cloned().chain([it.name().into()]));
        let wanted = words.iter().cloned().chain(wanted).collect_vec();
        let mut remarks = Remarks {
            notes: sources::rename(&folder, &mut sources, &wanted)?,
            ..Remarks::default()
        };
        sources.retain(|it| self.handouts.is_own_work(it));
        sources.extend(handed_out.iter().cloned());
        if !documents.is_empty() {
            remarks
                .notes
                .push(format!("Also handed in, and not marked here: {}.", listed(&documents)));
        }
        if !unread.is_empty() {
            remarks
                .doubts
                .push(format!("only zips are opened and no link is followed: {}", listed(&unread)));
        }
        let files = files_in(&folder).collect_vec();
        let no_program = || {
            let names = files.iter().map(|file| {
                let remark =
                    if self.handouts.replaces(file) { " (replaced by the course's)" } else { "" };
                format!("{}{remark}", file.file_name().unwrap_or_default().display())
            });
            CannotGrade::NoProgram(listed(
                &names.chain(documents.clone()).chain(unread.clone()).collect_vec(),
            ))
        };
        let lone = files.iter().exactly_one().ok().filter(|it| it.parent() == Some(&folder));
        let takes_file = self.commands.as_ref().is_none_or(Commands::takes_file);
        let source = match lone {
            _ if files.is_empty() => return Err(no_program()),
            Some(file) if takes_file => Source::File(file.clone()),
            _ => Source::Folder(folder),
        };
        let (mut repair, mut parts) = (None, None);
        let commands = match &self.commands {
            Some(commands) if !takes_file || lone.is_some() => commands.clone(),
            Some(commands) => match self.choose(&sources, &mut remarks) {
                Some(choice) => commands.for_main_file(&format!("./{}", choice.main.path)),
                None => commands.clone(),
            },
            None => {
                let choice = self.choose(&sources, &mut remarks).ok_or_else(no_program)?;
                repair = choice.repair();
                parts = Some(choice.parts().filter(|it| !it.is_handout).cloned().collect());
                let mut commands = choice.commands(lone.is_some());
                commands.run.extend(self.arguments.iter().map(|&it| it.into()));
                commands
            }
        };
        let commands = commands.for_main_file(&source.placeholder());
        if self.commands.is_none() {
            remarks.notes.extend(commands.build.iter().map(|it| format!("Built with: {it}")));
            remarks
                .notes
                .push(format!("Run with: {}", quoted(commands.run.iter().map(String::as_str))));
        }
        Ok(Prepared { source, commands, remarks, repair, parts, _folder: Some(outer) })
    }

    fn choose<'s>(
        &self,
        sources: &'s [SourceFile],
        remarks: &mut Remarks,
    ) -> Option<toolchain::Choice<'s>> {
        let choice = toolchain::choose(sources, self.hints)?;
        let main = &choice.main.path;
        if !choice.rivals.is_empty() {
            let rivals = listed(&choice.rivals.iter().map(|it| it.path.clone()).collect_vec());
            remarks.doubts.push(format!("{main} was graded, but the program may be {rivals}"));
        } else if sources.iter().any(|it| !it.is_handout && it.path != *main) {
            remarks.notes.push(format!("The program starts in {main}."));
            let others = choice.passed_over.iter().map(|it| it.path.clone()).collect_vec();
            remarks.doubt_if_faulty = (!others.is_empty()).then(|| {
                format!("{main} was graded by its name, but the program may be {}", listed(&others))
            });
        }
        Some(choice)
    }
}

/// Whether the command is as in `python3 {}`, and the folder is not one that such a tool can run.
fn runs_no_file(commands: &Commands, folder: &Path) -> bool {
    let entries = commands.run.first().and_then(|it| Toolchain::of(it)?.0.folder_entries);
    entries.is_some_and(|entries| !entries.iter().any(|it| folder.join(it).exists()))
        && commands.run.iter().skip(1).find(|it| !it.starts_with('-')).is_some_and(|it| it == "{}")
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let entries =
        entries.filter_entry(|it| it.depth() == 0 || it.file_name() != "__MACOSX").flatten();
    entries.filter(|it| !it.file_type().is_dir()).map(walkdir::DirEntry::into_path)
}

/// The innermost folder that holds the whole program, unless one of the `words` leads into it.
fn inner_folder(outer: &Path, words: &[String]) -> PathBuf {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let is_program = |path: &PathBuf| {
        let name = name(path);
        is_source(&name)
            || Toolchain::all().any(|it| it.build_files.contains(&&*name))
            || words.contains(&name)
    };
    let (program, rest): (Vec<_>, Vec<_>) = files_in(outer).partition(is_program);
    let files = if program.is_empty() { rest } else { program };
    let mut folder = outer.to_owned();
    while let Ok(Some(part)) = files
        .iter()
        .map(|it| it.parent()?.strip_prefix(&folder).ok()?.iter().next())
        .all_equal_value()
        && !words.contains(&name(part.as_ref()))
    {
        folder = folder.join(part);
    }
    folder
}

pub fn listed(names: &[String]) -> String {
    match names.len().checked_sub(MAX_NAMES_SHOWN) {
        _ if names.is_empty() => "no files at all".into(),
        Some(more @ 1..) => format!("{} and {more} more", names[..MAX_NAMES_SHOWN].join(", ")),
        _ => names.join(", "),
    }
}
