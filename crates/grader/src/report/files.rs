//! A report in the formats that other programs read.

use bullpen_core::protocol::two_places;
use itertools::Itertools;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use serde_json::json;

use super::Report;

impl Report {
    /// Gradescope's `results.json`.
    pub fn gradescope(&self) -> String {
        let tests: Vec<_> = (self.marks())
            .map(|(case, points, failure)| {
                json!({
                    "name": case.name,
                    "score": points,
                    "max_score": case.weight,
                    "status": if failure.is_some() { "failed" } else { "passed" },
                    "output": failure.map_or(case.about.into(), |it| self.evidence(case, it)),
                    "output_format": "text",
                    "tags": Vec::from_iter(failure.filter(|it| it.needs_review).map(|_| "review")),
                })
            })
            .collect();
        // Gradescope has one maximum for everybody, even if a case is not for this language.
        let points = match self.possible() {
            possible if possible > 0.0 => self.points() * self.full_points / possible,
            _ => 0.0,
        };
        let mut results = json!({
            "score": two_places(f64::max(points - self.penalty, 0.0)),
            "output": self.caveats_and_summary(),
            "output_format": "text",
            "extra_data": { "seed": self.seed.to_string() },
            "tests": tests,
        });
        if let Some(fields) = results.as_object_mut().filter(|_| !self.has_score()) {
            fields.retain(|name, _| name != "score" && name != "tests");
        }
        if let Some(tries) = self.tries() {
            let margin = tries
                .margin
                .map(|it| json!({ "name": "Margin of error", "value": it, "order": "asc" }));
            let mean = json!({ "name": "Average tries", "value": tries.mean, "order": "asc" });
            results["leaderboard"] = [mean].into_iter().chain(margin).collect();
        }
        format!("{results:#}\n")
    }

    fn caveats_and_summary(&self) -> String {
        self.caveats.iter().chain([&self.summary()]).join("\n")
    }

    pub fn junit(&self) -> Result<String, quick_junit::SerializeError> {
        let problem = |kind, message: &str, description: String| {
            let mut status = TestCaseStatus::non_success(kind);
            status.set_message(self.shown(message)).set_description(description);
            status
        };
        let mut suite = TestSuite::new(self.title);
        suite
            .add_property(("seed", self.seed.to_string().as_str()))
            .set_system_out(self.caveats_and_summary());
        if let Err(why) = &*self.outcome {
            let status = problem(NonSuccessKind::Error, &why.to_string(), self.summary());
            suite.add_test_case(TestCase::new("start", status));
        }
        for (case, _, failure) in self.marks() {
            let status = failure.map_or(TestCaseStatus::success(), |failure| {
                problem(NonSuccessKind::Failure, &failure.why, self.evidence(case, failure))
            });
            suite.add_test_case(TestCase::new(case.name, status));
        }
        let mut report = quick_junit::Report::new("bullpen");
        report.add_test_suite(suite);
        report.to_string()
    }
}
