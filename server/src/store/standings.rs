//! Ratings, leaderboards and profiles.

use popfall_protocol::{
    GameId, PlayerId, Queue,
    api::{self, Leaderboard, Profile, QueueRating},
};
use sqlx::{SqliteExecutor, query_as, query_scalar};

use super::{Result, Store, key};
use crate::{
    base::clock::{DAY_MS, wall_time},
    model::{Account, Glicko, Standing},
};

// A page is cut from the index alone, and only its own rows are joined.
const RATINGS_PAGE: &str = "
    SELECT ratings.account, name, ratings.rating, deviation, volatility, rated_at, matches
    FROM (SELECT account, rating FROM ratings WHERE queue = ?1 AND listed = TRUE ORDER BY rating DESC, account LIMIT ?2 OFFSET ?3) AS page
    CROSS JOIN ratings ON ratings.account = page.account AND queue = ?1 CROSS JOIN accounts ON id = page.account
    ORDER BY page.rating DESC, page.account";
const RATINGS_ABOVE: &str = "
    SELECT (SELECT count(*) FROM ratings WHERE queue = ?1 AND listed = TRUE AND rating > me.rating)
         + (SELECT count(*) FROM ratings WHERE queue = ?1 AND listed = TRUE AND rating = me.rating AND account < me.account)
    FROM ratings AS me WHERE me.account = ?2 AND me.queue = ?1";
const SCORES_PAGE: &str = "
    SELECT scores.account, name, scores.score, game
    FROM (SELECT account, score, set_at FROM scores WHERE stage = ?1 AND content = ?2 AND listed = TRUE
          ORDER BY score DESC, set_at, account LIMIT ?3 OFFSET ?4) AS page
    CROSS JOIN scores ON scores.account = page.account AND stage = ?1 AND content = ?2 CROSS JOIN accounts ON id = page.account
    ORDER BY page.score DESC, page.set_at, page.account";
const SCORES_ABOVE: &str = "
    SELECT (SELECT count(*) FROM scores WHERE stage = ?1 AND content = ?2 AND listed = TRUE AND score > me.score)
         + (SELECT count(*) FROM scores WHERE stage = ?1 AND content = ?2 AND listed = TRUE AND score = me.score
                                          AND (set_at, account) < (me.set_at, me.account))
    FROM scores AS me WHERE me.account = ?3 AND me.stage = ?1 AND me.content = ?2";
// What a wrong clock put far in the future is not of today.
const RATED_TODAY: &str = "
    SELECT rated_against FROM result_players JOIN results ON results.id = game
    WHERE account = ?1 AND result_players.finished_at > ?2 - ?3 AND rated_against IS NOT NULL
      AND abs(results.finished_at - ?2) < ?3";

/// Which rows of a table to read. Around a player who has no row, it is the top.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub(crate) offset: u32,
    pub(crate) limit: u32,
    pub(crate) around: Option<PlayerId>,
}

impl Window {
    fn offset(self, rows_above_player: Option<u32>) -> u32 {
        rows_above_player.map_or(self.offset, |above| above.saturating_sub(self.limit / 2))
    }

    /// `rows` has one more than the page, if more follow.
    fn page<T>(self, offset: u32, rows: Vec<T>, standing: impl Fn(u32, T) -> api::Standing) -> Leaderboard {
        let more = rows.len() > self.limit as usize;
        let rows = rows.into_iter().zip(1..=self.limit).map(|(row, place)| standing(offset + place, row)).collect();
        Leaderboard::new(rows, offset, more)
    }
}

fn current(rating: f64, deviation: f64, volatility: f64, idle_ms: i64) -> Glicko {
    Glicko { rating, deviation, volatility }.after_idling(idle_ms)
}

/// None until the player's first rated match in the queue.
pub(super) async fn rating_at(
    db: impl SqliteExecutor<'_>,
    player: PlayerId,
    queue: Queue,
    time: i64,
) -> sqlx::Result<Option<Glicko>> {
    let select = query_as(
        "SELECT CAST(rating AS REAL), CAST(deviation AS REAL), CAST(volatility AS REAL), CAST(? - rated_at AS INTEGER)
         FROM ratings WHERE account = ? AND queue = ?",
    );
    let row = select.bind(time).bind(key(player.bits())).bind(queue.as_str()).fetch_optional(db).await?;
    Ok(row.map(|(rating, deviation, volatility, idle_ms)| current(rating, deviation, volatility, idle_ms)))
}

pub(crate) struct Standings<'a>(pub(super) &'a Store);

impl Standings<'_> {
    pub(crate) async fn of(&self, player: PlayerId, queue: Queue) -> Result<Standing> {
        let (store, now) = (self.0, wall_time());
        let rating = store.read(rating_at(&store.readers, player, queue, now)).await?.unwrap_or(Glicko::NEW);
        let rivals = query_scalar(RATED_TODAY).bind(key(player.bits())).bind(now).bind(DAY_MS);
        let rivals = store.read(rivals.fetch_all(&store.readers)).await?;
        Ok(Standing { rating, rated_today: rivals.into_iter().map(PlayerId::from_bits).collect() })
    }

    pub(crate) async fn ratings(&self, queue: Queue, window: Window) -> Result<Leaderboard> {
        let (store, now) = (self.0, wall_time());
        let above =
            query_scalar(RATINGS_ABOVE).bind(queue.as_str()).bind(window.around.map(|player| key(player.bits())));
        let offset = window.offset(store.read(above.fetch_optional(&store.readers)).await?);
        let page = query_as(RATINGS_PAGE).bind(queue.as_str()).bind(window.limit + 1).bind(offset);
        let rows: Vec<(_, _, _, _, _, i64, _)> = store.read(page.fetch_all(&store.readers)).await?;
        Ok(window.page(offset, rows, |rank, (id, name, rating, deviation, volatility, rated_at, matches)| {
            let mut row = api::Standing::new(rank, PlayerId::from_bits(id), name);
            row.rating = Some(current(rating, deviation, volatility, now - rated_at).shown());
            row.matches = Some(matches);
            row
        }))
    }

    pub(crate) async fn scores(&self, stage: &str, content: i64, window: Window) -> Result<Leaderboard> {
        let (store, around) = (self.0, window.around.map(|player| key(player.bits())));
        let above = query_scalar(SCORES_ABOVE).bind(stage).bind(content).bind(around);
        let offset = window.offset(store.read(above.fetch_optional(&store.readers)).await?);
        let page = query_as(SCORES_PAGE).bind(stage).bind(content).bind(window.limit + 1).bind(offset);
        let rows = store.read(page.fetch_all(&store.readers)).await?;
        Ok(window.page(offset, rows, |rank, (id, name, score, game)| {
            let mut row = api::Standing::new(rank, PlayerId::from_bits(id), name);
            (row.score, row.replay) = (Some(score), Some(GameId::from_bits(game)));
            row
        }))
    }

    pub(crate) async fn profile(&self, account: &Account) -> Result<Profile> {
        let (store, id) = (self.0, key(account.id.bits()));
        let stars = query_scalar("SELECT coalesce(sum(stars), 0) FROM progress WHERE account = ?").bind(id);
        let stars = store.read(stars.fetch_one(&store.readers)).await?;
        let select = query_as(
            "SELECT queue, rating, deviation, volatility, ? - rated_at, matches, wins FROM ratings WHERE account = ?",
        );
        let rows: Vec<(String, _, _, _, _, _, _)> =
            store.read(select.bind(wall_time()).bind(id).fetch_all(&store.readers)).await?;
        let ratings = rows.into_iter().filter_map(|(queue, rating, deviation, volatility, idle_ms, matches, wins)| {
            let rating = current(rating, deviation, volatility, idle_ms).shown();
            Some(QueueRating::new(queue.parse().ok()?, rating, matches, wins))
        });
        Ok(Profile::new(account.shown(), account.created_at as u64, stars, ratings.collect()))
    }
}

#[cfg(test)]
mod tests {
    use sqlx::{AssertSqlSafe, Row};

    use super::*;

    #[tokio::test]
    async fn leaderboards_and_history_answer_from_indexes() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("popfall.db")).await.unwrap();
        for sql in [RATINGS_PAGE, RATINGS_ABOVE, SCORES_PAGE, SCORES_ABOVE, RATED_TODAY, crate::store::results::HISTORY]
        {
            let plan = sqlx::raw_sql(AssertSqlSafe(format!("EXPLAIN QUERY PLAN {sql}")))
                .fetch_all(&store.readers)
                .await
                .unwrap();
            for row in plan {
                let (is_nested, step): (bool, &str) = (row.get::<i64, _>("parent") != 0, row.get("detail"));
                let sorts_a_table = step.contains("TEMP B-TREE") && (is_nested || !sql.contains("AS page"));
                assert!(!sorts_a_table && (!step.starts_with("SCAN") || step == "SCAN page"), "{step} in {sql}");
            }
        }
    }
}
