//! Requests that need the database as well as the hub, which must never wait for a read.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use popfall_protocol::{Code, GameKind, Queue, wire::ClientMessage};

use crate::{
    app::{App, Failure},
    hub::{Caller, RoomCode, Table, Wanted},
};

/// Gives the request back if it is one for the hub alone.
pub(super) fn start(
    app: &Arc<App>,
    caller: Caller,
    request: ClientMessage,
) -> Result<BoxFuture<'static, ()>, ClientMessage> {
    use ClientMessage::{JoinRoom, PlayStage, Resume, Search};
    if !matches!(request, PlayStage { .. } | Resume { .. } | JoinRoom { .. } | Search { .. }) {
        return Err(request);
    }
    let app = app.clone();
    Ok(Box::pin(async move {
        let outcome = match request {
            PlayStage { stage, restart } => play_stage(&app, caller, &stage, restart).await,
            Resume { game } => show_game(&app, caller, Wanted::Game(game)).await,
            JoinRoom { code, game } => join_room(&app, caller, &code, game).await,
            Search { queue, game } => search(&app, caller, queue, game).await,
            _ => Ok(()),
        };
        if let Err(Failure(refusal)) = outcome {
            app.hub.tell(None, move |hub| hub.refuse(caller, refusal));
        }
    }))
}

async fn play_stage(app: &App, caller: Caller, id: &str, restart: bool) -> Result<(), Failure> {
    let stage = app.catalog.get(id).ok_or(Code::UnknownStage)?.clone();
    if let Some(requires) = &stage.info.requires
        && !app.store.is_unlocked(caller.player, id, requires).await?
    {
        return Err(Code::StageLocked.into());
    }
    show_game(app, caller, Wanted::Stage { stage, restart }).await
}

async fn show_game(app: &App, caller: Caller, wanted: Wanted) -> Result<(), Failure> {
    let (player, asked) = (caller.player, wanted.clone());
    if app.hub.ask(Some(player), move |hub| hub.show_held_game(caller, &asked)).await?? {
        return Ok(());
    }
    let saved = match &wanted {
        Wanted::Stage { stage, .. } => app.store.open_stage(player, None, Some(&stage.info.id)).await?,
        Wanted::Game(id) => match app.store.open_stage(player, Some(*id), None).await? {
            None if app.store.has_finished(*id).await? => return Err(Code::GameOver.into()),
            saved => Some(saved.ok_or(Code::NotYourGame)?),
        },
    };
    let attempt = match saved {
        Some(saved) => {
            let config = app.config.clone();
            Some(app.workers.run(move || Table::restore(saved, &config)).await?)
        }
        None => None,
    };
    Ok(app.hub.ask(Some(player), move |hub| hub.open_stage(caller, wanted, attempt)).await??)
}

async fn join_room(app: &App, caller: Caller, code: &str, game: Option<GameKind>) -> Result<(), Failure> {
    let code = RoomCode::parse(code).ok_or(Code::UnknownRoom)?;
    match app.hub.ask(Some(caller.player), move |hub| hub.join_room(caller, code, game)).await? {
        Err(Code::UnknownRoom) if app.store.room_has_closed(&code.to_string()).await? => Err(Code::RoomFinished.into()),
        joined => Ok(joined?),
    }
}

async fn search(app: &App, caller: Caller, queue: Queue, game: GameKind) -> Result<(), Failure> {
    app.hub.ask(Some(caller.player), move |hub| hub.prepare_search(caller, queue, game)).await??;
    let standing = app.store.standing(caller.player, queue).await?;
    Ok(app.hub.ask(Some(caller.player), move |hub| hub.search(caller, queue, game, standing)).await??)
}
