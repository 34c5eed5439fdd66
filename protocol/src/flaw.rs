//! Why a setup cannot be played.

/// Something that makes a setup unplayable, and the key of a stage file that it comes from.
#[derive(Debug)]
pub(crate) struct Flaw {
    pub(crate) key: &'static str,
    /// The board's row, or the lane, from 0.
    pub(crate) item: Option<usize>,
    pub(crate) cause: String,
}

impl Flaw {
    pub(crate) fn new(key: &'static str, cause: impl Into<String>) -> Self {
        Self { key, item: None, cause: cause.into() }
    }

    pub(crate) fn in_row(row: usize, cause: impl Into<String>) -> Self {
        Self { key: "board", item: Some(row), cause: cause.into() }
    }

    pub(crate) fn in_cell(col: usize, row: usize, cause: impl std::fmt::Display) -> Self {
        Self::in_row(row, format!("{cause} (column {col}, row {row}, counted from 0)"))
    }

    pub(crate) fn check_range(key: &'static str, value: impl Into<u64>, least: u64, most: u64) -> Result<(), Self> {
        match value.into() {
            value if (least..=most).contains(&value) => Ok(()),
            value => Err(Self::new(key, format!("`{key}` must be from {least} to {most}, not {value}"))),
        }
    }
}
