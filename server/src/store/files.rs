//! The database as a file: its lock, backups, and restoring one.

use std::{
    fs::{self, File, OpenOptions, TryLockError},
    io::{self, ErrorKind, Read},
    iter::successors,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use sqlx::{
    ConnectOptions, Connection, SqliteConnection,
    sqlite::{SqliteConnectOptions, SqliteLockingMode},
};

use super::migrations::migrator;
use crate::base::clock::wall_time;

const SQLITE_HEADER: &[u8; 16] = b"SQLite format 3\0";
const SQLITE_BUSY: &str = "5";
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// The path of a file that belongs with `path`, such as `popfall.db.lock`.
pub(crate) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = real_path(path).into_os_string();
    name.push(suffix);
    name.into()
}

/// Follows links, also to a file that does not exist yet.
fn real_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| {
        let chain = successors(Some(path.to_owned()), |link| Some(link.parent()?.join(fs::read_link(link).ok()?)));
        chain.take(MOST_LINKS).last().unwrap_or_default()
    })
}

fn has_content(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.len() > 0)
}

/// What every connection starts from.
pub(super) fn connect_options(path: &Path) -> SqliteConnectOptions {
    // After `./`, SQLite takes no name for a URI. On macOS a plain sync stops at the drive's cache.
    SqliteConnectOptions::new()
        .filename(Path::new(".").join(path))
        .pragma("fullfsync", "ON")
        .pragma("checkpoint_fullfsync", "ON")
}

/// Opens a file for writing. If that creates it, only its owner can read it.
pub(crate) fn private_file(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(false).open(path)
}

/// Locks a file beside the database: closing a handle to the database itself would drop SQLite's own locks.
fn lock(path: &Path) -> Result<File> {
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
    Ok(lock)
}

/// Makes the database this server's alone for as long as the returned file is open, and creates it if it is new.
pub(super) async fn claim(path: &Path) -> Result<File> {
    check_log_has_its_database(path)?;
    let lock = lock(path)?;
    private_file(path).with_context(|| format!("cannot write to the database {}", path.display()))?;

    // A hard link or a mount gives the file a second name, with a lock and a log of its own. SQLite's lock is on the
    // file itself, but a tool such as `backup` may rightly share that. Under this name, it would have made `-shm`.
    let must_be_alone = has_hard_links(path) || !beside(path, "-shm").exists();
    let mode = if must_be_alone { SqliteLockingMode::Exclusive } else { SqliteLockingMode::Normal };
    let probe = async {
        let mut db = connect_options(path).locking_mode(mode).busy_timeout(super::BUSY_TIMEOUT).connect().await?;
        check_is_ours(&mut db).await?;
        anyhow::Ok(db.close().await?)
    };
    match probe.await {
        Err(error) if is_busy(&error) => bail!(
            "another Popfall server or program is already using {}, perhaps by another name; stop it first",
            path.display()
        ),
        probed => probed.map(|()| lock).with_context(|| format!("cannot use {} as the database", path.display())),
    }
}

#[cfg(unix)]
fn has_hard_links(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| std::os::unix::fs::MetadataExt::nlink(&file) > 1)
}

#[cfg(not(unix))]
fn has_hard_links(_: &Path) -> bool {
    false
}

fn is_busy(error: &anyhow::Error) -> bool {
    let code = error.downcast_ref().and_then(sqlx::Error::as_database_error).and_then(|error| error.code());
    code.as_deref() == Some(SQLITE_BUSY)
}

/// SQLite deletes a log that has no database, even when it only reads, and that log may be all that is left.
/// It writes the header before it begins a log, so an interrupted first start passes.
fn check_log_has_its_database(path: &Path) -> Result<()> {
    let log = beside(path, "-wal");
    if !has_content(&log) {
        return Ok(());
    }
    let mut header = [0; SQLITE_HEADER.len()];
    let cause = match File::open(path).and_then(|mut file| file.read_exact(&mut header)) {
        Ok(()) if header == *SQLITE_HEADER => return Ok(()),
        Ok(()) => "has been overwritten",
        Err(error) if error.kind() == ErrorKind::NotFound => "is missing",
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => "is empty",
        Err(error) => return Err(error).with_context(|| format!("cannot read the database {}", path.display())),
    };
    bail!(
        "the database {} {cause}, but its write-ahead log {} holds data; put the file back, restore a backup, or move the log away to start afresh",
        path.display(),
        log.display()
    )
}

/// Refuses another program's database. Returns whether Popfall has used this one.
async fn check_is_ours(db: &mut SqliteConnection) -> Result<bool> {
    let tables: Vec<String> =
        sqlx::query_scalar("SELECT name FROM sqlite_schema WHERE type = 'table'").fetch_all(db).await?;
    let is_ours =
        tables.iter().any(|table| table == "journal") && tables.iter().any(|table| table == "_sqlx_migrations");
    ensure!(is_ours || tables.iter().all(|table| table == "_sqlx_migrations"), "it is not a Popfall database");
    Ok(is_ours)
}

/// Refuses a backup that this version could not start on.
async fn check_is_restorable(db: &mut SqliteConnection) -> Result<()> {
    let verdict: String =
        sqlx::query_scalar("PRAGMA integrity_check(1)").fetch_one(&mut *db).await.context("it is damaged")?;
    ensure!(verdict == "ok", "it is damaged: {}", verdict.replace('\n', " "));
    let applied: Vec<(i64, Vec<u8>, bool)> =
        sqlx::query_as("SELECT version, checksum, success FROM _sqlx_migrations").fetch_all(db).await?;
    ensure!(!applied.is_empty(), "it is damaged: it lists no migration");
    let migrator = migrator();
    for (version, checksum, succeeded) in applied {
        let known = migrator.iter().find(|known| known.version == version);
        let known = known.context("it was written by a newer version of Popfall; upgrade first")?;
        ensure!(succeeded && *known.checksum == *checksum, "it is damaged: migration {version} is not Popfall's");
    }
    Ok(())
}

/// Opens a database, which may be in use, for copying.
async fn open_source(source: &Path) -> Result<SqliteConnection> {
    check_log_has_its_database(source)?;
    ensure!(source.is_file(), "cannot read the database {}: there is no such file", source.display());
    let unreadable = || format!("cannot read the database {}", source.display());
    let mut db = connect_options(source).read_only(true).connect().await.with_context(unreadable)?;
    ensure!(check_is_ours(&mut db).await.with_context(unreadable)?, "{} is empty", source.display());
    Ok(db)
}

/// Writes a consistent, compact copy, and syncs it.
async fn copy(mut db: SqliteConnection, target: &Path) -> Result<()> {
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

fn put_in_place(partial: &Path, target: &Path) -> io::Result<()> {
    fs::rename(partial, target)?;
    // So that the name outlasts a power cut. Not every system can sync a folder.
    let _ = File::open(Path::new(".").join(target).with_file_name("")).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Takes no lock and changes nothing, so the server can keep running. `file` appears only once it is whole.
pub(crate) async fn backup(database: &Path, file: &Path) -> Result<()> {
    ensure!(!file.exists(), "{} exists already; a backup never overwrites", file.display());
    let partial = beside(file, ".partial");
    copy(open_source(database).await?, &partial).await?;
    Ok(put_in_place(&partial, &real_path(file))?)
}

/// Puts a backup in place. Returns where the database that was there went, or its log if only that was left.
pub(crate) async fn restore(database: &Path, file: &Path) -> Result<Option<PathBuf>> {
    let _lock = lock(database)?;
    let mut source = open_source(file).await?;
    check_is_restorable(&mut source).await.with_context(|| format!("cannot restore {}", file.display()))?;
    let (database, partial) = (real_path(database), beside(database, ".partial"));
    copy(source, &partial).await?;

    let is_worth_keeping = has_content(&database) || has_content(&beside(&database, "-wal"));
    let (before, mut kept) = (format!(".before-{}", wall_time()), None);
    // A log left by a crash belongs to the old file, and would corrupt the new one.
    for suffix in ["-shm", "-journal", "-wal", ""] {
        let (old, aside) = (beside(&database, suffix), beside(&database, &format!("{before}{suffix}")));
        if old.exists() && is_worth_keeping {
            fs::rename(old, kept.insert(aside))?;
        } else if old.exists() {
            fs::remove_file(old)?;
        }
    }
    put_in_place(&partial, &database)?;
    Ok(kept)
}

#[cfg(test)]
mod tests {
    use crate::store::Store;

    #[tokio::test]
    async fn commits_and_checkpoints_ask_for_a_full_sync() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("popfall.db")).await.unwrap();
        let mut writer = store.writer.acquire().await.unwrap();
        for pragma in ["PRAGMA fullfsync", "PRAGMA checkpoint_fullfsync"] {
            assert!(sqlx::query_scalar::<_, bool>(pragma).fetch_one(&mut *writer).await.unwrap(), "{pragma}");
        }
    }
}
