//! Files that Rust writes and the repository keeps.

use std::{fs, path::PathBuf};

pub(crate) fn in_repository(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// Fails if the file differs from `expected`. With `POPFALL_UPDATE` set, rewrites it instead.
pub(crate) fn assert_current(path: &str, expected: &str) {
    if std::env::var_os("POPFALL_UPDATE").is_some() {
        fs::write(in_repository(path), expected).unwrap();
    }
    let kept = fs::read_to_string(in_repository(path)).unwrap_or_default();
    assert!(kept == expected, "{path} is out of date; run this test with POPFALL_UPDATE=1");
}
