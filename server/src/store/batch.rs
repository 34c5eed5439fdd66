//! Group commit: everything that the hub did since the last commit, in one transaction.

use std::sync::Arc;

use popfall_protocol::{GameId, PlayerId, Seed};
use sqlx::{SqliteConnection, query};

use super::{GameRecord, Log, ResultRecord, RoomRecord, Store, StoredHeader, key, records::to_json, transact};
use crate::clock::wall_time;

#[derive(Default)]
pub(crate) struct Batch {
    /// The id of its journal row.
    pub(crate) number: i64,
    pub(crate) journal: Vec<u8>,
    pub(crate) writes: Vec<Write>,
}

/// Each can be applied twice, since a commit that reports a failure may still have landed.
pub(crate) enum Write {
    Header(Arc<StoredHeader>),
    Room {
        code: String,
        record: RoomRecord,
    },
    CloseRoom {
        code: String,
    },
    Start(NewGame),
    /// Saves a whole log, after which its lines in the journal are not needed.
    Checkpoint {
        game: GameId,
        log: Log,
    },
    /// Changes who a game in progress says is playing it.
    Record {
        game: GameId,
        record: GameRecord,
    },
    Settle(Settlement),
    TrimJournal {
        before: i64,
    },
}

pub(crate) struct NewGame {
    pub(crate) id: GameId,
    pub(crate) room: Option<String>,
    pub(crate) header: i64,
    pub(crate) seed: Seed,
    pub(crate) record: GameRecord,
}

/// A game's result, replay, progress and ratings.
pub(crate) struct Settlement {
    pub(crate) id: GameId,
    pub(crate) header: i64,
    pub(crate) content: i64,
    pub(crate) seed: Seed,
    pub(crate) record: ResultRecord,
    pub(crate) log: Log,
    pub(crate) finished_at: i64,
}

impl Batch {
    pub(crate) fn is_empty(&self) -> bool {
        self.journal.is_empty() && self.writes.is_empty()
    }
}

impl Write {
    /// Whom it concerns, if it concerns only some.
    fn players(&self) -> Vec<PlayerId> {
        match self {
            Self::Room { record, .. } => record.members.iter().map(|member| member.player).collect(),
            Self::Start(NewGame { record, .. })
            | Self::Settle(Settlement { record: ResultRecord { game: record, .. }, .. }) => {
                record.seats.iter().map(|seat| seat.player).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl Store {
    /// Returns the players whose write the database rejected. They must not be told that it was stored.
    pub(crate) async fn commit(&self, batch: Arc<Batch>) -> sqlx::Result<Vec<PlayerId>> {
        if batch.writes.is_empty() {
            // A lone statement is its own transaction, which saves two hops to the database's thread.
            return append(&mut *self.writer_for_moves().await?, &batch).await.map(|()| Vec::new());
        }
        match self.commit_writes(batch.clone(), false).await {
            Err(error) if is_bad_write(&error) => self.commit_writes(batch, true).await,
            outcome => outcome,
        }
    }

    /// With `isolate`, a write that the database rejects is dropped rather than failing the others.
    async fn commit_writes(&self, batch: Arc<Batch>, isolate: bool) -> sqlx::Result<Vec<PlayerId>> {
        transact(self.writer_for_moves().await?, move |db| {
            Box::pin(async move {
                append(db, &batch).await?;
                let mut rejected = Vec::new();
                for write in &batch.writes {
                    if isolate { rejected.extend(apply_alone(db, write).await?) } else { apply(db, write).await? }
                }
                Ok(rejected)
            })
        })
        .await
    }
}

/// Whether retrying could never help.
fn is_bad_write(error: &sqlx::Error) -> bool {
    const SQLITE_CONSTRAINT: u32 = 19;
    let code = error.as_database_error().and_then(|error| error.code()?.parse::<u32>().ok());
    code.is_some_and(|code| code & 0xff == SQLITE_CONSTRAINT)
}

async fn append(db: &mut SqliteConnection, batch: &Batch) -> sqlx::Result<()> {
    if !batch.journal.is_empty() {
        query("INSERT INTO journal (id, entries) VALUES (?, ?) ON CONFLICT DO NOTHING")
            .bind(batch.number)
            .bind(&batch.journal)
            .execute(db)
            .await?;
    }
    Ok(())
}

async fn apply_alone(db: &mut SqliteConnection, write: &Write) -> sqlx::Result<Vec<PlayerId>> {
    query("SAVEPOINT one_write").execute(&mut *db).await?;
    let rejected = match apply(db, write).await {
        Err(error) if is_bad_write(&error) && !write.players().is_empty() => {
            tracing::error!(%error, "the database rejected a write, and its room or stage is closed");
            query("ROLLBACK TO one_write").execute(&mut *db).await?;
            // The game stays in progress with its whole log, and is settled when it is next restored.
            if let Write::Settle(Settlement { id, log, .. }) = write {
                checkpoint(db, *id, log).await?;
            }
            write.players()
        }
        outcome => outcome.map(|()| Vec::new())?,
    };
    query("RELEASE one_write").execute(db).await.map(|_| rejected)
}

async fn apply(db: &mut SqliteConnection, write: &Write) -> sqlx::Result<()> {
    let statement = match write {
        Write::Start(game) => return start(db, game).await,
        Write::Settle(settlement) => return settle(db, settlement).await,
        Write::Checkpoint { game, log } => return checkpoint(db, *game, log).await,
        Write::Record { game, record } => query("UPDATE games SET record = ? WHERE id = ?").bind(to_json(record)).bind(key(game.bits())),
 Write::Header(stored) => query("INSERT INTO headers (id, body) VALUES (?, ?) ON CONFLICT DO NOTHING").bind(stored.id).bind(to_json(&stored.header)),
        Write::Room { code, record } => {
            query("INSERT INTO rooms (code, record) VALUES (?, ?) ON CONFLICT (code) DO UPDATE SET record = excluded.record, closed_at = NULL")
                .bind(code)
                .bind(to_json(record))
        }
        Write::CloseRoom { code } => query("UPDATE rooms SET record = NULL, closed_at = ? WHERE code = ?").bind(wall_time()).bind(code),
        Write::TrimJournal { before } => query("DELETE FROM journal WHERE id < ?").bind(before),
    };
    statement.execute(db).await.map(drop)
}

pub(super) async fn checkpoint(db: &mut SqliteConnection, game: GameId, log: &Log) -> sqlx::Result<()> {
    let update = query("UPDATE games SET entries = ?, log = ?, touched_at = ? WHERE id = ?");
    update.bind(log.length).bind(&log.bytes).bind(wall_time()).bind(key(game.bits())).execute(db).await.map(drop)
}

async fn start(db: &mut SqliteConnection, game: &NewGame) -> sqlx::Result<()> {
    let account = game.record.stage.as_ref().and(game.record.seats.first()).map(|seat| key(seat.player.bits()));
    let inserted = query(
        "INSERT INTO games (id, room, account, stage, header, seed, record, touched_at, entries, log)
         SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, 0, x'' WHERE NOT EXISTS (SELECT 1 FROM results WHERE id = ?1)
         ON CONFLICT DO NOTHING",
    )
    .bind(key(game.id.bits()))
    .bind(&game.room)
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

/// Counts once: only the call that removes the game in progress writes anything.
async fn settle(db: &mut SqliteConnection, settlement: &Settlement) -> sqlx::Result<()> {
    let Settlement { id, header, seed, record, log, finished_at, .. } = settlement;
    let game = key(id.bits());
    if query("DELETE FROM games WHERE id = ?").bind(game).execute(&mut *db).await?.rows_affected() == 0 {
        return Ok(());
    }
    let result = query("INSERT INTO results (id, finished_at, header, seed, record, log) VALUES (?, ?, ?, ?, ?, ?)");
    result
        .bind(game)
        .bind(finished_at)
        .bind(header)
        .bind(&seed.0[..])
        .bind(to_json(record))
        .bind(&log.bytes)
        .execute(&mut *db)
        .await?;

    // Each insert selects from `accounts`, so that an account deleted during the game is passed over.
    let seats = &record.game.seats;
    for (seat, finish) in seats.iter().zip(&record.finishes).filter(|(seat, _)| seat.skill.is_none()) {
        let account = key(seat.player.bits());
        let opponent = seats.iter().find(|other| other.player != seat.player && finish.new_rating.is_some());
        query(
            "INSERT INTO result_players (account, finished_at, game, is_match, rated_against)
             SELECT id, ?, ?, ?, ? FROM accounts WHERE id = ?",
        )
        .bind(finished_at)
        .bind(game)
        .bind(record.game.stage.is_none())
        .bind(opponent.map(|other| key(other.player.bits())))
        .bind(account)
        .execute(&mut *db)
        .await?;

        if let Some((queue, rating)) = record.game.queue.zip(finish.new_rating) {
            query(
                "INSERT INTO ratings (account, queue, rating, deviation, volatility, matches, wins, rated_at, listed)
                 SELECT id, ?, ?, ?, ?, 1, ?, ?, password_hash IS NOT NULL AND NOT banned FROM accounts WHERE id = ?
                 ON CONFLICT (account, queue) DO UPDATE SET
                     rating = excluded.rating, deviation = excluded.deviation, volatility = excluded.volatility,
                     matches = ratings.matches + 1, wins = ratings.wins + excluded.wins, rated_at = excluded.rated_at",
            )
            .bind(queue.as_str())
            .bind(rating.rating)
            .bind(rating.deviation)
            .bind(rating.volatility)
            .bind(i64::from(finish.won))
            .bind(finished_at)
            .bind(account)
            .execute(&mut *db)
            .await?;
        }
        if let Some(stage) = record.game.stage.as_ref().filter(|_| finish.won) {
            let best = query(
                "UPDATE progress SET stars = max(stars, ?), best_score = max(best_score, ?) WHERE account = ? AND stage = ?",
            );
            best.bind(finish.stars).bind(finish.score).bind(account).bind(stage).execute(&mut *db).await?;
            if !seat.bot {
                record_score(db, settlement, account, stage, finish.score).await?;
            }
        }
    }
    Ok(())
}

async fn record_score(
    db: &mut SqliteConnection,
    settlement: &Settlement,
    account: i64,
    stage: &str,
    score: u32,
) -> sqlx::Result<()> {
    query(
        "INSERT INTO scores (account, stage, content, score, game, set_at, listed)
         SELECT id, ?, ?, ?, ?, ?, password_hash IS NOT NULL AND NOT banned FROM accounts WHERE id = ?
         ON CONFLICT (account, stage, content) DO UPDATE SET score = excluded.score, game = excluded.game, set_at = excluded.set_at
         WHERE excluded.score > scores.score",
    )
    .bind(stage)
    .bind(settlement.content)
    .bind(score)
    .bind(key(settlement.id.bits()))
    .bind(settlement.finished_at)
    .bind(account)
    .execute(db)
    .await
    .map(drop)
}
