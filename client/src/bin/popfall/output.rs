//! Printing for people or for programs.

use std::io::{ErrorKind, Write};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct Output {
    /// Print only JSON on standard output
    #[arg(long, global = true)]
    json: bool,
}

impl Output {
    pub(crate) fn print(self, report: &impl Serialize, for_people: impl FnOnce() -> String) -> Result<()> {
        let text = if self.json { serde_json::to_string(report)? } else { plain(&for_people()) };
        match writeln!(std::io::stdout(), "{text}") {
            // A reader such as `head` has seen all that it wants.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            written => Ok(written?),
        }
    }
}

/// Text from a server or a file must not be able to drive the terminal.
pub(crate) fn plain(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && letter != '\n', " ")
}

/// Drawn on standard error, and only if that is a terminal.
pub(crate) fn progress_bar(length: u64, label: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{prefix} {wide_bar} {pos}/{len} {msg}").unwrap_or(ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style).with_prefix(label).with_finish(indicatif::ProgressFinish::AndClear)
}

/// The value that `percent` of a sorted list lies below.
pub(crate) fn percentile(sorted: &[u32], percent: usize) -> u32 {
    sorted.get((sorted.len() * percent / 100).min(sorted.len().saturating_sub(1))).copied().unwrap_or(0)
}

pub(crate) fn stars(count: u8) -> String {
    (0..3).map(|star| if star < count { '★' } else { '☆' }).collect()
}
