//! The grade sheet: a row for each student who handed something in or was given a mark.

use bullpen_core::protocol::{Sheet, Value};

use super::{Class, Student};
use crate::Report;

impl Class<'_> {
    pub fn sheet(&self) -> Sheet {
        let mut columns = vec!["student", "score", "points", "review", "problem", "seed"];
        columns.extend(self.cases.iter().map(|case| case.name));
        columns.extend(["name", "late"]);
        columns.extend(["rank", "average_tries", "margin"].into_iter().filter(|_| self.are_bots));
        Sheet::padded(columns, self.listed().map(|it| self.row(it)))
    }

    fn row(&self, student: &Student) -> Vec<Value> {
        let (identity, report, problem) = (&student.identity, student.report(), student.problem());
        let mut row = vec![
            identity.id.clone().into(),
            student.score().map(Value::Decimal).into(),
            report.map(|it| Value::Decimal(it.points())).into(),
            problem.is_some().into(),
            problem.into(),
            self.seed.to_string().into(),
        ];
        let points = report.into_iter().flat_map(Report::points_by_case).map(Value::Decimal);
        row.extend(points.chain(std::iter::repeat(Value::Nothing)).take(self.cases.len()));
        let tries = report.and_then(Report::tries);
        row.extend([
            identity.name.clone().into(),
            student.is_late(self.due).into(),
            self.rank(student).into(),
            tries.map(|it| Value::Decimal(it.mean)).into(),
            tries.and_then(|it| it.margin).map(Value::Decimal).into(),
        ]);
        row
    }
}
