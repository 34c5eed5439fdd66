//! The one connection that writes.

use std::{
    ops::{Deref, DerefMut},
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::future::BoxFuture;
use sqlx::{Connection, SqliteConnection, query};
use tokio::sync::{Mutex, OwnedMappedMutexGuard, OwnedMutexGuard};

use crate::base::lock;

const HANGING_AFTER: Duration = Duration::from_secs(2);

pub(super) struct Writer {
    connection: Arc<Mutex<Option<SqliteConnection>>>,
    /// Held while waiting for the connection, by all but live play.
    queue: Mutex<()>,
    busy_since: std::sync::Mutex<Option<Instant>>,
}

pub(super) struct Writing {
    writer: Arc<Writer>,
    connection: OwnedMappedMutexGuard<Option<SqliteConnection>, SqliteConnection>,
}

impl Writer {
    pub(super) fn new(connection: SqliteConnection) -> Arc<Self> {
        let (queue, busy_since) = Default::default();
        Arc::new(Self { connection: Arc::new(Mutex::new(Some(connection))), queue, busy_since })
    }

    /// Callers take turns in order.
    pub(super) async fn acquire(self: &Arc<Self>) -> sqlx::Result<Writing> {
        let _place = self.queue.lock().await;
        self.acquire_first().await
    }

    /// Goes ahead of all who wait but one, so that a crowd of new guests does not hold up play.
    pub(super) async fn acquire_first(self: &Arc<Self>) -> sqlx::Result<Writing> {
        let guard = self.connection.clone().lock_owned().await;
        let connection = OwnedMutexGuard::try_map(guard, Option::as_mut).map_err(|_| sqlx::Error::PoolClosed)?;
        *lock(&self.busy_since) = Some(Instant::now());
        Ok(Writing { writer: self.clone(), connection })
    }

    pub(super) fn is_hanging(&self) -> bool {
        lock(&self.busy_since).is_some_and(|since| since.elapsed() > HANGING_AFTER)
    }

    pub(super) async fn close(&self) {
        if let Some(connection) = self.connection.lock().await.take() {
            let _ = connection.close().await;
        }
    }
}

impl Writing {
    /// Runs `work` in one transaction, in a task of its own so that a caller who gives up cannot leave it open.
    ///
    /// It speaks SQL because SQLite rolls back by itself on a full disk, after which sqlx's own `Transaction`
    /// counts a level too deep for good.
    pub(super) async fn transact<T: Send + 'static>(
        mut self,
        work: impl for<'a> FnOnce(&'a mut SqliteConnection) -> BoxFuture<'a, sqlx::Result<T>> + Send + 'static,
    ) -> sqlx::Result<T> {
        let task = tokio::spawn(async move {
            let attempt = async {
                query("BEGIN IMMEDIATE").execute(&mut *self).await?;
                let value = work(&mut self).await?;
                query("COMMIT").execute(&mut *self).await.map(|_| value)
            };
            let outcome = attempt.await;
            if outcome.is_err() {
                let _ = query("ROLLBACK").execute(&mut *self).await;
            }
            outcome
        });
        task.await.map_err(|_| sqlx::Error::WorkerCrashed)?
    }
}

impl Deref for Writing {
    type Target = SqliteConnection;

    fn deref(&self) -> &SqliteConnection {
        &self.connection
    }
}

impl DerefMut for Writing {
    fn deref_mut(&mut self) -> &mut SqliteConnection {
        &mut self.connection
    }
}

impl Drop for Writing {
    fn drop(&mut self) {
        *lock(&self.writer.busy_since) = None;
    }
}
