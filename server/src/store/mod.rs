//! All of the SQL, a module for each subject. No type of sqlx leaves this folder.
//!
//! One connection writes, so that nothing waits on SQLite's own lock; a few others read.

mod accounts;
mod batch;
mod files;
mod games;
mod health;
mod login_codes;
mod migrations;
mod names;
mod results;
mod retention;
mod settle;
mod standings;
mod writer;

use std::{fmt, path::Path, sync::Arc, time::Duration};

use anyhow::{Context, bail};
use futures_util::future::BoxFuture;
use sqlx::{
    ConnectOptions, SqliteConnection, SqlitePool,
    migrate::MigrateError,
    sqlite::{SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

use self::{
    accounts::Accounts, games::Games, health::Health, login_codes::LoginCodes, results::Results, retention::Retention,
    standings::Standings, writer::Writer,
};
pub(crate) use self::{
    accounts::Proof,
    files::{backup, beside, private_file, restore},
    health::Trouble,
    results::{Cursor, Kind, StoredReplay},
    retention::Mark,
    standings::Window,
};
use crate::model::{Batch, Receipt};

const READERS: u32 = 4;
/// Only another program can hold the lock.
const BUSY_TIMEOUT: Duration = Duration::from_secs(1);
const READ_TIMEOUT: Duration = Duration::from_secs(10);

/// The database failed. If that was a write, it may have landed all the same.
#[derive(Debug)]
pub(crate) struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

pub(crate) type Result<T> = std::result::Result<T, Error>;

#[derive(Clone)]
pub(crate) struct Store {
    writer: Arc<Writer>,
    readers: SqlitePool,
    health: Arc<Health>,
    _lock: Arc<std::fs::File>,
}

impl Store {
    /// Takes the lock beside the file, then creates and migrates it.
    pub(crate) async fn open(path: &Path) -> anyhow::Result<Self> {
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
        let readers = pool.connect_lazy_with(options.read_only(true));
        let store = Self { writer: Writer::new(writer), readers, health: Arc::default(), _lock: Arc::new(lock) };
        store.write(|db| Box::pin(names::index_all(db))).await.with_context(unusable)?;
        Ok(store)
    }

    pub(crate) fn accounts(&self) -> Accounts<'_> {
        Accounts(self)
    }

    pub(crate) fn login_codes(&self) -> LoginCodes<'_> {
        LoginCodes(self)
    }

    pub(crate) fn games(&self) -> Games<'_> {
        Games(self)
    }

    pub(crate) fn results(&self) -> Results<'_> {
        Results(self)
    }

    pub(crate) fn standings(&self) -> Standings<'_> {
        Standings(self)
    }

    pub(crate) fn retention(&self) -> Retention<'_> {
        Retention(self)
    }

    /// Goes ahead of other writes. After a failure, the same batch is to be committed again.
    pub(crate) async fn commit(&self, batch: Arc<Batch>) -> Result<Receipt> {
        self.health.note_write(batch::commit(&self.writer, batch).await)
    }

    async fn read<T>(&self, work: impl Future<Output = sqlx::Result<T>>) -> Result<T> {
        let outcome = tokio::time::timeout(READ_TIMEOUT, work).await;
        self.health.note_read(outcome.unwrap_or(Err(sqlx::Error::PoolTimedOut)))
    }

    /// Runs `work` in one transaction.
    async fn write<T: Send + 'static>(
        &self,
        work: impl for<'a> FnOnce(&'a mut SqliteConnection) -> BoxFuture<'a, sqlx::Result<T>> + Send + 'static,
    ) -> Result<T> {
        self.health.note_write(async { self.writer.acquire().await?.transact(work).await }.await)
    }

    /// Reads every page, so that damage shows in [`Store::trouble`] before a player meets it.
    pub(crate) async fn check_for_damage(&self) {
        let verdict = sqlx::query_scalar::<_, String>("PRAGMA quick_check(1)").fetch_one(&self.readers).await;
        if let Some(cause) = self.health.note_read(verdict).ok().filter(|verdict| verdict != "ok") {
            self.health.note_damage(&cause);
        }
    }

    pub(crate) fn trouble(&self) -> Option<Trouble> {
        self.writer.is_hanging().then_some(Trouble::Hanging).or_else(|| self.health.trouble())
    }

    /// Folds the write-ahead log into the file, so that a stopped server leaves one file.
    pub(crate) async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}

/// An id as SQLite holds it. Ids have 60 bits, so they fit.
fn key(bits: u64) -> i64 {
    bits as i64
}

/// SQLite's primary result code.
fn result_code(error: &sqlx::Error) -> Option<u32> {
    Some(error.as_database_error()?.code()?.parse::<u32>().ok()? & 0xff)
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
        let crowd = join_all((0..20).map(async |_| {
            store.accounts().create_guest(Default::default()).await.map(|_| guests.update(|count| count + 1)).unwrap()
        }));
        let moves = async {
            store.commit(Batch { number: 1, journal: vec![0], writes: Vec::new() }.into()).await.unwrap();
            guests.get()
        };
        let (_, guests_ahead) = tokio::join!(biased; crowd, moves);
        assert_eq!((guests_ahead, guests.get()), (2, 20));
    }
}
