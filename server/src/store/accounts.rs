//! Accounts, their tokens and their progress.

use popfall_protocol::{
    PlayerId,
    api::{Login, Progress},
    wire,
};
use sqlx::{
    Row, Sqlite, SqliteConnection, query,
    query::Query,
    query_as, query_scalar,
    sqlite::{SqliteArguments, SqliteRow},
};

use super::{Result, Store, key, names};
use crate::{
    base::{
        clock::wall_time,
        secrets::{TokenHash, new_player_id, new_token},
    },
    model::{
        Account, Language,
        text::{Name, name_key},
    },
};

/// A login beyond this many ends the oldest one.
const MOST_TOKENS: u32 = 50;

pub(crate) struct Accounts<'a>(pub(super) &'a Store);

/// What a player showed for the right to a change. Checking a password takes a while, so the change is made only if
/// that still holds in its own transaction.
pub(crate) struct Proof {
    pub(crate) player: PlayerId,
    pub(crate) password_hash: Option<String>,
    pub(crate) token: Option<TokenHash>,
}

impl Proof {
    async fn holds(&self, db: &mut SqliteConnection) -> sqlx::Result<bool> {
        let select = query_scalar(
            "SELECT EXISTS (SELECT 1 FROM accounts WHERE id = ?1 AND password_hash IS NOT DISTINCT FROM ?2 AND NOT banned)
                AND (?3 IS NULL OR EXISTS (SELECT 1 FROM tokens WHERE hash = ?3))",
        );
        let token = self.token.map(|token| token.0.to_vec());
        select.bind(key(self.player.bits())).bind(&self.password_hash).bind(token).fetch_one(db).await
    }
}

impl Accounts<'_> {
    pub(crate) async fn by_token(&self, token: TokenHash) -> Result<Option<Account>> {
        let select =
            query("SELECT accounts.* FROM tokens JOIN accounts ON accounts.id = tokens.account WHERE hash = ?");
        self.find(select.bind(&token.0[..])).await
    }

    pub(crate) async fn by_name(&self, name: &str) -> Result<Option<Account>> {
        self.find(query("SELECT * FROM accounts WHERE name_key = ?").bind(name_key(name))).await
    }

    pub(crate) async fn by_id(&self, player: PlayerId) -> Result<Option<Account>> {
        self.find(query("SELECT * FROM accounts WHERE id = ?").bind(key(player.bits()))).await
    }

    async fn find(&self, select: Query<'_, Sqlite, SqliteArguments>) -> Result<Option<Account>> {
        self.0.read(select.try_map(read_account).fetch_optional(&self.0.readers)).await
    }

    pub(crate) async fn create_guest(&self, language: Language) -> Result<Login> {
        self.0.write(move |db| Box::pin(create_guest(db, language))).await
    }

    /// With nothing left to chance, for simulations.
    #[cfg(test)]
    pub(crate) async fn create(&self, id: PlayerId, name: Name) -> Result<bool> {
        self.0.write(move |db| Box::pin(async move { insert_account(db, id, &name).await })).await
    }

    /// None if the proof no longer holds.
    pub(crate) async fn issue_token(&self, proof: Proof) -> Result<Option<String>> {
        let issuing = self.0.write(move |db| {
            Box::pin(async move {
                if !proof.holds(db).await? {
                    return Ok(None);
                }
                add_login(db, proof.player).await.map(Some)
            })
        });
        issuing.await
    }

    pub(crate) async fn revoke_token(&self, token: TokenHash) -> Result<()> {
        let delete = query("DELETE FROM tokens WHERE hash = ?").bind(token.0.to_vec());
        self.0.write(|db| Box::pin(delete.execute(db))).await.map(drop)
    }

    /// Returns false if someone else has the name, or one that looks like it.
    pub(crate) async fn rename(&self, player: PlayerId, name: Name) -> Result<bool> {
        let renaming = self.0.write(move |db| {
            Box::pin(async move {
                if names::is_taken(db, &name, player).await? {
                    return Ok(false);
                }
                let update = query("UPDATE accounts SET name = ?, name_key = ? WHERE id = ?");
                let updated =
                    update.bind(name.as_str()).bind(name.key()).bind(key(player.bits())).execute(&mut *db).await?;
                if updated.rows_affected() == 1 {
                    query("DELETE FROM name_looks WHERE account = ?")
                        .bind(key(player.bits()))
                        .execute(&mut *db)
                        .await?;
                    names::index(db, &[(player.bits(), name.as_str().into())]).await?;
                }
                Ok(true)
            })
        });
        renaming.await
    }

    /// Also ends every login but the proof's. Returns false if that no longer holds; the host needs none.
    pub(crate) async fn set_password(&self, player: PlayerId, hash: String, proof: Option<Proof>) -> Result<bool> {
        let setting = self.0.write(move |db| {
            Box::pin(async move {
                if let Some(proof) = &proof
                    && !proof.holds(db).await?
                {
                    return Ok(false);
                }
                let kept = proof.and_then(|proof| proof.token);
                replace_password(db, player, Some(hash), kept).await.map(|()| true)
            })
        });
        setting.await
    }

    pub(crate) async fn set_banned(&self, player: PlayerId, banned: bool) -> Result<()> {
        let setting = self.0.write(move |db| {
            Box::pin(async move {
                let update = query("UPDATE accounts SET banned = ? WHERE id = ?");
                update.bind(banned).bind(key(player.bits())).execute(&mut *db).await?;
                relist(db, player).await
            })
        });
        setting.await
    }

    /// Shuts the account for good; retention then removes its rows. Returns false if the proof no longer holds.
    pub(crate) async fn delete(&self, proof: Proof) -> Result<bool> {
        let deleting = self.0.write(move |db| {
            Box::pin(async move { Ok(proof.holds(db).await? && shut(db, proof.player).await.map(|()| true)?) })
        });
        deleting.await
    }

    pub(crate) async fn progress(&self, player: PlayerId) -> Result<Vec<Progress>> {
        let select =
            query_as("SELECT stage, stars, best_score, attempts FROM progress WHERE account = ? ORDER BY stage");
        let rows = self.0.read(select.bind(key(player.bits())).fetch_all(&self.0.readers)).await?;
        Ok(rows.into_iter().map(|(id, stars, best, attempts)| Progress::new(id, stars, best, attempts)).collect())
    }

    /// A stage that was ever open stays open, even if the host puts a new one before it.
    pub(crate) async fn is_unlocked(&self, player: PlayerId, stage: &str, requires: &str) -> Result<bool> {
        let select = query_scalar(
            "SELECT EXISTS (SELECT 1 FROM progress WHERE account = ? AND (stage = ? OR stage = ? AND stars > 0))",
        );
        self.0.read(select.bind(key(player.bits())).bind(stage).bind(requires).fetch_one(&self.0.readers)).await
    }
}

pub(super) fn read_account(row: SqliteRow) -> sqlx::Result<Account> {
    Ok(Account {
        id: PlayerId::from_bits(row.try_get("id")?),
        name: row.try_get("name")?,
        password_hash: row.try_get("password_hash")?,
        banned: row.try_get("banned")?,
        created_at: row.try_get("created_at")?,
        seen_at: row.try_get("seen_at")?,
    })
}

async fn create_guest(db: &mut SqliteConnection, language: Language) -> sqlx::Result<Login> {
    loop {
        let (id, name) = (new_player_id(), Name::for_guest(language));
        if insert_account(db, id, &name).await? {
            let account = wire::Account { id, name: name.as_str().into(), registered: false };
            return Ok(Login::new(insert_token(db, id).await?, account));
        }
    }
}

/// Returns false if the id or the name is taken.
async fn insert_account(db: &mut SqliteConnection, id: PlayerId, name: &Name) -> sqlx::Result<bool> {
    let insert = query(
        "INSERT INTO accounts (id, name, name_key, created_at, seen_at) VALUES (?1, ?2, ?3, ?4, ?4) ON CONFLICT DO NOTHING",
    );
    let insert = insert.bind(key(id.bits())).bind(name.as_str()).bind(name.key()).bind(wall_time());
    let is_new = !names::is_taken(db, name, id).await? && insert.execute(&mut *db).await?.rows_affected() == 1;
    if is_new {
        names::index(db, &[(id.bits(), name.as_str().into())]).await?;
    }
    Ok(is_new)
}

/// Gives the new token.
pub(super) async fn add_login(db: &mut SqliteConnection, player: PlayerId) -> sqlx::Result<String> {
    let oldest = query(
        "DELETE FROM tokens WHERE account = ?1 AND hash NOT IN
         (SELECT hash FROM tokens WHERE account = ?1 ORDER BY created_at DESC LIMIT ?2)",
    );
    oldest.bind(key(player.bits())).bind(MOST_TOKENS - 1).execute(&mut *db).await?;
    insert_token(db, player).await
}

/// It is the account's latest, whatever the clock says.
async fn insert_token(db: &mut SqliteConnection, player: PlayerId) -> sqlx::Result<String> {
    let token = new_token();
    let insert = query(
        "INSERT INTO tokens (hash, account, created_at)
         SELECT ?1, ?2, max(?3, coalesce(max(created_at), 0) + 1) FROM tokens WHERE account = ?2",
    );
    insert.bind(&TokenHash::of(&token).0[..]).bind(key(player.bits())).bind(wall_time()).execute(db).await?;
    Ok(token)
}

pub(super) async fn shut(db: &mut SqliteConnection, player: PlayerId) -> sqlx::Result<()> {
    let insert = query("INSERT INTO deletions (account) VALUES (?) ON CONFLICT DO NOTHING");
    insert.bind(key(player.bits())).execute(&mut *db).await?;
    replace_password(db, player, None, None).await
}

async fn replace_password(
    db: &mut SqliteConnection,
    player: PlayerId,
    hash: Option<String>,
    kept: Option<TokenHash>,
) -> sqlx::Result<()> {
    let account = key(player.bits());
    query("UPDATE accounts SET password_hash = ? WHERE id = ?").bind(hash).bind(account).execute(&mut *db).await?;
    query("DELETE FROM login_codes WHERE account = ?").bind(account).execute(&mut *db).await?;
    let others = query("DELETE FROM tokens WHERE account = ? AND hash IS DISTINCT FROM ?");
    others.bind(account).bind(kept.map(|token| token.0.to_vec())).execute(&mut *db).await?;
    relist(db, player).await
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
