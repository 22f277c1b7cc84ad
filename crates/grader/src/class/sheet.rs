//! The grade sheet: a row for each student who handed something in or was given a mark.

use bullpen_core::protocol::{Sheet, Value};
use itertools::{Itertools, chain};

use super::{Class, Student};
use crate::rubric::Penalty;
use crate::{Case, Report};

const FIRST: [&str; 6] = ["student", "score", "points", "review", "problem", "seed"];
const AFTER_CASES: [&str; 2] = ["name", "late"];
const FOR_PENALTIES: [&str; 2] = ["days_late", "late_penalty"];
const FOR_BOTS: [&str; 3] = ["rank", "average_tries", "margin"];

impl Class<'_> {
    pub fn sheet(&self) -> Sheet {
        let last = chain!(
            AFTER_CASES,
            FOR_PENALTIES.into_iter().filter(|_| self.scheme.late.is_some()),
            FOR_BOTS.into_iter().filter(|_| self.are_bots)
        );
        // A script must not take a case from `score.in` for the score.
        let header = |case: &Case| match chain!(FIRST, last.clone()).contains(&case.name) {
            true => &*format!("{} (case)", case.name).leak(),
            false => case.name,
        };
        let cases = self.cases.iter().chain(self.scheme.by_hand).map(header);
        let columns = chain!(FIRST, cases, last.clone()).collect();
        Sheet::padded(columns, self.listed().map(|it| self.row(it)))
    }

    fn row(&self, student: &Student) -> Vec<Value> {
        let (identity, report, problem) = (&student.identity, student.report(), student.problem());
        let mut row = vec![
            identity.id.clone().into(),
            student.score().filter(|_| !student.lacks_toolchain()).map(Value::Decimal).into(),
            report.map(|it| Value::Decimal(it.points())).into(),
            problem.is_some().into(),
            problem.into(),
            report.map_or(self.seed, |it| it.seed).to_string().into(),
        ];
        row.extend(
            self.cases
                .iter()
                .map(|case| report.and_then(|it| it.points_for(case)).map(Value::Decimal).into()),
        );
        row.extend(student.by_hand().map(|(_, points)| points.map(Value::Decimal).into()));
        row.extend([identity.name.clone().into(), student.is_late().into()]);
        if self.scheme.late.is_some() {
            let penalty = student.penalty().ok().filter(|_| report.is_some());
            let lost = |it: &Penalty| (it.days as f64, it.points(100.0));
            let lost = penalty.map(|it| it.as_ref().map_or((0.0, 0.0), lost)).unzip();
            row.extend([lost.0, lost.1].map(|it| it.map(Value::Decimal).into()));
        }
        let tries = report.and_then(Report::tries);
        row.extend([
            self.rank(student).into(),
            tries.map(|it| Value::Decimal(it.mean)).into(),
            tries.and_then(|it| it.margin).map(Value::Decimal).into(),
        ]);
        row
    }
}
