//! What every request handler shares.

use std::sync::Arc;

use popfall_protocol::{Code, Refusal, api::Login, wire::ServerInfo};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::{
    catalog::Catalog,
    config::Config,
    http::Assets,
    hub::Handle,
    limits::{Limits, Origin},
    metrics::Metrics,
    secrets::TokenHash,
    store::{AccountRow, Store},
    workers::Workers,
};

pub(crate) struct App {
    pub(crate) config: Arc<Config>,
    pub(crate) store: Store,
    pub(crate) hub: Handle,
    pub(crate) catalog: Catalog,
    pub(crate) assets: Assets,
    pub(crate) limits: Limits,
    pub(crate) metrics: Arc<Metrics>,
    /// For passwords and replays.
    pub(crate) workers: Workers,
    pub(crate) public_url: Option<String>,
    pub(crate) admin_token: TokenHash,
    pub(crate) sockets: TaskTracker,
    pub(crate) stopping: CancellationToken,
}

/// Why a request failed, in a form that `?` can reach from a code or a database error.
pub(crate) struct Failure(pub(crate) Refusal);

impl From<Code> for Failure {
    fn from(code: Code) -> Self {
        Self(code.into())
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self(refusal)
    }
}

impl From<sqlx::Error> for Failure {
    fn from(error: sqlx::Error) -> Self {
        tracing::error!(%error, "a request failed in the database");
        Code::Unavailable.into()
    }
}

impl App {
    pub(crate) fn info(&self) -> ServerInfo {
        ServerInfo {
            version: env!("CARGO_PKG_VERSION").into(),
            web_build: self.assets.build().into(),
            public_url: self.public_url.clone(),
            chat: !self.config.no_chat,
        }
    }

    pub(crate) async fn create_guest(&self, origin: Origin) -> Result<Login, Failure> {
        let too_many = |code| Refusal::new(code, "Too many new players have come from your address. Try again later.");
        self.limits.guests.check(origin).map_err(too_many)?;
        Ok(self.store.create_guest().await?)
    }

    pub(crate) async fn authenticate(&self, token: TokenHash) -> Result<AccountRow, Failure> {
        let account = self.store.account_by_token(token).await?.ok_or(Code::BadToken)?;
        if account.banned {
            return Err(Code::Banned.into());
        }
        self.store.note_visit(&account).await?;
        Ok(account)
    }
}
