//! Codes that carry a login to another device.

use popfall_protocol::{Code, api::Login};
use sqlx::{SqliteConnection, query};

use super::{
    Result, Store,
    accounts::{add_login, read_account},
    key,
};
use crate::{
    base::{clock::wall_time, secrets::TokenHash},
    model::login_code::LIFETIME_SECONDS,
};

pub(crate) struct LoginCodes<'a>(pub(super) &'a Store);

impl LoginCodes<'_> {
    /// Takes the place of the account's earlier code. Returns false if the token has been revoked meanwhile.
    pub(crate) async fn replace(&self, token: TokenHash, code: TokenHash) -> Result<bool> {
        let insert = query(
            "INSERT INTO login_codes (account, hash, token, created_at) SELECT account, ?, hash, ? FROM tokens WHERE hash = ?
             ON CONFLICT (account) DO UPDATE SET hash = excluded.hash, token = excluded.token, created_at = excluded.created_at",
        );
        let insert = insert.bind(code.0.to_vec()).bind(wall_time()).bind(token.0.to_vec());
        Ok(self.0.write(|db| Box::pin(insert.execute(db))).await?.rows_affected() == 1)
    }

    /// Exchanges a code for a new token. The refusal is `NotFound` or `Banned`.
    pub(crate) async fn redeem(&self, code: TokenHash) -> Result<std::result::Result<Login, Code>> {
        self.0.write(move |db| Box::pin(redeem(db, code))).await
    }
}

async fn redeem(db: &mut SqliteConnection, code: TokenHash) -> sqlx::Result<std::result::Result<Login, Code>> {
    // Bounded both ways, so that a code made under a clock that was far ahead does not last until then.
    let select = query(
        "SELECT accounts.* FROM login_codes JOIN accounts ON accounts.id = login_codes.account
         WHERE hash = ? AND abs(? - login_codes.created_at) < ?",
    );
    let select = select.bind(&code.0[..]).bind(wall_time()).bind(LIFETIME_SECONDS * 1000);
    let account = match select.try_map(read_account).fetch_optional(&mut *db).await? {
        None => return Ok(Err(Code::NotFound)),
        Some(account) if account.banned => return Ok(Err(Code::Banned)),
        Some(account) => account,
    };
    let delete = query("DELETE FROM login_codes WHERE account = ?");
    delete.bind(key(account.id.bits())).execute(&mut *db).await?;
    Ok(Ok(Login::new(add_login(db, account.id).await?, account.shown())))
}
