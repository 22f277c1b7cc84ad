//! The thread that owns the server's database. All the writes that are waiting when it becomes free
//! share one commit.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use tokio::runtime::Handle;
use tokio::sync::{mpsc, oneshot};

use super::{Database, Error, ReadPages, Result};

/// The most jobs that can wait, which is also the most that can share a commit.
const QUEUE: usize = 1024;
/// How long to wait for another program's lock on the file before the job fails.
const LOCK_TIMEOUT: Duration = Duration::from_secs(1);

/// Sends a job's outcome to its caller. The argument is the result of the job's commit.
type Completion = Box<dyn FnOnce(Result<()>) + Send>;

/// A job's work. It is given the database, or the error that prevents it from running. It returns
/// its `Completion`, and its own error if it failed.
type Work = Box<dyn FnOnce(Result<&Database>) -> (Completion, Option<Error>) + Send>;

struct Job {
    writes: bool,
    run: Work,
}

#[derive(Clone, Debug)]
pub struct Store(mpsc::Sender<Job>);

impl Store {
    /// Starts the store's thread. Call this from the tokio runtime that will use the store.
    pub fn start(database: Database) -> io::Result<Self> {
        let runtime = Handle::try_current().map_err(io::Error::other)?;
        database.0.busy_timeout(LOCK_TIMEOUT).map_err(io::Error::other)?;
        let (jobs, mut queue) = mpsc::channel(QUEUE);
        std::thread::Builder::new().name("store".into()).spawn(move || {
            let mut batch = Vec::new();
            while queue.blocking_recv_many(&mut batch, QUEUE) > 0 {
                // A panic fails the jobs in this batch and rolls them back. The thread carries on.
                let _ = catch_unwind(AssertUnwindSafe(|| serve(&database, &mut batch, &runtime)));
            }
        })?;
        Ok(Self(jobs))
    }

    /// Runs `work` outside any write transaction, so it succeeds even while the file is locked or
    /// the disk is full.
    pub async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Database) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.submit(false, work).await
    }

    /// Returns a function that reads journal pages. That function blocks, so call it only on a
    /// worker.
    pub fn page_reader(&self) -> ReadPages {
        let store = self.clone();
        Arc::new(move |from| {
            Handle::current().block_on(store.read(move |it| it.journal_pages(from)))
        })
    }

    /// Does all of `work` or none of it, and resolves once it is on disk.
    pub async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Database) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.submit(true, |database| {
            database.run("SAVEPOINT job", [])?;
            let outcome = work(database);
            if outcome.is_err() && database.run("ROLLBACK TO job", []).is_err() {
                // SQLite has rolled back the whole transaction, as it does on a full disk.
                return outcome;
            }
            database.run("RELEASE job", []).and(outcome)
        })
        .await
    }

    async fn submit<T: Send + 'static>(
        &self,
        writes: bool,
        work: impl FnOnce(&Database) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        let run = Box::new(|database: Result<&Database>| {
            let outcome = database.and_then(work);
            let error = outcome.as_ref().err().cloned();
            let complete: Completion = Box::new(|commit| {
                drop(reply.send(outcome.and_then(|value| commit.map(|()| value))))
            });
            (complete, error)
        });
        self.0.send(Job { writes, run }).await.or(Err(Error::Stopped))?;
        let outcome = answer.await.unwrap_or(Err(Error::Stopped));
        outcome.inspect_err(|error| tracing::error!(%error, "the store failed"))
    }
}

fn serve(database: &Database, batch: &mut Vec<Job>, runtime: &Handle) {
    let reads = batch.extract_if(.., |job| !job.writes).map(|job| (job.run)(Ok(database)).0);
    complete(reads.collect(), Ok(()), runtime);
    if batch.is_empty() {
        return;
    }
    let (mut jobs, mut completions) = (batch.drain(..), Vec::new());
    let commit = database.transaction(|| {
        for job in jobs.by_ref() {
            let (complete, error) = (job.run)(Ok(database));
            completions.push(complete);
            if database.0.is_autocommit() {
                return Err(error.unwrap_or(Error::Stopped));
            }
        }
        Ok(())
    });
    completions.extend(jobs.map(|job| (job.run)(commit.clone().map(|()| database)).0));
    complete(completions, commit, runtime);
}

/// Runs the completions in one task on the runtime. Waking each caller from this thread would cost
/// a system call for each.
fn complete(completions: Vec<Completion>, commit: Result<()>, runtime: &Handle) {
    if !completions.is_empty() {
        runtime.spawn(async move { completions.into_iter().for_each(|it| it(commit.clone())) });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn store(set_up: &str) -> Store {
        let database = Database::in_memory().unwrap();
        database.0.execute_batch(&format!("CREATE TABLE t (x); {set_up}")).unwrap();
        Store::start(database).unwrap()
    }

    async fn count(store: &Store) -> u32 {
        store.read(|it| it.value("SELECT count(*) FROM t", [])).await.unwrap().unwrap()
    }

    #[tokio::test]
    async fn a_job_that_fails_or_panics_leaves_nothing_and_stops_nobody() {
        let store = store("");
        let insert = |database: &Database| database.run("INSERT INTO t VALUES (1)", []);
        let failing = store.write(move |it| insert(it).and(it.run("nonsense", [])));
        let (first, failed, last) = tokio::join!(store.write(insert), failing, store.write(insert));
        assert!(first.is_ok() && failed.is_err() && last.is_ok());
        assert!(store.write(move |it| insert(it).map(|_| panic!())).await.is_err());
        assert_eq!(count(&store).await, 2);
    }

    #[tokio::test]
    async fn a_full_disk_is_named_and_only_what_was_acknowledged_is_stored() {
        let store = store("PRAGMA max_page_count = 64");
        let insert = |_| store.write(|it| it.run("INSERT INTO t VALUES (zeroblob(50000))", []));
        let mut outcomes = vec![insert(0).await];
        outcomes.extend(futures::future::join_all((0..10).map(insert)).await);
        assert!(
            outcomes.iter().any(|it| it.as_ref().is_err_and(|e| e.to_string().contains("full")))
        );
        assert!(
            outcomes
                .iter()
                .filter_map(|it| it.as_ref().err())
                .all(|it| it.to_string().contains("full"))
        );
        assert_eq!(count(&store).await as usize, outcomes.iter().flatten().count());
    }
}
