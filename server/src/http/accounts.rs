//! Guests, logins, and all under `/me`.

use std::sync::Arc;

use axum::{Extension, Json, extract::State, http::StatusCode};
use popfall_protocol::{
    Code, PlayerId, Refusal,
    api::{Credentials, Deletion, Export, Login, NewName, NewPassword, Progress},
    wire::{Account, close},
};

use super::extract::{Body, Me};
use crate::{
    app::{App, Failure},
    limits::Origin,
    passwords,
    secrets::TokenHash,
    store::{AccountRow, Cursor},
    text::Name,
};

type Answer<T> = Result<Json<T>, Failure>;

pub(super) async fn create_guest(State(app): State<Arc<App>>, Extension(origin): Extension<Origin>) -> Answer<Login> {
    app.create_guest(origin).await.map(Json)
}

/// Passes a guest, who has no password to check.
async fn check_password(app: &App, origin: Origin, account: &AccountRow, password: Option<&str>) -> Result<(), Code> {
    let Some(hash) = account.password_hash.clone() else { return Ok(()) };
    app.limits.guesses.check((account.id(), origin))?;
    passwords::verify(&app.workers, password.unwrap_or_default(), hash).await
}

/// Names are public, so saying that one is unknown gives nothing away.
pub(super) async fn log_in(
    State(app): State<Arc<App>>,
    Extension(origin): Extension<Origin>,
    Body(credentials): Body<Credentials>,
) -> Answer<Login> {
    app.limits.logins.check(origin)?;
    let account = app.store.account_by_name(&credentials.name).await?.filter(|account| account.password_hash.is_some());
    let account =
        account.ok_or_else(|| Refusal::new(Code::UnknownPlayer, "No account with a password has that name."))?;
    check_password(&app, origin, &account, Some(&credentials.password)).await?;
    if account.banned {
        return Err(Code::Banned.into());
    }
    Ok(Json(Login::new(app.store.issue_token(account.id()).await?, account.shown())))
}

pub(super) async fn log_out(State(app): State<Arc<App>>, Me { account, token }: Me) -> Result<StatusCode, Failure> {
    app.store.revoke_token(token).await?;
    let player = account.id();
    app.hub
        .ask(Some(player), move |hub| hub.kick(player, |used| used == token, close::BAD_TOKEN, "You logged out."))
        .await?;
    Ok(StatusCode::NO_CONTENT)
}

pub(super) async fn me(me: Me) -> Json<Account> {
    Json(me.account.shown())
}

pub(super) async fn change_name(app: &App, player: PlayerId, name: &str) -> Result<String, Failure> {
    let name = Name::parse(name)?;
    // A host names players by name or by id, so one must never be taken for the other.
    let is_an_id = match name.key().parse() {
        Ok(id) => app.store.account(id).await?.is_some(),
        Err(_) => false,
    };
    if is_an_id || !app.store.rename(player, &name).await? {
        return Err(Code::NameTaken.into());
    }
    let shown = name.as_str().to_owned();
    app.hub.ask(Some(player), move |hub| hub.rename(player, name.as_str())).await?;
    Ok(shown)
}

pub(super) async fn rename(
    State(app): State<Arc<App>>,
    me: Me,
    Body(NewName { name, .. }): Body<NewName>,
) -> Answer<Account> {
    Ok(Json(Account { name: change_name(&app, me.account.id(), &name).await?, ..me.account.shown() }))
}

/// Ends every login but `kept`.
pub(super) async fn change_password(
    app: &App,
    player: PlayerId,
    password: &str,
    kept: Option<TokenHash>,
) -> Result<(), Failure> {
    app.store.set_password(player, passwords::hash(&app.workers, password).await?, kept).await?;
    let reason = "The password was changed. Log in again.";
    Ok(app
        .hub
        .ask(Some(player), move |hub| hub.kick(player, |used| Some(used) != kept, close::BAD_TOKEN, reason))
        .await?)
}

pub(super) async fn set_password(
    State(app): State<Arc<App>>,
    Extension(origin): Extension<Origin>,
    me: Me,
    Body(new): Body<NewPassword>,
) -> Answer<Account> {
    app.limits.logins.check(origin)?;
    check_password(&app, origin, &me.account, new.current.as_deref()).await?;
    change_password(&app, me.account.id(), &new.password, Some(me.token)).await?;
    Ok(Json(Account { registered: true, ..me.account.shown() }))
}

pub(super) async fn progress(State(app): State<Arc<App>>, me: Me) -> Answer<Vec<Progress>> {
    Ok(Json(app.store.progress(me.account.id()).await?))
}

pub(super) async fn export(State(app): State<Arc<App>>, Me { account, .. }: Me) -> Answer<Export> {
    let (profile, progress) = (app.store.profile(&account).await?, app.store.progress(account.id()).await?);
    let games = app.store.history(account.id(), None, Cursor::START, u32::MAX).await?.games;
    Ok(Json(Export::new(profile, progress, games)))
}

pub(super) async fn delete(
    State(app): State<Arc<App>>,
    Extension(origin): Extension<Origin>,
    me: Me,
    Body(Deletion { password, .. }): Body<Deletion>,
) -> Result<StatusCode, Failure> {
    app.limits.logins.check(origin)?;
    check_password(&app, origin, &me.account, password.as_deref()).await?;
    let player = me.account.id();
    app.store.delete_account(player).await?;
    expel(&app, player, close::BAD_TOKEN, "The account was deleted.").await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Closes a player's socket and gives up their seat.
pub(super) async fn expel(app: &App, player: PlayerId, code: u16, reason: &'static str) -> Result<(), Code> {
    let expelling = app.hub.ask(Some(player), move |hub| {
        hub.kick(player, |_| true, code, reason);
        hub.withdraw(player);
    });
    expelling.await
}
