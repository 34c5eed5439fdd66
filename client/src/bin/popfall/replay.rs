//! `popfall replay`.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use popfall_client::protocol::replay::Replay;
use serde_json::json;

use crate::output::Output;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Plays a replay again offline, and checks its seed, every move and its result
    Verify {
        /// As saved from /api/v1/replays/ID
        file: PathBuf,
    },
}

pub(crate) fn run(Command::Verify { file }: Command, output: Output) -> Result<()> {
    let bytes = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let replay: Replay = serde_json::from_slice(json).with_context(|| format!("{} is not a replay", file.display()))?;
    replay.verify().with_context(|| format!("{} does not verify", file.display()))?;
    let (game, entries) = (replay.outcome.game, replay.entries.len());
    output.print(&json!({ "verified": true, "game": game, "entries": entries, "seed_hash": replay.seed_hash }), || {
        format!(
            "Game {game} is verified: {entries} entries lead to the recorded result.\nIts seed has the hash {}.",
            replay.seed_hash
        )
    })
}
