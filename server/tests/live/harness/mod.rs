mod player;
mod raw;
mod server;

use std::time::Duration;

pub(crate) use popfall_client::{
    Api, Client, Error, Event, Options, Page,
    protocol::{
        wire::{ClientMessage as Ask, ServerMessage as Told, *},
        *,
    },
};
pub(crate) use serde_json::{Value, json};

pub(crate) use self::{player::*, raw::*, server::*};

pub(crate) const STRAIGHT_UP: Action = Action::Shoot { angle: 0 };

/// Turns a hang into a failure. It is far longer than anything should take.
#[track_caller]
pub(crate) fn in_time<T>(work: impl Future<Output = T>) -> impl Future<Output = T> {
    let place = std::panic::Location::caller();
    async move {
        tokio::time::timeout(Duration::from_secs(90), work).await.unwrap_or_else(|_| panic!("timed out at {place}"))
    }
}

pub(crate) fn code_of<T>(outcome: Result<T, Error>) -> Code {
    match outcome.err() {
        Some(Error::Refused(refusal)) => refusal.code,
        other => panic!("expected a refusal, got {other:?}"),
    }
}
