//! Reading finished games: histories and replays.

use std::{collections::HashMap, fmt, str::FromStr};

use popfall_protocol::{GameId, PlayerId, Seed, api::History, replay::Replay, wire::Outcome};
use serde::Deserialize;
use sqlx::{Row, query, query_scalar, sqlite::SqliteRow};

use super::{Log, ResultRecord, Store, corrupt, key};

pub(super) const HISTORY: &str = "
    SELECT results.id, results.finished_at, seed, record FROM result_players JOIN results ON results.id = game
    WHERE account = ?1 AND (result_players.finished_at, game) < (?2, ?3) AND (?4 IS NULL OR is_match = ?4)
    ORDER BY result_players.finished_at DESC, game DESC LIMIT ?5";

/// A place in a history.
#[derive(Clone, Copy)]
pub(crate) struct Cursor(i64, i64);

impl Cursor {
    pub(crate) const START: Self = Self(i64::MAX, 0);
}

impl fmt::Display for Cursor {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}-{}", self.0, self.1)
    }
}

impl FromStr for Cursor {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (time, game) = text.split_once('-').unwrap_or((text, "0"));
        Ok(Self(time.parse()?, game.parse()?))
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Versus,
    Stage,
}

impl Store {
    /// `names` remembers the players that have been looked up.
    async fn outcome(&self, row: &SqliteRow, names: &mut HashMap<PlayerId, String>) -> sqlx::Result<(Outcome, Seed)> {
        let mut record: ResultRecord = serde_json::from_str(row.try_get("record")?).map_err(corrupt)?;
        for seat in record.game.seats.iter_mut().filter(|seat| seat.skill.is_none()) {
            if let std::collections::hash_map::Entry::Vacant(unknown) = names.entry(seat.player) {
                unknown.insert(self.account(seat.player).await?.map(|account| account.name).unwrap_or_default());
            }
            seat.name.clone_from(&names[&seat.player]);
        }
        let seed = Seed(row.try_get::<&[u8], _>("seed")?.try_into().map_err(corrupt)?);
        Ok((record.outcome(GameId::from_bits(row.try_get("id")?), seed, row.try_get("finished_at")?), seed))
    }

    pub(crate) async fn history(
        &self,
        player: PlayerId,
        kind: Option<Kind>,
        before: Cursor,
        limit: u32,
    ) -> sqlx::Result<History> {
        let select = query(HISTORY)
            .bind(key(player.bits()))
            .bind(before.0)
            .bind(before.1)
            .bind(kind.map(|kind| kind == Kind::Versus));
        let rows = select.bind(i64::from(limit) + 1).fetch_all(&self.readers).await?;
        let (mut games, mut names) = (Vec::new(), HashMap::new());
        for row in rows.iter().take(limit as usize) {
            games.push(self.outcome(row, &mut names).await?.0);
        }
        let last = games.last().filter(|_| rows.len() > games.len());
        let next = last.map(|last| Cursor(last.finished_at as i64, key(last.game.bits())).to_string());
        Ok(History::new(games, next))
    }

    pub(crate) async fn has_finished(&self, game: GameId) -> sqlx::Result<bool> {
        query_scalar("SELECT EXISTS (SELECT 1 FROM results WHERE id = ?)")
            .bind(key(game.bits()))
            .fetch_one(&self.readers)
            .await
    }

    pub(crate) async fn replay(&self, game: GameId) -> sqlx::Result<Option<Replay>> {
        let Some(row) =
            query("SELECT * FROM results WHERE id = ?").bind(key(game.bits())).fetch_optional(&self.readers).await?
        else {
            return Ok(None);
        };
        let (outcome, seed) = self.outcome(&row, &mut HashMap::new()).await?;
        let header = self.header(row.try_get("header")?).await?.map_err(corrupt)?.header.clone();
        let log = Log { bytes: row.try_get_unchecked("log")?, ..Log::default() };
        Ok(Some(Replay::new(header, seed, outcome, log.entries().collect::<Result<_, _>>().map_err(corrupt)?)))
    }
}
