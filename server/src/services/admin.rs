//! What a host can order the live server to do.

use std::sync::Arc;

use popfall_protocol::{Code, api::RoomListing, wire::NoticeKind};
use serde::{Deserialize, Serialize};

use super::{
    Caller, Result,
    accounts::{self, tell_live_play},
    passwords, rooms,
};
use crate::{
    base::secrets::{TokenHash, random_bytes},
    live::{Command, Kick, Logins, Reply},
    model::{Account, text::chat_line},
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
pub(crate) enum Report {
    Rooms(Arc<[RoomListing]>),
    Done { message: String, password: Option<String> },
}

/// A caller who has shown the host's token.
pub(crate) struct Host(Caller);

/// Hashes are compared, so the time that this takes says nothing of the token.
pub(crate) fn authenticate(caller: Caller, token: TokenHash) -> Result<Host> {
    if token == caller.admin_token { Ok(Host(caller)) } else { Err(Code::BadToken.into()) }
}

pub(crate) async fn obey(Host(caller): &Host, order: Order) -> Result<Report> {
    let mut password = None;
    let message = match order {
        Order::Rooms => return rooms::list(caller, Command::ListAllRooms).await.map(Report::Rooms),
        Order::Announce { text } => {
            let announce = Command::Announce { kind: NoticeKind::Announcement, text: chat_line(&text)? };
            let Reply::Told(count) = caller.node.query(announce).await? else { return Err(Code::Unavailable.into()) };
            format!("Told {count} players.")
        }
        Order::Ban { player } => {
            let Account { id, name, .. } = find(caller, &player).await?;
            caller.store().await.accounts().set_banned(id, true).await?;
            tell_live_play(caller, Command::Expel { player: id, cause: Kick::Banned }).await?;
            format!("Banned {name} ({id}).")
        }
        Order::Unban { player } => {
            let Account { id, name, .. } = find(caller, &player).await?;
            caller.store().await.accounts().set_banned(id, false).await?;
            format!("Unbanned {name} ({id}).")
        }
        Order::Rename { player, name } => {
            let account = find(caller, &player).await?;
            let renamed = accounts::rename(caller, &account, &name).await?;
            format!("Renamed {} ({}) to {}.", account.name, account.id, renamed.name)
        }
        Order::ResetPassword { player } => {
            let Account { id, name, .. } = find(caller, &player).await?;
            let hash = passwords::hash(caller, password.insert(hex::encode(random_bytes::<8>()))).await?;
            caller.store().await.accounts().set_password(id, hash, None).await?;
            tell_live_play(caller, Command::Kick { player: id, logins: Logins::All, cause: Kick::PasswordChanged })
                .await?;
            format!("Reset the password of {name} ({id}).")
        }
    };
    tracing::info!(order = message, "obeyed the host");
    Ok(Report::Done { message, password })
}

async fn find(caller: &Caller, player: &str) -> Result<Account> {
    let store = caller.store().await;
    let account = match (store.accounts().by_name(player).await?, player.parse()) {
        (None, Ok(id)) => store.accounts().by_id(id).await?,
        (named, _) => named,
    };
    Ok(account.ok_or(Code::UnknownPlayer)?)
}
