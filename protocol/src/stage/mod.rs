//! Stage files: TOML that people type.

mod goal;
mod import;
mod parse;
mod rules;
mod table;
#[cfg(test)]
mod tests;
mod text;

pub use import::{ImportedLevel, import_frozen_bubble};
pub(crate) use rules::{StageRules, StageTuning};

use crate::{GameKind, api::StageInfo, wire::StageText};

/// A stage that has been read and checked, so it can be played.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    text: StageText,
    open: bool,
    stars: [u32; 3],
    rules: StageRules,
}

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct StageError {
    /// From 1.
    pub line: usize,
    /// A sentence for the author.
    pub cause: String,
}

impl StageError {
    fn new(line: usize, cause: impl AsRef<str>) -> Self {
        // A cause may quote the file, and is printed to terminals and logs.
        Self { line, cause: cause.as_ref().replace(char::is_control, " ") }
    }

    /// The message for a person, as `file:line: cause`.
    pub fn in_file(&self, file: impl std::fmt::Display) -> String {
        format!("{file}:{}: {}", self.line, self.cause)
    }
}

impl Stage {
    /// Reads a stage file, in UTF-8 or UTF-16, of at most 64 KiB.
    pub fn parse(file: &[u8]) -> Result<Self, StageError> {
        parse::stage(&text::decode(file, 64)?)
    }

    /// Which game it is for.
    pub fn game(&self) -> GameKind {
        self.rules.setup.kind()
    }

    /// Its name and tip.
    pub fn text(&self) -> &StageText {
        &self.text
    }

    /// Whether it stands outside its pack's order.
    pub fn is_open(&self) -> bool {
        self.open
    }

    /// The scores for one, two and three stars.
    pub fn stars(&self) -> [u32; 3] {
        self.stars
    }

    /// How a server lists it.
    pub fn info(&self, id: String, requires: Option<String>) -> StageInfo {
        let StageRules { moves, seconds, .. } = self.rules;
        let goals = self.rules.goals.iter().map(|goal| goal.start()).collect();
        let (game, text, stars) = (self.game(), self.text.clone(), self.stars.to_vec());
        StageInfo { id, game, text, goals, moves, seconds, stars, open: self.open, requires }
    }

    pub(crate) fn rules(&self) -> &StageRules {
        &self.rules
    }
}
