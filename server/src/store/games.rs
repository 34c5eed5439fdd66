//! Reading what is in progress: a stage when its player returns, and all rooms and matches after a restart.

use std::{
    collections::{BTreeMap, HashMap, hash_map::Entry},
    sync::Arc,
};

use futures_util::TryStreamExt;
use popfall_protocol::{GameId, GameKind, PlayerId, Seed, wire::OpenGame};
use sqlx::{Row, SqlitePool, query, query_as, query_scalar, sqlite::SqliteRow};

use super::{Result, Store, batch::checkpoint, key, names::Names};
use crate::model::{
    GameRecord, JournalLine, Log, Recovered, RoomCode, RoomRecord, SavedGame, SeatRecord, StoredHeader,
};

/// Or why it cannot be read.
type ReadHeader = std::result::Result<Arc<StoredHeader>, String>;

pub(crate) struct Games<'a>(pub(super) &'a Store);

impl Games<'_> {
    /// A player's unfinished stages, latest first.
    pub(crate) async fn open_stages(&self, player: PlayerId) -> Result<Vec<OpenGame>> {
        let select = query_as("SELECT id, stage FROM games WHERE account = ? ORDER BY touched_at DESC, rowid DESC");
        let rows = self.0.read(select.bind(key(player.bits())).fetch_all(&self.0.readers)).await?;
        Ok(rows.into_iter().map(|(id, stage)| OpenGame { game: GameId::from_bits(id), stage }).collect())
    }

    /// A player's unfinished stage, by the game's id or the stage's. It is whole only if it is not in play.
    pub(crate) async fn attempt(
        &self,
        player: PlayerId,
        game: Option<GameId>,
        stage: Option<&str>,
    ) -> Result<Option<SavedGame>> {
        let (db, select) = (&self.0.readers, query("SELECT * FROM games WHERE account = ? AND (id = ? OR stage = ?)"));
        let select = select.bind(key(player.bits())).bind(game.map(|game| key(game.bits()))).bind(stage);
        let reading = async {
            let Some(row) = select.fetch_optional(db).await? else { return Ok(None) };
            read_game(db, &row, &mut HashMap::new()).await.map(Some)
        };
        self.0.read(reading).await
    }

    pub(crate) async fn has_room_closed(&self, code: RoomCode) -> Result<bool> {
        let select = query_scalar("SELECT EXISTS (SELECT 1 FROM rooms WHERE code = ? AND record IS NULL)");
        self.0.read(select.bind(code.to_string()).fetch_one(&self.0.readers)).await
    }

    /// Reads every room and match. Stages stay in the database, with their part of the journal folded in.
    pub(crate) async fn recover(&self) -> Result<Recovered> {
        let (recovered, stages) = self.0.health.note_read(read_all(&self.0.readers).await)?;
        let folding = self.0.write(|db| {
            Box::pin(async move {
                for (id, log) in stages {
                    checkpoint(db, id, &log).await?;
                }
                Ok(recovered)
            })
        });
        folding.await
    }
}

/// Also gives the whole log of each stage that has lines in the journal.
async fn read_all(db: &SqlitePool) -> sqlx::Result<(Recovered, Vec<(GameId, Log)>)> {
    let (mut headers, mut matches) = (HashMap::new(), BTreeMap::new());
    for row in query("SELECT * FROM games WHERE account IS NULL").fetch_all(db).await? {
        let game = read_game(db, &row, &mut headers).await?;
        matches.insert(game.id, game);
    }
    let stage_ids = query_scalar("SELECT id FROM games WHERE account IS NOT NULL").fetch_all(db).await?;
    let mut stages: HashMap<_, Option<Log>> = stage_ids.into_iter().map(|id| (GameId::from_bits(id), None)).collect();

    let mut next_batch = 1;
    let mut rows = query("SELECT id, entries FROM journal ORDER BY id").fetch(db);
    while let Some(row) = rows.try_next().await? {
        let number: i64 = row.try_get("id")?;
        next_batch = number + 1;
        for line in JournalLine::read_row(row.try_get_unchecked("entries")?) {
            let Ok(line) = line.inspect_err(|error| tracing::error!(%error, number, "a journal row is damaged")) else {
                break;
            };
            if let Some(game) = matches.get_mut(&line.game()) {
                if game.log.extend(&line) {
                    game.journalled_since.get_or_insert(number);
                }
            } else if let Some(log) = stages.get_mut(&line.game()) {
                let select = query("SELECT entries, log FROM games WHERE id = ?").bind(key(line.game().bits()));
                match log {
                    Some(log) => log,
                    None => log.insert(read_log(&select.fetch_one(db).await?)?),
                }
                .extend(&line);
            }
        }
    }
    drop(rows);

    let select =
        query_as::<_, (String, Vec<u8>)>("SELECT code, CAST(record AS BLOB) FROM rooms WHERE record IS NOT NULL");
    let rooms = select.fetch_all(db).await?.into_iter().map(|(code, json)| (code, serde_json::from_slice(&json).ok()));
    let mut recovered = Recovered { rooms: rooms.collect(), matches: matches.into_values().collect(), next_batch };
    refresh_names(db, &mut recovered).await?;
    Ok((recovered, stages.into_iter().filter_map(|(id, log)| Some((id, log?))).collect()))
}

async fn refresh_names(db: &SqlitePool, Recovered { rooms, matches, .. }: &mut Recovered) -> sqlx::Result<()> {
    let members = rooms.iter_mut().flat_map(|(_, room)| room).flat_map(|room: &mut RoomRecord| &mut room.members);
    let members = members.filter(|member| member.skill.is_none()).map(|member| (member.player, &mut member.name));
    let seats = matches.iter_mut().flat_map(|game| game.record.people_mut()).map(|seat| (seat.player, &mut seat.name));
    let people: Vec<_> = members.chain(seats).collect();
    let names = Names::read(db, people.iter().map(|(player, _)| *player).collect()).await?;
    people.into_iter().for_each(|(player, name)| *name = names.of(player));
    Ok(())
}

pub(super) async fn read_header(db: &SqlitePool, id: i64) -> sqlx::Result<ReadHeader> {
    let select = query_scalar::<_, Vec<u8>>("SELECT CAST(body AS BLOB) FROM headers WHERE id = ?");
    let header = serde_json::from_slice(&select.bind(id).fetch_optional(db).await?.unwrap_or_default());
    Ok(header
        .map(|header| StoredHeader::with_id(id, header))
        .map_err(|error| format!("its header cannot be read: {error}")))
}

/// A damaged game is still given, so that it can be settled as void and stop standing in its player's way.
async fn read_game(
    db: &SqlitePool,
    row: &SqliteRow,
    headers: &mut HashMap<i64, ReadHeader>,
) -> sqlx::Result<SavedGame> {
    let header_id = row.try_get_unchecked("header")?;
    let mut header = match headers.entry(header_id) {
        Entry::Occupied(known) => known.get().clone(),
        Entry::Vacant(new) => new.insert(read_header(db, header_id).await?).clone(),
    };
    let record = serde_json::from_slice(row.try_get_unchecked("record")?).or_else(|error| {
        let game = header.as_ref().map_or(GameKind::Bubble, |stored| stored.header.seats()[0]);
        header = Err(format!("its record cannot be read: {error}"));
        record_from_columns(row, game)
    })?;
    let seed = read_seed(row).unwrap_or_else(|| {
        header = Err("its seed cannot be read".into());
        Seed([0; 32])
    });
    let room = row.try_get_unchecked::<Option<&str>, _>("room")?.and_then(RoomCode::parse);
    let (id, log) = (GameId::from_bits(row.try_get("id")?), read_log(row)?);
    Ok(SavedGame { id, room, header_id, header, seed, record, log, journalled_since: None })
}

/// A stage's row says whose it is; a match's does not.
fn record_from_columns(row: &SqliteRow, game: GameKind) -> sqlx::Result<GameRecord> {
    let player = row.try_get::<Option<u64>, _>("account")?.map(PlayerId::from_bits);
    let seat =
        player.map(|player| SeatRecord { player, name: String::new(), game, bot: false, skill: None, rating: None });
    Ok(GameRecord { stage: row.try_get("stage")?, queue: None, seats: Vec::from_iter(seat) })
}

pub(super) fn read_seed(row: &SqliteRow) -> Option<Seed> {
    row.try_get_unchecked::<&[u8], _>("seed").ok()?.try_into().ok().map(Seed)
}

fn read_log(row: &SqliteRow) -> sqlx::Result<Log> {
    Ok(Log { bytes: row.try_get_unchecked("log")?, length: row.try_get_unchecked::<i64, _>("entries")? as u32 })
}
