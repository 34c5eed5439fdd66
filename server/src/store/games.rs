//! Reading games in progress: one when its player returns, and all matches after a restart.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::Arc,
};

use futures_util::TryStreamExt;
use popfall_protocol::{GameId, PlayerId, Seed, wire::OpenGame};
use sqlx::{Row, query, query_as, query_scalar, sqlite::SqliteRow};

use super::{
    GameRecord, Log, RoomRecord, Store, StoredHeader,
    batch::checkpoint,
    corrupt, key,
    log::{Line, read_all},
};

/// A game in progress as it is stored.
pub(crate) struct SavedGame {
    pub(crate) id: GameId,
    pub(crate) room: Option<String>,
    pub(crate) header_id: i64,
    /// The reason, if it cannot be read.
    pub(crate) header: Result<Arc<StoredHeader>, String>,
    pub(crate) seed: Seed,
    pub(crate) record: GameRecord,
    pub(crate) log: Log,
    /// The first journal row that the log depends on.
    pub(crate) journalled_since: Option<i64>,
}

pub(crate) struct Recovered {
    pub(crate) rooms: Vec<(String, Option<RoomRecord>)>,
    pub(crate) matches: Vec<SavedGame>,
    pub(crate) next_batch: i64,
}

type Headers = HashMap<i64, Result<Arc<StoredHeader>, String>>;

impl Store {
    pub(super) async fn header(&self, id: i64) -> sqlx::Result<Result<Arc<StoredHeader>, String>> {
        let body: Option<String> =
            query_scalar("SELECT body FROM headers WHERE id = ?").bind(id).fetch_optional(&self.readers).await?;
        let header = serde_json::from_str(&body.unwrap_or_default())
            .map_err(|error| format!("its header cannot be read: {error}"));
        Ok(header.map(|header| StoredHeader::with_id(id, header)))
    }

    async fn saved_game(&self, row: &SqliteRow, headers: &mut Headers) -> sqlx::Result<SavedGame> {
        let header_id = row.try_get("header")?;
        let header = match headers.entry(header_id) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new.insert(self.header(header_id).await?).clone(),
        };
        Ok(SavedGame {
            id: GameId::from_bits(row.try_get("id")?),
            room: row.try_get("room")?,
            header_id,
            header,
            seed: Seed(row.try_get::<&[u8], _>("seed")?.try_into().map_err(corrupt)?),
            record: serde_json::from_str(row.try_get("record")?).map_err(corrupt)?,
            log: read_log(row)?,
            journalled_since: None,
        })
    }

    /// A player's unfinished stages, latest first.
    pub(crate) async fn open_stages(&self, player: PlayerId) -> sqlx::Result<Vec<OpenGame>> {
        let select = query_as("SELECT id, stage FROM games WHERE account = ? ORDER BY touched_at DESC, rowid DESC");
        let rows: Vec<(u64, Option<String>)> = select.bind(key(player.bits())).fetch_all(&self.readers).await?;
        Ok(rows.into_iter().map(|(id, stage)| OpenGame { game: GameId::from_bits(id), stage }).collect())
    }

    /// A player's unfinished stage, by the game's id or the stage's. It is whole only if the hub does not hold it.
    pub(crate) async fn open_stage(
        &self,
        player: PlayerId,
        game: Option<GameId>,
        stage: Option<&str>,
    ) -> sqlx::Result<Option<SavedGame>> {
        let select = query("SELECT * FROM games WHERE account = ? AND (id = ? OR stage = ?)");
        match select
            .bind(key(player.bits()))
            .bind(game.map(|game| key(game.bits())))
            .bind(stage)
            .fetch_optional(&self.readers)
            .await?
        {
            Some(row) => self.saved_game(&row, &mut Headers::new()).await.map(Some),
            None => Ok(None),
        }
    }

    pub(crate) async fn room_has_closed(&self, code: &str) -> sqlx::Result<bool> {
        query_scalar("SELECT EXISTS (SELECT 1 FROM rooms WHERE code = ? AND record IS NULL)")
            .bind(code)
            .fetch_one(&self.readers)
            .await
    }

    /// Reads every room and match. Stages stay in the database, with their part of the journal folded in.
    pub(crate) async fn recover(&self) -> sqlx::Result<Recovered> {
        let (mut headers, mut matches) = (Headers::new(), HashMap::new());
        for row in query("SELECT * FROM games WHERE account IS NULL").fetch_all(&self.readers).await? {
            match self.saved_game(&row, &mut headers).await {
                Ok(game) => drop(matches.insert(game.id, game)),
                Err(error) => {
                    tracing::error!(%error, game = ?row.try_get::<i64, _>("id"), "a match cannot be read, and is left as it is")
                }
            }
        }
        let stage_ids: Vec<u64> =
            query_scalar("SELECT id FROM games WHERE account IS NOT NULL").fetch_all(&self.readers).await?;
        let mut stages: HashMap<_, Option<Log>> =
            stage_ids.into_iter().map(|id| (GameId::from_bits(id), None)).collect();

        let mut next_batch = 1;
        let mut rows =
            query_as::<_, (i64, Vec<u8>)>("SELECT id, entries FROM journal ORDER BY id").fetch(&self.readers);
        while let Some((number, bytes)) = rows.try_next().await? {
            next_batch = number + 1;
            for line in read_all::<Line>(&bytes) {
                let Ok(line) = line.inspect_err(|error| tracing::error!(%error, number, "a journal row is damaged"))
                else {
                    break;
                };
                let id = GameId::from_bits(u64::from_le_bytes(line.game));
                if let Some(game) = matches.get_mut(&id) {
                    if game.log.extend(&line) {
                        game.journalled_since.get_or_insert(number);
                    }
                } else if let Some(log) = stages.get_mut(&id) {
                    let log = match log {
                        Some(log) => log,
                        None => log.insert(self.checkpointed_log(id).await?),
                    };
                    log.extend(&line);
                }
            }
        }
        drop(rows);
        self.transact(|db| {
            Box::pin(async move {
                for (id, log) in stages {
                    if let Some(log) = log {
                        checkpoint(db, id, &log).await?;
                    }
                }
                Ok(())
            })
        })
        .await?;

        let rooms: Vec<(String, String)> =
            query_as("SELECT code, record FROM rooms WHERE record IS NOT NULL").fetch_all(&self.readers).await?;
        let rooms = rooms.into_iter().map(|(code, record)| (code, serde_json::from_str(&record).ok())).collect();
        Ok(Recovered { rooms, matches: matches.into_values().collect(), next_batch })
    }

    async fn checkpointed_log(&self, game: GameId) -> sqlx::Result<Log> {
        read_log(
            &query("SELECT entries, log FROM games WHERE id = ?")
                .bind(key(game.bits()))
                .fetch_one(&self.readers)
                .await?,
        )
    }
}

fn read_log(row: &SqliteRow) -> sqlx::Result<Log> {
    Ok(Log { bytes: row.try_get_unchecked("log")?, length: row.try_get("entries")? })
}
