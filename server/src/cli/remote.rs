//! Commands that call the live server.

use std::{
    fs,
    io::Write,
    net::SocketAddr,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use popfall_protocol::{Refusal, api::RoomListing};
use serde::{Deserialize, Serialize};
use ureq::Agent;

use super::server::local_url;
use crate::{
    base::secrets::new_token,
    services::admin::{Order, Report},
    store::{beside, private_file},
};

/// The file beside the database that tells commands where the server is, and proves that they may call it.
/// It is made afresh at each start, so there is no default to forget to change.
pub(super) struct AdminKey {
    path: PathBuf,
    contents: Contents,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    url: String,
    token: String,
}

impl AdminKey {
    pub(super) fn create(database: &Path, url: String) -> Result<Self> {
        let key = Self { path: beside(database, ".admin"), contents: Contents { url, token: new_token() } };
        // A new file, so that it has no reader from before.
        let _ = fs::remove_file(&key.path);
        let written = private_file(&key.path).and_then(|mut file| file.write_all(&serde_json::to_vec(&key.contents)?));
        written.with_context(|| format!("cannot write {}", key.path.display()))?;
        Ok(key)
    }

    pub(super) fn token(&self) -> &str {
        &self.contents.token
    }
}

impl Drop for AdminKey {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

fn agent() -> Agent {
    Agent::config_builder()
        .http_status_as_error(false)
        .proxy(None)
        .timeout_global(Some(Duration::from_secs(25)))
        .build()
        .into()
}

pub(super) fn check_health(listen: SocketAddr) -> Result<()> {
    let url = format!("{}/healthz", local_url(listen));
    let status = agent().get(&url).call().with_context(|| format!("no server answers at {url}"))?.status();
    ensure!(status.is_success(), "the server is not healthy: {url} answers {status}");
    Ok(())
}

/// Returns what to print.
pub(super) fn give(order: &Order, database: &Path, json: bool) -> Result<String> {
    let path = beside(database, ".admin");
    let unreadable = || format!("cannot read {}; is a server running on this database, as this user?", path.display());
    let Contents { url, token } =
        serde_json::from_slice(&fs::read(&path).with_context(unreadable)?).with_context(unreadable)?;
    let request = agent().post(format!("{url}/api/v1/admin")).header("authorization", format!("Bearer {token}"));
    let mut response = request.send_json(order).with_context(|| format!("no server answers at {url}"))?;
    if !response.status().is_success() {
        bail!(response.body_mut().read_json::<Refusal>().with_context(|| format!("{url} is not a Popfall server"))?);
    }
    Ok(match response.body_mut().read_json()? {
        report if json => serde_json::to_string::<Report>(&report)?,
        Report::Rooms(rooms) if rooms.is_empty() => "No room is open.".into(),
        Report::Rooms(rooms) => rooms.iter().map(describe).collect::<Vec<_>>().join("\n"),
        Report::Done { message, password: Some(password) } => format!("{message} It is now {password}"),
        Report::Done { message, password: None } => message,
    })
}

fn describe(room: &RoomListing) -> String {
    let kind = room.queue.map_or(if room.settings.public { "public" } else { "private" }, |_| "quick");
    let state = if room.playing { "playing" } else { "lobby" };
    let RoomListing { code, seated, spectators, .. } = room;
    format!(
        "{code}  {kind:<7}  {state:<7}  {}/{} seated, {spectators} watching  {}",
        seated.len(),
        room.settings.seats,
        seated.join(", ")
    )
}
