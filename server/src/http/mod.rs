//! The HTTP side: routes, and what every request goes through.

mod accounts;
mod admin;
mod assets;
mod extract;
mod listener;
mod public;

use std::{net::SocketAddr, sync::Arc, time::Duration};

use axum::{
    Extension, Json, Router,
    extract::{DefaultBodyLimit, Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, header},
    middleware::{Next, from_fn_with_state},
    response::{IntoResponse, Response},
    routing::{get, post, put},
};
use popfall_protocol::{Code, Refusal};
use tower_http::cors::{AllowOrigin, Any, CorsLayer};

pub(crate) use self::{
    admin::{Order, Reply},
    assets::Assets,
    listener::{bind, serve},
};
use crate::{
    app::{App, Failure},
    config::Config,
    limits::Origin,
    socket,
};

const REQUEST_TIMEOUT: Duration = Duration::from_secs(20);

pub(crate) fn router(app: &Arc<App>) -> Router {
    let api = Router::new()
        .route("/server", get(public::server))
        .route("/schema", get(public::schema))
        .route("/stages", get(public::stages))
        .route("/rooms", get(public::rooms))
        .route("/leaderboards/{queue}", get(public::leaderboard))
        .route("/scores/{*stage}", get(public::scores))
        .route("/players/{id}", get(public::profile))
        .route("/players/{id}/games", get(public::history))
        .route("/replays/{id}", get(public::replay))
        .route("/replays/{id}/diffs", get(public::playback))
        .route("/qr", get(public::qr_code))
        .route("/guests", post(accounts::create_guest))
        .route("/login", post(accounts::log_in))
        .route("/logout", post(accounts::log_out))
        .route("/me", get(accounts::me).delete(accounts::delete))
        .route("/me/name", put(accounts::rename))
        .route("/me/password", put(accounts::set_password))
        .route("/me/progress", get(accounts::progress))
        .route("/me/export", get(accounts::export))
        .route("/admin", post(admin::obey))
        .fallback(async || Failure::from(Code::NotFound))
        .method_not_allowed_fallback(async || {
            (
                StatusCode::METHOD_NOT_ALLOWED,
                Failure(Refusal::new(Code::NotFound, "That address takes another method.")),
            )
        });
    let config = app.config.clone();
    let origins = AllowOrigin::predicate(move |_, request| is_origin_allowed(&config, &request.headers));
    let cors = CorsLayer::new()
        .allow_origin(origins)
        .allow_methods(Any)
        .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE]);
    Router::new()
        .nest("/api/v1", api)
        .route("/ws", get(socket::upgrade))
        .layer(from_fn_with_state(app.clone(), guard))
        .layer(cors.max_age(Duration::from_secs(3600)))
        .layer(DefaultBodyLimit::max(app.config.limits.max_frame_bytes as usize))
        .route("/healthz", get(health))
        .fallback(get(assets::serve))
        .with_state(app.clone())
}

pub(crate) fn metrics_router(app: &Arc<App>) -> Router {
    Router::new().route("/metrics", get(metrics)).with_state(app.clone())
}

/// A request with no `Origin` is not from a web page, and one from the server's own page is always welcome.
fn is_origin_allowed(config: &Config, headers: &HeaderMap) -> bool {
    let text = |name| headers.get(name).map(|value: &HeaderValue| value.to_str().unwrap_or_default());
    text(header::ORIGIN).is_none_or(|origin| config.allows_origin(origin, text(header::HOST)))
}

async fn guard(
    State(app): State<Arc<App>>,
    Extension(peer): Extension<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let origin = Origin::of_request(peer.ip(), request.headers(), &app.config.trusted_proxies);
    let answer = async {
        app.limits.requests.check(origin)?;
        if !is_origin_allowed(&app.config, request.headers()) {
            return Err(Code::OriginNotAllowed);
        }
        request.extensions_mut().insert(origin);
        tokio::time::timeout(REQUEST_TIMEOUT, next.run(request)).await.map_err(|_| Code::Unavailable)
    };
    let mut response = answer.await.unwrap_or_else(|code| Failure::from(code).into_response());
    if let Some(&code) = response.extensions().get::<Code>() {
        app.metrics.count_refusal(code);
    }
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let status = match self.0.code {
            Code::BadToken => StatusCode::UNAUTHORIZED,
            Code::WrongPassword | Code::Banned | Code::OriginNotAllowed => StatusCode::FORBIDDEN,
            Code::NotFound | Code::UnknownPlayer | Code::UnknownReplay | Code::UnknownStage => StatusCode::NOT_FOUND,
            Code::NameTaken => StatusCode::CONFLICT,
            Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Code::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            Code::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::BAD_REQUEST,
        };
        (status, Extension(self.0.code), Json(self.0)).into_response()
    }
}

async fn health(State(app): State<Arc<App>>) -> (StatusCode, &'static str) {
    if app.hub.is_healthy() {
        (StatusCode::OK, "ok\n")
    } else {
        (StatusCode::SERVICE_UNAVAILABLE, "cannot write to the database\n")
    }
}

async fn metrics(State(app): State<Arc<App>>) -> impl IntoResponse {
    // A stalled hub cannot answer, and that is when the other figures matter most.
    if app.hub.is_healthy() {
        let _ = tokio::time::timeout(Duration::from_secs(2), app.hub.ask(None, crate::hub::Hub::update_gauges)).await;
    }
    app.metrics.sockets.set(app.limits.sockets.usage().0 as i64);
    app.metrics.limiter_entries.set(app.limits.sweep() as i64);
    app.metrics.tasks.set(app.sockets.len() as i64);
    ([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], app.metrics.render())
}
