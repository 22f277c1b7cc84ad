//! Grades one submission of a class, and leaves its unpacked files among the reports.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::homework::Homework;
use super::plan::Plan;
use super::toolchain_check;
use crate::class::documents::EarlierDocuments;
use crate::class::sources::{CASES, HANDOUTS, Sources, files_in};
use crate::class::{Cache, Graded, Work};
use crate::files::write;
use crate::{CannotGrade, Prepared};

pub struct Marker<'a> {
    pub plan: &'a Plan<'a>,
    pub cache: &'a Cache,
    pub sources: &'a Sources,
    /// Whether the documents of earlier downloads are dropped.
    pub forgets_earlier: bool,
}

impl Marker<'_> {
    /// `name` is that of the student's folder of sources.
    pub fn grade(&self, work: &Work, name: &str) -> Result<Graded> {
        let (Self { plan, cache, .. }, submission) = (self, work.submission);
        plan.machine.require_running()?;
        let (earlier, cannot_keep) =
            (EarlierDocuments::of(self.sources, name), "cannot keep a student's files");
        match self.forgets_earlier {
            true => earlier.forget().context(cannot_keep)?,
            false => earlier.take_from(&self.sources.path(name)).context(cannot_keep)?,
        }
        let folder = self.sources.replace(name).context(cannot_keep)?;
        let prepared = self.prepare(work, &folder);
        let files = files_in(&folder);
        let prepared = prepared.and_then(|it| self.copy_rubric(&it, &folder).map(|()| it));
        let earlier_documents = earlier.not_replaced(work, &folder).context(cannot_keep)?;
        let contents = prepared.as_ref().ok().and_then(|it| it.contents(&plan.homework.handouts));
        let seed = cache.seed_of(&submission.digest);
        let mut report = plan.report(prepared, seed, |prepared| {
            // Findings from runs that a signal cut short must not reach the cache.
            let grade = || {
                toolchain_check::grade(plan, prepared, seed)
                    .and_then(|it| plan.machine.require_running().map(|()| it))
            };
            match plan.machine.fingerprint(&prepared.source, &prepared.commands) {
                Ok(fingerprint) => {
                    cache.get_or_grade((seed, &fingerprint), &plan.homework.cases, grade)
                }
                Err(error) => Arc::new(Err(CannotGrade::Copy(error))),
            }
        });
        plan.machine.require_running()?;
        let attempts = submission.attempts;
        if submission.may_be_earlier {
            let doubt = format!(
                "the times or numbers of {attempts} attempts do not tell which is the latest"
            );
            report.remarks.doubts.push(doubt);
        } else if attempts > 1 {
            report.remarks.notes.insert(0, format!("This is the latest of {attempts} attempts."));
        }
        Ok(Graded { report, contents, files, earlier_documents })
    }

    /// Keeps the cases and the handouts that every report's "To repeat it" names.
    pub fn keep_course_files(&self) -> Result<()> {
        let Homework { folder, handouts, .. } = &self.plan.homework;
        let (cases, with) = (self.sources.path(CASES), self.sources.path(HANDOUTS));
        folder.files().try_for_each(|(name, text)| write(&cases.join(name), text))?;
        for handout in &handouts.files {
            let copy = with.join(&handout.path);
            fs::create_dir_all(copy.parent().unwrap_or(&with))?;
            fs::copy(&handout.original, copy)?;
        }
        Ok(())
    }

    /// Also fills `folder` with the student's program and documents.
    fn prepare(&self, work: &Work, folder: &Path) -> Result<Prepared, CannotGrade> {
        let (Work { download, submission, .. }, plan) = (work, self.plan);
        let preparation = plan.preparation();
        let place = submission.place.as_deref().filter(|_| !submission.has_only_zips());
        let unpack = |to: &Path| download.unpack(submission, to, Some(folder));
        let prepared = match place.and_then(|it| preparation.in_place(it)) {
            Some(prepared) => prepared,
            None => preparation.unpacked(unpack).inspect_err(|error| {
                // A person will want to see what was handed in. The report already names the error.
                if matches!(error, CannotGrade::NoProgram(_)) {
                    drop(download.unpack(submission, folder, None));
                }
            })?,
        };
        plan.machine
            .copy(&prepared.source, &prepared.commands, folder)
            .map_err(CannotGrade::Copy)?;
        Ok(prepared)
    }

    /// The report's "To repeat it" needs the rubric in the student's folder.
    fn copy_rubric(&self, prepared: &Prepared, folder: &Path) -> Result<(), CannotGrade> {
        if let Some(rubric) = &self.plan.args.common().rubric {
            let copy = folder.join(prepared.source.short_path(rubric));
            // Whatever the student has under that name could be a link that leads anywhere.
            drop(fs::remove_file(&copy));
            fs::copy(rubric, copy).map_err(CannotGrade::Copy)?;
        }
        Ok(())
    }
}
