//! The `--data` option, which every command that uses the store shares.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use directories::ProjectDirs;

use crate::store::{Database, OpenError, ServerLock};

#[derive(Debug, clap::Args)]
pub struct Data {
    /// The data file, which holds rooms, games and marks [default: bullpen.db in your data
    /// directory]
    #[arg(long, env = "BULLPEN_DATA", value_name = "FILE", global = true)]
    data: Option<PathBuf>,
}

impl Data {
    pub fn path(&self) -> Result<PathBuf> {
        self.data
            .clone()
            .or_else(Self::usual_path)
            .context("cannot find your data directory. Name the data file with --data FILE")
    }

    /// Where the file is if `--data` is not given.
    pub fn usual_path() -> Option<PathBuf> {
        let default = || Some(ProjectDirs::from("", "", "bullpen")?.data_dir().join("bullpen.db"));
        std::env::var_os("BULLPEN_DATA").map(PathBuf::from).or_else(default)
    }

    /// Opens a store that a server has already made.
    pub fn open(&self) -> Result<Database> {
        self.existing_path()?;
        self.open_or_create()
    }

    /// Opens a store without upgrading it.
    pub fn open_to_copy(&self) -> Result<Database> {
        let path = self.existing_path()?;
        Database::open_to_copy(&path).with_context(|| format!("cannot use {}", path.display()))
    }

    fn existing_path(&self) -> Result<PathBuf> {
        let path = self.path()?;
        ensure!(
            path.exists(),
            "{} does not exist. Give the server's file with --data",
            path.display()
        );
        Ok(path)
    }

    pub fn open_or_create(&self) -> Result<Database> {
        let path = self.path()?;
        Database::open(&path).with_context(|| format!("cannot use {}", path.display()))
    }

    /// Opens the store for the one server that may use it.
    pub fn open_for_server(&self) -> Result<(ServerLock, Database)> {
        let path = self.path()?;
        let open = || Ok::<_, OpenError>((ServerLock::take(&path)?, Database::open(&path)?));
        open().with_context(|| format!("cannot use {}", path.display()))
    }
}
