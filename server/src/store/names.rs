//! Names: who has which, and which look alike.

use std::collections::HashMap;

use popfall_protocol::PlayerId;
use sqlx::{SqliteConnection, SqlitePool, query, query_as, query_scalar};

use super::key;
use crate::model::{
    text::{Name, name_looks},
    to_json,
};

/// The names of accounts, as they are now. That of a deleted one is empty.
pub(super) struct Names(HashMap<u64, String>);

impl Names {
    pub(super) async fn read(db: &SqlitePool, players: Vec<PlayerId>) -> sqlx::Result<Self> {
        let ids: Vec<_> = players.into_iter().map(PlayerId::bits).collect();
        let select = query_as("SELECT id, name FROM accounts WHERE id IN (SELECT value FROM json_each(?))");
        Ok(Self(select.bind(to_json(&ids)).fetch_all(db).await?.into_iter().collect()))
    }

    pub(super) fn of(&self, player: PlayerId) -> String {
        self.0.get(&player.bits()).cloned().unwrap_or_default()
    }
}

/// Whether another account has this name, or one that looks like it. A player may always change their own name's
/// case, even if it is from before look-alikes were refused.
pub(super) async fn is_taken(db: &mut SqliteConnection, name: &Name, by_other_than: PlayerId) -> sqlx::Result<bool> {
    let select = query_scalar(
        "SELECT coalesce(
             (SELECT id <> ?1 FROM accounts WHERE name_key = ?2),
             EXISTS (SELECT 1 FROM name_looks WHERE look IN (SELECT value FROM json_each(?3)) AND account <> ?1))",
    );
    let looks = to_json(&name_looks(name.as_str()));
    select.bind(key(by_other_than.bits())).bind(name.key()).bind(looks).fetch_one(db).await
}

/// Notes what these names look like. The accounts must have no such note.
pub(super) async fn index(db: &mut SqliteConnection, names: &[(u64, String)]) -> sqlx::Result<()> {
    let looks = names.iter().flat_map(|(account, name)| name_looks(name).into_iter().map(move |look| (account, look)));
    let insert = query("INSERT INTO name_looks (account, look) SELECT value ->> 0, value ->> 1 FROM json_each(?)");
    insert.bind(to_json(&looks.collect::<Vec<_>>())).execute(db).await.map(drop)
}

/// For the accounts that an earlier version made.
pub(super) async fn index_all(db: &mut SqliteConnection) -> sqlx::Result<()> {
    let select = query_as("SELECT id, name FROM accounts WHERE id NOT IN (SELECT account FROM name_looks)");
    for names in select.fetch_all(&mut *db).await?.chunks(1000) {
        index(db, names).await?;
    }
    Ok(())
}
