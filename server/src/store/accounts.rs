//! Accounts, their tokens and their progress.

use popfall_protocol::{
    PlayerId,
    api::{Login, Progress},
    wire::Account,
};
use sqlx::{FromRow, Row, SqliteConnection, query, query_as, query_scalar, sqlite::SqliteRow};

use super::{Store, key};
use crate::{
    clock::{DAY_MS, wall_time},
    secrets::{TokenHash, new_player_id, new_token},
    text::{Name, name_key},
};

/// A login beyond this many ends the oldest one.
const MOST_TOKENS: u32 = 50;

pub(crate) struct AccountRow {
    id: u64,
    pub(crate) name: String,
    pub(crate) password_hash: Option<String>,
    pub(crate) banned: bool,
    pub(crate) created_at: i64,
    seen_at: i64,
}

impl FromRow<'_, SqliteRow> for AccountRow {
    fn from_row(row: &SqliteRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            name: row.try_get("name")?,
            password_hash: row.try_get("password_hash")?,
            banned: row.try_get("banned")?,
            created_at: row.try_get("created_at")?,
            seen_at: row.try_get("seen_at")?,
        })
    }
}

impl AccountRow {
    pub(crate) fn id(&self) -> PlayerId {
        PlayerId::from_bits(self.id)
    }

    pub(crate) fn shown(&self) -> Account {
        Account { id: self.id(), name: self.name.clone(), registered: self.password_hash.is_some() }
    }
}

impl Store {
    pub(crate) async fn create_guest(&self) -> sqlx::Result<Login> {
        self.transact(|db| {
            Box::pin(async move {
                loop {
                    let (id, name) = (new_player_id(), Name::for_guest());
                    let insert = query("INSERT INTO accounts (id, name, name_key, created_at, seen_at) VALUES (?1, ?2, ?3, ?4, ?4) ON CONFLICT DO NOTHING");
                    let inserted = insert.bind(key(id.bits())).bind(name.as_str()).bind(name.key()).bind(wall_time()).execute(&mut *db).await?;
                    if inserted.rows_affected() == 1 {
                        let account = Account { id, name: name.as_str().into(), registered: false };
                        return Ok(Login::new(insert_token(db, id).await?, account));
                    }
                }
            })
        })
        .await
    }

    pub(crate) async fn issue_token(&self, player: PlayerId) -> sqlx::Result<String> {
        self.transact(move |db| {
            Box::pin(async move {
                let oldest = query(
                    "DELETE FROM tokens WHERE account = ?1 AND hash NOT IN
                     (SELECT hash FROM tokens WHERE account = ?1 ORDER BY created_at DESC LIMIT ?2)",
                );
                oldest.bind(key(player.bits())).bind(MOST_TOKENS - 1).execute(&mut *db).await?;
                insert_token(db, player).await
            })
        })
        .await
    }

    pub(crate) async fn account_by_token(&self, token: TokenHash) -> sqlx::Result<Option<AccountRow>> {
        let select =
            query_as("SELECT accounts.* FROM tokens JOIN accounts ON accounts.id = tokens.account WHERE hash = ?");
        select.bind(&token.0[..]).fetch_optional(&self.readers).await
    }

    pub(crate) async fn account_by_name(&self, name: &str) -> sqlx::Result<Option<AccountRow>> {
        query_as("SELECT * FROM accounts WHERE name_key = ?").bind(name_key(name)).fetch_optional(&self.readers).await
    }

    pub(crate) async fn account(&self, player: PlayerId) -> sqlx::Result<Option<AccountRow>> {
        query_as("SELECT * FROM accounts WHERE id = ?").bind(key(player.bits())).fetch_optional(&self.readers).await
    }

    /// Keeps a guest from being removed as idle. Writes at most once a day.
    pub(crate) async fn note_visit(&self, account: &AccountRow) -> sqlx::Result<()> {
        if wall_time() - account.seen_at > DAY_MS {
            query("UPDATE accounts SET seen_at = ? WHERE id = ?")
                .bind(wall_time())
                .bind(key(account.id))
                .execute(&mut *self.writer().await?)
                .await?;
        }
        Ok(())
    }

    /// Returns false if someone else has the name.
    pub(crate) async fn rename(&self, player: PlayerId, name: &Name) -> sqlx::Result<bool> {
        let update =
            query("UPDATE accounts SET name = ?, name_key = ? WHERE id = ?").bind(name.as_str()).bind(name.key());
        match update.bind(key(player.bits())).execute(&mut *self.writer().await?).await {
            Err(sqlx::Error::Database(error)) if error.is_unique_violation() => Ok(false),
            outcome => outcome.map(|_| true),
        }
    }

    /// Also ends every login but `kept`.
    pub(crate) async fn set_password(
        &self,
        player: PlayerId,
        hash: String,
        kept: Option<TokenHash>,
    ) -> sqlx::Result<()> {
        self.transact(move |db| {
            Box::pin(async move {
                query("UPDATE accounts SET password_hash = ? WHERE id = ?")
                    .bind(hash)
                    .bind(key(player.bits()))
                    .execute(&mut *db)
                    .await?;
                let others = query("DELETE FROM tokens WHERE account = ? AND hash IS DISTINCT FROM ?");
                others.bind(key(player.bits())).bind(kept.map(|token| token.0.to_vec())).execute(&mut *db).await?;
                relist(db, player).await
            })
        })
        .await
    }

    pub(crate) async fn set_banned(&self, player: PlayerId, banned: bool) -> sqlx::Result<()> {
        self.transact(move |db| {
            Box::pin(async move {
                query("UPDATE accounts SET banned = ? WHERE id = ?")
                    .bind(banned)
                    .bind(key(player.bits()))
                    .execute(&mut *db)
                    .await?;
                relist(db, player).await
            })
        })
        .await
    }

    pub(crate) async fn revoke_token(&self, token: TokenHash) -> sqlx::Result<()> {
        query("DELETE FROM tokens WHERE hash = ?")
            .bind(&token.0[..])
            .execute(&mut *self.writer().await?)
            .await
            .map(drop)
    }

    /// Its games stay in its opponents' histories, without a name.
    pub(crate) async fn delete_account(&self, player: PlayerId) -> sqlx::Result<()> {
        self.transact(move |db| Box::pin(delete_account(db, key(player.bits())))).await
    }

    pub(crate) async fn progress(&self, player: PlayerId) -> sqlx::Result<Vec<Progress>> {
        let select =
            query_as("SELECT stage, stars, best_score, attempts FROM progress WHERE account = ? ORDER BY stage");
        let rows: Vec<(String, u8, u32, u32)> = select.bind(key(player.bits())).fetch_all(&self.readers).await?;
        Ok(rows
            .into_iter()
            .map(|(id, stars, best_score, attempts)| Progress::new(id, stars, best_score, attempts))
            .collect())
    }

    /// A stage that was ever open stays open, even if the host puts a new one before it.
    pub(crate) async fn is_unlocked(&self, player: PlayerId, stage: &str, requires: &str) -> sqlx::Result<bool> {
        let select = query_scalar(
            "SELECT EXISTS (SELECT 1 FROM progress WHERE account = ? AND (stage = ? OR stage = ? AND stars > 0))",
        );
        select.bind(key(player.bits())).bind(stage).bind(requires).fetch_one(&self.readers).await
    }
}

pub(super) async fn delete_account(db: &mut SqliteConnection, account: i64) -> sqlx::Result<()> {
    let own_stages =
        query("DELETE FROM results WHERE id IN (SELECT game FROM result_players WHERE account = ? AND NOT is_match)");
    own_stages.bind(account).execute(&mut *db).await?;
    query("DELETE FROM accounts WHERE id = ?").bind(account).execute(db).await.map(drop)
}

async fn insert_token(db: &mut SqliteConnection, player: PlayerId) -> sqlx::Result<String> {
    let token = new_token();
    let insert = query("INSERT INTO tokens (hash, account, created_at) VALUES (?, ?, ?)");
    insert.bind(&TokenHash::of(&token).0[..]).bind(key(player.bits())).bind(wall_time()).execute(db).await?;
    Ok(token)
}

async fn relist(db: &mut SqliteConnection, player: PlayerId) -> sqlx::Result<()> {
    for statement in [
        "UPDATE ratings SET listed = (SELECT password_hash IS NOT NULL AND NOT banned FROM accounts WHERE id = ?1) WHERE account = ?1",
        "UPDATE scores SET listed = (SELECT password_hash IS NOT NULL AND NOT banned FROM accounts WHERE id = ?1) WHERE account = ?1",
    ] {
        query(statement).bind(key(player.bits())).execute(&mut *db).await?;
    }
    Ok(())
}
