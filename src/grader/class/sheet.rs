//! The grade sheet: a row for each student who handed something in.

use super::{Class, Graded};
use crate::protocol::{Table, Value};

impl Class<'_> {
    pub fn sheet(&self) -> Table {
        let mut columns = vec!["student", "score", "points", "review", "problem", "seed"];
        columns.extend(self.cases.iter().map(|case| case.name));
        columns.extend(["name", "late"]);
        columns.extend(["rank", "average_tries", "margin"].into_iter().filter(|_| self.are_bots));
        Table::padded(columns, self.students.iter().map(|it| self.row(it)))
    }

    fn row(&self, student: &Graded) -> Vec<Value> {
        let (Graded { identity, report, .. }, problem) = (student, student.problem());
        let mut row = vec![
            identity.id.clone().into(),
            Value::Decimal(report.score()),
            Value::Decimal(report.points()),
            problem.is_some().into(),
            problem.into(),
            report.seed.to_string().into(),
        ];
        let points = report.points_by_case().map(Value::Decimal);
        row.extend(points.chain(std::iter::repeat(Value::Nothing)).take(self.cases.len()));
        row.extend([
            identity.name.clone().into(),
            identity.is_late.into(),
            self.rank(student).into(),
            report.tries().map(|it| Value::Decimal(it.mean)).into(),
            report.tries().and_then(|it| it.margin).map(Value::Decimal).into(),
        ]);
        row
    }
}
