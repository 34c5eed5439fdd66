//! Guests, logins, all under `/me`, and the host's orders.

use axum::{Json, http::StatusCode};
use popfall_protocol::{
    api::{Activity, Credentials, Deletion, Login, NewName, NewPassword, Progress},
    wire::Account,
};

use super::{Answer, extract::Body};
use crate::services::{
    Caller, Result,
    accounts::{self, Me},
    activity,
    admin::{self, Host, Order, Report},
    downloads::{self, Download},
};

pub(super) async fn create_guest(caller: Caller) -> Answer<Login> {
    accounts::create_guest(&caller).await.map(Json)
}

pub(super) async fn log_in(caller: Caller, Body(credentials): Body<Credentials>) -> Answer<Login> {
    accounts::log_in(&caller, credentials).await.map(Json)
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
