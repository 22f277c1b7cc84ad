//! A whole class's marks, and the files that are made of them.
//!
//! `students` gives each student their latest submission, from the download or from those that are
//! `kept`. A `student`'s final mark comes from their report and from the `marks` file. The `sheet`,
//! the `page` and the `feedback` all show that one mark.

mod cache;
pub mod documents;
mod feedback;
mod files;
mod kept;
mod last_run;
pub mod marks;
mod other_items;
mod page;
mod scheme;
mod settings;
mod sheet;
pub mod sources;
mod student;
mod students;

pub use self::cache::Cache;
pub use self::files::{PAGE, is_reports_folder};
pub use self::kept::Kept;
pub use self::last_run::LastRun;
pub use self::other_items::make_room;
pub use self::page::Notices;
pub use self::scheme::Scheme;
pub use self::settings::Settings;
pub use self::student::{Graded, NoMark, Student};
pub use self::students::{Assigned, Identity, Students, UNMATCHED, Work};
use super::{Case, in_words};

/// A few programs may well all have the same fault.
const FEWEST_TO_DOUBT_A_CASE: usize = 5;

pub struct Class<'a> {
    /// Such as `HW4`.
    pub title: &'a str,
    pub seed: u64,
    pub scheme: Scheme<'a>,
    pub cases: &'a [Case],
    /// Whether average tries are ranked.
    pub are_bots: bool,
    /// Everybody who is in the roster or handed something in.
    pub students: Vec<Student<'a>>,
}

impl Class<'_> {
    /// The mark of each of the roster's students, or the reason for none, in the roster's order.
    /// Those who only await points by hand have no reason, since they are counted elsewhere.
    pub fn roster_marks(&self) -> Vec<Result<f64, Option<NoMark>>> {
        let mark =
            |it: &Student| it.final_mark().map_err(|why| (!it.only_awaits_points()).then_some(why));
        let marks = self.students.iter().filter_map(|it| Some((it.identity.place?, mark(it))));
        let mut marks: Vec<_> = marks.collect();
        marks.sort_by_key(|it| it.0);
        marks.into_iter().map(|it| it.1).collect()
    }

    /// Those who have a mark, even if it awaits review, and those whose row of the marks file is wrong.
    pub fn listed(&self) -> impl Iterator<Item = &Student<'_>> {
        self.students.iter().filter(|it| it.mark().is_some() || it.problem().is_some())
    }

    /// Names the cases that every program failed, since the fault may be the case's.
    pub fn about_cases_that_all_failed(&self) -> Option<String> {
        let reports = self.students.iter().filter_map(Student::report);
        let has_failed_all = |case: &&Case| {
            let mut points = reports.clone().filter_map(|it| it.points_for(case));
            points.clone().count() >= FEWEST_TO_DOUBT_A_CASE && points.all(|it| it == 0.0)
        };
        let names = in_words(self.cases.iter().filter(has_failed_all).map(|it| it.name))?;
        Some(format!("No program earned any points for {names}. Check the cases and the rubric."))
    }

    /// Names the bots that came after the first run, and so played other codes than the rest.
    pub fn about_later_seeds(&self) -> Option<String> {
        let later =
            self.students.iter().filter(|it| it.report().is_some_and(|it| it.seed != self.seed));
        let names = in_words(later.map(|it| it.identity.label()))?;
        Some(format!(
            "These bots came later, and got a new seed because the earlier reports give away the \
             codes: {names}. To have every bot play the same codes, add --fresh."
        ))
    }

    /// A bot's place by average tries. Equal averages share one.
    fn rank(&self, student: &Student) -> Option<usize> {
        let mean = |student: &Student| Some(student.report()?.tries()?.mean);
        let own = mean(student)?;
        Some(1 + self.students.iter().filter_map(mean).filter(|&it| it < own).count())
    }
}
