//! Ratings, leaderboards and profiles.

use popfall_protocol::{
    GameId, PlayerId, Queue,
    api::{self, Leaderboard, Profile, QueueRating},
};
use sqlx::{query_as, query_scalar};

use super::{AccountRow, Store, corrupt, key};
use crate::{
    clock::{DAY_MS, wall_time},
    ratings::Glicko,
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
const RATED_TODAY: &str =
    "SELECT rated_against FROM result_players WHERE account = ? AND finished_at > ? AND rated_against IS NOT NULL";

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

/// What matchmaking needs to know about a player.
pub(crate) struct Standing {
    pub(crate) rating: Glicko,
    /// Their opponent in each rated match of the last 24 hours.
    pub(crate) rated_today: Vec<PlayerId>,
}

fn current(rating: f64, deviation: f64, volatility: f64, rated_at: i64) -> Glicko {
    Glicko { rating, deviation, volatility }.after_idling(wall_time() - rated_at)
}

impl Store {
    pub(crate) async fn standing(&self, player: PlayerId, queue: Queue) -> sqlx::Result<Standing> {
        let select =
            query_as("SELECT rating, deviation, volatility, rated_at FROM ratings WHERE account = ? AND queue = ?");
        let row = select.bind(key(player.bits())).bind(queue.as_str()).fetch_optional(&self.readers).await?;
        let rating = row.map_or(Glicko::NEW, |(rating, deviation, volatility, rated_at)| {
            current(rating, deviation, volatility, rated_at)
        });
        let opponents = query_scalar(RATED_TODAY)
            .bind(key(player.bits()))
            .bind(wall_time() - DAY_MS)
            .fetch_all(&self.readers)
            .await?;
        Ok(Standing { rating, rated_today: opponents.into_iter().map(PlayerId::from_bits).collect() })
    }

    pub(crate) async fn ratings(&self, queue: Queue, window: Window) -> sqlx::Result<Leaderboard> {
        let above =
            query_scalar(RATINGS_ABOVE).bind(queue.as_str()).bind(window.around.map(|player| key(player.bits())));
        let offset = window.offset(above.fetch_optional(&self.readers).await?);
        let rows = query_as(RATINGS_PAGE)
            .bind(queue.as_str())
            .bind(window.limit + 1)
            .bind(offset)
            .fetch_all(&self.readers)
            .await?;
        Ok(window.page(offset, rows, |rank, (id, name, rating, deviation, volatility, rated_at, matches)| {
            let mut row = api::Standing::new(rank, PlayerId::from_bits(id), name);
            (row.rating, row.matches) = (Some(current(rating, deviation, volatility, rated_at).shown()), Some(matches));
            row
        }))
    }

    pub(crate) async fn scores(&self, stage: &str, content: i64, window: Window) -> sqlx::Result<Leaderboard> {
        let above =
            query_scalar(SCORES_ABOVE).bind(stage).bind(content).bind(window.around.map(|player| key(player.bits())));
        let offset = window.offset(above.fetch_optional(&self.readers).await?);
        let rows = query_as(SCORES_PAGE)
            .bind(stage)
            .bind(content)
            .bind(window.limit + 1)
            .bind(offset)
            .fetch_all(&self.readers)
            .await?;
        Ok(window.page(offset, rows, |rank, (id, name, score, game)| {
            let mut row = api::Standing::new(rank, PlayerId::from_bits(id), name);
            (row.score, row.replay) = (Some(score), Some(GameId::from_bits(game)));
            row
        }))
    }

    pub(crate) async fn profile(&self, account: &AccountRow) -> sqlx::Result<Profile> {
        let id = key(account.id().bits());
        let stars = query_scalar("SELECT coalesce(sum(stars), 0) FROM progress WHERE account = ?")
            .bind(id)
            .fetch_one(&self.readers)
            .await?;
        let select = query_as(
            "SELECT queue, rating, deviation, volatility, rated_at, matches, wins FROM ratings WHERE account = ?",
        );
        let rows: Vec<(String, _, _, _, _, _, _)> = select.bind(id).fetch_all(&self.readers).await?;
        let ratings = rows.into_iter().map(|(queue, rating, deviation, volatility, rated_at, matches, wins)| {
            let rating = current(rating, deviation, volatility, rated_at).shown();
            Ok(QueueRating::new(queue.parse().map_err(corrupt)?, rating, matches, wins))
        });
        Ok(Profile::new(account.shown(), account.created_at as u64, stars, ratings.collect::<sqlx::Result<_>>()?))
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
