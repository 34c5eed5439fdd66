//! What a host can order the live server to do.

use std::sync::Arc;

use axum::{Json, extract::State};
use popfall_protocol::{
    Code,
    api::RoomListing,
    wire::{NoticeKind, close},
};
use serde::{Deserialize, Serialize};

use super::{
    accounts::{change_name, change_password, expel},
    extract::{Bearer, Body},
};
use crate::{
    app::{App, Failure},
    secrets::random_bytes,
    store::AccountRow,
    text::chat_line,
};

#[derive(clap::Subcommand, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Order {
    /// Lists every room on the live server
    Rooms,
    /// Shows a message to everyone who is connected
    Announce { text: String },
    /// Locks a player out, by name or id, and takes them off the leaderboards
    Ban { player: String },
    /// Lets a banned player back in
    Unban { player: String },
    /// Changes a player's name
    Rename { player: String, name: String },
    /// Gives a player a new, random password, and ends their logins
    ResetPassword { player: String },
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Reply {
    Rooms(Vec<RoomListing>),
    Done { message: String, password: Option<String> },
}

async fn find(app: &App, player: &str) -> Result<AccountRow, Failure> {
    let account = match (app.store.account_by_name(player).await?, player.parse()) {
        (None, Ok(id)) => app.store.account(id).await?,
        (named, _) => named,
    };
    Ok(account.ok_or(Code::UnknownPlayer)?)
}

pub(super) async fn obey(
    State(app): State<Arc<App>>,
    Bearer(token): Bearer,
    order: Result<Body<Order>, Failure>,
) -> Result<Json<Reply>, Failure> {
    // Hashes are compared, so the time that this takes says nothing of the token.
    if token != app.admin_token {
        return Err(Code::BadToken.into());
    }
    let mut password = None;
    let message = match order?.0 {
        Order::Rooms => return Ok(Json(Reply::Rooms(app.hub.ask(None, |hub| hub.listings(true, usize::MAX)).await?))),
        Order::Announce { text } => {
            let text = chat_line(&text)?;
            format!("Told {} players.", app.hub.ask(None, |hub| hub.announce(NoticeKind::Announcement, text)).await?)
        }
        Order::Ban { player } => {
            let account = find(&app, &player).await?;
            app.store.set_banned(account.id(), true).await?;
            expel(&app, account.id(), close::BANNED, Code::Banned.sentence()).await?;
            format!("Banned {} ({}).", account.name, account.id())
        }
        Order::Unban { player } => {
            let account = find(&app, &player).await?;
            app.store.set_banned(account.id(), false).await?;
            format!("Unbanned {} ({}).", account.name, account.id())
        }
        Order::Rename { player, name } => {
            let account = find(&app, &player).await?;
            format!("Renamed {} ({}) to {}.", account.name, account.id(), change_name(&app, account.id(), &name).await?)
        }
        Order::ResetPassword { player } => {
            let account = find(&app, &player).await?;
            change_password(&app, account.id(), password.insert(hex::encode(random_bytes::<8>())), None).await?;
            format!("Reset the password of {} ({}).", account.name, account.id())
        }
    };
    tracing::info!(order = message, "obeyed the host");
    Ok(Json(Reply::Done { message, password }))
}
