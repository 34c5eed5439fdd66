//! What anyone may read.

use std::sync::{Arc, LazyLock};

use axum::{
    Json,
    extract::State,
    http::header::CONTENT_TYPE,
    response::{IntoResponse, Response},
};
use popfall_protocol::{
    Code, PlayerId, Refusal,
    api::{History, Leaderboard, Profile, RoomListing},
    replay::Replay,
    wire::{Encoding, ServerInfo},
};
use qrcode::{QrCode, render::svg};
use serde::Deserialize;

use super::extract::{Query, Segment, malformed};
use crate::{
    app::{App, Failure},
    store::{AccountRow, Cursor, Kind, Window},
};

const USUAL_PAGE: u32 = 25;
const LONGEST_PAGE: u32 = 100;
const LONGEST_QR_TEXT: usize = 300;

type Answer<T> = Result<Json<T>, Failure>;

fn json(body: impl IntoResponse) -> Response {
    ([(CONTENT_TYPE, "application/json")], body).into_response()
}

pub(super) async fn server(State(app): State<Arc<App>>) -> Json<ServerInfo> {
    Json(app.info())
}

pub(super) async fn schema() -> Response {
    static SCHEMA: LazyLock<String> = LazyLock::new(popfall_protocol::json_schema);
    json(SCHEMA.as_str())
}

pub(super) async fn stages(State(app): State<Arc<App>>) -> Response {
    Json(app.catalog.infos()).into_response()
}

pub(super) async fn rooms(State(app): State<Arc<App>>) -> Answer<Vec<RoomListing>> {
    Ok(Json(app.hub.ask(None, |hub| hub.listings(false, LONGEST_PAGE as usize)).await?))
}

#[derive(Deserialize)]
pub(super) struct Page {
    offset: Option<u32>,
    limit: Option<u32>,
    around: Option<PlayerId>,
    before: Option<String>,
    kind: Option<Kind>,
}

impl Page {
    fn window(&self) -> Window {
        Window {
            offset: self.offset.unwrap_or(0),
            limit: self.limit.unwrap_or(USUAL_PAGE).clamp(1, LONGEST_PAGE),
            around: self.around,
        }
    }
}

pub(super) async fn leaderboard(
    State(app): State<Arc<App>>,
    Segment(queue): Segment,
    Query(page): Query<Page>,
) -> Answer<Leaderboard> {
    let queue = queue.parse().map_err(|cause| Refusal::new(Code::NotFound, format!("The queue {cause}.")))?;
    Ok(Json(app.store.ratings(queue, page.window()).await?))
}

pub(super) async fn scores(
    State(app): State<Arc<App>>,
    Segment(stage): Segment,
    Query(page): Query<Page>,
) -> Answer<Leaderboard> {
    let content = app.catalog.get(&stage).ok_or(Code::UnknownStage)?.header.content;
    Ok(Json(app.store.scores(&stage, content, page.window()).await?))
}

async fn player(app: &App, id: &str) -> Result<AccountRow, Failure> {
    Ok(app.store.account(id.parse().map_err(|_| Code::UnknownPlayer)?).await?.ok_or(Code::UnknownPlayer)?)
}

pub(super) async fn profile(State(app): State<Arc<App>>, Segment(id): Segment) -> Answer<Profile> {
    Ok(Json(app.store.profile(&player(&app, &id).await?).await?))
}

pub(super) async fn history(
    State(app): State<Arc<App>>,
    Segment(id): Segment,
    Query(page): Query<Page>,
) -> Answer<History> {
    let before = page.before.as_deref().filter(|text| !text.is_empty()).map_or(Ok(Cursor::START), str::parse);
    let before = before.map_err(|_| malformed("`before` must be the `next` of an earlier page"))?;
    Ok(Json(app.store.history(player(&app, &id).await?.id(), page.kind, before, page.window().limit).await?))
}

async fn find_replay(app: &App, id: &str) -> Result<Replay, Failure> {
    Ok(app.store.replay(id.parse().map_err(|_| Code::UnknownReplay)?).await?.ok_or(Code::UnknownReplay)?)
}

pub(super) async fn replay(State(app): State<Arc<App>>, Segment(id): Segment) -> Result<Response, Failure> {
    let replay = find_replay(&app, &id).await?;
    Ok(json(app.workers.run(move || Encoding::Json.encode(&replay)).await?))
}

pub(super) async fn playback(State(app): State<Arc<App>>, Segment(id): Segment) -> Result<Response, Failure> {
    let replay = find_replay(&app, &id).await?;
    let expanded = app.workers.run(move || replay.verify().map(|playback| Encoding::Json.encode(&playback))).await?;
    Ok(json(
        expanded.map_err(|error| Refusal::new(Code::UnknownReplay, format!("That game cannot be shown: {error}.")))?,
    ))
}

#[derive(Deserialize)]
pub(super) struct QrText {
    text: String,
}

pub(super) async fn qr_code(
    State(app): State<Arc<App>>,
    Query(QrText { text }): Query<QrText>,
) -> Result<Response, Failure> {
    if text.len() > LONGEST_QR_TEXT {
        return Err(Refusal::new(Code::TooLarge, format!("A QR code holds at most {LONGEST_QR_TEXT} bytes.")).into());
    }
    let image = app.workers.run(move || QrCode::new(text).map(|code| code.render::<svg::Color>().build())).await?;
    Ok(([(CONTENT_TYPE, "image/svg+xml")], image.map_err(malformed)?).into_response())
}
