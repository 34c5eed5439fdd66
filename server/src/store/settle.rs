//! Settling a game: its result, and all that follows from it, exactly once.
//!
//! Each insert selects from `accounts`, so that an account deleted during the game is passed over. A time that orders
//! rows is kept above that of the row before, so that a wrong clock reorders nothing.

use popfall_protocol::{GameId, PlayerId, Queue};
use sqlx::{SqliteConnection, query, query_scalar};

use super::{key, standings::rating_at};
use crate::model::{Glicko, ResultRecord, Settlement, to_json};

/// Only the call that removes the game in progress writes anything. Gives the record of a rated match, with its
/// ratings. Fails as `RowNotFound` if the game is neither in progress nor settled.
pub(super) async fn settle(db: &mut SqliteConnection, settlement: &Settlement) -> sqlx::Result<Option<ResultRecord>> {
    let Settlement { id, header, seed, log, finished_at, .. } = settlement;
    let queue = settlement.record.rated_queue();
    if query("DELETE FROM games WHERE id = ?").bind(key(id.bits())).execute(&mut *db).await?.rows_affected() == 0 {
        let stored = stored_result(db, *id).await?;
        return Ok(queue.and_then(|_| serde_json::from_str(&stored).ok()));
    }
    let mut record = settlement.record.clone();
    if let Some(queue) = queue {
        for seat in &mut record.game.seats {
            seat.rating = rating_at(&mut *db, seat.player, queue, *finished_at).await?.or(seat.rating);
        }
        record.rate();
    }
    query("INSERT INTO results (id, finished_at, header, seed, record, log) VALUES (?, ?, ?, ?, ?, ?)")
        .bind(key(id.bits()))
        .bind(finished_at)
        .bind(header)
        .bind(&seed.0[..])
        .bind(to_json(&record))
        .bind(&log.bytes)
        .execute(&mut *db)
        .await?;

    let seats = &record.game.seats;
    for (seat, finish) in seats.iter().zip(&record.finishes).filter(|(seat, _)| seat.skill.is_none()) {
        let rival = seats.iter().map(|other| other.player).find(|&other| other != seat.player && queue.is_some());
        add_to_history(db, settlement, seat.player, rival).await?;
        if let Some((queue, rating)) = queue.zip(finish.new_rating) {
            record_rating(db, seat.player, queue, rating, finish.won, *finished_at).await?;
        }
        if let Some(stage) = record.game.stage.as_ref().filter(|_| finish.won) {
            let best = query(
                "UPDATE progress SET stars = max(stars, ?), best_score = max(best_score, ?) WHERE account = ? AND stage = ?",
            );
            best.bind(finish.stars)
                .bind(finish.score)
                .bind(key(seat.player.bits()))
                .bind(stage)
                .execute(&mut *db)
                .await?;
            if !seat.bot {
                record_score(db, settlement, seat.player, finish.score).await?;
            }
        }
    }
    Ok(queue.map(|_| record))
}

pub(super) async fn stored_result(db: &mut SqliteConnection, game: GameId) -> sqlx::Result<String> {
    query_scalar("SELECT record FROM results WHERE id = ?").bind(key(game.bits())).fetch_one(db).await
}

async fn add_to_history(
    db: &mut SqliteConnection,
    settlement: &Settlement,
    player: PlayerId,
    rated_against: Option<PlayerId>,
) -> sqlx::Result<()> {
    query(
        "INSERT INTO result_players (account, finished_at, game, is_match, rated_against)
         SELECT id, max(?2, (SELECT coalesce(max(finished_at), 0) + 1 FROM result_players WHERE account = ?1)), ?3, ?4, ?5
         FROM accounts WHERE id = ?1",
    )
    .bind(key(player.bits()))
    .bind(settlement.finished_at)
    .bind(key(settlement.id.bits()))
    .bind(settlement.record.game.stage.is_none())
    .bind(rated_against.map(|rival| key(rival.bits())))
    .execute(db)
    .await
    .map(drop)
}

async fn record_rating(
    db: &mut SqliteConnection,
    player: PlayerId,
    queue: Queue,
    rating: Glicko,
    has_won: bool,
    time: i64,
) -> sqlx::Result<()> {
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
    .bind(i64::from(has_won))
    .bind(time)
    .bind(key(player.bits()))
    .execute(db)
    .await
    .map(drop)
}

/// Of equal scores, the one that was set first ranks higher.
async fn record_score(
    db: &mut SqliteConnection,
    settlement: &Settlement,
    player: PlayerId,
    score: u32,
) -> sqlx::Result<()> {
    query(
        "INSERT INTO scores (account, stage, content, score, game, set_at, listed)
         SELECT id, ?1, ?2, ?3, ?4,
                max(?5, (SELECT coalesce(max(set_at), 0) + 1 FROM scores
                         WHERE stage = ?1 AND content = ?2 AND listed IN (FALSE, TRUE) AND score = ?3)),
                password_hash IS NOT NULL AND NOT banned
         FROM accounts WHERE id = ?6
         ON CONFLICT (account, stage, content) DO UPDATE SET score = excluded.score, game = excluded.game, set_at = excluded.set_at
         WHERE excluded.score > scores.score",
    )
    .bind(&settlement.record.game.stage)
    .bind(settlement.content)
    .bind(score)
    .bind(key(settlement.id.bits()))
    .bind(settlement.finished_at)
    .bind(key(player.bits()))
    .execute(db)
    .await
    .map(drop)
}
