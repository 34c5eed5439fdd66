//! Group commit: all that live play did since the last commit, in one transaction.

use std::sync::Arc;

use popfall_protocol::{GameId, PlayerId, wire::Reason};
use sqlx::{SqliteConnection, query};

use super::{
    key, result_code,
    settle::{settle, stored_result},
    writer::Writer,
};
use crate::{
    base::clock::wall_time,
    model::{Batch, Log, NewGame, Receipt, Settlement, Write, to_json},
};

const SQLITE_CONSTRAINT: u32 = 19;

pub(super) async fn commit(writer: &Arc<Writer>, batch: Arc<Batch>) -> sqlx::Result<Receipt> {
    if batch.writes.is_empty() {
        // A lone statement is its own transaction, which saves two hops to the database's thread.
        return append(&mut *writer.acquire_first().await?, &batch).await.map(|()| Receipt::default());
    }
    match commit_writes(writer, batch.clone(), false).await {
        Err(error) if is_rejection(&error) => commit_writes(writer, batch, true).await,
        outcome => outcome,
    }
}

/// With `isolate`, a write that the database rejects is dropped rather than failing the others.
async fn commit_writes(writer: &Arc<Writer>, batch: Arc<Batch>, isolate: bool) -> sqlx::Result<Receipt> {
    let committing = writer.acquire_first().await?.transact(move |db| {
        Box::pin(async move {
            append(db, &batch).await?;
            let mut receipt = Receipt::default();
            for write in &batch.writes {
                match isolate {
                    true => apply_alone(db, write, &mut receipt).await?,
                    false => apply(db, write, &mut receipt).await?,
                }
            }
            Ok(receipt)
        })
    });
    committing.await
}

/// Whether retrying could never help: a rule of the database is broken, or the game is no longer in it.
fn is_rejection(error: &sqlx::Error) -> bool {
    matches!(error, sqlx::Error::RowNotFound) || result_code(error) == Some(SQLITE_CONSTRAINT)
}

async fn append(db: &mut SqliteConnection, batch: &Batch) -> sqlx::Result<()> {
    if !batch.journal.is_empty() {
        let insert = query("INSERT INTO journal (id, entries) VALUES (?, ?) ON CONFLICT DO NOTHING");
        insert.bind(batch.number).bind(&batch.journal).execute(db).await?;
    }
    Ok(())
}

async fn apply_alone(db: &mut SqliteConnection, write: &Write, receipt: &mut Receipt) -> sqlx::Result<()> {
    query("SAVEPOINT one_write").execute(&mut *db).await?;
    match apply(db, write, receipt).await {
        Err(error) if is_rejection(&error) && !write.players().is_empty() => {
            tracing::error!(%error, "the database rejected a write, and its room or stage is closed");
            query("ROLLBACK TO one_write").execute(&mut *db).await?;
            // The game stays in progress with its whole log, and is settled when it is next restored.
            if let Write::Settle(Settlement { id, log, .. }) = write {
                checkpoint(db, *id, log).await?;
            }
            receipt.rejected.extend(write.players());
        }
        outcome => outcome?,
    }
    query("RELEASE one_write").execute(db).await.map(drop)
}

async fn apply(db: &mut SqliteConnection, write: &Write, receipt: &mut Receipt) -> sqlx::Result<()> {
    let statement = match write {
        Write::Start(game) => return start(db, game).await,
        Write::Checkpoint { game, log } => return checkpoint(db, *game, log).await,
        Write::Touch { player, game } => return touch(db, *player, *game).await,
        Write::Settle(settlement) => {
            return match settle(db, settlement).await {
                // This is how a game whose start was rejected ends.
                Err(sqlx::Error::RowNotFound) if settlement.record.reason == Reason::Void => Ok(()),
                rated => rated.map(|record| receipt.rated.extend(record.map(|record| (settlement.id, record)))),
            };
        }
        Write::Record { game, record } => {
            query("UPDATE games SET record = ? WHERE id = ?").bind(to_json(record)).bind(key(game.bits()))
        }
        // Writing it again mends a damaged one.
        Write::Header(stored) => {
            query("INSERT INTO headers (id, body) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET body = excluded.body")
                .bind(stored.id)
                .bind(to_json(&stored.header))
        }
        Write::Room { code, record } => query(
            "INSERT INTO rooms (code, record) VALUES (?, ?)
             ON CONFLICT (code) DO UPDATE SET record = excluded.record, closed_at = NULL",
        )
        .bind(code.to_string())
        .bind(to_json(record)),
        Write::CloseRoom { code } => {
            query("UPDATE rooms SET record = NULL, closed_at = ? WHERE code = ?").bind(wall_time()).bind(code)
        }
        Write::Seen(player) => query("UPDATE accounts SET seen_at = max(seen_at, ?) WHERE id = ?")
            .bind(wall_time())
            .bind(key(player.bits())),
        Write::TrimJournal { before } => query("DELETE FROM journal WHERE id < ?").bind(before),
    };
    statement.execute(db).await.map(drop)
}

pub(super) async fn checkpoint(db: &mut SqliteConnection, game: GameId, log: &Log) -> sqlx::Result<()> {
    let update = query("UPDATE games SET entries = ?, log = ?, touched_at = max(touched_at, ?) WHERE id = ?");
    update.bind(log.length).bind(&log.bytes).bind(wall_time()).bind(key(game.bits())).execute(db).await.map(drop)
}

/// Makes it the latest of its player's stages, whatever the clock says.
async fn touch(db: &mut SqliteConnection, player: PlayerId, game: GameId) -> sqlx::Result<()> {
    let update = query(
        "UPDATE games SET touched_at = max(?, (SELECT max(touched_at) + 1 FROM games WHERE account = ?)) WHERE id = ?",
    );
    let touched = update.bind(wall_time()).bind(key(player.bits())).bind(key(game.bits())).execute(&mut *db).await?;
    if touched.rows_affected() == 0 {
        stored_result(db, game).await?;
    }
    Ok(())
}

async fn start(db: &mut SqliteConnection, game: &NewGame) -> sqlx::Result<()> {
    let account = game.record.stage.as_ref().and(game.record.seats.first()).map(|seat| key(seat.player.bits()));
    let inserted = query(
        "INSERT INTO games (id, room, account, stage, header, seed, record, touched_at, entries, log)
         SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7,
                max(?8, (SELECT coalesce(max(touched_at), 0) + 1 FROM games WHERE account = ?3)), 0, x''
         WHERE NOT EXISTS (SELECT 1 FROM results WHERE id = ?1)
         ON CONFLICT DO NOTHING",
    )
    .bind(key(game.id.bits()))
    .bind(game.room.map(|code| code.to_string()))
    .bind(account)
    .bind(&game.record.stage)
    .bind(game.header)
    .bind(&game.seed.0[..])
    .bind(to_json(&game.record))
    .bind(wall_time())
    .execute(&mut *db)
    .await?;
    if account.is_some() && inserted.rows_affected() == 1 {
        let count = query(
            "INSERT INTO progress (account, stage, attempts) VALUES (?, ?, 1)
             ON CONFLICT (account, stage) DO UPDATE SET attempts = progress.attempts + 1",
        );
        count.bind(account).bind(&game.record.stage).execute(db).await?;
    }
    Ok(())
}
