//! What the teacher's own files say: the rubric, the cases and the handouts.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use bullpen_core::protocol::two_places;
use itertools::Itertools;

use super::args::{Args, Common};
use crate::cases::CaseFolder;
use crate::class::marks;
use crate::handouts::Handouts;
use crate::{Case, Rubric, client, files, printable, program, server};

pub struct Homework {
    pub rubric: Rubric,
    /// The cases that the rubric and the arguments choose.
    pub cases: Vec<Case>,
    /// The names of the cases whose input and output a report does not show.
    pub hidden: Vec<&'static str>,
    /// The hidden cases that a student's copy of the folder lacks.
    absent: Vec<String>,
    pub by_hand: Vec<Case>,
    /// It is empty, except for `grade cases`.
    pub folder: CaseFolder,
    pub handouts: Handouts,
}

impl Homework {
    pub fn read(args: &Args) -> Result<Self> {
        let Common { rubric, case, gradescope, .. } = args.common();
        let read = |path: &PathBuf| {
            Rubric::parse(&files::decode(&files::read(path)?))
                .map_err(|why| anyhow!("cannot use {}: {why}", path.display()))
        };
        let mut rubric = rubric.as_ref().map(read).transpose()?.unwrap_or_default();
        let read = |path: &PathBuf| {
            CaseFolder::read(path).with_context(|| format!("cannot use {}", path.display()))
        };
        let folder = args.case_folder().map(read).transpose()?.unwrap_or_default();
        let own = match args {
            Args::Program { part, .. } => program::cases(*part),
            Args::Cases { .. } => folder.cases(),
            Args::Client { task, .. } => client::cases(&task.task()?),
            Args::Server { .. } => {
                ensure!(rubric.source.is_empty(), "a running server has no sources for [[source]]");
                server::cases()
            }
        };
        // Where marks are given, a missing case is the teacher's mistake.
        let gives_marks = gradescope.is_some()
            || args
                .submission()
                .is_some_and(|it| it.class.each.is_some() || it.autograder.is_some());
        let absent = match args {
            Args::Cases { .. } if !gives_marks => rubric.drop_absent_hidden(&own),
            _ => Vec::new(),
        };
        let cases = rubric.choose(&own, case).map_err(|why| anyhow!(why))?;
        let hidden = rubric.hidden(&folder.cases()).map_err(|why| anyhow!(why))?;
        let by_hand = rubric.by_hand();
        if let Some(Case { name, .. }) = by_hand.iter().find(|it| marks::is_usual_column(it.name)) {
            bail!(
                "the marks file has a column of its own for {name}. Give that item of [by_hand] \
                 another name, such as {name}-points"
            );
        }
        let class = args.submission().into_iter().flat_map(|it| it.class.files()).flatten();
        let private = class.chain(args.case_folder()).collect_vec();
        let handouts = Handouts::read(args.handouts(), &private)?;
        Ok(Self { rubric, cases, hidden, absent, by_hand, folder, handouts })
    }

    /// The points of the cases and of the items that are marked by hand.
    pub fn full_marks(&self) -> f64 {
        two_places(self.cases.iter().chain(&self.by_hand).map(|it| it.weight).sum())
    }

    pub fn about_absent(&self) -> Option<String> {
        (!self.absent.is_empty()).then(|| {
            format!(
                "The rubric has hidden cases that are not in this folder: {}. This score is only for the other cases.",
                printable(&self.absent.join(", "))
            )
        })
    }

    /// Says what a person has yet to mark, if anything.
    pub fn about_by_hand(&self) -> Option<String> {
        let mut items = self.by_hand.iter().map(|it| format!("{} ({} points)", it.name, it.weight));
        (!self.by_hand.is_empty()).then(|| {
            format!(
                "This score is only for the cases. A person will also mark {}. In all, full marks are {} points.",
                items.join(", "),
                self.full_marks()
            )
        })
    }
}
