//! Removing what has been kept for long enough.

use sqlx::{query, query_scalar};

use super::{Store, accounts::delete_account};
use crate::{
    clock::{DAY_MS, wall_time},
    config::Retention,
};

/// Rows a transaction, so that moves never wait long for the writer.
const CHUNK: u32 = 100;
const CLOSED_ROOM_DAYS: u32 = 1;

impl Store {
    /// Returns how many rows and guests it removed.
    pub(crate) async fn prune(&self, retention: &Retention) -> sqlx::Result<u64> {
        let cutoff = |days: u32| wall_time() - i64::from(days) * DAY_MS;
        let mut removed = 0;
        for (days, statement) in [
            (
                retention.keep_replay_days,
                "DELETE FROM results WHERE id IN (SELECT id FROM results WHERE finished_at < ? LIMIT ?)",
            ),
            (
                retention.keep_replay_days,
                "DELETE FROM result_players WHERE (account, finished_at, game) IN
                 (SELECT account, finished_at, game FROM result_players WHERE finished_at < ? LIMIT ?)",
            ),
            (
                retention.keep_abandoned_days,
                "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE account IS NOT NULL AND touched_at < ? LIMIT ?)",
            ),
            (CLOSED_ROOM_DAYS, "DELETE FROM rooms WHERE code IN (SELECT code FROM rooms WHERE closed_at < ? LIMIT ?)"),
        ] {
            loop {
                let deleted = query(statement)
                    .bind(cutoff(days))
                    .bind(CHUNK)
                    .execute(&mut *self.writer().await?)
                    .await?
                    .rows_affected();
                removed += deleted;
                if deleted < CHUNK.into() {
                    break;
                }
            }
        }
        while self.remove_idle_guest(cutoff(retention.keep_guest_days)).await? {
            removed += 1;
        }
        Ok(removed)
    }

    /// A guest whose socket has simply stayed open is known by their games.
    async fn remove_idle_guest(&self, cutoff: i64) -> sqlx::Result<bool> {
        self.transact(move |db| {
            Box::pin(async move {
                let idle = query_scalar(
                    "SELECT id FROM accounts WHERE password_hash IS NULL AND seen_at < ?1
                     AND NOT EXISTS (SELECT 1 FROM result_players WHERE account = accounts.id AND finished_at >= ?1)
                     AND NOT EXISTS (SELECT 1 FROM games WHERE account = accounts.id) LIMIT 1",
                );
                match idle.bind(cutoff).fetch_optional(&mut *db).await? {
                    Some(account) => delete_account(db, account).await.map(|()| true),
                    None => Ok(false),
                }
            })
        })
        .await
    }
}
