//! `popfall stage import`.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use popfall_client::protocol::stage::import_frozen_bubble;
use serde_json::json;

use crate::output::{Output, plain};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A Frozen Bubble level set
    file: PathBuf,
    /// The folder for the stage files, which is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub(super) fn run(Arguments { file, out }: &Arguments, output: Output) -> Result<()> {
    let levels = import_frozen_bubble(&super::read(file)?).map_err(|error| anyhow!(error.in_file(file.display())))?;
    let warnings: Vec<_> =
        levels.iter().flat_map(|level| &level.warnings).map(|warning| warning.in_file(file.display())).collect();
    warnings.iter().for_each(|warning| eprintln!("warning: {}", plain(warning)));
    let digits = levels.len().to_string().len().max(3);
    let numbered = levels
        .iter()
        .zip(1..)
        .filter_map(|(level, number)| Some((out.join(format!("{number:0digits$}.toml")), level.stage.as_ref()?)));
    let stages: Vec<_> = numbered.collect();
    ensure!(!stages.is_empty(), "{} has no level that can be played", file.display());
    for (path, stage) in &stages {
        let is_free = !path.exists() || fs::read(path).is_ok_and(|existing| existing == stage.as_bytes());
        ensure!(is_free, "{} exists and differs; nothing was written, so choose another folder", path.display());
    }
    fs::create_dir_all(out).with_context(|| format!("cannot make the folder {}", out.display()))?;
    for (path, stage) in &stages {
        fs::write(path, stage).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let files: Vec<_> = stages.iter().map(|(path, _)| path.display().to_string()).collect();
    output.print(&json!({ "files": files, "warnings": warnings }), || {
        format!("Stages written to {}: {}", out.display(), files.len())
    })
}
