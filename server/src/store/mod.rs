//! All of the SQL. One connection writes, so that nothing waits on SQLite's own lock; a few others read.

mod accounts;
mod batch;
mod files;
mod games;
mod log;
mod migrations;
mod records;
mod results;
mod retention;
mod standings;

use std::{path::Path, sync::Arc, time::Duration};

use anyhow::{Context, Result, bail};
use futures_util::future::BoxFuture;
use sqlx::{
    ConnectOptions, Connection, SqliteConnection, SqlitePool,
    migrate::MigrateError,
    sqlite::{SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};
use tokio::sync::{Mutex, OwnedMappedMutexGuard, OwnedMutexGuard};

pub(crate) use self::{
    accounts::AccountRow,
    batch::{Batch, NewGame, Settlement, Write},
    files::{backup, beside, private_file, restore},
    games::{Recovered, SavedGame},
    log::Log,
    records::{GameRecord, MemberRecord, ResultRecord, RoomRecord, SeatRecord, StoredHeader},
    results::{Cursor, Kind},
    standings::{Standing, Window},
};

const READERS: u32 = 4;
/// Only another program can hold the lock, and every game's clock runs until this wait has failed.
const BUSY_TIMEOUT: Duration = Duration::from_secs(1);

type Writer = OwnedMappedMutexGuard<Option<SqliteConnection>, SqliteConnection>;

#[derive(Clone)]
pub(crate) struct Store {
    writer: Arc<Mutex<Option<SqliteConnection>>>,
    /// Held while waiting for the writer, by all but the hub.
    queue: Arc<Mutex<()>>,
    readers: SqlitePool,
    _lock: Arc<std::fs::File>,
}

impl Store {
    /// Takes the lock beside the file, then creates and migrates it.
    pub(crate) async fn open(path: &Path) -> Result<Self> {
        let lock = files::claim(path).await?;
        let options = files::connect_options(path).busy_timeout(BUSY_TIMEOUT).disable_statement_logging();
        let unusable = || format!("cannot use {} as the database", path.display());
        let durable = options.clone().journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Full);
        let mut writer = durable.pragma("journal_size_limit", "67108864").connect().await.with_context(unusable)?;
        match migrations::migrator().run(&mut writer).await {
            Err(MigrateError::VersionMissing(_)) => {
                bail!("{} was written by a newer version of Popfall; upgrade, or restore a backup", path.display())
            }
            migrated => migrated.with_context(|| format!("cannot migrate {}", path.display()))?,
        }
        let pool = SqlitePoolOptions::new().max_connections(READERS).test_before_acquire(false);
        let readers = pool.acquire_timeout(Duration::from_secs(10)).connect_lazy_with(options.read_only(true));
        Ok(Self { writer: Arc::new(Mutex::new(Some(writer))), queue: Arc::default(), readers, _lock: Arc::new(lock) })
    }

    /// The one connection that writes. Callers take turns in order.
    async fn writer(&self) -> sqlx::Result<Writer> {
        let _turn = self.queue.lock().await;
        self.writer_for_moves().await
    }

    /// Goes ahead of all who wait but one, so that a crowd of new guests does not hold up play.
    async fn writer_for_moves(&self) -> sqlx::Result<Writer> {
        OwnedMutexGuard::try_map(self.writer.clone().lock_owned().await, Option::as_mut)
            .map_err(|_| sqlx::Error::PoolClosed)
    }

    async fn transact<T: Send + 'static>(
        &self,
        work: impl for<'a> FnOnce(&'a mut SqliteConnection) -> BoxFuture<'a, sqlx::Result<T>> + Send + 'static,
    ) -> sqlx::Result<T> {
        transact(self.writer().await?, work).await
    }

    /// Folds the write-ahead log into the file, so that a stopped server leaves one file.
    pub(crate) async fn close(&self) {
        self.readers.close().await;
        if let Some(writer) = self.writer.lock().await.take() {
            let _ = writer.close().await;
        }
    }
}

/// Runs `work` in one transaction, in a task of its own so that a caller who gives up cannot leave it open.
///
/// It speaks SQL because SQLite rolls back by itself on a full disk, after which sqlx's own `Transaction`
/// counts a level too deep for good.
async fn transact<T: Send + 'static>(
    mut db: Writer,
    work: impl for<'a> FnOnce(&'a mut SqliteConnection) -> BoxFuture<'a, sqlx::Result<T>> + Send + 'static,
) -> sqlx::Result<T> {
    let task = tokio::spawn(async move {
        let attempt = async {
            sqlx::query("BEGIN IMMEDIATE").execute(&mut *db).await?;
            let value = work(&mut db).await?;
            sqlx::query("COMMIT").execute(&mut *db).await.map(|_| value)
        };
        let outcome = attempt.await;
        if outcome.is_err() {
            let _ = sqlx::query("ROLLBACK").execute(&mut *db).await;
        }
        outcome
    });
    task.await.map_err(|_| sqlx::Error::WorkerCrashed)?
}

/// An id as SQLite holds it. Ids have 60 bits, so they fit.
fn key(bits: u64) -> i64 {
    bits as i64
}

fn corrupt(error: impl Into<sqlx::error::BoxDynError>) -> sqlx::Error {
    sqlx::Error::Decode(error.into())
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use futures_util::future::join_all;

    use super::*;

    #[tokio::test]
    async fn moves_are_stored_ahead_of_a_crowd_of_new_guests() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("popfall.db")).await.unwrap();
        let guests = Cell::new(0);
        let crowd = join_all(
            (0..20).map(async |_| store.create_guest().await.map(|_| guests.update(|count| count + 1)).unwrap()),
        );
        let moves = async {
            store.commit(Batch { number: 1, journal: vec![0], writes: Vec::new() }.into()).await.unwrap();
            guests.get()
        };
        let (_, guests_ahead) = tokio::join!(biased; crowd, moves);
        assert_eq!((guests_ahead, guests.get()), (2, 20));
    }
}
