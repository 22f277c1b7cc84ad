//! Collects the options and files that a class's marks depend on.

use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;

use super::args::{Args, ClassArgs};
use super::plan::Plan;
use super::repeat;
use crate::class::Settings;
use crate::program::Part;
use crate::{files, quoted};

pub fn of(plan: &Plan, class: &ClassArgs) -> Result<Settings> {
    let (args, homework, mut settings) = (plan.args, &plan.homework, Settings::default());
    settings.command = repeat::title(args).into();
    settings.only = args.common().case.iter().cloned().sorted().collect();
    let folder = args.case_folder().filter(|_| class.gradebook.item.is_none());
    let parts = |path: &PathBuf| path.iter().filter(|it| *it != ".").collect::<PathBuf>();
    settings.folder = folder.map(|it| parts(it).display().to_string());
    homework.folder.files().for_each(|(name, text)| settings.add_case_file(&name, text));
    if let Some(path) = &args.common().rubric {
        let typed = quoted(["--rubric", &*path.to_string_lossy()]);
        settings.add_option("--rubric", &typed, files::read(path)?);
    }
    for (name, path) in homework.handouts.names.iter().zip(args.handouts()) {
        let typed = quoted(["--with", &*path.to_string_lossy()]);
        settings.add_option(&format!("--with {name}"), &typed, homework.handouts.digest_of(name));
    }
    for (name, value) in args.submission().iter().flat_map(|it| &it.env) {
        let typed = format!("--env {name}");
        settings.add_option(&typed, &typed, value);
    }
    let mut add = |name: &str, values: &[&str]| {
        let typed = quoted([name].into_iter().chain(values.iter().copied()));
        settings.add_option(name, &typed, &typed);
    };
    if let Args::Program { strict: true, .. } | Args::Cases { strict: true, .. } = args {
        add("--strict", &[]);
    }
    if let Args::Program { part: Part::Hw3, .. } = args {
        add("--part", &["hw3"]);
    }
    if let Args::Client { task, .. } = args {
        task.as_given().for_each(|(name, value)| add(&format!("--{name}"), &[&value]));
    }
    class.due.iter().for_each(|it| add("--due", &[&it.to_string()]));
    class.gradebook.points.iter().for_each(|it| add("--points", &[&it.to_string()]));
    if let Some(commands) = &plan.given.commands {
        commands.build.iter().for_each(|it| add("--build", &[it]));
        add("--", &commands.run.iter().map(String::as_str).collect_vec());
    }
    Ok(settings)
}
