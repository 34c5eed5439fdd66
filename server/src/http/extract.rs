//! Extractors whose failures are refusals, like every other failure of the API.

use std::str::FromStr;

use axum::{
    body::Bytes,
    extract::{self, FromRequest, FromRequestParts, Request},
    http::{StatusCode, header, request::Parts},
};
use popfall_protocol::{Code, Refusal};
use serde::de::DeserializeOwned;

use crate::{
    base::secrets::TokenHash,
    services::{
        Caller, Failure,
        accounts::{self, Me},
        admin::{self, Host},
    },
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

impl Segment {
    /// As an id. What is no id names nothing, so it gets the same refusal as one that is unknown.
    pub(super) fn or<T: FromStr>(self, unknown: Code) -> Result<T, Code> {
        self.0.parse().map_err(|_| unknown)
    }
}

/// The listener has put it there.
impl<S: Send + Sync> FromRequestParts<S> for Caller {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Failure> {
        Ok(parts.extensions.get().cloned().ok_or(Code::Unavailable)?)
    }
}

impl<S: Send + Sync> FromRequestParts<S> for Me {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Failure> {
        accounts::authenticate(&Caller::from_request_parts(parts, state).await?, bearer(parts)?).await
    }
}

impl<S: Send + Sync> FromRequestParts<S> for Host {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Failure> {
        admin::authenticate(Caller::from_request_parts(parts, state).await?, bearer(parts)?)
    }
}

fn bearer(parts: &Parts) -> Result<TokenHash, Code> {
    let value = parts.headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    let (_, token) = value.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).ok_or(Code::BadToken)?;
    Ok(TokenHash::of(token.trim()))
}
