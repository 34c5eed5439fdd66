//! Guests, logins, all under `/me`, and the host's orders.

use axum::{Json, http::StatusCode};
use popfall_protocol::{
    api::{Activity, CodeCredentials, Credentials, Deletion, Login, LoginCode, NewName, NewPassword, Progress},
    wire::Account,
};
use serde::Deserialize;

use super::{
    Answer,
    extract::{Body, Query},
};
use crate::{
    model::Language,
    services::{
        Caller, Result,
        accounts::{self, Me},
        activity,
        admin::{self, Host, Order, Report},
        downloads::{self, Download},
        login_codes,
    },
};

#[derive(Deserialize)]
pub(super) struct Naming {
    language: String,
}

/// No query is refused, since release 0.1.0 took any.
pub(super) async fn create_guest(caller: Caller, naming: Result<Query<Naming>>) -> Answer<Login> {
    let language = naming.map(|Query(naming)| Language::nearest_to(&naming.language)).unwrap_or_default();
    accounts::create_guest(&caller, language).await.map(Json)
}

pub(super) async fn log_in(caller: Caller, Body(credentials): Body<Credentials>) -> Answer<Login> {
    accounts::log_in(&caller, credentials).await.map(Json)
}

pub(super) async fn create_login_code(caller: Caller, me: Me) -> Answer<LoginCode> {
    login_codes::create(&caller, &me).await.map(Json)
}

pub(super) async fn log_in_with_code(caller: Caller, Body(credentials): Body<CodeCredentials>) -> Answer<Login> {
    login_codes::log_in(&caller, &credentials.code).await.map(Json)
}

pub(super) async fn log_out(caller: Caller, me: Me) -> Result<StatusCode> {
    accounts::log_out(&caller, me).await.map(|()| StatusCode::NO_CONTENT)
}

pub(super) async fn me(me: Me) -> Json<Account> {
    Json(me.account.shown())
}

pub(super) async fn rename(caller: Caller, me: Me, Body(new): Body<NewName>) -> Answer<Account> {
    accounts::rename(&caller, &me.account, &new.name).await.map(Json)
}

pub(super) async fn set_password(caller: Caller, me: Me, Body(new): Body<NewPassword>) -> Answer<Account> {
    accounts::set_password(&caller, me, new).await.map(Json)
}

pub(super) async fn progress(caller: Caller, me: Me) -> Answer<Vec<Progress>> {
    accounts::progress(&caller, &me).await.map(Json)
}

pub(super) async fn activity(caller: Caller, me: Me) -> Answer<Activity> {
    activity::of(&caller, &me).await.map(Json)
}

pub(super) async fn export(caller: Caller, me: Me) -> Result<Download> {
    downloads::export(caller, me).await
}

pub(super) async fn delete(caller: Caller, me: Me, Body(deletion): Body<Deletion>) -> Result<StatusCode> {
    accounts::delete(&caller, me, deletion.password.as_deref()).await.map(|()| StatusCode::NO_CONTENT)
}

pub(super) async fn obey_host(host: Host, Body(order): Body<Order>) -> Answer<Report> {
    admin::obey(&host, order).await.map(Json)
}
