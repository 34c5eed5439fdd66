//! The database as a file: its lock, backups, and restoring one.

use std::{
    fs::{self, File, OpenOptions, TryLockError},
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use sqlx::{ConnectOptions, Connection, SqliteConnection, sqlite::SqliteConnectOptions};

use crate::clock::wall_time;

/// The path of a file that belongs with `path`, such as `popfall.db.lock`.
pub(crate) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = fs::canonicalize(path).unwrap_or_else(|_| path.into()).into_os_string();
    name.push(suffix);
    name.into()
}

/// Opens a file for writing. If that creates it, only its owner can read it.
pub(crate) fn private_file(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(false).open(path)
}

/// Locks a file beside the database: closing a handle to the database itself would drop SQLite's own locks.
pub(super) fn lock(path: &Path) -> Result<File> {
    let unwritable = || {
        let folder =
            std::path::absolute(path).ok().and_then(|path| Some(path.parent()?.to_owned())).unwrap_or_default();
        format!(
            "cannot write to the database's folder {}; it must exist and be writable by this user",
            folder.display()
        )
    };
    ensure!(!path.is_dir(), "{} is a folder; --database names a file", path.display());
    let lock = private_file(&beside(path, ".lock")).with_context(unwritable)?;
    match lock.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => {
            bail!("another Popfall server is already using {}; stop it first", path.display())
        }
        Err(TryLockError::Error(error)) => return Err(error).context("cannot lock the database"),
    }
    private_file(path).with_context(|| format!("cannot write to the database {}", path.display()))?;
    Ok(lock)
}

/// Refuses another program's database. Returns whether Popfall has used this one.
pub(super) async fn check_is_ours(db: &mut SqliteConnection) -> Result<bool> {
    let tables: Vec<String> =
        sqlx::query_scalar("SELECT name FROM sqlite_schema WHERE type = 'table'").fetch_all(db).await?;
    let is_ours =
        tables.iter().any(|table| table == "journal") && tables.iter().any(|table| table == "_sqlx_migrations");
    ensure!(is_ours || tables.iter().all(|table| table == "_sqlx_migrations"), "it is not a Popfall database");
    Ok(is_ours)
}

/// Writes a consistent, compact copy of `source`, which may be in use, and syncs it.
async fn copy(source: &Path, target: &Path) -> Result<()> {
    ensure!(source.is_file(), "cannot read the database {}: there is no such file", source.display());
    let unreadable = || format!("cannot read the database {}", source.display());
    let mut db =
        SqliteConnectOptions::new().filename(source).read_only(true).connect().await.with_context(unreadable)?;
    ensure!(check_is_ours(&mut db).await.with_context(unreadable)?, "{} is empty", source.display());
    let name =
        std::path::absolute(target)?.into_os_string().into_string().ok().context("the file's name is not Unicode")?;
    let _ = fs::remove_file(target);
    let written = async {
        let file = private_file(target)?;
        sqlx::query("VACUUM INTO ?").bind(name).execute(&mut db).await?;
        anyhow::Ok(file.sync_all()?)
    };
    let written = written.await.inspect_err(|_| drop(fs::remove_file(target)));
    db.close().await?;
    written.with_context(|| format!("cannot write {}", target.display()))
}

/// Takes no lock and changes nothing, so the server can keep running. `file` appears only once it is whole.
pub(crate) async fn backup(database: &Path, file: &Path) -> Result<()> {
    ensure!(!file.exists(), "{} exists already; a backup never overwrites", file.display());
    let partial = beside(file, ".partial");
    copy(database, &partial).await?;
    Ok(fs::rename(partial, file)?)
}

/// Puts a backup in place. Returns where the database that was there went.
pub(crate) async fn restore(database: &Path, file: &Path) -> Result<Option<PathBuf>> {
    let _lock = lock(database)?;
    let (database, partial) = (fs::canonicalize(database)?, beside(database, ".partial"));
    copy(file, &partial).await?;
    let kept = (fs::metadata(&database)?.len() > 0).then(|| beside(&database, &format!(".before-{}", wall_time())));
    // A log left by a crash belongs to the old file, and would corrupt the new one.
    for suffix in ["-wal", "-shm", ""] {
        match (beside(&database, suffix), &kept) {
            (old, Some(kept)) if old.exists() => fs::rename(old, beside(kept, suffix))?,
            (old, None) if old.exists() => fs::remove_file(old)?,
            _ => {}
        }
    }
    fs::rename(partial, database)?;
    Ok(kept)
}
