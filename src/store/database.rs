//! Opening the file: checking that it is ours and sound, and bringing it up to date.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

use bullpen_core::limits::LIMITS;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags, Transaction, TransactionBehavior};
use thiserror::Error;

use super::Result;

/// A file at version N has had the first N migrations applied. Never change a released migration.
const MIGRATIONS: &[&str] = &[
    include_str!("migrations/1_kept_games.sql"),
    include_str!("migrations/2_rooms.sql"),
    include_str!("migrations/3_assignments.sql"),
    include_str!("migrations/4_kept_moves_and_live_puzzles.sql"),
    include_str!("migrations/5_latest_games.sql"),
    include_str!("migrations/6_void_rounds.sql"),
];
const MAX_BYTES: i64 = if cfg!(test) { 128 << 20 } else { LIMITS.data_file };
/// This is more statements than the server has, so none is compiled twice.
const CACHED_STATEMENTS: usize = 64;
/// The bytes of "Bull", which mark an SQLite file as Bullpen's.
const APPLICATION_ID: i32 = 0x4275_6c6c;

#[derive(Debug, Error)]
pub enum OpenError {
    #[error(
        "it is damaged ({0}), and was left as it is. Restore a backup, or choose another file with --data"
    )]
    Damaged(String),
    #[error("it is not a Bullpen data file, and was left as it is. Choose another with --data")]
    Foreign,
    #[error(
        "it is from a newer Bullpen (format {0}), and was left as it is. Upgrade, or choose another file with --data"
    )]
    Newer(u32),
    #[error(
        "another Bullpen server is using it. Stop that one and wait a few seconds, or give this one its own file with --data"
    )]
    InUse,
    #[error("{0}. Choose another file with --data")]
    Other(String),
}

impl From<io::Error> for OpenError {
    fn from(error: io::Error) -> Self {
        Self::Other(error.to_string())
    }
}

impl From<rusqlite::Error> for OpenError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
                Self::Damaged(error.to_string())
            }
            _ => Self::Other(error.to_string()),
        }
    }
}

/// A lock that keeps a second server off a data file. The operating system releases it however the
/// process ends.
#[derive(Debug)]
pub struct ServerLock {
    _lock: File,
}

impl ServerLock {
    pub fn take(path: &Path) -> std::result::Result<Self, OpenError> {
        create(path)?;
        let lock = File::create(fs::canonicalize(path)?.with_added_extension("lock"))?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { _lock: lock }),
            Err(TryLockError::WouldBlock) => Err(OpenError::InUse),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }
}

#[derive(Debug)]
pub struct Database(pub(super) Connection);

impl Database {
    /// Opens a file, creating it if need be.
    pub fn open(path: &Path) -> std::result::Result<Self, OpenError> {
        create(path)?;
        Self::prepare(Connection::open(path)?)
    }

    /// Opens a file without migrating it. Use the result only for [`copy_into`](Self::copy_into).
    pub fn open_to_copy(path: &Path) -> std::result::Result<Self, OpenError> {
        // Choose the mode that leaves the files as they were. On closing, a writable connection
        // merges any write-ahead log into the file and removes the log. A read-only connection
        // keeps an existing log, but leaves an empty one behind if there was none.
        let mut log = fs::canonicalize(path)?.into_os_string();
        log.push("-wal");
        let flags = match Path::new(&log).exists() {
            true => OpenFlags::SQLITE_OPEN_READ_ONLY,
            false => OpenFlags::SQLITE_OPEN_READ_WRITE,
        };
        let connection = Connection::open_with_flags(path, flags)?;
        check(&connection)?;
        Ok(Self(connection))
    }

    /// A database that lasts as long as this value.
    #[cfg(test)]
    pub fn in_memory() -> std::result::Result<Self, OpenError> {
        Self::prepare(Connection::open_in_memory()?)
    }

    fn prepare(mut connection: Connection) -> std::result::Result<Self, OpenError> {
        let is_current = check(&connection)? == MIGRATIONS.len();
        // SQLite's cache is kept small. The operating system caches the file too, and unlike SQLite
        // it gives the memory back.
        connection.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
             PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA cache_size = -512;",
        )?;
        // SQLite would otherwise compile a query again for each value that it is given.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
        connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
        if !is_current {
            let upgrade = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            for migration in MIGRATIONS.iter().skip(version(&upgrade)?) {
                upgrade.execute_batch(migration)?;
            }
            upgrade.pragma_update(None, "application_id", APPLICATION_ID)?;
            upgrade.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
            upgrade.commit()?;
        }
        Ok(Self(connection))
    }

    /// Does all of `work` or none of it. When this returns `Ok`, the work is on disk.
    pub fn transaction<T, E: From<super::Error>>(
        &self,
        work: impl FnOnce() -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let transaction = Transaction::new_unchecked(&self.0, TransactionBehavior::Immediate)
            .map_err(super::Error::from)?;
        let value = work()?;
        transaction.commit().map_err(super::Error::from)?;
        Ok(value)
    }

    /// Moves what is in the write-ahead log into the file itself, without waiting for other
    /// programs.
    pub fn checkpoint(&self) -> Result<()> {
        self.0.busy_timeout(Duration::ZERO)?;
        self.empty_log().map(drop)
    }

    /// Empties the write-ahead log, and with it every earlier version of a row. Returns `false` if
    /// another program is reading the log. Call it outside any transaction.
    pub fn empty_log(&self) -> Result<bool> {
        Ok(self.value::<bool>("PRAGMA wal_checkpoint(TRUNCATE)", [])? == Some(false))
    }

    /// Writes everything into an empty file, as it stood at one moment.
    pub fn copy_into(&self, path: &str) -> Result<()> {
        self.run("VACUUM INTO ?", [path]).map(drop)
    }

    /// Returns an error that names `what` if the file is full. Call it before adding a room or a
    /// kept game. Existing ones may still grow, up to their own limits.
    pub(super) fn require_space(&self, what: &'static str) -> Result<()> {
        if self.bytes_in_use()? < MAX_BYTES { Ok(()) } else { Err(super::Error::Full(what)) }
    }

    fn bytes_in_use(&self) -> Result<i64> {
        let pragma = |name: &str| {
            self.value::<i64>(&format!("PRAGMA {name}"), []).map(Option::unwrap_or_default)
        };
        Ok((pragma("page_count")? - pragma("freelist_count")?) * pragma("page_size")?)
    }

    pub(super) fn run(&self, sql: &str, values: impl rusqlite::Params) -> Result<usize> {
        Ok(self.0.prepare_cached(sql)?.execute(values)?)
    }

    /// Every row of a query, each as a tuple.
    pub(super) fn rows<T>(&self, sql: &str, values: impl rusqlite::Params) -> Result<Vec<T>>
    where
        T: for<'a> TryFrom<&'a rusqlite::Row<'a>, Error = rusqlite::Error>,
    {
        let mut query = self.0.prepare_cached(sql)?;
        Ok(query.query_map(values, |row| row.try_into())?.collect::<rusqlite::Result<_>>()?)
    }

    /// The one value that a query finds, if it finds any.
    pub(super) fn value<T: rusqlite::types::FromSql>(
        &self,
        sql: &str,
        values: impl rusqlite::Params,
    ) -> Result<Option<T>> {
        Ok(self.rows::<(T,)>(sql, values)?.pop().map(|(value,)| value))
    }
}

/// Checks that a file is ours and undamaged, and returns its version. This writes nothing.
fn check(connection: &Connection) -> std::result::Result<usize, OpenError> {
    connection.busy_timeout(Duration::from_secs(10))?;
    let version = version(connection)?;
    let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict == "ok" { Ok(version) } else { Err(OpenError::Damaged(verdict.replace('\n', " "))) }
}

/// How many migrations a file has had. This writes nothing.
fn version(connection: &Connection) -> std::result::Result<usize, OpenError> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                 FROM pragma_application_id, pragma_user_version";
    match connection.query_row(query, [], |row| <(i32, u32, u32)>::try_from(row))? {
        (0, 0, 0) => Ok(0),
        (APPLICATION_ID, version, _) if version as usize > MIGRATIONS.len() => {
            Err(OpenError::Newer(version))
        }
        (APPLICATION_ID, version, _) => Ok(version as usize),
        _ => Err(OpenError::Foreign),
    }
}

/// Creates the file so that only its owner can read it, since it holds the secrets of games in
/// play.
fn create(path: &Path) -> io::Result<()> {
    if path.exists() {
        return Ok(());
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(path).map(drop)
}

#[cfg(test)]
mod tests {
    use jiff::Timestamp;

    use super::*;
    use bullpen_core::room::{JournalEntry, RoomKind, Settings};

    #[test]
    fn a_full_file_takes_no_new_room_until_something_is_deleted() {
        let database = Database::in_memory().unwrap();
        let opening = JournalEntry::opening(RoomKind::Hosted, Settings::default());
        database.run("CREATE TABLE filler AS SELECT zeroblob(?)", [MAX_BYTES]).unwrap();
        let refused = database.open_room(&opening, Timestamp::now());
        assert!(matches!(refused, Err(crate::store::Error::Full("rooms"))));
        database.run("DELETE FROM filler", []).unwrap();
        database.open_room(&opening, Timestamp::now()).unwrap();
    }
}
