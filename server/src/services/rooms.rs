//! Finding rooms.

use std::sync::Arc;

use popfall_protocol::{Code, api::RoomListing};

use super::{Caller, Result};
use crate::{
    live::{Command, Reply},
    model::RoomCode,
};

pub(crate) async fn public(caller: &Caller) -> Result<Arc<[RoomListing]>> {
    list(caller, Command::ListRooms).await
}

pub(super) async fn list(caller: &Caller, which: Command) -> Result<Arc<[RoomListing]>> {
    match caller.node.query(which).await? {
        Reply::Rooms(rooms) => Ok(rooms),
        _ => Err(Code::Unavailable.into()),
    }
}

pub(super) async fn why_missing(caller: &Caller, code: RoomCode) -> Result<Code> {
    let has_closed = caller.store().await.games().has_room_closed(code).await?;
    Ok(if has_closed { Code::RoomFinished } else { Code::UnknownRoom })
}
