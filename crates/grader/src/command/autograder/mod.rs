//! `--autograder`: a zip that Gradescope runs as it is, with this program and these options in it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::args::{Args, SubmissionArgs};
use super::homework::Homework;
use super::repeat;
use crate::files;
use crate::language::Toolchain;
use crate::lms::zip_of;

/// Gradescope gives half a core and 768 MB, in which a second program only slows the first.
const JOBS: u16 = 1;

/// How a program for x86-64 Linux starts, and its type of processor at the offset `ELF_MACHINE`.
const ELF_64: &[u8] = b"\x7fELF\x02\x01";
const X86_64: &[u8] = &[0x3e, 0];
const ELF_MACHINE: usize = 18;

type NameAndBytes = (String, Vec<u8>);

pub fn write(args: &Args, submission: &SubmissionArgs, path: &Path) -> Result<()> {
    let homework = Homework::read(args)?;
    let rubric = args.common().rubric.as_ref();
    files::require_different([submission.autograder.as_ref(), submission.binary.as_ref(), rubric])?;
    let mut all: Vec<NameAndBytes> = vec![
        ("setup.sh".into(), setup().into()),
        ("run_autograder".into(), script(args, submission, &homework)?.into()),
    ];
    all.extend(
        rubric.map(|it| files::read(it)).transpose()?.map(|it| ("grader/rubric.toml".into(), it)),
    );
    all.extend(homework.folder.files().map(|(name, text)| (format!("cases/{name}"), text.into())));
    for handout in &homework.handouts.files {
        all.push((format!("grader/with/{}", handout.path), files::read(&handout.original)?));
    }
    match &submission.binary {
        Some(binary) => all.push(("grader/bullpen".into(), linux_binary(binary)?)),
        None => all.extend(this_program()?),
    }
    files::write(path, zip_of(&all, 0o755)?)?;
    let points: f64 = homework.cases.iter().map(|it| it.weight).sum();
    eprintln!(
        "Wrote {}. Upload it as the autograder of an assignment with {points} points.",
        path.display()
    );
    for item in &homework.by_hand {
        eprintln!("Add a manually graded question for {}, with {} points.", item.name, item.weight);
    }
    Ok(())
}

/// A script from this folder. A checkout on Windows may have given it CRLF, which no shell can run.
fn with_lf(script: &str) -> String {
    script.replace("\r\n", "\n")
}

fn setup() -> String {
    let steps = Toolchain::all().map(|it| it.setup).filter(|it| !it.is_empty()).join("\n\n");
    format!("{}\n{steps}\n", with_lf(include_str!("setup.sh")))
}

fn script(args: &Args, submission: &SubmissionArgs, homework: &Homework) -> Result<String> {
    let common = args.common();
    let mut options = vec![format!("--jobs={}", submission.jobs.unwrap_or(JOBS))];
    // Gradescope gives each submission a container of its own, whose kernel the course cannot choose.
    options.extend(matches!(args, Args::Client { .. }).then(|| "--allow-network".into()));
    options.extend(common.seed.map(|seed| format!("--seed={seed}")));
    options.extend(common.case.iter().map(|name| format!("--case={name}")));
    options.extend(submission.env.iter().map(|(name, value)| format!("--env={name}={value}")));
    let rubric = if common.rubric.is_some() { r#" --rubric "$grader/rubric.toml""# } else { "" };
    let mut options = format!(
        "{} {}{rubric}",
        repeat::options(args, r#""$grader/cases""#),
        shlex::try_join(options.iter().map(String::as_str))?
    );
    for name in &homework.handouts.names {
        options += &format!(r#" --with "$grader/with/"{}"#, shlex::try_quote(name)?);
    }
    let commands = submission.commands();
    let commands = shlex::try_join(commands.iter().flat_map(repeat::arguments))?;
    Ok(with_lf(include_str!("run_autograder")).replace("@COMMANDS@", &commands).replacen(
        "@OPTIONS@",
        &options,
        1,
    ))
}

fn linux_binary(path: &Path) -> Result<Vec<u8>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        bytes.starts_with(ELF_64)
            && bytes.get(ELF_MACHINE..).is_some_and(|it| it.starts_with(X86_64)),
        "{} is not a program for Linux on x86-64, which Gradescope runs. Give the release's \
         bullpen-linux-x86_64 with --binary",
        path.display()
    );
    Ok(bytes)
}

/// With its libraries and their loader, unless it is linked statically.
fn this_program() -> Result<Vec<NameAndBytes>> {
    ensure!(
        cfg!(all(target_os = "linux", target_arch = "x86_64")),
        "Gradescope runs Linux on x86-64, and this bullpen does not. Give the release's \
         bullpen-linux-x86_64 with --binary"
    );
    let own = env::current_exe()?;
    let listed = Command::new("ldd")
        .arg(&own)
        .output()
        .context("cannot run ldd. Give a static build with --binary")?;
    let listed = String::from_utf8_lossy(&listed.stdout);
    let libraries: Vec<_> =
        listed.split_whitespace().filter(|it| it.starts_with('/')).map(PathBuf::from).collect();
    let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
    let Some(loader) = libraries.iter().map(|it| name(it)).find(|it| it.starts_with("ld-")) else {
        return Ok(vec![("grader/bullpen".into(), linux_binary(&own)?)]);
    };
    let mut all = vec![
        (
            "grader/bullpen".into(),
            with_lf(include_str!("bullpen")).replace("@LOADER@", &loader).into(),
        ),
        ("grader/lib/bullpen".into(), linux_binary(&own)?),
    ];
    for library in libraries.iter().unique_by(|it| name(it)) {
        all.push((format!("grader/lib/{}", name(library)), linux_binary(library)?));
    }
    Ok(all)
}
