//! `bullpen backup`: a consistent copy of the data file, even while a server writes to it. Neither
//! the file nor the copy is migrated, so the release that wrote the file can open both.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use bullpen_grader::files::print_line;
use tempfile::NamedTempFile;

use super::data::Data;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The file to write the backup to. It must not exist yet
    file: PathBuf,
    #[command(flatten)]
    data: Data,
}

pub fn run(Args { file, data }: Args) -> Result<ExitCode> {
    ensure!(!file.exists(), "{} already exists. Choose a new name for the backup", file.display());
    let database = data.open_to_copy()?;
    let copy = || -> Result<()> {
        let partial =
            NamedTempFile::new_in(std::path::absolute(&file)?.parent().unwrap_or(Path::new(".")))?;
        database.copy_into(partial.path().to_str().context("its folder's name is not Unicode")?)?;
        partial.as_file().sync_all()?;
        Ok(partial.persist_noclobber(&file).map(drop)?)
    };
    copy().with_context(|| format!("cannot write {}", file.display()))?;
    print_line(format!("Copied {} to {}", data.path()?.display(), file.display()))?;
    Ok(ExitCode::SUCCESS)
}
