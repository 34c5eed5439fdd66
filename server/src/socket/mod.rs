//! `/ws`: from the upgrade to the welcome.

mod connection;
mod errands;
mod line;

use std::{sync::Arc, time::Duration};

use axum::{
    Extension,
    extract::{State, WebSocketUpgrade, ws::rejection::WebSocketUpgradeRejection},
    response::Response,
};
use popfall_protocol::{
    Code, Refusal,
    wire::{ClientMessage, Encoding, Hello, OpenGame, REVISION, ServerMessage, Welcome, close},
};
use tokio::time::timeout;

use self::{
    connection::{Connection, Departure},
    line::{Ending, Line, Received},
};
use crate::{
    app::{App, Failure},
    hub::{Online, Outlet},
    limits::Origin,
    secrets::TokenHash,
    store::Cursor,
};

/// A move is some tens of bytes, and the library's default of 128 KiB would be most of a player's memory.
const READ_BUFFER: usize = 512;
/// Messages that are ready together leave in one write, up to this size.
const WRITE_BUFFER: usize = 2048;

pub(crate) async fn upgrade(
    State(app): State<Arc<App>>,
    Extension(origin): Extension<Origin>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, Failure> {
    let mut upgrade =
        upgrade.map_err(|error| Refusal::new(Code::Malformed, format!("This address takes a WebSocket: {error}.")))?;
    let named = |encoding: Encoding| {
        upgrade.requested_protocols().find(|name| *name == encoding.subprotocol()).map(|name| (encoding, name))
    };
    let chosen = named(Encoding::Postcard).or_else(|| named(Encoding::Json));
    let encoding = chosen.map_or(Encoding::Json, |(encoding, _)| encoding);
    // A browser shows a page nothing of a failed upgrade, so even a refusal is sent over the socket.
    let name = chosen.map(|(_, name)| name).or_else(|| upgrade.requested_protocols().next()).cloned();
    let pass = if chosen.is_none() && name.is_some() {
        Err(Code::UnsupportedVersion)
    } else {
        app.limits.sockets.enter(Some(origin))
    };
    if let Some(name) = name {
        upgrade.set_selected_protocol(name);
    }
    let largest = app.config.limits.max_frame_bytes as usize;
    let upgrade = upgrade
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(WRITE_BUFFER)
        .max_message_size(largest)
        .max_frame_size(largest);
    let task = app.sockets.token();
    Ok(upgrade.on_upgrade(move |socket| async move {
        let _task = task;
        let mut line = Line::new(socket, encoding, &app);
        let ending = match &pass {
            Ok(_) => converse(&app, &mut line, origin).await,
            Err(code) => Ending::from(Refusal::from(*code)),
        };
        // Boxed, like the greeting, so that a socket's task is only as large as its main loop.
        Box::pin(line.end(ending, &app)).await;
    }))
}

async fn converse(app: &Arc<App>, line: &mut Line, origin: Origin) -> Ending {
    let greeted = Box::pin(async {
        tokio::select! {
            greeted = greet(app, line, origin) => greeted,
            () = app.stopping.cancelled() => Err(Ending::Close(close::RESTARTING, "The server is restarting.")),
        }
    });
    match greeted.await {
        Ok((departure, outlet)) => Connection::new(app, departure, origin).run(line, &outlet).await,
        Err(ending) => ending,
    }
}

async fn greet(app: &App, line: &mut Line, origin: Origin) -> Result<(Departure, Outlet), Ending> {
    let patience = Duration::from_secs(app.config.limits.hello_seconds.into());
    let hello = timeout(patience, read_hello(line))
        .await
        .map_err(|_| Ending::Close(close::TIMED_OUT, "No hello came in time."))??;
    let admitted =
        timeout(patience, admit(app, hello, line.encoding(), origin)).await.unwrap_or(Err(Code::Unavailable.into()));
    let (departure, outlet, welcome) = admitted.map_err(|Failure(refusal)| refusal)?;
    line.send(&ServerMessage::Welcome(welcome.into())).await?;
    Ok((departure, outlet))
}

async fn read_hello(line: &mut Line) -> Result<Hello, Ending> {
    loop {
        return match line.receive().await? {
            Received::Control => continue,
            Received::Message(ClientMessage::Hello(hello)) if hello.revision == 0 => {
                Err(Refusal::new(Code::UnsupportedVersion, format!("This server speaks revisions 1 to {REVISION}."))
                    .into())
            }
            Received::Message(ClientMessage::Hello(hello)) => Ok(hello),
            Received::Message(_) => Err(Refusal::from(Code::HelloFirst).into()),
            Received::Unreadable(refusal) => Err(refusal.into()),
        };
    }
}

async fn admit(
    app: &App,
    hello: Hello,
    encoding: Encoding,
    origin: Origin,
) -> Result<(Departure, Outlet, Welcome), Failure> {
    if !app.hub.is_healthy() {
        return Err(Code::Unavailable.into());
    }
    let (hash, account, token) = match hello.token {
        Some(token) => (TokenHash::of(&token), app.authenticate(TokenHash::of(&token)).await?.shown(), None),
        None => app
            .create_guest(origin)
            .await
            .map(|login| (TokenHash::of(&login.token), login.account, Some(login.token)))?,
    };
    let outlet = Outlet::new(account.id, encoding, app.config.limits.max_queued_messages as usize);
    let departure = Departure { hub: app.hub.clone(), caller: outlet.caller() };
    let online = Online::new(outlet.clone(), account.name.clone(), hello.bot, hash);
    let (room, game) = app.hub.ask(Some(account.id), |hub| hub.connect(online)).await??;

    let mut games = Vec::from_iter(game.map(|game| OpenGame { game, stage: None }));
    let mut last_outcome = None;
    if token.is_none() {
        // A ban or a logout since the first look would have found no connection to close.
        app.authenticate(hash).await?;
        games.extend(app.store.open_stages(account.id).await?);
        last_outcome = app.store.history(account.id, None, Cursor::START, 1).await?.games.pop();
    }
    let (revision, room) = (hello.revision.min(REVISION), room.map(|code| code.to_string()));
    Ok((departure, outlet, Welcome { revision, account, token, games, room, last_outcome, server: app.info() }))
}
