//! Removing what has been kept for long enough, a few rows a transaction, so that moves never wait long.

use popfall_protocol::{GameId, PlayerId};
use sqlx::{SqliteConnection, query, query_as, query_scalar};

use super::{Result, Store, accounts::shut, key};
use crate::base::clock::HOUR_MS;

const CHUNK: u32 = 100;
/// Fewer, since a player decides how long their own games are.
const GAMES_OF_AN_ACCOUNT: u32 = 25;

/// A reading of the system's clock against the time that the server has run in all.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub(crate) running_ms: i64,
    pub(crate) clock_offset: i64,
}

pub(crate) struct Retention<'a>(pub(super) &'a Store);

impl Retention<'_> {
    pub(crate) async fn running_ms(&self) -> Result<i64> {
        self.0.read(query_scalar("SELECT coalesce(max(running_ms), 0) FROM uptime").fetch_one(&self.0.readers)).await
    }

    pub(crate) async fn add_mark(&self, Mark { running_ms, clock_offset }: Mark) -> Result<()> {
        let insert = query(
            "INSERT INTO uptime (hour, running_ms, clock_offset) VALUES (?, ?, ?) ON CONFLICT (hour)
             DO UPDATE SET running_ms = excluded.running_ms, clock_offset = min(clock_offset, excluded.clock_offset)",
        );
        let insert = insert.bind(running_ms / HOUR_MS).bind(running_ms).bind(clock_offset);
        self.0.write(|db| Box::pin(insert.execute(db))).await.map(drop)
    }

    /// There must be a mark since then.
    pub(crate) async fn lowest_offset_since(&self, running_ms: i64) -> Result<i64> {
        let select = query_scalar("SELECT min(clock_offset) FROM uptime WHERE running_ms >= ?").bind(running_ms);
        self.0.read(select.fetch_one(&self.0.readers)).await
    }

    pub(crate) async fn remove_results(&self, before: i64) -> Result<u64> {
        let results = "DELETE FROM results WHERE id IN (SELECT id FROM results WHERE finished_at < ? LIMIT ?)";
        let players = "DELETE FROM result_players WHERE (account, finished_at, game) IN
                       (SELECT account, finished_at, game FROM result_players WHERE finished_at < ? LIMIT ?)";
        Ok(self.remove(results, before).await? + self.remove(players, before).await?)
    }

    /// Those in which something was played.
    pub(crate) async fn abandoned_stages(&self, before: i64) -> Result<Vec<(PlayerId, GameId)>> {
        let select =
            query_as("SELECT account, id FROM games WHERE account IS NOT NULL AND touched_at < ? AND entries > 0");
        let rows = self.0.read(select.bind(before).fetch_all(&self.0.readers)).await?;
        Ok(rows.into_iter().map(|(player, game)| (PlayerId::from_bits(player), GameId::from_bits(game))).collect())
    }

    pub(crate) async fn remove_abandoned_stages(&self, before: i64) -> Result<u64> {
        let delete =
            "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE account IS NOT NULL AND touched_at < ? LIMIT ?)";
        self.remove(delete, before).await
    }

    pub(crate) async fn remove_closed_rooms(&self, before: i64) -> Result<u64> {
        self.remove("DELETE FROM rooms WHERE code IN (SELECT code FROM rooms WHERE closed_at < ? LIMIT ?)", before)
            .await
    }

    async fn remove(&self, statement: &'static str, before: i64) -> Result<u64> {
        let mut removed = 0;
        loop {
            let delete = query(statement).bind(before).bind(CHUNK);
            let deleted = self.0.write(|db| Box::pin(delete.execute(db))).await?.rows_affected();
            removed += deleted;
            if deleted < CHUNK.into() {
                return Ok(removed);
            }
        }
    }

    /// Also finishes any deletion that a crash cut short.
    pub(crate) async fn remove_idle_guests(&self, before: i64) -> Result<u64> {
        let mut removed = 0;
        while let Some(player) = self.0.write(move |db| Box::pin(next_to_remove(db, before))).await? {
            while !self.remove_part_of_account(player).await? {}
            removed += 1;
        }
        Ok(removed)
    }

    /// For an account that has been shut; returns whether that was the last of it. Its matches stay in its
    /// opponents' histories, without a name.
    pub(crate) async fn remove_part_of_account(&self, player: PlayerId) -> Result<bool> {
        self.0.write(move |db| Box::pin(remove_some_of(db, player))).await
    }
}

async fn next_to_remove(db: &mut SqliteConnection, before: i64) -> sqlx::Result<Option<PlayerId>> {
    let select = query_scalar(
        "SELECT account FROM deletions
         UNION ALL SELECT id FROM accounts WHERE password_hash IS NULL AND seen_at < ?1
             AND NOT EXISTS (SELECT 1 FROM result_players WHERE account = accounts.id AND finished_at >= ?1)
             AND NOT EXISTS (SELECT 1 FROM games WHERE account = accounts.id)
         LIMIT 1",
    );
    let Some(player) = select.bind(before).fetch_optional(&mut *db).await?.map(PlayerId::from_bits) else {
        return Ok(None);
    };
    shut(db, player).await.map(|()| Some(player))
}

async fn remove_some_of(db: &mut SqliteConnection, player: PlayerId) -> sqlx::Result<bool> {
    let account = key(player.bits());
    let delete = query_as(
        "DELETE FROM result_players WHERE account = ?1 AND (finished_at, game) IN
         (SELECT finished_at, game FROM result_players WHERE account = ?1 LIMIT ?2) RETURNING game, is_match",
    );
    let games: Vec<(i64, bool)> = delete.bind(account).bind(GAMES_OF_AN_ACCOUNT).fetch_all(&mut *db).await?;
    for (game, _) in games.iter().filter(|(_, is_match)| !is_match) {
        query("DELETE FROM results WHERE id = ?").bind(game).execute(&mut *db).await?;
    }
    let is_last = games.len() < GAMES_OF_AN_ACCOUNT as usize;
    if is_last {
        query("DELETE FROM accounts WHERE id = ?").bind(account).execute(db).await?;
    }
    Ok(is_last)
}
