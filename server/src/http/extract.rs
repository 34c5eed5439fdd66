//! Extractors whose failures are refusals, like every other failure of the API.

use std::sync::Arc;

use axum::{
    body::Bytes,
    extract::{self, FromRequest, FromRequestParts, Request},
    http::{StatusCode, header, request::Parts},
};
use popfall_protocol::{Code, Refusal};
use serde::de::DeserializeOwned;

use crate::{
    app::{App, Failure},
    secrets::TokenHash,
    store::AccountRow,
};

pub(super) fn malformed(cause: impl std::fmt::Display) -> Failure {
    Refusal::new(Code::Malformed, format!("The request could not be read: {cause}")).into()
}

/// A JSON body, whatever its declared type. An empty one is `{}`.
pub(super) struct Body<T>(pub(super) T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, state: &S) -> Result<Self, Failure> {
        let bytes = Bytes::from_request(request, state).await.map_err(|error| match error.status() {
            StatusCode::PAYLOAD_TOO_LARGE => Code::TooLarge.into(),
            _ => malformed(error),
        })?;
        serde_json::from_slice(if bytes.is_empty() { b"{}" } else { &bytes }).map(Self).map_err(malformed)
    }
}

pub(super) struct Query<T>(pub(super) T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Failure> {
        extract::Query::try_from_uri(&parts.uri).map(|query| Self(query.0)).map_err(malformed)
    }
}

/// The one variable part of a route.
pub(super) struct Segment(pub(super) String);

impl<S: Send + Sync> FromRequestParts<S> for Segment {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Failure> {
        extract::Path::from_request_parts(parts, state).await.map(|path| Self(path.0)).map_err(malformed)
    }
}

pub(super) struct Bearer(pub(super) TokenHash);

impl<S: Send + Sync> FromRequestParts<S> for Bearer {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Failure> {
        let value = parts.headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let (_, token) = value.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).ok_or(Code::BadToken)?;
        Ok(Self(TokenHash::of(token.trim())))
    }
}

/// The account that a request's token belongs to.
pub(super) struct Me {
    pub(super) account: AccountRow,
    pub(super) token: TokenHash,
}

impl FromRequestParts<Arc<App>> for Me {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Failure> {
        let Bearer(token) = Bearer::from_request_parts(parts, app).await?;
        Ok(Self { account: app.authenticate(token).await?, token })
    }
}
