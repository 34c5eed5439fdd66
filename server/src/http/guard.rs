//! What every request to the API goes through.

use std::time::Duration;

use axum::{
    body::{HttpBody, to_bytes},
    extract::Request,
    http::{HeaderMap, HeaderValue, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use popfall_protocol::{Code, Refusal};

use crate::{
    base::config::Config,
    services::{Caller, Failure, downloads::keep_until_sent, status},
};

const REQUEST_TIMEOUT: Duration = Duration::from_secs(20);
/// A smaller answer takes less than its connection does. So the answer to a change is never refused for its size.
const UNCOUNTED_BYTES: u64 = 4096;

/// A request with no `Origin` is not from a web page.
pub(super) fn is_origin_allowed(config: &Config, headers: &HeaderMap) -> bool {
    let text = |name| headers.get(name).map(|value: &HeaderValue| value.to_str().unwrap_or_default());
    text(header::ORIGIN).is_none_or(|origin| config.allows_origin(origin, text(header::HOST)))
}

pub(super) async fn guard(caller: Caller, request: Request, next: Next) -> Response {
    let answer = tokio::time::timeout(REQUEST_TIMEOUT, answer(&caller, request, next)).await;
    let mut response = answer.unwrap_or(Err(Code::Unavailable.into())).into_response();
    if let Some(&code) = response.extensions().get::<Code>() {
        caller.metrics.count_refusal(code);
    }
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

async fn answer(caller: &Caller, request: Request, next: Next) -> Result<Response, Failure> {
    caller.limits.rates.requests.check(caller.address)?;
    if !is_origin_allowed(&caller.config, request.headers()) {
        return Err(Code::OriginNotAllowed.into());
    }
    if request.method().is_safe() {
        return count_until_sent(caller, next.run(request).await).await;
    }
    status::check_can_write(caller)?;
    // In a task of its own, so that neither a hang-up nor the timeout leaves a change half made.
    Ok(caller.tasks.spawn(next.run(request)).await.map_err(|_| Code::Unavailable)?)
}

/// An answer that comes in pieces has a bound of its own.
async fn count_until_sent(caller: &Caller, response: Response) -> Result<Response, Failure> {
    let Some(size) = response.body().size_hint().exact().filter(|&size| size > UNCOUNTED_BYTES) else {
        return Ok(response);
    };
    let unread = |_| Refusal::new(Code::RateLimited, "Too many answers to your address are still unread.");
    let pass = caller.limits.unread.enter(Some(caller.address), size as usize).map_err(unread)?;
    let (head, body) = response.into_parts();
    let bytes = to_bytes(body, usize::MAX).await.map_err(|_| Code::Unavailable)?;
    Ok(Response::from_parts(head, keep_until_sent(bytes, pass).into()))
}
