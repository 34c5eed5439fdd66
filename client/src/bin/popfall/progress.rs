//! `popfall progress`.

use anyhow::Result;

use crate::{
    login::Connection,
    output::{Output, stars},
};

pub(crate) async fn run(connection: &Connection, output: Output) -> Result<()> {
    let progress = connection.identify().await?.api.progress().await?;
    output.print(&progress, || {
        let lines: Vec<_> = progress
            .iter()
            .map(|stage| {
                format!(
                    "{:<20} {}  best {:>7}  attempts {}",
                    stage.id,
                    stars(stage.stars),
                    stage.best_score,
                    stage.attempts
                )
            })
            .collect();
        if lines.is_empty() { "No stage has been played yet.".into() } else { lines.join("\n") }
    })
}
