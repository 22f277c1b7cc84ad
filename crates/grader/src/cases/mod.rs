//! `grade cases`: any console program, against files of input and output.

mod compare;
mod folder;

use std::time::Duration;

use unicode_normalization::UnicodeNormalization;

use self::compare::first_difference;
use self::folder::CaseFiles;
pub use self::folder::CaseFolder;
use super::process::{Ending, Finished};
use super::report::excerpt;
use super::{CannotGrade, Case, Failure, Findings, Launcher, Verdict};

/// For one case, unless the rubric says otherwise.
pub const TIME: Duration = Duration::from_secs(5);
/// Beside the usual limit on output, a program may print this many times the right output.
const OUTPUT_FACTOR: usize = 2;

pub struct Options<'a> {
    pub folder: &'a CaseFolder,
    pub is_strict: bool,
    /// The cases whose input and output a report does not show.
    pub hidden: &'a [&'a str],
}

/// `launch` makes a new copy, which a case gets if the one before it changed any file.
pub fn grade<'a>(
    mut launcher: Launcher<'a>,
    launch: impl Fn() -> Result<Launcher<'a>, CannotGrade>,
    cases: &[Case],
    options: &Options,
) -> Result<Findings, CannotGrade> {
    let (mut findings, mut as_built) = (Findings::default(), launcher.workspace().state());
    for (case, files) in cases.iter().filter_map(|it| Some((*it, options.folder.get(it.name)?))) {
        if launcher.workspace().state() != as_built {
            launcher = launch()?;
            as_built = launcher.workspace().state();
        }
        let run = launcher.run_on(&files.input, OUTPUT_FACTOR * files.answer.len())?;
        let is_hidden = options.hidden.contains(&case.name);
        findings.verdicts.push((case, judge(files, &run, options.is_strict, is_hidden)));
    }
    Ok(findings)
}

fn judge(files: &CaseFiles, run: &Finished, is_strict: bool, is_hidden: bool) -> Verdict {
    let Finished { ending, output, printed } = run;
    let has_ended_well = matches!(ending, Ending::Exited(status) if status.success());
    // `é` may be one character or two, which nobody can tell apart by looking.
    let [answer, output, shown] =
        [&files.answer, output, &printed.output].map(|it| match it.is_ascii() {
            true => it.clone(),
            false => it.nfc().collect(),
        });
    let difference = first_difference([&answer, &output], is_strict);
    let mut why = match difference {
        None if has_ended_well => return Ok(()),
        None => "The output is right.".into(),
        Some(_) if is_hidden => "The output is wrong.".into(),
        Some([right, own]) => {
            let line = own.line + 1;
            match (right.quote(&answer), own.quote(&shown)) {
                (Some(right), Some(own)) => format!("Line {line} should be {right}, but is {own}."),
                (Some(right), None) if output.trim().is_empty() => {
                    format!("The program printed nothing. Line {line} should be {right}.")
                }
                (Some(right), None) => {
                    format!("Line {line} should be {right}, but the output ends before it.")
                }
                (None, own) => {
                    format!(
                        "The output should end before line {line}, {}.",
                        own.unwrap_or_default()
                    )
                }
            }
        }
    };
    if !has_ended_well {
        why += &format!(" The program {ending}.");
        let last_error =
            printed.errors.lines().rfind(|it| !it.trim().is_empty()).filter(|_| !is_hidden);
        why.extend(
            last_error.map(|it| format!(" Its last error message was: {}", excerpt(it.trim()))),
        );
    }
    if is_hidden {
        // The program's own output stays hidden too, since it could repeat the input.
        let hidden = || "(hidden)".into();
        return Err(Box::new(Failure {
            why,
            input: hidden(),
            happened: hidden(),
            ..Failure::default()
        }));
    }
    let (expected, mut happened) = match difference {
        Some([right, own]) => (right.context(&answer), own.context(&shown)),
        None => (String::new(), excerpt(&shown)),
    };
    if !printed.errors.trim().is_empty() {
        happened += &format!("\nOn standard error:\n{}", excerpt(&printed.errors));
    }
    Err(Box::new(Failure {
        why,
        input: excerpt(&files.input),
        expected,
        happened,
        ..Failure::default()
    }))
}
