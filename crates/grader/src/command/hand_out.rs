//! Writes what an assistant takes away from a class, and says what needs their attention.

use std::path::Path;

use anyhow::Result;
use bullpen_core::protocol::count;
use itertools::Itertools;

use super::args::ClassArgs;
use crate::class::{Class, Graded, LastRun, Notices, PAGE, Scheme, Student};
use crate::files::write;
use crate::gradebook::Item;
use crate::prepare::listed;
use crate::{printable, quoted};

pub fn summarise(class: &Class, reused: usize, reports: &Path, marks: &Path) {
    let reused = match reused {
        0 => String::new(),
        _ => format!(", reusing {}", count(reused, "earlier result", "earlier results")),
    };
    eprintln!(
        "Graded {} with seed {}{reused}. The class and its reports are in {}",
        class.students.iter().filter_map(Student::report).count(),
        class.seed,
        reports.join(PAGE).display()
    );
    let problems = class.students.iter().filter_map(|it| Some((it, it.doubt()?))).collect_vec();
    for (student, problem) in &problems {
        eprintln!("To review, {}: {problem}", printable(&student.identity.label()));
    }
    let unmatched = problems
        .iter()
        .map(|it| &it.0.identity)
        .find(|it| it.work.as_ref().is_some_and(|it| it.unmatched.is_some()));
    if let Some(id) = unmatched.map(|it| printable(&quoted([&*it.id]))) {
        eprintln!("To say whose a submission is, add an option such as --assign {id}=STUDENT.");
    }
    let to_settle = class.students.iter().filter(|it| it.needs_mark()).collect_vec();
    if !to_settle.is_empty() {
        let ids =
            printable(&listed(&to_settle.iter().map(|it| it.identity.id.clone()).collect_vec()));
        let (marks, Scheme { scale, by_hand, late, .. }) = (marks.display(), class.scheme);
        eprintln!(
            "To settle the review of {ids}, type a mark out of {scale} in {marks}, and run this again."
        );
        if !by_hand.is_empty() || late.is_some() {
            eprintln!(
                "That mark is final, so add any item points and subtract any late penalty yourself."
            );
        }
        if to_settle.iter().any(|it| it.decision.adjust.is_some()) {
            eprintln!("An adjust does not settle a review.");
        }
    }
    let may_need_documents =
        |it: &&Student| !class.scheme.by_hand.is_empty() && it.problem().is_some();
    for student in class.students.iter().filter(may_need_documents) {
        if let Some(note) = student.graded.as_ref().and_then(Graded::about_earlier_documents) {
            eprintln!("{}: {note}", printable(&student.identity.label()));
        }
    }
    for item in class.scheme.by_hand {
        let waiting = class.students.iter().filter(|it| it.unmarked().contains(&item.name)).count();
        if waiting > 0 {
            eprintln!(
                "To mark by hand, {}: type points out of {} for {} in {}, and run this again. Until then, they get no mark and no feedback.",
                item.name,
                item.weight,
                count(waiting, "student", "students"),
                marks.display()
            );
        }
    }
}

/// Writes the sheet, the upload, the feedback and the page. If one cannot be written, as when a
/// spreadsheet has it open, the others still are, so that none is left with an earlier mark.
pub fn hand_out(
    class: &Class,
    args: &ClassArgs,
    item: &Item,
    marks: &Path,
    warnings: &[String],
    last: &mut LastRun,
) -> Result<()> {
    let sheet = args.output.write(&class.sheet().csv_file());
    let uploaded = item
        .upload
        .as_ref()
        .map(|it| it.write(&class.roster_marks(), last.upload.as_ref()))
        .transpose();
    if let Ok(Some(written)) = &uploaded {
        last.upload = Some(written.record.clone());
        written.marks.iter().for_each(|&(student, mark)| last.uploaded.add(student, mark));
    }
    let is_overruled = |student: &Student| {
        let place_and_mark = student.identity.place.zip(student.mark());
        item.upload
            .as_ref()
            .zip(place_and_mark)
            .is_some_and(|(it, (place, mark))| it.keeps_other_value(place, mark))
    };
    let feedback = args.feedback.as_ref().map(|path| {
        let feedback = class.feedback(is_overruled)?;
        write(path, &feedback.zip)?;
        anyhow::Ok((path, feedback))
    });
    let feedback = feedback.transpose();
    let outsiders = class.students.iter().filter(|it| {
        item.upload.is_some() && it.identity.place.is_none() && it.final_mark().is_ok()
    });
    let outsiders = outsiders.map(|it| {
        let who = printable(&it.identity.label());
        format!(
            "The mark of {who} is not in the upload, because the grader cannot tell which student it belongs to. Say whose it is with --assign."
        )
    });
    let notices = Notices {
        marks_file: &marks.file_name().unwrap_or_default().to_string_lossy(),
        warnings: &warnings.iter().cloned().chain(outsiders).collect_vec(),
        upload: uploaded.iter().flatten().next().map(|it| &it.report),
        held_back: feedback.iter().flatten().next().map_or(&[], |it| &it.1.held_back),
    };
    let page = write(&args.reports.join(PAGE), class.page(&notices));
    notices.upload.iter().for_each(|it| eprint!("{it}"));
    for (path, feedback) in feedback.iter().flatten() {
        eprintln!("{} has {}.", path.display(), count(feedback.reports, "report", "reports"));
    }
    notices.held_back.iter().chain(notices.warnings).for_each(|it| eprintln!("{it}"));
    sheet.and(uploaded).and(feedback).and(page)
}
