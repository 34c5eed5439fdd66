//! Turns each spelling of `--database` into a plain path, so that SQLite, the lock and the commands mean one file.

use std::path::PathBuf;

use percent_encoding::percent_decode_str;
use url::form_urlencoded;

const NOT_A_FILE: &str = "the database must be a file that can be written; for a trial, name one in a temporary folder";

pub(super) fn file(written: PathBuf) -> Result<PathBuf, &'static str> {
    let Some(text) = written.to_str() else { return Ok(written) };
    match text.split_once(':') {
        Some(("", "memory:")) => Err(NOT_A_FILE),
        Some(("file", uri)) => path_of_uri(without_host(uri)?),
        // Version 0.1.0 took this form for a file's name, and such a file holds its host's data.
        Some(("sqlite" | "sqlite3", uri)) if !written.is_file() => path_of_uri(uri.strip_prefix("//").unwrap_or(uri)),
        _ => Ok(written),
    }
}

fn without_host(uri: &str) -> Result<&str, &'static str> {
    let Some(rest) = uri.strip_prefix("//") else { return Ok(uri) };
    let path = rest.strip_prefix("localhost").unwrap_or(rest);
    path.starts_with('/').then_some(path).ok_or("write file:popfall.db, or file:///folder/popfall.db")
}

/// By SQLite's rules, in which a path may be relative; `Url` would make it absolute.
fn path_of_uri(uri: &str) -> Result<PathBuf, &'static str> {
    let uri = uri.split_once('#').map_or(uri, |(uri, _)| uri);
    let (path, query) = uri.split_once('?').unwrap_or((uri, ""));
    let path = percent_decode_str(path).decode_utf8().map_err(|_| "its percent escapes are not UTF-8")?;
    let keeps_nothing = form_urlencoded::parse(query.as_bytes()).any(|(option, value)| {
        matches!((&*option, &*value), ("mode", "memory" | "ro") | ("vfs", "memdb") | ("immutable", "1" | "true"))
    });
    if keeps_nothing || matches!(&*path, "" | ":memory:") {
        return Err(NOT_A_FILE);
    }
    let from_drive = path.strip_prefix('/').filter(|rest| cfg!(windows) && rest.get(1..2) == Some(":"));
    Ok(from_drive.unwrap_or(&path).into())
}
