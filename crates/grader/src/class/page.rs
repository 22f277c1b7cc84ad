//! One page that shows the class and holds every report. It runs no script and loads nothing.

use std::cmp::Reverse;

use bullpen_core::protocol::{count, two_places};
use itertools::{Itertools, chain};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::documents::may_be_document;
use super::sources::EARLIER;
use super::{Class, Graded, NoMark, Student, sources};
use crate::Report;
use crate::lms::download::is_document;
use crate::lms::upload::UploadReport;

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";
const NOT_IN_A_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_').remove(b'/');
const MAX_FILES_LINKED: usize = 20;
/// A browser would run the scripts in a student's file of these kinds.
const NOT_LINKED: [&str; 6] = [".htm", ".html", ".xhtml", ".mhtml", ".svg", ".xml"];

/// A student, with the number that their report has on the page.
type Numbered<'a> = (usize, &'a Student<'a>);

/// What the teacher is told about the run, beside the marks.
pub struct Notices<'a> {
    /// The name of the marks file.
    pub marks_file: &'a str,
    /// About the downloads and the marks file.
    pub warnings: &'a [String],
    pub upload: Option<&'a UploadReport>,
    /// Each student whose report is not in the feedback, and why.
    pub held_back: &'a [String],
}

impl Class<'_> {
    pub fn page(&self, notices: &Notices) -> String {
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
                    @for warning in notices.warnings { p { strong { (warning) } } }
                    @if let Some(upload) = notices.upload { (upload_section(upload)) }
                    (folded(notices.held_back, "not in the feedback"))
                    (self.to_read(notices.marks_file))
                    @if !self.scheme.by_hand.is_empty() { (self.to_mark(notices.marks_file)) }
                    (self.spread())
                    @if self.are_bots { (self.leaderboard()) }
                    (self.failed_cases())
                    (self.late_and_missing())
                    (self.without_documents())
                    (self.identical())
                    (self.everybody())
                    @for student in self.numbered() { (report(student)) }
                }
            }
        };
        page.into_string()
    }

    fn numbered(&self) -> impl Iterator<Item = Numbered<'_>> {
        self.listed().enumerate()
    }

    /// Those whose program could be run, or whom a person has marked.
    fn marked(&self) -> impl Iterator<Item = Numbered<'_>> {
        self.numbered().filter(|(_, it)| is_marked(it))
    }

    fn overview(&self) -> Markup {
        let scores =
            self.marked().filter_map(|(_, it)| it.mark()).sorted_by(f64::total_cmp).collect_vec();
        let total = scores.len();
        html! {
            p {
                (count(self.students.iter().flat_map(|it| &it.graded).count(), "submission", "submissions"))
                ", graded with seed " (self.seed) ". Marks are out of " (self.scheme.scale) ". "
                @if total > 0 {
                    "Among " (count(total, "mark", "marks")) ", the mean is " (two_places(scores.iter().sum::<f64>() / total as f64))
                    " and the median " (two_places((scores[(total - 1) / 2] + scores[total / 2]) / 2.0)) "."
                }
            }
        }
    }

    fn to_read(&self, marks_file: &str) -> Markup {
        let problems = self.numbered().filter_map(|it| Some((it, it.1.doubt()?))).collect_vec();
        let rows = html! {
            p { "Do what each line asks in " (marks_file) ", and run the command again. If a line gives no instruction, read the report and type a mark. That mark replaces any item points, late penalty and adjust." }
            table {
                @for (student, problem) in &problems {
                    tr { th { (link(*student)) } td { (mark(student.1)) } td.wide { (problem) } }
                }
            }
        };
        section("Needs reading", problems.len(), rows)
    }

    fn to_mark(&self, marks_file: &str) -> Markup {
        let waiting = self.numbered().filter(|it| !it.1.unmarked().is_empty()).collect_vec();
        let rows = html! {
            p { "Type the points in " (marks_file) ", and run the command again. Until then, the marks on this page lack those points." }
            table {
                @for student in &waiting {
                    @let documents = student.1.graded.iter().flat_map(Graded::documents).collect_vec();
                    tr {
                        th { (link(*student)) }
                        td { (student.1.unmarked().join(", ")) }
                        td.wide {
                            @if documents.is_empty() { "No document" }
                            (file_links(&student.1.identity.file_name, documents))
                            (earlier_links(student.1))
                        }
                    }
                }
            }
        };
        section("To mark by hand", waiting.len(), rows)
    }

    /// Left out if nothing suggests that the homework asks for a document.
    fn without_documents(&self) -> Markup {
        let (with, without): (Vec<_>, Vec<_>) = (self.numbered())
            .filter(|it| it.1.graded.is_some())
            .partition(|it| it.1.graded.iter().flat_map(Graded::documents).next().is_some());
        let mut documents = with.iter().flat_map(|it| &it.1.graded).flat_map(Graded::documents);
        html! {
            @if documents.any(|it| is_document(it)) || !self.scheme.by_hand.is_empty() {
                (section("No document handed in", without.len(), html! {
                    ul { @for student in &without { li {
                        (link(*student))
                        (earlier_links(student.1))
                    } } }
                }))
            }
        }
    }

    fn spread(&self) -> Markup {
        let band = |student: &Numbered| (student.1.score().unwrap_or(0.0) / 10.0) as usize;
        let bands = self.marked().into_group_map_by(band);
        let least = |band: usize| two_places(band as f64 * self.scheme.scale / 10.0);
        let name = |band| match band {
            10 => self.scheme.scale.to_string(),
            _ => format!("{} to under {}", least(band), least(band + 1)),
        };
        let groups = (0..=10)
            .rev()
            .map(|band| (html! { (name(band)) }, bands.get(&band).cloned().unwrap_or_default()));
        html! { section { h2 { "The spread of marks" } (self.bars(groups.collect())) } }
    }

    fn failed_cases(&self) -> Markup {
        let failed = self.cases.iter().map(|case| {
            let has_lost = |it: &Numbered| lost_cases(it.1).contains(&case.name);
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
            self.numbered().filter_map(|it| Some((self.rank(it.1)?, it, it.1.report()?.tries()?)));
        let ranked = ranked.sorted_by_key(|it| it.0).collect_vec();
        let rows = html! {
            p {
                @if self.about_later_seeds().is_none() { "Every bot played the same codes. " }
                "Two bots whose margins overlap may be equally good."
            }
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
        let late = self.numbered().filter(|it| it.1.is_late() == Some(true)).collect_vec();
        let missing = self.students.iter().filter(|it| it.final_mark() == Err(NoMark::Missing));
        let missing = missing.map(|it| &it.identity).collect_vec();
        html! {
            @if self.students.iter().any(|it| it.is_late().is_some()) {
                (section("Late", late.len(), links(&late)))
            } @else {
                section { h2 { "Late" } p { "Not known. If the download has times, give --due to see who was late." } }
            }
            @if self.students.iter().any(|it| it.identity.place.is_some()) {
                (section("Nothing handed in", missing.len(), html! {
                    ul { @for student in &missing { li { (person(&student.name, &student.id)) } } }
                }))
            }
        }
    }

    fn identical(&self) -> Markup {
        let groups = self
            .numbered()
            .filter_map(|it| Some((it.1.graded.as_ref()?.contents.as_ref()?, it)))
            .into_group_map();
        // The members of a group hand in one submission together.
        let is_copied = |group: &Vec<Numbered>| {
            !group
                .iter()
                .flat_map(|it| &it.1.identity.work)
                .map(|it| &it.submission.origin)
                .all_equal()
        };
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
                thead { tr { th { "Student" } th { "Mark" } th { "Why points were lost" } } }
                @for student in self.numbered() {
                    tr {
                        th { (link(student)) }
                        td { (mark(student.1)) @if student.1.problem().is_some() { " " small { "awaits review" } } }
                        td.wide { (lost_for(student.1)) }
                    }
                }
            }
        };
        section("Everybody", self.listed().count(), rows)
    }
}

fn upload_section(UploadReport { summary, left_out, replaced, warnings }: &UploadReport) -> Markup {
    html! {
        section {
            h2 { "The upload" }
            @for warning in warnings { p { strong { (warning) } } }
            p { (summary) }
            (folded(left_out, "left out"))
            (folded(replaced, "whose value in the gradebook is replaced"))
        }
    }
}

/// A line for each of some students, which opens from their number.
fn folded(lines: &[String], what: &str) -> Markup {
    html! {
        @if !lines.is_empty() {
            details {
                summary { (count(lines.len(), "student", "students")) " " (what) }
                ul { @for line in lines { li { (line) } } }
            }
        }
    }
}

fn section(title: &str, total: usize, body: Markup) -> Markup {
    html! { section { h2 { (title) " (" (total) ")" } @if total == 0 { p { "None." } } @else { (body) } } }
}

fn is_marked(student: &Student) -> bool {
    student.decision.mark.is_some() || student.report().is_some_and(|it| it.outcome.is_ok())
}

fn mark(student: &Student) -> Markup {
    html! {
        @if let Some(mark) = student.mark() { (mark) } @else { "no mark" }
        @if student.report().is_some() && !is_marked(student) { " " small { "not run" } }
    }
}

fn lost_cases(student: &Student) -> Vec<&'static str> {
    student.report().into_iter().flat_map(Report::lost_cases).map(|it| it.name).collect()
}

fn earlier_links(student: &Student) -> Markup {
    let files = student.graded.iter().flat_map(|it| &it.earlier_documents).collect_vec();
    let folder = format!("{EARLIER}/{}", student.identity.file_name);
    html! { @if !files.is_empty() { div { "From an earlier submission: " (file_links(&folder, files)) } } }
}

/// All that cost a student points. A mark that a person gave replaces the cases and the items.
fn lost_for(student: &Student) -> String {
    let not_run = student.report().and_then(Report::why_not_run);
    if student.decision.mark.is_some() {
        return chain!(["mark given by hand".into()], not_run).join(", ");
    }
    let items = student.by_hand().filter(|(item, given)| given.is_some_and(|it| it < item.weight));
    let names = lost_cases(student).into_iter().chain(items.map(|it| it.0.name)).map(String::from);
    let late =
        student.penalty().ok().flatten().map(|it| count(it.days as usize, "day late", "days late"));
    let adjusted = student.decision.adjust.map(|it| format!("adjusted by {it:+}"));
    chain!(not_run, names, late, adjusted).join(", ")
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

fn address(path: &str) -> String {
    utf8_percent_encode(path, NOT_IN_A_PATH).to_string()
}

fn source_address(folder: &str, file: &str) -> String {
    address(&format!("{}/{folder}/{file}", sources::FOLDER))
}

fn file_links(folder: &str, files: Vec<&String>) -> Markup {
    let is_linked = |file: &str| !NOT_LINKED.iter().any(|it| file.to_lowercase().ends_with(it));
    html! {
        @for (place, file) in files.into_iter().take(MAX_FILES_LINKED).enumerate() {
            @if place > 0 { " · " }
            @if is_linked(file) { a href=(source_address(folder, file)) { bdi { (file) } } } @else { bdi { (file) } }
        }
    }
}

fn report((number, student): Numbered) -> Markup {
    let (identity, text) = (&student.identity, student.text());
    let files = student.graded.iter().flat_map(|it| &it.files);
    let (documents, code): (Vec<_>, Vec<_>) = files.partition(|it| may_be_document(it));
    html! {
        section.report id={ "report-" (number) } {
            h2 { (person(&identity.name, &identity.id)) }
            p {
                a href="#top" { "Back to the class" }
                @if text.is_some() { " · " a href=(address(&format!("{}.txt", identity.file_name))) { "This report as a file" } }
                @if student.graded.is_some() { " · " a href=(source_address(&identity.file_name, "")) { "Their files" } }
            }
            @for (title, files) in [("Documents and text: ", documents), ("Code and data: ", code)] {
                @if !files.is_empty() { p { (title) (file_links(&identity.file_name, files)) } }
            }
            (earlier_links(student))
            pre { (text.or_else(|| student.problem()).unwrap_or_default()) }
        }
    }
}
