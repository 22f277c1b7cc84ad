//! One page that shows the class and holds every report. It runs no script and loads nothing.

use std::cmp::Reverse;

use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{Blank, Class, Graded};
use crate::lms::upload::UploadReport;
use crate::protocol::{count, two_places};

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";
const NOT_IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

/// A student, with the number that their report has on the page.
type Numbered<'a> = (usize, &'a Graded);

impl Class<'_> {
    pub fn page(&self, upload: Option<&UploadReport>) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    title { (self.title) ": the class" }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    h1 #top { (self.title) ": the class" }
                    (self.overview())
                    @if let Some(upload) = upload { (upload_section(upload)) }
                    (self.to_read())
                    (self.spread())
                    @if self.are_bots { (self.leaderboard()) }
                    (self.failed_cases())
                    (self.late_and_missing())
                    (self.identical())
                    (self.everybody())
                    @for student in self.numbered() { (report(student)) }
                }
            }
        };
        page.into_string()
    }

    fn numbered(&self) -> impl Iterator<Item = Numbered<'_>> {
        self.students.iter().enumerate()
    }

    /// Those whose program could be run.
    fn marked(&self) -> impl Iterator<Item = Numbered<'_>> {
        self.numbered().filter(|(_, it)| it.report.outcome.is_ok())
    }

    fn overview(&self) -> Markup {
        let scores =
            self.marked().map(|(_, it)| it.report.score()).sorted_by(f64::total_cmp).collect_vec();
        let total = scores.len();
        html! {
            p {
                (count(self.students.len(), "submission", "submissions")) ", graded with seed " (self.seed) ". "
                @if total > 0 {
                    "Of the " (total) " that ran, the mean is " (two_places(scores.iter().sum::<f64>() / total as f64))
                    " and the median " (two_places((scores[(total - 1) / 2] + scores[total / 2]) / 2.0)) "."
                }
            }
        }
    }

    fn to_read(&self) -> Markup {
        let problems = self.numbered().filter_map(|it| Some((it, it.1.problem()?))).collect_vec();
        let rows = html! {
            table {
                @for (student, problem) in &problems {
                    tr { th { (link(*student)) } td {
                        (score(student.1))
                        @if let Some(points) = self.points.filter(|_| student.1.report.outcome.is_ok()) {
                            " " small { "(" (two_places(student.1.report.score() * points / 100.0)) " of " (points) ")" }
                        }
                    } td.wide { (problem) } }
                }
            }
        };
        section("Needs reading", problems.len(), rows)
    }

    fn spread(&self) -> Markup {
        let band = |student: &Numbered| (student.1.report.score() / 10.0) as usize;
        let bands = self.marked().into_group_map_by(band);
        let name = |band| {
            if band == 10 {
                "100".into()
            } else {
                format!("{} to under {}", band * 10, band * 10 + 10)
            }
        };
        let groups = (0..=10)
            .rev()
            .map(|band| (html! { (name(band)) }, bands.get(&band).cloned().unwrap_or_default()));
        html! { section { h2 { "The spread of marks" } (self.bars(groups.collect())) } }
    }

    fn failed_cases(&self) -> Markup {
        let failed = self.cases.iter().map(|case| {
            let has_lost =
                |it: &Numbered| it.1.report.lost_cases().any(|lost| lost.name == case.name);
            (
                html! { (case.name) br; small { (case.about) } },
                self.marked().filter(has_lost).collect_vec(),
            )
        });
        let failed = failed
            .filter(|it| !it.1.is_empty())
            .sorted_by_key(|it| Reverse(it.1.len()))
            .collect_vec();
        section("Cases most often failed", failed.len(), self.bars(failed))
    }

    /// A bar for each group, which opens to show who is in it.
    fn bars(&self, groups: Vec<(Markup, Vec<Numbered>)>) -> Markup {
        let most = groups.iter().map(|it| it.1.len()).max().unwrap_or(0).max(1);
        html! {
            table {
                @for (name, students) in groups {
                    tr {
                        th { (name) }
                        td {
                            @if students.is_empty() { small { "0" } }
                            @else { details { summary { (students.len()) } (links(&students)) } }
                        }
                        td.wide { .bar style={ "width: " (100 * students.len() / most) "%" } {} }
                    }
                }
            }
        }
    }

    fn leaderboard(&self) -> Markup {
        let ranked =
            self.numbered().filter_map(|it| Some((self.rank(it.1)?, it, it.1.report.tries()?)));
        let ranked = ranked.sorted_by_key(|it| it.0).collect_vec();
        let rows = html! {
            p { "Every bot played the same codes. Two whose margins overlap may be equally good." }
            table {
                @for (rank, student, tries) in &ranked {
                    tr {
                        td { (rank) }
                        th { (link(*student)) }
                        td.wide {
                            (format!("{:.2}", tries.mean))
                            @if let Some(margin) = tries.margin { (format!(" ± {margin:.2}")) }
                        }
                    }
                }
            }
        };
        section("Bots by average tries", ranked.len(), rows)
    }

    fn late_and_missing(&self) -> Markup {
        let late = self.numbered().filter(|it| it.1.identity.is_late == Some(true)).collect_vec();
        let standings = self.standings();
        let missing = standings.iter().filter(|it| it.1 == Err(Blank::Missing)).collect_vec();
        html! {
            @if self.students.iter().any(|it| it.identity.is_late.is_some()) {
                (section("Late", late.len(), links(&late)))
            } @else {
                section { h2 { "Late" } p { "Not known. Where a download has times, --due tells." } }
            }
            @if self.roster.is_some() {
                (section("Nothing handed in", missing.len(), html! {
                    ul { @for (entry, _) in &missing { li { (person(&entry.student.name, &entry.student.id)) } } }
                }))
            }
        }
    }

    fn identical(&self) -> Markup {
        let groups =
            self.numbered().filter_map(|it| Some((it.1.contents.as_ref()?, it))).into_group_map();
        // The members of a group hand in one submission together.
        let is_copied =
            |group: &Vec<Numbered>| !group.iter().map(|it| &it.1.identity.origin).all_equal();
        let groups =
            groups.into_values().filter(is_copied).sorted_by_key(|it| it[0].0).collect_vec();
        section(
            "Identical submissions",
            groups.len(),
            html! { ul { @for group in &groups { li { (links(group)) } } } },
        )
    }

    fn everybody(&self) -> Markup {
        let rows = html! {
            table {
                thead { tr { th { "Student" } th { "Score" } th { "Lost for" } } }
                @for student in self.numbered() {
                    tr {
                        th { (link(student)) }
                        td { (score(student.1)) }
                        td.wide { (student.1.report.lost_cases().map(|it| it.name).join(", ")) }
                    }
                }
            }
        };
        section("Everybody", self.students.len(), rows)
    }
}

fn upload_section(UploadReport { summary, blanks, warnings }: &UploadReport) -> Markup {
    html! {
        section {
            h2 { "The upload" }
            @for warning in warnings { p { strong { (warning) } } }
            p { (summary) }
            @if !blanks.is_empty() {
                details {
                    summary { (count(blanks.len(), "blank", "blanks")) }
                    ul { @for blank in blanks { li { (blank) } } }
                }
            }
        }
    }
}

fn section(title: &str, total: usize, body: Markup) -> Markup {
    html! { section { h2 { (title) " (" (total) ")" } @if total == 0 { p { "None." } } @else { (body) } } }
}

fn score(student: &Graded) -> Markup {
    html! { @if student.report.outcome.is_ok() { (student.report.score()) } @else { "not run" } }
}

/// `bdi` keeps a right-to-left name from reordering what follows it.
fn person(name: &str, id: &str) -> Markup {
    html! { @if name.is_empty() { bdi { (id) } } @else { bdi { (name) } " " small { bdi { (id) } } } }
}

fn link((number, student): Numbered) -> Markup {
    html! { a href={ "#report-" (number) } { (person(&student.identity.name, &student.identity.id)) } }
}

fn links(students: &[Numbered]) -> Markup {
    html! { @for (place, &student) in students.iter().enumerate() { @if place > 0 { "; " } (link(student)) } }
}

fn report((number, student): Numbered) -> Markup {
    let file = utf8_percent_encode(&student.identity.report_name, NOT_IN_A_PATH);
    html! {
        section.report id={ "report-" (number) } {
            h2 { (person(&student.identity.name, &student.identity.id)) }
            p { a href="#top" { "Back to the class" } " · " a href=(file) { "This report as a file" } }
            pre { (student.text) }
        }
    }
}
